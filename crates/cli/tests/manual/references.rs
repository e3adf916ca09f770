//! Links lead somewhere, and nothing is left out.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::page::{self, Page, checkout};

#[test]
fn every_relative_link_and_anchor_leads_somewhere() {
    let mut dead = Vec::new();
    for page in page::all() {
        for address in page.references().map(|it| it.address).filter(|it| !it.contains("://")) {
            let (path, anchor) = address.split_once('#').unwrap_or((address, ""));
            let path = if path.is_empty() { page.name.clone().into() } else { page.beside(path) };
            let has_anchor = || Page::open(path.to_str().unwrap()).anchors().any(|it| it == anchor);
            if !checkout().join(&path).exists() || !anchor.is_empty() && !has_anchor() {
                dead.push(format!("{}: {address}", page.name));
            }
        }
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn the_readme_leads_to_every_page() {
    let readme = Page::open("README.md");
    for page in page::all().iter().filter(|page| page.name != readme.name) {
        assert!(readme.references().any(|it| it.address == page.name), "{}", page.name);
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-$".contains(c))
}

/// Those of `names` that no page has in backticks.
fn unmentioned<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let pages = page::all();
    let mentioned = BTreeSet::from_iter(pages.iter().flat_map(Page::spans).flat_map(words));
    names.into_iter().filter(|name| !mentioned.contains(name)).collect()
}

fn keys(schema: &Value) -> Vec<&str> {
    let own = schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
    let inner = schema.as_object().into_iter().flat_map(|entries| entries.values());
    let inner = inner.chain(schema.as_array().into_iter().flatten());
    own.map(String::as_str).chain(inner.flat_map(keys)).collect()
}

#[test]
fn every_key_of_a_scenario_is_described() {
    let schema = hexfolk_engine::schema();
    assert!(keys(&schema).contains(&"think_every"));
    assert_eq!(unmentioned(keys(&schema)), BTreeSet::new());
}

#[test]
fn every_option_of_the_command_line_is_described() {
    for task in ["run", "import", "export", "sweep"] {
        let help = Command::new(env!("CARGO_BIN_EXE_hexfolk")).args([task, "--help"]).output();
        let help = String::from_utf8(help.unwrap().stdout).unwrap();
        let options = words(&help).filter(|word| word.starts_with("--"));
        assert_eq!(unmentioned(options), BTreeSet::from(["--help"]), "{task}");
    }
}
