//! The canvas that writes SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::canvas::{Canvas, Point, Spot};
use super::colour::{Colour, PAPER};
use super::{glyphs, raster};
use crate::{Budget, Cell};

/// Past this many runs of one colour, a field of cells is smaller and quicker as an embedded image.
const MOST_RUNS: usize = 40_000;
/// XML parsers limit the length of an attribute.
const LONGEST_PATH: usize = 20_000;

pub(super) struct Svg {
    text: String,
    characters: BTreeSet<char>,
}

/// Rounds to hundredths, which is finer than any screen shows.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

impl Svg {
    /// `title` is gridwalk's own words, so it needs no escaping.
    pub(super) fn new(width: usize, height: usize, title: &str) -> Self {
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" fill=\"none\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{title}</title>\n"
        );
        let mut svg = Self { text, characters: BTreeSet::new() };
        svg.rectangle((0.0, 0.0), (width as f32, height as f32), PAPER);
        svg
    }

    pub(super) fn finish(mut self) -> String {
        self.text += "<defs>\n";
        for character in std::mem::take(&mut self.characters) {
            let (id, strokes) = (u32::from(character), glyphs::strokes(character));
            self.add(format_args!(
                "<path id=\"g{id}\" stroke-width=\"{}\" d=\"{strokes}\"/>\n",
                glyphs::WEIGHT
            ));
        }
        self.text + "</defs>\n</svg>\n"
    }

    fn add(&mut self, text: std::fmt::Arguments) {
        self.text.write_fmt(text).expect("a string takes any text");
    }

    fn embed(&mut self, spot: &Spot, colour: &dyn Fn(Cell) -> Colour) {
        let mut png = Vec::new();
        let pixels: Vec<u8> = spot.cells().flat_map(|cell| colour(cell).0).collect();
        raster::write_png(spot.cols, spot.rows, &pixels, &Budget::new(), &mut png)
            .expect("memory takes any image");
        let (width, height) = (spot.cols * spot.cell, spot.rows * spot.cell);
        self.add(format_args!(
            "<image x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{height}\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,{}\"/>\n",
            spot.left,
            spot.top,
            base64(&png)
        ));
    }
}

impl Canvas for Svg {
    fn tiles(&mut self, spot: &Spot, colour: &dyn Fn(Cell) -> Colour) {
        let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
        let mut runs = 0;
        for row in 0..spot.rows {
            let colours: Vec<Colour> = (0..spot.cols).map(|col| colour(Cell::new(row, col))).collect();
            let mut col = 0;
            for run in colours.chunk_by(|a, b| a == b) {
                if run[0] != PAPER {
                    *paths.entry(run[0]).or_default() += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
                    runs += 1;
                }
                col += run.len();
            }
            if runs > MOST_RUNS {
                return self.embed(spot, colour);
            }
        }
        for (colour, path) in paths {
            self.add(format_args!(
                "<path transform=\"translate({} {})scale({})\" shape-rendering=\"crispEdges\" fill=\"{colour}\" d=\"{path}\"/>\n",
                spot.left, spot.top, spot.cell
            ));
        }
    }

    fn rectangle(&mut self, corner: Point, size: Point, colour: Colour) {
        let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(short);
        self.add(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>\n"
        ));
    }

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        let [x, y, radius] = [centre.0, centre.1, radius].map(short);
        self.add(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>\n"));
    }

    fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        for start in (0..points.len().saturating_sub(1)).step_by(LONGEST_PATH) {
            let piece = &points[start..points.len().min(start + LONGEST_PATH + 1)];
            let [x, y, width] = [piece[0].0, piece[0].1, width].map(short);
            self.add(format_args!("<path stroke=\"{colour}\" stroke-width=\"{width}\" d=\"M{x} {y}l"));
            for [from, to] in piece.array_windows() {
                for distance in [to.0 - from.0, to.1 - from.1].map(short) {
                    if distance >= 0.0 {
                        self.text.push(' ');
                    }
                    if distance.fract() == 0.0 {
                        self.text += itoa::Buffer::new().format(distance as i32);
                    } else {
                        self.add(format_args!("{distance}"));
                    }
                }
            }
            self.text += "\"/>\n";
        }
    }

    fn text(&mut self, text: &str, centre: Point, height: f32, colour: Colour) {
        let left = short(centre.0 - glyphs::width(text.chars().count()) * height / 2.0);
        let (top, scale) = (short(centre.1 - height / 2.0), short(height) / glyphs::HEIGHT);
        self.add(format_args!(
            "<g aria-label=\"{text}\" stroke=\"{colour}\" transform=\"translate({left} {top})scale({scale:.3})\">"
        ));
        for (place, character) in text.chars().enumerate().filter(|&(_, character)| character != ' ') {
            let character = character.to_ascii_uppercase();
            let x = short(place as f32 * glyphs::ADVANCE);
            self.characters.insert(character);
            self.add(format_args!("<use xlink:href=\"#g{}\" x=\"{x}\"/>", u32::from(character)));
        }
        self.text += "</g>\n";
    }
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let encode = |group: &[u8]| {
        let bits =
            group.iter().fold(0, |bits, &byte| bits << 8 | usize::from(byte)) << (8 * (3 - group.len()));
        [0, 1, 2, 3].map(|at| if at > group.len() { '=' } else { DIGITS[bits >> (18 - 6 * at) & 63].into() })
    };
    bytes.chunks(3).flat_map(encode).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_pads_every_length() {
        assert_eq!(
            ["foob", "fooba", "foobar"].map(|text| super::base64(text.as_bytes())),
            ["Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"]
        );
    }
}
