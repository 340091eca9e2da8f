//! GIF: one palette, and frames that hold only what changed.

use std::io::{self, Write};

use super::raster::Raster;

/// The one entry of the palette that is no colour: it keeps the pixel of the frame before.
const UNCHANGED: u8 = u8::MAX;
/// Colours that agree in the top five bits of each channel share an entry.
const BINS: usize = 1 << 15;

fn bin([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Picks, again and again, the colour that is commonest for how badly it is matched so far.
fn palette(samples: [&Raster; 2]) -> Vec<[u8; 3]> {
    let mut sums = vec![[0u64; 4]; BINS];
    for &pixel in samples.iter().flat_map(|sample| sample.pixels()) {
        let [red, green, blue, _] = pixel;
        sums[bin(pixel)]
            .iter_mut()
            .zip([red, green, blue, 1])
            .for_each(|(sum, part)| *sum += u64::from(part));
    }
    let mean = |&[red, green, blue, count]: &[u64; 4]| {
        [red, green, blue].map(|sum| ((sum + count / 2) / count) as u8)
    };
    let mut candidates: Vec<([u8; 3], u64, u32)> =
        sums.iter().filter(|sum| sum[3] > 0).map(|sum| (mean(sum), sum[3].isqrt(), u32::MAX)).collect();
    let mut palette = Vec::new();
    while palette.len() < usize::from(UNCHANGED)
        && let Some(&(chosen, _, 1..)) =
            candidates.iter().max_by_key(|&&(_, weight, error)| weight * u64::from(error))
    {
        palette.push(chosen);
        for (colour, _, error) in &mut candidates {
            *error = distance(*colour, chosen).min(*error);
        }
    }
    palette
}

pub(super) struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    palette: Vec<[u8; 3]>,
    /// The palette's nearest entry for each bin that has been met.
    nearest: Vec<Option<u8>>,
    /// The entry of each pixel as the frames so far leave it.
    shown: Vec<u8>,
}

impl<'a> Animation<'a> {
    /// The colours are taken from the empty and the finished picture.
    pub(super) fn new(samples: [&Raster; 2], out: &'a mut dyn Write) -> io::Result<Self> {
        let (width, height) = samples[0].size();
        let palette = palette(samples);
        let mut table = palette.concat();
        table.resize(3 * 256, u8::MAX);
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &table).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, palette, nearest: vec![None; BINS], shown: vec![UNCHANGED; width * height] })
    }

    /// Shows `picture` for so many hundredths of a second.
    pub(super) fn add(&mut self, picture: &Raster, delay: u16) -> io::Result<()> {
        let (width, height) = picture.size();
        let mut changes = vec![UNCHANGED; width * height];
        let (mut left, mut right, mut top, mut bottom) = (width - 1, 0, height - 1, 0);
        for (at, (&pixel, shown)) in picture.pixels().iter().zip(&mut self.shown).enumerate() {
            let entry = *self.nearest[bin(pixel)].get_or_insert_with(|| {
                let [red, green, blue, _] = pixel;
                let entries = (0..UNCHANGED).zip(&self.palette);
                entries
                    .min_by_key(|&(_, &colour)| distance(colour, [red, green, blue]))
                    .map_or(0, |best| best.0)
            });
            if entry != *shown {
                (*shown, changes[at]) = (entry, entry);
                let (row, col) = (at / width, at % width);
                (left, right, top, bottom) = (left.min(col), right.max(col), top.min(row), row);
            }
        }
        let (left, top) = (left.min(right), top.min(bottom));
        let rows = changes.chunks(width).take(bottom + 1).skip(top);
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: rows.map(|row| &row[left..=right]).collect::<Vec<_>>().concat().into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(as_io)
    }
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
