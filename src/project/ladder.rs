//! A ladder: a project file that names a variant, and whose players are `level_1` to `level_5`.

use std::path::Path;

use clap::Command;
use kingrace_arena::{PlayerSpec, Roster, store};
use kingrace_engine::OwnLevel;
use kingrace_rules::{RulesFile, Variant};

use super::defaults::value_of;
use super::file::{self, Problem, ProjectFile};
use crate::exit::Failure;

const LEVELS: [&str; 5] = ["level_1", "level_2", "level_3", "level_4", "level_5"];
const EXAMPLE: &str = "\"level:sight=2+2,noise=100\"";

/// The game and the levels of the ladder at `path`. Its game must be `wanted`, if that is given.
pub(crate) fn read_ladder(
    path: &Path,
    wanted: Option<Variant>,
    program: &Command,
) -> Result<(Variant, [OwnLevel; 5]), Failure> {
    let failure = |problem| Failure::bad_input(format_args!("{}: {problem}", path.display()));
    let text = store::read_settings(path).map_err(|error| {
        failure(format!("{error}; give --ladder a file from `kingrace ladder`"))
    })?;
    let at_line = |problem| file::at_line(path, &text, problem);
    let folder = path.parent().unwrap_or(Path::new(""));
    let ladder = ProjectFile::parse(&text, folder, program).map_err(at_line)?;

    let (name, span) = value_of("variant", &ladder.defaults, &["play"]).ok_or_else(|| {
        failure("it names no game; add variant = \"NAME\" under [defaults]".to_owned())
    })?;
    let rules = own_rules(&ladder, folder).map_err(at_line)?;
    let variant = game_named(name, rules, wanted).map_err(|problem| at_line((span, problem)))?;

    if let Some(other) = ladder.names.iter().find(|it| !LEVELS.contains(&&**it.get_ref())) {
        let problem = format!("the page plays only level_1 to level_5; remove {other}");
        return Err(at_line((other.span(), problem)));
    }
    let mut levels = Vec::new();
    for name in LEVELS {
        let entry = ladder.names.iter().find(|it| it.get_ref() == name).ok_or_else(|| {
            failure(format!("it lacks {name}; add {name} = {EXAMPLE} under [players]"))
        })?;
        let level = level_named(name, &ladder.roster, variant);
        levels.push(level.map_err(|problem| at_line((entry.span(), problem)))?);
    }
    Ok((variant, levels.try_into().expect("there is one for each of the five names")))
}

/// The ladder's rules file. If the ladder has been moved away from it, `--rules` may stand in.
fn own_rules(ladder: &ProjectFile, folder: &Path) -> Result<Option<RulesFile>, Problem> {
    let Some((name, span)) = value_of("rules", &ladder.defaults, &["play"]) else {
        return Ok(None);
    };
    let path = folder.join(name);
    let rules = match store::read_settings(&path) {
        Ok(text) => {
            RulesFile::parse(&path.display().to_string(), &text).map_err(|it| it.to_string())
        }
        Err(_) if !path.exists() && RulesFile::installed().is_some() => return Ok(None),
        Err(error) => Err(format!("cannot read {path:?}: {error}. Mend the path, or add --rules")),
    };
    rules.map(Some).map_err(|problem| (span, problem))
}

fn game_named(
    name: &str,
    rules: Option<RulesFile>,
    wanted: Option<Variant>,
) -> Result<Variant, String> {
    let own = match rules.and_then(|file| file.variant(name)) {
        Some(defined) => Variant::Defined(defined.map_err(|error| error.to_string())?),
        None => name.parse::<Variant>().map_err(|error| error.to_string())?,
    };
    // Without --variant, the name may still stand for something else in the file of --rules.
    let namesake = || RulesFile::installed()?.variant(name)?.ok().map(Variant::Defined);
    match wanted.or_else(namesake) {
        Some(wanted) if wanted != own && wanted.to_string() == own.to_string() => Err(format!(
            "this ladder's {own} has other rules than that of --rules; give the same rules file, \
             or make a new ladder with `kingrace ladder`"
        )),
        Some(wanted) if wanted != own => Err(format!(
            "this ladder is for {own}, not {wanted}; play it with --variant {own}, or make one for \
             {wanted} with `kingrace ladder`"
        )),
        wanted => Ok(wanted.unwrap_or(own)),
    }
}

fn level_named(name: &str, roster: &Roster, variant: Variant) -> Result<OwnLevel, String> {
    let text =
        roster.resolve(&[name.to_owned()], &[]).map_err(|error| error.to_string())?.remove(0);
    // Reading any other kind of player would open its files and look for its program.
    let is_level = text.to_lowercase().starts_with("level:");
    let player = is_level.then(|| PlayerSpec::parse(&text, variant, None)).transpose();
    let level = player.map_err(|error| error.to_string())?.and_then(|it| it.own_level());
    level.ok_or_else(|| format!("the page cannot play this {name}; write it as {EXAMPLE}"))
}
