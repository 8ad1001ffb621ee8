//! What a game's author has got wrong, where the game can go on.

use std::sync::{Arc, Mutex, PoisonError};

/// A mistake in a game's code. `Display` says what is wrong, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each is")]
pub enum Mistake {
    #[error(
        "The message {0} was never declared, so the systems that use it are skipped. \
         Add `rules.message::<{0}>()`."
    )]
    UndeclaredMessage(String),
    #[error(
        "The message {0} is sent, but no system reads it. Add one with a `MessageReader<{0}>`."
    )]
    UnreadMessage(String),
    #[error(
        "Signal<{0}> reaches no machine: it is only for one declared with `rules.flow`. \
         To signal an object, query its `&mut Machine<{0}>` and call `signal` on that."
    )]
    SignalWithoutFlow(String),
    #[error(
        "Machine<{0}> was never declared, so its age and its timers stand still. \
         Add `rules.machine(..)` with its table."
    )]
    UndeclaredMachine(String),
    #[error(
        "The entry and exit actions of the machine {0} keep changing its state within one tick. \
         Let one of them wait, with a timed row."
    )]
    EndlessActions(String),
    #[error(
        "The chart {chart} never settles: it goes round {round}. Let one of those arrows wait."
    )]
    UnsettledChart { chart: String, round: String },
    #[error(
        "An object has a ChartMachine, but charts were never declared, so its time stands still. \
         Add `rules.charts()`."
    )]
    UndeclaredCharts,
    #[error(
        "`{system}` was skipped, because no entity matches its `{single}`. Spawn one that has all \
         of those components. If there may be none, take an `Option<Single<..>>`."
    )]
    SingleMatchesNone { system: String, single: String },
    #[error(
        "`{system}` was skipped, because several entities match its `{single}`. \
         Loop over a `Query` instead, or narrow it with `With<..>`."
    )]
    SingleMatchesSeveral { system: String, single: String },
    #[error("The rules read the pointer, but nothing moves it. Add `.pointer()` to the `Mode`.")]
    UndeclaredPointer,
    #[error("The action `{0}` was never declared, so no key does it. Add it to `Game::actions`.")]
    UndeclaredAction(&'static str),
    #[error(
        "The option `{0}` was never declared, so nobody can change it. Add it with `Mode::option`."
    )]
    UndeclaredOption(&'static str),
    #[error(
        "`{system}` changes {component}, which was never declared, so replays are not checked for it. \
         Add `rules.track::<{component}>()`, or `show` if only the picture needs it."
    )]
    UndeclaredComponent { system: String, component: String },
    #[error(
        "{0} was never declared, so no snapshot can copy it, and each rewind starts from the first \
         tick. Add `rules.show::<{0}>()`, or `track` if replays should be checked for it."
    )]
    UndeclaredState(String),
    #[error(
        "The run went another way from a snapshot, so each rewind now starts from the first tick. \
         The rules remember something that is not declared: `simulate --sync-test` finds it."
    )]
    SnapshotDiffers,
    #[error("The file {file} cannot be used: {cause}. Save it again.")]
    DamagedAsset { file: &'static str, cause: String },
    #[error(
        "Two games are called `{0}`, so the second is left out. Give it another name in `Game::new`."
    )]
    NameTaken(&'static str),
}

impl Mistake {
    /// A message that is unread, or undeclared, may really be a signal that has no flow.
    pub(crate) fn or_stray_signal(self) -> Self {
        let (Self::UndeclaredMessage(message) | Self::UnreadMessage(message)) = &self else {
            return self;
        };
        match message.strip_prefix("Signal<").and_then(|rest| rest.strip_suffix('>')) {
            Some(state) => Self::SignalWithoutFlow(state.to_owned()),
            None => self,
        }
    }
}

/// Those found in one run so far. It is shared, since even reading the world can bring one to light.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mistakes(Arc<Mutex<Vec<Mistake>>>);

impl Mistakes {
    pub fn note(&self, mistake: Mistake) {
        let mut found = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !found.contains(&mistake) {
            found.push(mistake);
        }
    }

    pub fn all(&self) -> Vec<Mistake> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
