//! The outside programs that tests run: the misbehaving engine, real engines and python-chess.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::sandbox::{Sandbox, available};

/// `cargo test` builds examples, but not when it is told which targets to test.
pub(crate) static MISBEHAVING: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_BIN_EXE_kingrace")).parent().unwrap();
    let path = folder.join("examples/misbehaving").with_extension(std::env::consts::EXE_EXTENSION);
    if !path.exists() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--example", "misbehaving"]);
        cargo.args(folder.ends_with("release").then_some("--release"));
        assert!(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    }
    path
});

/// A player, quoted for a command line: `program` with `settings`.
pub(crate) fn uci(program: impl AsRef<Path>, settings: &str) -> String {
    let player = format!("uci:cmd=\"{}\",{settings}", program.as_ref().display());
    shell_words::quote(&player).into_owned()
}

/// The misbehaving engine as a player. Its processes leave their ids in the folder `pids`.
pub(crate) fn misbehaving(args: &str, settings: &str) -> String {
    uci(&*MISBEHAVING, &format!("args=--pids pids {args},{settings}"))
}

/// A real engine, on the PATH or where Debian puts it.
pub(crate) fn real_engine(name: &str) -> Option<String> {
    let debian = format!("/usr/games/{name}");
    let program = if Path::new(&debian).exists() { &debian } else { name };
    available(program, &["quit"]).then(|| name.to_owned())
}

pub(crate) fn has_python_chess() -> bool {
    available("python3", &["-c", "import chess"])
}

impl Sandbox {
    /// Runs a script of `tests/python` that must succeed, and returns its standard output.
    #[track_caller]
    pub(crate) fn python(&self, script: &str, args: &[&str]) -> String {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python").join(script);
        let mut python = Command::new("python3");
        // The scripts check with `assert`, which this variable would switch off.
        python
            .arg("-B")
            .arg(script)
            .args(args)
            .env_remove("PYTHONOPTIMIZE")
            .current_dir(self.path(""));
        let ran = python.output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap().trim().to_owned()
    }

    /// One column of a games file.
    pub(crate) fn cells(&self, name: &str, column: &str) -> Vec<String> {
        let rows = csv::Reader::from_path(self.path(name)).unwrap().into_deserialize();
        rows.map(|row: Result<BTreeMap<String, String>, _>| row.unwrap()[column].clone()).collect()
    }

    /// The ids of all the processes that the misbehaving engine has had here.
    pub(crate) fn engine_ids(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.path("pids")).into_iter().flatten();
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// Waits until none of those processes runs. Only Linux is asked.
    #[track_caller]
    pub(crate) fn assert_no_engine_is_left(&self) {
        // A zombie has no command line.
        let runs = |id: &String| {
            let command = std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default();
            String::from_utf8_lossy(&command).contains("misbehaving")
        };
        assert!(!self.engine_ids().is_empty());
        eventually("every engine has ended", || !self.engine_ids().iter().any(runs));
    }
}

/// Waits for something that another process is to bring about, for far longer than that takes.
#[track_caller]
pub(crate) fn eventually(what: &str, has_happened: impl Fn() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("waited in vain until {what}");
}
