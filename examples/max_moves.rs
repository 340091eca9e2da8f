//! The most increasing moves, by memoised depth-first search. One file, no dependencies.
//!
//! Start anywhere in the first column, and move up-right, right or down-right to a strictly greater
//! value. For a judge that wants `Solution::max_moves`, put `max_moves` inside `impl Solution`.
//!
//!     echo "[[2,4,3,5],[5,4,9,3],[3,4,2,11],[10,9,13,15]]" | cargo run --example max_moves

use std::io::{self, Read};
use std::{process, thread};

/// Each cell is solved once and tries three moves, so time and space grow with rows × columns.
pub fn max_moves(grid: Vec<Vec<i32>>) -> i32 {
    let mut memo: Vec<Vec<Option<i32>>> = grid.iter().map(|row| vec![None; row.len()]).collect();
    (0..grid.len()).map(|row| moves_from(&grid, row, 0, &mut memo)).max().unwrap_or(0)
}

/// The most moves that can be made from `row`, `col`.
fn moves_from(grid: &[Vec<i32>], row: usize, col: usize, memo: &mut [Vec<Option<i32>>]) -> i32 {
    // The answer does not depend on how we got here, so it can be used again.
    if let Some(known) = memo[row][col] {
        return known;
    }
    // The base case: with no move to make, the answer stays 0.
    let mut best = 0;
    // Above row 0 wraps round to a huge number, which is off the grid like any other.
    for next in [row.wrapping_sub(1), row, row + 1] {
        if next >= grid.len() || col + 1 >= grid[next].len() {
            continue;
        }
        if grid[next][col + 1] > grid[row][col] {
            best = best.max(1 + moves_from(grid, next, col + 1, memo));
        }
    }
    memo[row][col] = Some(best);
    best
}

/// Reads `[[1,2],[3,4]]`, with or without `grid =` in front, or one row to a line.
fn parse(text: &str) -> Result<Vec<Vec<i32>>, String> {
    let (rows, row_end) = text.find('[').map_or((text, '\n'), |bracket| (&text[bracket..], ']'));
    let mut grid: Vec<Vec<i32>> = Vec::new();
    for row in rows.split(row_end) {
        let words =
            row.split(|c: char| c == '[' || c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let values = words.map(|word| word.parse().map_err(|_| format!("{word:?} is not a 32-bit integer")));
        grid.push(values.collect::<Result<_, _>>()?);
    }
    grid.retain(|row| !row.is_empty());
    if grid.is_empty() || grid.iter().any(|row| row.len() != grid[0].len()) {
        return Err("expected one row or more, all of the same length".into());
    }
    Ok(grid)
}

fn main() {
    let mut text = String::new();
    let read = io::stdin().read_to_string(&mut text).map_err(|error| error.to_string());
    let grid = read.and_then(|_| parse(&text)).unwrap_or_else(|message| {
        eprintln!("error: {message}");
        process::exit(2)
    });
    // The recursion goes one call deeper for each column, so a wide grid needs a large stack.
    let search = thread::Builder::new().stack_size((1 << 20) + 512 * grid[0].len()).spawn(|| max_moves(grid));
    println!("{}", search.expect("there is memory for the stack").join().expect("the search ends"));
}
