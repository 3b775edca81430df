//! The flags that choose the built-in engine's evaluation, and the note on a mixed choice.

use std::path::{Path, PathBuf};

use kingrace_arena::{PlayerSpec, Run, store};
use kingrace_engine::{Evaluation, Network};
use kingrace_rules::Variant;

use crate::exit::Failure;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct EvaluationArgs {
    /// The hand-written evaluation, or the embedded network
    #[arg(long, value_name = "classical|network")]
    eval: Option<Evaluation>,
    /// The network of a file that `tune nnue` wrote
    #[arg(long, value_name = "FILE", conflicts_with = "eval")]
    pub(crate) net: Option<PathBuf>,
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
        Evaluation::resolve(self.eval, loaded, about_weights, variant).map_err(Failure::bad_input)
    }

    /// The engine with that evaluation, as a player, if one is asked for.
    pub(crate) fn player(&self) -> Option<String> {
        let net = self.net.as_deref().map(Path::to_string_lossy);
        let eval = (self.eval == Some(Evaluation::Network)).then_some("network");
        let player = PlayerSpec::edited("engine", &[("eval", eval), ("net", net.as_deref())]);
        player.ok().filter(|_| self.eval.is_some() || self.net.is_some())
    }
}

/// `weights=` turns the network off, so a test of weights against a plain `engine` tests that too.
pub(crate) fn note_mixed_evaluations(run: &Run) {
    let engine = |has_network: bool| {
        run.players.iter().find(|player| {
            let inputs = player.identity(run.rules.variant).inputs;
            inputs.weights.is_some() && inputs.network.is_some() == has_network
        })
    };
    if let (Some(classical), Some(network)) = (engine(false), engine(true)) {
        output::note(format_args!(
            "note: {:?} has the hand-written evaluation and {:?} a network; to compare weights \
             alone, give the second eval=classical",
            classical.label(),
            network.label()
        ));
    }
}
