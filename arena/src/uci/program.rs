//! An outside engine as data: the program, its arguments and its options, known by their content.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs};

use super::error::UciError;
use crate::identity::HASH_MARK;
use crate::{PlayerIdentity, digest};

/// Debian installs engines here, and leaves the folder off the PATH of root and of most CI jobs.
const GAMES_FOLDER: &str = "/usr/games";

/// Programs that only start or interpret another, by their names less any version or ending.
const INTERPRETERS: &[&str] = &[
    "bash",
    "cargo",
    "cmd",
    "dash",
    "docker",
    "dotnet",
    "env",
    "java",
    "nice",
    "node",
    "perl",
    "podman",
    "powershell",
    "pwsh",
    "py",
    "pypy",
    "python",
    "ruby",
    "sh",
    "ssh",
    "taskset",
    "timeout",
    "uv",
    "wine",
    "zsh",
];

/// All that `uci:` says of an engine, apart from its limits.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// A program that cannot be found is reported when it is started, like any that will not start.
    launch: Arc<Result<Launch, UciError>>,
    /// Names and values, in the order in which they are sent.
    pub(super) options: Vec<(String, String)>,
    /// Whether each game gets a new process.
    pub(crate) restarts: bool,
    /// The source that it was built from, which then stands for the hash of the program.
    pub(crate) source: Option<String>,
}

#[derive(Debug)]
struct Launch {
    binary: HashedFile,
    directory: PathBuf,
    args: Vec<String>,
    /// Scripts, networks and the like, by the argument or option value that names them.
    inputs: BTreeMap<String, HashedFile>,
    /// Those that `files=` names.
    files: Vec<HashedFile>,
}

#[derive(Debug)]
struct HashedFile {
    path: PathBuf,
    sha256: String,
    stamp: Option<(u64, SystemTime)>,
}

impl Program {
    /// Finds the program, and hashes it, `files`, and the files that its arguments and options name.
    pub(crate) fn locate(
        command: &str,
        directory: Option<&str>,
        args: Vec<String>,
        files: &[String],
        options: Vec<(String, String)>,
    ) -> Self {
        let launch = Launch::locate(command, directory, args, files, &options);
        Self { launch: Arc::new(launch), options, restarts: false, source: None }
    }

    pub(crate) fn with_option(&self, name: &str, value: &str) -> Self {
        let mut changed = self.clone();
        match changed.options.iter_mut().find(|(given, _)| given.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => changed.options.push((name.to_owned(), value.to_owned())),
        }
        changed
    }

    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Whether a process of `self` needs only `setoption` commands to become `other`.
    pub(super) fn differs_only_in_options(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.launch, &other.launch)
    }

    /// What decides its play. Paths are left out, so that a run can move to another machine.
    pub(crate) fn describe(&self, identity: &mut PlayerIdentity) {
        let Ok(launch) = &*self.launch else { return };
        let marked = |file: &HashedFile| format!("{HASH_MARK}{}", file.sha256);
        let by_content = |text: &str| launch.inputs.get(text).map_or(text.to_owned(), marked);
        for (flag, value) in launch.args.iter().map(|arg| split_flag(arg)) {
            identity.add_argument(&format!("{flag}{}", by_content(value)));
        }
        let mut hashes: Vec<_> = launch.files.iter().map(marked).collect();
        hashes.sort_unstable();
        identity.build.files = (!hashes.is_empty()).then(|| hashes.join(" "));
        identity.build.binary = self.source.clone().or_else(|| Some(marked(&launch.binary)));
        if self.restarts {
            identity.inputs.settings.insert("restart".to_owned(), "on".to_owned());
        }
        identity.inputs.settings.extend(self.options.iter().map(|(name, value)| {
            (format!("option.{}", name.to_ascii_lowercase()), by_content(value))
        }));
    }

    /// The program, and the files that it is known to read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.launch.iter().flat_map(Launch::hashed).map(|file| &*file.path)
    }

    /// Whether a script or an interpreter stands before the real engine, with no `files=`.
    pub(crate) fn hides_its_engine(&self) -> bool {
        let launch = self.launch.as_ref().as_ref();
        self.source.is_none()
            && launch.is_ok_and(|launch| launch.files.is_empty() && is_script(&launch.binary.path))
    }

    /// The same program, known by the hash of its file and not by its source.
    pub(crate) fn by_binary(&self) -> Self {
        Self { source: None, ..self.clone() }
    }

    /// Whether the two could be different engines though their hashes agree: one is not found, or
    /// they are scripts in different folders, each of which may start what lies beside it.
    pub(crate) fn may_differ_unseen_from(&self, other: &Self) -> bool {
        let (Ok(own), Ok(others)) = (&*self.launch, &*other.launch) else { return true };
        self.hides_its_engine() && own.folders() != others.folders()
    }

    /// The command that starts it, unless it has been rebuilt since it was hashed.
    pub(super) fn command(&self) -> Result<Command, UciError> {
        let launch = self.launch.as_ref().as_ref().map_err(Clone::clone)?;
        launch.hashed().try_for_each(HashedFile::check)?;
        let mut command = Command::new(&launch.binary.path);
        command.args(&launch.args).current_dir(&launch.directory);
        Ok(command)
    }
}

impl Launch {
    fn hashed(&self) -> impl Iterator<Item = &HashedFile> {
        self.inputs.values().chain(&self.files).chain([&self.binary])
    }

    /// Where it works, and where its program and its inputs lie.
    fn folders(&self) -> BTreeSet<PathBuf> {
        let files = self.inputs.values().chain([&self.binary]);
        let folders = files.filter_map(|file| file.path.parent()).chain([&*self.directory]);
        folders.map(|folder| folder.canonicalize().unwrap_or_else(|_| folder.into())).collect()
    }

    fn locate(
        command: &str,
        given_directory: Option<&str>,
        args: Vec<String>,
        files: &[String],
        options: &[(String, String)],
    ) -> Result<Self, UciError> {
        let named = Path::new(given_directory.unwrap_or("."));
        let directory = (path::absolute(named).ok().filter(|directory| directory.is_dir()))
            .ok_or_else(|| UciError::NoDirectory { directory: named.to_owned() })?;
        let binary = find(command, given_directory.map(|_| directory.as_path()))
            .ok_or_else(|| UciError::NotFound { command: command.to_owned() })?;

        let mut inputs = BTreeMap::new();
        for (context, text) in named_values(&args, options) {
            let path = directory.join(text);
            if path.is_file() && !is_log(context, &path) {
                inputs.insert(text.to_owned(), HashedFile::read(path)?);
            }
        }
        let files = files.iter().map(|file| HashedFile::read(directory.join(file)));
        let files = files.collect::<Result<_, _>>()?;
        Ok(Self { binary: HashedFile::read(binary)?, directory, args, inputs, files })
    }
}

/// Looks in the engine's own folder, then as a shell would. Links are not followed, because some
/// programs, such as the Python of a virtual environment, act on the name that they are called by.
fn find(command: &str, directory: Option<&Path>) -> Option<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    directory
        .and_then(|directory| which::which(directory.join(command)).ok())
        .or_else(|| which::which(command).ok())
        .or_else(|| which::which_in(command, Some(GAMES_FOLDER), &here).ok())
        .map(|found| here.join(found))
}

fn is_script(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = name.split(|letter: char| letter == '.' || letter.is_ascii_digit()).next();
    let mut start = [0; 2];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    (read.is_ok() && start == *b"#!")
        || name.ends_with(".bat")
        || name.ends_with(".cmd")
        || stem.is_some_and(|stem| INTERPRETERS.contains(&stem))
}

/// Cuts `--net=big.nnue` after its `=`. Any other argument is all value.
fn split_flag(arg: &str) -> (&str, &str) {
    arg.split_at(arg.find('=').filter(|_| arg.starts_with('-')).map_or(0, |at| at + 1))
}

/// Each text that may name a file, with the flag or option name that says what it is for.
fn named_values<'a>(
    args: &'a [String],
    options: &'a [(String, String)],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let earlier = std::iter::once("").chain(args.iter().map(String::as_str));
    let args = earlier.zip(args).map(|(earlier, arg)| match split_flag(arg) {
        ("", value) if earlier.starts_with('-') && !earlier.contains('=') => (earlier, value),
        flagged => flagged,
    });
    args.chain(options.iter().map(|(name, value)| (name.as_str(), value.as_str())))
}

/// An engine's own log grows as it plays, and hashing it would stop the run from continuing.
fn is_log(context: &str, path: &Path) -> bool {
    let context = context.to_ascii_lowercase();
    let words: Vec<_> =
        context.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let names_a_log = matches!(
        words[..],
        [.., "log" | "logfile" | "logpath" | "debuglog" | "debuglogfile"]
            | [.., "log", "file" | "filename" | "path" | "to"]
    );
    names_a_log || path.extension().is_some_and(|end| end == "log")
}

impl HashedFile {
    fn read(path: PathBuf) -> Result<Self, UciError> {
        let stamp = stamp(&path);
        match digest::of_file(&path) {
            Ok(sha256) => Ok(Self { path, sha256, stamp }),
            Err(error) => Err(UciError::Unreadable { path, cause: error.to_string() }),
        }
    }

    fn check(&self) -> Result<(), UciError> {
        if stamp(&self.path) == self.stamp || Self::read(self.path.clone())?.sha256 == self.sha256 {
            Ok(())
        } else {
            Err(UciError::Changed { path: self.path.clone() })
        }
    }
}

/// A file's size and date, which are quicker to compare than its content.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
