//! The tasks that the manual shows are ones that exist.

use std::fs;
use std::path::Path;

use clap::Parser;

use crate::Task;

#[test]
fn every_task_in_the_manual_parses() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(checkout.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([checkout.join("README.md")]) {
        for after in fs::read_to_string(&page).unwrap().split("cargo xtask ").skip(1) {
            let line = after.split(['`', '\n', '#']).next().unwrap();
            let task = Task::try_parse_from(["xtask"].into_iter().chain(line.split_whitespace()));
            assert!(task.is_ok(), "{}: cargo xtask {line}", page.display());
        }
    }
}
