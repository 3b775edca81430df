//! Lists and suggestions for messages.

/// The most lines that [`list`] shows.
const LISTED: usize = 8;

/// The first few of `lines` for a message, each indented on a line of its own.
pub fn list(lines: &[String]) -> String {
    let shown = lines.iter().take(LISTED).map(|line| format!("\n  {line}"));
    let rest = lines.len().saturating_sub(LISTED);
    shown.chain((rest > 0).then(|| format!("\n  and {rest} more"))).collect()
}

/// `a, b and c`, cut short past eight names.
pub fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        _ if names.len() > 8 => format!("{} and {} more", names[..6].join(", "), names.len() - 6),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// Names the nearest of `known` if `given` looks like a slip for it, and lists them all.
pub fn advice(given: &str, known: &[&str]) -> String {
    let given = given.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&given, &name.to_lowercase());
    let list = format!("choose from {}", known.join(", "));
    match known.iter().min_by_key(|name| distance(name)) {
        Some(nearest) if distance(nearest) <= nearest.len() / 3 + 1 => {
            format!("did you mean `{nearest}`? Otherwise {list}")
        }
        _ => list,
    }
}
