//! Formulas to instructions: shared parts are computed once, and what no row changes, once a phase.

use std::collections::BTreeMap;

use crate::formula::{Formula, Node, NodeId, Summary};
use crate::operator::{Binary, Operation, Ternary, Unary};
use crate::real::Real;
use crate::vocabulary::{Input, Scope};

/// Where an operand is: one value for all rows, or a register with one for each.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot {
    Uniform(usize),
    Register(usize),
}

/// Fills one register.
#[derive(Debug)]
pub(crate) enum Instruction {
    Read(Input),
    Random(u32),
    Repeat(usize),
    Apply(Operation<Slot>),
}

/// The work for one block of rows. No instruction reads the register that it fills.
#[derive(Debug, Default)]
pub struct Kernel {
    pub(crate) instructions: Vec<(usize, Instruction)>,
    pub(crate) outputs: Vec<usize>,
    pub(crate) registers: usize,
    pub(crate) draws: bool,
}

/// What an operation counts for if it is a call to `libm` for each row, and no SIMD loop.
const DEAR: u64 = 16;

impl Kernel {
    /// Operations for each row.
    fn work(&self) -> u64 {
        let work = |(_, instruction): &(usize, Instruction)| match instruction {
            Instruction::Apply(
                Operation::Unary(Unary::Exp | Unary::Ln, _)
                | Operation::Binary(Binary::Modulo | Binary::Power | Binary::Root, ..),
            ) => DEAR,
            _ => 1,
        };
        self.instructions.iter().map(work).sum()
    }
}

/// Fills one uniform as a phase begins.
#[derive(Debug)]
pub(crate) enum Preparation {
    Global(Input),
    Apply(Operation<usize>),
    /// The kernel's outputs are each member's value and condition.
    Aggregate(Summary, Scope, Kernel),
}

/// Formulas over the same rows, compiled together.
#[derive(Debug)]
pub struct Program<T> {
    /// The uniforms, of which only the constants are yet known.
    pub(crate) uniforms: Vec<T>,
    pub(crate) preparations: Vec<(usize, Preparation)>,
    pub(crate) kernel: Kernel,
}

impl<T: Real> Program<T> {
    /// A program with one output for each formula, in order.
    pub fn new<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Self {
        let mut merged = Merged::new::<T>();
        let outputs: Vec<_> =
            formulas.into_iter().map(|formula| merged.absorb(formula)[formula.root()]).collect();
        Self::schedule(&merged, &outputs)
    }

    /// A program with one output for each of these nodes of `formula`.
    pub(crate) fn of_nodes(formula: &Formula, nodes: &[NodeId]) -> Self {
        let mut merged = Merged::new::<T>();
        let ids = merged.absorb(formula);
        Self::schedule(&merged, &nodes.iter().map(|&node| ids[node]).collect::<Vec<_>>())
    }

    /// Operations for each of `rows` rows, plus those for each member of every aggregate, whose
    /// collections have the sizes that `members` gives. Limits on work are set in these.
    pub fn work(&self, rows: u64, members: &dyn Fn(Scope) -> u64) -> u64 {
        let aggregates = self.preparations.iter().map(|(_, preparation)| match preparation {
            Preparation::Aggregate(_, scope, kernel) => members(*scope) * kernel.work(),
            _ => 1,
        });
        rows * self.kernel.work() + aggregates.sum::<u64>()
    }

    fn schedule(merged: &Merged, outputs: &[NodeId]) -> Self {
        let (uniforms, preparations, kernel) = merged.schedule(outputs);
        Program { uniforms: uniforms.into_iter().map(T::of).collect(), preparations, kernel }
    }
}

/// The nodes of several formulas, each distinct one held once.
struct Merged {
    nodes: Vec<Node>,
    varies: Vec<bool>,
    ids: BTreeMap<Node, NodeId>,
    /// Works out an operation on constants, in the program's own width.
    fold: fn(Operation<f64>) -> f64,
}

impl Merged {
    fn new<T: Real>() -> Merged {
        let fold = |operation: Operation<f64>| operation.map(T::of).value().into();
        Merged { nodes: Vec::new(), varies: Vec::new(), ids: BTreeMap::new(), fold }
    }

    /// Returns the new id of each of the formula's nodes.
    fn absorb(&mut self, formula: &Formula) -> Vec<NodeId> {
        let mut ids: Vec<NodeId> = Vec::with_capacity(formula.nodes.len());
        for &node in &formula.nodes {
            let node = match node {
                Node::Operation(operation) => self.simplify(operation.map(|id| ids[id])),
                Node::Aggregate { summary, scope, value, condition } => {
                    Node::Aggregate { summary, scope, value: ids[value], condition: ids[condition] }
                }
                leaf => leaf,
            };
            ids.push(self.add(node));
        }
        ids
    }

    fn add(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.varies.push(node.varies(&self.varies));
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn constant(&self, id: NodeId) -> Option<f64> {
        match self.nodes[id] {
            Node::Constant(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// Only rewrites that leave every bit of the result as it was.
    fn simplify(&mut self, operation: Operation<NodeId>) -> Node {
        if operation.operands().all(|id| self.constant(id).is_some()) {
            return Node::constant((self.fold)(
                operation.map(|id| self.constant(id).unwrap_or_default()),
            ));
        }
        let product = |id: NodeId| match self.nodes[id] {
            Node::Operation(Operation::Binary(Binary::Multiply, a, b)) if self.varies[id] => {
                Some((a, b))
            }
            _ => None,
        };
        Node::Operation(match operation {
            Operation::Binary(Binary::Power, x, two) if self.constant(two) == Some(2.0) => {
                Operation::Binary(Binary::Multiply, x, x)
            }
            Operation::Binary(Binary::Divide, x, two) if self.constant(two) == Some(2.0) => {
                Operation::Binary(Binary::Multiply, x, self.add(Node::constant(0.5)))
            }
            Operation::Binary(Binary::Add, x, y) => match (product(x), product(y)) {
                (_, Some((a, b))) => Operation::Ternary(Ternary::MultiplyAdd, a, b, x),
                (Some((a, b)), _) => Operation::Ternary(Ternary::MultiplyAdd, a, b, y),
                _ => operation,
            },
            Operation::Ternary(Ternary::Choose, test, then, otherwise) => match self.constant(test)
            {
                Some(holds) => return self.nodes[if holds != 0.0 { then } else { otherwise }],
                None => operation,
            },
            _ => operation,
        })
    }

    fn schedule(&self, outputs: &[NodeId]) -> (Vec<f64>, Vec<(usize, Preparation)>, Kernel) {
        let mut needed = vec![false; self.nodes.len()];
        outputs.iter().for_each(|&id| needed[id] = true);
        for id in (0..self.nodes.len()).rev() {
            match self.nodes[id] {
                Node::Operation(operation) if needed[id] => {
                    operation.operands().for_each(|id| needed[id] = true)
                }
                Node::Aggregate { value, condition, .. } if needed[id] => {
                    (needed[value], needed[condition]) = (true, true);
                }
                _ => {}
            }
        }

        let (mut uniforms, mut preparations) = (Vec::new(), Vec::new());
        let mut places = vec![0; self.nodes.len()];
        for id in (0..self.nodes.len()).filter(|&id| needed[id] && !self.varies[id]) {
            places[id] = uniforms.len();
            uniforms.push(self.constant(id).unwrap_or_default());
            let preparation = match self.nodes[id] {
                Node::Global(input) => Preparation::Global(input),
                Node::Operation(operation) => Preparation::Apply(operation.map(|id| places[id])),
                Node::Aggregate { summary, scope, value, condition } => Preparation::Aggregate(
                    summary,
                    scope,
                    self.kernel(&[value, condition], &places),
                ),
                _ => continue,
            };
            preparations.push((places[id], preparation));
        }
        (uniforms, preparations, self.kernel(outputs, &places))
    }

    /// Orders the row-by-row nodes behind `outputs`, reusing each register after its last reader.
    fn kernel(&self, outputs: &[NodeId], uniforms: &[usize]) -> Kernel {
        let count = outputs.iter().max().map_or(0, |last| last + 1);
        let mut last_reader = vec![None; count];
        outputs.iter().for_each(|&id| last_reader[id] = Some(count));
        for id in (0..count).rev() {
            if let (Node::Operation(operation), Some(_), true) =
                (self.nodes[id], last_reader[id], self.varies[id])
            {
                for operand in operation.operands().filter(|&operand| self.varies[operand]) {
                    last_reader[operand].get_or_insert(id);
                }
            }
        }

        let (mut kernel, mut registers, mut free) = (Kernel::default(), vec![0; count], Vec::new());
        for id in 0..count {
            if last_reader[id].is_none() {
                continue;
            }
            registers[id] = free.pop().unwrap_or(kernel.registers);
            kernel.registers = kernel.registers.max(registers[id] + 1);
            let instruction = match self.nodes[id] {
                Node::Column(input) => Instruction::Read(input),
                Node::Random(site) => Instruction::Random(site),
                Node::Operation(operation) if self.varies[id] => {
                    Instruction::Apply(operation.map(|operand| {
                        if !self.varies[operand] {
                            return Slot::Uniform(uniforms[operand]);
                        }
                        if last_reader[operand].take_if(|reader| *reader == id).is_some() {
                            free.push(registers[operand]);
                        }
                        Slot::Register(registers[operand])
                    }))
                }
                _ => Instruction::Repeat(uniforms[id]),
            };
            kernel.draws |= matches!(instruction, Instruction::Random(_));
            kernel.instructions.push((registers[id], instruction));
        }
        kernel.outputs = outputs.iter().map(|&id| registers[id]).collect();
        kernel
    }
}
