//! The options that set up an SPRT.

use clap::Arg;
use clap::builder::Resettable;
use kingrace_arena::stats::{Sprt, SprtBounds, SprtModel};

use crate::exit::Failure;

#[derive(clap::Args)]
pub(crate) struct SprtArgs {
    /// Test whether the first player leads by ELO1 rather than by ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<SprtBounds>,
    /// The chance of passing a player who leads by ELO0
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of failing a player who leads by ELO1
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// The scale of the bounds: normalized or logistic
    #[arg(long, value_name = "MODEL", default_value_t, requires = "sprt")]
    sprt_model: SprtModel,
}

impl SprtArgs {
    /// For a command that always has these `bounds` or others, so that no flag needs `--sprt` beside it.
    pub(crate) fn always(flag: Arg, bounds: &'static str, help: &'static str) -> Arg {
        match flag.get_id().as_str() {
            "sprt" => flag.default_value(bounds).help(help),
            "alpha" | "beta" | "sprt_model" => flag.requires(Resettable::Reset),
            _ => flag,
        }
    }

    pub(crate) fn sprt(&self) -> Result<Option<Sprt>, Failure> {
        let test = |SprtBounds { elo0, elo1 }| {
            Sprt::new(elo0, elo1, self.alpha, self.beta, self.sprt_model)
        };
        self.sprt.map(test).transpose().map_err(Failure::bad_input)
    }
}
