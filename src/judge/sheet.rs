//! What the judge says of a whole class.

use std::collections::BTreeMap;

use super::output::printable;
use super::report::{Report, Verdict};
use crate::model::counted;

/// Spreadsheets take 32,767 characters in a cell, and a teacher reads far fewer.
const LONGEST_FIELD: usize = 1000;

/// CSV with a row for each program.
pub fn grade_sheet(reports: &[(String, Report)]) -> String {
    let mut sheet = String::from("program,verdict,passed,tests,mistake,advice,input,notes\n");
    for (program, report) in reports {
        let failure = report.failure.clone().unwrap_or_default();
        let in_a_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        // Under the advice on a mistake there may be a diagram.
        let advice = failure.mistake.and(failure.advice.lines().next()).unwrap_or(&failure.advice);
        let fields = [
            program,
            report.verdict.name(),
            &report.passed.to_string(),
            &report.tests.to_string(),
            failure.mistake.unwrap_or_default(),
            &in_a_line(advice),
            &failure.input.lines().collect::<Vec<_>>().join(" / "),
            &report.notes.join(" "),
        ];
        sheet += &(fields.map(field).join(",") + "\n");
    }
    sheet
}

/// Text that a spreadsheet will show as it is, and never work out as a formula.
fn field(text: &str) -> String {
    let text = printable(text, LONGEST_FIELD);
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// How many programs had each verdict, and then the mistakes, the commonest first.
pub fn class_summary(reports: &[(String, Report)]) -> String {
    let (mut verdicts, mut mistakes) = (BTreeMap::<Verdict, usize>::new(), BTreeMap::<&str, usize>::new());
    for (_, report) in reports {
        *verdicts.entry(report.verdict).or_default() += 1;
        if let Some(mistake) = report.mistake() {
            *mistakes.entry(mistake).or_default() += 1;
        }
    }
    let verdicts: Vec<String> =
        verdicts.iter().map(|(verdict, count)| format!("{count} {}", verdict.name())).collect();
    let mut summary = format!("{}: {}\n", counted(reports.len(), "program"), verdicts.join(", "));
    let mut mistakes: Vec<_> = mistakes.into_iter().collect();
    mistakes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if !mistakes.is_empty() {
        summary += "Commonest mistakes:\n";
        summary.extend(mistakes.iter().map(|(mistake, count)| format!("{count:5}  {mistake}\n")));
    }
    summary
}
