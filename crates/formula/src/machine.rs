//! The evaluator. Each instruction is a tight loop over a block of rows, which compiles to SIMD.

use std::ops::Range;

use crate::draw;
use crate::formula::Summary;
use crate::operator::Spread;
use crate::program::{Instruction, Kernel, Preparation, Program, Slot};
use crate::real::Real;
use crate::source::{Source, Table};

/// The most rows in one run: enough to hide the cost of dispatch, few enough to stay in cache.
pub const BLOCK: usize = 256;

/// The same for rows that are gathered from all over memory, whose runs cost more to start.
pub const LONG_BLOCK: usize = 1024;

/// Loops cover whole groups of this many rows, so that they need no scalar tail.
pub const LANES: usize = 8;

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Register<T, const ROWS: usize>([T; ROWS]);

/// A machine that takes a [`BLOCK`] at a time.
pub type Machine<T> = MachineOf<T, BLOCK>;

/// One that takes a [`LONG_BLOCK`].
pub type LongMachine = MachineOf<f64, LONG_BLOCK>;

/// Working memory for programs. It allocates only when it meets a larger one than before.
#[derive(Clone, Debug, Default)]
pub struct MachineOf<T, const ROWS: usize> {
    uniforms: Vec<T>,
    registers: Vec<Register<T, ROWS>>,
    luck: Vec<u32>,
    moment: u32,
}

/// The results of one run.
#[derive(Clone, Copy, Debug)]
pub struct Outputs<'a, T, const ROWS: usize = BLOCK> {
    registers: &'a [Register<T, ROWS>],
    outputs: &'a [usize],
    rows: usize,
}

impl<'a, T, const ROWS: usize> Outputs<'a, T, ROWS> {
    /// One value for each row, from the program's formula of this index.
    #[inline]
    pub fn get(&self, formula: usize) -> &'a [T] {
        &self.registers[self.outputs[formula]].0[..self.rows]
    }
}

impl<T: Real + Width<ROWS>, const ROWS: usize> MachineOf<T, ROWS> {
    /// Starts a phase: reads the globals and computes the aggregates, which then hold for every
    /// [`run`](Self::run) of the same program.
    pub fn begin(&mut self, program: &Program<T>, source: &dyn Source<T>) {
        self.moment = source.moment();
        self.uniforms.clone_from(&program.uniforms);
        for (place, preparation) in &program.preparations {
            self.uniforms[*place] = match preparation {
                Preparation::Global(input) => source.global(*input),
                Preparation::Apply(operation) => {
                    operation.map(|place| self.uniforms[place]).value()
                }
                Preparation::Aggregate(summary, scope, kernel) => {
                    let mut value = 0.0;
                    source.collection(*scope, &mut |members| {
                        value = self.summarise(*summary, kernel, members)
                    });
                    T::of(value)
                }
            };
        }
    }

    /// Evaluates at most `ROWS` rows.
    pub fn run<'a>(
        &'a mut self,
        program: &'a Program<T>,
        table: &dyn Table<T>,
        rows: Range<usize>,
    ) -> Outputs<'a, T, ROWS> {
        self.execute(&program.kernel, table, rows)
    }

    /// Begins a phase and evaluates every row, handing `each` the first row of each block.
    pub fn sweep(
        &mut self,
        program: &Program<T>,
        source: &dyn Source<T>,
        table: &dyn Table<T>,
        each: &mut dyn FnMut(usize, Outputs<'_, T, ROWS>),
    ) {
        self.begin(program, source);
        for rows in blocks_of(ROWS, 0..table.rows()) {
            each(rows.start, self.run(program, table, rows));
        }
    }

    /// The program's first output for every row.
    pub fn column(
        &mut self,
        program: &Program<T>,
        source: &dyn Source<T>,
        table: &dyn Table<T>,
    ) -> Vec<T> {
        let mut values = Vec::with_capacity(table.rows());
        self.sweep(program, source, table, &mut |_, outputs| {
            values.extend_from_slice(outputs.get(0))
        });
        values
    }

    /// Adds in row order and in `f64`, so the result does not depend on the width of SIMD.
    fn summarise(&mut self, summary: Summary, kernel: &Kernel, members: &dyn Table<T>) -> f64 {
        let (mut count, mut total) = (0_u32, 0.0);
        for rows in blocks_of(ROWS, 0..members.rows()) {
            let outputs = self.execute(kernel, members, rows);
            for (&value, _) in
                outputs.get(0).iter().zip(outputs.get(1)).filter(|(_, holds)| **holds != T::ZERO)
            {
                let value: f64 = value.into();
                total = match summary {
                    Summary::Sum | Summary::Mean => total + value,
                    Summary::Min | Summary::Max if value.is_nan() => value,
                    Summary::Min if count == 0 || value < total => value,
                    Summary::Max if count == 0 || value > total => value,
                    Summary::Min | Summary::Max => total,
                };
                count += 1;
            }
        }
        if summary == Summary::Mean && count > 0 { total / f64::from(count) } else { total }
    }

    fn execute<'a>(
        &'a mut self,
        kernel: &'a Kernel,
        table: &dyn Table<T>,
        rows: Range<usize>,
    ) -> Outputs<'a, T, ROWS> {
        <T as Width<ROWS>>::work(self, kernel, table, rows.clone());
        Outputs { registers: &self.registers, outputs: &kernel.outputs, rows: rows.len() }
    }

    #[inline(always)]
    fn work(&mut self, kernel: &Kernel, table: &dyn Table<T>, rows: Range<usize>) {
        let (first, rows) = (rows.start, rows.len());
        let groups = rows.div_ceil(LANES).min(ROWS / LANES);
        if self.registers.len() < kernel.registers {
            self.registers.resize(kernel.registers, Register([T::ZERO; ROWS]));
        }
        if kernel.draws {
            self.luck.resize(ROWS, 0);
            table.identify(first, &mut self.luck[..rows]);
            let moment = self.moment;
            self.luck[..groups * LANES]
                .iter_mut()
                .for_each(|luck| *luck = draw::join(moment, *luck));
        }
        for (register, instruction) in &kernel.instructions {
            let (below, rest) = self.registers.split_at_mut(*register);
            let [Register(out), above @ ..] = rest else {
                unreachable!("registers were sized above")
            };
            match instruction {
                Instruction::Read(input) => table.read(*input, first, &mut out[..rows]),
                Instruction::Repeat(place) => out[..groups * LANES].fill(self.uniforms[*place]),
                Instruction::Random(site) => {
                    let luck: &[u32; ROWS] = self.luck.first_chunk().expect("it was sized above");
                    let site = *site;
                    fill(out, groups, move |row| draw::unit(row.of(luck), site).into());
                }
                Instruction::Apply(operation) => {
                    let inputs = Inputs { uniforms: &self.uniforms, below, above };
                    operation.spread(Block { out, groups, inputs });
                }
            }
        }
    }
}

/// Has the loops compiled here, once for each kind of machine. As generic code they would be
/// compiled again in every crate that uses them, and at that crate's level of optimisation.
pub trait Width<const ROWS: usize = BLOCK>: Sized {
    fn work(
        machine: &mut MachineOf<Self, ROWS>,
        kernel: &Kernel,
        table: &dyn Table<Self>,
        rows: Range<usize>,
    );
}

macro_rules! width {
    ($float:ty, $rows:ident) => {
        impl Width<$rows> for $float {
            fn work(
                machine: &mut MachineOf<$float, $rows>,
                kernel: &Kernel,
                table: &dyn Table<$float>,
                rows: Range<usize>,
            ) {
                machine.work(kernel, table, rows);
            }
        }
    };
}

width!(f32, BLOCK);
width!(f64, BLOCK);
width!(f64, LONG_BLOCK);

/// Cuts `rows` into the stretches that a [`Machine`] takes.
pub fn blocks(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    blocks_of(BLOCK, rows)
}

/// Cuts `rows` into stretches of `length`.
#[inline]
pub fn blocks_of(length: usize, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(length).map(move |first| first..(first + length).min(rows.end))
}

#[derive(Clone, Copy)]
enum Operand<'a, T, const ROWS: usize> {
    All(T),
    Each(&'a [T; ROWS]),
}

struct Block<'a, T, const ROWS: usize> {
    out: &'a mut [T; ROWS],
    groups: usize,
    inputs: Inputs<'a, T, ROWS>,
}

/// All that an instruction can read: the uniforms, and the registers on either side of its own.
#[derive(Clone, Copy)]
struct Inputs<'a, T, const ROWS: usize> {
    uniforms: &'a [T],
    below: &'a [Register<T, ROWS>],
    above: &'a [Register<T, ROWS>],
}

impl<'a, T: Real, const ROWS: usize> Inputs<'a, T, ROWS> {
    #[inline(always)]
    fn get(self, slot: Slot) -> Operand<'a, T, ROWS> {
        match slot {
            Slot::Uniform(place) => Operand::All(self.uniforms[place]),
            Slot::Register(index) => Operand::Each(match self.below.get(index) {
                Some(register) => &register.0,
                None => &self.above[index - self.below.len() - 1].0,
            }),
        }
    }
}

/// Runs `$body` with `$name` as a function from row to value, in a loop of its own for each kind
/// of operand.
macro_rules! each_kind {
    ($name:ident, $body:expr) => {
        match $name {
            Operand::All(value) => {
                let $name = move |_: Row| value;
                $body
            }
            Operand::Each(values) => {
                let $name = move |row: Row| row.of(values);
                $body
            }
        }
    };
}

/// A group, and a lane of it. Kept apart, the lane becomes the constant offset of a WebAssembly load.
#[derive(Clone, Copy)]
struct Row(usize, usize);

impl Row {
    #[inline(always)]
    fn of<T: Copy, const ROWS: usize>(self, values: &[T; ROWS]) -> T {
        values.as_chunks::<LANES>().0[self.0][self.1]
    }
}

/// Out of line, so that the compiler knows that `out` overlaps no operand.
#[inline(never)]
fn fill<T, const ROWS: usize>(out: &mut [T; ROWS], groups: usize, value: impl Fn(Row) -> T) {
    for group in 0..groups.min(ROWS / LANES) {
        let out = &mut out.as_chunks_mut::<LANES>().0[group];
        macro_rules! each {
            ($($lane:literal)*) => { $(out[$lane] = value(Row(group, $lane));)* };
        }
        each!(0 1 2 3 4 5 6 7);
        // Left alone, the compiler may put lanes of different groups in one vector.
        std::hint::black_box(());
    }
}

impl<T: Real, const ROWS: usize> Spread<T> for Block<'_, T, ROWS> {
    type Operand = Slot;
    type Result = ();

    #[inline(always)]
    fn one(self, a: Slot, f: impl Fn(T) -> T) {
        let Operand::Each(a) = self.inputs.get(a) else {
            unreachable!("uniform operations are prepared")
        };
        fill(self.out, self.groups, move |row| f(row.of(a)));
    }

    #[inline(always)]
    fn two(self, a: Slot, b: Slot, f: impl Fn(T, T) -> T) {
        match self.inputs.get(a) {
            Operand::Each(a) => {
                let b = self.inputs.get(b);
                each_kind!(b, fill(self.out, self.groups, move |row| f(row.of(a), b(row))))
            }
            Operand::All(a) => self.one(b, move |b| f(a, b)),
        }
    }

    #[inline(always)]
    fn three(self, [a, b, c]: [Slot; 3], f: impl Fn(T, T, T) -> T) {
        let Block { out, groups, inputs } = self;
        let (a, b, c) = (inputs.get(a), inputs.get(b), inputs.get(c));
        each_kind!(
            a,
            each_kind!(b, each_kind!(c, fill(out, groups, move |row| f(a(row), b(row), c(row)))))
        );
    }
}
