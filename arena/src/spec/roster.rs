//! Players with names of the user's own, and keys for every player at once.
//!
//! Text goes in and text comes out. No file is read, and no program is looked for.

use std::collections::BTreeMap;
use std::path::{self, Path};

use kingrace_engine::Bot;

use super::error::Problem;
use super::grammar::Description;
use super::{BOT_KEYS, SpecError, engine, git, labels, outside, randomness, unknown_player};
use crate::Revision;

const LONGEST_NAME: usize = 100;
/// A player's own files. An outside engine's other paths start from its `dir=`.
const PATH_KEYS: [&str; 5] = ["weights", "net", "options", "dir", "repository"];
/// Setting either of two rival keys drops the other.
const RIVALS: [[&str; 2]; 2] = [["tc", "movetime"], ["eval", "net"]];

/// The named players of a project.
#[derive(Debug, Default)]
pub struct Roster {
    /// By their names in lower case.
    players: BTreeMap<String, (String, Description)>,
    /// The keys that every `git:` player starts from.
    engine: Description,
}

/// The keys of a built-in kind of player.
fn keys_of(kind: &str) -> Option<&'static [&'static str]> {
    match kind.to_lowercase().as_str() {
        "engine" => Some(engine::KEYS),
        "uci" => Some(outside::KEYS),
        "git" => Some(git::KEYS),
        "level" => Some(randomness::LEVEL_KEYS),
        bot => Bot::from_name(bot).map(|_| BOT_KEYS),
    }
}

impl Roster {
    /// Names the player `text`, whose paths start from `folder`.
    ///
    /// # Errors
    /// The name is unfit or taken, or the text names no built-in kind of player with its keys.
    pub fn add(&mut self, name: &str, text: &str, folder: &Path) -> Result<(), SpecError> {
        let player = self.checked(name, text).map_err(|problem| SpecError::new(name, problem))?;
        self.players.insert(name.to_lowercase(), (name.to_owned(), placed(player, folder)));
        Ok(())
    }

    /// Gives every `git:` player a key, such as `build`. Paths start from `folder`, which lies in
    /// the repository.
    ///
    /// # Errors
    /// It has no such key.
    pub fn add_engine_key(
        &mut self,
        key: &str,
        value: &str,
        folder: &Path,
    ) -> Result<(), SpecError> {
        let mut keys = Description { name: "git".to_owned(), settings: Vec::new() };
        keys.set(key, Some(value));
        let known =
            Vec::from_iter(git::KEYS.iter().copied().filter(|it| !["rev", "name"].contains(it)));
        keys.allow_only("it", &known).map_err(|problem| SpecError::new("[engine]", problem))?;
        if self.engine.get("repository").is_none() && keys.get("repository").is_none() {
            keys.set("repository", Some("."));
        }
        placed(keys, folder).settings.iter().for_each(|(key, it)| self.engine.set(key, Some(it)));
        Ok(())
    }

    fn checked(&self, name: &str, text: &str) -> Result<Description, Problem> {
        let is_fit = name.starts_with(char::is_alphanumeric)
            && name.chars().count() <= LONGEST_NAME
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_.+".contains(letter));
        if !is_fit {
            return Err(Problem::BadName);
        } else if keys_of(name).is_some() {
            return Err(Problem::NameTaken);
        } else if self.players.contains_key(&name.to_lowercase()) {
            return Err(Problem::NameTwice);
        }
        let player = Description::parse(text)?;
        let keys = keys_of(&player.name).ok_or_else(|| unknown_player(&player.name, &[]))?;
        player.allow_only("it", keys).map(|()| player)
    }

    /// Takes every named player's own time away, so that a run's clock is theirs.
    pub fn drop_clocks(&mut self) {
        for player in self.players.values_mut().map(|(_, it)| it).chain([&mut self.engine]) {
            RIVALS[0].iter().for_each(|key| player.set(key, None));
        }
    }

    /// The players of one run in full. Each `KEY=VALUE` of `each` goes to every player that takes
    /// the key, and whose text does not set it.
    ///
    /// # Errors
    /// A text is malformed or names nobody, or no kind of player has a key of `each`.
    pub fn resolve(&self, texts: &[String], each: &[String]) -> Result<Vec<String>, SpecError> {
        let shared = each.iter().map(|setting| {
            shared_setting(setting).map_err(|it| SpecError::new(&format!("--each {setting}"), it))
        });
        let shared = shared.collect::<Result<Vec<_>, _>>()?;
        let name = |text: &str| match Description::parse(text) {
            Ok(player) if player.is_git() => format!("git:{}", player.get("rev").unwrap_or("")),
            _ => text.split(':').next().unwrap_or_default().trim().to_lowercase(),
        };
        let resolved = |text: &String| {
            let has_namesake = texts.iter().any(|it| it != text && name(it) == name(text));
            let is_twin = texts.iter().filter(|it| *it == text).count() > 1;
            let place = texts.iter().take_while(|it| !std::ptr::eq(*it, text));
            let label = match (is_twin, has_namesake) {
                (true, _) => Some(format!("{text}#{}", 1 + place.filter(|it| *it == text).count())),
                (_, has_namesake) => has_namesake.then(|| text.clone()),
            };
            self.in_full(text, label, &shared).map_err(|problem| SpecError::new(text, problem))
        };
        texts.iter().map(resolved).collect()
    }

    /// `label` is for a named player whose name would not tell it apart.
    fn in_full(
        &self,
        text: &str,
        label: Option<String>,
        shared: &[Description],
    ) -> Result<String, Problem> {
        let typed = Description::parse(text)?;
        let named = self.players.get(&typed.name.to_lowercase());
        let mut player = match named {
            Some((_, player)) => player.clone(),
            None => Description { settings: Vec::new(), ..typed.clone() },
        };
        let names: Vec<&str> = self.players.values().map(|(name, _)| &**name).collect();
        let keys = keys_of(&player.name).ok_or_else(|| unknown_player(&typed.name, &names))?;
        if player.is_git() {
            let own = Description { name: player.name.clone(), ..self.engine.clone() };
            let own = std::mem::replace(&mut player, own);
            let revision = typed.get("rev").map(|it| match it {
                Revision::WORKING_TREE => "working-tree",
                name => name,
            });
            player.set("name", label.as_deref().or(revision).map(labels::printable).as_deref());
            overlay(&mut player, &own, false);
        } else if named.is_none() && shared.is_empty() {
            return Ok(text.to_owned());
        }
        if let Some((name, _)) = named {
            player.set("name", Some(label.as_ref().unwrap_or(name)));
        }
        let taken = shared.iter().filter(|setting| setting.allow_only("", keys).is_ok());
        for layer in taken.chain([&typed]) {
            let is_placed = named.is_some() && !player.is_git();
            overlay(&mut player, layer, is_placed);
        }
        Ok(player.to_string())
    }
}

fn shared_setting(text: &str) -> Result<Description, Problem> {
    let not_a_setting = || Problem::NotASetting { piece: text.to_owned() };
    let (key, value) = text.split_once('=').ok_or_else(not_a_setting)?;
    let setting =
        Description { name: String::new(), settings: vec![(key.trim().into(), value.into())] };
    let mut keys = [engine::KEYS, outside::KEYS, randomness::LEVEL_KEYS].concat();
    keys.sort_unstable();
    keys.dedup();
    setting.allow_only("a player", &keys).map(|()| setting)
}

fn overlay(player: &mut Description, layer: &Description, is_named: bool) {
    for rivals in RIVALS.iter().filter(|both| both.iter().any(|key| layer.get(key).is_some())) {
        rivals.iter().for_each(|key| player.set(key, None));
    }
    for (key, value) in &layer.settings {
        // A path that is typed starts from here, and a named engine works in its project's folder.
        let is_path =
            is_named && key.eq_ignore_ascii_case("cmd") && value.contains(path::is_separator);
        let absolute = path::absolute(value).ok().filter(|_| is_path);
        player.set(key, Some(absolute.as_deref().and_then(Path::to_str).unwrap_or(value)));
    }
}

/// The same player as seen from outside `folder`.
fn placed(mut player: Description, folder: &Path) -> Description {
    if player.name.eq_ignore_ascii_case("uci") && player.get("dir").is_none() {
        player.set("dir", Some("."));
    }
    // A revision works in its own checkout.
    let is_git = player.is_git();
    for (key, value) in &mut player.settings {
        let key = key.to_lowercase();
        if PATH_KEYS.contains(&&*key) && !(is_git && key == "dir") {
            *value = folder.join(&value).display().to_string();
        }
    }
    player
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(texts: &[&str], each: &[&str]) -> Vec<String> {
        let mut roster = Roster::default();
        roster.add("dev", "engine:nodes=9,tc=1,net=a.nnue", Path::new("up")).unwrap();
        let owned = |words: &[&str]| words.iter().map(|&it| it.to_owned()).collect::<Vec<_>>();
        let players = roster.resolve(&owned(texts), &owned(each)).unwrap();
        players.iter().map(|player| player.replace('\\', "/")).collect()
    }

    #[test]
    fn the_command_line_wins_over_each_and_each_over_the_file() {
        assert_eq!(
            resolved(&["dev:movetime=5", "engine:nodes=1", "runner"], &["nodes=7", "hash=2"]),
            [
                "engine:net=up/a.nnue,name=dev,nodes=7,hash=2,movetime=5",
                "engine:hash=2,nodes=1",
                "runner"
            ]
        );
    }

    #[test]
    fn one_name_used_twice_is_labelled_as_it_was_typed() {
        let labels = |texts| {
            let label =
                |text: String| Description::parse(&text).unwrap().get("name").unwrap().to_owned();
            resolved(texts, &[]).into_iter().map(label).collect::<Vec<_>>()
        };
        assert_eq!(labels(&["dev:nodes=5", "dev"]), ["dev:nodes=5", "dev"]);
        assert_eq!(labels(&["dev", "dev"]), ["dev#1", "dev#2"]);
    }
}
