//! The hash table of positions already searched.

use kingrace_rules::Move;

use crate::score::WON_AT_LAST;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    /// The score says nothing; only the move and the evaluation do.
    Unknown,
    AtLeast,
    AtMost,
    Exact,
}

/// The whole key is kept, so that a stored move can be trusted to be legal.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: u64,
    pub(super) best: Move,
    score: i16,
    pub(super) evaluation: i16,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

impl Entry {
    const EMPTY: Self =
        Self { key: 0, best: Move::NONE, score: 0, evaluation: 0, depth: 0, bound: Bound::Unknown };

    /// The score, seen from a node `ply` below the root.
    #[inline(always)]
    pub(super) fn score(&self, ply: usize) -> i32 {
        shifted(self.score.into(), -(ply as i32))
    }

    /// Whether the score already answers a search between `alpha` and `beta`.
    #[inline(always)]
    pub(super) fn answers(&self, alpha: i32, beta: i32, ply: usize) -> bool {
        match self.bound {
            Bound::Unknown => false,
            Bound::AtLeast => self.score(ply) >= beta,
            Bound::AtMost => self.score(ply) <= alpha,
            Bound::Exact => true,
        }
    }
}

/// The table counts the plies to a win from the position itself, and the search from the root.
#[inline(always)]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= WON_AT_LAST { score + score.signum() * plies } else { score }
}

/// What a node learned.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) best: Move,
    pub(super) score: i32,
    pub(super) evaluation: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

/// The size of the near tier, which should stay in the processor's cache.
const NEAR_BYTES: usize = 256 << 10;
/// A table up to this size is all one tier.
const UNSPLIT_BYTES: usize = 1 << 20;
/// A search of less than this depth costs too little to wait for main memory.
const FAR_DEPTH: i32 = 6;

/// Every node uses the near tier. What does not fit there is a far tier, for deep nodes alone.
pub(super) struct Table {
    near: Tier,
    far: Option<Tier>,
}

impl Table {
    pub(super) const ENTRY_BYTES: usize = size_of::<Entry>();

    pub(super) fn new(bytes: usize) -> Self {
        let far = (bytes > UNSPLIT_BYTES).then(|| Tier::new(bytes - NEAR_BYTES));
        Self { near: Tier::new(if far.is_some() { NEAR_BYTES } else { bytes }), far }
    }

    pub(super) fn clear(&mut self) {
        self.near.clear();
        self.far.iter_mut().for_each(Tier::clear);
    }

    /// What is known of a position that is to be searched to `depth`.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, depth: i32) -> Option<Entry> {
        let far = self.far.as_ref().filter(|_| depth >= FAR_DEPTH);
        far.and_then(|far| far.probe(key)).or_else(|| self.near.probe(key))
    }

    /// The thousandths of the largest tier that are in use, going by its start.
    pub(super) fn fill(&self) -> usize {
        let entries = &self.far.as_ref().unwrap_or(&self.near).0;
        let sample = &entries[..entries.len().min(1000)];
        1000 * sample.iter().filter(|entry| entry.key != 0).count() / sample.len()
    }

    /// What is known of a position, from a search of any depth.
    pub(super) fn recall(&self, key: u64) -> Option<Entry> {
        self.probe(key, FAR_DEPTH)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, ply: usize, finding: Finding) {
        self.near.store(key, ply, finding);
        if let Some(far) = self.far.as_mut().filter(|_| finding.depth >= FAR_DEPTH) {
            far.store(key, ply, finding);
        }
    }
}

struct Tier(Box<[Entry]>);

impl Tier {
    fn new(bytes: usize) -> Self {
        Self(vec![Entry::EMPTY; (bytes / Table::ENTRY_BYTES).max(1)].into())
    }

    fn clear(&mut self) {
        self.0.fill(Entry::EMPTY);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn probe(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.slot(key)]).filter(|entry| entry.key == key)
    }

    #[inline(always)]
    fn store(&mut self, key: u64, ply: usize, finding: Finding) {
        let Finding { best, score, evaluation, depth, bound } = finding;
        let entry = &mut self.0[self.slot(key)];
        let known = entry.key == key;
        if known && bound != Bound::Exact && i32::from(entry.depth) > depth + 3 {
            return;
        }
        *entry = Entry {
            key,
            best: if known && best == Move::NONE { entry.best } else { best },
            score: shifted(score, ply as i32) as i16,
            evaluation: evaluation as i16,
            depth: depth as u8,
            bound,
        };
    }
}
