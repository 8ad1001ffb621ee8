//! Each word of the vocabulary does what the manual says.

use glass_kit::prelude::*;
use glass_scenes::{
    play::action_of,
    scene::{Part, Scene},
    words::{ACTIONS, ACTIVITIES, GUARDS, Key as SceneKey, Phrase, SIGNALS, Slot},
};

use crate::{all, place, start, state};

/// An actor `a` at (100, 100) with these states, a post at (200, 100), and a solid floor at 200.
fn scene(states: &str) -> String {
    format!(
        "field = [400, 300]\ncounters.n = 0
        [[kind]]\nname = 'a'\nsize = 20\nactors = {{ at = [100, 100] }}\nstate = [{states}]
        [[kind]]\nname = 'post'\nsize = 20\nactors = {{ at = [200, 100] }}
        [[kind]]\nname = 'floor'\nsize = [400, 2]\nsolid = true\nactors = {{ at = [200, 201] }}"
    )
}

#[test]
fn each_activity_moves_as_it_says() {
    for (activities, ticks, expected) in [
        ("'move up 1.5'", 10, vec2(100.0, 85.0)),
        ("'move left 30'", 10, vec2(10.0, 100.0)),
        ("'move down 70'", 10, vec2(100.0, 190.0)),
        ("'turn 90', 'move forward 10'", 2, vec2(90.0, 110.0)),
        ("'circle 30 40'", 21, vec2(160.0, 100.0)),
        ("'chase post 7'", 30, vec2(200.0, 100.0)),
        ("'flee post 2'", 10, vec2(80.0, 100.0)),
        ("'follow keys 2'", 10, vec2(114.14, 85.86)),
        ("'follow sideways 2'", 10, vec2(120.0, 100.0)),
        ("'fall 1'", 4, vec2(100.0, 110.0)),
        ("'fall 1'", 90, vec2(100.0, 190.0)),
        ("'wait'", 10, vec2(100.0, 100.0)),
    ] {
        let mut run = start(&scene(&format!("{{ name = 'S', do = [{activities}] }}")));
        run.press(action_of(SceneKey::Right));
        run.press(action_of(SceneKey::Up));
        run.ticks(ticks);
        let at = place(&mut run, "a");
        assert!(at.distance(expected) < 0.05, "{activities}: {at}");
    }
}

#[test]
fn each_signal_comes_in_its_tick() {
    for (activity, signal, tick) in [
        ("wait", "after 7", 7),
        ("wait", "key space", 4),
        ("wait", "release space", 6),
        ("move left 10", "edge left", 10),
        ("move up 7", "edge any", 13),
        ("move right 10", "touch post", 10),
        ("move right 10", "near post 50", 6),
        ("move left 10", "far post 150", 7),
        ("move down 10", "bump bottom", 10),
        ("fall 10", "landed", 7),
        ("fall 1", "airborne", 1),
        ("circle 10 20", "lap", 22),
        ("wait", "counter n above 2", 4),
        ("wait", "hear ping", 4),
    ] {
        let mut run = start(&scene(&format!(
            "{{ name = 'P', arrows = [{{ on = 'after 1', do = 'count n 1' }}, {{ on = 'after 3', do = 'send ping' }}] }},
            {{ name = 'S', in = 'P', do = '{activity}', arrows = {{ on = '{signal}', to = 'T' }} }}, {{ name = 'T' }}"
        )));
        while state(&mut run, "a") == "S" && run.now() < 100 {
            match run.now() {
                3 => run.press(action_of(SceneKey::Space)),
                5 => run.release(action_of(SceneKey::Space)),
                _ => {}
            }
            run.tick();
        }
        assert_eq!(run.now(), tick, "{signal}");
    }
}

#[test]
fn a_timer_belongs_to_its_own_state() {
    let mut run = start(&scene(
        "{ name = 'P', type = 'parallel' }, { name = 'X', in = 'P' }, { name = 'Y', in = 'P' },
        { name = 'X1', in = 'X', arrows = { on = 'after 10', to = 'X2' } }, { name = 'X2', in = 'X' },
        { name = 'Y1', in = 'Y', arrows = { on = 'after 4', to = 'Y2' } },
        { name = 'Y2', in = 'Y', arrows = { on = 'after 10', to = 'Y3' } }, { name = 'Y3', in = 'Y' }",
    ));
    run.ticks(13);
    assert_eq!(all(&mut run, "a")[0]["active"], serde_json::json!(["X2", "Y2"]));
}

#[test]
fn a_hidden_actor_touches_nothing_and_a_final_state_says_done() {
    let hidden = "{ name = 'S', entry = 'hide', do = 'move right 5', arrows = { on = 'touch post', to = 'T' } }, { name = 'T' }";
    let mut run = start(&scene(hidden));
    run.ticks(60);
    assert_eq!(state(&mut run, "a"), "S");
    let ending = "{ name = 'P', arrows = { on = 'done P', to = 'T' } }, { name = 'E', in = 'P', type = 'final' }, { name = 'T' }";
    assert_eq!(state(&mut start(&scene(ending)), "a"), "T");
}

#[test]
fn a_scene_that_spawns_without_end_stops_at_the_limit_and_says_so() {
    let mut run = start(&scene("{ name = 'S', entry = ['spawn a', 'spawn a', 'spawn a'] }"));
    run.ticks(14);
    let report = run.report();
    assert_eq!(report["actor_count"], 100_000);
    assert_eq!(report["stopped"], "The scene has stopped at its limit of 100,000 actors.");
    assert!(run.picture().texts().any(|(text, ..)| text.contains("limit of")));
}

#[test]
fn a_loop_that_never_settles_stops_the_scene_and_is_named() {
    let text =
        scene("{ name = 'A', arrows = { to = 'B' } }, { name = 'B', arrows = { to = 'A' } }");
    let mut run = start(&text);
    run.ticks(3);
    assert_eq!(run.report()["stopped"], "The chart of a never settles: it goes round A → B → A.");
    assert!(Scene::read(text).unwrap().warnings()[0].text.contains("A → B → A never settles"));
}

#[test]
fn every_verb_can_be_read_written_and_run() {
    let base = Scene::read(scene("{ name = 'S', arrows = { on = 'after 2', to = 'S' } }")).unwrap();
    let names = base.names(0);
    let lists = [
        (ACTIVITIES, Part::Activities),
        (ACTIONS, Part::Entry),
        (SIGNALS, Part::Signals(0)),
        (GUARDS, Part::Guards(0)),
    ];
    for (verbs, part) in lists {
        for verb in verbs {
            let value = |slot: &Slot| match slot {
                Slot::Number(number) => number.max.to_string(),
                _ => slot.choices(&names, 0).first().unwrap_or(&"word").to_string(),
            };
            let phrase = Phrase { verb, values: verb.slots.iter().map(value).collect() };
            let mut scene = base.clone();
            part.set(&mut scene.kinds[0].chart.states[0], &[phrase]);
            assert_eq!(Scene::read(scene.to_string()).as_ref(), Ok(&scene), "{}", verb.pattern());
            let mut run = start(&scene.to_string());
            run.ticks(10);
            assert_eq!(run.mistakes(), []);
            assert!(
                all(&mut run, "a").iter().all(|actor| actor["x"].is_number()),
                "{}",
                verb.pattern()
            );
        }
    }
}
