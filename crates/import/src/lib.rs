//! Turns a PNG, a GeoTIFF or a CSV file into a value for each hex of the globe.
//!
//! Reading changes no world: it gives a [`Preview`], whose layer a command or a scenario then holds.
//!
//! ```
//! use hexfolk_import::{Options, read};
//!
//! let file = "Latitude;Longitude;Gold\n51,5;-0,1;2,5\n30,0;31,2;40\n";
//! let options = Options { property: "gold".to_owned(), ..Options::default() };
//! let preview = read(file.as_bytes(), &options, 3)?;
//! assert_eq!(preview.import.range(), [2.5, 40.0]);
//! # Ok::<(), hexfolk_terms::Refusal>(())
//! ```

mod geotiff;
mod image;
mod layer;
mod options;
mod placement;
mod preview;
mod raster;
mod table;

use hexfolk_terms::Refusal;
use hexfolk_world::Globe;

pub use options::Options;
pub use preview::Preview;

/// The most bytes in a file.
pub const LARGEST_FILE: usize = 512 << 20;

/// Reads a file for the globe of an H3 resolution. Its kind is told by its first bytes.
pub fn read(file: &[u8], options: &Options, resolution: u32) -> Result<Preview, Refusal> {
    options.check()?;
    let globe = Globe::of(resolution).ok_or_else(|| refuse("the resolution must be 2, 3 or 4"))?;
    let other = |kind| refuse(format_args!("this is {kind}; save it as PNG, GeoTIFF or CSV"));
    let layer = match file {
        _ if file.len() > LARGEST_FILE => {
            Err(refuse(format_args!("the file is over the limit of {} MB", LARGEST_FILE >> 20)))
        }
        _ if file.trim_ascii().is_empty() => Err(refuse("the file is empty")),
        [0x89, b'P', b'N', b'G', ..] => image::read(file, options)?.sample(options, &globe),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            geotiff::read(file, options)?.sample(options, &globe)
        }
        [0xff, 0xd8, ..] => Err(other("a JPEG")),
        [b'P', b'K', 3, 4, ..] => Err(other("a workbook or a ZIP archive")),
        _ => table::read(file, options, &globe),
    }?;
    layer.check(options)?;
    Ok(Preview::of(layer, options, &globe))
}

fn refuse(cause: impl std::fmt::Display) -> Refusal {
    Refusal(cause.to_string())
}
