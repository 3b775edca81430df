//! A command names the files that it reads and writes before it works, and writes them here.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use kingrace_arena::recorded::{ReadError, Recorded};
use kingrace_arena::{PlayerSpec, RunFiles, store};

use crate::exit::Failure;
use crate::output;
use crate::project::Project;

/// Far more than any report of a study.
const MAX_REPORT_BYTES: u64 = 64 << 20;

/// Which file an output may take the place of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replaces {
    /// None.
    Nothing,
    /// A report of its own form, whose names end in one of these.
    Report(&'static [&'static str]),
    /// One that has this text, which shows that kingrace wrote it.
    Own(&'static str),
    /// One that is still as [`sealed`] made it.
    Unedited,
    /// Any but a run's. The user has asked for that, or the writer has a check of its own.
    Any,
    /// Any, since it belongs to the command's own run.
    OwnRun,
}

impl Replaces {
    /// The page or the Markdown of a study.
    pub(crate) const STUDY: Self = Self::Own("How this was made");

    pub(crate) fn if_asked(overwrite: bool) -> Self {
        if overwrite { Self::Any } else { Self::Nothing }
    }
}

/// The files of one command, each with the words for its role, such as `--pgn`.
pub(crate) struct Files {
    inputs: Vec<(&'static str, PathBuf)>,
    outputs: Vec<(&'static str, PathBuf, Replaces)>,
}

impl Files {
    pub(crate) fn of(project: &Project) -> Self {
        Self { inputs: Vec::new(), outputs: Vec::new() }
            .reading("the project file", &project.file)
            .reading("--rules", &project.rules)
    }

    pub(crate) fn reading(
        mut self,
        role: &'static str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        self.inputs.extend(paths.into_iter().map(|path| (role, path.as_ref().to_owned())));
        self
    }

    pub(crate) fn reading_games(self, recorded: &Recorded) -> Self {
        self.reading("a games file", recorded.sources.iter().map(|source| &source.path))
    }

    pub(crate) fn playing<'a>(self, players: impl IntoIterator<Item = &'a PlayerSpec>) -> Self {
        self.reading("a player's file", players.into_iter().flat_map(PlayerSpec::files))
    }

    pub(crate) fn writing(
        mut self,
        role: &'static str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        replaces: Replaces,
    ) -> Self {
        self.outputs
            .extend(paths.into_iter().map(|path| (role, path.as_ref().to_owned(), replaces)));
        self
    }

    pub(crate) fn writing_run(self, games: &Path) -> Self {
        let roles = ["its start time", "its notes", "its manifest", "the games file"];
        let is_anothers = RunFiles::around(games).is_some_and(|run| run.games != games);
        let replaces = if is_anothers { Replaces::Any } else { Replaces::OwnRun };
        let files = roles.into_iter().zip(RunFiles::of(games).all()).rev();
        // A name such as `..` has no files beside it, and is refused when it is opened.
        let files = files.filter(|_| games.file_name().is_some());
        files.fold(self, |files, (role, path)| files.writing(role, Some(path), replaces))
    }

    /// Refuses an output that is an input, another output, or a file that it must not replace.
    pub(crate) fn check(self) -> Result<(), Failure> {
        let Self { inputs: mut others, outputs } = self;
        for (role, path, _) in &outputs {
            if let Some((other, _)) = others.iter().find(|(_, other)| is_same_file(other, path)) {
                return Err(Failure::bad_input(format_args!(
                    "{other} and {role} are the same file, {path:?}; give each its own name"
                )));
            }
            others.push((role, path.clone()));
        }
        for (role, path, replaces) in outputs {
            if let Some(why) = refusal(&path, replaces) {
                return Err(Failure::bad_input(format_args!("{role}: {path:?} {why}")));
            }
        }
        Ok(())
    }
}

fn refusal(path: &Path, replaces: Replaces) -> Option<String> {
    let content = || {
        let mut bytes = Vec::new();
        let _ =
            File::open(path).and_then(|file| file.take(MAX_REPORT_BYTES).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let why = match replaces {
        Replaces::OwnRun => return None,
        _ if path.is_dir() || path.as_os_str().is_empty() => "is no file; give the name of one",
        _ if path.ancestors().skip(1).any(Path::is_file) => {
            "has a file in place of a folder; mend the path"
        }
        _ if RunFiles::around(&resolved(path)).is_some() => {
            "is a file of another run; give another name"
        }
        _ if !path.is_file() || store::is_stream(path) => return None,
        Replaces::Nothing => "exists; give another name, or --overwrite",
        _ if path.metadata().is_ok_and(|it| it.len() == 0) => return None,
        Replaces::Own(mark) if !content().contains(mark) => {
            "exists, and kingrace did not write it; move it away, or choose another folder"
        }
        Replaces::Unedited if !is_sealed(&content()) => {
            "exists, and is not as kingrace wrote it; move it away, or give another name"
        }
        Replaces::Report(endings) => {
            let is_named_so = path
                .extension()
                .is_none_or(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)));
            let is_report = |text: String| {
                text.starts_with("<!DOCTYPE html>")
                    || (text.starts_with("# ") && text.lines().nth(1) == Some(""))
            };
            let why = format!("exists, and is no report; give a name that ends in .{}", endings[0]);
            return (!is_named_so && !is_report(content())).then_some(why);
        }
        _ => return None,
    };
    Some(why.to_owned())
}

/// TOML under a comment with its checksum, so that a file which its user has edited is never replaced.
pub(crate) fn sealed(text: &str) -> String {
    let mut checksum = fnv::FnvHasher::default();
    checksum.write(text.as_bytes());
    format!("# Written by kingrace, checksum {:016x}. You may edit it.\n{text}", checksum.finish())
}

fn is_sealed(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(_, rest)| sealed(rest) == text)
}

/// The way to `path` from the folder of `file`.
pub(crate) fn seen_from(file: &Path, path: &Path) -> PathBuf {
    let (file, path) = (resolved(file), resolved(path));
    file.parent().and_then(|folder| pathdiff::diff_paths(&path, folder)).unwrap_or(path)
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    let are_files = first.is_file() && second.is_file();
    resolved(first) == resolved(second)
        || (are_files && same_file::is_same_file(first, second).unwrap_or(false))
}

/// Follows links as far as the path exists.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors()
        .find_map(resolve)
        .map_or_else(|| path.clone(), |found| found.components().collect())
}

/// Writes a file, whole or not at all, and its folder if that is missing. Without a path it writes
/// to standard output. An error that holds a [`Failure`] or a [`ReadError`] is that one.
pub(crate) fn write_with(
    path: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let written = match path {
        Some(path) => path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| store::write_whole_with(path, fill)),
        None => output::stream(fill),
    };
    let place = path.map_or("to standard output".to_owned(), |path| path.display().to_string());
    let cause = |error: io::Error| {
        error.downcast().or_else(|it| it.downcast::<ReadError>().map(Failure::from))
    };
    written.map_err(|error| {
        cause(error)
            .unwrap_or_else(|it| Failure::broken(format_args!("cannot write {place}: {it}")))
    })
}

pub(crate) fn write(path: &Path, content: &str) -> Result<(), Failure> {
    write_with(Some(path), |file| file.write_all(content.as_bytes()))
}
