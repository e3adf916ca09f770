//! Calls: functions, `has` and aggregates.

use super::{Checker, leaf};
use crate::error::{Mistake, Span};
use crate::formula::{Node, Piece, Summary};
use crate::function::FUNCTIONS;
use crate::syntax::{Shape, Term};

const AGGREGATES: [(&str, Summary); 5] = [
    ("count", Summary::Sum),
    ("sum", Summary::Sum),
    ("mean", Summary::Mean),
    ("min", Summary::Min),
    ("max", Summary::Max),
];

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        span: Span,
        head: Span,
        arguments: &[Term],
    ) -> Result<Piece, Mistake> {
        let name = self.word(head);
        if name == "has" {
            return self.has(span, arguments);
        }
        let function = FUNCTIONS.iter().find(|function| function.name() == name);
        let over_collection = self.subject(arguments).is_some_and(|subject| {
            self.vocabulary.collections.contains_key(&subject) && !self.lets.contains_key(&subject)
        });
        if let Some(&(_, summary)) = AGGREGATES.iter().find(|(aggregate, _)| *aggregate == name)
            && (over_collection || function.is_none())
        {
            return self.aggregate(span, &name, summary, arguments);
        }
        let Some(function) = function else {
            let known = FUNCTIONS.iter().map(|function| function.name());
            let known = known.chain(AGGREGATES.map(|(name, _)| name)).chain(["has"]);
            return Err(head.mistake(format!("unknown function `{name}`")).suggest(&name, known));
        };
        if !function.takes(arguments.len()) {
            return Err(
                miscounted(span, &name, arguments).hint(format!("write `{}`", function.usage))
            );
        }
        let inner =
            arguments.iter().map(|argument| self.term(argument)).collect::<Result<Vec<_>, _>>()?;
        let nodes = inner.iter().map(|piece| self.number(piece)).collect::<Result<Vec<_>, _>>()?;
        let node = (function.build)(&mut self.graph, &nodes);
        Ok(self.branch(span, node, inner))
    }

    /// The first argument, if it is a bare name.
    fn subject(&self, arguments: &[Term]) -> Option<String> {
        let first = &arguments.first()?.expression;
        matches!(first.shape, Shape::Name).then(|| self.word(first.span))
    }

    fn has(&mut self, span: Span, arguments: &[Term]) -> Result<Piece, Mistake> {
        let subject = self.subject(arguments).filter(|_| arguments.len() == 1);
        subject.and_then(|subject| self.input(span, &format!("has({subject})"))).ok_or_else(|| {
            let tests: Vec<_> =
                self.vocabulary.names(self.scope).filter(|name| name.starts_with("has(")).collect();
            let mistake = span.mistake(format!("`{}` cannot be tested here", span.of(self.text)));
            if tests.is_empty() {
                mistake
            } else {
                mistake.hint(format!("try `{}`", tests.join("`, `")))
            }
        })
    }

    fn aggregate(
        &mut self,
        span: Span,
        name: &str,
        summary: Summary,
        arguments: &[Term],
    ) -> Result<Piece, Mistake> {
        let vocabulary = self.vocabulary;
        let subject = self.subject(arguments).unwrap_or_default();
        let Some(&collection) = vocabulary.collections.get(&subject) else {
            let place = arguments.first().map_or(span, |first| first.expression.span);
            if vocabulary.absent.contains_key(&subject) {
                return Err(self.unknown(place, &subject));
            }
            let known: Vec<_> = vocabulary.collections.keys().map(String::as_str).collect();
            return Err(place
                .mistake(format!("`{name}` needs a collection first"))
                .hint(format!("there are `{}`", known.join("`, `")))
                .suggest(&subject, known));
        };
        let values = usize::from(name != "count");
        if !(1 + values..=2 + values).contains(&arguments.len()) {
            let start = format!("{name}({subject}{}", ", value".repeat(values));
            return Err(miscounted(span, name, arguments)
                .hint(format!("write `{start})` or `{start}, condition)`")));
        }

        let outer = (self.scope.replace(collection.scope), self.within.replace(subject));
        let one = self.graph.constant(1.0);
        let mut nodes = vec![one; 1 - values];
        for argument in &arguments[1..] {
            let piece = self.term(argument)?;
            nodes.push(self.number(&piece)?);
        }
        (self.scope, self.within) = outer;

        let mut condition = nodes.get(1).copied().unwrap_or(one);
        if let Some(member) = collection.member {
            let member = self.graph.add(Node::Column(member));
            condition = self.graph.infix(member, "and", condition);
        }
        let node = Node::Aggregate { summary, scope: collection.scope, value: nodes[0], condition };
        Ok(leaf(span, self.graph.add(node)))
    }
}

fn miscounted(span: Span, name: &str, arguments: &[Term]) -> Mistake {
    let plural = if arguments.len() == 1 { "" } else { "s" };
    span.mistake(format!("`{name}` does not take {} argument{plural}", arguments.len()))
}
