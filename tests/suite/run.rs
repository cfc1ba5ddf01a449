//! Runs the real binary, from the repository's root.

use std::io::Write;
use std::process::{Command, Stdio};

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary with `args`, which are split at spaces.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lightsout"));
    command.args(args.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("CLICOLOR_FORCE").env("COLUMNS", "100");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child =
        command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Outcome {
    feed(&mut command(args), input)
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().expect("no signal killed it"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Outcome {
    /// Standard output, after checking the exit status.
    #[track_caller]
    pub fn expect(self, code: i32) -> String {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks for exit status 2, no answer, and a message with each of `words`.
    #[track_caller]
    pub fn refused(&self, words: &[&str]) {
        assert_eq!(
            (self.code, self.stdout.as_str()),
            (2, ""),
            "expected {words:?}, got {}",
            self.stderr
        );
        words
            .iter()
            .for_each(|word| assert!(self.stderr.contains(word), "no {word:?} in {}", self.stderr));
    }
}

/// The first result that `attempt` gives as its seconds double. For a test that needs a search to
/// have got somewhere before it is stopped, however slow the machine is.
pub fn given_enough_time<T>(attempt: impl FnMut(f64) -> Option<T>) -> T {
    let seconds = std::iter::successors(Some(0.05), |seconds| Some(2.0 * seconds));
    seconds.take(12).find_map(attempt).expect("it gets there in the end")
}

/// A folder for a test's files, which is removed when dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

/// The names in a folder, sorted.
pub fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    itertools::sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
        .collect()
}

/// `sh` on a script, in which `lightsout` is the binary under test.
#[cfg(unix)]
pub fn shell(script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).env("PATH", path_with_binary());
    shell
}

/// `PATH`, with the binary under test first.
#[cfg(unix)]
fn path_with_binary() -> String {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_lightsout")).parent().unwrap();
    format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap())
}
