//! Good files, damaged at random. Each must be refused with a cause, or give a layer that unpacks.
//!
//! The tests try a few hundred fixed cases. With `HEXFOLK_FUZZ_SECONDS` set they try new ones for that long.

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use hexfolk_import::{Options, read};
use hexfolk_terms::Path;
use hexfolk_world::Globe;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{geotiffs, images, property, tables};

const CASES: usize = 80;

/// Where, what kind of harm, and with what.
type Harm = (usize, u8, usize);

/// Bytes that mean something in a header or a table.
const SPLINTERS: [&[u8]; 16] = [
    b"\0",
    b"\x01",
    b"\x03",
    b"\x10",
    b"\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\0\0\xf8\x7f",
    b"\"",
    b"\r",
    b"\n",
    b",",
    b";",
    b"-",
    b"1e308",
    b"nan",
    "−°’".as_bytes(),
];

fn harm(file: &mut Vec<u8>, (place, kind, with): Harm) {
    let (place, splinter) = (place % file.len(), SPLINTERS[with % SPLINTERS.len()]);
    let rest = file.len() - place;
    match kind {
        0 => file.truncate(place + 1),
        1 => drop(file.splice(place..place, splinter.iter().copied())),
        2 => drop(file.drain(place..place + (with % 8).min(rest - 1))),
        3..6 => file[place] ^= 1 << (with % 8),
        _ => file[place..].iter_mut().zip(splinter).for_each(|(old, new)| *old = *new),
    }
}

/// Gives each chunk of a PNG its checksum again, so that the harm gets past them.
fn reseal(file: &mut [u8]) {
    let mut at = 8;
    while let Some(length) = file.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(*length) as usize;
        if end + 4 > file.len() {
            return;
        }
        let shift = |sum: u32, _| (sum >> 1) ^ (0xedb8_8320 * (sum & 1));
        let add = |sum: u32, &byte: &u8| (0..8).fold(sum ^ u32::from(byte), shift);
        let sum = !file[at + 4..end].iter().fold(!0, add);
        file[end..end + 4].copy_from_slice(&sum.to_be_bytes());
        at = end + 4;
    }
}

fn is_refused_or_sound(file: &[u8], options: &Options) -> bool {
    match read(file, options, 2) {
        Ok(preview) => preview.import.unpack(&Path::new("layer"), &Globe::of(2).unwrap()).is_ok(),
        Err(refusal) => (10..2_000).contains(&refusal.0.len()) && !refusal.0.contains('\n'),
    }
}

fn damage(samples: &[Vec<u8>], mend: fn(&mut [u8])) {
    let seconds = std::env::var("HEXFOLK_FUZZ_SECONDS").ok().map(|it| it.parse().unwrap());
    let end = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut runner = end.map_or_else(TestRunner::deterministic, |_| TestRunner::default());
    let harms = prop::collection::vec((any::<usize>(), 0..12_u8, any::<usize>()), 1..4);
    let gold = || property("gold");
    let ways = [
        gold(),
        Options { categorical: Some(true), ..gold() },
        Options { centre: Some([80.0, 170.0]), width_km: Some(5e3), peak: Some(9.0), ..gold() },
    ];
    let mut case = 0;
    while end.map_or(case < CASES, |end| Instant::now() < end) {
        let mut file = samples[case % samples.len()].clone();
        harms
            .new_tree(&mut runner)
            .unwrap()
            .current()
            .into_iter()
            .for_each(|it| harm(&mut file, it));
        mend(&mut file);
        let options = &ways[case / samples.len() % ways.len()];
        let survived = catch_unwind(|| is_refused_or_sound(&file, options));
        assert!(matches!(survived, Ok(true)), "{options:?} on b\"{}\"", file.escape_ascii());
        case += 1;
    }
    println!("{case} cases");
}

#[test]
fn damaged_pngs_are_refused_or_read() {
    damage(&images::samples(), reseal);
}

#[test]
fn damaged_tiffs_are_refused_or_read() {
    damage(&geotiffs::samples(), |_| {});
}

#[test]
fn damaged_tables_are_refused_or_read() {
    damage(&tables::samples(), |_| {});
}
