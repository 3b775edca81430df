//! Labels in cells that a spreadsheet will not run as formulas.
//!
//! A label that could start a formula gets an apostrophe in front. So does one that only looks
//! guarded already, which makes reading the exact reverse of writing.

use std::borrow::Cow;

fn needs_guard(label: &str) -> bool {
    let is_trigger = |first: char| matches!(first, '=' | '+' | '-' | '@') || first.is_whitespace();
    label.trim_start_matches('\'').starts_with(is_trigger)
}

/// The label as a CSV field, guarded and quoted as needed.
pub fn to_field(label: &str) -> String {
    let guard = if needs_guard(label) { "'" } else { "" };
    if label.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", label.replace('"', "\"\""))
    } else {
        format!("{guard}{label}")
    }
}

/// The cell that a field of [`to_field`] stands for.
pub(super) fn unquoted(field: &str) -> Cow<'_, str> {
    let quoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or(field.into(), |cell| cell.replace("\"\"", "\"").into())
}

/// The label that a cell holds.
pub(super) fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|label| needs_guard(label)).unwrap_or(cell)
}
