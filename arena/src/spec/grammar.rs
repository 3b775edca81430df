//! The text of a player: `NAME` or `NAME:key=value,key=value`.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::error::Problem;
use crate::messages::advice;

/// A player's name and settings, as typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Description {
    pub(crate) name: String,
    /// Keys and values in the order given. Keys keep their case, as UCI options need it.
    pub(crate) settings: Vec<(String, String)>,
}

impl Description {
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        let (name, mut rest) = text.split_once(':').unwrap_or((text, ""));
        let mut description = Self { name: name.trim().to_owned(), settings: Vec::new() };
        if description.is_git() {
            // A revision needs no key, and may have an `=` in its name.
            let (first, after) = rest.split_once(',').unwrap_or((rest, ""));
            if !first.starts_with("rev=") && !first.trim().is_empty() {
                description.set("rev", Some(first.trim()));
                rest = after;
            }
        }
        while !rest.trim().is_empty() {
            let (key, value, after) = next_setting(rest)?;
            if description.get(key).is_some() {
                return Err(Problem::RepeatedKey { key: key.to_owned() });
            }
            description.settings.push((key.to_owned(), value));
            rest = after;
        }
        Ok(description)
    }

    pub(crate) fn is_git(&self) -> bool {
        self.name.eq_ignore_ascii_case("git")
    }

    /// The value of `key`, in whatever letter case the key was typed.
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        let found = self.settings.iter().find(|(given, _)| given.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str())
    }

    /// Gives `key` this value, or none.
    pub(crate) fn set(&mut self, key: &str, value: Option<&str>) {
        self.settings.retain(|(given, _)| !given.eq_ignore_ascii_case(key));
        self.settings.extend(value.map(|value| (key.to_owned(), value.to_owned())));
        self.settings.sort_by_key(|(key, _)| key != "rev");
    }

    /// The value of `key` as a whole number within `range`.
    pub(crate) fn number(
        &self,
        key: &'static str,
        unit: &str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, Problem> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let remedy =
            format!("give a whole number of {unit} from {} to {}", range.start(), range.end());
        let number = value.parse().ok().filter(|number| range.contains(number));
        number.map(Some).ok_or_else(|| Problem::bad_value(key, value, remedy))
    }

    /// Refuses any key but those `known`. A known key `x.NAME` stands for all that start `x.`.
    pub(crate) fn allow_only(&self, player: &'static str, known: &[&str]) -> Result<(), Problem> {
        let is_known = |key: &str| {
            let key = key.to_lowercase();
            known.iter().any(|known| match known.strip_suffix("NAME") {
                Some(family) => key.len() > family.len() && key.starts_with(family),
                None => key == *known,
            })
        };
        match self.settings.iter().find(|(key, _)| !is_known(key)) {
            None => Ok(()),
            Some((key, _)) => {
                Err(Problem::UnknownKey { player, key: key.clone(), advice: advice(key, known) })
            }
        }
    }
}

/// Text that [`Description::parse`] reads as the same description.
impl Display for Description {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        for (place, (key, value)) in self.settings.iter().enumerate() {
            write!(out, "{}{key}=", if place == 0 { ':' } else { ',' })?;
            match value.contains([',', '"']) || value.trim() != value {
                true => write!(out, "\"{}\"", value.replace('"', "\"\""))?,
                false => out.write_str(value)?,
            }
        }
        Ok(())
    }
}

/// Splits off the first setting: its key, its value and the text after its comma.
fn next_setting(text: &str) -> Result<(&str, String, &str), Problem> {
    let piece = text.split(',').next().unwrap_or(text);
    let Some((key, _)) = piece.split_once('=').filter(|(key, _)| !key.trim().is_empty()) else {
        return Err(Problem::NotASetting { piece: piece.to_owned() });
    };
    let rest = text[key.len() + 1..].trim_start();
    let key = key.trim();
    let (value, after) = match rest.strip_prefix('"') {
        Some(quoted) => unquote(quoted).ok_or_else(|| Problem::Quotes { key: key.to_owned() })?,
        None => {
            let (value, after) = rest.split_once(',').unwrap_or((rest, ""));
            (value.trim_end().to_owned(), after)
        }
    };
    Ok((key, value, after))
}

/// Reads up to the closing quote, which must end the setting. A doubled quote stands for one.
fn unquote(mut text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    loop {
        let (part, after) = text.split_once('"')?;
        value.push_str(part);
        let Some(more) = after.strip_prefix('"') else {
            let after = after.trim_start();
            let after = if after.is_empty() { after } else { after.strip_prefix(',')? };
            return Some((value, after));
        };
        value.push('"');
        text = more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_go_in_any_case_and_values_keep_theirs() {
        let player = Description::parse("UCI:Cmd=C:/Fish.exe, option.Skill Level=3,").unwrap();
        assert_eq!(player.name, "UCI");
        assert_eq!(player.get("cmd"), Some("C:/Fish.exe"));
        assert_eq!(player.settings[1], ("option.Skill Level".to_owned(), "3".to_owned()));
    }

    #[test]
    fn quotes_protect_commas_and_quotes() {
        let player = Description::parse(r#"uci:args="-x=1,2 ""a b""",name=a=b"#).unwrap();
        assert_eq!(player.get("args"), Some(r#"-x=1,2 "a b""#));
        assert_eq!(player.get("name"), Some("a=b"));
        assert_eq!(Description::parse(&player.to_string()).unwrap(), player);
    }

    #[test]
    fn malformed_settings_are_named() {
        for (text, words) in [
            ("engine:5000", "\"5000\" is not key=value"),
            ("engine:=5", "is not key=value"),
            ("engine:name=a,b", "\"b\" is not key=value"),
            ("engine:name=\"open", "quotes in the value of \"name\""),
            ("engine:name=\"a\"b", "quotes in the value of \"name\""),
            ("engine:nodes=1,NODES=2", "\"NODES\" is given twice"),
        ] {
            let message = Description::parse(text).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
