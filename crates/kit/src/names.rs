//! Types and values as the inspector words them.

use std::fmt;

use bevy_ecs::prelude::*;

/// A type's or a function's name without its modules: `Machine<Flow>`.
pub(crate) fn short_name(path: &str) -> String {
    let path = path.replace("::{{closure}}", "");
    let parts = path.split_inclusive(['<', '>', ',', '(', ')']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}

/// A value's `Debug` text, with its decimal numbers rounded to so many `places`. `{:.1?}` would
/// also cut `false` to `f`, and the entity `30v0` to `3`.
pub(crate) fn rounded(value: &impl fmt::Debug, places: usize) -> String {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '.' | '-' | '_');
    let mut text = String::new();
    let mut in_quotes = false;
    for piece in format!("{value:?}").split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let gap = &piece[word.len()..];
        match word.parse::<f64>() {
            Ok(number) if !in_quotes && word.contains(['.', 'e']) => {
                text += &format!("{number:.places$}");
            }
            _ => text += word,
        }
        if gap == "\"" && !text.ends_with('\\') {
            in_quotes = !in_quotes;
        }
        text += gap;
    }
    text
}

/// A component's value. An enum's `Debug` names only the variant, so its type is put in front.
pub(crate) fn describe<C: Component + fmt::Debug>(entity: EntityRef) -> Option<String> {
    let value = rounded(entity.get::<C>()?, 2);
    let name = short_name(std::any::type_name::<C>());
    let named = value.starts_with(name.split('<').next()?);
    Some(if named { value } else { format!("{name}::{value}") })
}
