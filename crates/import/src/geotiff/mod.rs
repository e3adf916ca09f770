//! TIFF files, with or without a place on the globe.

mod reference;
mod samples;

use std::io::Cursor;

use hexfolk_terms::Refusal;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{TiffError, TiffFormatError};

use self::samples::Samples;
use crate::placement::Placement;
use crate::raster::{MOST_BYTES, Raster, check_size};
use crate::{Options, refuse};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
/// Values of the photometric interpretation.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
/// Kinds of subfile: a smaller copy of an image, and what says which of its pixels have data.
const OVERVIEW: u16 = 1;
const MASK: u16 = 4;
/// How many of a file's images are looked through for that. Most others are overviews.
const MOST_IMAGES: usize = 64;

fn unreadable(error: TiffError) -> Refusal {
    match error {
        TiffError::UnsupportedError(cause) => refuse(format_args!(
            "this kind of TIFF cannot be read ({cause}); save it with Deflate, LZW or no compression"
        )),
        cause => refuse(format_args!("the TIFF file is damaged or cut short: {cause}")),
    }
}

fn open(file: &[u8]) -> Result<Tiff<'_>, Refusal> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MOST_BYTES, MOST_BYTES);
    Ok(Decoder::new(Cursor::new(file)).map_err(unreadable)?.with_limits(limits))
}

fn whole(tiff: &mut Tiff, tag: Tag) -> Option<u16> {
    tiff.find_tag_unsigned_vec(tag).ok()??.first().copied()
}

/// A tag may be missing, but to go on without one that is damaged would give wrong values.
fn optional<T: Default>(value: Result<T, TiffError>) -> Result<T, Refusal> {
    match value {
        Err(TiffError::FormatError(TiffFormatError::RequiredTagNotFound(_))) => Ok(T::default()),
        value => value.map_err(unreadable),
    }
}

/// Reads the first band, or red, green and blue.
pub fn read(file: &[u8], options: &Options) -> Result<Raster, Refusal> {
    let mut tiff = open(file)?;
    let size: [u32; 2] = tiff.dimensions().map_err(unreadable)?.into();
    let own = if options.centre.is_none() { reference::place(&mut tiff, size)? } else { None };
    let (photometric, bits, bands) = (
        whole(&mut tiff, Tag::PhotometricInterpretation),
        whole(&mut tiff, Tag::BitsPerSample).unwrap_or(1),
        usize::from(whole(&mut tiff, Tag::SamplesPerPixel).unwrap_or(1)),
    );
    let planar = bands > 1 && whole(&mut tiff, Tag::PlanarConfiguration) == Some(2);
    if ![8, 16, 32, 64].contains(&bits)
        || photometric > Some(PALETTE)
        || planar && photometric == Some(RGB)
    {
        return Err(refuse(
            "this kind of TIFF cannot be read; save it as one band, or as interleaved RGB, with 8, 16, 32 or 64 bits",
        ));
    }
    check_size(size, bands * usize::from(bits / 8))?;
    let indexed = photometric == Some(PALETTE);
    let has_alpha =
        bands > 1 && !planar && matches!(whole(&mut tiff, Tag::ExtraSamples), Some(1 | 2));
    let missing = optional(tiff.get_tag_ascii_string(Tag::GdalNodata))?.trim().parse::<f64>().ok();
    let metadata = optional(tiff.get_tag_ascii_string(GDAL_METADATA))?;
    let (scale, offset) =
        (item(&metadata, "scale").unwrap_or(1.0), item(&metadata, "offset").unwrap_or(0.0));

    // The decoder would invert a picture whose white is 0, but a map's numbers are its data.
    let as_stored = indexed || own.is_some() && photometric == Some(WHITE_IS_ZERO);
    let greys = as_stored.then(|| as_greys(file, &mut tiff));
    let samples = Samples::read(&mut open(greys.as_deref().unwrap_or(file))?, planar)?;
    let mask = mask(file, &mut tiff, size)?;
    let placement = own.map_or_else(|| Placement::of_plain(size, options), Ok)?;
    let white = match samples.any() {
        Some(DecodingResult::U8(_)) => Some(255.0),
        Some(DecodingResult::U16(_)) => Some(65_535.0),
        _ => None,
    };
    // The mark is written in decimal, which a single-precision pixel matches only once rounded.
    let single = matches!(samples.any(), Some(DecodingResult::F32(_)));
    let missing = missing.map(|mark| if single { (mark as f32).into() } else { mark });
    let from = if photometric == Some(RGB) { [0, 1, 2] } else { [0; 3] };
    let pixel = move |pixel: usize| {
        // As GDAL reads what a sparse file leaves out.
        let band = |band| samples.number(pixel, band).or(missing).unwrap_or(0.0);
        let colour = from.map(band);
        let known = colour.iter().all(|value| (value * scale + offset).is_finite())
            && colour.iter().any(|&value| Some(value) != missing)
            && !(has_alpha && band(samples.bands - 1) <= white.unwrap_or(0.0) / 2.0)
            && mask.as_ref().is_none_or(|mask| mask.is_set(pixel));
        known.then(|| colour.map(|value| value * scale + offset))
    };
    Ok(Raster {
        kind: format!("{bits}-bit {}", if own.is_some() { "GeoTIFF" } else { "TIFF" }),
        size,
        pixel: Box::new(pixel),
        white: white.filter(|_| (scale, offset) == (1.0, 0.0)),
        coloured: photometric == Some(RGB),
        indexed,
        referenced: own.is_some(),
        placement,
    })
}

/// The mask that follows an image of this size, if the file has one.
fn mask(file: &[u8], tiff: &mut Tiff, size: [u32; 2]) -> Result<Option<Samples>, Refusal> {
    for index in 1..MOST_IMAGES {
        if !tiff.more_images() {
            break;
        }
        match tiff.next_image() {
            // Such as a thumbnail in JPEG.
            Err(TiffError::UnsupportedError(_)) => continue,
            next => next.map_err(unreadable)?,
        }
        let kind = whole(tiff, Tag::NewSubfileType).unwrap_or(0);
        if kind & (OVERVIEW | MASK) == 0 {
            break;
        }
        if kind == MASK
            && whole(tiff, Tag::BitsPerSample).unwrap_or(1) == 1
            && whole(tiff, Tag::SamplesPerPixel).unwrap_or(1) == 1
            && tiff.dimensions().is_ok_and(|own| own == size.into())
        {
            let greys = as_greys(file, tiff);
            let mut tiff = open(&greys)?;
            tiff.seek_to_image(index).map_err(unreadable)?;
            return Samples::read(&mut tiff, false).map(Some);
        }
    }
    Ok(None)
}

/// A number that GDAL gives the first band, as in `<Item sample="0" role="scale">0.1</Item>`.
fn item(metadata: &str, role: &str) -> Option<f64> {
    let marks = [format!("role=\"{role}\""), "sample=\"0\"".to_owned()];
    let item = metadata.split('<').find(|item| marks.iter().all(|mark| item.contains(mark)))?;
    item.split_once('>')?.1.trim().parse().ok()
}

/// The decoder refuses masks, and palettes, in which land cover is often published. Only their
/// numbers are wanted, so in a copy of the file the present image is relabelled as greyscale.
fn as_greys(file: &[u8], tiff: &mut Tiff) -> Vec<u8> {
    let little = tiff.byte_order() == ByteOrder::LittleEndian;
    let short = |value: u16| if little { value.to_le_bytes() } else { value.to_be_bytes() };
    // The bytes before a directory's entries, in each entry, and before an entry's value.
    let (head, entry, value) = if file[2..4].contains(&43) { (8, 20, 12) } else { (2, 12, 8) };
    let first = tiff.ifd_pointer().map_or(0, |pointer| pointer.0 as usize) + head;
    let mut copy = file.to_vec();
    let mut entries = copy.get_mut(first..).unwrap_or_default().chunks_exact_mut(entry);
    let tag = short(Tag::PhotometricInterpretation.to_u16());
    if let Some(entry) = entries.find(|entry| entry.starts_with(&tag)) {
        entry[value..value + 2].copy_from_slice(&short(BLACK_IS_ZERO));
    }
    copy
}
