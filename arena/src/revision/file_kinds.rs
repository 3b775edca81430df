//! What a file's name says of its part in an engine.

use std::path::Path;

const COMPILED: [&str; 19] = [
    "adb", "ads", "asm", "c", "cc", "cpp", "cs", "cxx", "d", "go", "h", "hh", "hpp", "hs", "inc",
    "nim", "pas", "rs", "zig",
];
const SCRIPTS: [&str; 8] = ["java", "jl", "js", "kt", "lua", "py", "rb", "ts"];
const DOCUMENTS: [&str; 9] = ["adoc", "gif", "html", "jpg", "md", "pdf", "png", "rst", "svg"];
/// What a command leaves behind, in formats that are seldom an engine's input.
const RESULTS: [&str; 8] = ["csv", "epd", "json", "log", "pgn", "started", "tsv", "txt"];

pub(super) fn extension(path: &str) -> &str {
    Path::new(path).extension().and_then(|it| it.to_str()).unwrap_or_default()
}

pub(super) fn is_source(path: &str) -> bool {
    COMPILED.iter().chain(&SCRIPTS).any(|&it| it == extension(path))
}

pub(super) fn is_output(path: &str) -> bool {
    DOCUMENTS.iter().chain(&RESULTS).any(|&it| it == extension(path)) || path.contains(".tuning/")
}

/// Whether a change to it could reach an engine only through its program.
pub(super) fn is_unread_in_play(path: &str) -> bool {
    COMPILED.iter().chain(&DOCUMENTS).any(|&it| it == extension(path))
        || [".git", "LICENSE", "COPYING"].iter().any(|start| path.starts_with(start))
}
