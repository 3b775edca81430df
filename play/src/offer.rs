//! What can be played: the games, and their five levels.

use kingrace_engine::{Bot, Level, OwnLevel, RACES};
use kingrace_rules::{Defined, Variant};
use serde::{Deserialize, Serialize};

use crate::error::RequestError;

/// A game and its levels. Its JSON holds the rules too, so the static site needs no other file.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Offer {
    variant: Variant,
    ladder: Option<[OwnLevel; 5]>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    variant: String,
    /// The resolved rules, if a rules file defines the variant.
    rules: Option<String>,
    /// Each level's sight, tactics and noise.
    ladder: Option<Vec<[u32; 3]>>,
}

impl Offer {
    /// A variant with a ladder's levels, or else with the named ones. With those, Racing Kings and
    /// Drawless each bring the other along.
    pub fn new(variant: Variant, ladder: Option<[OwnLevel; 5]>) -> Self {
        Self { variant, ladder }
    }

    /// Whether it is Racing Kings and Drawless with their named, measured levels.
    pub(crate) fn is_usual(&self) -> bool {
        self.ladder.is_none() && RACES.contains(&self.variant)
    }

    /// The first is the one that a newcomer starts with.
    pub(crate) fn variants(&self) -> impl Iterator<Item = Variant> {
        let others = RACES.into_iter().filter(|&it| self.is_usual() && it != self.variant);
        [self.variant].into_iter().chain(others)
    }

    /// The variant on offer that has these rules, whatever its name.
    pub(crate) fn with_rules_of(&self, variant: Variant) -> Option<Variant> {
        self.variants().find(|&it| it == variant)
    }

    pub(crate) fn variant_named(&self, name: &str) -> Result<Variant, RequestError> {
        // The name of a user's variant is in no installed file on the static site.
        if name.eq_ignore_ascii_case(&self.variant.to_string()) {
            return Ok(self.variant);
        }
        name.parse().ok().and_then(|variant| self.with_rules_of(variant)).ok_or_else(|| {
            let offered: Vec<_> = self.variants().map(|it| it.to_string()).collect();
            RequestError::NotOffered { name: name.to_owned(), offered: offered.join(" or ") }
        })
    }

    /// The levels with their names, from the weakest up.
    pub(crate) fn levels(&self) -> [(String, Bot); 5] {
        Level::ALL.map(|level| match self.ladder {
            Some(own) => (format!("level_{}", level.number()), Bot::Own(own[level as usize])),
            None => (level.name().to_owned(), Bot::Level(level)),
        })
    }

    pub(crate) fn level_named(&self, name: String) -> Result<Bot, RequestError> {
        let levels = self.levels();
        let found = levels.iter().find(|level| level.0 == name).map(|level| level.1);
        found.ok_or_else(|| {
            let known = levels.map(|level| level.0).join(", ");
            RequestError::UnknownLevel { name, known }
        })
    }

    /// The name, the rules' digest and the levels' settings. It ends the keys of the browser's
    /// storage, which many sites can share, and so can one game before and after a change.
    pub(crate) fn id(&self) -> String {
        if self.is_usual() {
            return String::new();
        }
        let mut id = format!(".{}", self.variant.stamp());
        let settings = self.ladder.iter().flatten().map(|level| level.settings());
        id.extend(settings.map(|[sight, tactics, noise]| format!("/{sight}+{tactics},{noise}")));
        id
    }
}

impl From<Offer> for Stored {
    fn from(Offer { variant, ladder }: Offer) -> Self {
        Self {
            variant: variant.to_string(),
            rules: variant.defined().map(|it| it.rules().to_owned()),
            ladder: ladder.map(|levels| levels.map(OwnLevel::settings).into()),
        }
    }
}

impl TryFrom<Stored> for Offer {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Stored { variant, rules, ladder }: Stored) -> Result<Self, Self::Error> {
        let variant = match rules {
            Some(rules) => Variant::Defined(Defined::stored(&variant, &rules)?),
            None => variant.parse()?,
        };
        let levels = |settings: Vec<[u32; 3]>| {
            let level = |[sight, tactics, noise]: [u32; 3]| OwnLevel::new(sight, tactics, noise);
            settings.into_iter().map(level).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let ladder = ladder.map(|it| levels(it).ok_or("a ladder needs five levels in range"));
        Ok(Self { variant, ladder: ladder.transpose()? })
    }
}
