//! The functions and operators of the language, each spelt out in primitives.

use crate::draw;
use crate::formula::{Node, NodeId};
use crate::operator::{Binary, Operation, Ternary, Unary};

/// The nodes of a formula being checked.
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    pub varies: Vec<bool>,
    /// The key of the latest call site.
    site: u32,
}

pub(crate) struct Function {
    /// How it is called, as in `clamp(x, lo, hi)`. An ellipsis allows more arguments.
    pub usage: &'static str,
    pub build: fn(&mut Graph, &[NodeId]) -> NodeId,
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    pub fn takes(&self, count: usize) -> bool {
        let commas = self.usage.matches(',').count();
        match self.usage {
            usage if usage.ends_with("()") => count == 0,
            usage if usage.ends_with("...)") => count >= commas,
            _ => count == commas + 1,
        }
    }
}

const fn function(usage: &'static str, build: fn(&mut Graph, &[NodeId]) -> NodeId) -> Function {
    Function { usage, build }
}

pub(crate) const FUNCTIONS: [Function; 22] = [
    function("if(test, then, otherwise)", |g, x| g.choose(x[0], x[1], x[2])),
    function("min(a, b, ...)", |g, x| g.fold(Binary::Min, x)),
    function("max(a, b, ...)", |g, x| g.fold(Binary::Max, x)),
    function("clamp(x, lo, hi)", |g, x| g.clamp(x[0], x[1], x[2])),
    function("abs(x)", |g, x| g.unary(Unary::Abs, x[0])),
    function("round(x)", |g, x| g.unary(Unary::Round, x[0])),
    function("floor(x)", |g, x| g.unary(Unary::Floor, x[0])),
    function("ceil(x)", |g, x| g.unary(Unary::Ceil, x[0])),
    function("sqrt(x)", |g, x| g.unary(Unary::Sqrt, x[0])),
    function("root(x, n)", |g, x| g.fold(Binary::Root, x)),
    function("exp(x)", |g, x| g.unary(Unary::Exp, x[0])),
    function("ln(x)", |g, x| g.unary(Unary::Ln, x[0])),
    function("positive(x)", |g, x| g.with(Binary::Max, x[0], 0.0)),
    function("avg(a, ...)", Graph::average),
    function("wavg(a, b, weight_a, weight_b)", |g, x| {
        let (a, b) =
            (g.binary(Binary::Multiply, x[0], x[2]), g.binary(Binary::Multiply, x[1], x[3]));
        let (sum, weight) = (g.binary(Binary::Add, a, b), g.binary(Binary::Add, x[2], x[3]));
        let (weighted, plain) = (g.binary(Binary::Divide, sum, weight), g.average(&x[..2]));
        g.choose(weight, weighted, plain)
    }),
    function("lerp(a, b, t)", |g, x| g.approach(x, Binary::Multiply)),
    function("trend(x, target, steps)", |g, x| g.approach(x, Binary::Divide)),
    function("smoothstep(lo, hi, x)", |g, x| {
        let (past, width) =
            (g.binary(Binary::Subtract, x[2], x[0]), g.binary(Binary::Subtract, x[1], x[0]));
        let (share, zero, one) =
            (g.binary(Binary::Divide, past, width), g.constant(0.0), g.constant(1.0));
        // With no width it is a plain step, not 0 / 0.
        let (ramp, step) = (g.clamp(share, zero, one), g.binary(Binary::AtMost, x[0], x[2]));
        let t = g.choose(width, ramp, step);
        let slope = g.with(Binary::Multiply, t, -2.0);
        let ease = g.with(Binary::Add, slope, 3.0);
        g.fold(Binary::Multiply, &[t, t, ease])
    }),
    function("sigmoid(x)", |g, x| {
        let (negated, one) = (g.unary(Unary::Negate, x[0]), g.constant(1.0));
        let tail = g.unary(Unary::Exp, negated);
        let whole = g.binary(Binary::Add, one, tail);
        g.binary(Binary::Divide, one, whole)
    }),
    function("random()", |g, _| g.random()),
    function("plusminus(x)", |g, x| {
        let (draw, width) = (g.random(), g.with(Binary::Multiply, x[0], 2.0));
        let (above, lowest) =
            (g.binary(Binary::Multiply, draw, width), g.unary(Unary::Negate, x[0]));
        g.binary(Binary::Add, above, lowest)
    }),
    function("chance(p)", |g, x| {
        let draw = g.random();
        g.binary(Binary::Less, draw, x[0])
    }),
];

impl Graph {
    pub fn new(rule: u32) -> Graph {
        Graph { nodes: Vec::new(), varies: Vec::new(), site: rule }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.varies.push(node.varies(&self.varies));
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn constant(&mut self, value: f64) -> NodeId {
        self.add(Node::constant(value))
    }

    pub fn unary(&mut self, op: Unary, a: NodeId) -> NodeId {
        self.add(Node::Operation(Operation::Unary(op, a)))
    }

    /// `a sign b`, for any sign that the parser puts in a chain.
    pub fn infix(&mut self, a: NodeId, sign: &str, b: NodeId) -> NodeId {
        let op = match sign {
            ">" => return self.binary(Binary::Less, b, a),
            ">=" => return self.binary(Binary::AtMost, b, a),
            "<" => Binary::Less,
            "<=" => Binary::AtMost,
            "=" => Binary::Equal,
            "!=" => Binary::Unequal,
            "+" => Binary::Add,
            "-" => Binary::Subtract,
            "*" => Binary::Multiply,
            "/" => Binary::Divide,
            "%" => Binary::Modulo,
            "^" => Binary::Power,
            "and" => Binary::And,
            "or" => Binary::Or,
            "xor" => Binary::Xor,
            _ => unreachable!("`{sign}` is not an operator"),
        };
        self.binary(op, a, b)
    }

    fn binary(&mut self, op: Binary, a: NodeId, b: NodeId) -> NodeId {
        self.add(Node::Operation(Operation::Binary(op, a, b)))
    }

    fn with(&mut self, op: Binary, a: NodeId, constant: f64) -> NodeId {
        let b = self.constant(constant);
        self.binary(op, a, b)
    }

    fn fold(&mut self, op: Binary, all: &[NodeId]) -> NodeId {
        all[1..].iter().fold(all[0], |a, &b| self.binary(op, a, b))
    }

    fn choose(&mut self, test: NodeId, then: NodeId, otherwise: NodeId) -> NodeId {
        self.add(Node::Operation(Operation::Ternary(Ternary::Choose, test, then, otherwise)))
    }

    fn clamp(&mut self, x: NodeId, lo: NodeId, hi: NodeId) -> NodeId {
        let raised = self.binary(Binary::Max, x, lo);
        self.binary(Binary::Min, raised, hi)
    }

    fn average(&mut self, all: &[NodeId]) -> NodeId {
        let sum = self.fold(Binary::Add, all);
        self.with(Binary::Divide, sum, all.len() as f64)
    }

    /// `from + (to - from) scale by`.
    fn approach(&mut self, arguments: &[NodeId], scale: Binary) -> NodeId {
        let gap = self.binary(Binary::Subtract, arguments[1], arguments[0]);
        let part = self.binary(scale, gap, arguments[2]);
        self.binary(Binary::Add, arguments[0], part)
    }

    fn random(&mut self) -> NodeId {
        self.site = draw::join(self.site, 1);
        self.add(Node::Random(self.site))
    }
}
