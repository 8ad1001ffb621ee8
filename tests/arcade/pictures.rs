//! Reference pictures, so that a change to the look is noticed. Each is the last tick of a replay,
//! in a real window.

use std::{env, fs, path::Path};

use glass_arcade::kit::replay::Replay;

use crate::{
    desktop::{BINARY, Desktop},
    games,
};

/// The window above the hints and the timeline, at half size.
const CROP: &str = "-crop 1280x626+0+0 +repage -scale 50%";
/// Renderers round differently. A changed word is more than this many pixels.
const MOST_CHANGED_PIXELS: f32 = 12.0;
/// What no replay of the first release ends on.
const TYPED: [(&str, &str); 4] = [
    ("asteroids-ready", "game = 'asteroids'\nticks = 30"),
    ("invaders-ready", "game = 'invaders'\nticks = 30"),
    ("atoms-level", "game = 'atoms'\nmode = 'puzzle'\nticks = 30\noptions.level = 20"),
    (
        "statemachine-scroll",
        "game = 'statemachine'\nmode = 'scroll'\nticks = 300\ninput = [{ tick = 1, press = 'right' }]",
    ),
];

/// Each picture's name and replay.
fn scenes() -> Vec<(String, String)> {
    let mut scenes = Vec::new();
    for entry in fs::read_dir("tests/released/0.1.0/replays").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        scenes.push((name, fs::read_to_string(path).unwrap()));
    }
    scenes.extend(TYPED.map(|(name, keys)| (name.to_owned(), format!("format = 1\n{keys}"))));
    scenes
}

/// Leaves the picture in the desktop's home folder, as `taken.png`.
fn take(desktop: &Desktop, replay: &str) {
    let binary = env::var("GLASS_ARCADE_INSTALLED").unwrap_or(BINARY.into());
    fs::write(desktop.home.path().join("scene.toml"), replay).unwrap();
    let mut window = desktop.open(binary, "replay scene.toml");
    window.act("key bracketright bracketright bracketright");
    let end = Replay::parse(replay, &games()).unwrap().ticks();
    window.wait_for(&format!("0.0 ticks a second, at tick {end}"));
    window.photograph("window.ppm");
    desktop.run("convert", &format!("window.ppm {CROP} -strip taken.png"));
}

/// The scenes whose picture differs from the reference, after `on_change` has had the new one.
fn changed(on_change: impl Fn(&Path, &str)) -> Vec<String> {
    let desktop = Desktop::new();
    let home = desktop.home.path();
    let mut changed = Vec::new();
    for (name, replay) in scenes() {
        take(&desktop, &replay);
        let is_same =
            fs::copy(format!("tests/pictures/{name}.png"), home.join("known.png")).is_ok() && {
                let line = "taken.png known.png -compose difference -composite -separate \
                -evaluate-sequence max -threshold 10% -format %[fx:mean*w*h] info:";
                desktop.run("convert", line).parse::<f32>().unwrap() <= MOST_CHANGED_PIXELS
            };
        if !is_same {
            on_change(&home.join("taken.png"), &name);
            changed.push(name);
        }
    }
    changed
}

#[test]
fn every_game_looks_as_it_did() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let changed = changed(|taken, name| _ = fs::copy(taken, folder.join(format!("{name}.png"))));
    assert_eq!(changed, [""; 0], "the new pictures are in {folder:?}");
}

#[test]
fn render_draws_what_the_window_does() {
    let desktop = Desktop::new();
    let mut previous = None;
    for name in ["asteroids-arcade", "atoms-sandbox", "blocks-marathon"] {
        let replay =
            fs::read_to_string(format!("tests/released/0.1.0/replays/{name}.toml")).unwrap();
        take(&desktop, &replay);
        desktop.run(BINARY, &format!("render scene.toml --out {name}.png"));
        // The window has the timeline beneath the game, and hints over its foot.
        let difference = |drawn: &str| -> f32 {
            let line = format!(
                "( window.ppm -crop 1188x668+46+0 +repage -resize 320x180! ) ( {drawn}.png -resize 320x180! ) \
                 -compose difference -composite -crop 316x164+2+2 -format %[fx:mean] info:"
            );
            desktop.run("convert", &line).parse().unwrap()
        };
        assert!(difference(name) < 0.004, "{name}: {}", difference(name));
        assert!(previous.replace(name).is_none_or(|other| difference(other) > 0.02));
    }
}

#[test]
#[ignore = "retakes each reference picture that differs"]
fn retake() {
    let keep = |taken: &Path, name: &str| {
        fs::copy(taken, format!("tests/pictures/{name}.png")).unwrap();
    };
    println!("retaken: {:?}", changed(keep));
}
