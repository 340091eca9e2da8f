//! No bytes make the grid reader panic or outgrow its budget, and harmless changes to a text
//! leave its values as they were.

#![no_main]

use gridwalk::read::{self, GridOptions, Header};
use gridwalk::{Budget, Cell, Number};

type Values = Vec<Vec<Option<Number>>>;

/// The top left of the grid, or nothing if the bytes are refused.
fn values(bytes: &[u8], options: &GridOptions, budget: &Budget) -> Option<Values> {
    const SIDE: usize = 64;
    let grid = read::grid(bytes, options, budget).ok()?.into_grid();
    let row = |row| (0..grid.cols().min(SIDE)).map(|col| grid.get(Cell::new(row, col))).collect();
    Some((0..grid.rows().min(SIDE)).map(row).collect())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static BUDGET: std::sync::LazyLock<Budget> =
        std::sync::LazyLock::new(|| Budget::new().with_threads(1).with_max_memory(16 << 20));
    let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || b" \t\n".contains(byte));
    let options = match bytes.len() % 8 {
        _ if !is_text => GridOptions::default(),
        0 => GridOptions::default().header(Header::Size),
        1 => GridOptions::default().header(Header::Names).index(true),
        2 => GridOptions::default().header(Header::None).index(false),
        _ => GridOptions::default(),
    };
    let Some(found) = values(bytes, &options, &BUDGET) else { return };
    if is_text && !bytes.starts_with(b"P5") {
        let text = String::from_utf8_lossy(bytes);
        // The quick loop leaves the last numbers to the careful parser, so the padding compares the two.
        for changed in [format!("{text}{}", "\n".repeat(40)), text.replace('\n', "\r\n")] {
            assert_eq!(values(changed.as_bytes(), &options, &BUDGET).as_ref(), Some(&found), "{changed:?}");
        }
    }
});
