//! Each example in a real window, with real keys and clicks. What they did is read back from the
//! recording, which `simulate` also checks against the checksums of the live run.

use std::{fs, path::Path, process::Stdio};

use serde_json::Value;

use crate::{
    desktop::{BINARY, Desktop, Process, Window, example, wait_until},
    released::copy_folder,
};

/// Plays an example, and returns every tick of its run.
fn play(name: &str, flags: &str, hands: impl FnOnce(&mut Window)) -> Vec<Value> {
    let desktop = Desktop::new();
    let mut window = desktop.open(example(name), &format!("--seed 7 --record run.toml {flags}"));
    hands(&mut window);
    window.wait_ticks(0);
    let brightness = window.brightness();
    assert!((0.001..0.5).contains(&brightness), "{brightness} of the window is lit");
    window.close();
    desktop.simulate(example(name), "run.toml")
}

fn number(tick: &Value, field: &str) -> f64 {
    tick.pointer(field).and_then(Value::as_f64).unwrap()
}

#[test]
fn atoms_splits_at_a_click() {
    let ticks = play("atoms", "", |window| {
        window.act("mousemove 600 360 sleep 0.1 mousemove 640 360 click 1");
        window.wait_ticks(90);
    });
    assert_eq!(ticks.iter().find(|tick| tick["red"] != 0).unwrap()["red"], 3);
    assert!(number(ticks.last().unwrap(), "/blue") < 180.0);
}

#[test]
fn asteroids_starts_thrusts_and_fires() {
    let ticks = play("asteroids", "--set invulnerable=true", |window| {
        window.wait_for("pace:");
        window.act("key space");
        window.wait_for("GetReady → Playing");
        window.act("keydown Up keydown space");
        window.wait_ticks(45);
    });
    assert!((number(ticks.last().unwrap(), "/ship/vx") - 4.0).abs() < 0.001);
    assert!(ticks.iter().any(|tick| number(tick, "/shots") > 1.0));
}

#[test]
fn blocks_moves_a_piece_to_the_wall_and_drops_it() {
    let ticks = play("blocks", "--set queue=O --set gravity=false", |window| {
        window.wait_ticks(180);
        window.act("key Left Left Left Left space");
    });
    assert_eq!(ticks.last().unwrap()["cells"][19], "OO........");
}

#[test]
fn invaders_starts_and_scores() {
    let ticks = play("invaders", "", |window| {
        window.act("key space");
        window.wait_for("→ InGame");
        for _ in 0..5 {
            window.act("key space");
            window.wait_for("pace:");
        }
    });
    assert!(number(ticks.last().unwrap(), "/score") >= 10.0);
}

#[test]
fn the_lab_opens_on_patrol_and_tab_and_the_mouse_change_the_demo() {
    let ticks = play("statemachine", "", |window| {
        window.wait_for("Right → ");
        window.act("key Tab");
        window.wait_for("started: statemachine bounce");
        window.act("mousemove 700 22 sleep 0.2 click 1");
        window.wait_for("started: statemachine march");
    });
    assert_eq!(ticks[0]["fleet"]["state"], "MoveRight");
}

#[test]
fn pong_gets_the_inspector_and_rewind_for_free() {
    let ticks = play("pong", "", |window| {
        window.act("key F1 space");
        window.wait_for("Signal(Serve)");
        window.act("keydown BackSpace");
        window.wait_for("at tick 0");
        window.act("keyup BackSpace");
        window.wait_ticks(10);
    });
    assert!(ticks.iter().all(|tick| tick["state"] == "Serving"), "the serve was undone");
}

#[test]
fn a_player_rebinds_a_key_sets_a_score_quits_and_watches_it_at_the_next_start() {
    let desktop = Desktop::new();
    let mut window = desktop.open(BINARY, "");
    window.act("mousemove 1150 540 sleep 0.2 click 1");
    window.wait_for("screen: Settings");
    // The Controls tab, Blocks, and the key of its hard drop.
    window.act("key Right Right Right Return Down Left Left Left Return");
    window.wait_for("pressed: Blocks");
    window.act("key Down Down Down Down Down Down Return j");
    window.wait_for("bound: hard_drop to Key(KeyJ)");
    window.act("key Escape Up Up Up Up Return");
    window.wait_for("started: blocks marathon");
    window.wait_for("→ Playing");
    let scores = desktop.home.path().join("scores.toml");
    window.act("key --delay 60 --repeat 25 j");
    window.wait_for("Number 1 in the top ten");
    window.close();

    let scores = fs::read_to_string(scores).unwrap();
    let field = |key| scores.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    let replay = format!("replays/{}", field("replay = ").trim_matches('"'));
    let ticks = desktop.simulate(BINARY, &replay);
    let end = ticks.iter().find(|tick| tick["state"] == "GameOver").unwrap();
    assert_eq!(end["score"].to_string(), field("points = "));

    let mut window = desktop.open(BINARY, "blocks");
    assert!(window.log_until("pace:").contains("J Drop"));
    // Scores, in the pause menu, and its first row.
    window.act("key Escape Down Down Down Down Down Return Return");
    window.wait_for(&format!("pressed: 1. Player {}", field("points = ")));
    window.wait_for(&format!("tick {}: flow: Playing → GameOver", end["tick"]));
    assert!(!window.log_until("pace:").contains("may not show"));
    window.close();
}

#[test]
fn hints_name_the_letters_of_a_french_keyboard_before_any_key_is_pressed() {
    let desktop = Desktop::new();
    desktop.run("setxkbmap", "fr");
    fs::write(
        desktop.home.path().join("settings.toml"),
        "format = 1\nbindings.asteroids.thrust = 'KeyW'",
    )
    .unwrap();
    let mut window = desktop.open(example("asteroids"), "");
    assert!(window.log_until("pace:").contains("controls: Z Thrust"));
}

#[test]
fn losing_the_focus_pauses_and_a_signal_keeps_the_recording() {
    let desktop = Desktop::new();
    let mut window = desktop.open(example("blocks"), "--mode rain --record run.toml");
    window.act("getactivewindow windowminimize");
    window.wait_for("screen: Pause");
    fs::remove_file(desktop.home.path().join("run.toml")).ok();
    window.terminate();
    assert!(!desktop.simulate(BINARY, "run.toml").is_empty());
}

#[test]
fn no_gpu_is_a_plain_message() {
    let desktop = Desktop::new();
    let mut command = desktop.command(example("atoms"));
    let output = command
        .env("VK_ICD_FILENAMES", "none.json")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("no GPU was found") && !error.contains("panic"), "{error}");
    assert_eq!(output.status.code(), Some(1));
}

fn stored(desktop: &Desktop, file: &str) -> toml::Table {
    fs::read_to_string(desktop.home.path().join(file)).unwrap_or_default().parse().unwrap()
}

#[test]
fn a_home_folder_of_the_first_release_opens_whole_and_its_game_goes_on() {
    let desktop = Desktop::new();
    copy_folder(Path::new("tests/released/0.1.0/home"), desktop.home.path());
    let old_settings = stored(&desktop, "settings.toml");
    let old_scores = stored(&desktop, "scores.toml");

    let mut window = desktop.open(BINARY, "");
    window.act("key F9 Return");
    window.wait_for("pressed: Continue Blocks at 170");
    window.wait_for("started: blocks marathon with seed 3");
    window.wait_for("scores saved");
    window.act("key space");
    assert!(!window.log_until("pace:").contains("WARN glass_shell"));
    window.close();

    let mut settings = stored(&desktop, "settings.toml");
    assert_eq!(settings.insert("mute".into(), false.into()), Some(true.into()));
    assert_eq!(settings, old_settings);
    let scores = stored(&desktop, "scores.toml");
    assert_eq!(scores["stars"], old_scores["stars"]);
    for list in ["score", "unfinished"] {
        let (continued, others) = old_scores[list].as_array().unwrap().split_last().unwrap();
        assert_eq!(scores[list].as_array().unwrap().len(), others.len() + 1);
        for (index, old) in others.iter().enumerate() {
            for (key, value) in old.as_table().unwrap().iter().filter(|(key, _)| *key != "entry") {
                assert_eq!(&scores[list][index][key], value, "{key} in {old}");
            }
            desktop.run(BINARY, &format!("simulate replays/{}", old["replay"].as_str().unwrap()));
        }
        let now = &scores[list][others.len()];
        assert!(now["points"].as_integer() > continued["points"].as_integer(), "{now}");
        assert_eq!(now["name"].as_str(), Some("Zoë"));
    }
}

#[test]
fn a_closed_terminal_or_a_kill_leaves_the_score_the_game_and_the_recording() {
    for signal in ["HUP", "KILL"] {
        let desktop = Desktop::new();
        let mut window = desktop.open(example("blocks"), "--record run.toml");
        window.wait_for("→ Playing");
        window.act("key space");
        window.wait_for("→ Locked");
        if signal == "KILL" {
            window.wait_ticks(5 * 60);
        }
        assert_eq!(window.signal(signal).success(), signal == "HUP");
        let scores = stored(&desktop, "scores.toml");
        let replay = format!("replays/{}", scores["unfinished"][0]["replay"].as_str().unwrap());
        for file in [&replay, "run.toml"] {
            let end = desktop.simulate(BINARY, file).pop().unwrap();
            assert_eq!(end["score"].as_i64(), scores["score"][0]["points"].as_integer());
        }
    }
}

#[test]
fn the_window_keeps_its_size_between_starts_and_through_full_screen() {
    let desktop = Desktop::new();
    let window = desktop.open(example("blocks"), "");
    window.act("getactivewindow windowsize 1000 640");
    wait_until("the size to be kept", || stored(&desktop, "window.toml").contains_key("width"));
    window.act("key F11");
    window.wait_for_size(1400, 900);
    window.close();

    let window = desktop.open(example("blocks"), "");
    window.wait_for_size(1400, 900);
    window.act("key alt+Return");
    window.wait_for_size(1000, 640);
    window.close();
    desktop.open(example("blocks"), "").wait_for_size(1000, 640);
}

#[test]
fn a_window_wider_than_the_gpu_can_draw_does_not_end_the_game() {
    let desktop = Desktop::new();
    let mut window = desktop.open(example("blocks"), "");
    window.act("getactivewindow windowsize 20000 120");
    window.wait_ticks(60);
    window.terminate();
}

#[test]
fn a_name_is_pasted_from_another_program_and_cut_for_one() {
    let desktop = Desktop::new();
    fs::write(desktop.home.path().join("copied"), "Anna Ж\n").unwrap();
    let mut xclip = desktop.command("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "copied"]).stderr(Stdio::null());
    let _owner = Process::start(&mut xclip);
    let mut window = desktop.open(BINARY, "");
    window.act("mousemove 950 540 sleep 0.2 click 1");
    window.wait_for("screen: Scores");
    window.act("sleep 0.3 mousemove 1040 98 sleep 0.2 click 1");
    window.wait_for("screen: Name");
    window.act("key ctrl+v Home shift+Right ctrl+x End ctrl+v Return");
    window.wait_for("settings saved");
    assert_eq!(stored(&desktop, "settings.toml")["name"].as_str(), Some("nna ЖA"));
    assert_eq!(desktop.run("xclip", "-out -selection clipboard"), "A");
}

#[test]
fn hopper_scrolls_and_shows_its_own_pictures() {
    play("hopper", "", |window| {
        let frog_green = "g>0.8&&r>0.3&&r<0.42&&b>0.55&&b<0.66";
        wait_until("the frog", || window.share("64x50+168+560", frog_green) > 0.1);
        window.act("keydown Right");
        assert!(window.wait_for("mood: Walking → Charging").contains("Beetle "));
        window.wait_for("round: Playing → Over");
        // It was caught at about x = 900, where the camera holds it 120 right of the middle.
        wait_until("the frog", || window.share("64x50+728+560", frog_green) > 0.1);
    });
}

#[test]
fn resume_comes_back_to_the_same_tick_though_the_rules_have_changed() {
    let desktop = Desktop::new();
    let file = desktop.home.path().join("run.toml");
    let mut window = desktop.open(example("pong"), "--resume run.toml --seed 7");
    window.act("key space");
    window.wait_for("Serving → Rally");
    window.wait_ticks(120);
    window.terminate();
    let first = desktop.simulate(example("pong"), "run.toml");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("rival = 4.5", "rival = 0.0"))
        .unwrap();

    let mut window = desktop.open(example("pong"), "--resume run.toml");
    window.wait_for(&format!("0.0 ticks a second, at tick {}", first.len()));
    window.act("key backslash");
    window.wait_ticks(30);
    assert!(!window.has_said("WARN glass"));
    window.terminate();
    let second = desktop.simulate(example("pong"), "run.toml");
    assert!(second.len() > first.len());
    assert!(first.iter().zip(&second).any(|(then, now)| then["checksum"] != now["checksum"]));
    let serve = |ticks: &[Value]| ticks.iter().position(|tick| tick["state"] == "Rally");
    assert_eq!(serve(&second), serve(&first));
}
