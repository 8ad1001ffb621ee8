//! Looks up a name as people type it, and lists the valid ones when it is not there.

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {name:?}; {}", match valid.as_slice() {
    [] => "there are none here".to_owned(),
    valid => format!("valid: {}", valid.join(", ")),
})]
pub struct Unknown {
    kind: &'static str,
    name: String,
    valid: Vec<&'static str>,
}

impl Unknown {
    /// The place of `name` among `valid`, whatever its letter case and surrounding spaces.
    pub fn find(
        kind: &'static str,
        name: &str,
        valid: impl Iterator<Item = &'static str> + Clone,
    ) -> Result<usize, Self> {
        valid.clone().position(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Self { kind, name: name.chars().take(80).collect(), valid: valid.collect() }
        })
    }
}
