//! What is measured of a round, for the results screen. No rule depends on it.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{history::History, reaction::Tally, trigger::TripleRed};

const SHARE: Stat = Stat::percent("share", "Of the field");
const CHAIN: Stat = Stat::peak("chain", "Longest chain");
const REDS: Stat = Stat::peak("reds", "Reds at once");
const SECONDS: Stat = Stat::rate("seconds", "Seconds alight");
const CLICKS: Stat = Stat::peak("clicks", "Clicks").lower_is_better();
const STARS: Stat = Stat::peak("stars", "Stars");

pub const OF_CLASSIC: &[Stat] = &[SHARE, REDS, SECONDS];
pub const OF_PUZZLE: &[Stat] = &[STARS, CHAIN, CLICKS, REDS];

pub fn give_results(
    InMut(results): InMut<Results>,
    player: Single<&TripleRed>,
    tally: Res<Tally>,
    history: Res<History>,
    score: Res<Score>,
) {
    results.set_ratio(SHARE, tally.split, tally.split + tally.blues);
    results.set(CHAIN, history.longest_chain);
    results.set(REDS, history.most_reds);
    results.set_ratio(SECONDS, history.ticks, glass_kit::TICKS_A_SECOND);
    results.set(CLICKS, player.clicks);
    results.set(STARS, score.stars);
}
