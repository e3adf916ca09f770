//! The manual's pages, and as much of Markdown as they use.

use std::fs;
use std::path::{Path, PathBuf};

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn all() -> Vec<Page> {
    let docs = fs::read_dir(checkout().join("docs")).unwrap();
    let docs = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let names = ["README.md", "CHANGELOG.md"].map(String::from).into_iter().chain(docs);
    names.filter(|name| name.ends_with(".md")).map(|name| Page::open(&name)).collect()
}

pub struct Page {
    /// Its path from the checkout.
    pub name: String,
    pub text: String,
}

pub struct Block<'a> {
    pub language: &'a str,
    /// What follows the language on the fence: a file's name, or a formula's subject.
    pub note: &'a str,
    pub text: &'a str,
}

pub struct Reference<'a> {
    pub words: &'a str,
    pub address: &'a str,
    pub title: Option<&'a str>,
}

impl Page {
    pub fn open(name: &str) -> Page {
        Page { name: name.to_owned(), text: read(&checkout().join(name)) }
    }

    /// Where one of its relative paths leads, from the checkout.
    pub fn beside(&self, path: &str) -> PathBuf {
        Path::new(&self.name).with_file_name(path)
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.text.split("```").skip(1).step_by(2).map(|block| {
            let (fence, text) = block.split_once('\n').unwrap();
            let (language, note) = fence.split_once(' ').unwrap_or((fence, ""));
            Block { language, note, text }
        })
    }

    fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2)
    }

    /// What stands between single backticks.
    pub fn spans(&self) -> impl Iterator<Item = &str> {
        self.prose().flat_map(|prose| prose.split('`').skip(1).step_by(2))
    }

    /// Its headings, as GitHub spells them after a `#` in an address.
    pub fn anchors(&self) -> impl Iterator<Item = String> {
        let headings = self.prose().flat_map(str::lines).filter(|line| line.starts_with('#'));
        headings.map(|line| {
            let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
        })
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.prose().flat_map(|prose| {
            prose.match_indices("](").map(|(middle, _)| {
                let (_, words) = prose[..middle].rsplit_once('[').unwrap();
                let (target, _) = prose[middle + 2..].split_once(')').unwrap();
                let mut parts = target.split(' ');
                let address = parts.next().unwrap();
                Reference { words, address, title: parts.next().map(|it| it.trim_matches('"')) }
            })
        })
    }
}
