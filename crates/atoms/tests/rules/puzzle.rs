//! The levels that ship, the ideas that they bring in, and their files.

use std::{fs, sync::LazyLock};

use glass_atoms::levels::{Level, Player, Solver};
use glass_kit::{
    Games,
    cue::Cue,
    prelude::*,
    replay::{Replay, Run},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::*;

const NEXT: Action = Action::new("next", "", &[]);
const PREVIOUS: Action = Action::new("previous", "", &[]);

fn asset(name: String) -> &'static str {
    fs::read_to_string(format!("../../assets/levels/{name}.toml")).unwrap().leak()
}

fn last_level() -> u32 {
    let files = fs::read_dir("../../assets/levels").unwrap().map(|file| file.unwrap().path());
    files.filter_map(|file| file.file_stem()?.to_str()?.parse().ok()).max().unwrap()
}

static LEVELS: LazyLock<Vec<&str>> =
    LazyLock::new(|| (1..=last_level()).map(|n| asset(format!("{n:02}"))).collect());

fn puzzle() -> Setup {
    Setup::of_mode(&glass_atoms::game(&LEVELS), "puzzle").unwrap()
}

fn level(number: u32) -> Simulation {
    Simulation::new(&puzzle().with("level", number).unwrap())
}

/// A level of one's own in which nothing spins, so that the first red flies to the right.
fn own(keys: &str) -> Simulation {
    let setup = puzzle().with("level_file", format!("name = 'Test'\n{keys}")).unwrap();
    Simulation::new(&setup.with("spin", 0).unwrap())
}

fn level_asked(game: &Simulation) -> Option<u32> {
    game.cues().iter().find_map(|cue| match cue {
        Cue::GoToLevel { level, .. } => Some(*level),
        _ => None,
    })
}

#[test]
fn every_level_ships_a_replay_that_earns_three_stars() {
    let games = Games::from_iter([glass_atoms::game(&LEVELS)]);
    for number in 1..=last_level() {
        let mut run =
            Run::of(Replay::parse(asset(format!("solutions/{number:02}")), &games).unwrap());
        run.seek(run.end());
        let game = run.simulation();
        assert_eq!(*game.setup(), puzzle().with("level", number).unwrap());
        assert_eq!(
            (game.score().stars, game.score().outcome),
            (3, Some(Outcome::Won)),
            "level {number}"
        );
    }
}

#[test]
fn every_levels_answer_earns_three_stars_with_any_seed_and_after_a_retry() {
    for number in 1..=last_level() {
        let mut game =
            Simulation::new(&puzzle().with("level", number).unwrap().seeded(number.into()));
        click(&mut game, vec2(360.0, 240.0));
        game.ticks(37);
        game.tap(RESTART);
        game.tick();
        while game.score().outcome.is_none() && game.now() < 3000 {
            game.autopilot();
            game.tick();
        }
        assert_eq!(game.score().stars, 3, "level {number}");
    }
}

#[test]
fn random_clicks_win_the_first_level_but_rarely_earn_three_stars_in_the_later_ones() {
    const TRIES: usize = 100;
    let mut random = Random::new(7);
    let mut wins = |level: &str| {
        let mut player = Player::new(&Level::read(level).unwrap());
        let mut wins = || {
            let clicks = player.random_clicks(&mut random);
            player.play(&clicks).0.stars == 3
        };
        (0..TRIES).filter(|_| wins()).count()
    };
    assert!(wins(LEVELS[0]) > TRIES / 4);
    let later: Vec<_> = LEVELS[10..].iter().map(|level| wins(level)).collect();
    assert!(later.iter().all(|wins| *wins <= TRIES / 20), "{later:?}");
    assert!(later.iter().sum::<usize>() <= TRIES * later.len() / 50, "{later:?}");
}

#[test]
fn every_levels_words_fit_beside_the_field() {
    for number in 1..=last_level() {
        let canvas = level(number).picture();
        let texts: Vec<_> = canvas.texts().collect();
        for (index, (text, area, _)) in texts.iter().enumerate() {
            assert!(area.max.x < 1270.0 && area.max.y < 684.0, "level {number}: {text}");
            let over = texts[..index].iter().find(|other| !other.1.intersect(*area).is_empty());
            assert!(over.is_none(), "level {number}: {text} is over {over:?}");
        }
    }
}

#[test]
fn there_is_no_puzzle_mode_without_levels() {
    assert!(Setup::of_mode(&glass_atoms::game(&[]), "puzzle").is_err());
}

#[test]
fn stars_follow_the_splits_and_none_is_a_loss() {
    let row =
        "stars = [2, 3, 4]\n[[atoms]]\nat = [100, 100]\nto = [400, 100]\ncount = 4\nheading = 0";
    for (first, stars) in [(100.0, 3), (200.0, 2), (300.0, 1), (400.0, 0)] {
        let mut game = own(row);
        click(&mut game, vec2(first - 50.0, 100.0));
        game.ticks(600);
        let outcome = if stars > 0 { Outcome::Won } else { Outcome::Lost };
        assert_eq!((game.score().stars, game.score().outcome), (stars, Some(outcome)));
    }
}

#[test]
fn a_heavy_atom_takes_two_hits_and_the_round_waits_for_the_second_click() {
    let mut game =
        own("clicks = 2\nstars = [1, 1, 1]\natoms = [{ kind = 'heavy', at = [200, 100] }]");
    for (blues, state) in [(1, "Aiming"), (0, "Won")] {
        click(&mut game, vec2(150.0, 100.0));
        game.ticks(300);
        assert_eq!((count(&mut game, "blue"), &game.report()["state"]), (blues, &state.into()));
    }
}

#[test]
fn a_split_ward_loses_the_level_whatever_else_was_split() {
    let atoms = "[{ at = [200, 100], heading = 0 }, { kind = 'ward', at = [280, 100] }]";
    let mut game = own(&format!("stars = [1, 1, 1]\natoms = {atoms}"));
    click(&mut game, vec2(150.0, 100.0));
    game.ticks(400);
    assert_eq!((game.score().stars, game.score().outcome), (0, Some(Outcome::Lost)));
    assert!(shows(&mut game, "WARD BROKEN"));
}

#[test]
fn a_star_is_gold_and_safe_only_once_no_ward_can_take_it_back() {
    for (other, is_safe_at_once, at_the_end) in [
        ("at = [600, 400]", true, 3),
        ("kind = 'ward', at = [600, 400]", false, 3),
        ("kind = 'ward', at = [280, 100]", false, 0),
    ] {
        let mut game = own(&format!(
            "stars = [1, 1, 1]\natoms = [{{ at = [200, 100], heading = 0 }}, {{ {other} }}]"
        ));
        click(&mut game, vec2(150.0, 100.0));
        while game.score().points == 0 {
            game.tick();
        }
        assert_eq!(game.score().safe_stars == 3, is_safe_at_once, "{other}");
        assert_eq!(shows(&mut game, "★★★"), is_safe_at_once, "{other}");
        game.ticks(400);
        assert_eq!(game.score().safe_stars, at_the_end, "{other}");
    }
}

#[test]
fn a_nova_throws_twelve_and_a_dart_reaches_three_times_as_far() {
    let after = |kind: &str, ticks| {
        let atoms =
            format!("[{{ kind = '{kind}', at = [200, 240], heading = 0 }}, {{ at = [500, 240] }}]");
        let mut game = own(&format!("stars = [1, 1, 2]\natoms = {atoms}"));
        click(&mut game, vec2(180.0, 240.0));
        game.ticks(ticks);
        (count(&mut game, "blue"), count(&mut game, "red"))
    };
    assert_eq!(after("nova", 1), (1, 2 + 12));
    assert_eq!((after("nova", 600).0, after("dart", 600).0), (1, 0));
}

#[test]
fn a_click_off_the_pads_or_in_a_wall_is_refused_and_not_spent() {
    let mut game = own("stars = [1, 1, 1]\natoms = [{ at = [600, 400] }]\n\
         pads = [{ from = [100, 100], to = [200, 200] }]\nwalls = [{ from = [180, 0], to = [190, 480] }]");
    for (x, clicks) in [(300.0, 0), (175.0, 0), (150.0, 1)] {
        click(&mut game, vec2(x, 150.0));
        assert_eq!(count(&mut game, "clicks"), clicks, "at {x}");
    }
}

#[test]
fn nothing_passes_or_enters_a_wall() {
    let mut game = own("clicks = 5\nstars = [1, 1, 61]\n\
         walls = [{ from = [300, 0], to = [304, 480] }, { from = [100, 200], to = [300, 204] }]\n\
         atoms = [{ kind = 'dart', at = [150, 240], cloud = [280, 460], count = 60, speed = 3 },\n\
         { at = [314, 240] }]");
    let ledge = Rect::new(100.0, 200.0, 300.0, 204.0).inflate(4.9);
    for tick in 0..900 {
        match tick % 100 {
            99 => click(&mut game, vec2(280.0, 240.0)),
            _ => game.tick(),
        }
        let moving = [named(&mut game, "TripleBlue"), named(&mut game, "Red")].concat();
        for (_, at, _) in moving.into_iter().filter(|atom| atom.1 != vec2(314.0, 240.0)) {
            assert!(at.x < 295.1 && !ledge.contains(at), "{at} in tick {tick}");
        }
    }
    assert!((40..=60).contains(&game.score().points), "{:?}", game.score());
}

#[test]
fn a_click_dismisses_a_result_but_not_at_once() {
    for (aim, state, next) in
        [(vec2(10.0, 10.0), "Aiming", None), (vec2(360.0, 240.0), "Won", Some(2))]
    {
        let mut game = level(1);
        click(&mut game, aim);
        while game.score().outcome.is_none() {
            game.tick();
        }
        click(&mut game, aim);
        assert!(game.score().outcome.is_some() && level_asked(&game).is_none());
        game.ticks(30);
        click(&mut game, aim);
        assert_eq!((&game.report()["state"], level_asked(&game)), (&state.into(), next));
        assert_eq!(count(&mut game, "red"), 0);
    }
}

#[test]
fn next_and_previous_go_round_the_levels() {
    let last = last_level();
    for (from, action, to) in [(1, NEXT, 2), (last, NEXT, 1), (1, PREVIOUS, last), (7, PREVIOUS, 6)]
    {
        let mut game = level(from);
        game.tap(action);
        game.tick();
        assert_eq!(level_asked(&game), Some(to));
    }
}

#[test]
fn the_answer_is_shown_after_three_tries() {
    let mut game = level(2);
    for _ in 0..3 {
        assert!(!shows(&mut game, "release as it closes"));
        click(&mut game, vec2(20.0, 20.0));
        game.tap(RESTART);
        game.tick();
    }
    assert!(shows(&mut game, "release as it closes"));
}

const GOOD: &str = "name = 'Good'\nstars = [1, 2, 3]\n\n[[atoms]]\nat = [100, 100]\ncount = 7\n";

#[test]
fn a_bad_level_is_refused_with_its_line_and_cause() {
    let wall = "stars = [1, 2, 3]\nwalls = [{ from = [90, 0], to = [110, 480] }]";
    for (good, bad, line, cause) in [
        ("name = 'Good'", "", 1, "the key name is missing"),
        ("'Good'", "'A name that is much too long'", 1, "28 characters; 18 fit"),
        ("stars", "starz", 2, "unknown key \"starz\"; valid: name,"),
        ("[1, 2, 3]", "[3, 2, 1]", 2, "least first"),
        ("[1, 2, 3]", "[1, 2]", 2, "three counts"),
        ("[1, 2, 3]", "[1, 2, 8]", 2, "only 7 atoms can split"),
        ("[1, 2, 3]", "[1, 2, 3]\nclicks = 0", 3, "from 1 to 5, not 0"),
        ("[1, 2, 3]", "[1, 2, 3]\npads = [{ from = [1, 1], to = [1, 99] }]", 3, "at least 4"),
        ("stars = [1, 2, 3]", wall, 6, "a wall"),
        ("[100, 100]", "[100, 500]", 5, "outside the field"),
        ("[100, 100]", "[15, 100]", 5, "the field's edge"),
        ("[100, 100]", "[nan, 100]", 5, "not nan"),
        ("count = 7", "count = 4000000000", 6, "from 1 to 400"),
        ("count = 7", "kind = 'hevy'", 6, "valid: plain, heavy, ward, nova, dart"),
        ("count = 7", "ring = 30\ncloud = [9, 9]", 7, "give ring or cloud, not both"),
        ("count = 7\n", "velocity = [1,", 6, "cut short"),
        ("count = 7\n", "kind = \"it’s", 6, "cut short"),
    ] {
        let refusal = puzzle().with("level_file", GOOD.replace(good, bad)).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("line {line},")) && refusal.contains(cause),
            "{bad}: {refusal}"
        );
    }
}

#[test]
fn a_level_reads_the_same_as_people_type_it() {
    let start =
        |text: &str| Simulation::new(&puzzle().with("level_file", text).unwrap()).checksum();
    let typed = "\u{feff}# Mine\r\nName = \"Good\"\r\nSTARS = [1.0, 2, 3,]\r\n[[Atoms]]\r\n\
                 Kind = 'Plain' # the usual\r\nCount = 7.0\r\nAt = [100.0, 1e2]";
    assert_eq!(start(typed), start(GOOD));
    assert_ne!(start(&GOOD.replace("100]", "101]")), start(GOOD));
}

#[test]
fn an_accent_apart_from_its_letter_takes_no_room_in_a_name() {
    let text = GOOD.replace("Good", &"e\u{301}".repeat(18));
    let mut game = Simulation::new(&puzzle().with("level_file", text).unwrap());
    assert!(shows(&mut game, &"\u{e9}".repeat(18)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_level_is_refused_with_a_line_or_else_plays(
        level in 0..20usize,
        start in 0.0..1.0f32,
        cut in 0..4usize,
        put in prop::sample::select(&["", "0", "9", "-", ".", "e9", "\n", "]", "#", "é"][..]),
    ) {
        let mut text = LEVELS[level].to_owned();
        let start = (start * text.len() as f32) as usize;
        text.replace_range(start..(start + cut).min(text.len()), put);
        match puzzle().with("level_file", text) {
            Err(refusal) => prop_assert!(refusal.to_string().contains("line ")),
            Ok(setup) => {
                let mut game = Simulation::new(&setup);
                click(&mut game, vec2(360.0, 240.0));
                game.ticks(40);
                prop_assert!(named(&mut game, "TripleBlue").iter().all(|blue| blue.1.is_finite()));
                prop_assert!(shows(&mut game, "Your own level"));
            }
        }
    }
}

#[test]
fn a_level_is_written_as_a_file_that_reads_as_the_same_level() {
    let odd = "name = 'It\\ \"is\"'\nstars = [1, 1, 2]\nseed = 9\n\
        atoms = [{ at = [100.25, 100], count = 9, cloud = [80, 60], speed = 0.3, heading = -15 }]";
    for text in LEVELS.iter().copied().chain([odd]) {
        let level = Level::read(text).unwrap();
        assert_eq!(Level::read(&level.to_string()), Ok(level));
    }
}

#[test]
fn the_solver_finds_an_answer_that_earns_the_three_stars_that_it_suggests() {
    let mut level = Level::read(LEVELS[6]).unwrap();
    let found = Solver::new(&level, 60).finish();
    assert!(found.most >= level.stars[0] && found.luck(found.most + 1) == 0);
    level.stars = found.stars().unwrap();
    assert!(level.stars.is_sorted() && found.luck(level.stars[2]) < 20, "{found:?}");
    assert_eq!(Player::new(&level).play(&found.answer).0.stars, 3);
}

#[test]
fn the_solver_suggests_nothing_for_a_level_that_is_walled_off() {
    let text = "name = 'Shut'\nstars = [1, 1, 1]\npads = [{ from = [20, 20], to = [90, 90] }]\n\
        walls = [{ from = [120, 0], to = [130, 480] }]\natoms = [{ at = [160, 60] }]";
    let found = Solver::new(&Level::read(text).unwrap(), 30).finish();
    assert_eq!((found.most, found.stars(), found.answer.len()), (0, None, 0));
}
