//! Syntax to a checked formula: resolves names, and outlines the text as it goes.

mod call;
mod chain;

use std::collections::BTreeMap;

use crate::draw;
use crate::error::{Mistake, Span};
use crate::formula::{Formula, Node, NodeId, Piece};
use crate::function::{FUNCTIONS, Graph};
use crate::operator::Unary;
use crate::syntax::{Expression, Shape, Syntax, Term};
use crate::vocabulary::{Scope, Vocabulary};

pub(crate) fn check(
    syntax: &Syntax,
    text: &str,
    rule: &str,
    scope: Option<Scope>,
    vocabulary: &Vocabulary,
) -> Result<Formula, Mistake> {
    let graph = Graph::new(draw::key(rule));
    let mut checker = Checker {
        text,
        vocabulary,
        scope,
        within: None,
        lets: BTreeMap::new(),
        graph,
        pieces: Vec::new(),
    };
    for part in &syntax.lets {
        let name = checker.word(part.name);
        if checker.lets.contains_key(&name) {
            return Err(part
                .name
                .mistake(format!("`{name}` is named twice"))
                .hint("rename one of them"));
        }
        let value = checker.term(&part.value)?;
        checker.lets.insert(name, value);
    }
    let whole = checker.term(&syntax.value)?;
    checker.number(&whole)?;
    checker.pieces.push(whole);
    Ok(Formula { text: text.to_owned(), nodes: checker.graph.nodes, pieces: checker.pieces })
}

struct Checker<'a> {
    text: &'a str,
    vocabulary: &'a Vocabulary,
    scope: Option<Scope>,
    /// The collection whose aggregate is being checked.
    within: Option<String>,
    lets: BTreeMap<String, Piece>,
    graph: Graph,
    pieces: Vec<Piece>,
}

fn leaf(span: Span, node: NodeId) -> Piece {
    Piece { span, node, comment: None, sign: None, labels: None, inner: Vec::new() }
}

impl Checker<'_> {
    fn word(&self, span: Span) -> String {
        span.of(self.text).to_lowercase()
    }

    fn branch(
        &mut self,
        span: Span,
        node: NodeId,
        inner: impl IntoIterator<Item = Piece>,
    ) -> Piece {
        let first = self.pieces.len();
        self.pieces.extend(inner);
        Piece { inner: (first..self.pieces.len()).collect(), ..leaf(span, node) }
    }

    fn number(&self, piece: &Piece) -> Result<NodeId, Mistake> {
        let Some(labels) = &piece.labels else { return Ok(piece.node) };
        let name = piece.span.of(self.text);
        let example = labels.first().map_or("", String::as_str);
        let mistake = piece.span.mistake(format!("`{name}` is a named value, not a number"));
        Err(mistake.hint(format!("compare it, as in `{name} = \"{example}\"`")))
    }

    fn term(&mut self, term: &Term) -> Result<Piece, Mistake> {
        self.labelled(&term.expression, term.comment)
    }

    fn labelled(
        &mut self,
        expression: &Expression,
        comment: Option<Span>,
    ) -> Result<Piece, Mistake> {
        let span = expression.span;
        let piece = match &expression.shape {
            Shape::Chain(first, rest) => return self.chain(span, first, rest, comment),
            Shape::Number(value) => leaf(span, self.graph.constant(*value)),
            Shape::Name => self.name(span)?,
            Shape::Text => {
                let mistake = span.mistake("quoted text can only be compared with a named value");
                return Err(mistake.hint("write something like `title = \"Forager\"`"));
            }
            Shape::Prefix(sign, operand) => {
                let inner = self.labelled(operand, None)?;
                let value = self.number(&inner)?;
                let node = match *sign {
                    "-" => self.graph.unary(Unary::Negate, value),
                    "not" => self.graph.unary(Unary::Not, value),
                    _ => value,
                };
                let plain = matches!(operand.shape, Shape::Number(_));
                self.branch(span, node, (!plain).then_some(inner))
            }
            Shape::Call(name, arguments) => self.call(span, *name, arguments)?,
            Shape::Brackets(inner) => Piece { span, ..self.term(inner)? },
        };
        Ok(Piece { comment: comment.or(piece.comment), ..piece })
    }

    fn name(&mut self, span: Span) -> Result<Piece, Mistake> {
        let name = self.word(span);
        let Some(part) = self.lets.get(&name).cloned() else {
            return self.input(span, &name).ok_or_else(|| self.unknown(span, &name));
        };
        if self.within.is_some() && self.graph.varies[part.node] {
            let cause =
                format!("`{name}` belongs to the outer row, which an aggregate cannot read");
            return Err(span
                .mistake(cause)
                .hint("write its formula out here to mean each member's"));
        }
        let (node, labels) = (part.node, part.labels.clone());
        Ok(Piece { labels, ..self.branch(span, node, [part]) })
    }

    fn input(&mut self, span: Span, name: &str) -> Option<Piece> {
        let (found, node): (_, fn(_) -> Node) = match self.vocabulary.find(None, name) {
            Some(global) => (global, Node::Global),
            None => (self.vocabulary.find(self.scope, name)?, Node::Column),
        };
        Some(Piece {
            labels: found.labels.clone(),
            ..leaf(span, self.graph.add(node(found.input)))
        })
    }

    fn unknown(&self, span: Span, name: &str) -> Mistake {
        let vocabulary = self.vocabulary;
        if let Some(hint) = vocabulary.absent.get(name) {
            return span.mistake(format!("there is no `{name}` here")).hint(hint);
        }
        if vocabulary.collections.contains_key(name) {
            let mistake = span.mistake(format!("`{name}` is a collection, not a number"));
            return mistake.hint(format!("write `count({name})`"));
        }
        if let Some(function) = FUNCTIONS.iter().find(|function| function.name() == name) {
            return span
                .mistake(format!("`{name}` is a function"))
                .hint(format!("write `{}`", function.usage));
        }
        let mistake = span.mistake(match &self.within {
            Some(collection) => format!("`{collection}` have no `{name}`"),
            None => format!("unknown name `{name}`"),
        });
        let collections = || vocabulary.collections.iter();
        if self.within.is_none()
            && let Some((owner, _)) =
                collections().rfind(|(_, c)| vocabulary.find(Some(c.scope), name).is_some())
        {
            return mistake
                .hint(format!("it belongs to each of `{owner}`, so try `mean({owner}, {name})`"));
        }
        // With no subject, the slip is most likely for a member's name.
        let scopes = collections().map(|(_, c)| Some(c.scope)).filter(|_| self.scope.is_none());
        let names = scopes.chain([self.scope, None]).flat_map(|scope| vocabulary.names(scope));
        mistake.suggest(name, names.chain(self.lets.keys().map(String::as_str)))
    }
}
