//! Files made here, read for the globe of resolution 2.

mod damage;
mod geotiffs;
mod images;
mod tables;

use hexfolk_import::{Options, read};
use hexfolk_terms::Path;
use hexfolk_world::Globe;

fn property(name: &str) -> Options {
    Options { property: name.to_owned(), ..Options::default() }
}

/// Each hex's value, as a world would unpack it.
#[derive(Debug, PartialEq)]
struct Hexes(Vec<Option<f32>>);

impl Hexes {
    fn of(file: impl AsRef<[u8]>, options: &Options) -> Hexes {
        let (globe, preview) = (Globe::of(2).unwrap(), read(file.as_ref(), options, 2).unwrap());
        assert_eq!(preview.rgba.len() as u32, 4 * preview.width * preview.height);
        let (cells, values) = preview.import.unpack(&Path::new("layer"), &globe).unwrap();
        let mut all = vec![None; globe.count()];
        cells.iter().zip(values).for_each(|(&cell, value)| all[cell as usize] = Some(value));
        Hexes(all)
    }

    /// Rounded, since packing keeps 16 bits.
    fn at<const N: usize>(&self, places: [(i32, i32); N]) -> [Option<i32>; N] {
        places.map(|(latitude, longitude)| {
            let cell = Globe::of(2).unwrap().cell_at(latitude.into(), longitude.into()).unwrap();
            self.0[cell as usize].map(|value| value.round() as i32)
        })
    }
}

/// The middle of each quarter of the world, in the order of an image's pixels.
const QUARTERS: [(i32, i32); 4] = [(45, -90), (45, 90), (-45, -90), (-45, 90)];

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, options: &Options, cause: &str) {
    let refusal = read(file.as_ref(), options, 2).map(|preview| preview.description).unwrap_err();
    assert!(refusal.0.contains(cause), "{refusal}");
}

#[test]
fn files_of_other_kinds_are_named() {
    assert_refused("", &property("gold"), "is empty");
    assert_refused([0xff, 0xd8, 0xff], &property("gold"), "a JPEG");
    assert_refused(b"PK\x03\x04", &property("gold"), "a workbook");
    let wide =
        Vec::from_iter("\u{feff}lat\tlon\tgold\n1\t2\t3".encode_utf16().flat_map(u16::to_le_bytes));
    assert_refused(wide, &property("gold"), "UTF-8");
    assert_refused([0, 159, 146, 150], &property("gold"), "not a PNG, a TIFF, or a UTF-8 CSV");
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    let gold = || property("gold");
    for (options, cause) in [
        (property("my gold"), "could not spell"),
        (Options { width_km: Some(900.0), ..gold() }, "both a centre and a width"),
        (Options { sea_level: Some(40.0), ..gold() }, "sea level, 40, is not between 0 and 1"),
        (Options { peak: Some(f64::NAN), ..gold() }, "is not between"),
        (Options { peak: Some(9.0), range: Some([0.0, 1.0]), ..gold() }, "either a range"),
        (Options { categorical: Some(false), ..property("terrain") }, "read as classes"),
    ] {
        assert_refused("lat,lon,gold\n1,2,3", &options, cause);
    }
}
