//! Text to tokens.

use crate::error::{Mistake, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number(f64),
    Name,
    Text,
    /// Punctuation, an operator or a keyword, in its usual spelling.
    Sign(&'static str),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The comment lines just before the token.
    pub comment: Option<Span>,
}

const KEYWORDS: [&str; 5] = ["and", "or", "xor", "not", "let"];

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [&str; 16] =
    ["<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", ",", ";"];

/// What other languages and word processors write, and ours for it.
const FOREIGN: [(&str, &str); 16] = [
    ("==", "="),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("**", "^"),
    ("//", "#"),
    ("&", "and"),
    ("|", "or"),
    ("?", "if(test, a, b)"),
    ("'", "\""),
    ("“", "\""),
    ("”", "\""),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
];

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a formula can spell `word` as one undotted name.
pub fn is_name(word: &str) -> bool {
    word.starts_with(starts_name) && word.chars().all(continues_name) && keyword(word).is_none()
}

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The tokens of `text`; the last one is always [`Kind::End`].
pub(crate) fn lex(text: &str) -> Result<Vec<Token>, Mistake> {
    let mut tokens = Vec::new();
    let mut comment: Option<Span> = None;
    let mut start = 0;
    loop {
        let rest = text[start..].trim_start();
        start = text.len() - rest.len();
        if rest.starts_with('#') {
            let line = Span { start, end: start + rest.find('\n').unwrap_or(rest.len()) };
            comment = Some(comment.map_or(line, |first| first.to(line)));
            start = line.end;
            continue;
        }
        let (kind, length) = token(rest, start)?;
        tokens.push(Token {
            kind,
            span: Span { start, end: start + length },
            comment: comment.take(),
        });
        if kind == Kind::End {
            return Ok(tokens);
        }
        start += length;
    }
}

fn token(rest: &str, start: usize) -> Result<(Kind, usize), Mistake> {
    let span = |length: usize| Span { start, end: start + length };
    let Some(first) = rest.chars().next() else { return Ok((Kind::End, 0)) };
    if starts_name(first) {
        let length = rest.find(|c| !continues_name(c) && c != '.').unwrap_or(rest.len());
        return Ok((keyword(&rest[..length]).map_or(Kind::Name, Kind::Sign), length));
    }
    if first.is_ascii_digit() || first == '.' {
        let digits = &rest[..number_length(rest)];
        return match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok((Kind::Number(value), digits.len())),
            Ok(_) => Err(span(digits.len()).mistake("this number is too large")),
            Err(_) => Err(span(digits.len()).mistake(format!("`{digits}` is not a number"))),
        };
    }
    if first == '"' {
        return match rest[1..].find(['"', '\n']) {
            Some(inner) if rest[1 + inner..].starts_with('"') => Ok((Kind::Text, inner + 2)),
            _ => Err(span(1).mistake("this quote is never closed").hint("add a `\"`")),
        };
    }
    if let Some((theirs, ours)) = FOREIGN.iter().find(|(theirs, _)| rest.starts_with(theirs)) {
        let mistake = span(theirs.len()).mistake(format!("`{theirs}` has no meaning here"));
        return Err(mistake.hint(format!("write `{ours}`")));
    }
    match SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
        Some(sign) => Ok((Kind::Sign(sign), sign.len())),
        None if first == '!' => Err(span(1).mistake("`!` has no meaning here").hint("write `not`")),
        None => Err(span(first.len_utf8())
            .mistake(format!("`{}` has no meaning here", first.escape_debug()))),
    }
}

fn number_length(rest: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(|b| b.is_ascii_digit() || *b == b'.').count();
    let mantissa = digits(rest);
    let Some(exponent) = rest[mantissa..].strip_prefix(['e', 'E']) else { return mantissa };
    let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    match digits(unsigned) {
        0 => mantissa,
        count => rest.len() - unsigned.len() + count,
    }
}
