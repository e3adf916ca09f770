//! Shell lines, run with the real `hexfolk`.

use std::env::{join_paths, split_paths, var_os};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rayon::prelude::*;

use crate::page::{self, Page, checkout, read};

/// `cargo` would build or install, so here it does nothing. xtask's own tests parse its tasks.
const PRELUDE: &str = "cargo() { :; }";

/// An empty folder, from which the checkout's `docs` and `tests` can be read.
fn scratch(page: &Page) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual").join(&page.name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    for name in ["docs", "tests"] {
        symlink(checkout().join(name), folder.join(name)).unwrap();
    }
    folder
}

fn sh(script: &str, folder: &Path) -> Output {
    let built = Path::new(env!("CARGO_BIN_EXE_hexfolk")).with_file_name("");
    let path = join_paths([built].into_iter().chain(split_paths(&var_os("PATH").unwrap())));
    let mut shell = Command::new("sh");
    shell.arg("-ec").arg(format!("{PRELUDE}\n{script}"));
    shell.env("PATH", path.unwrap()).current_dir(folder).output().unwrap()
}

#[test]
fn each_page_can_be_followed_in_a_shell() {
    page::all().par_iter().for_each(|page| {
        let folder = scratch(page);
        for block in page.blocks() {
            match block.language {
                "json" | "csv" if !block.note.is_empty() => {
                    fs::write(folder.join(block.note), block.text).unwrap();
                }
                "csv" => panic!("{}: a table needs a file's name on its fence", page.name),
                "sh" => {
                    let Output { status, stderr, .. } = sh(block.text, &folder);
                    let complaint = String::from_utf8(stderr).unwrap();
                    assert!(status.success() && complaint.is_empty(), "{}{complaint}", block.text);
                }
                "console" => {
                    let (line, shown) = block.text.split_once('\n').unwrap();
                    let Output { stdout, stderr, .. } = sh(&line["$ ".len()..], &folder);
                    assert_eq!(String::from_utf8([stdout, stderr].concat()).unwrap(), shown);
                }
                _ => {}
            }
        }
    });
}

/// The lines of Rust under a folder that declare a function or a module.
fn declarations(path: &Path) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| declarations(&entry.unwrap().path())).collect();
    }
    let source = if path.extension().is_some_and(|it| it == "rs") { read(path) } else { "".into() };
    let declares = |line: &&str| line.starts_with("fn ") || line.starts_with("mod ");
    source.lines().filter(declares).map(String::from).collect()
}

/// With a filter that matches nothing, `cargo test` passes and measures nothing.
#[test]
fn each_cargo_test_names_a_test() {
    let declared = declarations(&checkout().join("crates"));
    for page in page::all() {
        for after in page.text.split("cargo test ").skip(1) {
            let line = after.split(['`', '\n', '#']).next().unwrap();
            let mut words = line.split_whitespace();
            while let Some(word) = words.next() {
                if ["-p", "--test"].contains(&word) {
                    words.next();
                } else if !word.starts_with('-') {
                    let known = |name| declared.iter().any(|line| line.contains(name));
                    assert!(word.split("::").all(known), "{}: no test is `{word}`", page.name);
                }
            }
        }
    }
}
