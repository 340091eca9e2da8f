//! The encodings that editors and spreadsheets save text in.

use std::borrow::Cow;

use crate::Error;

/// The text as UTF-8 without a byte order mark, converted from UTF-16 if need be.
///
/// Other bytes pass through unchecked, so that a large file is not read twice.
pub(crate) fn unmarked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => Ok(rest.into()),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => Ok(bytes.into()),
    }
}

/// The text as a string. Bytes that are not UTF-8 are read as Latin-1, as older Windows saves them.
pub(crate) fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let latin1 = |bytes: &[u8]| Cow::Owned(bytes.iter().copied().map(char::from).collect());
    Ok(match unmarked(bytes)? {
        Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| latin1(bytes), Cow::Borrowed),
        Cow::Owned(bytes) => String::from_utf8(bytes).map_or_else(|bad| latin1(bad.as_bytes()), Cow::Owned),
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, [u8]>, Error> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text.into_bytes().into()),
        _ => Err(Error::input("the input starts like UTF-16 text, but is cut off or corrupt")),
    }
}
