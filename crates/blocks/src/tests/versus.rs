use glass_kit::Skill;
use serde_json::Value;

use super::*;

const FOUR_ROWS: [&str; 4] = ["#########."; 4];
/// A stub that keeps a clear from being an all clear.
const STUB: &str = "#.........";

fn versus(queue: &str) -> Simulation {
    started(&setup("versus", &[("gravity", "false"), ("soft_drop_rate", "0"), ("queue", queue)]))
}

fn play_as(player: Player, run: &mut Simulation, actions: &[Action]) {
    for action in actions {
        run.tap_for(player, *action);
        run.tick();
    }
}

fn field(run: &mut Simulation, player: Player, name: &str) -> Value {
    run.report()["players"][player as usize][name].clone()
}

/// Drops an I down the last column, which fills so many rows.
fn clear(player: Player, run: &mut Simulation, rows: usize) {
    lay_out_for(player, run, &[&[STUB], &FOUR_ROWS[..rows]].concat());
    play_as(player, run, &[ROTATE_CW, RIGHT, RIGHT, RIGHT, RIGHT, HARD_DROP]);
}

fn rubble(run: &mut Simulation, player: Player) -> Vec<String> {
    let cells: Vec<String> = serde_json::from_value(field(run, player, "cells")).unwrap();
    cells.into_iter().filter(|row| row.matches('#').count() == 9).collect()
}

#[test]
fn one_to_four_rows_send_0_1_2_and_4() {
    for (rows, sent) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        let mut run = versus("I");
        clear(Player::Two, &mut run, rows);
        assert_eq!(field(&mut run, Player::Two, "sent"), sent, "{rows} rows");
        assert_eq!(field(&mut run, Player::One, "incoming"), sent);
        assert_eq!(field(&mut run, Player::Two, "incoming"), 0);
    }
}

#[test]
fn a_t_spin_double_sends_four() {
    let mut run = versus("T");
    lay_out_for(Player::One, &mut run, &["...#......", "###...####", "####.#####"]);
    play_as(Player::One, &mut run, &[ROTATE_CW, SOFT_DROP, ROTATE_CW, HARD_DROP]);
    assert_eq!(field(&mut run, Player::One, "sent"), 4);
}

#[test]
fn back_to_back_adds_one_and_an_all_clear_ten() {
    let mut run = versus("IOI");
    clear(Player::One, &mut run, 4);
    play_as(Player::One, &mut run, &[HARD_DROP]);
    lay_out_for(Player::One, &mut run, &FOUR_ROWS);
    play_as(Player::One, &mut run, &[ROTATE_CW, RIGHT, RIGHT, RIGHT, RIGHT, HARD_DROP]);
    assert_eq!(field(&mut run, Player::One, "sent"), 4 + (4 + 1 + 10));
}

#[test]
fn a_combo_adds_rows_from_its_third_clear_on() {
    let mut run = versus(&"I".repeat(14));
    let mut total = 0;
    for rows in [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5] {
        clear(Player::One, &mut run, 1);
        total += rows;
        assert_eq!(field(&mut run, Player::One, "sent"), total);
    }
}

#[test]
fn rows_that_are_sent_first_cancel_those_that_wait() {
    let mut run = versus("III");
    clear(Player::One, &mut run, 3);
    clear(Player::Two, &mut run, 4);
    assert_eq!(field(&mut run, Player::Two, "incoming"), 0);
    assert_eq!(field(&mut run, Player::One, "incoming"), 2);
    assert!(rubble(&mut run, Player::Two).is_empty());
}

#[test]
fn eight_rows_rise_at_most_on_a_lock_without_a_clear_and_each_attack_has_one_hole() {
    let mut run = versus("IIII");
    clear(Player::One, &mut run, 4);
    clear(Player::One, &mut run, 4);
    assert_eq!(field(&mut run, Player::Two, "incoming"), 9);
    assert!(rubble(&mut run, Player::Two).is_empty());

    play_as(Player::Two, &mut run, &[HARD_DROP]);
    assert_eq!(field(&mut run, Player::Two, "incoming"), 1);
    let risen = rubble(&mut run, Player::Two);
    assert_eq!(risen.len(), 8);
    for attack in risen.chunks(4) {
        assert!(attack.iter().all(|row| *row == attack[0]), "{risen:?}");
    }
}

#[test]
fn both_get_the_same_pieces_however_fast_they_play() {
    let mut run = versus("");
    let mut dealt = [Vec::new(), Vec::new()];
    for player in Player::BOTH {
        for _ in 0..30 {
            let world = run.world_mut();
            let mut pieces = world.query::<(&Player, &Piece)>();
            let own = pieces.iter(world).find(|(owner, _)| **owner == player).unwrap();
            dealt[player].push(own.1.kind);
            lay_out_for(player, &mut run, &[]);
            play_as(player, &mut run, &[HARD_DROP]);
        }
    }
    assert_eq!(dealt[Player::One], dealt[Player::Two]);
}

#[test]
fn each_player_has_their_own_handling() {
    let options = [("gravity", "false"), ("queue", "O"), ("player2.repeat_rate", "0")];
    let mut run = started(&setup("versus", &options));
    for player in Player::BOTH {
        run.make_for(player, Gesture::Press(LEFT));
    }
    run.ticks(11);
    let world = run.world_mut();
    let columns: Vec<_> = world.query::<&Piece>().iter(world).map(|it| it.corner.x).collect();
    assert_eq!(columns, [2, 0]);
}

fn top_out(player: Player, run: &mut Simulation) {
    until(run, |run| flow(run) == Flow::Playing);
    until(run, |run| {
        run.tap_for(player, HARD_DROP);
        flow(run) != Flow::Playing
    });
    run.ticks(90);
}

#[test]
fn a_match_has_rounds_a_winner_and_a_rematch_that_takes_both() {
    let mut run = Simulation::new(&setup("versus", &[("gravity", "false")]));
    top_out(Player::One, &mut run);
    assert_eq!((run.report()["winner"].as_u64(), run.score().outcome), (Some(2), None));

    play_as(Player::One, &mut run, &[HARD_DROP, HARD_DROP]);
    assert_eq!(flow(&mut run), Flow::RoundOver);
    play_as(Player::Two, &mut run, &[HARD_DROP]);
    assert_eq!(run.report()["winner"], Value::Null);

    top_out(Player::One, &mut run);
    assert_eq!((run.score().winner, run.score().outcome), (Some(Player::Two), Some(Outcome::Won)));
    assert_eq!(field(&mut run, Player::Two, "wins"), 2);

    play_as(Player::Two, &mut run, &[HARD_DROP]);
    play_as(Player::One, &mut run, &[HARD_DROP]);
    assert_eq!(flow(&mut run), Flow::Countdown);
    assert_eq!(field(&mut run, Player::Two, "wins"), 0);
}

#[test]
fn topping_out_in_the_same_tick_is_a_draw() {
    let mut run = versus("");
    until(&mut run, |run| {
        for player in Player::BOTH {
            run.tap_for(player, HARD_DROP);
        }
        flow(run) == Flow::RoundOver
    });
    assert_eq!(run.score().winner, None);
    assert_eq!(field(&mut run, Player::One, "wins"), 0);
}

/// How many of twenty matches the first skill wins, from either seat.
fn matches_won(skill: Skill, rival: Skill) -> usize {
    let wins = |seed: &u64| {
        let player = Player::BOTH[*seed as usize % 2];
        let mut run = Simulation::new(&setup("versus", &[("wins", "1")]).seeded(*seed));
        until(&mut run, |run| {
            run.autopilot_for(player, skill);
            run.autopilot_for(player.other(), rival);
            run.score().outcome.is_some()
        });
        run.score().winner == Some(player)
    };
    (0..20).filter(wins).count()
}

#[test]
fn each_level_of_the_computer_beats_those_below_it() {
    for (skill, rival, least) in [
        (Skill::Expert, Skill::Novice, 19),
        (Skill::Expert, Skill::Regular, 15),
        (Skill::Regular, Skill::Novice, 15),
    ] {
        let won = matches_won(skill, rival);
        println!("versus: {skill:?} beats {rival:?} in {won} of 20");
        assert!(won >= least, "{skill:?} beat {rival:?} in only {won} of 20");
    }
}
