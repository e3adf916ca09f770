//! The manual is true: its examples run, its links lead somewhere and its figures are the code's.

mod examples;
mod figures;
mod page;
mod references;
#[cfg(unix)]
mod shell;

/// The languages of fenced blocks that `examples`, `shell` and `tests/browser/manual.spec.ts` run.
const RUN: [&str; 9] = ["formula", "json", "link", "sh", "console", "csv", "html", "js", "csp"];

/// A page, a language, and why its blocks cannot be run.
const EXEMPT: [(&str, &str, &str); 1] =
    [("docs/downloads.md", "rust", "it outlines a function, with the body left out")];

#[test]
fn every_fenced_block_is_run_by_something() {
    for page in page::all() {
        for block in page.blocks() {
            let exempt = EXEMPT.iter().any(|it| (it.0, it.1) == (&*page.name, block.language));
            assert!(
                exempt || RUN.contains(&block.language),
                "{}: nothing runs a block of `{}`:\n{}",
                page.name,
                block.language,
                block.text
            );
        }
    }
}
