use std::io::Cursor;

use png::{BitDepth, ColorType};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::{Predictor, Tag};

use super::*;

#[test]
fn pgm_images() {
    check("P2\n# made by hand\n3 2 # size\n15\n5 2\n9 4 7 1", "5 2 9/4 7 1", "");
    check(b"P5 2 1 100\n\n ", "10 32", "");
    check(b"P5\r\n2 1\r\n100\r\n\x01\x02", "1 2", "");
    check(b"P5\n#c\n2 1\n1000\n\x01\x00\x00\x09", "256 9", "");
    check_cuts(b"P5\n2 1\n1000\n\x01\x00\x00\x09", 1);
    refused("P2 2 1 9 5 10", "0,1 is not from 0 to 9");
    refused(b"P5 1 1 9\n\x0A", "not from 0 to 9");
    refused("P2 2 2 9 1 2 3", "cut off");
    refused("P5 60000 60000 255\n", "cut off");
    refused("P6 1 1 255\nabc", "colour image");
}

fn png_file(size: (u32, u32), kind: (ColorType, BitDepth), transparent: &[u8], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.1, size.0);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    let mut writer = encoder.write_header().unwrap();
    match data {
        [] => writer.write_chunk(png::chunk::IDAT, b"\x78\x01").unwrap(),
        data => writer.write_image_data(data).unwrap(),
    }
    drop(writer);
    bytes
}

#[test]
fn png_images() {
    let grey = |depth| (ColorType::Grayscale, depth);
    check(png_file((2, 2), grey(BitDepth::Eight), &[], &[1, 2, 255, 0]), "1 2/255 0", "");
    check(png_file((2, 3), grey(BitDepth::Four), &[0, 2], &[0x12, 0xF0, 0x45, 0x60]), "1 # 15/4 5 6", "");
    check(png_file((1, 2), (ColorType::GrayscaleAlpha, BitDepth::Eight), &[], &[7, 255, 8, 0]), "7 #", "");
    let deep = png_file((1, 3), grey(BitDepth::Sixteen), &[2, 1], &[1, 2, 0, 3, 2, 1]);
    check(&deep, "258 3 #", "");
    check_cuts(&deep, 1);
    for at in 8..deep.len() {
        let mut damaged = deep.clone();
        damaged[at] ^= 2;
        assert_eq!(outcome(damaged, &GridOptions::default()).0, "error", "byte {at}");
    }
    refused(png_file((1, 1), (ColorType::Rgb, BitDepth::Eight), &[], &[1, 2, 3]), "colour image");
    refused(png_file((60_000, 60_000), grey(BitDepth::Eight), &[], &[]), "more than the file can hold");
}

#[test]
fn compressed_tiff_strips() {
    let values: Vec<i16> = (0..15).map(|cell| cell * cell - 9).collect();
    for compression in [Compression::Uncompressed, Compression::Lzw, Compression::Deflate(DeflateLevel::Fast)]
    {
        for predictor in [Predictor::None, Predictor::Horizontal] {
            let mut file = Cursor::new(Vec::new());
            let mut encoder =
                TiffEncoder::new(&mut file).unwrap().with_compression(compression).with_predictor(predictor);
            let mut image = encoder.new_image::<colortype::GrayI16>(3, 5).unwrap();
            image.rows_per_strip(2).unwrap();
            image.encoder().write_tag(Tag::GdalNodata, "-9").unwrap();
            image.write_data(&values).unwrap();
            check(file.get_ref(), "# -8 -5/0 7 16/27 40 55/72 91 112/135 160 187", "");
            check_cuts(file.get_ref(), 4);
        }
    }
}

#[test]
fn damage_to_a_deflated_strip_is_noticed() {
    let mut random = oorandom::Rand32::new(1);
    let values: Vec<u8> = (0..400).map(|_| random.rand_range(0..4) as u8).collect();
    let mut file = Cursor::new(Vec::new());
    let mut encoder =
        TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Deflate(DeflateLevel::Best));
    encoder.write_image::<colortype::Gray8>(20, 20, &values).unwrap();
    let sound = outcome(file.get_ref(), &GridOptions::default()).0;
    assert_ne!(sound, "error");
    // The strip follows the 8 bytes of the header.
    for at in 8..108 {
        let mut damaged = file.get_ref().clone();
        damaged[at] ^= 4;
        let found = outcome(damaged, &GridOptions::default()).0;
        assert!(found == "error" || found == sound, "byte {at}");
    }
}

/// A little-endian TIFF with `data` at offset 8. Every tag holds LONGs, but GDAL's, which hold text.
fn tiff_file(data: &[u8], tags: &[(u16, &[u32])], no_data: &str) -> Vec<u8> {
    let mut entries: Vec<(u16, u16, usize, Vec<u8>)> = tags
        .iter()
        .map(|&(tag, values)| {
            (tag, 4, values.len(), values.iter().flat_map(|value| value.to_le_bytes()).collect())
        })
        .collect();
    if !no_data.is_empty() {
        entries.push((42113, 2, no_data.len() + 1, format!("{no_data}\0").into()));
    }
    let (mut body, mut directory) = (data.to_vec(), (entries.len() as u16).to_le_bytes().to_vec());
    for (tag, kind, count, mut value) in entries {
        if value.len() > 4 {
            let offset = 8 + body.len() as u32;
            body.append(&mut value);
            value.extend(offset.to_le_bytes());
        }
        value.resize(4, 0);
        directory.extend(
            [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &value].concat(),
        );
    }
    [b"II*\0", &(8 + body.len() as u32).to_le_bytes()[..], &body, &directory, &[0; 4]].concat()
}

#[test]
fn tiff_tiles_with_one_left_out() {
    let tags: [(u16, &[u32]); 8] = [
        (256, &[3]),
        (257, &[3]),
        (258, &[8]),
        (262, &[1]),
        (322, &[2]),
        (323, &[2]),
        (324, &[8, 12, 0, 16]),
        (325, &[4, 4, 0, 4]),
    ];
    let data = [1, 2, 4, 5, 3, 0, 6, 0, 9, 0, 0, 0];
    check(tiff_file(&data, &tags, "255"), "1 2 3/4 5 6/# # 9", "");
    check(tiff_file(&data, &tags, ""), "1 2 3/4 5 6/0 0 9", "");
}

#[test]
fn lzw_tiles_that_overhang_the_edge() {
    for seed in 0..200 {
        let mut random = oorandom::Rand32::new(seed);
        let tile: Vec<u8> =
            (0..256).map(|cell| if cell % 16 < 3 { random.rand_range(0..9) as u8 } else { 0 }).collect();
        // The encoder writes only strips, but one strip has the same bytes as a tile.
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw);
        encoder.write_image::<colortype::Gray8>(16, 16, &tile).unwrap();
        let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file.get_ref())).unwrap();
        let [offset, length] =
            [Tag::StripOffsets, Tag::StripByteCounts].map(|tag| decoder.get_tag_u32(tag).unwrap());
        let tags: [(u16, &[u32]); 9] = [
            (256, &[3]),
            (257, &[16]),
            (258, &[8]),
            (259, &[5]),
            (262, &[1]),
            (322, &[16]),
            (323, &[16]),
            (324, &[8]),
            (325, &[length]),
        ];
        let rows: Vec<_> = tile.chunks(16).map(|row| format!("{} {} {}", row[0], row[1], row[2])).collect();
        check(
            tiff_file(&file.get_ref()[offset as usize..][..length as usize], &tags, ""),
            &rows.join("/"),
            "",
        );
    }
}

#[test]
fn tiff_values_and_faults() {
    let strip = |size: [u32; 2], bits: u32, colours: u32, format: u32, data: &[u8], no_data: &str| {
        let length = [data.len() as u32];
        let tags: [(u16, &[u32]); 7] = [
            (256, &size[1..]),
            (257, &size[..1]),
            (258, &[bits]),
            (262, &[colours]),
            (273, &[8]),
            (279, &length),
            (339, &[format]),
        ];
        tiff_file(data, &tags, no_data)
    };
    let floats = [-3.4e38, 0.1, f32::MIN].map(f32::to_le_bytes).concat();
    check(strip([1, 3], 32, 1, 3, &floats, "-3.39999999999999996e+38"), "# 0.1 -3.4028235e38", "");
    check(strip([1, 3], 32, 1, 3, &floats, "-3.40282e+38"), "-3.4e38 0.1 #", "");
    check(strip([1, 2], 8, 0, 1, &[1, 200], ""), "1 200", "");
    refused(strip([1, 2], 8, 3, 1, &[1, 2], ""), "colour image");
    refused(strip([1, 8], 1, 1, 1, &[1], ""), "1-bit");
    refused(strip([2, 2], 8, 1, 1, &[1, 2, 3], ""), "too short");
    refused(strip([60_000, 60_000], 8, 1, 1, &[1], ""), "too short");
    refused(strip([1, 1], 8, 1, 1, &[1], "low"), "no-data value");
}
