//! The options that an engine declares, and the values that they accept.

/// One `option` line of an engine's handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeclaredOption {
    /// The engine's own spelling. Names are compared without regard to case.
    pub name: String,
    /// Its type, default and range.
    pub kind: OptionKind,
}

/// The five types of UCI option.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number.
    Spin {
        /// The value at the start.
        default: i64,
        /// The lowest value allowed.
        min: i64,
        /// The highest value allowed.
        max: i64,
    },
    /// True or false.
    Check {
        /// The value at the start.
        default: bool,
    },
    /// One of a list.
    Combo {
        /// The value at the start.
        default: String,
        /// The values allowed.
        choices: Vec<String>,
    },
    /// An action without a value.
    Button,
    /// Any text. An option whose declaration makes no sense is taken for this.
    Text {
        /// The value at the start.
        default: String,
    },
}

/// How UCI spells an empty text.
const EMPTY: &str = "<empty>";

impl DeclaredOption {
    /// Reads the words after `option`. Names and values may hold spaces.
    pub(super) fn parse(words: &[&str]) -> Option<Self> {
        let words = words.strip_prefix(&["name"])?;
        let is_type = |pair: &[&str]| {
            matches!(pair, ["type", "spin" | "check" | "combo" | "button" | "string"])
        };
        let at = words.windows(2).position(is_type).filter(|&at| at > 0)?;
        let details = &words[at + 2..];
        let after = |key: &str| details.iter().skip_while(|&&word| word != key).nth(1).copied();
        let number = |key: &str| after(key)?.parse().ok();
        let text = |words: &[&str]| words.strip_prefix(&["default"]).unwrap_or(words).join(" ");
        let kind = match (words[at + 1], number("default"), number("min"), number("max")) {
            ("spin", Some(default), Some(min), Some(max)) => OptionKind::Spin { default, min, max },
            ("spin", ..) => OptionKind::Text { default: after("default").unwrap_or("").to_owned() },
            ("check", ..) => OptionKind::Check {
                default: after("default").is_some_and(|word| word.eq_ignore_ascii_case("true")),
            },
            ("combo", ..) => {
                let mut parts = details.split(|&word| word == "var");
                let default = text(parts.next()?);
                OptionKind::Combo { default, choices: parts.map(|part| part.join(" ")).collect() }
            }
            ("button", ..) => OptionKind::Button,
            _ => OptionKind::Text { default: text(details) },
        };
        Some(Self { name: words[..at].join(" "), kind })
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        let words = name.split_ascii_whitespace().map(str::to_ascii_lowercase);
        words.eq(self.name.split(' ').map(str::to_ascii_lowercase))
    }

    /// The `setoption` command for `value`, or else the values that the option accepts.
    pub(super) fn command(&self, value: &str) -> Result<String, String> {
        let lower_case = value.to_ascii_lowercase();
        let value = match &self.kind {
            OptionKind::Spin { min, max, .. } => (value.parse::<i64>().ok())
                .filter(|number| (min..=max).contains(&number))
                .ok_or_else(|| format!("a whole number from {min} to {max}"))?
                .to_string(),
            OptionKind::Check { .. } if matches!(&*lower_case, "true" | "false") => lower_case,
            OptionKind::Check { .. } => return Err("true or false".to_owned()),
            OptionKind::Combo { choices, .. } => (choices.iter())
                .find(|choice| choice.eq_ignore_ascii_case(value))
                .ok_or_else(|| format!("one of {}", choices.join(", ")))?
                .clone(),
            OptionKind::Button if matches!(&*lower_case, "" | "true") => {
                return Ok(format!("setoption name {}", self.name));
            }
            OptionKind::Button => return Err("only true, which presses this button".to_owned()),
            OptionKind::Text { .. } => value.to_owned(),
        };
        Ok(self.unchecked_command(&value))
    }

    pub(super) fn unchecked_command(&self, value: &str) -> String {
        let value = if value.is_empty() { EMPTY } else { value };
        format!("setoption name {} value {value}", self.name)
    }

    /// The command that restores the default. A button has none.
    pub(super) fn reset_command(&self) -> Option<String> {
        let default = match &self.kind {
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Check { default } => default.to_string(),
            OptionKind::Combo { default, .. } | OptionKind::Text { default } => default.clone(),
            OptionKind::Button => return None,
        };
        Some(self.unchecked_command(&default))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(line: &str) -> DeclaredOption {
        DeclaredOption::parse(&line.split_whitespace().collect::<Vec<_>>()).unwrap()
    }

    /// The declarations and the commands are the specification's examples.
    #[test]
    fn each_type_is_set_as_the_specification_shows() {
        for (declaration, value, command) in [
            ("name Nullmove type check default true", "TRUE", "Nullmove value true"),
            ("name Selectivity type spin default 2 min 0 max 4", "3", "Selectivity value 3"),
            (
                "name Style type combo default Normal var Solid var Normal var Risky",
                "risky",
                "Style value Risky",
            ),
            ("name Clear Hash type button", "true", "Clear Hash"),
            (r"name NalimovPath type string default c:\", r"d:\tb", r"NalimovPath value d:\tb"),
            ("name NalimovPath type string default <empty>", "", "NalimovPath value <empty>"),
        ] {
            assert_eq!(
                declared(declaration).command(value),
                Ok(format!("setoption name {command}"))
            );
        }
    }

    #[test]
    fn a_refused_value_comes_with_the_accepted_ones() {
        let spin = declared("name Contempt type spin default 24 min -100 max 100");
        assert_eq!(spin.kind, OptionKind::Spin { default: 24, min: -100, max: 100 });
        for value in ["101", "-101", "1.5", "x", ""] {
            assert_eq!(spin.command(value).unwrap_err(), "a whole number from -100 to 100");
        }
        let combo = declared("name Mode type combo default Very safe var Very safe var Wild");
        assert_eq!(combo.command("safe").unwrap_err(), "one of Very safe, Wild");
        assert_eq!(combo.reset_command().unwrap(), "setoption name Mode value Very safe");
    }

    #[test]
    fn names_may_hold_spaces_and_keywords() {
        let option = declared("name Book type  min type string default");
        assert!(option.is_called("book TYPE min"));
        assert_eq!(option.kind, OptionKind::Text { default: String::new() });
    }

    #[test]
    fn broken_declarations_are_dropped() {
        for words in [&[][..], &["name"], &["name", "type", "spin"], &["name", "X", "type"]] {
            assert_eq!(DeclaredOption::parse(words), None);
        }
    }
}
