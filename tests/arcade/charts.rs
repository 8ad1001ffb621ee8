//! `chart` and `judge`, with no display.

use std::{fs, process::Command};

use glass_arcade::kit::document::packed::pack;
use glass_scenes::lesson::LESSONS;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::desktop::BINARY;

const DOOR: &str = "<scxml name='door'>
  <state id='Shut'><transition event='pull' target='Open'/></state>
  <state id='Open'>
    <onentry><send event='swing' delay='1s'/><log label='creak'/></onentry>
    <transition event='swing' target='Shut'/>
    <transition event='jam'><raise event='jam'/></transition>
  </state>
</scxml>";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn run(folder: &TempDir, line: &str) -> (i32, String, String) {
    let output = Command::new(BINARY)
        .args(line.split(' '))
        .current_dir(folder)
        .env_clear()
        .output()
        .unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn field(out: &str, name: &str) -> Value {
    out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].clone()).collect()
}

#[test]
fn chart_prints_a_line_for_the_start_and_each_step_in_either_format() {
    let folder = folder(&[("door.scxml", DOOR.as_bytes())]);
    fs::write(folder.path().join("door.toml"), run(&folder, "chart door.scxml --format toml").1)
        .unwrap();
    for file in ["door.scxml", "door.toml"] {
        let (status, out, _) = run(&folder, &format!("chart {file} pull +59 knock +1"));
        assert_eq!(
            (status, field(&out, "active")),
            (0, json!([["Shut"], ["Open"], ["Open"], ["Open"], ["Shut"]]))
        );
        assert_eq!(field(&out, "actions")[1], json!(["creak"]));
    }
    for (format, words) in [
        ("scxml", "<raise event=\"jam\"/>"),
        ("mermaid", "Shut --> Open : pull"),
        ("dot", "digraph"),
        ("svg", ">Open</text>"),
    ] {
        assert!(
            run(&folder, &format!("chart door.toml --format {format}")).1.contains(words),
            "{format}"
        );
    }
}

#[test]
fn chart_says_what_is_wrong_and_where() {
    let typo = DOOR.replace("target='Shut'", "target='Shutt'");
    let folder = folder(&[
        ("door.scxml", DOOR.as_bytes()),
        ("typo.scxml", typo.as_bytes()),
        ("huge.toml", &[b' '; (1 << 20) + 1]),
    ]);
    for (line, status, words) in [
        (
            "chart typo.scxml",
            1,
            "typo.scxml: line 5, column 5: unknown state \"Shutt\"; valid: Shut, Open; the nearest is Shut",
        ),
        ("chart door.scxml pull jam", 1, "never settles: it goes round Open → Open"),
        ("chart door.scxml +soon", 2, "a wait is"),
        ("chart huge.toml", 1, "limit of 1 MiB"),
    ] {
        let (code, _, error) = run(&folder, line);
        assert!(code == status && error.contains(words), "{line}: {code} {error}");
    }
}

#[test]
fn judge_gives_a_row_for_each_pupil_past_damaged_files_and_keeps_names_text() {
    let start = LESSONS[0].replacen("field", "lesson = 1\nauthor = 'NAME'\nfield", 1);
    let right =
        start.replace("name = \"On\"", "name = 'On'\narrows = { on = 'key space', to = 'Off' }");
    let link = format!(
        "[InternetShortcut]\r\nURL=https://school.example/#scene_file={}\r\n",
        pack(&right.replace("NAME", "Cy"))
    );
    let folder = folder(&[
        ("class/a.toml", right.replace("NAME", "=1+1, \"Ada\"").as_bytes()),
        ("class/b.toml", &[0xff, 0, 1]),
        ("class/cy/c.url", link.as_bytes()),
        ("class/d.toml", start.replace("NAME", "").as_bytes()),
        ("class/e.txt", &link.as_bytes()[..150]),
        ("class/.DS_Store", b""),
    ]);
    let (status, out, _) = run(&folder, "judge class");
    assert_eq!((status, field(&out, "passed")), (0, json!([true, false, true, false, false])));
    assert_eq!(field(&out, "name"), json!(["=1+1, \"Ada\"", "b", "Cy", "d", "e"]));
    assert_eq!(field(&out, "lesson"), json!([1, null, 1, 1, null]));
    assert!(
        out.contains("should be blue, but it was yellow, in On.") && out.contains("cut short"),
        "{out}"
    );

    let (_, out, _) = run(&folder, "judge class --format csv");
    assert_eq!(out.lines().count(), 6);
    assert!(out.contains("\"'=1+1, \"\"Ada\"\"\",\"1\",\"true\""), "{out}");
    assert_eq!(run(&folder, "judge clas").0, 1);
}
