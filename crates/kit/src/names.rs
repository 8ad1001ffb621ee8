//! Types and values as the inspector words them.

use std::fmt;

use bevy_ecs::{
    component::ComponentId,
    entity::{EntityGeneration, EntityIndex},
    prelude::*,
};

/// A type's or a function's name without its modules: `Machine<Flow>`.
pub(crate) fn short_name(path: &str) -> String {
    let path = path.replace("::{{closure}}", "");
    let parts = path.split_inclusive(['<', '>', ',', '(', ')']);
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}

/// A value's `Debug` text, with its decimal numbers rounded to so many `places`. `{:.1?}` would
/// also cut `false` to `f`, and the entity `30v0` to `3`.
pub(crate) fn rounded(value: &impl fmt::Debug, places: usize) -> String {
    with_words_replaced(&format!("{value:?}"), |word| {
        let number: f64 = word.parse().ok().filter(|_| word.contains(['.', 'e']))?;
        Some(format!("{number:.places$}"))
    })
}

pub(crate) fn component_name(id: ComponentId, world: &World) -> String {
    world.components().get_name(id).map(|name| short_name(&name.as_string())).unwrap_or_default()
}

/// An object's `Name`, or else the names of its own components.
pub(crate) fn object_name(entity: Entity, world: &World) -> String {
    if let Some(name) = world.get::<Name>(entity) {
        return name.to_string();
    }
    let components = world.inspect_entity(entity).into_iter().flatten();
    let mut names: Vec<_> = components.map(|info| short_name(&info.name().as_string())).collect();
    let common = |name: &String| matches!(name.as_str(), "Position" | "Velocity" | "HitShape");
    if !names.iter().all(common) {
        names.retain(|name| !common(name));
    }
    names.join(" + ")
}

/// The text with each `Entity` in it, such as `30v0`, replaced by what `words` gives for it.
pub(crate) fn with_entities_named(text: &str, mut words: impl FnMut(Entity) -> String) -> String {
    let entity = |word: &str| {
        let (index, generation) = word.split_once('v')?;
        let generation = EntityGeneration::from_bits(generation.parse().ok()?);
        Some(Entity::from_index_and_generation(
            EntityIndex::from_raw_u32(index.parse().ok()?)?,
            generation,
        ))
    };
    with_words_replaced(text, |word| entity(word).map(&mut words))
}

/// What stands in quotes is left as it is.
fn with_words_replaced(text: &str, mut replacement: impl FnMut(&str) -> Option<String>) -> String {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '.' | '-' | '_');
    let mut replaced = String::new();
    let mut in_quotes = false;
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let gap = &piece[word.len()..];
        let other = if in_quotes { None } else { replacement(word) };
        replaced += other.as_deref().unwrap_or(word);
        if gap == "\"" && !replaced.ends_with('\\') {
            in_quotes = !in_quotes;
        }
        replaced += gap;
    }
    replaced
}
