//! Tours as JSON objects: a `path`, or the `solutions` or `solution` of a puzzle.

use serde_json::{Deserializer, Map, Value};

use crate::read::BoardOptions;
use crate::tour::Claim;
use crate::{Board, Budget, Cell, Error, Moves};

/// The tours in the object that `text` starts with, and its length in bytes.
pub(super) fn object(
    text: &[u8],
    options: &BoardOptions,
    budget: &Budget,
) -> Result<(Vec<Claim>, usize), Error> {
    let (members, path, length) = members(text).ok_or_else(|| {
        // The cause is that of a complete parser, whose places count from the object's start.
        let cause = Deserializer::from_slice(text).into_iter::<Value>().next().and_then(Result::err);
        Error::input(
            cause
                .map_or("expected a JSON object".into(), |cause| format!("bad JSON: {cause} of this object")),
        )
    })?;
    let member = |key: &str| members.get(key).filter(|value| !value.is_null());
    let mut claims = Vec::new();
    if let Some(path) = path {
        let mut claim = Claim::from_places(path, false)?;
        if let Some((rows, cols)) = member("rows").zip(member("cols")) {
            let holes: Vec<(usize, usize)> = member("holes")
                .map_or(Ok(Vec::new()), |holes| serde_json::from_value(holes.clone()))
                .map_err(|_| Error::input("\"holes\" must be a list of [ROW, COL] pairs"))?;
            let side = |side: &Value| side.as_u64().and_then(|side| side.try_into().ok());
            let (rows, cols) = side(rows)
                .zip(side(cols))
                .ok_or_else(|| Error::input("\"rows\" and \"cols\" must be whole numbers"))?;
            claim.stated = Some(Board::new(rows, cols)?.with_holes(holes.into_iter().map(Cell::from))?);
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
            let mut tours = super::TourReader::new(text.as_bytes().into(), options, budget, false)?;
            claims.extend(tours.by_ref().collect::<Result<Vec<_>, _>>()?);
        }
    }
    let moves: Option<Moves> = member("moves").and_then(Value::as_str).map(str::parse).transpose()?;
    for claim in &mut claims {
        claim.moves = moves.clone().or(claim.moves.take());
        claim.returns |= member("closed") == Some(&Value::Bool(true));
    }
    Ok((claims, length))
}

type Members = (Map<String, Value>, Option<Vec<(u32, u32)>>, usize);

/// Takes the object member by member, so that a path costs 8 bytes a cell where a `Value` takes 100.
fn members(text: &[u8]) -> Option<Members> {
    let (mut members, mut path) = (Map::new(), None);
    let mut rest = text.strip_prefix(b"{")?;
    loop {
        let mut keys = Deserializer::from_slice(rest).into_iter::<String>();
        let key = keys.next()?.ok()?;
        rest = rest[keys.byte_offset()..].trim_ascii_start().strip_prefix(b":")?;
        let mut pairs = Deserializer::from_slice(rest).into_iter();
        if key == "path"
            && let Some(Ok(places)) = pairs.next()
        {
            path = Some(places);
            rest = &rest[pairs.byte_offset()..];
        } else {
            let mut values = Deserializer::from_slice(rest).into_iter();
            members.insert(key, values.next()?.ok()?);
            rest = &rest[values.byte_offset()..];
        }
        match rest.trim_ascii_start().split_first()? {
            (b',', more) => rest = more,
            (b'}', after) => return Some((members, path, text.len() - after.len())),
            _ => return None,
        }
    }
}
