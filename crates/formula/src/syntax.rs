//! A formula as it was written.

use crate::error::Span;

/// Named parts, then the value.
pub(crate) struct Syntax {
    pub lets: Vec<Let>,
    pub value: Term,
}

pub(crate) struct Let {
    pub name: Span,
    pub value: Term,
}

/// An expression with the comment that labels it.
pub(crate) struct Term {
    pub comment: Option<Span>,
    pub expression: Expression,
}

pub(crate) struct Expression {
    pub shape: Shape,
    pub span: Span,
}

pub(crate) enum Shape {
    Number(f64),
    Name,
    /// Quoted; the span includes the quotes.
    Text,
    Prefix(&'static str, Box<Expression>),
    /// Operands of one precedence, applied from the left. Being flat, a long sum does not nest.
    Chain(Box<Expression>, Vec<(&'static str, Term)>),
    Call(Span, Vec<Term>),
    Brackets(Box<Term>),
}
