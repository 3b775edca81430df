//! Rules files, and the variants that they define.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, RwLock};

use super::definition::Definition;
use super::error::{Flaw, RulesError};
use super::fen;
use super::ini::{self, Section};
use super::rule_set::RuleSet;
use super::variant::{Compiled, Defined};
use crate::board::keys::mix;

const MAX_NAME_LENGTH: usize = 40;
/// A variant lives as long as the process, so their number has a limit.
const MAX_IN_USE: usize = 5000;

/// The names under which other programs know a shipped variant, with ours first.
const TITLES: [(&str, &str); 3] =
    [("3check", "Three-check"), ("kingofthehill", "King of the Hill"), ("losalamos", "Los Alamos")];

static SHIPPED: LazyLock<RulesFile> = LazyLock::new(|| {
    let file = RulesFile::parse("the shipped rules", include_str!("shipped.ini"));
    RulesFile { is_shipped: true, ..file.expect("the shipped rules are valid") }
});
static INSTALLED: RwLock<Option<Arc<RulesFile>>> = RwLock::new(None);
/// By name and rules.
static IN_USE: Mutex<BTreeMap<(String, String), Defined>> = Mutex::new(BTreeMap::new());

/// A file in the format of Fairy-Stockfish's `variants.ini`. A fault in one section spoils only that
/// variant and its children.
///
/// ```
/// use kingrace_rules::{Game, RulesFile, Variant};
///
/// let file = RulesFile::parse("mine.ini", "[mine:chess]\ndoubleStep = false")?;
/// let mine = file.variant("mine").expect("it has that section")?;
/// assert_eq!(Game::new(Variant::Defined(mine)).legal_moves().len(), 12);
/// # Ok::<(), kingrace_rules::RulesError>(())
/// ```
pub struct RulesFile {
    name: String,
    sections: Vec<Section>,
    /// The places of the sections of each name, in lower case.
    places: HashMap<String, Vec<usize>>,
    /// Each section's keys, once they have been asked for.
    definitions: Vec<OnceLock<Result<Definition, RulesError>>>,
    variants: Vec<OnceLock<Result<Defined, RulesError>>>,
    is_shipped: bool,
    /// Whether a run stored it.
    is_stored: bool,
}

impl RulesFile {
    /// Reads the sections of `text`. Errors will name the file by `name`.
    ///
    /// # Errors
    /// The text is too long or has too many sections, a heading is malformed, or a key precedes the first.
    pub fn parse(name: &str, text: &str) -> Result<Self, RulesError> {
        let sections = ini::sections(text).map_err(|(line, problem)| RulesError {
            file: name.to_owned(),
            line,
            problem,
        })?;
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, section) in sections.iter().enumerate() {
            places.entry(section.name.to_lowercase()).or_default().push(place);
        }
        let (definitions, variants) =
            sections.iter().map(|_| (OnceLock::new(), OnceLock::new())).unzip();
        Ok(Self {
            name: name.to_owned(),
            sections,
            places,
            definitions,
            variants,
            is_shipped: false,
            is_stored: false,
        })
    }

    /// The file of the variants that come with kingrace.
    pub fn shipped() -> &'static Self {
        &SHIPPED
    }

    /// The file whose names [`Variant::from_str`](crate::Variant) knows beside the shipped ones.
    pub fn installed() -> Option<Arc<Self>> {
        INSTALLED.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Makes this the [`installed`](Self::installed) file of the whole process.
    pub fn install(self) {
        *INSTALLED.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(self));
    }

    /// The names of its sections, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| &*section.name)
    }

    /// The variant of the section with this name in any letter case, or why it cannot be played.
    pub fn variant(&self, name: &str) -> Option<Result<Defined, RulesError>> {
        let place = self.place_of(name)?;
        Some(
            self.variants[place]
                .get_or_init(|| self.compile(place).and_then(|it| self.keep(place, it)))
                .clone(),
        )
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        let name = TITLES
            .iter()
            .find(|it| self.is_shipped && it.1.replace([' ', '-'], "").eq_ignore_ascii_case(name))
            .map_or(name, |it| it.0);
        self.places.get(&name.to_lowercase())?.last().copied()
    }

    fn error(&self, line: usize, problem: impl Into<String>) -> RulesError {
        let problem: String = problem
            .into()
            .chars()
            .map(|it| if it.is_control() { '\u{fffd}' } else { it })
            .take(400)
            .collect();
        RulesError { file: self.name.clone(), line, problem }
    }

    /// A section, and those of its ancestors that are in this file.
    fn lineage(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent = |&place: &usize| {
            let name = self.sections[place]
                .parent
                .as_ref()
                .filter(|it| self.is_shipped || SHIPPED.place_of(it).is_none());
            self.place_of(name?)
        };
        std::iter::successors(Some(place), parent).take(self.sections.len() + 1)
    }

    /// Points at the line that gave the key, or else at the heading.
    fn blame(&self, place: usize, Flaw { key, problem }: Flaw) -> RulesError {
        let mut entries = self.lineage(place).flat_map(|it| self.sections[it].entries.iter().rev());
        let line = entries
            .find(|entry| entry.key == key)
            .map_or(self.sections[place].line, |entry| entry.line);
        self.error(line, format!("{}: {problem}", key.chars().take(60).collect::<String>()))
    }

    fn definition(&self, place: usize) -> Result<&Definition, RulesError> {
        let lineage: Vec<usize> = self.lineage(place).collect();
        if lineage.len() > self.sections.len() {
            let problem =
                "its parents go round in a circle; let one inherit from a variant such as chess";
            return Err(self.error(self.sections[place].line, problem));
        }
        let mut parent = None;
        for &own in lineage.iter().rev() {
            parent = Some(
                self.definitions[own]
                    .get_or_init(|| self.resolve(own, parent))
                    .as_ref()
                    .map_err(Clone::clone)?,
            );
        }
        Ok(parent.expect("a lineage begins with its section"))
    }

    fn resolve(
        &self,
        place: usize,
        parent_in_file: Option<&Definition>,
    ) -> Result<Definition, RulesError> {
        let Section { name, parent, line, entries } = &self.sections[place];
        let is_fit = name.len() <= MAX_NAME_LENGTH
            && name.starts_with(|it: char| it.is_ascii_alphanumeric())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.+".contains(it));
        if !is_fit {
            return Err(self.error(
                *line,
                format!(
                    "give the variant a name of up to {MAX_NAME_LENGTH} letters, digits and hyphens"
                ),
            ));
        } else if self.places[&name.to_lowercase()].len() > 1 {
            return Err(self.error(*line, format!("{name} is defined twice; rename one")));
        }
        let base = match (parent_in_file, parent) {
            (Some(parent), _) => parent.clone(),
            (None, None) => Definition::blank(),
            (None, Some(parent)) => {
                let missing = || {
                    format!(
                        "its parent {parent} is neither in this file nor shipped; `kingrace variants` lists those that are"
                    )
                };
                SHIPPED
                    .definition(
                        SHIPPED.place_of(parent).ok_or_else(|| self.error(*line, missing()))?,
                    )?
                    .clone()
            }
        };
        base.changed_by(entries).map_err(|flaw| self.blame(place, flaw))
    }

    fn compile(&self, place: usize) -> Result<Compiled, RulesError> {
        let (definition, Section { name, line, .. }) =
            (self.definition(place)?, &self.sections[place]);
        let mut rules = RuleSet::compile(definition).map_err(|flaw| self.blame(place, flaw))?;
        let bad_start = |problem: String| self.blame(place, Flaw::new("startFen", problem));
        let (start, number) = fen::read(&rules, definition.start_fen())
            .map_err(|error| bad_start(error.to_string()))?;
        rules.endings.checks = start.checks_left;
        let mut moves = 0;
        start.generate(&rules, &mut moves);
        let is_exhausted = (1..=start.halfmove_clock / 2).contains(&rules.endings.move_rule);
        let ended =
            start.decided(&rules).or_else(|| (moves == 0).then(|| start.without_moves(&rules)));
        if let Some(how) = ended.map(|it| it.termination()).or(is_exhausted.then_some("move-rule"))
        {
            return Err(bad_start(format!(
                "the game is over before it starts ({how}); change the position or that rule"
            )));
        } else if !rules.has_drops && start.hands != [[0; _]; 2] {
            return Err(bad_start("pieces in hand need pieceDrops = true".to_owned()));
        }
        let start_fen = fen::write(&rules, &start, number);
        let text = definition.write(&start_fen).join("\n");
        let digest = text.bytes().fold(0, |digest, byte| mix(digest ^ u64::from(byte)));
        let twin = (!self.is_shipped).then(|| SHIPPED.variant(name)).flatten().transpose()?;
        if !self.is_stored && twin.is_some_and(|twin| twin.0.digest != digest) {
            return Err(self.error(
                *line,
                format!(
                    "{name} is the name of a shipped variant with other rules; rename this one"
                ),
            ));
        }
        let is_shipped = self.is_shipped || twin.is_some_and(|twin| twin.0.digest == digest);
        let title = match TITLES.iter().find(|it| it.0 == name) {
            Some((_, title)) => (*title).to_owned(),
            None if is_shipped => name[..1].to_uppercase() + &name[1..],
            None => name.clone(),
        };
        let (name, derived) = (name.clone(), OnceLock::new());
        Ok(Compiled { name, title, is_shipped, text, digest, start_fen, rules, derived })
    }

    fn keep(&self, place: usize, compiled: Compiled) -> Result<Defined, RulesError> {
        let (mut in_use, key) = (
            IN_USE.lock().unwrap_or_else(PoisonError::into_inner),
            (compiled.name.clone(), compiled.text.clone()),
        );
        if in_use.len() >= MAX_IN_USE && !in_use.contains_key(&key) {
            return Err(self.error(
                self.sections[place].line,
                format!("at most {MAX_IN_USE} variants can be in use at once"),
            ));
        }
        Ok(*in_use.entry(key).or_insert_with(|| Defined(Box::leak(Box::new(compiled)))))
    }
}

impl Defined {
    /// The variant whose [`rules`](Self::rules) were stored under this name. Unlike a section of a
    /// user's file, it may have the name of a variant that was shipped later.
    ///
    /// # Errors
    /// They are damaged.
    pub fn stored(name: &str, rules: &str) -> Result<Self, RulesError> {
        let key = (name.to_owned(), rules.to_owned());
        if let Some(&known) = IN_USE.lock().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(known);
        }
        let mut file = RulesFile::parse("the stored rules", &format!("[{name}]\n{rules}"))?;
        file.is_stored = true;
        file.compile(0).and_then(|compiled| file.keep(0, compiled))
    }
}
