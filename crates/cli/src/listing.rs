//! Commands as lines that any POSIX shell reads back to the same words.

use crate::Outcome;

/// It stays on one line, since GNU parallel and schedulers take a line for a job.
pub fn command(words: &[String]) -> Outcome<String> {
    let quote = |word: &String| {
        if !word.contains(char::is_control) {
            return shlex::try_quote(word).map(String::from);
        }
        let escaped = word.bytes().flat_map(|byte| match byte {
            b'\\' | ..b' ' | 0x7f.. => format!("\\0{byte:03o}").into_bytes(),
            _ => vec![byte],
        });
        let escaped = String::from_iter(escaped.map(char::from));
        shlex::try_quote(&escaped).map(|quoted| format!("\"$(printf %b {quoted})\""))
    };
    Ok(words.iter().map(quote).collect::<Result<Vec<_>, _>>()?.join(" "))
}
