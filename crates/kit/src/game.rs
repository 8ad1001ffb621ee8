//! What a game declares about itself: its name, actions and modes.

use std::{fmt, sync::Arc};

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, vec2};

use crate::{
    Action, Rules,
    canvas::Placement,
    options::{Spec, Tunable},
    palette::{CYAN, Pen},
};

/// A game. It is a Bevy plugin: adding it to an `App` puts it among the [`Games`].
#[derive(Clone)]
pub struct Game(Arc<Declaration>);

#[derive(Clone)]
struct Declaration {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    accent: Pen,
    actions: Vec<Action>,
    modes: Vec<Mode>,
    tabbed: bool,
}

impl Game {
    /// A game called `name` on the command line and in files, and `title` on screen.
    pub fn new(name: &'static str, title: &'static str) -> Self {
        Self(Arc::new(Declaration {
            name,
            title,
            about: "",
            accent: CYAN,
            actions: Vec::new(),
            modes: Vec::new(),
            tabbed: false,
        }))
    }

    fn with(mut self, change: impl FnOnce(&mut Declaration)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// One sentence for the launcher.
    pub fn about(self, about: &'static str) -> Self {
        self.with(|game| game.about = about)
    }

    /// The colour of its card in the launcher.
    pub fn accent(self, accent: Pen) -> Self {
        self.with(|game| game.accent = accent)
    }

    /// Everything a player can do, in any mode.
    pub fn actions(self, actions: &[Action]) -> Self {
        self.with(|game| game.actions.extend(actions))
    }

    /// Adds a mode. The first is the default.
    pub fn mode(self, mode: Mode) -> Self {
        self.with(|game| game.modes.push(mode))
    }

    /// Shows the modes as tabs above the screen, for a set of demos.
    pub fn tabbed(self) -> Self {
        self.with(|game| game.tabbed = true)
    }

    /// Its name on the command line and in files.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its name on screen.
    pub fn title(&self) -> &'static str {
        self.0.title
    }

    /// The sentence given to [`Self::about`].
    pub fn description(&self) -> &'static str {
        self.0.about
    }

    /// The pen given to [`Self::accent`].
    pub fn accent_pen(&self) -> Pen {
        self.0.accent
    }

    /// The actions of all modes.
    pub fn all_actions(&self) -> &[Action] {
        &self.0.actions
    }

    /// Its modes, the default first.
    pub fn modes(&self) -> &[Mode] {
        &self.0.modes
    }

    /// Whether its modes are shown as tabs.
    pub fn is_tabbed(&self) -> bool {
        self.0.tabbed
    }

    /// The action called `name`, in any letter case.
    pub fn find_action(&self, name: &str) -> Result<Action, Unknown> {
        self.action_index(name).map(|index| self.all_actions()[usize::from(index)])
    }

    pub(crate) fn action_index(&self, name: &str) -> Result<u16, Unknown> {
        let names = self.all_actions().iter().map(|action| action.name());
        Unknown::find("action", name, names).map(|index| index as u16)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Plugin for Game {
    fn build(&self, app: &mut App) {
        app.world_mut().get_resource_or_init::<Games>().add(self.clone());
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Every game that was added to an `App`, in the order added.
#[derive(Resource, Clone, Debug, Default)]
pub struct Games(Vec<Game>);

impl Games {
    fn add(&mut self, game: Game) {
        assert!(!game.modes().is_empty(), "the game {game:?} has no mode");
        assert!(self.find(game.name()).is_err(), "two games are called {game:?}");
        self.0.push(game);
    }

    /// The games.
    pub fn all(&self) -> &[Game] {
        &self.0
    }

    /// The game called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Game, Unknown> {
        Unknown::find("game", name, self.0.iter().map(Game::name)).map(|i| &self.0[i])
    }
}

impl FromIterator<Game> for Games {
    fn from_iter<I: IntoIterator<Item = Game>>(all: I) -> Self {
        let mut games = Self::default();
        all.into_iter().for_each(|game| games.add(game));
        games
    }
}

/// How a mode's results are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// A demo or a toy: nothing is kept.
    Unranked,
    /// The most points.
    Points,
    /// The fewest [`Score::ticks`](crate::Score::ticks), among wins.
    Fastest,
    /// The most points, and the [`Score::stars`](crate::Score::stars) of each level are kept.
    Stars {
        /// The name of the option that chooses the level.
        level: &'static str,
    },
}

/// One way to play a game.
#[derive(Clone)]
pub struct Mode {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) rules: Arc<dyn Fn(&mut Rules) + Send + Sync>,
    pub(crate) version: u32,
    pub(crate) screen: Vec2,
    pub(crate) field: Placement,
    pub(crate) actions: Option<Vec<Action>>,
    pub(crate) options: Vec<Spec>,
    pub(crate) pointer: bool,
    pub(crate) ranking: Ranking,
}

impl Mode {
    /// A mode on a 1280 x 720 screen, ranked by points. `rules` runs for each new simulation.
    pub fn new(name: &'static str, rules: impl Fn(&mut Rules) + Send + Sync + 'static) -> Self {
        Self {
            name,
            about: "",
            rules: Arc::new(rules),
            version: 1,
            screen: vec2(1280.0, 720.0),
            field: Placement::IDENTITY,
            actions: None,
            options: Vec::new(),
            pointer: false,
            ranking: Ranking::Points,
        }
    }

    /// One sentence for the launcher.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The version of its rules, from 1. Raise it when the same input would play differently, and
    /// keep the old behaviour for old replays by asking [`Rules::version`].
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// The size of its picture, which is scaled to fit the window.
    pub fn screen(self, width: f32, height: f32) -> Self {
        Self { screen: vec2(width, height), ..self }
    }

    /// Where the field lies on the screen, when their pixels are not the same.
    pub fn field(self, field: Placement) -> Self {
        Self { field, ..self }
    }

    /// The actions that matter in this mode, when not all of the game's do.
    pub fn uses(self, actions: &[Action]) -> Self {
        Self { actions: Some(actions.to_vec()), ..self }
    }

    /// Adds an option.
    pub fn option<T>(mut self, option: Tunable<T>) -> Self {
        self.options.push(option.spec());
        self
    }

    /// The rules read the pointer, which the mouse, a finger, the arrow keys or a stick moves.
    pub fn pointer(self) -> Self {
        Self { pointer: true, ..self }
    }

    /// How its results are compared.
    pub fn ranking(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// Its name on the command line and in files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The sentence given to [`Self::about`].
    pub fn description(&self) -> &'static str {
        self.about
    }

    /// The size of its picture.
    pub fn screen_size(&self) -> Vec2 {
        self.screen
    }

    /// Where the field lies on the screen.
    pub fn field_placement(&self) -> Placement {
        self.field
    }

    /// Its options.
    pub fn options(&self) -> &[Spec] {
        &self.options
    }

    /// Whether the rules read the pointer.
    pub fn has_pointer(&self) -> bool {
        self.pointer
    }

    /// How its results are compared.
    pub fn ranked_by(&self) -> Ranking {
        self.ranking
    }
}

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
