//! The description of a revision: `git:main,nodes=5000`. It is built, and then plays as `uci` does.

use std::path::{Component, Path, PathBuf};

use super::error::Problem;
use super::grammar::Description;
use super::{Kind, PlayerSpec, Signature, SpecError, outside};
use crate::clock::TimeControl;
use crate::revision::{Recipe, Repository};
use crate::{Pins, Revision, Rules, StartError, Stop};

/// Those of `uci`, and three of its own.
pub(super) const KEYS: &[&str] = &{
    let mut keys = [""; outside::KEYS.len() + 3];
    let (own, shared) = keys.split_at_mut(3);
    own.copy_from_slice(&["rev", "build", "repository"]);
    shared.copy_from_slice(outside::KEYS);
    keys
};

impl PlayerSpec {
    /// Builds a `git:` player if need be, and gives its description with the commit's hash for the
    /// revision's name. Any other description stays as it is. `notice` hears when a build begins.
    ///
    /// # Errors
    /// The description is wrong, there is no such revision, or its build fails.
    pub fn pinned(
        text: &str,
        pins: &mut Pins,
        notice: &mut dyn FnMut(&str),
    ) -> Result<String, SpecError> {
        let mut player = Description::parse(text).map_err(|it| SpecError::new(text, it))?;
        if !player.is_git() {
            return Ok(text.to_owned());
        }
        let label = player.get("name").unwrap_or(text).to_owned();
        let build = Build::of(&player, pins, notice).map_err(|it| SpecError::new(&label, it))?;
        player.set("rev", Some(&build.commit));
        Ok(player.to_string())
    }

    /// The commit that a `git:` player was built from.
    pub fn revision(&self) -> Option<&Revision> {
        self.build.as_deref().map(|build| &build.revision)
    }

    /// Where the checkout of a `git:` player has its own version of a file of the working tree.
    pub fn version_of(&self, file: &Path) -> Option<PathBuf> {
        let build = self.build.as_ref()?;
        Some(build.folder.join(build.repository.path_to(file)?))
    }

    /// Its weights, its network or its options, as the description names them.
    pub fn settings_files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether two revisions are one engine: they have the same files, or build the same program and
    /// differ only in documents and compiled sources. They must then search alike too, since the program
    /// may load a library that was built beside it.
    ///
    /// # Errors
    /// An engine will not start.
    pub fn is_same_engine_as(&self, other: &Self, rules: &Rules) -> Result<bool, StartError> {
        let by_binary = |player: &Self| {
            let kind = Kind::Uci(player.program()?.by_binary()).into();
            Some(Self { kind, ..player.clone() })
        };
        let binaries = by_binary(self).zip(by_binary(other));
        let reads_alike = || {
            let (own, trees) = (self.build.as_ref()?, [self.revision()?, other.revision()?]);
            own.repository.differ_in_play(trees.map(|it| &*it.tree)).ok().map(|differ| !differ)
        };
        if self.is_same_as(other, rules.variant) {
            return Ok(true);
        }
        let has_same_program =
            binaries.is_some_and(|(own, others)| own.is_same_as(&others, rules.variant));
        if !has_same_program || reads_alike() != Some(true) {
            return Ok(false);
        }
        let signatures =
            (self.signature(rules, &Stop::new())?, other.signature(rules, &Stop::new())?);
        Ok(matches!(signatures, (Signature::Of(own), Signature::Of(others)) if own == others))
    }
}

pub(super) struct Build {
    /// For uncommitted changes, the commit that holds them.
    commit: String,
    repository: Repository,
    revision: Revision,
    source: String,
    folder: PathBuf,
    program: PathBuf,
}

impl Build {
    fn of(
        player: &Description,
        pins: &mut Pins,
        notice: &mut dyn FnMut(&str),
    ) -> Result<Self, Problem> {
        player.allow_only("git", KEYS)?;
        let name = player.get("rev").filter(|it| !it.is_empty()).ok_or(Problem::NoRevision)?;
        let (Some(build), Some(cmd)) = (player.get("build"), inside(player, "cmd")?) else {
            return Err(Problem::NoRecipe);
        };
        inside(player, "dir")?;
        let place = player.get("repository").filter(|it| !it.is_empty()).unwrap_or(".");
        let repository = Repository::around(place.as_ref())?;
        let commit = pinned_commit(&repository, place, name, pins, notice)?;
        let (recipe, revision) = (Recipe { build, cmd }, repository.revision(&commit)?);
        let folder = recipe
            .built(&repository, &revision, &mut || notice(&format!("Building {revision}")))?;
        let program = recipe.program_in(&folder).unwrap_or_else(|| folder.join(cmd));
        Ok(Self { commit, source: recipe.source(&revision), repository, revision, folder, program })
    }
}

/// The commit that `name` stands for in the repository at `place`, which is looked up only once.
fn pinned_commit(
    repository: &Repository,
    place: &str,
    name: &str,
    pins: &mut Pins,
    notice: &mut dyn FnMut(&str),
) -> Result<String, Problem> {
    let pin = format!("{place}:{name}");
    let commit = match (pins.get(&pin), name.strip_prefix(Revision::MERGE_BASE_OF)) {
        (Some(commit), _) => repository.commit(commit)?,
        (_, Some(Revision::WORKING_TREE)) => {
            let changes =
                pinned_commit(repository, place, Revision::WORKING_TREE, pins, &mut |_| ())?;
            repository.merge_base(&changes)?
        }
        (_, Some(name)) => repository.merge_base(name)?,
        _ if name == Revision::WORKING_TREE => repository.snapshot(notice)?,
        _ => repository.commit(name)?,
    };
    pins.insert(pin, commit.clone());
    Ok(commit)
}

/// A path that leads out of the checkout would give every revision the same engine.
fn inside<'a>(player: &'a Description, key: &'static str) -> Result<Option<&'a Path>, Problem> {
    let Some(text) = player.get(key) else { return Ok(None) };
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let remedy = "give a path inside the checkout, from the root of the repository";
    match Path::new(text).components().all(stays) {
        true => Ok(Some(Path::new(text))),
        false => Err(Problem::bad_value(key, text, remedy)),
    }
}

/// The player is labelled with its revision's name.
pub(super) fn described(
    player: &Description,
    clock: Option<TimeControl>,
) -> Result<PlayerSpec, Problem> {
    let build = Build::of(player, &mut Pins::new(), &mut |_| ())?;
    let mut built = player.clone();
    KEYS[..3].iter().for_each(|key| built.set(key, None));
    built.set("cmd", Some(&build.program.to_string_lossy()));
    let directory = build.folder.join(player.get("dir").unwrap_or_default());
    built.set("dir", Some(&directory.to_string_lossy()));
    let spec = outside::described(&built, clock)?;
    let mut program = spec.program().expect("it is an outside engine").clone();
    program.source = Some(build.source.clone());
    let label = build.revision.name();
    Ok(PlayerSpec { label, kind: Kind::Uci(program).into(), build: Some(build.into()), ..spec })
}
