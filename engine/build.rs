//! Hashes the source that decides the engine's moves, so that a run started with one engine is
//! never continued with another, and tells the code whether it is being optimised.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

use fnv::FnvHasher;

/// The rules are not among these: tests pin them, and the search ranks moves in an order of its own.
const PLAYING_CODE: [&str; 7] = [
    "src/evaluation",
    "src/network",
    "src/ranking.rs",
    "src/score.rs",
    "src/search",
    "src/variants",
    "src/weights/margins.rs",
];

fn main() -> io::Result<()> {
    // Without optimisation, each inlined copy of a function keeps stack slots of its own, and the
    // search's frames would grow until a thread's stack overflows.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let mut hash = FnvHasher::default();
    for path in PLAYING_CODE {
        println!("cargo::rerun-if-changed={path}");
        absorb(Path::new(path), &mut hash)?;
    }
    println!("cargo::rustc-env=KINGRACE_PLAYING_CODE={}", hash.finish());
    Ok(())
}

/// Hashes a file or a folder. Comments, layout and test files are left out, as they change no move.
fn absorb(path: &Path, hash: &mut FnvHasher) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    let bytes = match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.ends_with("tests.rs") => Vec::new(),
        Some("rs") => code(&fs::read_to_string(path)?, "//"),
        Some("toml") => code(&fs::read_to_string(path)?, "#"),
        Some("nnue") => fs::read(path)?,
        _ => Vec::new(),
    };
    hash.write(&bytes);
    Ok(())
}

fn code(source: &str, comment: &str) -> Vec<u8> {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with(comment));
    lines.flat_map(str::split_whitespace).flat_map(str::bytes).collect()
}
