//! One way to play a game: its rules, options, screen and ranking.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::ReadOnlySystem};
use bevy_math::{Rect, Vec2, vec2};

use crate::{
    Action, Player, Rules, Stat,
    canvas::{Canvas, Gap, Layout, Placement},
    options::{Spec, Tunable},
};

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
    upright: Option<Layout>,
    stats: &'static [Stat],
    plotted: Stat,
    pub(crate) actions: Option<Vec<Action>>,
    pub(crate) options: Vec<Spec>,
    pub(crate) pointer: bool,
    pub(crate) clickable: Option<Rect>,
    pub(crate) ranking: Ranking,
    pub(crate) has_tab: bool,
    players: &'static [Player],
    pub(crate) ghost: Option<Arc<dyn Fn(&mut Rules) + Send + Sync>>,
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
            upright: None,
            stats: &[],
            plotted: Stat::POINTS,
            actions: None,
            options: Vec::new(),
            pointer: false,
            clickable: None,
            ranking: Ranking::Points,
            has_tab: true,
            players: &[Player::One],
            ghost: None,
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

    /// A second size of its picture, taller than it is wide, for a phone that is held upright, and
    /// where the field lies on that. Its drawing systems ask [`Canvas::either`](crate::canvas::Canvas::either).
    pub fn upright(self, width: f32, height: f32, field: Placement) -> Self {
        Self { upright: Some(Layout { size: vec2(width, height), field }), ..self }
    }

    /// What is measured of each round, beyond its score. [`Rules::results`] gives the values.
    pub fn stats(self, stats: &'static [Stat]) -> Self {
        Self { stats, ..self }
    }

    /// The one of those that the results screen plots, in place of the score.
    pub fn plot(self, plotted: Stat) -> Self {
        Self { plotted, ..self }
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

    /// Only a click or a touch in this part of the field counts, or on a button that is drawn.
    pub fn clickable(self, area: Rect) -> Self {
        Self { clickable: Some(area), ..self }
    }

    /// It takes two players, whose input the rules read with [`Input::of`](crate::Input::of). The
    /// arcade fills the seats from the keyboard, gamepads, the autopilot or the network. It is
    /// unranked, since a result depends on the other player.
    pub fn two_players(self) -> Self {
        Self { players: &Player::BOTH, ranking: Ranking::Unranked, ..self }
    }

    /// An earlier run can be raced as a ghost. `clock` gives the ticks that the round has been in
    /// play, by which the two keep in step. `draw` shows the ghost's world on the player's screen,
    /// with the gap between them in the figure that the mode [plots](Self::plot).
    pub fn ghost<M, N>(
        self,
        clock: impl IntoSystem<(), u32, M, System: ReadOnlySystem> + Copy + Send + Sync + 'static,
        draw: impl IntoSystem<(InMut<'static, Canvas>, In<Gap>), (), N, System: ReadOnlySystem>
        + Copy
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { ghost: Some(Arc::new(move |rules| rules.ghost(clock, draw))), ..self }
    }

    /// How its results are compared.
    pub fn ranking(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// In a [tabbed](crate::Game::tabbed) game, it stands apart from the tabs.
    pub fn without_tab(self) -> Self {
        Self { has_tab: false, ..self }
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

    /// Those two together.
    pub fn layout(&self) -> Layout {
        Layout { size: self.screen, field: self.field }
    }

    /// What was given to [`Self::upright`].
    pub fn upright_layout(&self) -> Option<Layout> {
        self.upright
    }

    /// What it is ranked by, and then what was given to [`Self::stats`].
    pub fn all_stats(&self) -> impl Iterator<Item = Stat> + use<> {
        let first = if self.ranking == Ranking::Fastest { Stat::TIME } else { Stat::POINTS };
        [first].into_iter().chain(self.stats.iter().copied())
    }

    /// What the results screen plots.
    pub fn plotted(&self) -> Stat {
        self.plotted
    }

    /// Its options.
    pub fn options(&self) -> &[Spec] {
        &self.options
    }

    /// Its seats.
    pub fn players(&self) -> &'static [Player] {
        self.players
    }

    /// Whether those are two.
    pub fn has_two_players(&self) -> bool {
        self.players.len() == 2
    }

    /// Whether a run of it can be raced.
    pub fn has_ghost(&self) -> bool {
        self.ghost.is_some()
    }

    /// Whether the rules read the pointer.
    pub fn has_pointer(&self) -> bool {
        self.pointer
    }

    /// Whether a click at this place in the field counts.
    pub fn takes_click_at(&self, at: Vec2) -> bool {
        self.clickable.is_none_or(|area| area.contains(at))
    }

    /// How its results are compared.
    pub fn ranked_by(&self) -> Ranking {
        self.ranking
    }
}
