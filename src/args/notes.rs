//! The `--notes` flag.

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct NotesArg {
    /// Keep each move's score, depth, nodes and time in NAME.notes.tsv beside the games file
    #[arg(long)]
    pub(crate) notes: bool,
}
