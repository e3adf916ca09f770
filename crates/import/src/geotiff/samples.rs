//! The numbers of one image in a TIFF file, kept in its strips or tiles.

use hexfolk_terms::Refusal;
use tiff::decoder::{ChunkType, DecodingResult};
use tiff::tags::Tag;

use super::{Tiff, unreadable};
use crate::refuse;

/// Enough for the largest image in the smallest tiles that the format allows.
const MOST_CHUNKS: usize = 1 << 21;

/// So many pixels of tiles are allowed, however small the image.
const LARGE_TILES: u64 = 1 << 26;

pub struct Samples {
    /// The numbers that have been read for each pixel.
    pub bands: usize,
    width: usize,
    /// A chunk's size, where the image does not end inside it.
    chunk: [usize; 2],
    /// A sparse file leaves out those that have no data.
    chunks: Vec<Option<DecodingResult>>,
}

impl Samples {
    /// If its bands are `planar`, or stored apart, it reads the first.
    pub fn read(tiff: &mut Tiff, planar: bool) -> Result<Samples, Refusal> {
        let sides = |(across, down): (u32, u32)| [across, down].map(|side| side.max(1) as usize);
        let [width, height] = sides(tiff.dimensions().map_err(unreadable)?);
        let chunk = sides(tiff.chunk_dimensions());
        // What a tile has beyond the image's edge is decompressed too.
        let tile = [Tag::TileWidth, Tag::TileLength].map(|tag| tiff.get_tag_u32(tag).unwrap_or(1));
        let padded = |side: usize, tile: u32| (side as u64).next_multiple_of(tile.max(1).into());
        let area = padded(width, tile[0]).saturating_mul(padded(height, tile[1]));
        if area > (4 * width as u64 * height as u64).max(LARGE_TILES) {
            return Err(refuse(
                "the TIFF file is damaged: its tiles are far larger than its image",
            ));
        }
        let count = width.div_ceil(chunk[0]).saturating_mul(height.div_ceil(chunk[1]));
        if count > MOST_CHUNKS {
            return Err(refuse(
                "the TIFF file has too many strips or tiles; save it with larger ones",
            ));
        }
        let lengths = match tiff.get_chunk_type() {
            ChunkType::Strip => Tag::StripByteCounts,
            ChunkType::Tile => Tag::TileByteCounts,
        };
        let lengths = tiff.get_tag_u64_vec(lengths).map_err(unreadable)?;
        let bands =
            if planar { 1 } else { tiff.colortype().map_err(unreadable)?.num_samples().into() };
        let read = |index| (lengths.get(index) != Some(&0)).then(|| tiff.read_chunk(index as u32));
        let chunks = (0..count).map(read).map(Option::transpose).collect::<Result<_, _>>();
        Ok(Samples { bands, width, chunk, chunks: chunks.map_err(unreadable)? })
    }

    /// Any chunk, which shows the type of them all.
    pub fn any(&self) -> Option<&DecodingResult> {
        self.chunks.iter().flatten().next()
    }

    /// One of the numbers of a pixel, unless the file leaves it out.
    pub fn number(&self, pixel: usize, band: usize) -> Option<f64> {
        let (chunk, [x, y], width) = self.find(pixel)?;
        number(chunk, (y * width + x) * self.bands + band)
    }

    /// A pixel of an image that has one bit for each.
    pub fn is_set(&self, pixel: usize) -> bool {
        self.find(pixel).is_some_and(|(chunk, [x, y], width)| {
            let byte = number(chunk, y * width.div_ceil(8) + x / 8).unwrap_or(0.0);
            byte as u8 & (0x80 >> (x % 8)) != 0
        })
    }

    /// A pixel's chunk, its place in that, and that chunk's width.
    fn find(&self, pixel: usize) -> Option<(&DecodingResult, [usize; 2], usize)> {
        let ([wide, high], x, y) = (self.chunk, pixel % self.width, pixel / self.width);
        let chunk = self.chunks.get(y / high * self.width.div_ceil(wide) + x / wide)?.as_ref()?;
        Some((chunk, [x % wide, y % high], wide.min(self.width - x / wide * wide)))
    }
}

fn number(samples: &DecodingResult, index: usize) -> Option<f64> {
    Some(match samples {
        DecodingResult::U8(all) => (*all.get(index)?).into(),
        DecodingResult::U16(all) => (*all.get(index)?).into(),
        DecodingResult::U32(all) => (*all.get(index)?).into(),
        DecodingResult::U64(all) => *all.get(index)? as f64,
        DecodingResult::I8(all) => (*all.get(index)?).into(),
        DecodingResult::I16(all) => (*all.get(index)?).into(),
        DecodingResult::I32(all) => (*all.get(index)?).into(),
        DecodingResult::I64(all) => *all.get(index)? as f64,
        DecodingResult::F16(all) => (*all.get(index)?).into(),
        DecodingResult::F32(all) => (*all.get(index)?).into(),
        DecodingResult::F64(all) => *all.get(index)?,
    })
}
