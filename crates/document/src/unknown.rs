//! Looks up a name as people type it, and lists the valid ones when it is not there.

use std::fmt;

/// A longer list would bury the message.
const MOST_LISTED: usize = 60;
const MOST_LETTERS: usize = 80;

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Unknown {
    kind: &'static str,
    name: String,
    valid: Vec<String>,
    nearest: Option<String>,
}

impl Unknown {
    /// The place of `name` among `valid`, whatever its letter case and surrounding spaces.
    pub fn find<'a>(
        kind: &'static str,
        name: &str,
        valid: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Self> {
        let place = valid.clone().position(|known| known.eq_ignore_ascii_case(name.trim()));
        place.ok_or_else(|| Self::among(kind, name, valid))
    }

    /// The complaint about a `name` that is known not to be `valid`.
    pub fn among<'a>(
        kind: &'static str,
        name: &str,
        valid: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let name: String = name.chars().take(MOST_LETTERS).collect();
        Self {
            kind,
            nearest: nearest(&name, valid.clone()).map(str::to_owned),
            valid: valid.take(MOST_LISTED + 1).map(str::to_owned).collect(),
            name,
        }
    }
}

/// The word that `typed` is most likely a slip for, if any is near enough.
fn nearest<'a>(typed: &str, valid: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let most_slips = typed.chars().count().div_ceil(3);
    let slips = |word: &str| strsim::osa_distance(&typed, &word.to_lowercase());
    let (slips, word) = valid.map(|word| (slips(word), word)).min_by_key(|(slips, _)| *slips)?;
    (slips <= most_slips).then_some(word)
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown {} {:?}; ", self.kind, self.name)?;
        if self.valid.is_empty() {
            return f.write_str("there are none here");
        }
        let listed = &self.valid[..self.valid.len().min(MOST_LISTED)];
        write!(f, "valid: {}", listed.join(", "))?;
        if listed.len() < self.valid.len() {
            f.write_str(" and more")?;
        }
        match &self.nearest {
            Some(word) => write!(f, "; the nearest is {word}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_answered_with_the_nearest_word_and_noise_is_not() {
        let complaint = |typed| Unknown::find("verb", typed, ["chase", "flee"].into_iter());
        assert_eq!(complaint(" FLEE "), Ok(1));
        let slip = complaint("chsae").unwrap_err().to_string();
        assert_eq!(slip, "unknown verb \"chsae\"; valid: chase, flee; the nearest is chase");
        assert!(!complaint("xyzzy").unwrap_err().to_string().contains("nearest"));
    }
}
