//! The randomness that a player draws: an engine's temperature, and a level's noise.

use kingrace_engine::{Bot, OwnLevel, Temperature};

use super::error::Problem;
use super::grammar::Description;
use super::{Kind, PlayerSpec};
use crate::MAX_PLIES;
use crate::sampling::Sampling;

const MAX_TEMPERATURE: u64 = 1000;
const USUAL_TEMPERATURE: Temperature = Temperature { centipawns: 60 };
const DEFAULT_PLIES: u64 = 20;
pub(super) const LEVEL_KEYS: &[&str] = &["sight", "noise", "name", "tc"];

impl PlayerSpec {
    /// Whether two of its games from one position can differ by randomness from the run's seed.
    pub fn is_random(&self) -> bool {
        match &*self.kind {
            Kind::Bot(Bot::Own(level)) => level.settings()[2] > 0,
            Kind::Bot(_) | Kind::Custom { .. } => true,
            Kind::Engine(_) | Kind::Uci(_) => self.sampling.is_some(),
        }
    }

    /// Its settings, if it is a `level:` player.
    pub fn own_level(&self) -> Option<OwnLevel> {
        if let Kind::Bot(Bot::Own(level)) = *self.kind { Some(level) } else { None }
    }

    /// The temperature at which an engine draws its first moves, if it has one.
    pub fn temperature(&self) -> Option<Temperature> {
        self.sampling.map(|sampling| sampling.temperature)
    }

    /// An engine that has no temperature gets the usual one. Any other player stays as it is.
    #[must_use]
    pub fn with_randomness(self) -> Self {
        let usual = Sampling { temperature: USUAL_TEMPERATURE, plies: DEFAULT_PLIES };
        let lacks_one =
            matches!(&*self.kind, Kind::Engine(_) | Kind::Uci(_)) && !self.has_own_temperature;
        Self { sampling: self.sampling.or(lacks_one.then_some(usual)), ..self }
    }

    /// The same engine at another temperature, if it has one.
    pub fn at_temperature(self, temperature: Temperature) -> Self {
        Self { sampling: self.sampling.map(|it| Sampling { temperature, ..it }), ..self }
    }
}

pub(super) fn sampling(player: &Description) -> Result<Option<Sampling>, Problem> {
    let plies = player.number("temperature_plies", "plies", 1..=MAX_PLIES.into())?;
    match player.number("temperature", "centipawns", 0..=MAX_TEMPERATURE)? {
        None if plies.is_some() => Err(Problem::PliesWithoutTemperature),
        None | Some(0) => Ok(None),
        Some(centipawns) => Ok(Some(Sampling {
            temperature: Temperature { centipawns: centipawns as u32 },
            plies: plies.unwrap_or(DEFAULT_PLIES),
        })),
    }
}

/// Reads `level:sight=3+2,noise=200`.
pub(super) fn own_level(player: &Description) -> Result<Bot, Problem> {
    player.allow_only("level", LEVEL_KEYS)?;
    let sight = player.get("sight").ok_or(Problem::NoSight)?;
    let noise = player.number("noise", "centipawns", 0..=(*OwnLevel::NOISE.end()).into())?;
    let (all, tactics) = sight.split_once('+').unwrap_or((sight, "0"));
    let plies = all.trim().parse().ok().zip(tactics.trim().parse().ok());
    let level =
        plies.and_then(|(all, tactics)| OwnLevel::new(all, tactics, noise.unwrap_or(0) as u32));
    let remedy = format!(
        "give 1 to {} plies of all moves, and after a + up to {} more of captures, such as 3+2",
        OwnLevel::SIGHT.end(),
        OwnLevel::TACTICS.end()
    );
    level.map(Bot::Own).ok_or_else(|| Problem::bad_value("sight", sight, remedy))
}
