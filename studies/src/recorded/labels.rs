//! Labels that name two players, and players that go by two labels.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kingrace_arena::Manifest;
use kingrace_arena::messages::listed;
use unicode_normalization::UnicodeNormalization;

/// Characters that take no room, and come along when a name is copied from a page.
const INVISIBLE: [char; 8] =
    ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// The new label of each player of one file that needs one.
pub(super) type Renaming = HashMap<String, String>;

/// For each file, labels for those of its players that share theirs with another engine.
pub(super) fn tell_apart(
    manifests: &[Option<Manifest>],
    warn: &mut dyn FnMut(String),
) -> Vec<Renaming> {
    let marked = |manifest: &Manifest, label: &str| {
        format!("{label}@{}", &manifest.fingerprint(label).unwrap_or_default()[..6])
    };
    let mut engines = BTreeMap::<&str, BTreeSet<String>>::new();
    for manifest in manifests.iter().flatten() {
        for label in manifest.labels() {
            engines.entry(label).or_default().insert(marked(manifest, label));
        }
    }
    engines.retain(|_, marks| marks.len() > 1);
    for (label, marks) in &engines {
        warn(format!(
            "{label:?} is not the same player in every manifest, so it counts as {}; --pool makes \
             them one",
            listed(&Vec::from_iter(marks.iter().cloned()))
        ));
    }
    let renaming = |manifest: &Manifest| {
        let shared = manifest.labels().filter(|label| engines.contains_key(label));
        shared.map(|label| (label.to_owned(), marked(manifest, label))).collect()
    };
    manifests.iter().map(|manifest| manifest.as_ref().map(renaming).unwrap_or_default()).collect()
}

/// Editors and spreadsheets change a name's capitals, spaces and accents, and make two players of one.
pub(super) fn warn_of_twins(labels: &[String], warn: &mut dyn FnMut(String)) {
    let plain = |label: &str| {
        let letters: String = label.nfkc().filter(|letter| !INVISIBLE.contains(letter)).collect();
        letters.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let mut seen = HashMap::new();
    let twins = labels.iter().find_map(|label| Some((seen.insert(plain(label), label)?, label)));
    if let Some((first, second)) = twins {
        warn(format!(
            "{first:?} and {second:?} count as two players; spell them alike if they are one"
        ));
    }
}

/// PGN that is not UTF-8 loses its accented letters, which can make one player of two.
pub(super) fn warn_of_lost_letters(labels: &[String], warn: &mut dyn FnMut(String)) {
    if let Some(label) = labels.iter().find(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
        warn(format!(
            "{label:?} has letters that are not UTF-8, and names that differ only in those count \
             as one; save the file as UTF-8 to keep them"
        ));
    }
}
