use glass_kit::{
    prelude::*,
    replay::{Replay, ReplayError, Run},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::toy::{LAMP, STEP, game, games};

const CLEAN: &str = r#"format = 1
game = "toy"
mode = "walk"
seed = 7
ticks = 90
input = [
  { tick = 1, point = [360, 240] },
  { tick = 59, press = "step" },
  { tick = 59, release = "step" },
  { tick = 60, set = { stride = 2 } },
]

[options]
start = 18
"#;

fn read(text: impl AsRef<[u8]>) -> Result<Replay, ReplayError> {
    Replay::parse(text, &games())
}

#[test]
fn a_file_as_people_type_it_gives_the_clean_result() {
    let first = "  { tick = 1, point = [360, 240] },\n";
    let typed = [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', " # a comment\n"),
        CLEAN.to_uppercase(),
        CLEAN.replace("= 90", "= 90.0").replace("= 18", "= 1.8e1").replace("= 2 ", "= 2.0 "),
        CLEAN.replace("360", "360.2").replace("= 59", "= 59.0"),
        CLEAN.replace(first, "").replace("]\n\n", &format!("{first}]\n\n")),
    ];
    for text in typed {
        assert_eq!(read(&text), read(CLEAN), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap(), read(CLEAN).unwrap());
}

#[test]
fn a_mistake_is_named_with_its_place_and_what_is_valid() {
    for (right, wrong, message) in [
        ("seed", "sead", "line 4, column 8: unknown key \"sead\"; valid: format, game, mode"),
        ("format", "fromat", "line 1, column 10: unknown key \"fromat\""),
        ("\"toy\"", "\"boy\"", "line 2, column 8: unknown game \"boy\"; valid: toy"),
        ("\"walk\"", "\"run\"", "line 3, column 8: unknown mode \"run\"; valid: walk"),
        (
            "s = \"step",
            "s = \"stop",
            "line 8, column 24: unknown action \"stop\"; valid: step, lamp",
        ),
        ("start", "strat", "line 14, column 9: unknown option \"strat\"; valid: stride, start"),
        ("= 18", "= 101", "line 14, column 9: option start must be a whole number from 0 to 100"),
        ("= 2 ", "= nan ", "line 10, column 33: option stride must be a number from 0 to 10"),
        ("360", "nan", "line 7, column 24: point must be a number"),
        ("stride", "start", "line 10, column 32: option start is read only at the start"),
        ("tick = 1,", "tick = 0,", "line 7, column 12: tick must be a whole number from 1"),
        ("= 90", "= 5184001", "(a replay lasts at most 24 hours)"),
        ("format = 1", "format = 2\nnew = 1", "line 1, column 10: format 2 is newer"),
        ("seed = 7", "rules = 3", "line 4, column 9: this was recorded with version 3"),
        ("point =", "press = 'lamp', point =", "line 7, column 3: an event has exactly one of"),
        ("seed = 7", "seed =\u{a0}7", "retype '\\u{a0}' as a plain space or quote"),
        ("\"toy\"", "“toy”", "retype '“' as a plain space or quote"),
        ("ticks = 90", "", "the key ticks is missing"),
    ] {
        let error = read(CLEAN.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.contains(message), "{wrong}: {error}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    assert_eq!(read(vec![b'['; Replay::MOST_BYTES + 1]), Err(ReplayError::TooLarge));
}

#[test]
fn a_recording_cut_at_any_byte_is_refused() {
    let mut run = Run::of(read(CLEAN).unwrap());
    run.seek(90);
    let file = run.replay().to_string();
    for end in 0..file.trim_end().len() {
        assert!(read(&file[..end]).is_err(), "{}", &file[..end]);
    }
    assert_eq!(read(file), Ok(run.replay()));
}

#[test]
fn an_old_recording_keeps_its_version_of_the_rules() {
    let old = format!("rules = 1\n{CLEAN}\n[checksums]\nafter = []");
    assert!(read(old).unwrap().to_string().contains("rules = 1\n"));
    assert!(read(CLEAN).unwrap().to_string().contains("rules = 2\n"));
}

#[test]
fn an_event_after_the_end_is_warned_of_and_the_file_still_plays() {
    let (replay, warnings) =
        Replay::parse_with_warnings(CLEAN.replace("= 90", "= 59"), &games()).unwrap();
    assert!(replay.ticks() == 59 && replay.is_played());
    assert!(warnings[0].to_string().starts_with("line 10, column 3: this event is at tick 60"));
    assert_eq!(Replay::parse_with_warnings(CLEAN, &games()).unwrap().1, []);
}

#[test]
fn another_kind_of_file_is_said_not_to_be_a_replay() {
    let others: [&[u8]; 4] = [
        b"\x89PNG\r\n\x1a\n\0\0",
        b"<!doctype html>\n<p>A game</p>",
        b"format = 1\nmute = true",
        b"",
    ];
    for file in others {
        assert!(read(file).unwrap_err().to_string().contains("this is not a replay"), "{file:?}");
    }
    assert!(
        !read(CLEAN.replace("ticks =", "ticks:")).unwrap_err().to_string().contains("not a replay")
    );
}

#[test]
fn a_long_list_reads_the_same_in_either_form_and_a_mistake_in_it_has_its_line() {
    let head = "format = 1\ngame = 'toy'\nticks = 9\n";
    let each = |item: fn(u32) -> String| (0..5000).map(item).collect::<String>();
    let inline = each(|x| {
        format!("{{ tick = 1, point = [{x}, 0] }}, # ], [\n{{ tick = 2, set.stride = 1 }},\n")
    });
    let inline = format!("{head}Input = [\n{inline}]");
    let headed = each(|x| {
        format!(
            "[[input]]\ntick = 1\npoint = [{x}, 0]\n[[input]]\ntick = 2\n[input.set]\nstride = 1\n"
        )
    });
    let headed = format!("{head}{headed}[options]\nstart = 3");

    let written = read(&inline).unwrap().to_string();
    let points: Vec<_> = written.lines().filter(|line| line.contains("point")).collect();
    assert_eq!(
        points.join("\n") + "\n",
        each(|x| format!("  {{ tick = 1, point = [{x}, 0] }},\n"))
    );
    assert!(read(&headed) == read(&inline));
    for (file, place) in [(inline, "line 4005, column 28: "), (headed, "line 14006, column 16: ")] {
        for wrong in ["[2000, nan]", "[2000, ?]"] {
            let error = read(file.replace("[2000, 0]", wrong)).unwrap_err().to_string();
            assert!(error.starts_with(place), "{error}");
        }
    }
}

#[test]
fn a_file_of_millions_of_wrong_values_is_refused_in_little_memory() {
    for (start, item, end) in [
        ("input = [", "1,", "]"),
        ("input = [[", "1,", "]]"),
        ("other = [", "{a=1},", "]"),
        ("", "[[a.b.c.d]]\n", ""),
        ("", "\n", "?"),
    ] {
        let items = item.repeat((8 << 20) / item.len());
        let file = format!("format = 1\ngame = 'toy'\nticks = 9\n{start}{items}{end}");
        let heap = allocation_counter::measure(|| assert!(read(&file).is_err()));
        assert!(heap.bytes_max < 20 << 20, "{start}{item}: {heap:?}");
    }
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_recording_survives_its_file(
        seed: u64,
        motto in "(?s).{0,40}",
        deeds in prop::collection::vec((0..6u8, any::<f32>(), 0.0..10f32), 0..80),
    ) {
        let mut run = Run::new(&Setup::new(&game()).seeded(seed).with("motto", motto).unwrap());
        for (deed, anything, stride) in deeds {
            match deed {
                0 => run.simulation_mut().press(STEP),
                1 => run.simulation_mut().tap(LAMP),
                2 => run.simulation_mut().point(vec2(anything, -stride)),
                3 => run.simulation_mut().retune("stride", stride).unwrap(),
                _ => run.tick(),
            }
        }
        let replay = run.replay();
        let mut again = Run::of(read(replay.to_string()).unwrap());
        again.seek(replay.ticks());
        prop_assert_eq!(again.mismatch(), None);
        prop_assert_eq!(again.replay(), replay);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(
        damage in prop::collection::vec((0..CLEAN.len(), any::<u8>()), 1..4),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for (at, byte) in damage {
            bytes[at] = byte;
        }
        match read(&bytes) {
            Ok(replay) => prop_assert_eq!(read(replay.to_string()), Ok(replay)),
            Err(ReplayError::Fault(fault)) => prop_assert!((1..=18).contains(&fault.line)),
            Err(other) => prop_assert!(false, "{other}"),
        }
    }
}
