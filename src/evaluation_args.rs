//! The flags that choose the built-in engine's evaluation.

use std::path::{Path, PathBuf};

use kingrace_arena::store;
use kingrace_engine::{Evaluation, Network, Variant};

use crate::exit::Failure;

#[derive(clap::Args)]
pub(crate) struct EvaluationArgs {
    /// The hand-written evaluation, or the embedded network
    #[arg(long, value_name = "classical|network")]
    eval: Option<Evaluation>,
    /// The network of a file that `tune nnue` wrote
    #[arg(long, value_name = "FILE", conflicts_with = "eval")]
    net: Option<PathBuf>,
}

impl EvaluationArgs {
    /// None for the hand-written evaluation, which is the default if the job is `about_weights`.
    pub(crate) fn network(
        &self,
        variant: Variant,
        about_weights: bool,
    ) -> Result<Option<Network>, Failure> {
        let read = |path: &Path| {
            store::read_network(path, variant)
                .map_err(|error| Failure::bad_input(format_args!("--net {path:?}: {error}")))
        };
        let loaded = self.net.as_deref().map(read).transpose()?;
        Ok(Evaluation::resolve(self.eval, loaded, about_weights, variant))
    }

    /// The file that is read, with its flag.
    pub(crate) fn file(&self) -> (&'static str, Option<&Path>) {
        ("--net", self.net.as_deref())
    }
}
