//! Hashes the source that decides the engine's moves, so that a run started with one engine is
//! never continued with another, and tells the code whether it is being optimised.

use std::fs;
use std::io;
use std::path::Path;

const PLAYING_CODE: [&str; 9] = [
    "src/board",
    "src/evaluation",
    "src/history.rs",
    "src/moves.rs",
    "src/network",
    "src/position.rs",
    "src/search",
    "src/variants/drawless",
    "src/variants/racing_kings",
];

fn main() -> io::Result<()> {
    // Without optimisation, each inlined copy of a function keeps stack slots of its own, and the
    // search's frames would grow until a thread's stack overflows.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let mut hash = 0xCBF2_9CE4_8422_2325;
    for path in PLAYING_CODE {
        println!("cargo::rerun-if-changed={path}");
        absorb(Path::new(path), &mut hash)?;
    }
    println!("cargo::rustc-env=KINGRACE_PLAYING_CODE={hash}");
    Ok(())
}

/// FNV-1a over a file or a folder. Comments and layout are left out, as they change no move.
fn absorb(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| absorb(entry, hash));
    }
    let bytes = match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => code(&fs::read_to_string(path)?, "//"),
        Some("toml") => code(&fs::read_to_string(path)?, "#"),
        Some("nnue") => fs::read(path)?,
        _ => Vec::new(),
    };
    for byte in bytes {
        *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    }
    Ok(())
}

fn code(source: &str, comment: &str) -> Vec<u8> {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with(comment));
    lines.flat_map(str::split_whitespace).flat_map(str::bytes).collect()
}
