//! Tables as programming languages print them: `[[1, 2], [3, 4]]`.

use super::{Entry, Line, Row};
use crate::Error;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

pub(crate) fn has_brackets(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains(OPENING))
}

/// The innermost lists as rows, grouped by the list that holds them. No group is empty.
pub(crate) fn nested_lists<'a>(lines: &[Line<'a>]) -> Result<Vec<Vec<Row<'a>>>, Error> {
    let (mut groups, mut rows) = (Vec::new(), Vec::new());
    let mut innermost: Option<Row> = None;
    let (mut depth, mut deepest) = (0usize, 0);
    for &line in lines {
        // The brackets of `int board[8][8] = {` hold no cells.
        let declaration = line.text.find('{').filter(|&brace| depth == 0 && line.text[..brace].contains('='));
        for piece in line.text[declaration.unwrap_or(0)..]
            .split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c))
        {
            let (opens, closes) = (piece.ends_with(OPENING), piece.ends_with(CLOSING));
            let inside = &piece[..piece.len() - usize::from(opens || closes)];
            let mut words =
                inside.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            match &mut innermost {
                Some(row) if !opens => row.entries.extend(words.map(Entry::of_field)),
                // Names may stand outside the rows, as in `board = array([[`, but a cell may not.
                _ if depth > 0 && words.any(|word| super::number(word).is_some()) => {
                    return Err(line.error("a number stands outside the rows of the list"));
                }
                _ => {}
            }
            if opens {
                depth += 1;
                deepest = deepest.max(depth);
                innermost = Some(Row { line, entries: Vec::new() });
            } else if closes {
                depth =
                    depth.checked_sub(1).ok_or_else(|| line.error("a bracket closes that never opened"))?;
                match innermost.take() {
                    Some(row) => rows.push(row),
                    None if !rows.is_empty() => groups.push(std::mem::take(&mut rows)),
                    None => {}
                }
            }
        }
    }
    if let Some(last) = lines.last().filter(|_| depth > 0) {
        return Err(last.error("a bracket is never closed: the input may be cut off"));
    }
    if deepest == 1 && rows.iter().all(|row| row.entries.len() <= 1) {
        rows = boxes_by_line(&rows);
    }
    groups.extend((!rows.is_empty()).then_some(rows));
    Ok(groups)
}

/// `[ 1][  ][ 3]` is one row, with brackets round each cell.
fn boxes_by_line<'a>(boxes: &[Row<'a>]) -> Vec<Row<'a>> {
    let content = |cell: &Row<'a>| cell.entries.first().copied().unwrap_or(Entry::Empty);
    boxes
        .chunk_by(|a, b| a.line.number == b.line.number)
        .map(|cells| Row { line: cells[0].line, entries: cells.iter().map(content).collect() })
        .collect()
}
