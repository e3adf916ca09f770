use std::io::Cursor;

use tiff::encoder::colortype::{ColorType, Gray8, Gray32Float, GrayI16, RGB8};
use tiff::encoder::{Compression, DeflateLevel, Predictor, TiffEncoder, TiffValue};
use tiff::tags::Tag;

use crate::{Hexes, QUARTERS, assert_refused, property};

/// The tags of a GeoTIFF that is two pixels high.
#[derive(Clone, Copy)]
struct Sheet {
    corner: [f64; 2],
    extent: [f64; 2],
    keys: &'static [u16],
    texts: &'static [(Tag, &'static str)],
    palette: bool,
    /// The width that it claims for its tiles.
    tile: Option<u32>,
}

const WORLD: Sheet = Sheet {
    corner: [-180.0, 90.0],
    extent: [360.0, 180.0],
    keys: &[1024, 0, 1, 2],
    texts: &[],
    palette: false,
    tile: None,
};

impl Sheet {
    fn file<C: ColorType>(self, pixels: &[C::Inner]) -> Vec<u8>
    where
        [C::Inner]: TiffValue,
    {
        let (mut file, width) = (Cursor::new(Vec::new()), pixels.len() as u32 / 2);
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut image = encoder.new_image::<C>(width, 2).unwrap();
        let tags = image.encoder();
        let ([x, y], scale) =
            (self.corner, [self.extent[0] / f64::from(width), self.extent[1] / 2.0, 0.0]);
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..]).unwrap();
        tags.write_tag(Tag::ModelPixelScaleTag, &scale[..]).unwrap();
        let keys = [&[1, 1, 0, self.keys.len() as u16 / 4], self.keys].concat();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        self.texts.iter().for_each(|&(tag, text)| tags.write_tag(tag, text).unwrap());
        if self.palette {
            tags.write_tag(Tag::PhotometricInterpretation, 3_u16).unwrap();
        }
        if let Some(width) = self.tile {
            tags.write_tag(Tag::TileWidth, width).unwrap();
        }
        image.write_data(pixels).unwrap();
        file.into_inner()
    }
}

pub fn samples() -> Vec<Vec<u8>> {
    let texts = &[
        (Tag::GdalNodata, "-9999"),
        (Tag::GeoAsciiParamsTag, "WGS 84|"),
        (Tag::Unknown(42_112), r#"<Item sample="0" role="scale">0.1</Item>"#),
    ];
    let packed =
        [Compression::Lzw, Compression::Deflate(DeflateLevel::Fast), Compression::Packbits];
    let packed = packed.map(|compression| {
        let mut file = Cursor::new(Vec::new());
        let encoder = TiffEncoder::new_big(&mut file).unwrap().with_compression(compression);
        encoder.with_predictor(Predictor::Horizontal).write_image::<RGB8>(4, 2, &[7; 24]).unwrap();
        file.into_inner()
    });
    let plain = [
        Sheet { texts, ..WORLD }.file::<Gray32Float>(&[1.0, 2.0, -9999.0, 4.0]),
        Sheet { palette: true, ..WORLD }.file::<Gray8>(&[1, 2, 3, 4]),
    ];
    [&plain[..], &packed].concat()
}

fn gold(file: Vec<u8>) -> Hexes {
    Hexes::of(file, &property("gold"))
}

#[test]
fn a_world_reads_the_same_either_way_up_and_from_either_meridian() {
    for file in [
        WORLD.file::<GrayI16>(&[-5, 20, 300, 4000]),
        Sheet { corner: [0.0, 90.0], ..WORLD }.file::<GrayI16>(&[20, -5, 4000, 300]),
        Sheet { corner: [-180.0, -90.0], extent: [360.0, -180.0], ..WORLD }
            .file::<Gray32Float>(&[300.0, 4000.0, -5.0, 20.0]),
    ] {
        assert_eq!(gold(file).at(QUARTERS), [-5, 20, 300, 4000].map(Some));
    }
}

#[test]
fn no_data_and_places_outside_a_region_get_no_value() {
    let texts = &[(Tag::GdalNodata, "-3.4e+38")];
    let region = Sheet { corner: [160.0, 20.0], extent: [40.0, 40.0], texts, ..WORLD };
    assert_eq!(
        gold(region.file::<Gray32Float>(&[1.0, 2.0, -3.4e38, f32::NAN])).at([
            (10, 170),
            (10, -170),
            (-10, 170),
            (-10, -170),
            (10, 150),
            (30, 170)
        ]),
        [Some(1), Some(2), None, None, None, None]
    );
    let unmarked = Sheet { texts: &[], ..region }.file::<Gray32Float>(&[-3.4e38; 4]);
    assert_refused(unmarked, &property("gold"), "if it stands for no data");
}

/// An image of two by two pixels in two strips, of which an empty one is left out.
fn write_strips(
    tiff: &mut TiffEncoder<&mut Cursor<Vec<u8>>>,
    strips: [&[u8]; 2],
    tags: &[(Tag, u16)],
) {
    let mut image = tiff.image_directory().unwrap();
    let offsets =
        strips.map(|it| if it.is_empty() { 0 } else { image.write_data(it).unwrap() as u32 });
    image.write_tag(Tag::StripOffsets, &offsets[..]).unwrap();
    image.write_tag(Tag::StripByteCounts, &strips.map(|it| it.len() as u32)[..]).unwrap();
    image.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, -180.0, 90.0, 0.0][..]).unwrap();
    image.write_tag(Tag::ModelPixelScaleTag, &[180.0, 90.0, 0.0][..]).unwrap();
    image.write_tag(Tag::GdalNodata, "255").unwrap();
    for &(tag, value) in
        [(Tag::ImageWidth, 2), (Tag::ImageLength, 2), (Tag::RowsPerStrip, 1)].iter().chain(tags)
    {
        image.write_tag(tag, value).unwrap();
    }
    image.finish().unwrap();
}

#[test]
fn what_is_left_out_or_masked_has_no_value_and_numbers_are_never_inverted() {
    let (bits, kind) = (Tag::BitsPerSample, Tag::PhotometricInterpretation);
    for (masked, expected) in [(false, Some(30)), (true, None)] {
        let mut file = Cursor::new(Vec::new());
        let mut tiff = TiffEncoder::new(&mut file).unwrap();
        write_strips(&mut tiff, [&[], &[30, 40]], &[(bits, 8), (kind, 0)]);
        if masked {
            write_strips(
                &mut tiff,
                [&[0xc0], &[0x40]],
                &[(bits, 1), (kind, 4), (Tag::NewSubfileType, 4)],
            );
        }
        assert_eq!(gold(file.into_inner()).at(QUARTERS), [None, None, expected, Some(40)]);
    }
}

#[test]
fn a_fourth_band_that_is_not_alpha_is_passed_over() {
    let mut file = Cursor::new(Vec::new());
    let tags = [
        (Tag::BitsPerSample, 8),
        (Tag::PhotometricInterpretation, 2),
        (Tag::SamplesPerPixel, 4),
        (Tag::ExtraSamples, 0),
    ];
    let strips: [&[u8]; 2] = [&[10, 10, 10, 0, 20, 20, 20, 0], &[30, 30, 30, 0, 40, 40, 40, 0]];
    write_strips(&mut TiffEncoder::new(&mut file).unwrap(), strips, &tags);
    let options = hexfolk_import::Options { categorical: Some(false), ..property("gold") };
    assert_eq!(Hexes::of(file.into_inner(), &options).at(QUARTERS), [10, 20, 30, 40].map(Some));
}

#[test]
fn pixels_that_are_points_reach_half_a_step_to_each_side() {
    let keys = &[1024, 0, 1, 2, 1025, 0, 1, 2];
    let file = Sheet { corner: [0.0, 0.0], extent: [40.0, 40.0], keys, ..WORLD }
        .file::<GrayI16>(&[1, 2, 3, 4]);
    assert_eq!(gold(file).at([(5, -5), (-15, 15), (-35, 35)]), [Some(1), Some(4), None]);
}

#[test]
fn packed_values_are_scaled() {
    let texts = &[(
        Tag::Unknown(42_112),
        r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-273</Item>
        <Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>"#,
    )];
    let file = Sheet { texts, ..WORLD }.file::<GrayI16>(&[2730, 2830, 2630, 3000]);
    assert_eq!(gold(file).at(QUARTERS), [0, 10, -10, 27].map(Some));
}

#[test]
fn land_cover_is_known_by_its_palette_or_its_few_values() {
    let stripes = [0, 16, 16].repeat(2000);
    for sheet in [WORLD, Sheet { palette: true, ..WORLD }] {
        let hexes = gold(sheet.file::<Gray8>(&stripes));
        assert!(hexes.0.iter().all(|class| [Some(0.0), Some(16.0)].contains(class)));
    }
}

#[test]
fn a_projection_is_refused_by_its_name() {
    let refused = |sheet: Sheet, cause| {
        assert_refused(sheet.file::<Gray8>(&[1; 4]), &property("gold"), cause)
    };
    refused(
        Sheet { keys: &[1024, 0, 1, 1, 3072, 0, 1, 3857], ..WORLD },
        "projected (Web Mercator, EPSG:3857)",
    );
    let texts = &[(Tag::GeoAsciiParamsTag, r#"PROJCS["World_Mollweide",GEOGCS["WGS 84"]]|"#)];
    refused(
        Sheet { keys: &[1024, 0, 1, 1, 1026, 34_737, 43, 0], texts, ..WORLD },
        "(World_Mollweide)",
    );
    refused(Sheet { keys: &[], corner: [500e3, 4e6], ..WORLD }, "cannot be degrees");
}

#[test]
fn a_damaged_tiff_says_so() {
    let file = WORLD.file::<GrayI16>(&[1, 2, 3, 4]);
    assert_refused(&file[..file.len() / 2], &property("gold"), "damaged or cut short");
    let mut spoilt = Sheet { texts: &[(Tag::GdalNodata, "-9999")], ..WORLD }.file::<Gray8>(&[1; 4]);
    let mark = spoilt.windows(5).position(|bytes| bytes == b"-9999").unwrap();
    spoilt[mark] = 0xff;
    assert_refused(spoilt, &property("gold"), "damaged or cut short");
    let tiled = |width| Sheet { tile: Some(width), ..WORLD }.file::<Gray8>(&[1; 4]);
    assert_refused(tiled(1 << 28), &property("gold"), "tiles are far larger");
    let texts = &[(Tag::Unknown(42_112), r#"<Item sample="0" role="scale">nan</Item>"#)];
    assert_refused(Sheet { texts, ..WORLD }.file::<Gray8>(&[1; 4]), &property("gold"), "no hex");
}
