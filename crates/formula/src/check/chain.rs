//! Runs of operators: comparing named values, and splitting a sum or product at its comments.

use std::rc::Rc;

use super::{Checker, leaf};
use crate::error::{Mistake, Span};
use crate::formula::Piece;
use crate::operator::Unary;
use crate::syntax::{Expression, Shape, Term};

impl Checker<'_> {
    pub(super) fn chain(
        &mut self,
        span: Span,
        first: &Expression,
        rest: &[(&'static str, Term)],
        comment: Option<Span>,
    ) -> Result<Piece, Mistake> {
        let split = rest.iter().any(|(_, term)| term.comment.is_some());
        // A comment labels what follows it only as far as the next one, however deep that lies.
        let reaches_end = !split && !first.span.of(self.text).contains('#');
        let (own, opening) = if reaches_end { (comment, None) } else { (None, comment) };

        let mut operands = Vec::new();
        if let [(sign @ ("=" | "!="), other)] = rest {
            let (left, right) = self.comparable(first, opening, other)?;
            operands.extend([left, Piece { sign: Some(sign), ..right }]);
        } else {
            operands.push(self.labelled(first, opening)?);
            for (sign, term) in rest {
                operands.push(Piece { sign: Some(sign), ..self.term(term)? });
            }
            operands.iter().try_for_each(|operand| self.number(operand).map(drop))?;
        }
        let node = self.apply(operands[0].node, &operands[1..]);
        let groups = operands
            .iter()
            .all(|operand| matches!(operand.sign, None | Some("+" | "-" | "*" | "/")));
        if split && groups {
            operands = operands
                .chunk_by(|_, next| next.comment.is_none())
                .map(|run| self.group(run))
                .collect();
        }
        Ok(Piece { comment: own, ..self.branch(span, node, operands) })
    }

    fn apply(&mut self, first: usize, rest: &[Piece]) -> usize {
        rest.iter().fold(first, |a, b| self.graph.infix(a, b.sign.unwrap_or_default(), b.node))
    }

    /// One piece for the operands under one comment. Its nodes serve only to explain, so a
    /// comment never changes how a value is rounded.
    fn group(&mut self, run: &[Piece]) -> Piece {
        let [first, .., last] = run else { return run[0].clone() };
        let (start, sign) = match first.sign {
            Some("-") => (self.graph.unary(Unary::Negate, first.node), Some("+")),
            Some("/") => {
                let one = self.graph.constant(1.0);
                (self.graph.infix(one, "/", first.node), Some("*"))
            }
            sign => (first.node, sign),
        };
        let node = self.apply(start, &run[1..]);
        let opening = Piece {
            comment: None,
            sign: first.sign.filter(|_| sign != first.sign),
            ..first.clone()
        };
        let inner = [opening].into_iter().chain(run[1..].iter().cloned());
        Piece { comment: first.comment, sign, ..self.branch(first.span.to(last.span), node, inner) }
    }

    /// The two sides of `=` or `!=`: numbers, or named values of one kind.
    fn comparable(
        &mut self,
        left: &Expression,
        comment: Option<Span>,
        right: &Term,
    ) -> Result<(Piece, Piece), Mistake> {
        if matches!(left.shape, Shape::Text) {
            let named = self.term(right)?;
            return Ok((self.quoted(left.span, &named)?, named));
        }
        let left = self.labelled(left, comment)?;
        if matches!(right.expression.shape, Shape::Text) {
            let right = self.quoted(right.expression.span, &left)?;
            return Ok((left, right));
        }
        let right = self.term(right)?;
        if !matches!((&left.labels, &right.labels), (Some(a), Some(b)) if Rc::ptr_eq(a, b)) {
            self.number(&left)?;
            self.number(&right)?;
        }
        Ok((left, right))
    }

    fn quoted(&mut self, span: Span, named: &Piece) -> Result<Piece, Mistake> {
        let (text, name) = (span.of(self.text).trim_matches('"'), named.span.of(self.text));
        let Some(labels) = &named.labels else {
            return Err(
                span.mistake(format!("`{name}` is a number, so it cannot be compared with text"))
            );
        };
        let wanted = text.to_lowercase();
        let Some(index) = labels.iter().position(|label| label.to_lowercase() == wanted) else {
            let listed: Vec<_> =
                labels.iter().take(12).map(|label| format!("\"{label}\"")).collect();
            let more = if labels.len() > listed.len() { " and others" } else { "" };
            return Err(span
                .mistake(format!("`{name}` is never \"{text}\""))
                .hint(format!("it can be {}{more}", listed.join(", ")))
                .suggest(text, labels.iter().map(String::as_str)));
        };
        Ok(Piece { labels: Some(labels.clone()), ..leaf(span, self.graph.constant(index as f64)) })
    }
}
