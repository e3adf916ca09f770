//! Tokens to syntax.

use crate::error::{Mistake, Span};
use crate::lexer::{Kind, Token, lex};
use crate::syntax::{Expression, Let, Shape, Syntax, Term};

/// Bounds the recursion here and in every later stage.
const DEEPEST: usize = 64;

/// Binary operators, loosest first. Prefixes and `^` are read by [`Parser::operand`].
const LEVELS: [&[&str]; 6] = [
    &["or"],
    &["xor"],
    &["and"],
    &["=", "!=", "<", "<=", ">", ">="],
    &["+", "-"],
    &["*", "/", "%"],
];

/// `not` applies to a whole comparison.
const COMPARISON: usize = 3;

pub(crate) fn parse(text: &str) -> Result<Syntax, Mistake> {
    let mut parser = Parser { text, tokens: lex(text)?, next: 0, depth: 0 };
    let mut lets = Vec::new();
    while parser.peek().kind == Kind::Sign("let") {
        lets.push(parser.named_part()?);
    }
    if parser.peek().kind == Kind::End {
        return Err(parser.peek().span.mistake("the formula has no value").hint(
            if lets.is_empty() {
                "write a number, a name or a sum"
            } else {
                "add one after the last `;`"
            },
        ));
    }
    let value = parser.term()?;
    match parser.peek().kind {
        Kind::End => Ok(Syntax { lets, value }),
        Kind::Sign(")") => Err(parser.peek().span.mistake("this `)` closes nothing")),
        Kind::Sign(",") => {
            Err(parser.unexpected("an operator").hint("decimals take a point, as in `0.5`"))
        }
        _ => Err(parser.unexpected("an operator").hint("join the parts with `+`, `*` or the like")),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Token {
        self.tokens[self.next]
    }

    /// A comment labels the widest thing that starts after it, so the first to ask takes it.
    fn comment(&mut self) -> Option<Span> {
        self.tokens[self.next].comment.take()
    }

    fn eat(&mut self, sign: &'static str) -> Option<Span> {
        let token = self.peek();
        (token.kind == Kind::Sign(sign)).then(|| {
            self.next += 1;
            token.span
        })
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let Token { kind, span, .. } = self.peek();
        span.mistake(match kind {
            Kind::End => format!("the formula ends where {wanted} should be"),
            _ => format!("expected {wanted}, found `{}`", span.of(self.text)),
        })
    }

    fn named_part(&mut self) -> Result<Let, Mistake> {
        let comment = self.comment();
        self.next += 1;
        let name = self.peek();
        if name.kind != Kind::Name {
            return Err(self.unexpected("a name").hint("write `let name = value;`"));
        }
        self.next += 1;
        self.eat("=").ok_or_else(|| self.unexpected("`=`").hint("write `let name = value;`"))?;
        let mut value = self.term()?;
        value.comment = value.comment.or(comment);
        self.eat(";").ok_or_else(|| self.unexpected("`;`").hint("every `let` ends with one"))?;
        Ok(Let { name: name.span, value })
    }

    fn term(&mut self) -> Result<Term, Mistake> {
        let comment = self.comment();
        Ok(Term { comment, expression: self.nested(0)? })
    }

    fn nested(&mut self, level: usize) -> Result<Expression, Mistake> {
        if self.depth == DEEPEST {
            let mistake =
                self.peek().span.mistake(format!("this is nested more than {DEEPEST} deep"));
            return Err(mistake.hint("name the inner parts with `let`"));
        }
        self.depth += 1;
        let expression = self.chain(level);
        self.depth -= 1;
        expression
    }

    fn chain(&mut self, level: usize) -> Result<Expression, Mistake> {
        let Some(signs) = LEVELS.get(level) else { return self.operand() };
        let first = self.chain(level + 1)?;
        let mut span = first.span;
        let mut rest: Vec<(&'static str, Term)> = Vec::new();
        while let Kind::Sign(sign) = self.peek().kind
            && signs.contains(&sign)
        {
            let orders = |sign: &str| sign.starts_with(['<', '>']);
            if orders(sign) && rest.last().is_some_and(|(before, _)| orders(before)) {
                let mistake = self.peek().span.mistake("comparisons do not chain");
                return Err(mistake.hint("write `a < b and b < c`"));
            }
            let comment = self.comment();
            self.next += 1;
            let comment = comment.or(self.comment());
            let expression = self.chain(level + 1)?;
            span = span.to(expression.span);
            rest.push((sign, Term { comment, expression }));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            Expression { shape: Shape::Chain(Box::new(first), rest), span }
        })
    }

    fn operand(&mut self) -> Result<Expression, Mistake> {
        for (sign, level) in [("not", COMPARISON), ("-", LEVELS.len()), ("+", LEVELS.len())] {
            if let Some(start) = self.eat(sign) {
                let inner = self.nested(level)?;
                let span = start.to(inner.span);
                return Ok(Expression { shape: Shape::Prefix(sign, Box::new(inner)), span });
            }
        }
        let base = self.atom()?;
        if self.eat("^").is_none() {
            return Ok(base);
        }
        let exponent = Term { comment: None, expression: self.nested(LEVELS.len())? };
        let span = base.span.to(exponent.expression.span);
        Ok(Expression { shape: Shape::Chain(Box::new(base), vec![("^", exponent)]), span })
    }

    fn atom(&mut self) -> Result<Expression, Mistake> {
        let Token { kind, span, .. } = self.peek();
        if let Some(open) = self.eat("(") {
            let inner = Box::new(self.term()?);
            return Ok(Expression {
                shape: Shape::Brackets(inner),
                span: span.to(self.close(open)?),
            });
        }
        let shape = match kind {
            Kind::Number(value) => Shape::Number(value),
            Kind::Text => Shape::Text,
            Kind::Name => Shape::Name,
            Kind::Sign(_) | Kind::End => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        if kind == Kind::Name
            && let Some(open) = self.eat("(")
        {
            let mut arguments = Vec::new();
            let mut more = self.peek().kind != Kind::Sign(")");
            while more {
                arguments.push(self.term()?);
                more = self.eat(",").is_some();
            }
            return Ok(Expression {
                shape: Shape::Call(span, arguments),
                span: span.to(self.close(open)?),
            });
        }
        Ok(Expression { shape, span })
    }

    fn close(&mut self, open: Span) -> Result<Span, Mistake> {
        self.eat(")").ok_or_else(|| match self.peek().kind {
            Kind::End => open.mistake("this `(` is never closed").hint("add a `)`"),
            _ => self.unexpected("an operator or `)`"),
        })
    }
}
