//! The scripts, against a package manager that only takes notes.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use tempfile::tempdir;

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
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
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
