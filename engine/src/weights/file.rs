//! The weights file: TOML with named integers and arrays of integers.

use std::fmt::Write;

use kingrace_rules::Variant;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Section, Weights, WeightsError, terms};

const FORMAT_VERSION: i64 = 1;

pub(super) fn write(weights: &Weights) -> String {
    let mut text = format!("format = {FORMAT_VERSION}\nvariant = \"{}\"\n", weights.variant);
    if let Some(defined) = weights.variant.defined() {
        let _ = writeln!(text, "rules = \"{}\"", defined.digest());
    }
    for (section, term) in terms(weights.variant) {
        if term.start == 0 {
            let _ = writeln!(text, "\n[{section}]");
        }
        let _ = match &weights.section(section)[term.start..][..term.len] {
            [value] => writeln!(text, "# {}\n{} = {value}", term.about, term.key()),
            values => writeln!(text, "# {}\n{} = {values:?}", term.about, term.key()),
        };
    }
    text
}

pub(super) fn read_into(weights: &mut Weights, text: &str) -> Result<(), WeightsError> {
    let at = |offset: usize, problem: String| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        WeightsError::Line { line, problem }
    };
    let document = DeTable::parse(text).map_err(|error| {
        let problem = format!(
            "this is not TOML ({}); `kingrace weights` prints a file to start from",
            error.message()
        );
        at(error.span().map_or(0, |span| span.start), problem)
    })?;
    // The version and the variant explain any other fault, so they are read first.
    let mut entries: Vec<_> = document.get_ref().iter().collect();
    entries.sort_by_key(|(key, _)| ["format", "rules", "variant"].map(|it| key.get_ref() != it));
    // The digest of its rules names a variant better than a name does.
    if entries.iter().any(|(key, _)| key.get_ref() == "rules") {
        entries.retain(|(key, _)| key.get_ref() != "variant");
    }
    for (key, value) in entries {
        let (section, table) = match (key.get_ref().to_ascii_lowercase().as_str(), value.get_ref())
        {
            ("eval", DeValue::Table(table)) => (Section::Eval, table),
            ("search", DeValue::Table(table)) => (Section::Search, table),
            (name, value) => {
                check_heading(&mut weights.variant, name, value)
                    .map_err(|problem| at(key.span().start, problem))?;
                continue;
            }
        };
        for (name, value) in table {
            read_term(weights, section, name.get_ref(), value)
                .map_err(|problem| at(name.span().start, problem))?;
        }
    }
    Ok(())
}

/// Checks a key that stands above the two tables, and takes the switches that the file names.
fn check_heading(variant: &mut Variant, name: &str, value: &DeValue<'_>) -> Result<(), String> {
    match name {
        "format" => match integer(value) {
            Some(FORMAT_VERSION) => Ok(()),
            Some(newer) if newer > FORMAT_VERSION => Err(format!(
                "this file has format {newer}, and this kingrace reads {FORMAT_VERSION}; upgrade it"
            )),
            _ => Err(format!("the format is wrong; write format = {FORMAT_VERSION}")),
        },
        "rules" if variant.defined().is_some_and(|it| value.as_str() == Some(&it.digest())) => {
            Ok(())
        }
        "rules" => Err(format!(
            "these weights were fitted to other rules than those of {variant}; tune again, or remove \
             the lines `variant` and `rules` to use them all the same"
        )),
        "variant" => match value.as_str().unwrap_or_default().parse::<Variant>() {
            Ok(named) if named.usual() == variant.usual() => {
                *variant = named;
                Ok(())
            }
            Ok(named) => Err(format!(
                "these weights are for {named}, not {variant}; pass --variant {named}, or use \
                 another file"
            )),
            Err(unknown) => Err(unknown.to_string()),
        },
        _ => Err(format!("{name:?} does not belong here; put weights under [eval] or [search]")),
    }
}

fn read_term(
    weights: &mut Weights,
    section: Section,
    name: &str,
    value: &Spanned<DeValue<'_>>,
) -> Result<(), String> {
    let indices = weights.find(name).map_err(|error| error.to_string())?;
    let home = weights.parameters[indices[0]].section;
    if home != section {
        return Err(format!("{name} is under [{section}]; move it under [{home}]"));
    }
    let values = match value.get_ref() {
        DeValue::Array(values) => &values[..],
        _ => std::slice::from_ref(value),
    };
    if values.len() != indices.len() {
        return Err(format!(
            "{name} needs {} value(s) in {} and has {}; `kingrace weights` shows its form",
            indices.len(),
            weights.variant,
            values.len()
        ));
    }
    for (index, value) in indices.into_iter().zip(values) {
        let value = integer(value.get_ref()).ok_or_else(|| {
            format!("{name} takes whole numbers; write them without quotes or a decimal point")
        })?;
        weights.set_wide(index, value).map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn integer(value: &DeValue<'_>) -> Option<i64> {
    value.as_integer().and_then(|digits| i64::from_str_radix(digits.as_str(), digits.radix()).ok())
}
