//! A checked formula: a graph of primitives, and an outline of its text for explaining.

use crate::check::check;
use crate::error::{Error, Span};
use crate::operator::Operation;
use crate::parser::parse;
use crate::vocabulary::{Input, Labels, Scope, Vocabulary};

/// The most bytes in one formula.
const LONGEST: usize = 20_000;

/// An index into a list of nodes. A node refers only to earlier ones.
pub(crate) type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Summary {
    Sum,
    Mean,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Node {
    /// The bits of an `f64`, so that nodes can be ordered and shared.
    Constant(u64),
    Global(Input),
    Column(Input),
    /// A draw, keyed by its rule and call site.
    Random(u32),
    Operation(Operation<NodeId>),
    Aggregate {
        summary: Summary,
        scope: Scope,
        value: NodeId,
        condition: NodeId,
    },
}

impl Node {
    pub fn constant(value: f64) -> Node {
        Node::Constant(value.to_bits())
    }

    /// Whether it can differ between rows, given the same for earlier nodes.
    pub fn varies(self, earlier: &[bool]) -> bool {
        match self {
            Node::Column(_) | Node::Random(_) => true,
            Node::Operation(operation) => operation.operands().any(|id| earlier[id]),
            Node::Constant(_) | Node::Global(_) | Node::Aggregate { .. } => false,
        }
    }
}

/// A stretch of the text that has a value of its own.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub span: Span,
    pub node: NodeId,
    pub comment: Option<Span>,
    /// What joins it to the piece before.
    pub sign: Option<&'static str>,
    pub labels: Option<Labels>,
    /// Indexes of the pieces that it opens into.
    pub inner: Vec<usize>,
}

/// A formula whose every name is known, so that evaluating it cannot fail.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) text: String,
    pub(crate) nodes: Vec<Node>,
    /// The last piece is the whole.
    pub(crate) pieces: Vec<Piece>,
}

impl Formula {
    /// Checks `text` for rows of `scope`, or for no subject at all.
    ///
    /// `rule` names what the formula is for. It keys the draws, so editing one rule leaves the
    /// luck of the others alone.
    pub fn new(
        text: &str,
        rule: &str,
        scope: Option<Scope>,
        vocabulary: &Vocabulary,
    ) -> Result<Formula, Error> {
        if text.len() > LONGEST {
            let cause = format!("the formula is longer than {LONGEST} bytes");
            return Err(Span { start: 0, end: 0 }.mistake(cause).locate(text));
        }
        parse(text)
            .and_then(|syntax| check(&syntax, text, rule, scope, vocabulary))
            .map_err(|mistake| mistake.locate(text))
    }

    /// The text as written.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn root(&self) -> NodeId {
        self.pieces[self.pieces.len() - 1].node
    }
}
