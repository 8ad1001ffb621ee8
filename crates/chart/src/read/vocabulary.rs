//! The words that a chart's file may use for signals, guards, actions and activities.

use crate::description::{Action, Guard};

/// What a program understands. Each method takes tidied text, and gives it back in its usual
/// spelling, or says what is wrong with it.
pub trait Vocabulary {
    /// Reads a signal.
    fn signal(&self, typed: &str) -> Result<String, String>;
    /// Reads a guard.
    fn guard(&self, typed: &str) -> Result<Guard, String>;
    /// Reads an action.
    fn action(&self, typed: &str) -> Result<Action, String>;
    /// Reads an activity.
    fn activity(&self, typed: &str) -> Result<String, String>;
}

/// That of a chart by itself. It knows `in`, `not in`, `raise` and `send`, and leaves all other
/// words to whichever program runs it.
#[derive(Clone, Copy, Debug)]
pub struct AnyWords;

impl Vocabulary for AnyWords {
    fn signal(&self, typed: &str) -> Result<String, String> {
        Ok(typed.to_owned())
    }

    fn guard(&self, typed: &str) -> Result<Guard, String> {
        Ok(guard_on_state(typed).unwrap_or_else(|| Guard::Ask(typed.to_owned())))
    }

    fn action(&self, typed: &str) -> Result<Action, String> {
        if let Some(signal) = after_word(typed, "raise") {
            return Ok(Action::Raise(signal.to_owned()));
        }
        let Some(rest) = after_word(typed, "send") else { return Ok(Action::Do(typed.to_owned())) };
        let Some(at) = rest.to_ascii_lowercase().rfind(" after ") else {
            return Ok(Action::Send(rest.to_owned(), 0));
        };
        let delay = &rest[at + " after ".len()..];
        match delay.trim_end_matches(" ticks").trim_end_matches(" tick").parse() {
            Ok(ticks) => Ok(Action::Send(rest[..at].to_owned(), ticks)),
            Err(_) => Err(format!("a delay is a whole number of ticks, not {delay:?}")),
        }
    }

    fn activity(&self, typed: &str) -> Result<String, String> {
        Ok(typed.to_owned())
    }
}

/// Reads `in STATE` or `not in STATE`.
pub fn guard_on_state(typed: &str) -> Option<Guard> {
    let negated = after_word(typed, "not in").map(|state| Guard::NotIn(state.to_owned()));
    negated.or_else(|| after_word(typed, "in").map(|state| Guard::In(state.to_owned())))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    rest.strip_prefix(' ').filter(|_| start.eq_ignore_ascii_case(word))
}
