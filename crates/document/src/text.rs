//! Words as people type them, and as TOML spells them.

use unicode_normalization::UnicodeNormalization;

/// `true` or `false`, or `on` or `off` as the screens have it, in any letter case.
pub fn parse_switch(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "on" => Some(true),
        "false" | "off" => Some(false),
        _ => None,
    }
}

/// `text` with each accent joined to its letter. Some systems write them apart, which would count
/// and show as two characters.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The longest that a player's name may be.
pub const MOST_NAME_CHARACTERS: usize = 20;

/// A name, [`composed`] and with no space at its ends, or else what a name must be.
pub fn one_line(name: &str, most_characters: usize) -> Result<String, String> {
    let name = composed(name.trim());
    if !(1..=most_characters).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(format!("a name is one line of 1 to {most_characters} characters"));
    }
    Ok(name)
}

/// A name or a phrase on one line, [`composed`], with single spaces and none at its ends.
pub fn tidied(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    composed(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
