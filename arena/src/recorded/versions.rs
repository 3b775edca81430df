//! Which players of several runs are one version, whatever they were called.

use super::sources::Source;
use crate::manifest::Likeness;
use crate::{Format, Revision, RunFiles, digest};

/// One player with its limits, known by its content.
#[derive(Debug)]
pub struct Version {
    /// A digest that no other version has.
    pub fingerprint: String,
    /// The labels that it has had, the oldest first.
    pub labels: Vec<String>,
    /// The first commit that it was built from. Uncommitted changes give way to their commit.
    pub revision: Option<Revision>,
    /// The source and the place in its manifest of each of its appearances.
    appearances: Vec<(usize, usize)>,
}

/// Numbers the versions in the order of their first runs. In a match the opponent is the older.
pub(super) fn assign(sources: &mut [Source]) -> Vec<Version> {
    let mut versions: Vec<Version> = Vec::new();
    for number in 0..sources.len() {
        let Some(manifest) = &sources[number].manifest else { continue };
        let mut places: Vec<usize> = (0..manifest.labels().len()).collect();
        let mut own = places.clone();
        places.rotate_left(usize::from(manifest.format() != Format::RoundRobin));
        for place in places {
            let is_same = |&(source, other): &(usize, usize)| {
                let earlier =
                    sources[source].manifest.as_ref().expect("a version is from a manifest");
                let is_share = |it: &Source| {
                    it.is_pgn() || it.manifest.as_ref().is_some_and(|it| it.shard.is_some())
                };
                let both = [&sources[source], &sources[number]];
                let began_together = || {
                    let [first, second] = both.map(|it| RunFiles::of(&it.path).start_time());
                    first.is_some() && first == second
                };
                let is_one_run = earlier.identity == manifest.identity
                    && (both.into_iter().any(is_share) || began_together());
                match manifest.likeness(place, earlier, other) {
                    Likeness::Same => true,
                    Likeness::Unproven => is_one_run,
                    Likeness::Different => false,
                }
            };
            let known = versions.iter().position(|it| it.appearances.iter().all(is_same));
            own[place] = known.unwrap_or(versions.len());
            if known.is_none() {
                let mut fingerprint = manifest.player(place).digest();
                while versions.iter().any(|other| other.fingerprint == fingerprint) {
                    fingerprint = digest::short(fingerprint);
                }
                versions.push(Version {
                    fingerprint,
                    labels: Vec::new(),
                    revision: None,
                    appearances: Vec::new(),
                });
            }
            let (version, label) = (&mut versions[own[place]], manifest.label(place).to_owned());
            version.appearances.push((number, place));
            if version.revision.as_ref().is_none_or(|it| it.uncommitted) {
                version.revision = manifest.revision(&label).cloned();
            }
            version.labels.extend((!version.labels.contains(&label)).then_some(label));
        }
        sources[number].versions = own;
    }
    versions
}
