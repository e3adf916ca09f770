//! PNG files.

use std::io::Cursor;

use hexfolk_terms::Refusal;
use png::{ColorType, Decoder, Limits, Transformations};

use crate::placement::Placement;
use crate::raster::{MOST_BYTES, Raster, check_size};
use crate::{Options, refuse};

fn damaged(cause: impl std::fmt::Display) -> Refusal {
    refuse(format_args!("the PNG file is damaged or cut short: {cause}"))
}

/// A pixel that is more than half transparent has no data.
pub fn read(file: &[u8], options: &Options) -> Result<Raster, Refusal> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), Limits { bytes: MOST_BYTES });
    // These are compressed too, and could be made to unpack to any size.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (size, paletted) = ([header.width, header.height], header.color_type == ColorType::Indexed);
    let kind = format!("{}-bit PNG", header.bit_depth as u8);
    check_size(size, header.bytes_per_pixel())?;
    // Expanding a palette would lose the numbers of its classes.
    decoder.set_transformations(if paletted {
        Transformations::IDENTITY
    } else {
        Transformations::EXPAND
    });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let length = reader.output_buffer_size().unwrap_or(usize::MAX);
    check_size(size, length / (size[0] as usize * size[1] as usize))?;
    let mut bytes = vec![0; length];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    if [frame.width, frame.height] != size {
        return Err(damaged("its first frame is not the size of the image"));
    }

    let placement = Placement::of_plain(size, options)?;
    let (width, line) = (size[0] as usize, frame.line_size);
    let (bits, channels) = (frame.bit_depth as usize, frame.color_type.samples());
    let channel = move |pixel: usize, channel: usize| {
        let bit = (pixel % width * channels + channel) * bits;
        let at = pixel / width * line + bit / 8;
        match bits {
            16 => u16::from_be_bytes([bytes[at], bytes[at + 1]]),
            _ => u16::from(bytes[at] << (bit % 8) >> (8 - bits)),
        }
    };
    let white = if bits == 16 { u16::MAX } else { 255 };
    let [palette, opacities] = [&reader.info().palette, &reader.info().trns]
        .map(|chunk| chunk.as_deref().unwrap_or_default().to_vec());
    // A palette of greys is only a way to make a heightmap smaller.
    let coloured = palette.as_chunks().0.iter().any(|[r, g, b]| r != g || g != b);
    let indexed = paletted && options.classes().unwrap_or(coloured);
    let pixel = move |pixel: usize| {
        if paletted {
            let index = usize::from(channel(pixel, 0));
            let rgb: [u8; 3] = *palette.as_chunks().0.get(index)?;
            let opaque = opacities.get(index).is_none_or(|&opacity| opacity > 127);
            return opaque.then(|| if indexed { [index as f64; 3] } else { rgb.map(f64::from) });
        }
        let opaque = channels % 2 == 1 || channel(pixel, channels - 1) > white / 2;
        let from = if channels < 3 { [0; 3] } else { [0, 1, 2] };
        opaque.then(|| from.map(|from| channel(pixel, from).into()))
    };
    let (white, coloured) =
        (Some(white.into()), if paletted { coloured && !indexed } else { channels > 2 });
    Ok(Raster {
        kind,
        size,
        pixel: Box::new(pixel),
        white,
        coloured,
        indexed,
        referenced: false,
        placement,
    })
}
