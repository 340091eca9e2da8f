//! Grey PNG images. Values are not rescaled, and a transparent pixel has no data.

use std::io::Cursor;

use png::{ColorType, DecodeOptions, Decoder, DecodingError, Limits};

use super::GridFile;
use super::raster::{DEFLATE_RATIO, claimed, corrupt};
use crate::{Budget, Element, Error, Grid};

pub(super) fn read<'a>(bytes: &'a [u8], budget: &Budget) -> Result<GridFile<'a>, Error> {
    let failed = |error| match error {
        DecodingError::IoError(_) => corrupt("PNG", "it ends too soon"),
        error => corrupt("PNG", error),
    };
    let mut options = DecodeOptions::default();
    options.set_ignore_text_chunk(true);
    options.set_ignore_iccp_chunk(true);
    options.set_ignore_adler32(false);
    // Otherwise a damaged tRNS chunk is passed over, and no-data turns into values.
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = Decoder::new_with_options(Cursor::new(bytes), options);
    let header = decoder.read_header_info().map_err(failed)?;
    if !matches!(header.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha) {
        return Err(Error::input(
            "this PNG is a colour image, and colours have no order; convert it to grey",
        ));
    }
    let (rows, cols) = claimed(header.height.into(), header.width.into())?;
    let (channels, bits) = (header.color_type.samples(), header.bit_depth as usize);
    let row_bytes = (cols * channels * bits).div_ceil(8);
    let packed = rows as u64 * row_bytes as u64;
    if packed > bytes.len() as u64 * DEFLATE_RATIO {
        return Err(corrupt(
            "PNG",
            format!("its header gives {rows}x{cols} pixels, more than the file can hold"),
        ));
    }
    // The packed rows, the values, a mask, and the decoder's own rows.
    let unpacked = (rows * cols) as u64 * (bits.div_ceil(8) + channels - 1) as u64;
    budget.fits(packed + unpacked + 4 * row_bytes as u64)?;
    decoder.set_limits(Limits { bytes: bytes.len() * 2 + row_bytes * 4 + (1 << 20) });
    let mut reader = decoder.read_info().map_err(failed)?;
    if reader.info().animation_control.is_some() {
        return Err(Error::input("this PNG is an animation; give one frame"));
    }
    let mut data = vec![0; packed as usize];
    reader.next_frame(&mut data).and_then(|_| reader.finish()).map_err(failed)?;
    budget.check()?;
    let (lines, size) = (data.chunks_exact(row_bytes), (rows, cols, channels));
    let grid = if bits == 16 {
        grid(lines, size, |row, sample| u16::from_be_bytes([row[2 * sample], row[2 * sample + 1]]))?
    } else {
        grid(lines, size, |row, sample| row[sample * bits / 8] << (sample * bits % 8) >> (8 - bits))?
    };
    Ok(GridFile::from(match reader.info().trns.as_deref() {
        Some(&[grey]) => grid.with_no_data(grey),
        Some(&[high, low, ..]) => grid.with_no_data(u16::from_be_bytes([high, low])),
        _ => grid,
    }))
}

/// A second channel is the opacity.
fn grid<'a, T: Element>(
    lines: impl Iterator<Item = &'a [u8]>,
    (rows, cols, channels): (usize, usize, usize),
    sample: impl Fn(&[u8], usize) -> T,
) -> Result<Grid<'static>, Error> {
    let masked = if channels > 1 { cols } else { 0 };
    let (mut values, mut mask) = (Vec::with_capacity(rows * cols), Vec::with_capacity(rows * masked));
    for line in lines {
        values.extend((0..cols).map(|col| sample(line, col * channels)));
        mask.extend((0..masked).map(|col| sample(line, col * channels + 1) == T::default()));
    }
    let grid = Grid::new(rows, cols, values)?;
    if mask.is_empty() { Ok(grid) } else { grid.with_mask(mask) }
}
