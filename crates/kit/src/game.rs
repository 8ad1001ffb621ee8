//! What a game declares about itself: its name, actions and modes.

use std::{fmt, sync::Arc};

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;

use crate::{
    Action, Mistake, Mode, Unknown,
    debug::SourceFile,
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
    source: Vec<SourceFile>,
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
            source: Vec::new(),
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

    /// Lets the inspector show each system's text: `.source(sources![self])`.
    pub fn source(self, files: &[SourceFile]) -> Self {
        self.with(|game| game.source.extend(files))
    }

    pub(crate) fn source_files(&self) -> &[SourceFile] {
        &self.0.source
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
    pub(crate) fn is_tabbed(&self) -> bool {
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
pub struct Games {
    games: Vec<Game>,
    mistakes: Vec<Mistake>,
}

impl Games {
    fn add(&mut self, game: Game) {
        assert!(!game.modes().is_empty(), "the game {game:?} has no mode");
        if self.find(game.name()).is_ok() {
            self.mistakes.push(Mistake::NameTaken(game.name()));
        } else {
            self.games.push(game);
        }
    }

    /// One for each game that was left out.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The games.
    pub fn all(&self) -> &[Game] {
        &self.games
    }

    /// The game called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Game, Unknown> {
        Unknown::find("game", name, self.games.iter().map(Game::name))
            .map(|index| &self.games[index])
    }
}

impl FromIterator<Game> for Games {
    fn from_iter<I: IntoIterator<Item = Game>>(all: I) -> Self {
        let mut games = Self::default();
        for game in all {
            games.add(game);
        }
        games
    }
}
