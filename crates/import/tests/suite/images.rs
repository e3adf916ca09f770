use hexfolk_import::Options;
use png::{BitDepth, ColorType, Encoder};

use crate::{Hexes, QUARTERS, assert_refused, property};

fn png([width, height]: [u32; 2], colour: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 200, 0, 200, 0, 200, 0, 0, 9, 9, 9][..]);
        encoder.set_trns(&[255, 255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

/// A world of four by two pixels, from one pixel for each quarter.
fn quarters(colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let doubled = pixels.chunks(pixels.len() / 4).flat_map(|pixel| pixel.repeat(2));
    png([4, 2], colour, depth, &Vec::from_iter(doubled))
}

fn greys(size: [u32; 2], grey: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let pixels = (0..size[0] * size[1]).map(|pixel| grey(pixel % size[0], pixel / size[0]));
    png(size, ColorType::Grayscale, BitDepth::Eight, &Vec::from_iter(pixels))
}

pub fn samples() -> Vec<Vec<u8>> {
    use {BitDepth::*, ColorType::*};
    vec![
        greys([16, 8], |x, y| (x * y) as u8),
        quarters(Rgba, Sixteen, &Vec::from_iter(200..232)),
        png([4, 2], Indexed, Two, &[0b0000_0101, 0b1010_1111]),
        png([4, 2], Grayscale, One, &[0b1010_0000, 0b0110_0000]),
    ]
}

#[test]
fn every_kind_of_png_gives_its_values_and_transparency_gives_none() {
    use {BitDepth::*, ColorType::*};
    let read = |file| Hexes::of(file, &property("gold")).at(QUARTERS).map(|it| it.unwrap_or(-1));
    assert_eq!(read(quarters(Grayscale, Eight, &[0, 10, 20, 255])), [0, 10, 20, 255]);
    assert_eq!(
        read(quarters(Grayscale, Sixteen, &[0, 1, 1, 0, 1, 1, 200, 0])),
        [1, 256, 257, 51_200]
    );
    assert_eq!(
        read(quarters(GrayscaleAlpha, Eight, &[1, 255, 2, 0, 3, 200, 4, 9])),
        [1, -1, 3, -1]
    );
    let colours = [255, 0, 0, 255, 0, 255, 0, 255, 7, 7, 7, 255, 1, 2, 3, 0];
    assert_eq!(read(quarters(Rgba, Eight, &colours)), [54, 182, 7, -1]);
    assert_eq!(read(png([4, 2], Indexed, Two, &[0b0000_0101, 0b1010_1111])), [0, 1, 2, -1]);
}

#[test]
fn a_range_gives_black_and_white_their_values() {
    let file = quarters(ColorType::Grayscale, BitDepth::Eight, &[0, 51, 204, 255]);
    let options = Options { range: Some([-30.0, 20.0]), ..property("temperature") };
    assert_eq!(Hexes::of(file, &options).at(QUARTERS), [-30, -20, 10, 20].map(Some));
}

#[test]
fn classes_are_never_averaged() {
    let file = greys([1440, 720], |x, y| if (x + y) % 4 == 0 { 200 } else { 0 });
    let [mean] = Hexes::of(&file, &property("gold")).at([(10, 10)]);
    assert!((25..75).contains(&mean.unwrap()));
    let classes = Hexes::of(&file, &Options { categorical: Some(true), ..property("gold") });
    assert!(classes.0.iter().all(|&class| class == Some(0.0)));
}

#[test]
fn colours_of_terrain_are_numbered_from_dark_to_light_and_each_needs_a_label() {
    let file =
        quarters(ColorType::Rgb, BitDepth::Eight, &[0, 200, 0, 0, 0, 99, 255, 255, 0, 0, 0, 99]);
    let labelled = |labels: &[&str]| Options {
        labels: labels.iter().map(|&label| label.to_owned()).collect(),
        ..property("terrain")
    };
    assert_eq!(
        Hexes::of(&file, &labelled(&["sea", "forest", "desert"])).at(QUARTERS),
        [1, 0, 2, 0].map(Some)
    );
    assert_refused(
        &file,
        &labelled(&["sea", "forest"]),
        "no label names the terrain of the value 2",
    );
}

#[test]
fn a_continent_is_placed_upright_even_across_the_date_line() {
    let file = greys([90, 90], |x, y| [[255, 153], [0, 51]][y as usize / 45][x as usize / 45]);
    let options = Options {
        centre: Some([20.0, 180.0]),
        width_km: Some(4000.0),
        sea_level: Some(0.2),
        peak: Some(3000.0),
        ..property("elevation")
    };
    assert_eq!(
        Hexes::of(&file, &options).at([
            (29, 170),
            (29, -170),
            (11, 170),
            (11, -170),
            (42, 180),
            (-20, 0)
        ]),
        [Some(3000), Some(1500), Some(-4000), Some(-50), None, None]
    );
    assert_refused(&file, &property("elevation"), "give its centre and width");
    assert_refused(&file, &Options { sea_level: Some(1.0), ..options }, "all sea");
}

#[test]
fn damaged_blank_and_vast_images_say_so() {
    let (file, gold) = (greys([64, 32], |x, y| (x * y) as u8), property("gold"));
    assert_refused(&file[..file.len() / 2], &gold, "damaged or cut short");
    assert_refused(
        quarters(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0; 8]),
        &gold,
        "data for no hex",
    );
    assert_refused(greys([4, 2], |_, _| 0), &property("elevation"), "all sea");
    let mut header = Vec::new();
    drop(Encoder::new(&mut header, 80_000, 40_000).write_header());
    assert_refused(header, &gold, "80,000 by 40,000 pixels, and the limit");
}
