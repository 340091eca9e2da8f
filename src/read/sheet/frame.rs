//! Frames drawn with `+-|` or box-drawing characters: their boxes, and the walls in them.

use bstr::ByteSlice;

use super::cells::{Cells, Extent};
use super::{Mark, Sheet};
use crate::Error;
use crate::model::counted;
use crate::read::split::{Index, Layout, Part, Span, Table, is_bar, is_joint};

/// The screen columns of the characters that pass `test`.
fn columns_of(line: Span, test: impl Fn(char) -> bool) -> impl Iterator<Item = u32> {
    (0..).zip(line.text.chars()).filter(move |&(_, c)| test(c)).map(|(column, _)| column)
}

/// The screen column of the first upright, the distance to the next and the number of boxes, if the uprights and
/// corners of the frame stand at even distances.
fn lattice(table: Table) -> Option<(u32, u32, usize)> {
    let mut uprights = std::collections::BTreeSet::new();
    for line in table.lines() {
        let is_corner = |c| is_joint(c) && !"=─━═┄┅┈┉╌╍".contains(c);
        uprights.extend(columns_of(line, |c| is_bar(c) || is_corner(c)));
    }
    let uprights = Vec::from_iter(uprights);
    let [first, second, _, ..] = uprights[..] else { return None };
    let is_even = second > first + 1 && uprights.array_windows().all(|[a, b]| b - a == second - first);
    is_even.then_some((first, second - first, uprights.len() - 1))
}

/// The sheet of a frame that has a place for each cell, whether or not every side of it is drawn.
pub(super) fn boxed(cells: &mut Cells, layout: &Layout) -> Result<Option<Sheet>, Error> {
    let table = layout.body;
    let Some((origin, pitch, cols)) = lattice(table) else { return Ok(None) };
    let left = |col: usize| origin + pitch * col as u32;
    let column = |extent: &Extent| {
        let col = (extent.start.checked_sub(origin)? / pitch) as usize;
        (col < cols && left(col) < extent.start && extent.end <= left(col + 1)).then_some(col)
    };
    let has_own_boxes = |row: &[Extent]| {
        let columns: Vec<_> = row.iter().filter(|extent| !extent.is_empty()).map(column).collect();
        !columns.contains(&None) && columns.is_sorted_by(|a, b| a < b)
    };
    let has_boxed_labels = layout.index != Index::Cells
        && table.rows().any(|line| line.head().chars().next().is_some_and(is_bar));
    if has_boxed_labels || !cells.extents_by_row().all(has_own_boxes) {
        return Ok(None);
    }
    let mut sheet =
        cells.place(cols, Mark::Empty, |_, _, extent| column(&extent).filter(|_| !extent.is_empty()))?;
    // A frame may follow the board's shape. Then a place without its own box is a hole, but not so in a maze.
    let mut unboxed = Vec::new();
    for (row, &start) in sheet.starts.iter().enumerate() {
        let bars: Vec<_> = columns_of(table.text.line(start).0, is_bar).collect();
        for col in (0..cols)
            .filter(|&col| [col, col + 1].iter().any(|&side| bars.binary_search(&left(side)).is_err()))
        {
            let is_outside = bars.len() > 1 && (left(col) < bars[0] || left(col) >= bars[bars.len() - 1]);
            unboxed.push((row * cols + col, is_outside));
        }
    }
    let inside = || unboxed.iter().filter(|place| !place.1);
    let is_marked = |index: usize| !matches!(sheet.marks.get(index), None | Some(Mark::Empty | Mark::Hole));
    let opens_downwards = |row: usize| {
        let edge = edge_below(&sheet, table, row);
        let is_open =
            |col: usize| edge.get((left(col) + pitch / 2) as usize).is_some_and(|c| c.is_whitespace());
        (0..cols)
            .any(|col| is_open(col) && (is_marked(row * cols + col) || is_marked((row + 1) * cols + col)))
    };
    let is_maze = inside().any(|place| sheet.marks[place.0] != Mark::Empty)
        || 2 * inside().count() > sheet.marks.len()
        || (0..sheet.starts.len()).any(opens_downwards);
    for &(index, is_outside) in &unboxed {
        if sheet.marks[index] == Mark::Empty && (is_outside || !is_maze) {
            sheet.marks[index] = Mark::Blank;
        }
    }
    let extents: Vec<_> =
        (0..sheet.marks.len()).map(|index| left(index % cols) + 1..left(index % cols + 1)).collect();
    find_walls(&mut sheet, table, &extents);
    Ok(Some(sheet))
}

/// The line of the frame between `row` and the next, which is empty if there is none.
fn edge_below(sheet: &Sheet, table: Table, row: usize) -> Vec<char> {
    let next = sheet.starts.get(row + 1).copied().unwrap_or(0);
    let mut between = table.text.lines(sheet.starts[row]).take_while(|line| line.at < next);
    between
        .find(|&line| table.part(line) == Part::Edge)
        .map_or(Vec::new(), |line| line.text.chars().collect())
}

/// 0 for no stroke, 1 for a light one, and 2 for a heavy or double one.
fn weight(c: char) -> u8 {
    u8::from(!c.is_whitespace()) + u8::from("┃║━═=".contains(c))
}

/// A wall is a stroke between two cells that is heavier than others in its direction. Strokes that all run
/// right across the board only divide it into blocks.
pub(super) fn find_walls(sheet: &mut Sheet, table: Table, extents: &[Extent]) {
    let (cols, is_cell) =
        (sheet.cols, |index: usize| !matches!(sheet.marks[index], Mark::Hole | Mark::Blank));
    // For the strokes right of cells and below them: the cell's index, the line of the frame, and the weight.
    let mut strokes = [Vec::new(), Vec::new()];
    for (row, &start) in sheet.starts.iter().enumerate() {
        let own: Vec<_> = table.text.line(start).0.text.chars().collect();
        let edge = edge_below(sheet, table, row);
        // A bare run of dashes is a ruled line, however long it is.
        let beyond = u8::from(!edge.is_empty() && edge.iter().all(|&c| c == '-'));
        for index in (row * cols..(row + 1) * cols).filter(|&index| is_cell(index)) {
            let Extent { start, end } = extents[index];
            if (index + 1) % cols > 0 && is_cell(index + 1) {
                let between = own.iter().take(extents[index + 1].start as usize).skip(end as usize);
                let heaviest = between.copied().filter(|&c| is_bar(c)).map(weight).max();
                strokes[0].push((index as u32, (index % cols) as u32, heaviest.unwrap_or(0)));
            }
            if index + cols < sheet.marks.len() && is_cell(index + cols) {
                let below = edge.get((start + end) as usize / 2).map_or(beyond, |&c| weight(c));
                strokes[1].push((index as u32, row as u32, below));
            }
        }
    }
    let is_broken = |strokes: &Vec<(u32, u32, u8)>| {
        let mut weights = vec![None; cols.max(sheet.starts.len())];
        strokes.iter().any(|&(_, line, weight)| *weights[line as usize].get_or_insert(weight) != weight)
    };
    if !strokes.iter().any(is_broken) {
        return;
    }
    for (strokes, step) in strokes.iter().zip([1, cols]) {
        let lightest = strokes.iter().map(|stroke| stroke.2).min();
        let heavier =
            strokes.iter().filter(|stroke| Some(stroke.2) > lightest).map(|stroke| stroke.0 as usize);
        sheet.divided.extend(heavier.map(|index| [index, index + step]));
    }
    sheet.notes.push(format!("read {} drawn in the frame", counted(sheet.divided.len(), "wall")));
}
