//! A desktop of the test's own: Xvfb, a window manager, real keys, and the program's log.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub const BINARY: &str = env!("CARGO_BIN_EXE_glass-arcade");
/// Only so that a broken test ends: nothing here passes or fails by being quick.
const PATIENCE: Duration = Duration::from_secs(90);

/// `cargo test` builds the examples beside the binary.
pub fn example(name: &str) -> PathBuf {
    Path::new(BINARY).with_file_name("examples").join(name)
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(30));
    }
}

pub struct Desktop {
    pub home: TempDir,
    display: String,
    _processes: Vec<Process>,
    /// Two software renderers on two cores would only slow each other down.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self {
            home: tempdir().unwrap(),
            display: format!(":{number}"),
            _processes: vec![server],
            _turn,
        };
        let manager =
            Process::start(desktop.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()));
        desktop._processes.insert(0, manager);
        wait_until("openbox", || {
            desktop.command("xdotool").arg("get_desktop").output().unwrap().status.success()
        });
        desktop
    }

    /// A command that sees this desktop, an empty folder, and nothing of the real user's.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let home = self.home.path();
        command
            .env_clear()
            .envs(std::env::vars().filter(|(name, _)| name == "PATH"))
            .current_dir(home);
        command
            .env("DISPLAY", &self.display)
            .envs(["HOME", "XDG_RUNTIME_DIR", "GLASS_ARCADE_HOME"].map(|it| (it, home)));
        command
    }

    pub fn run(&self, program: impl AsRef<Path>, line: &str) -> String {
        let output = self.command(program).args(line.split_whitespace()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts the arcade, and waits until its window has the focus.
    pub fn open(&self, program: impl AsRef<Path>, line: &str) -> Window<'_> {
        let mut command = self.command(program);
        command.env("RUST_LOG", "warn,glass_shell=debug,glass_host=debug");
        self.start(command.args(line.split_whitespace()), "pace:")
    }

    /// The same for an app of somebody else's, which is ready when it logs these words.
    pub fn open_app(&self, program: &Path, line: &str, ready: &str) -> Window<'_> {
        let name = program.file_name().unwrap().display();
        let mut command = self.command(program);
        command.env("RUST_LOG", format!("warn,{name}=info,glass_host=debug"));
        command.env("BEVY_ASSET_ROOT", std::env::current_dir().unwrap());
        self.start(command.args(line.split_whitespace()), ready)
    }

    fn start(&self, command: &mut Command, ready: &str) -> Window<'_> {
        let mut process = Process::start(command.env("NO_COLOR", "1").stderr(Stdio::piped()));
        let search = format!("search --sync --onlyvisible --pid {}", process.0.id());
        let (sender, log) = mpsc::channel();
        let lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        thread::spawn(move || lines.into_iter().try_for_each(|line| sender.send(line)));
        let mut window =
            Window { desktop: self, id: String::new(), process, log, seen: String::new() };
        window.wait_for(ready);
        window.id = self.run("xdotool", &search).trim().into();
        window.activate();
        window
    }

    /// Every tick of a replay in the home folder, which must match its checksums.
    pub fn simulate(&self, program: impl AsRef<Path>, file: &str) -> Vec<Value> {
        let out = self.run(program, &format!("simulate {file} --every 1"));
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    process: Process,
    log: mpsc::Receiver<String>,
    seen: String,
}

impl Window<'_> {
    /// Runs xdotool's commands.
    pub fn act(&self, line: &str) {
        self.desktop
            .run("xdotool", &line.replace("mousemove", &format!("mousemove --window {}", self.id)));
    }

    /// Gives it the focus.
    pub fn activate(&self) {
        self.desktop.run("xdotool", &format!("windowactivate --sync {}", self.id));
    }

    /// The rest of the line in which the log has had these words.
    pub fn said_after(&mut self, words: &str) -> String {
        wait_until(words, || self.has_said(words));
        self.seen.split_once(words).unwrap().1.lines().next().unwrap().to_owned()
    }

    /// Reads the log up to a line with these words.
    pub fn wait_for(&mut self, words: &str) -> String {
        let start = Instant::now();
        while let Ok(line) = self.log.recv_timeout(PATIENCE.saturating_sub(start.elapsed())) {
            self.seen += &format!("{line}\n");
            if line.contains(words) {
                return line;
            }
        }
        panic!("the log never said {words:?}:\n{}", self.seen);
    }

    /// Whether the log has had these words so far.
    pub fn has_said(&mut self, words: &str) -> bool {
        for line in self.log.try_iter() {
            self.seen += &format!("{line}\n");
        }
        self.seen.contains(words)
    }

    /// All of the log, up to a line with these words.
    pub fn log_until(&mut self, words: &str) -> &str {
        self.wait_for(words);
        &self.seen
    }

    /// Waits until the game has run at least this much longer.
    pub fn wait_ticks(&mut self, ticks: u32) {
        self.seen.extend(self.log.try_iter());
        let mut now = || self.wait_for("pace:").rsplit(' ').next().unwrap().parse::<u32>().unwrap();
        let start = now();
        while now() < start + ticks {}
    }

    /// Writes a picture of it in the home folder.
    pub fn photograph(&self, file: &str) {
        self.desktop.run("import", &format!("-window {} {file}", self.id));
    }

    /// The share of the window's pixels that are bright.
    pub fn brightness(&self) -> f32 {
        self.photograph("window.ppm");
        let line = "window.ppm -colorspace Gray -threshold 30% -format %[fx:mean] info:";
        self.desktop.run("convert", line).parse().unwrap()
    }

    /// The share of a part of the window, such as `60x60+0+0`, for which ImageMagick's `test` holds.
    pub fn share(&self, part: &str, test: &str) -> f32 {
        self.photograph("window.ppm");
        let line =
            format!("window.ppm -crop {part} -sample 50% -fx {test} -format %[fx:mean] info:");
        self.desktop.run("convert", &line).parse().unwrap()
    }

    /// Closes it as the window manager's button would.
    pub fn close(mut self) {
        // Openbox renews its shortcuts when a new keyboard first speaks, and may miss that press.
        wait_until("the window to close", || {
            self.act("key alt+F4 sleep 0.3");
            self.process.0.try_wait().unwrap().is_some()
        });
        assert!(self.ended().success());
    }

    /// Asks it to end, as a shutdown would.
    pub fn terminate(self) {
        assert!(self.signal("TERM").success());
    }

    pub fn signal(self, name: &str) -> ExitStatus {
        let kill = format!("kill -s {name} {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.ended()
    }

    /// Waits until it has this size.
    pub fn wait_for_size(&self, width: u32, height: u32) {
        wait_until(&format!("a window of {width} x {height}"), || {
            let geometry = self.desktop.run("xdotool", &format!("getwindowgeometry {}", self.id));
            geometry.contains(&format!("Geometry: {width}x{height}"))
        });
    }

    pub fn ended(mut self) -> ExitStatus {
        wait_until("the program to end", || self.process.0.try_wait().unwrap().is_some());
        self.seen.extend(self.log.iter());
        assert!(!self.seen.contains("panicked") && !self.seen.contains("ERROR"), "{}", self.seen);
        self.process.0.wait().unwrap()
    }
}
