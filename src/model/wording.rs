//! How messages name the user's own text, and the settings that would help.
//!
//! The library cannot know whether a setting is a flag, a keyword or a control on a page. So a
//! message names one between backticks, as `` `closed` `` or `` `header=size` ``, and each front
//! end puts its own words in that place.

/// The user's text for a message: in quotes, cut short, with control characters made visible.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut shown = String::from('"');
    for character in text.chars().take(LONGEST) {
        match character {
            // Or the user's text could pass for a setting.
            '`' => shown.push_str("\\`"),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown + "\""
}

/// The first of the user's names, for a message.
pub(crate) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    names.take(MOST).map(quoted).collect::<Vec<_>>().join(", ")
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `message`, with each setting that it names replaced by what `word` makes of its name and value.
pub fn reword(message: &str, mut word: impl FnMut(&str, Option<&str>) -> String) -> String {
    let (mut worded, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        worded.push_str(before);
        match after.split_once('`').filter(|_| !before.ends_with('\\')) {
            Some((setting, after)) => {
                let (name, value) = setting.split_once('=').unzip();
                worded.push_str(&word(name.unwrap_or(setting), value));
                rest = after;
            }
            None => {
                worded.push('`');
                rest = after;
            }
        }
    }
    worded + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_reworded_and_the_users_text_is_not() {
        let flag =
            |name: &str, value: Option<&str>| format!("--{name} {}", value.unwrap_or("")).trim().into();
        let message = format!("{} is odd: say `header=size` or `closed`", quoted("`closed`"));
        assert_eq!(reword(&message, flag), r#""\`closed\`" is odd: say --header size or --closed"#);
        assert_eq!(reword("one ` alone", flag), "one ` alone");
    }
}
