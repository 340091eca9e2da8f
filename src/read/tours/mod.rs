//! Tours, as gridwalk and other programs print them.

mod json;
mod places;
mod plain;
#[cfg(test)]
mod tests;
mod typed;

use std::borrow::Cow;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::board::lines::{self, Kind, Line, Rules};
use super::{BoardOptions, Header, board, text};
use crate::tour::Claim;
use crate::{Budget, Error};
use places::Places;
use typed::Tally;

/// Notes past this many say nothing new.
const MOST_NOTES: usize = 5;
/// The memory that the close reading of a table takes for each byte of its text, at most.
const BYTES_TO_READ_A_BYTE: u64 = 64;

/// Reads the tours in a file, one by one. A file without any gives an error.
///
/// ```
/// use gridwalk::read::{self, BoardOptions};
/// use gridwalk::{Budget, tour};
///
/// let text = b"1 4 7\n6 # 2\n3 8 5\n\na1 -> b3 -> c2\n";
/// let budget = Budget::new();
/// let mut verdicts = Vec::new();
/// for claim in read::tours(text, &BoardOptions::new(), &budget)? {
///     let claim = claim?;
///     verdicts.push(tour::verify(&claim, &claim.setup()?.build()?, &budget)?.to_string());
/// }
/// assert_eq!(verdicts[0], "valid closed");
/// assert!(verdicts[1].starts_with("invalid: illegal move from step 2 at b3 to step 3 at c2"));
/// # Ok::<(), gridwalk::Error>(())
/// ```
pub fn tours<'a>(bytes: &'a [u8], options: &BoardOptions, budget: &Budget) -> Result<TourReader<'a>, Error> {
    let text = text::unmarked(bytes)?;
    if text.iter().take(1024).any(|&byte| byte == 0) {
        return Err(Error::input("this is not a text file; save a spreadsheet as CSV"));
    }
    let start = text.trim_ascii_start();
    let is_json = board::is_json_object(start.strip_prefix(b"[").unwrap_or(start));
    TourReader::new(text, options, budget, is_json)
}

/// The tours of a file, as claims to verify. It ends after the first error.
#[derive(Debug)]
pub struct TourReader<'a> {
    text: Cow<'a, [u8]>,
    is_json: bool,
    options: BoardOptions,
    marks: String,
    budget: Budget,
    place: Place,
    rules: Rules,
    /// The next rule line starts afresh.
    rules_are_used: bool,
    ready: VecDeque<Claim>,
    /// It has given a claim or an error.
    has_answered: bool,
    notes: Vec<String>,
}

/// The start of a line.
#[derive(Clone, Copy, Debug)]
struct Place {
    offset: usize,
    line: usize,
}

/// A line of the text, and where the next one starts.
struct Peeked<'a> {
    text: Cow<'a, str>,
    start: Place,
    next: Place,
}

impl Peeked<'_> {
    fn line(&self) -> Line<'_> {
        Line { number: self.start.line, text: self.text.trim_matches(['\u{feff}', '\u{1a}']) }
    }
}

impl<'a> TourReader<'a> {
    fn new(
        text: Cow<'a, [u8]>,
        options: &BoardOptions,
        budget: &Budget,
        is_json: bool,
    ) -> Result<Self, Error> {
        Ok(Self {
            text,
            is_json,
            marks: options.marks()?,
            options: options.clone(),
            budget: budget.clone(),
            place: Place { offset: 0, line: 1 },
            rules: Rules::default(),
            rules_are_used: false,
            ready: VecDeque::new(),
            has_answered: false,
            notes: Vec::new(),
        })
    }

    /// A sentence for each of the first few choices made in reading so far, to show to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn peek(&self, place: Place) -> Result<Option<Peeked<'_>>, Error> {
        self.budget.check()?;
        let rest = &self.text[place.offset..];
        let (length, with_ending) = lines::line_lengths(rest);
        self.budget.fits(4 * length as u64)?;
        let next = Place { offset: place.offset + with_ending, line: place.line + 1 };
        let text = text::decoded(&rest[..length])?;
        Ok((with_ending > 0).then_some(Peeked { text, start: place, next }))
    }

    /// The first line from `place` on that is not empty, and whether it came after a gap.
    fn peek_past_gap(&self, mut place: Place) -> Result<Option<(Peeked<'_>, bool)>, Error> {
        let start = place.line;
        while let Some(peeked) = self.peek(place)? {
            if !lines::is_void(peeked.line().text) {
                return Ok(Some((peeked, place.line > start)));
            }
            place = peeked.next;
        }
        Ok(None)
    }

    fn read_object(&mut self) -> Result<(), Error> {
        self.budget.check()?;
        let rest = &self.text[self.place.offset..];
        let start = rest.iter().take_while(|byte| b" \t\r\n[],".contains(byte)).count();
        let line_at = |end| self.place.line + memchr::memchr_iter(b'\n', &rest[..end]).count();
        let (claims, length) = match &rest[start..] {
            [] => (Vec::new(), 0),
            object => json::object(object, &self.options, &self.budget).map_err(|error| match error {
                Error::Input(sentence) => Line { number: line_at(start), text: "" }.error(sentence),
                other => other,
            })?,
        };
        self.place = Place { offset: self.place.offset + start + length, line: line_at(start + length) };
        self.ready.extend(claims);
        Ok(())
    }

    /// Takes one line that holds no tour, or all the lines of one that does.
    fn read_text(&mut self) -> Result<(), Error> {
        let rest = &self.text[self.place.offset..];
        if self.options.is_default()
            && let Some(block) = plain::block(rest, &self.budget)?
        {
            let end = Place { offset: self.place.offset + block.bytes, line: self.place.line + block.lines };
            let claim;
            (claim, self.place) = if block.may_go_on
                && let Some(peeked) = self.peek(self.place)?
                && let Some(first) = places::on_line(peeked.line(), true)?
            {
                self.read_list(first, peeked.next)?
            } else {
                (block.claim, end)
            };
            self.deliver([claim]);
            return Ok(());
        }
        let Some(peeked) = self.peek(self.place)? else { return Ok(()) };
        let (line, next) = (peeked.line(), peeked.next);
        let kind = lines::kind(line, &self.marks)?;
        if matches!(kind, Kind::Table | Kind::Prose)
            && let Some(first) = places::on_line(line, false)?
            && !self.heads_table(&first, next)?
        {
            let claim;
            (claim, self.place) = self.read_list(first, next)?;
            self.deliver([claim]);
            return Ok(());
        }
        match kind {
            Kind::Table if self.encloses_list(line, next)? => {}
            Kind::Table if !lines::is_void(line.text) => return self.read_table(),
            Kind::Prose if self.options.header == Some(Header::Names) => return self.read_table(),
            Kind::Prose if !self.has_answered => self.note(lines::skipped(line)),
            Kind::Rule(more) => {
                let mut rules = if self.rules_are_used { Rules::default() } else { self.rules.clone() };
                rules.add(more, line)?;
                (self.rules, self.rules_are_used) = (rules, false);
            }
            Kind::Gap | Kind::Comment | Kind::Prose | Kind::Table => {}
        }
        self.place = next;
        Ok(())
    }

    fn deliver(&mut self, claims: impl IntoIterator<Item = Claim>) {
        self.rules_are_used = true;
        for mut claim in claims {
            (claim.moves, claim.closed) = (self.rules.moves.clone(), self.rules.closed);
            self.ready.push_back(claim);
        }
    }

    /// Whether what looked like squares is column names, such as `V1,V2,V3`, above numbers.
    fn heads_table(&self, first: &Places, next: Place) -> Result<bool, Error> {
        let is_series = first.is_named
            && first.places.len() > 1
            && first.places.array_windows().all(|[a, b]| a.0 + 1 == b.0 && a.1 == b.1);
        Ok(is_series
            && self
                .peek(next)?
                .is_some_and(|below| below.text.trim().starts_with(|c: char| c.is_ascii_digit() || c == '"')))
    }

    /// Whether the line only opens or closes a list of squares, as `path = [` does.
    fn encloses_list(&self, line: Line, next: Place) -> Result<bool, Error> {
        if !line.text.trim_end().ends_with(['[', '{']) {
            return Ok(
                self.has_answered && matches!(line.text.trim().trim_end_matches([',', ';']), "]" | "}")
            );
        }
        let Some(below) = self.peek(next)? else { return Ok(false) };
        Ok(places::on_line(below.line(), false)?.is_some())
    }

    /// A list may be wrapped over lines, and a file may have a list on each line.
    fn read_list(&self, first: Places, mut place: Place) -> Result<(Claim, Place), Error> {
        let Places { mut places, is_named } = first;
        let mut seen: FxHashSet<(u32, u32)> = places.iter().copied().collect();
        let mut is_move_by_move = places.len() == 2;
        while let Some((peeked, after_gap)) = self.peek_past_gap(place)? {
            let line = peeked.line();
            let Some(more) = places::on_line(line, !is_named)?.filter(|more| more.is_named == is_named)
            else {
                break;
            };
            let more = more.places;
            is_move_by_move &=
                more.len() == 2 && more.first() == places.last() && more.last() != places.iter().nth_back(1);
            let repeated = more.iter().filter(|place| seen.contains(place)).count();
            let is_mostly_old = 2 * repeated > more.len().min(places.len());
            let is_comparable = more.len() > 1 && 2 * more.len() > places.len();
            if is_mostly_old && (after_gap || is_comparable) {
                break;
            }
            self.budget.fits(24 * (places.len() + more.len()) as u64)?;
            seen.extend(&more);
            places.extend(&more[usize::from(is_move_by_move)..]);
            place = peeked.next;
        }
        places::join_moves(&mut places);
        Ok((Claim::from_places(places, is_named)?.allowing_return(), place))
    }

    /// The table lines from `place` to the next line of another kind.
    fn paragraph(&self, mut place: Place) -> Result<Vec<Peeked<'_>>, Error> {
        let mut paragraph = Vec::new();
        while let Some(peeked) = self.peek(place)? {
            let line = peeked.line();
            let is_first = place.offset == self.place.offset;
            let is_table = match lines::kind(line, &self.marks)? {
                Kind::Comment => false,
                _ if is_first => true,
                Kind::Table if !lines::is_void(line.text) && places::on_line(line, false)?.is_none() => true,
                _ => break,
            };
            place = peeked.next;
            self.budget.fits(BYTES_TO_READ_A_BYTE * (place.offset - self.place.offset) as u64)?;
            paragraph.extend(is_table.then_some(peeked));
        }
        Ok(paragraph)
    }

    fn read_table(&mut self) -> Result<(), Error> {
        let mut table = self.paragraph(self.place)?;
        let (mut tally, mut tallied, mut end) = (Tally::default(), 0, self.place);
        while let Some(last) = table.last() {
            end = last.next;
            let Some((next, true)) = self.peek_past_gap(end)? else { break };
            let more = self.paragraph(next.start)?;
            table[tallied..].iter().for_each(|peeked| tally.add(&peeked.text));
            tallied = table.len();
            let mut of_more = Tally::default();
            more.iter().for_each(|peeked| of_more.add(&peeked.text));
            if more.is_empty() || !tally.is_continued_by(&of_more) {
                break;
            }
            table.extend(more);
        }
        let lines: Vec<Line> = table.iter().map(Peeked::line).collect();
        let mut notes = Vec::new();
        // A line of dashes between tours, or under a title, is no table.
        let is_ruling = lines.iter().all(|line| line.text.trim().chars().all(|c| "-=*~+─━".contains(c)));
        let claims = if is_ruling { Vec::new() } else { typed::claims(&lines, &self.options, &mut notes)? };
        self.place = end;
        if !self.has_answered {
            notes.into_iter().for_each(|note| self.note(note));
        }
        self.deliver(claims);
        Ok(())
    }
}

impl Iterator for TourReader<'_> {
    type Item = Result<Claim, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut read = Ok(());
        while self.ready.is_empty() && self.place.offset < self.text.len() && read.is_ok() {
            read = if self.is_json { self.read_object() } else { self.read_text() };
        }
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        if let Err(error) = read {
            self.place.offset = self.text.len();
            return Some(Err(error));
        }
        let none = || is_first.then(|| Err(Error::input("there is no tour in the input")));
        self.ready.pop_front().map(Ok).or_else(none)
    }
}
