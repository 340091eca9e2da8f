//! Drawing with characters: a walk in Braille dots, and anything else as a ruled table.

use super::Panel;
use super::colour::Colour;
use crate::Cell;

/// The tallest drawing of one board, in lines, unless the board has more rows than that.
const MOST_LINES: usize = 120;

pub(super) fn draw(panel: &Panel, width: usize, in_colour: bool) -> String {
    let table = panel.walk.cells.is_empty().then(|| ruled_table(panel, width)).flatten();
    table.unwrap_or_else(|| Screen::of(panel, width).text(in_colour))
}

/// `None` if it is wider than `width`.
fn ruled_table(panel: &Panel, width: usize) -> Option<String> {
    let texts = |row| (0..panel.cols).map(move |col| panel.ground.text(Cell::new(row, col)));
    let widest = (0..panel.rows).flat_map(texts).flatten().map(|text| text.len()).max().unwrap_or(0).max(2);
    let pad = [1, 0].into_iter().find(|pad| panel.cols * (widest + 2 * pad + 1) < width)?;
    let inside = widest + 2 * pad;
    let rule =
        |left, joint, right| format!("{left}{}{right}\n", vec!["─".repeat(inside); panel.cols].join(joint));
    let boxed = |text: Option<String>| match text {
        Some(text) => format!("{:^inside$}│", format!("{text:>widest$}")),
        None => "▒".repeat(inside) + "│",
    };
    let rows: Vec<String> =
        (0..panel.rows).map(|row| format!("│{}\n", texts(row).map(boxed).collect::<String>())).collect();
    Some(rule('┌', "┬", '┐') + &rows.join(&rule('├', "┼", '┤')) + &rule('└', "┴", '┘'))
}

/// One character of the screen.
#[derive(Clone, Copy, Default)]
struct Glyph {
    /// Its eight dots, two across and four down, as Braille numbers them.
    dots: u8,
    letter: Option<char>,
    colour: Option<Colour>,
}

struct Screen {
    glyphs: Vec<Glyph>,
    cols: usize,
    /// Dots to the side of a cell.
    scale: f32,
}

impl Screen {
    fn of(panel: &Panel, width: usize) -> Self {
        let walk = &panel.walk;
        // A cell is twice as many characters wide as it is lines tall.
        let label_room = walk.widest_label() + 1;
        let lines =
            [3, 2].into_iter().find(|lines| 2 * lines * panel.cols < width && 2 * lines >= label_room);
        let tallest = 4.0 * MOST_LINES.max(panel.rows.min(20 * MOST_LINES) / 4) as f32;
        let squeezed =
            (2.0 * (width - 1) as f32 / panel.cols as f32).min(tallest / panel.rows as f32).min(8.0);
        let scale = lines
            .map_or(if squeezed > 1.0 { squeezed.floor() } else { squeezed }, |lines| 4.0 * lines as f32);
        let cols = ((panel.cols as f32 * scale / 2.0).ceil() as usize + 1).min(width);
        let rows = (panel.rows as f32 * scale / 4.0).ceil() as usize;
        let mut screen = Self { glyphs: vec![Glyph::default(); rows.max(1) * cols], cols, scale };

        for (step, &[from, to]) in walk.cells.array_windows().enumerate() {
            screen.line(from, to, walk.colour(step + 1));
        }
        for cell in (0..panel.rows).flat_map(|row| (0..panel.cols).map(move |col| Cell::new(row, col))) {
            match panel.ground.text(cell) {
                None => screen.write(cell, if lines.is_some() { "▒▒" } else { "▒" }, None),
                Some(text) if lines.is_some() => screen.write(cell, &text, None),
                Some(text) if walk.cells.is_empty() => {
                    screen.write(cell, if text.is_empty() { "·" } else { "•" }, None)
                }
                Some(_) => {}
            }
        }
        let last = walk.cells.len().saturating_sub(1);
        let inner = if lines.is_some() { 1..last } else { 0..0 };
        for step in inner.chain([last, 0]).filter(|&step| step < walk.cells.len()) {
            let label = match walk.label(step) {
                label if step == 0 => format!("({label})"),
                label if step == last => format!("[{label}]"),
                label => label,
            };
            screen.write(walk.cells[step], &label, Some(walk.colour(step)));
        }
        screen
    }

    fn centre(&self, cell: Cell) -> (f32, f32) {
        let middle = |index: usize| (index as f32 + 0.5) * self.scale;
        (middle(cell.col), middle(cell.row) - if self.scale == 8.0 { 2.0 } else { 0.0 })
    }

    fn glyph_at(&mut self, (x, y): (usize, usize)) -> &mut Glyph {
        let row = (y / 4).min(self.glyphs.len() / self.cols - 1);
        &mut self.glyphs[row * self.cols + (x / 2).min(self.cols - 1)]
    }

    fn line(&mut self, from: Cell, to: Cell, colour: Colour) {
        const BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
        let (from, to) = (self.centre(from), self.centre(to));
        let dots = (to.0 - from.0).abs().max((to.1 - from.1).abs()).ceil().max(1.0);
        for dot in 0..=dots as usize {
            let along = |from: f32, to: f32| (from + (to - from) * dot as f32 / dots) as usize;
            let (x, y) = (along(from.0, to.0), along(from.1, to.1));
            let glyph = self.glyph_at((x, y));
            (glyph.dots, glyph.colour) = (glyph.dots | BITS[x % 2][y % 4], Some(colour));
        }
    }

    fn write(&mut self, cell: Cell, text: &str, colour: Option<Colour>) {
        let ((x, y), length) = (self.centre(cell), text.chars().count());
        let start = (x as usize / 2).saturating_sub(length / 2).min(self.cols.saturating_sub(length));
        for (col, letter) in (start..).zip(text.chars()) {
            *self.glyph_at((2 * col, y as usize)) = Glyph { dots: 0, letter: Some(letter), colour };
        }
    }

    fn text(&self, in_colour: bool) -> String {
        let mut text = String::new();
        for row in self.glyphs.chunks(self.cols) {
            let used = row
                .iter()
                .rposition(|glyph| glyph.dots != 0 || glyph.letter.is_some())
                .map_or(0, |at| at + 1);
            let style = |glyph: &Glyph| {
                glyph.colour.filter(|_| in_colour).map(|colour| style(colour, glyph.letter.is_some()))
            };
            for run in row[..used].chunk_by(|a, b| style(a) == style(b)) {
                let braille = |dots: u8| char::from_u32(0x2800 + u32::from(dots)).filter(|_| dots != 0);
                let characters: String =
                    run.iter().map(|glyph| glyph.letter.or(braille(glyph.dots)).unwrap_or(' ')).collect();
                text += &style(&run[0])
                    .map_or(characters.clone(), |style| format!("\x1b[{style}m{characters}\x1b[0m"));
            }
            text.push('\n');
        }
        text
    }
}

/// Uses the cube of 216 colours, which every colour terminal has.
fn style(colour: Colour, is_label: bool) -> String {
    let entry = |Colour(channels): Colour| {
        let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
        16 + channels.into_iter().fold(0, |entry, channel| 6 * entry + level(channel))
    };
    // Lightened, since the darkest steps would vanish on a dark screen.
    let line = Colour(colour.0.map(|channel| 70 + (u16::from(channel) * 185 / 255) as u8));
    if is_label {
        format!("1;38;5;{};48;5;{}", entry(colour.contrast()), entry(colour))
    } else {
        format!("38;5;{}", entry(line))
    }
}
