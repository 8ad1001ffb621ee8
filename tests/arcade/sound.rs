//! Real sound, recorded from the mixer's output through a null sink of the test's own.

use std::{env, fs, path::Path, process::Stdio};

use glass_arcade::kit::cue::Sound;

use crate::desktop::{BINARY, Desktop, Process, Window, example, wait_until};

/// PulseAudio or else PipeWire, whichever is installed, with a sink called `out` that the program
/// plays into.
fn start_sound_server(desktop: &Desktop) -> Vec<Process> {
    let succeeds = |program: &str, line: &str| {
        let output = desktop.command(program).args(line.split(' ')).output();
        output.is_ok_and(|output| output.status.success())
    };
    let start = |program: &str, line: &str| {
        Process::start(desktop.command(program).args(line.split_whitespace()).stderr(Stdio::null()))
    };
    let mut processes = Vec::new();
    if succeeds("pulseaudio", "--version") {
        processes
            .push(start("pulseaudio", "-n --exit-idle-time=-1 -L module-native-protocol-unix"));
    } else {
        // WirePlumber ends at once without a session bus, which it looks for in this place.
        let bus = desktop.home.path().join("bus");
        processes.push(start(
            "dbus-daemon",
            &format!("--session --address=unix:path={}", bus.display()),
        ));
        wait_until("the session bus", || bus.exists());
        processes.push(start("pipewire", ""));
        wait_until("pipewire", || desktop.home.path().join("pipewire-0").exists());
        processes.push(start("pipewire-pulse", ""));
        processes.push(start("wireplumber", ""));
    }
    let add_sink = "load-module module-null-sink sink_name=out norewinds=1";
    wait_until("the sound server", || succeeds("pactl", add_sink));
    wait_until("the sink", || succeeds("pactl", "set-default-sink out"));
    let alsa = "pcm.!default { type pulse device out }\nctl.!default pulse\n";
    fs::write(desktop.home.path().join(".asoundrc"), alsa).unwrap();
    processes
}

/// Plays a game, and returns the peak, from 0 to 1, of each tenth of a second that was heard.
fn listen(
    program: &Path,
    flags: &str,
    settings: &str,
    hands: impl FnOnce(&mut Window),
) -> Vec<f32> {
    let desktop = Desktop::new();
    let file = desktop.home.path().join("settings.toml");
    fs::write(file, format!("format = 1\n{settings}")).unwrap();
    record(&desktop, || {
        let mut window = desktop.open(program, flags);
        hands(&mut window);
        assert!(window.log_until("pace:").contains("sound: the device is open"));
        window.close();
    })
}

/// The same for whatever `play` does.
pub fn record(desktop: &Desktop, play: impl FnOnce()) -> Vec<f32> {
    let home = desktop.home.path();
    let _server = start_sound_server(desktop);
    let arguments = [
        "-d",
        "out.monitor",
        "--format=s16le",
        "--rate=44100",
        "--channels=2",
        "--latency-msec=50",
    ];
    let recorder = Process::start(
        desktop
            .command("parec")
            .args(arguments)
            .stdout(fs::File::create(home.join("heard")).unwrap()),
    );

    play();
    drop(recorder);
    let heard = fs::read(home.join("heard")).unwrap();
    let level = |bytes: &[u8; 2]| f32::from(i16::from_le_bytes(*bytes)).abs() / 32768.0;
    heard
        .chunks(4410 * 4)
        .map(|tenth| tenth.as_chunks().0.iter().map(level).fold(0.0, f32::max))
        .collect()
}

pub fn peak(heard: &[f32]) -> f32 {
    assert!(heard.len() > 10, "nothing was recorded");
    heard.iter().copied().fold(0.0, f32::max)
}

fn fire_and_thrust(window: &mut Window) {
    window.wait_for("pace:");
    window.act("key space keydown space keydown Up");
    window.wait_ticks(60);
}

/// `scripts/check-install` runs this on each binary that it installs.
#[test]
fn the_lone_binary_plays_with_sound_from_an_empty_folder() {
    let binary = env::var("GLASS_ARCADE_INSTALLED").unwrap_or(BINARY.into());
    assert!(peak(&listen(binary.as_ref(), "asteroids", "ambience = 0", fire_and_thrust)) > 0.05);
}

#[test]
fn a_games_own_wav_and_ogg_files_are_heard() {
    // A hop that lands on the first beetle. With real keys that would be luck.
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stomp.toml");
    let replay = "game = 'hopper'\nticks = 600
        input = [{ tick = 1, press = 'right' }, { tick = 76, press = 'hop' }]";
    fs::write(&file, format!("format = 1\n{replay}")).unwrap();
    let flags = format!("replay {}", file.display());
    let heard = listen(&example("hopper"), &flags, "ambience = 0", |window| {
        wait_until("a stomp", || window.has_said("sound: hopper/stomp.ogg"));
        assert!(window.has_said("sound: hopper/hop.wav") && !window.has_said("WARN glass"));
    });
    assert!(peak(&heard) > 0.05);
}

#[test]
fn mute_is_silent() {
    assert!(peak(&listen(&example("asteroids"), "", "mute = true", fire_and_thrust)) < 0.001);
}

#[test]
fn thousands_of_pops_a_second_stay_under_full_scale() {
    let storm = "--mode sandbox --set atoms=50000 --set sparks=500";
    let heard = listen(&example("atoms"), storm, "ambience = 0", |window| window.wait_ticks(150));
    assert!((0.03..0.99).contains(&peak(&heard)), "{heard:?}");
}

#[test]
fn with_no_sound_device_it_plays_in_silence_and_queues_nothing() {
    let desktop = Desktop::new();
    fs::write(desktop.home.path().join(".asoundrc"), "pcm.!default { type hw card 31 }\n").unwrap();
    let mut window = desktop.open(example("asteroids"), "--set invulnerable=true");
    fire_and_thrust(&mut window);
    window.act("key Escape");
    let log = window.log_until("screen: Pause");
    assert!(log.contains("GetReady → Playing") && !log.contains("sound: "), "{log}");
}

#[test]
fn every_sound_has_a_file_of_its_own_with_headroom() {
    let mut seen = Vec::new();
    for name in Sound::ALL.iter().map(|sound| sound.name()).chain(["ambience"]) {
        assert!(
            include_str!("../../crates/arcade/assets.rs").contains(&format!("\"{name}\"")),
            "{name}"
        );
        let file = hound::WavReader::open(format!("assets/sounds/{name}.wav")).unwrap();
        let samples: Vec<i16> = file.into_samples().map(Result::unwrap).collect();
        let peak = samples.iter().map(|it| it.unsigned_abs()).max().unwrap();
        assert!((500..=23_000).contains(&peak), "{name}: {peak}");
        assert!(!seen.contains(&samples), "{name}");
        seen.push(samples);
    }
}
