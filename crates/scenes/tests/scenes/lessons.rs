//! Each lesson is solved, and its start and a plausible wrong answer are not.

use std::fs;

use glass_kit::{chart::Description, document::packed::pack};
use glass_scenes::{
    lesson::{LESSONS, Lesson, mark},
    scene::Scene,
};

use crate::changed;

/// What the lessons show as Rust for the answers below, and for awkward names.
#[rustfmt::skip]
#[allow(dead_code, reason = "it is here to be compiled")]
#[path = "as_rust.rs"]
mod as_rust;

type Changes = &'static [(&'static str, &'static str)];

/// The changes that solve a lesson, those that then spoil that answer, and what the judge says.
const ANSWERS: [(Changes, Changes, &str); 12] = [
    (
        &[("name = \"On\"", "name = \"On\"\narrows = { on = 'key space', to = 'Off' }")],
        &[("'key space'", "'after 60'")],
        "At 1.5 s the lamp should be yellow, but it was blue, in Off.",
    ),
    (
        &[(
            "do = \"move left 3\"",
            "do = 'move left 3'\narrows = { on = 'edge left', to = 'Up' }\n[[kind.state]]\nname = 'Up'\ndo = 'move up 1'\narrows = { on = 'edge top', to = 'Right' }",
        )],
        &[("'edge top'", "'edge left'")],
        "should be moving right, but it was standing still at (12, 12), in Up.",
    ),
    (
        &[
            ("after 100", "after 60"),
            ("name = \"Red\"", "name = 'Red'\narrows = { on = 'after 120', to = 'Green' }"),
        ],
        &[("'after 120'", "'after 2'")],
        "should be red, but it was green",
    ),
    (
        &[
            ("name = \"Right\"", "name = 'Right'\narrows = { on = 'touch bell', to = 'Left' }"),
            ("name = \"Left\"", "name = 'Left'\narrows = { on = 'touch drum', to = 'Right' }"),
        ],
        &[("'touch drum'", "'after 115'")],
        "It still does when they are moved.",
    ),
    (
        &[
            ("\"sound step\"", "'send open'"),
            ("name = \"Shut\"", "name = 'Shut'\narrows = { on = 'hear open', to = 'Open' }"),
        ],
        &[("'send open'", "'tell door open'")],
        "the lamp should be green, but it was red",
    ),
    (
        &[("to = \"Open\"", "if = 'any key in Taken', to = 'Open'")],
        &[("on = \"touch player\", if", "if")],
        "the door should be in sight",
    ),
    (
        &[(
            "name = \"Cloaked\"",
            "name = 'Cloaked'\nentry = ['hide', 'count cloaks 1']\nexit = 'show'",
        )],
        &[("exit = 'show'", ""), ("name = \"Standing\"", "name = 'Standing'\nentry = 'show'")],
        "while roaming",
    ),
    (
        &[
            (
                "name = \"Playing\"",
                "name = 'Playing'\narrows = { on = 'counter lives below 1', to = 'Over' }",
            ),
            (
                "entry = \"say Space to play again\"",
                "entry = 'lose'\narrows = { on = 'key space', to = 'Ready', do = 'restart' }",
            ),
        ],
        &[(", do = 'restart'", "")],
        "the game should be still going, but it was lost",
    ),
    (
        &[
            ("name = \"Left\"", "name = 'Left'\nin = 'Patrol'"),
            ("name = \"Up\"", "name = 'Up'\nin = 'Patrol'"),
            (
                "name = \"Patrol\"",
                "name = 'Patrol'\narrows = { on = 'near thief 80', to = 'Alarm' }",
            ),
        ],
        &[("name = 'Up'\nin = 'Patrol'", "name = 'Up'")],
        "while it walks up",
    ),
    (
        &[
            ("name = \"Hero\"", "name = 'Hero'\ntype = 'parallel'"),
            (
                "name = \"Fighting\"",
                "name = 'Fighting'\narrows = { on = 'release space', to = 'Calm' }",
            ),
        ],
        &[("type = 'parallel'", "arrows = { on = 'key space', to = 'Fighting' }")],
        "should be moving right, but it was standing still",
    ),
    (
        &[(
            "to = \"Patrol\" }]",
            "to = 'Before' }]\n[[kind.state]]\nname = 'Before'\nin = 'Patrol'\ntype = 'history'",
        )],
        &[("to = 'Before'", "to = 'Down'")],
        "After a rest, the guard goes on up.",
    ),
    (
        &[
            (
                "do = \"follow keys 3\"",
                "arrows = { on = 'key space', to = 'Dash' }\n[[kind.state]]\nname = 'Dash'\narrows = { on = 'after 9', to = 'Walking' }",
            ),
            (
                "do = \"wander 1\"",
                "arrows = { on = 'after 60', to = 'Nap' }\n[[kind.state]]\nname = 'Nap'\narrows = { on = 'after 30', to = 'Roaming' }",
            ),
        ],
        &[("'after 30'", "'hear bell'")],
        "at least 4 different arrows should have been taken, but only 3 had.",
    ),
];

fn answer(number: u32, more: Changes) -> Scene {
    let text = changed(LESSONS[number as usize - 1], ANSWERS[number as usize - 1].0);
    let scene =
        Scene::read(changed(&text, more)).unwrap_or_else(|fault| panic!("{number}: {fault}"));
    Scene { lesson: number.to_string(), ..scene }
}

#[test]
fn each_lesson_fails_at_its_start_passes_when_solved_and_explains_a_wrong_answer() {
    for (number, (_, spoiling, words)) in (1..).zip(ANSWERS) {
        let lesson = Lesson::numbered(number).unwrap();
        assert_eq!(lesson.hints.len(), 3);
        assert!(lesson.judge(&lesson.start).is_err(), "{number}");
        assert_eq!(lesson.judge(&answer(number, &[])), Ok(()), "{number}");
        let reason = lesson.judge(&answer(number, spoiling)).expect_err(words);
        assert!(reason.contains(words), "{number}: {reason}");
    }
}

#[test]
fn another_right_answer_passes_and_changing_what_is_locked_does_no_good() {
    let mut renamed =
        answer(4, &[("'touch bell'", "'near bell 25'"), ("move left 2", "flee bell 3")]);
    renamed.rename_state(0, "Left", "Back");
    assert_eq!(Lesson::numbered(4).unwrap().judge(&renamed), Ok(()));

    let lamp_cheats = answer(
        5,
        &[("'send open'", "'tell door open'"), ("on = \"hear open\"", "on = 'after 215'")],
    );
    assert!(Lesson::numbered(5).unwrap().judge(&lamp_cheats).is_err());
    let too_many = answer(
        9,
        &[(
            "name = \"Alarm\"",
            "name = 'Spare'\narrows = { on = 'lap' }\n[[kind.state]]\nname = 'Alarm'",
        )],
    );
    let reason = Lesson::numbered(9).unwrap().judge(&too_many);
    assert_eq!(reason, Err("It works, but with 7 arrows. This lesson allows 6.".to_owned()));
}

#[test]
fn work_is_marked_as_a_file_or_as_a_link_and_its_own_task_is_not_trusted() {
    let work = Scene { author: "Zoë".to_owned(), ..answer(1, &[]) }.to_string();
    let link = format!(
        "Here is mine: https://school.example/?game=statemachine#scene_file={}.",
        pack(&work)
    );
    for file in [&work, &link] {
        let mark = mark(file.as_bytes(), &[]);
        assert_eq!((&*mark.name, &*mark.lesson, mark.verdict), ("Zoë", "1", Ok(())));
    }
    let easy_task = changed(
        LESSONS[0],
        &[
            ("field", "lesson = 1\nfield"),
            ("\"within 5 colour lamp blue\",\n  \"for 100 colour lamp blue\",", ""),
        ],
    );
    assert!(mark(easy_task.as_bytes(), &[]).verdict.is_err());

    let own = [Lesson::read(changed(LESSONS[0], &[("Two states", "Class 7")])).unwrap()];
    let work = Scene { lesson: "Class 7".to_owned(), ..answer(1, &[]) }.to_string();
    assert_eq!(mark(work.as_bytes(), &own).verdict, Ok(()));
    assert!(mark(work.as_bytes(), &[]).verdict.unwrap_err().contains("--lesson"));
}

#[test]
fn a_mistake_in_a_lesson_gets_its_line() {
    for (right, wrong, words) in [
        ("for 30 colour lamp", "for 30 colour lmap", "the nearest is lamp"),
        ("tap space", "tapp space", "the nearest is tap"),
        ("edit = \"lamp\"", "edit = \"light\"", "unknown kind"),
    ] {
        let text = changed(LESSONS[0], &[(right, wrong)]);
        let fault = Lesson::read(&text).unwrap_err();
        assert!(
            fault.cause.contains(words)
                && text.lines().nth(fault.line - 1).unwrap().contains(wrong),
            "{fault}"
        );
    }
    let endless = changed(LESSONS[0], &[("for 30", "for 900000")]);
    assert!(Lesson::read(endless).unwrap_err().cause.contains("at most 36000 ticks"));
}

fn awkward() -> Scene {
    let mut scene = answer(12, &[]);
    scene.rename_kind(0, "9fn");
    scene.rename_kind(1, "fn");
    scene.rename_state(0, "Dash", "\"); panic!(\"\\ */ \u{202e}");
    scene
}

fn all_as_rust() -> String {
    let module = |name: String, number, scene: &Scene| {
        format!("pub mod {name} {{\n{}}}\n", Lesson::numbered(number).unwrap().as_rust(scene))
    };
    let lessons =
        (1..=12).map(|number| module(format!("lesson_{number}"), number, &answer(number, &[])));
    lessons.chain([module("awkward".to_owned(), 12, &awkward())]).collect()
}

#[test]
fn each_answer_as_rust_compiles_and_is_the_same_machine() {
    assert!(all_as_rust() == include_str!("as_rust.rs"), "run the test rewrite_as_rust");
    let built: [Description; 13] = [
        as_rust::lesson_1::lamp_chart(),
        as_rust::lesson_2::guard_chart(),
        as_rust::lesson_3::light_chart(),
        as_rust::lesson_4::runner_chart(),
        as_rust::lesson_5::plate_chart(),
        as_rust::lesson_6::door_chart(),
        as_rust::lesson_7::spy_chart(),
        as_rust::lesson_8::game_chart(),
        as_rust::lesson_9::guard_chart(),
        as_rust::lesson_10::hero_chart(),
        as_rust::lesson_11::guard_chart(),
        as_rust::lesson_12::player_chart(),
        as_rust::awkward::fn_chart(),
    ];
    for (scene, built) in (1..=12).map(|number| answer(number, &[])).chain([awkward()]).zip(built) {
        let mut chart = scene.kinds[0].chart.clone();
        for state in &mut chart.states {
            state.cell = None;
        }
        assert_eq!(built, chart);
    }
    assert!(as_rust::lesson_1::machine(as_rust::lesson_1::lamp_chart()).unwrap().is_in("Off"));
}

#[test]
#[ignore = "writes the file that the test above compiles"]
fn rewrite_as_rust() {
    fs::write("tests/scenes/as_rust.rs", all_as_rust()).unwrap();
}
