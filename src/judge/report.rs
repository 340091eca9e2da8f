//! What the judge says of one program, as text and as JSON.

use serde_json::{Value, json};

use super::output::printable;
use super::run::Crash;
use crate::Cell;
use crate::model::counted;

/// The most of a program's output that JSON carries.
const LONGEST_GOT: usize = 64 << 10;
const TEXT_WIDTH: usize = 78;

/// The judge's decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It passed every test.
    Accepted,
    /// It gave a wrong answer.
    Wrong,
    /// It ended with an error, or ran out of memory.
    Crashed,
    /// It took too long.
    Slow,
    /// It could not be built.
    NotCompiled,
}

impl Verdict {
    /// Its name in every format.
    pub fn name(self) -> &'static str {
        ["accepted", "wrong", "crashed", "slow", "not-compiled"][self as usize]
    }
}

/// All that the judge found.
#[derive(Clone, Debug)]
pub struct Report {
    /// The decision.
    pub verdict: Verdict,
    /// The tests that were passed.
    pub passed: usize,
    /// The tests that there are.
    pub tests: usize,
    /// The tests that were run. A failure that is costly to repeat ends the testing.
    pub ran: usize,
    /// Why it was not accepted.
    pub failure: Option<Failure>,
    /// Remarks that do not bear on the verdict.
    pub notes: Vec<String>,
}

/// The smallest failure that was found. A program that was not compiled has no input or output.
#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// What the program was given.
    pub input: String,
    /// The input as a person should see it, cut short if it is large.
    pub shown_input: String,
    /// A right output.
    pub expected: String,
    /// The program's output.
    pub got: String,
    /// The mistake, if a model of it did just what the program did on every input.
    pub mistake: Option<&'static str>,
    /// What to look at: a hint about the mistake, or else the headline.
    pub advice: String,
    /// The first difference, in a sentence or two.
    pub headline: String,
    /// Lines that show it, for a font of fixed width. There may be none.
    pub picture: String,
    /// The line of the source at which it crashed.
    pub line: Option<usize>,
    /// Where the program's tours first leave those of the right search.
    pub parting: Option<Parting>,
}

/// The step at which the right search goes one way, and a program's went another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The right search's cells so far. It has just placed the last.
    pub path: Vec<Cell>,
    /// The number, from 1, of the tour that it is on its way to.
    pub tour: usize,
    /// Where the program has that step, if it printed a board with it.
    pub theirs: Option<Cell>,
}

/// How an output first differs from a right one.
pub(super) struct Difference {
    pub(super) headline: String,
    pub(super) picture: String,
    pub(super) parting: Option<Parting>,
}

impl Difference {
    pub(super) fn new(headline: impl Into<String>, picture: impl Into<String>) -> Self {
        Self { headline: headline.into(), picture: picture.into(), parting: None }
    }

    pub(super) fn of_crash(crash: &Crash) -> Self {
        let message = printable(&crash.message, 300);
        match &crash.line {
            Some((number, text)) => Self::new(
                format!("It crashed at line {number}: {message}"),
                format!("{number} | {}", printable(text.replace('\t', " ").trim(), 200)),
            ),
            None => Self::new(format!("It crashed: {message}"), ""),
        }
    }
}

impl Report {
    /// The report on a program that could not be built, with what the compiler said.
    pub fn not_compiled(tests: usize, message: &str) -> Self {
        const SHOWN: usize = 15;
        let lines = message.trim().lines().take(SHOWN).map(|line| printable(&line.replace('\t', " "), 200));
        let picture = lines.collect::<Vec<_>>().join("\n");
        let failure = Failure { advice: picture.clone(), picture, ..Failure::default() };
        let (verdict, failure) = (Verdict::NotCompiled, Some(failure));
        Self { verdict, passed: 0, tests, ran: 0, failure, notes: Vec::new() }
    }

    /// The mistake, if one was named.
    pub fn mistake(&self) -> Option<&'static str> {
        self.failure.as_ref()?.mistake
    }

    /// The verdict and the score, in a line.
    pub fn summary(&self) -> String {
        let Self { verdict, passed, tests, ran, .. } = *self;
        let score = format!("{}, passed {passed} of {}", verdict.name(), counted(tests, "test"));
        match verdict {
            Verdict::NotCompiled => verdict.name().into(),
            _ if ran < tests => format!("{score} (stopped after {ran})"),
            _ => score,
        }
    }

    /// The summary, and under it all that a learner should read.
    pub fn to_text(&self) -> String {
        let mut parts = vec![self.summary()];
        if let Some(failure) = &self.failure {
            if !failure.input.is_empty() {
                parts.extend(["Input:".into(), indented(&failure.shown_input)]);
            }
            parts.extend([wrapped(&failure.headline), indented(&failure.picture)]);
            parts.extend(
                failure.mistake.map(|name| wrapped(&format!("Likely mistake ({name}): {}", failure.advice))),
            );
        }
        parts.extend(self.notes.iter().map(|note| wrapped(&format!("Note: {note}"))));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n") + "\n"
    }

    /// One JSON object, without a line end.
    pub fn to_json(&self, program: Option<&str>) -> String {
        let mut fields: Vec<(&str, Value)> = program.iter().map(|&name| ("program", name.into())).collect();
        fields.extend([
            ("verdict", self.verdict.name().into()),
            ("passed", self.passed.into()),
            ("tests", self.tests.into()),
        ]);
        if let Some(failure) = &self.failure {
            let if_run = |text: &str| json!((self.verdict != Verdict::NotCompiled).then_some(text));
            let pair = |cell: &Cell| [cell.row, cell.col];
            let parting = failure.parting.as_ref().map(|Parting { path, tour, theirs }| {
                let path: Vec<_> = path.iter().map(pair).collect();
                json!({"path": path, "tour": tour, "theirs": theirs.as_ref().map(pair)})
            });
            fields.extend([
                ("input", if_run(&failure.input)),
                ("expected", if_run(&failure.expected)),
                ("got", if_run(&failure.got[..failure.got.floor_char_boundary(LONGEST_GOT)])),
                ("mistake", failure.mistake.into()),
                ("advice", failure.advice.as_str().into()),
                ("difference", format!("{}\n\n{}", failure.headline, failure.picture).trim().into()),
                ("line", failure.line.into()),
                ("parting", parting.into()),
            ]);
        }
        fields.push(("notes", self.notes.clone().into()));
        let fields: Vec<String> = fields.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
        format!("{{{}}}", fields.join(","))
    }
}

fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// Breaks the first line of `text` between words. Later lines are a diagram, and are only set in.
fn wrapped(text: &str) -> String {
    let (sentences, diagram) = text.split_once('\n').unwrap_or((text, ""));
    let mut lines: Vec<String> = Vec::new();
    for word in sentences.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < TEXT_WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines.extend((!diagram.is_empty()).then(|| format!("\n{}", indented(diagram))));
    lines.join("\n")
}
