//! Limits and versions are the code's own.

use hexfolk_engine::{Link, Run, View};

use crate::page::{self, Page, checkout, read};

/// `8,000`, `64 MB` or `200 million`.
fn figure(words: &str) -> u64 {
    let (digits, unit) = words.split_once(' ').unwrap_or((words, ""));
    let units = [("", 1), ("MB", 1 << 20), ("million", 1_000_000)];
    let (_, unit) = units.into_iter().find(|known| known.0 == unit).unwrap();
    digits.replace(',', "").parse::<u64>().unwrap() * unit
}

/// A constant of Rust or TypeScript that is a plain number or a shifted one. Most are private, so
/// they are read from the source.
fn constant(source: &str, name: &str) -> Option<u64> {
    let (_, rest) =
        [":", " "].iter().find_map(|end| source.split_once(&format!("const {name}{end}")))?;
    let value = rest.split_once('=')?.1.split_once(';')?.0.replace(['_', ' '], "");
    let (number, shift) = value.split_once("<<").unwrap_or((&value, "0"));
    Some((number.parse::<f64>().ok()? as u64) << shift.parse::<u32>().ok()?)
}

#[test]
fn a_figure_that_links_to_a_constant_has_its_value() {
    let (mut checked, mut wrong) = (Vec::new(), Vec::new());
    for page in page::all() {
        for link in page.references() {
            let Some(name) = link.title else { continue };
            let value = constant(&read(&checkout().join(page.beside(link.address))), name);
            if value != Some(figure(link.words)) {
                wrong.push(format!("{}: {name} is {value:?}, not {}", page.name, link.words));
            }
            checked.push(name.to_owned());
        }
    }
    assert_eq!(wrong, [""; 0]);
    assert!(checked.len() > 50 && checked.iter().any(|name| name == "VERSION"));
}

#[test]
fn the_save_format_is_the_one_that_is_written() {
    let save = Run::open(&Link::default()).unwrap().save(View::default()).unwrap();
    let format = str::from_utf8(save.split(|&byte| byte == b' ').nth(1).unwrap()).unwrap();
    assert!(Page::open("docs/formats.md").text.contains(&format!("#the-format) | {format} |")));
}
