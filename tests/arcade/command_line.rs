//! The binary with no display.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::UdpSocket,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::desktop::{BINARY, example};

const CLICK: &str = r#"format = 1
game = "atoms"
seed = 7
ticks = 900
input = [
  { tick = 1, point = [360, 240] },
  { tick = 59, press = "split" },
  { tick = 60, release = "split" },
]
"#;

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(line.split_whitespace())
        .current_dir(folder)
        .env_clear()
        .env("GLASS_ARCADE_HOME", folder.path());
    command
}

fn folder_with(file: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.toml"), file).unwrap();
    folder
}

/// The exit status, standard output and standard error of a command line, given `run.toml`.
fn run(line: &str, file: &str) -> (i32, String, String) {
    let output = command(&folder_with(file), line).output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn json_lines(line: &str, file: &str) -> Vec<Value> {
    let (status, out, error) = run(line, file);
    assert_eq!((status, error.as_str()), (0, ""));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn simulate_logs_each_line_once_and_the_sync_test_leaves_its_output_as_it_is() {
    let lines = json_lines("simulate run.toml --every 60 --log", CLICK);
    let first = lines[0]["log"].as_array().unwrap();
    assert!(
        first[0].as_str().unwrap().starts_with("tick 60: ")
            && first.iter().any(|it| it.to_string().contains("→"))
    );
    let parts: Vec<_> =
        lines.iter().flat_map(|line| line["log"].as_array().unwrap().clone()).collect();
    assert_eq!(json_lines("simulate run.toml --log", CLICK)[0]["log"], json!(parts));
    assert_eq!(run("simulate run.toml --sync-test", CLICK), run("simulate run.toml", CLICK));
}

#[test]
fn simulate_prints_the_last_tick_and_every_nth_once() {
    let ticks = |line| Vec::from_iter(json_lines(line, CLICK).iter().map(|it| it["tick"].clone()));
    assert_eq!(ticks("simulate run.toml"), [900]);
    assert_eq!(ticks("simulate run.toml --every 300"), [300, 600, 900]);
    assert_eq!(ticks("simulate run.toml --every 400"), [400, 800, 900]);
    let lines = json_lines("simulate run.toml --every 1", CLICK);
    assert_eq!([&lines[58]["red"], &lines[59]["red"], &lines[59]["blue"]], [0, 3, 180]);
}

#[test]
fn each_mode_reports_its_fields() {
    for (game, mode, fields) in [
        ("atoms", "classic", "/blue /red"),
        ("atoms", "sandbox", "/blue /red"),
        ("atoms", "puzzle", "/blue /red"),
        (
            "asteroids",
            "classic",
            "/ship/x /ship/y /ship/vx /ship/vy /ship/heading /meteors /shots /lives",
        ),
        ("asteroids", "arcade", "/ship/x /meteors /shots /lives"),
        ("blocks", "rain", "/cells/19 /landed /lines"),
        ("blocks", "marathon", "/cells/19 /landed /lines"),
        ("blocks", "sprint", "/cells/19 /landed /lines"),
        ("invaders", "arcade", "/fleet/x /fleet/y /fleet/state"),
        ("asteroids", "duel", "/meteors /players/0/score /players/1/lives /players/1/ship/x"),
        ("blocks", "versus", "/players/0/cells/19 /players/1/sent /players/1/incoming"),
        ("invaders", "together", "/fleet/x /players/0/score /players/1/lives"),
        ("statemachine", "march", "/fleet/x /fleet/y /fleet/state"),
        (
            "statemachine",
            "patrol",
            "/guard/x /guard/y /guard/state /runner/x /runner/y /runner/state",
        ),
        ("statemachine", "bounce", "/ball/x /ball/y"),
        ("statemachine", "status", "/bits"),
    ] {
        for ticks in [0, 10] {
            let file = format!("format = 1\ngame = '{game}'\nmode = '{mode}'\nticks = {ticks}");
            let line = json_lines("simulate run.toml", &file).remove(0);
            for field in fields.split(' ').chain(["/tick", "/state", "/score", "/checksum"]) {
                assert!(line.pointer(field).is_some_and(|it| !it.is_null()), "{field} in {line}");
            }
        }
    }
}

#[test]
fn list_gives_games_modes_actions_and_ranges() {
    let list = json_lines("list --json", "").remove(0);
    let atoms =
        list["games"].as_array().unwrap().iter().find(|game| game["name"] == "atoms").unwrap();
    let sandbox =
        atoms["modes"].as_array().unwrap().iter().find(|mode| mode["name"] == "sandbox").unwrap();
    let count =
        sandbox["options"].as_array().unwrap().iter().find(|it| it["name"] == "atoms").unwrap();
    assert_eq!([&count["default"], &count["max"]], [20_000, 5_000_000]);
    let modes = list["games"].as_array().unwrap().iter().flat_map(|it| it["modes"].as_array());
    let for_two = modes.flatten().filter(|mode| mode["players"] == 2);
    assert_eq!(Vec::from_iter(for_two.map(|mode| &mode["name"])), ["duel", "versus", "together"]);
    assert!(atoms["actions"].as_array().unwrap().contains(&json!("split")));
    assert!(run("list", "").1.contains("--mode marathon (default)"));
}

#[test]
fn diagram_and_completions_come_from_the_games() {
    let mermaid = run("diagram asteroids", "").1;
    let dot = run("diagram statemachine --mode march --format dot", "").1;
    assert!(mermaid.contains("stateDiagram") && mermaid.contains("GetReady"), "{mermaid}");
    assert!(mermaid.contains("flow (classic)") && mermaid.contains("flow (arcade)"), "{mermaid}");
    assert!(
        dot.starts_with("digraph") && dot.contains("MoveLeftDown") && !dot.contains("Circle"),
        "{dot}"
    );
    assert!(run("completions bash", "").1.contains("invaders"));
}

#[test]
fn wrong_usage_exits_with_2_and_names_what_is_valid() {
    for (line, message) in [
        ("atom", "unknown game \"atom\"; valid: asteroids, atoms, blocks, invaders, statemachine"),
        ("atoms --mode fast", "unknown mode \"fast\"; valid: classic, puzzle, sandbox"),
        ("atoms --set atom=3", "unknown option \"atom\"; valid: atoms"),
        ("atoms --mode sandbox --set atoms=5000001", "to 5000000, not \"5000001\""),
        ("asteroids --set invulnerable=maybe", "must be true or false"),
        ("atoms --set atoms", "write it as NAME=VALUE"),
        ("atoms --seed -1", "a seed is a whole number"),
        ("--mode classic", "needs a game"),
        ("--host 127.0.0.1:0", "needs a game"),
        ("atoms --host 127.0.0.1:0", "atoms has no mode for two players"),
        ("blocks --mode dig --host 127.0.0.1:0", "mode dig is for one player; for two: versus"),
        ("blocks --host 70000", "\"70000\" is not a port"),
        ("blocks --join 127.0.0.1", "is not an address with a port"),
        ("blocks --host 127.0.0.1:0 --join 127.0.0.1:1", "cannot be used with"),
        ("blocks --mode versus --set player2.level=3", "unknown option of handling"),
        ("simulate run.toml --every 0", "--every"),
        ("diagram atoms --format png", "mermaid, dot"),
    ] {
        let (status, out, error) = run(line, CLICK);
        assert!(
            status == 2 && out.is_empty() && error.contains(message),
            "{line}: {status} {error}"
        );
    }
}

#[test]
fn any_other_failure_exits_with_1_and_its_cause() {
    let misspelt = CLICK.replace("press", "pres");
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let in_use = format!("blocks --host {}", taken.local_addr().unwrap());
    let tampered = format!("{CLICK}[checksums]\nafter = [{{ tick = 70, checksum = '0' }}]");
    for (line, file, message) in [
        (
            "simulate run.toml",
            misspelt.as_str(),
            "run.toml: line 7, column 23: unknown key \"pres\"",
        ),
        ("replay run.toml", &misspelt, "run.toml: line 7"),
        ("simulate run.toml", &tampered, "first differs from its recording at tick 70"),
        ("simulate run.toml", &"#".repeat((32 << 20) + 1), "limit of 32 MiB"),
        ("simulate none.toml", "", "none.toml: "),
        ("--ghost run.toml", CLICK, "run.toml: mode classic of atoms has no ghosts"),
        ("blocks --ghost run.toml", CLICK, "run.toml: it is of atoms, not blocks"),
        (&in_use, "", "is in use by another program"),
        ("atoms --mode puzzle --set level_file=run.toml", "\n\ngoal =", "run.toml: line 3"),
        ("atoms --record no/such/folder.toml", "", "cannot record to no/such/folder.toml"),
        ("atoms --record .", "", "not an ordinary file"),
        #[cfg(target_os = "linux")]
        ("atoms", "", "there is no display"),
    ] {
        let (status, _, error) = run(line, file);
        assert!(
            status == 1 && error.contains(message) && !error.contains("panic"),
            "{line}: {status} {error}"
        );
    }
}

#[test]
fn a_file_that_says_something_else_than_was_meant_is_explained() {
    let puzzle = "atoms --mode puzzle --set level_file=run.toml";
    let level = "name = 'x'\nstars = [1, 1, 1]\n[atoms]\nat = [400, 200]\n";
    let by_name =
        "format = 1\ngame = 'atoms'\nmode = 'puzzle'\nticks = 1\noptions.level_file = 'a.toml'";
    for (line, file, status, message) in [
        (puzzle, level, 1, "line 3, column 1: write [[atoms]], with double brackets"),
        (puzzle, &format!("{level}[atoms]"), 1, "has double brackets: [[atoms]]"),
        (puzzle, "<html>", 1, "this is not a level"),
        ("simulate run.toml", "<html>", 1, "this is not a replay"),
        ("simulate run.toml", by_name, 1, "level_file is the text of the file and not its name"),
        ("simulate run.toml", &CLICK.replace("900", "59"), 0, "warning: run.toml: line 8"),
    ] {
        let (code, _, error) = run(line, file);
        assert!(code == status && error.contains(message), "{file}: {code} {error}");
        assert!(!error.contains("cut short"), "{error}");
    }
}

#[test]
fn no_control_character_of_a_file_or_an_argument_reaches_the_terminal() {
    let in_key = format!("{CLICK}[options]\n\"\\u001b[31m\" = 1\n\"\\u001B[31M\" = 1");
    for line in [
        "simulate run.toml",
        "simulate \x1b[31m",
        "atoms --record /\x1b[31m/a",
        "--\x1b[31m",
        "\x1b[31m",
    ] {
        let error = run(line, &in_key).2.to_lowercase();
        assert!(error.contains("u{1b}[31m") && !error.contains('\x1b'), "{line:?}: {error:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = folder_with(CLICK.replace("900", "900000"));
    let mut command = command(&folder, "simulate run.toml --every 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_program_with_one_game_needs_its_name_for_no_command() {
    let folder = folder_with("format = 1\ngame = 'pong'\nticks = 5");
    for (line, expected) in [
        ("diagram", "Serving --> Rally"),
        ("diagram --mode classic --format dot", "digraph"),
        ("list", "--mode classic"),
        ("simulate run.toml", "\"tick\":5"),
        ("completions bash", "complete -F _pong"),
    ] {
        let output = Command::new(example("pong"))
            .args(line.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().contains(expected), "{line}");
    }
    let (status, _, error) = run("diagram", "");
    assert!(status == 2 && error.contains("needs a game; valid: asteroids"), "{error}");
}

/// Each frame's hundredths of a second, as ImageMagick reads them.
fn delays(folder: &TempDir) -> Vec<u32> {
    let mut identify = Command::new("identify");
    let output =
        identify.args(["-format", "%T ", "clip.gif"]).current_dir(folder).output().unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect()
}

#[test]
fn a_clip_lasts_as_long_as_its_ticks_and_even_a_storm_stays_under_five_mib() {
    let storm = "format = 1\ngame = 'atoms'\nmode = 'sandbox'\nticks = 900\noptions = { atoms = 60000, sparks = 30 }";
    for (replay, flags, hundredths) in
        [(CLICK, "--from 60 --to 120", 105), (CLICK, "--to 0", 5), (storm, "", 1005)]
    {
        let folder = folder_with(replay);
        assert!(
            command(&folder, &format!("render run.toml --out clip.gif {flags}"))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(delays(&folder).iter().sum::<u32>(), hundredths);
        assert!(fs::metadata(folder.path().join("clip.gif")).unwrap().len() < 5 << 20);
    }
}

#[test]
fn render_names_what_it_cannot_do_and_leaves_an_earlier_file_alone() {
    let long = CLICK.replace("900", "200000");
    let altered =
        format!("{CLICK}checksums.after = [{{ tick = 60, checksum = '0123456789abcdef' }}]");
    for (replay, flags, status, cause) in [
        (&*long, "--out old.gif --from 0", 2, "the limit is 3600"),
        (CLICK, "--out old.gif --to 901", 2, "ends at tick 900"),
        (CLICK, "--out old.gif --from 9 --to 8", 2, "comes after"),
        (CLICK, "--out clip.mp4", 2, "must end in .png or .gif"),
        (CLICK, "--out nowhere/shot.PNG", 1, "nowhere/shot.PNG: "),
        (&altered, "--out old.gif", 1, "differs from its recording at tick 60"),
    ] {
        let folder = folder_with(replay);
        fs::write(folder.path().join("old.gif"), "old").unwrap();
        let output = command(&folder, &format!("render run.toml {flags}")).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && error.contains(cause), "{flags}: {error}");
        assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"old");
    }
}
