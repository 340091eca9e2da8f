//! TIFF and GeoTIFF rasters of one band, in strips or tiles, with GDAL's no-data tag.

use std::io::{self, Cursor, Read};

use bytemuck::Pod;
use half::f16;
use tiff::TiffError;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, Tag};

use super::GridFile;
use super::raster::{self, DEFLATE_RATIO, Samples, claimed, corrupt};
use crate::model::quoted;
use crate::runtime::Pool;
use crate::{Budget, Element, Error, Grid, Number};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: u16 = 42112;
/// A smaller raster is decoded sooner than threads are started.
const BYTES_FOR_EACH_THREAD: usize = 1 << 20;

struct Raster<'a> {
    bytes: &'a [u8],
    budget: &'a Budget,
    size: (usize, usize),
    /// The rows and columns of a strip or tile.
    chunk: (usize, usize),
    /// The bytes of each. GDAL leaves out those with no data.
    chunks: Vec<&'a [u8]>,
    is_deflated: bool,
    no_data: Option<Number>,
    /// White is zero. The decoder then turns the values over, and they must be turned back.
    is_inverted: bool,
}

pub(super) fn read<'a>(bytes: &'a [u8], budget: &Budget) -> Result<GridFile<'a>, Error> {
    let decoder = &mut Decoder::new(Cursor::new(bytes)).map_err(failed)?;
    let mut number = |tag| {
        let values = decoder.find_tag_unsigned_vec::<u64>(tag).map_err(failed)?;
        Ok::<_, Error>(values.and_then(|values| values.first().copied()).unwrap_or(1))
    };
    let (colours, bands) = (number(Tag::PhotometricInterpretation)?, number(Tag::SamplesPerPixel)?);
    let (format, bits) = (number(Tag::SampleFormat)?, number(Tag::BitsPerSample)?);
    let kind = ["", "u", "i", "f"].get(format as usize).filter(|_| bits % 8 == 0).unwrap_or(&"");
    if colours > 1 {
        return Err(refused("is a colour image, and colours have no order; convert it to grey"));
    } else if bands > 1 {
        return Err(refused(&format!("has {bands} bands; keep one, as with gdal_translate -b 1")));
    } else if colours == 0 && *kind != "u" {
        return Err(refused("has white as zero, which needs unsigned values; save it with black as zero"));
    }
    let ratio = greatest_ratio(number(Tag::Compression)?)?;
    let ((cols, rows), chunk) = (decoder.dimensions().map_err(failed)?, decoder.chunk_dimensions());
    let marker = |text: String| {
        let not_a_number =
            || corrupt("TIFF", format!("its no-data value, {}, is not a number", quoted(&text)));
        raster::marker(text.trim().as_bytes()).ok_or_else(not_a_number)
    };
    let mut raster = Raster {
        bytes,
        budget,
        size: claimed(rows.into(), cols.into())?,
        chunk: (chunk.1.min(rows) as usize, chunk.0 as usize),
        chunks: Vec::new(),
        is_deflated: ratio == DEFLATE_RATIO,
        no_data: text(decoder, Tag::GdalNodata)?.map_or(Ok(None), marker)?,
        is_inverted: colours == 0,
    };
    raster.find_chunks(decoder, bits, ratio)?;
    let notes = other_images(decoder)?.into_iter().chain(scaling(decoder)?).collect();
    let code = format!("{kind}{}", bits / 8);
    let grid = if code == "f2" { Some(raster.halves()) } else { raster.typed(&code) };
    let wanted = "a grid needs integers or floats of 8, 16, 32 or 64 bits";
    let grid =
        grid.ok_or_else(|| refused(&format!("has {bits}-bit samples of format {format}; {wanted}")))?;
    Ok(GridFile { grid: grid?, notes })
}

impl Samples<'static> for Raster<'_> {
    fn grid<T: Element + Pod>(&self) -> Result<Grid<'static>, Error> {
        let (rows, cols) = self.size;
        let Some((marker, nan)) = self.no_data.zip(T::cast(f64::NAN.into())) else {
            // A left-out chunk holds the no-data value, or else zeros.
            let values = self.values(self.no_data.and_then(T::cast).unwrap_or_default())?;
            return Ok(self.no_data.into_iter().fold(Grid::new(rows, cols, values)?, Grid::with_no_data));
        };
        let (mut values, is_marker) = (self.values(nan)?, raster::matcher(marker));
        values.iter_mut().filter(|value| is_marker((**value).into())).for_each(|value| *value = nan);
        Grid::new(rows, cols, values)
    }
}

impl Raster<'_> {
    /// Checks, before anything is allocated, that each strip or tile is in the file and can hold its values.
    fn find_chunks(&mut self, decoder: &mut Decoder, bits: u64, ratio: u64) -> Result<(), Error> {
        let tags = match decoder.get_chunk_type() {
            ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(failed));
        let ((rows, cols), (height, width)) = (self.size, self.chunk);
        for (index, (offset, length)) in offsets?.into_iter().zip(lengths?).enumerate() {
            let top = index / cols.div_ceil(width) * height;
            let values = height.min(rows.saturating_sub(top)) as u64 * width as u64;
            if offset.saturating_add(length) > self.bytes.len() as u64 {
                return Err(corrupt("TIFF", format!("strip or tile {index} goes past the end of the file")));
            } else if offset + length > 0 && (offset == 0 || values.saturating_mul(bits) / 8 > length * ratio)
            {
                return Err(corrupt(
                    "TIFF",
                    format!("strip or tile {index} is too short for its {values} values"),
                ));
            }
            self.chunks.push(&self.bytes[offset as usize..][..length as usize]);
        }
        Ok(())
    }

    fn halves(&self) -> Result<Grid<'static>, Error> {
        let (rows, cols) = self.size;
        self.budget.fits(6 * (rows * cols) as u64)?;
        let marker = self.no_data.map(|number| f16::from_f64(number.as_f64()));
        let values = self.values(marker.map_or(0, f16::to_bits))?.into_iter().map(f16::from_bits);
        let widen = |value: f16| if Some(value) == marker { f32::NAN } else { value.to_f32() };
        Grid::new(rows, cols, values.map(widen).collect::<Vec<_>>())
    }

    fn values<T: Pod + Send + Sync>(&self, absent: T) -> Result<Vec<T>, Error> {
        let Self { size: (rows, cols), chunk: (height, width), budget, .. } = *self;
        let (cells, bands) = (rows * cols, rows.div_ceil(height));
        let threads =
            (cells * size_of::<T>()).div_ceil(BYTES_FOR_EACH_THREAD).min(bands).min(budget.threads());
        let tile = if width == cols { 0 } else { height.saturating_mul(width) };
        let scratch = tile.saturating_add(width).saturating_mul(threads);
        budget.fits(scratch.saturating_add(cells).saturating_mul(size_of::<T>()) as u64)?;
        let (mut values, share) = (vec![T::zeroed(); cells], bands.div_ceil(threads));
        let mut shares: Vec<_> = values.chunks_mut(share * height * cols).collect();
        let decoded: Result<(), Error> =
            Pool::new(&budget.clone().with_threads(threads))
                .map(true, &mut shares, |(index, part)| self.decode(index * share, part, absent));
        decoded.map(|()| values)
    }

    /// Fills `values` with whole rows of strips or tiles, from the one numbered `first` on.
    fn decode<T: Pod>(&self, first: usize, values: &mut [T], absent: T) -> Result<(), Error> {
        let Self { size: (_, cols), chunk: (height, width), .. } = *self;
        // The budget has allowed for a tile, and no more tags are read.
        let decoder = Decoder::new(Cursor::new(self.bytes)).map_err(failed)?;
        let mut decoder = decoder.with_limits(Limits::unlimited());
        let (mut tile, stride) = (DecodingResult::U8(Vec::new()), width * size_of::<T>());
        let most = u64::from(decoder.chunk_dimensions().1).saturating_mul(stride as u64);
        for (down, band) in (first..).zip(values.chunks_mut(height * cols)) {
            for (index, left) in (down * cols.div_ceil(width)..).zip((0..cols).step_by(width)) {
                self.budget.check()?;
                let (chunk, columns) = (self.chunks[index], left..cols.min(left + width));
                if chunk.is_empty() {
                    band.chunks_mut(cols).for_each(|row| row[columns.clone()].fill(absent));
                    continue;
                } else if self.is_deflated && !inflates_to_at_most(chunk, most) {
                    return Err(corrupt("TIFF", format!("strip or tile {index} fails its checksum")));
                } else if width == cols {
                    decoder.read_chunk_bytes(index as u32, bytemuck::cast_slice_mut(band)).map_err(failed)?;
                } else {
                    // A tile is read with its padding: row by row, the decoder takes the end of some
                    // sound LZW streams for a cut.
                    decoder.read_chunk_to_buffer(&mut tile, index as u32, stride).map_err(failed)?;
                    for (row, part) in band.chunks_mut(cols).zip(tile.as_buffer(0).as_bytes().chunks(stride))
                    {
                        let row: &mut [u8] = bytemuck::cast_slice_mut(&mut row[columns.clone()]);
                        row.copy_from_slice(&part[..row.len()]);
                    }
                }
                if self.is_inverted {
                    let rows = band.chunks_mut(cols).map(|row| &mut row[columns.clone()]);
                    rows.flat_map(bytemuck::cast_slice_mut::<T, u8>).for_each(|byte| *byte = !*byte);
                }
            }
        }
        Ok(())
    }
}

/// The decoder stops once it has enough bytes, so it misses the checksum, and damage that makes a stream longer.
fn inflates_to_at_most(stream: &[u8], most: u64) -> bool {
    let mut inflated = flate2::bufread::ZlibDecoder::new(stream).take(most.saturating_add(1));
    io::copy(&mut inflated, &mut io::sink()).is_ok_and(|length| length <= most)
}

/// The most that this file's compression can shrink anything.
fn greatest_ratio(compression: u64) -> Result<u64, Error> {
    let name = match CompressionMethod::from_u16_exhaustive(compression as u16) {
        CompressionMethod::None => return Ok(1),
        CompressionMethod::PackBits => return Ok(64),
        CompressionMethod::Deflate | CompressionMethod::OldDeflate => return Ok(DEFLATE_RATIO),
        // A code of 9 bits or more stands for fewer than 4096 bytes.
        CompressionMethod::LZW => return Ok(4096),
        CompressionMethod::Unknown(34887) => "LERC".into(),
        CompressionMethod::ModernJPEG => "JPEG".into(),
        method => format!("{method:?}"),
    };
    Err(refused(&format!("is compressed with {name}; save it with LZW, deflate or no compression")))
}

/// Looks at the images after the first: overviews are passed over, and a mask must not be.
fn other_images(decoder: &mut Decoder) -> Result<Option<String>, Error> {
    const OVERVIEW: u64 = 1;
    const MASK: u64 = 4;
    const MOST_LOOKED_AT: usize = 64;
    let (mut next, mut has_others) = (decoder.image_ifd().directory().next(), false);
    for _ in 0..MOST_LOOKED_AT {
        let Some(pointer) = next else { break };
        let directory = decoder.read_directory(pointer).map_err(failed)?;
        let kind = decoder.read_directory_tags(&directory).find_tag_unsigned(Tag::NewSubfileType);
        let kind: u64 = kind.map_err(failed)?.unwrap_or(0);
        if kind & MASK != 0 {
            return Err(refused("has a mask; save it with a no-data value, as with gdalwarp -dstnodata"));
        }
        (next, has_others) = (directory.next(), has_others || kind & OVERVIEW == 0);
    }
    Ok(has_others.then(|| "read the first of the images in this TIFF".into()))
}

/// GDAL's scale changes no path unless it turns the order round.
fn scaling(decoder: &mut Decoder) -> Result<Option<String>, Error> {
    let metadata = text(decoder, Tag::from_u16_exhaustive(GDAL_METADATA)).ok().flatten().unwrap_or_default();
    let stated = || metadata.split_once("role=\"scale\">")?.1.split('<').next()?.parse().ok();
    let scale: f64 = stated().unwrap_or(1.0);
    if scale <= 0.0 {
        return Err(refused(&format!("has the scale {scale}; apply it, as with gdal_translate -unscale")));
    }
    Ok((scale != 1.0).then(|| format!("read the values as stored, without their scale of {scale}")))
}

fn text(decoder: &mut Decoder, tag: Tag) -> Result<Option<String>, Error> {
    decoder.find_tag(tag).and_then(|value| value.map(|value| value.into_string()).transpose()).map_err(failed)
}

fn refused(why: &str) -> Error {
    Error::input(format!("this TIFF {why}"))
}

fn failed(error: TiffError) -> Error {
    match error {
        TiffError::IoError(io) if io.kind() == io::ErrorKind::UnexpectedEof => {
            corrupt("TIFF", "it ends too soon")
        }
        TiffError::UnsupportedError(what) => refused(&format!("is of a kind that cannot be read: {what}")),
        error => corrupt("TIFF", error),
    }
}
