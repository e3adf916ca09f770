//! Times one pass of a formula over columns, without its parsing: `formula exmex|hexfolk|hand`.

use std::array::from_fn;
use std::hint::black_box;
use std::time::Instant;

use exmex::Express;
use hexfolk_formula::{Formula, Input, Machine, Program, Scope, Source, Table, Vocabulary};

const FORMULA: &str = "size + size * growth * (1 - size / (1 + biomass * rainfall * 0.01)) \
                       - max(0, abs(temperature - 18) - 10) * size * 0.002";
const ROWS: usize = 100_000;

/// In alphabetical order, as exmex wants them, each with its least value and its spread.
const NAMES: [(&str, f64, f64); 5] = [
    ("biomass", 100.0, 900.0),
    ("growth", 0.0, 0.1),
    ("rainfall", 10.0, 190.0),
    ("size", 1.0, 99.0),
    ("temperature", -10.0, 50.0),
];

struct Columns([Vec<f64>; 5]);

impl Table<f64> for Columns {
    fn rows(&self) -> usize {
        ROWS
    }

    fn read(&self, input: Input, first: usize, out: &mut [f64]) {
        out.copy_from_slice(&self.0[input.0 as usize][first..first + out.len()]);
    }
}

impl Source<f64> for Columns {
    fn global(&self, _: Input) -> f64 {
        unreachable!("every name is a column")
    }

    fn moment(&self) -> u32 {
        0
    }

    fn collection(&self, _: Scope, visit: &mut dyn FnMut(&dyn Table<f64>)) {
        visit(self)
    }
}

type Pass = Box<dyn FnMut(&Columns, &mut [f64])>;

fn by_hand(Columns([biomass, growth, rainfall, size, temperature]): &Columns, out: &mut [f64]) {
    let rows = out.iter_mut().zip(biomass).zip(growth).zip(rainfall).zip(size).zip(temperature);
    for (((((out, b), g), r), s), t) in rows {
        let stress = (t - 18.0).abs() - 10.0;
        let stress = if stress > 0.0 { stress } else { 0.0 };
        *out = s + s * g * (1.0 - s / (1.0 + b * r * 0.01)) - stress * s * 0.002;
    }
}

fn by_exmex() -> Pass {
    let code = exmex::parse::<f64>(FORMULA).unwrap();
    Box::new(move |columns, out| {
        for (row, out) in out.iter_mut().enumerate() {
            *out = code.eval(&from_fn::<_, 5, _>(|name| columns.0[name][row])).unwrap();
        }
    })
}

fn by_hexfolk() -> Pass {
    let (scope, mut vocabulary) = (Some(Scope(0)), Vocabulary::default());
    for (input, (name, ..)) in (0..).zip(NAMES) {
        vocabulary.add(scope, name, Input(input), None);
    }
    let program = Program::new([&Formula::new(FORMULA, "size", scope, &vocabulary).unwrap()]);
    let mut machine = Machine::default();
    Box::new(move |columns, out| {
        machine.sweep(&program, columns, columns, &mut |first, outputs| {
            out[first..][..outputs.get(0).len()].copy_from_slice(outputs.get(0))
        })
    })
}

fn main() {
    let mut pass = match std::env::args().nth(1).as_deref() {
        Some("exmex") => by_exmex(),
        Some("hexfolk") => by_hexfolk(),
        Some("hand") => Box::new(by_hand),
        _ => panic!("name `exmex`, `hexfolk` or `hand`"),
    };
    let columns = Columns(from_fn(|name| {
        let (_, least, spread) = NAMES[name];
        Vec::from_iter((0..ROWS).map(|row| least + spread * f64::from(peers::unit(row, name))))
    }));
    let (mut out, mut expected) = (vec![0.0; ROWS], vec![0.0; ROWS]);
    by_hand(&columns, &mut expected);
    pass(&columns, &mut out);
    assert!(out.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-9), "it disagrees");

    let (start, mut passes) = (Instant::now(), 0);
    while start.elapsed().as_millis() < 500 {
        pass(black_box(&columns), black_box(&mut out));
        passes += 1;
    }
    println!(r#"{{"seconds": {}}}"#, start.elapsed().as_secs_f64() / f64::from(passes));
}
