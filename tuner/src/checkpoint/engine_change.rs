//! A tuning outlives the engine that it began with.
//!
//! Its checkpoint keeps the settings of its first session. Those that describe the engine's build
//! may differ later, and the stored ranges and steps then hold, whatever the new defaults are.

use super::Settings;

/// What a build of the built-in engine brings with it. Its fingerprint changes with the others.
const BUILT_IN: [&str; 3] = ["start fingerprint", "start weights", "start network"];

/// Whether the two were made with different builds of an engine.
pub(crate) fn has_changed(stored: &Settings, now: &Settings) -> bool {
    let is_rebuilt = |(name, old): (&String, &String)| {
        let new = now.get(name).filter(|&new| new != old && name.starts_with("start "));
        new.is_some_and(|new| name == BUILT_IN[0] || without_hashes(new) == without_hashes(old))
    };
    stored.iter().any(is_rebuilt)
}

/// The settings that every build of the engine must agree on.
pub(crate) fn apart_from_the_build(settings: &Settings) -> Settings {
    let kept = settings.iter().filter(|(name, _)| !BUILT_IN.contains(&name.as_str()));
    kept.map(|(name, value)| (name.clone(), without_hashes(value))).collect()
}

/// An outside engine's program and files stand in its settings as `sha256:` and their hash.
fn without_hashes(value: &str) -> String {
    let mut parts = value.split("sha256:");
    let first = parts.next();
    let rest = parts.map(|part| part.get(64..).unwrap_or(part));
    first.into_iter().chain(rest).collect::<Vec<_>>().join("a file")
}
