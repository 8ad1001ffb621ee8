//! From a file's text to a [`Replay`].

use super::{FORMAT, Reel, Replay};
use crate::{
    Checksum, Games, Player, Seed, Setup,
    document::{Fault, Fields, LongLists, Node},
    input::{Event, POINTER_LIMIT},
    options::{Kind, SECOND_PLAYER},
};

const KEYS: &[&str] =
    &["format", "game", "mode", "rules", "seed", "ticks", "input", "options", "checksums"];
const DEEDS: [&str; 4] = ["press", "release", "point", "set"];

pub(super) fn replay(
    text: &str,
    games: &Games,
    warnings: &mut Vec<Fault>,
) -> Result<Replay, Fault> {
    let lists = LongLists::find(text, &["input", "after"])?;
    let document = lists.rest()?;
    let file = document.root().versioned_table(FORMAT, KEYS)?;
    let setup = setup(&file, games)?;
    let ticks = file.required("ticks")?;
    let ticks = ticks.whole(0..=Replay::MOST_TICKS).map_err(|mut fault| {
        fault.cause += " (a replay lasts at most 24 hours)";
        fault
    })?;

    let mut input = Vec::new();
    let mut too_late = None;
    if let Some(last_entries) = file.optional("input") {
        lists.read_each("input", last_entries, |entry| {
            let tick = read_entry(entry, &setup, &mut input)?;
            if tick > ticks && too_late.is_none() {
                too_late = Some(entry.fault(format!(
                    "this event is at tick {tick}, but ticks = {ticks}; events after the end are \
                     ignored"
                )));
            }
            Ok(())
        })?;
    }
    warnings.extend(too_late);
    input.retain(|(tick, _)| *tick <= ticks);

    let mut checksums = checksums(&file, &lists)?;
    checksums.retain(|(tick, _)| *tick <= ticks);
    Ok(Replay { setup, ticks, input: Reel::sorted(input), checksums: Reel::sorted(checksums) })
}

fn setup(file: &Fields, games: &Games) -> Result<Setup, Fault> {
    let name = file.required("game")?;
    let game = games.find(name.text()?).map_err(|unknown| name.fault(unknown))?;
    let mut setup = match file.optional("mode") {
        Some(mode) => Setup::of_mode(game, mode.text()?).map_err(|unknown| mode.fault(unknown))?,
        None => Setup::new(game),
    };
    if let Some(rules) = file.optional("rules") {
        let version = rules.whole(1..=u32::MAX)?;
        let newest = setup.version;
        if version > newest {
            return Err(rules.fault(format!(
                "this was recorded with version {version} of the rules, and this program has \
                 only up to {newest}; update it"
            )));
        }
        setup.version = version;
    }
    if let Some(seed) = file.optional("seed") {
        setup = setup.seeded(seed.whole(0..=Seed::MAX)?);
    }
    for option in file.optional("options").map_or(Ok(Vec::new()), Node::entries)? {
        if setup.mode().has_two_players() && option.key().eq_ignore_ascii_case(SECOND_PLAYER) {
            for own in option.entries()? {
                let changed = setup.with_own(Player::Two, own.key(), own.spelling()?);
                setup = changed.map_err(|error| own.fault(error))?;
            }
        } else {
            setup = with_option(setup, option)?;
        }
    }
    Ok(setup)
}

fn with_option(setup: Setup, option: Node) -> Result<Setup, Fault> {
    let spec = *setup.options().spec(option.key()).map_err(|unknown| option.fault(unknown))?;
    let value = option.spelling()?;
    let is_a_path = matches!(spec.kind, Kind::File { .. }) && !value.contains(['\n', '=']);
    setup.with(option.key(), value).map_err(|error| {
        if !is_a_path {
            return option.fault(error);
        }
        option.fault(format!(
            "in a replay, {0} is the text of the file and not its name; paste that text between \
             triple quotes, or record with --set {0}=FILE",
            spec.name
        ))
    })
}

/// Adds an entry's events to `input`, and returns their tick.
fn read_entry(entry: Node, setup: &Setup, input: &mut Vec<(u32, Event)>) -> Result<u32, Fault> {
    let fields = entry.table(&["tick", "player", "press", "release", "point", "set"])?;
    let tick = fields.required("tick")?.whole(1..=Replay::MOST_TICKS)?;
    let player = fields.optional("player").map_or(Ok(Player::One), |it| player(it, setup))?;
    let action =
        |name: Node| setup.game().action_index(name.text()?).map_err(|unknown| name.fault(unknown));
    match DEEDS.map(|deed| fields.optional(deed)) {
        [Some(name), None, None, None] => input.push((tick, Event::Press(player, action(name)?))),
        [None, Some(name), None, None] => input.push((tick, Event::Release(player, action(name)?))),
        [None, None, Some(at), None] => {
            input.push((tick, Event::point(player, at.pair(-POINTER_LIMIT..=POINTER_LIMIT)?)));
        }
        [None, None, None, Some(changes)] => {
            for change in changes.entries()? {
                let changed =
                    setup.options().live_change(player, change.key(), &change.spelling()?);
                let (index, value) = changed.map_err(|error| change.fault(error))?;
                input.push((tick, Event::Set(player, index as u16, Box::new(value))));
            }
        }
        _ => return Err(entry.fault(format!("an event has exactly one of {}", DEEDS.join(", ")))),
    }
    Ok(tick)
}

fn player(number: Node, setup: &Setup) -> Result<Player, Fault> {
    let players = setup.mode().players();
    let player = players.get(number.whole(1..=2u32)? as usize - 1);
    let mode = setup.mode().name();
    player.copied().ok_or_else(|| number.fault(format!("mode {mode} has only one player")))
}

fn checksums(file: &Fields, lists: &LongLists) -> Result<Vec<(u32, Checksum)>, Fault> {
    let list = match file.optional("checksums") {
        Some(table) => table.table(&["after"])?.optional("after"),
        None => None,
    };
    // A recording gives `rules` early and its checksums last, so that a cut anywhere shows.
    let Some(list) = list else {
        return file.optional("rules").map_or(Ok(Vec::new()), |rules| {
            Err(rules.fault(
                "a recording ends with its checksums, and this has none; is the file cut short? \
                 If you removed them on purpose, remove this line too",
            ))
        });
    };
    let mut checksums = Vec::new();
    lists.read_each("after", list, |entry| {
        let fields = entry.table(&["tick", "checksum"])?;
        let sum = fields.required("checksum")?;
        let fault = || sum.fault("a checksum is up to 16 hexadecimal digits");
        let tick = fields.required("tick")?.whole(1..=Replay::MOST_TICKS)?;
        checksums.push((tick, Checksum::from_hex(sum.text()?.trim()).ok_or_else(fault)?));
        Ok(())
    })?;
    Ok(checksums)
}
