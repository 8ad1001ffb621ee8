//! A scene as people type it, with mistakes, and past its limits.

use glass_scenes::scene::Scene;

use crate::{changed, example};

#[test]
fn a_scene_as_people_type_it_is_the_clean_one() {
    let typed = changed(
        example("ghost"),
        &[
            ("format = 1", "\u{feff}# Mine"),
            ("name = \"ghost\"", "Name = 'Ghost '"),
            ("colour = \"red\"", "color = 'RED'"),
            ("size = [22, 22]", "size = 22.0"),
            ("\"colour blue\"", "['Color  Blue']"),
            ("chase player 1.3", "Chase\u{a0}PLAYER 1.30"),
            ("after 240", "after 240 ticks"),
            ("to = \"Chase\"", "to = 'chase'"),
            ("hear pill", "hear Pill"),
            ("solid = true", "solid = 'on'"),
        ],
    );
    assert_eq!(Scene::read(typed.replace('\n', " \r\n")), Scene::read(example("ghost")));
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_the_nearest_word() {
    for (right, wrong, words) in [
        ("follow sideways", "folow sideways", "the nearest is follow"),
        ("touch beetle", "touch beatle", "the nearest is beetle"),
        ("count lives", "count lifes", "the nearest is lives"),
        ("sound bounce", "sound bounse", "the nearest is bounce"),
        ("to = \"OnGround\"", "to = \"OnGrund\"", "the nearest is OnGround"),
        ("shape = \"figure\"", "shape = \"figur\"", "the nearest is figure"),
        ("camera = \"hero\"", "camera = \"her\"", "the nearest is hero"),
        ("solid", "soild", "the nearest is solid"),
        ("move left 0.8", "move left", "lacks its speed; write move DIRECTION SPEED"),
        ("move left 0.8", "move left 0,8", "speed must be a number from 0 to 100"),
        ("move left 0.8", "move left nan", "speed must be a number"),
        ("after 110", "after 2 seconds", "too much; write after TICKS"),
        ("move left 0.8", "hide", "belongs in entry or exit"),
        ("\"colour cyan\"", "\"wander 1\"", "belongs in a state's do"),
        ("name = \"coin\"", "name = \"gold coin\"", "one word"),
    ] {
        let text = changed(example("platform"), &[(right, wrong)]);
        let fault = Scene::read(&text).unwrap_err();
        let line = text.lines().nth(fault.line - 1).unwrap();
        assert!(fault.cause.contains(words) && line.contains(wrong), "{wrong}: {fault}");
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let crowd = |columns: u32| {
        format!("[[kind]]\nname = 'a'\nactors = {{ at = [0, 0], grid = [{columns}, 100] }}")
    };
    assert!(Scene::read(crowd(1000)).is_ok());
    let kind = |name: &str| {
        format!("[[kind]]\nname = '{name}'\n")
            + &String::from_iter((0..5001).map(|it| format!("[[kind.state]]\nname = {it}\n")))
    };
    let nested = String::from_iter(
        (1..=64).map(|it| format!("[[kind.state]]\nname = {it}\nin = {}\n", it - 1)),
    );
    for (text, words) in [
        (crowd(1001), "at most 100000 actors"),
        (kind("a") + &kind("b"), "at most 10000 states"),
        (format!("[[kind]]\nname = 'a'\n[[kind.state]]\nname = 0\n{nested}"), "at most 64 levels"),
        (crowd(1) + &" ".repeat(1 << 20), "at most 1 MiB"),
        ("<html>".to_owned(), "this is not a scene"),
    ] {
        let fault = Scene::read(text).unwrap_err();
        assert!(fault.cause.contains(words), "{fault}");
    }
}

#[test]
fn warnings_are_in_plain_words() {
    let text = changed(
        example("ghost"),
        &[
            ("\"send pill\", ", "\"send pil\", "),
            ("on = \"after 240\", to = \"Chase\"", "on = \"lap\", to = \"Scatter\""),
        ],
    );
    let warnings: Vec<_> =
        Scene::read(text).unwrap().warnings().into_iter().map(|it| it.text).collect();
    let expected = [
        "Nothing leads to Chase.",
        "Hunting waits for \"hear pill\", but nothing sends pill.",
        "Scatter waits for \"lap\", but no state circles.",
        "Waiting has \"send pil\", but no arrow waits to hear pil.",
    ];
    assert_eq!(warnings, expected);
}
