//! The `--each` flag, and players as a project names them.

use crate::exit::Failure;
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct EachArg {
    /// A key for every player that takes it and is not given it here; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    each: Vec<String>,
}

impl EachArg {
    /// The players of one run, written out in full.
    pub(crate) fn resolve(
        &self,
        texts: &[String],
        project: &Project,
    ) -> Result<Vec<String>, Failure> {
        project.roster.resolve(texts, &self.each).map_err(Failure::bad_input)
    }
}
