//! How a section sets the rule sets side by side.

use kingrace_studies::balance::RuleSet;

use super::names;
use crate::document::Section;

/// A table with a column for each of the `shown` rule sets. In a study of one, that is headed `lone`.
pub(super) fn side_by_side<Row>(
    section: &mut Section,
    (all, shown): (&[RuleSet], &[RuleSet]),
    [corner, lone]: [&str; 2],
    rows: impl IntoIterator<Item = (String, Row)>,
    cell: impl Fn(&RuleSet, &Row) -> String,
) {
    let title = |rules| if all.len() == 1 { lone.to_owned() } else { names::rule_set(rules, all) };
    let titles = Vec::from_iter(shown.iter().map(title));
    let table = section.table(&[corner], &Vec::from_iter(titles.iter().map(String::as_str)));
    for (name, row) in rows {
        table.row(&[&name]).extend(shown.iter().map(|rules| cell(rules, &row).into()));
    }
}

/// `text`, after the name of its rule set if the study has several.
pub(super) fn about(rules: &RuleSet, all: &[RuleSet], text: &str) -> String {
    if all.len() == 1 { text.to_owned() } else { format!("{}: {text}", heading(rules, all)) }
}

/// A rule set's name at the start of a line. A switch keeps its own letters.
fn heading(rules: &RuleSet, all: &[RuleSet]) -> String {
    let name = names::rule_set(rules, all);
    let is_words = ["usual ", "start "].iter().any(|word| name.starts_with(word));
    if is_words { name[..1].to_uppercase() + &name[1..] } else { name }
}
