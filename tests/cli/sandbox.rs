//! Runs the binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// A scratch folder in which commands run.
pub(crate) struct Sandbox {
    folder: TempDir,
}

/// What a finished command left behind.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for `line`, which is split into words as a shell would.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kingrace"));
        command.args(shell_words::split(line).unwrap()).current_dir(self.folder.path());
        command.env("KINGRACE_CACHE", self.path(".cache"));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs `line` after `setup`, a shell command such as `ulimit -f 8`.
    #[cfg(unix)]
    pub(crate) fn run_after(&self, setup: &str, line: &str) -> Ran {
        let script = format!("{setup}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kingrace")]).current_dir(self.folder.path());
        shell.output().unwrap().into()
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(0), "{line}: {ran:?}");
        ran.stdout
    }

    /// Runs a command that must succeed, with `--json`.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Runs a command that must be refused as bad input, with each of `words` in its message.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &[&str]) {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(2), "{line}: {ran:?}");
        for word in words {
            assert!(ran.stderr.contains(word), "{line}: no {word:?} in {}", ran.stderr);
        }
    }
}

/// kingrace's own engine as an outside one, with these further `keys`.
pub(crate) fn tunable_engine(keys: &str) -> String {
    let program = env!("CARGO_BIN_EXE_kingrace");
    format!(
        "'uci:cmd={program},args=uci --tunable,option.Evaluation=classical,option.Hash=1,{keys}'"
    )
}

/// A file under `tests/data`.
pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// Whether `program` succeeds with `args`. If not, the test says that it skips; in CI it fails.
pub(crate) fn available(program: &str, args: &[&str]) -> bool {
    let found = Command::new(program).args(args).output().is_ok_and(|ran| ran.status.success());
    if !found {
        let wanted = format!("{program} {}", args.join(" "));
        assert!(std::env::var_os("CI").is_none(), "CI must provide `{wanted}`");
        // Written past the test harness's capture, so that the skip shows in a passing run.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: this test needs `{wanted}`\n").as_bytes(),
        );
    }
    found
}
