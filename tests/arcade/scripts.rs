//! The scripts, against a package manager and a compiler that only take notes.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use tempfile::tempdir;

use crate::desktop::{Process, wait_until};

fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// What `scripts/packages test` asks apt to install, on a system with just these packages.
fn install_line(installed: &str) -> String {
    let folder = tempdir().unwrap();
    let notes = folder.path().join("notes");
    for (name, body) in [
        ("apt-get", format!("echo \"$@\" >{notes:?}")),
        ("dpkg-query", format!("case ' {installed} ' in *\" $3 \"*) echo 'installed ' ;; esac")),
        ("sudo", "exec \"$@\"".to_owned()),
        ("cargo", String::new()),
    ] {
        write_script(&folder.path().join(name), &body);
    }
    let path = format!("{}:/usr/bin:/bin", folder.path().display());
    let output = Command::new("scripts/packages").arg("test").env("PATH", path).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read_to_string(notes).unwrap()
}

#[test]
fn installing_removes_nothing_and_brings_no_second_sound_server() {
    for (installed, adds_pulseaudio) in [("", true), ("pipewire-pulse", false)] {
        let line = install_line(installed);
        let words: Vec<_> = line.split_whitespace().collect();
        assert!(words.contains(&"install") && words.contains(&"--no-remove"), "{line}");
        assert_eq!(words.contains(&"pulseaudio"), adds_pulseaudio, "{line}");
    }
}

#[test]
fn no_script_lets_apt_remove_a_package() {
    let mut installs = 0;
    for folder in ["scripts", ".ci", ".github/workflows"] {
        for entry in fs::read_dir(folder).unwrap() {
            let script = fs::read_to_string(entry.unwrap().path()).unwrap();
            let calls = script.lines().flat_map(|line| line.split(['&', ';', '|']));
            for call in calls.filter(|call| call.contains("apt-get ") || call.contains("apt ")) {
                let is_harmless = call.contains("command -v") || call.contains(" update");
                assert!(is_harmless || call.contains(" install -y -qq --no-remove "), "{call}");
                installs += usize::from(!is_harmless);
            }
        }
    }
    assert!(installs > 0);
}

#[test]
fn dev_restarts_the_game_after_a_good_edit_keeps_it_after_a_bad_one_and_ends_with_it() {
    let tools = tempdir().unwrap();
    let project = tempdir().unwrap();
    let [cargo, game, notes, quit] =
        ["cargo", "game", "notes", "quit"].map(|it| tools.path().join(it));
    write_script(
        &cargo,
        &format!(
            r#"grep -q good Cargo.toml || {{ echo error >>{notes:?}; exit 1; }}; echo '{{"executable":{game:?}}}'"#
        ),
    );
    write_script(
        &game,
        &format!(
            "trap 'echo stopped >>{notes:?}; exit' TERM; echo \"$1 $3\" >>{notes:?}
            while [ -e {notes:?} ] && [ ! -e {quit:?} ]; do sleep 0.05; done"
        ),
    );
    let save = |text: &str| fs::write(project.path().join("Cargo.toml"), text).unwrap();
    let noted = |lines: usize| {
        let read = || fs::read_to_string(&notes).unwrap_or_default();
        wait_until("the script", || read().lines().count() >= lines);
        // Files' times are coarse, and the next save must be later than this build.
        std::thread::sleep(std::time::Duration::from_millis(50));
        read()
    };

    save("good");
    let mut dev = Command::new(fs::canonicalize("scripts/dev").unwrap());
    dev.arg("--seed=7")
        .current_dir(&project)
        .env("PATH", format!("{}:/usr/bin:/bin", tools.path().display()));
    let mut dev = Process::start(dev.stderr(std::process::Stdio::null()));
    noted(1);
    save("bad");
    noted(2);
    save("good again");
    assert_eq!(noted(4), "--resume --seed=7\nerror\nstopped\n--resume --seed=7\n");
    fs::write(quit, "").unwrap();
    wait_until("the script to end", || dev.0.try_wait().unwrap().is_some());
    assert!(dev.0.wait().unwrap().success());
}
