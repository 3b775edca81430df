//! The `--each` flag, and players as a project names them.

use kingrace_arena::PlayerSpec;

use crate::exit::Failure;
use crate::output;
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct EachArg {
    /// A key for every player that takes it and is not given it here; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    each: Vec<String>,
}

impl EachArg {
    /// The players of one run, written out in full, with their revisions built.
    pub(crate) fn resolve(
        &self,
        texts: &[String],
        project: &Project,
    ) -> Result<Vec<String>, Failure> {
        let pins = &mut *project.pins.borrow_mut();
        let built = |text: &String| PlayerSpec::pinned(text, pins, &mut |it| output::note(it));
        let players = self.in_full(texts, project)?;
        players.iter().map(built).collect::<Result<_, _>>().map_err(Failure::bad_input)
    }

    /// The same, with nothing built.
    pub(crate) fn in_full(
        &self,
        texts: &[String],
        project: &Project,
    ) -> Result<Vec<String>, Failure> {
        project.roster.resolve(texts, &self.each).map_err(Failure::bad_input)
    }
}
