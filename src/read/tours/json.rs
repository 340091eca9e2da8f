//! Tours as JSON objects: a `path`, or the `solutions` or `solution` of a puzzle.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Map, Value};

use crate::read::split::{Span, Text, line_lengths};
use crate::read::{self, BoardOptions, rules};
use crate::tour::Claim;
use crate::{Board, Error};

#[derive(Deserialize)]
struct Object {
    /// It is kept apart, since a cell then costs 8 bytes where a `Value` takes 100.
    path: Option<Vec<(u32, u32)>>,
    #[serde(flatten)]
    members: Map<String, Value>,
}

/// The tours in the object at `at`, and its length in bytes.
pub(super) fn object(file: &Text, at: usize, options: &BoardOptions) -> Result<(Vec<Claim>, usize), Error> {
    let (Object { path, members }, length) = first(&file.bytes[at..])
        .or_else(|_| {
            first(&file.bytes[at..]).map(|(members, length)| (Object { path: None, members }, length))
        })
        .map_err(|cause| Error::input(format!("bad JSON: {cause} of this object")))?;
    let member = |key: &str| members.get(key).filter(|value| !value.is_null());
    let mut claims = Vec::new();
    if let Some(path) = path {
        let mut claim = Claim::from_places(path, false)?;
        if let Some((rows, cols)) = member("rows").zip(member("cols")) {
            let side = |side: &Value| side.as_u64().and_then(|side| side.try_into().ok());
            let (rows, cols) = side(rows)
                .zip(side(cols))
                .ok_or_else(|| Error::input("\"rows\" and \"cols\" must be whole numbers"))?;
            claim.board = Some(Board::new(rows, cols)?.with_holes(rules::cells(&members, "holes")?)?);
        }
        claims.push(claim);
    } else {
        let one = ["solution", "path", "tour", "board"].into_iter().find_map(member);
        let one = one.or(member("moves").filter(|moves| moves.is_array())).map(std::slice::from_ref);
        let several = member("solutions").and_then(Value::as_array).map(Vec::as_slice);
        let missing = || Error::input("this JSON object has no \"path\", \"solution\" or \"solutions\"");
        for tour in several.or(one).ok_or_else(missing)? {
            // Rows of numbers and lists of names read as any other text does.
            let text = tour.as_str().map_or_else(|| tour.to_string(), String::from);
            let text = Text::new(text.as_bytes(), file.marks.clone(), &file.budget);
            claims.extend(super::TourReader::new(text, options, false).collect::<Result<Vec<_>, _>>()?);
        }
    }
    // A puzzle that opens with its rules is a board file, and not just a name.
    if let Some(puzzle) = member("puzzle").and_then(Value::as_str).map(str::as_bytes)
        && rules::is_rule(Span { text: &puzzle[..line_lengths(puzzle).0], at: 0 })
    {
        let setup = read::board(puzzle, &options.clone().budget(&file.budget))?.into_setup();
        claims = claims.into_iter().map(|claim| claim.on(setup.clone())).collect();
    }
    let mut stated = rules::in_object(&members)?;
    // Of a tour, `closed` says what it is, and not what it must be.
    let returns = stated.closed.take() == Some(true);
    let stated = Arc::new(stated);
    claims.iter_mut().for_each(|claim| claim.returns |= returns);
    Ok((claims.into_iter().map(|claim| claim.under(&stated)).collect(), length))
}

/// The first value in `text`, and its length.
fn first<T: DeserializeOwned>(text: &[u8]) -> serde_json::Result<(T, usize)> {
    let mut values = Deserializer::from_slice(text).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_slice(text))?;
    Ok((value, values.byte_offset()))
}
