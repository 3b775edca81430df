//! The hash table of positions already searched.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::entry::{Bound, Entry, Packed};
use super::pages::on_large_pages;

/// The whole key is kept, so that a stored move can be trusted to be legal. It is mixed with the
/// entry, so that a slot which two threads wrote at once matches no position (Hyatt and Mann).
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    packed: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, Packed) {
        let packed = self.packed.load(Relaxed);
        (self.check.load(Relaxed) ^ packed, Packed(packed))
    }

    #[inline(always)]
    fn write(&self, key: u64, packed: Packed) {
        self.check.store(key ^ packed.0, Relaxed);
        self.packed.store(packed.0, Relaxed);
    }

    /// Stores an entry, unless a far deeper one of this search and position is there.
    #[inline(always)]
    fn update(&self, key: u64, ply: usize, mut entry: Entry, search: u8) {
        let (old_key, old) = self.read();
        if old_key == key {
            if entry.bound != Bound::Exact && old.depth() > entry.depth + 3 + 2 * old.age(search) {
                return;
            }
            if entry.best == 0 {
                entry.best = old.entry(ply).best;
            }
        }
        self.write(key, Packed::new(entry, ply, search));
    }
}

/// The slots that one position may use, on one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

impl Bucket {
    #[inline(always)]
    fn probe(&self, key: u64) -> Option<Packed> {
        self.0.iter().map(Slot::read).find(|&(found, _)| found == key).map(|(_, packed)| packed)
    }

    /// The position's own slot, or else the one whose entry is the shallowest for its age.
    #[inline(always)]
    fn slot_for(&self, key: u64, search: u8) -> &Slot {
        let worth = |at: usize| match self.0[at].read() {
            (found, _) if found == key => at as i32 - 4096,
            (0, _) => at as i32 - 2048,
            (_, packed) => at as i32 + 4 * (packed.depth() - 4 * packed.age(search)),
        };
        &self.0[worth(0).min(worth(1)).min(worth(2).min(worth(3))) as usize & 3]
    }
}

/// The size of the near tier, which should stay in the processor's cache.
const NEAR_BYTES: usize = 256 << 10;
/// The least depth of an entry in the far tier.
const FAR_DEPTH: i32 = 2;

/// Two tiers. The near one holds the many shallow entries, which cost too little to wait for main
/// memory. The far one holds the rest, and is shared by an engine's threads.
pub(super) struct Table {
    near: Box<[Slot]>,
    far: Arc<Vec<Bucket>>,
    /// Whether it falls to this table to clear the far tier.
    owns_far: bool,
    search: u8,
}

impl Table {
    pub(super) const ENTRY_BYTES: usize = size_of::<Slot>();

    pub(super) fn new(bytes: usize) -> Self {
        let near_bytes = NEAR_BYTES.min(bytes / 2);
        let far = on_large_pages((bytes - near_bytes) / size_of::<Bucket>()).into();
        Self { near: empty_slots(near_bytes / Self::ENTRY_BYTES), far, owns_far: true, search: 0 }
    }

    /// A table for another thread.
    pub(super) fn shared(&self) -> Self {
        Self { near: empty_slots(self.near.len()), far: self.far.clone(), owns_far: false, ..*self }
    }

    pub(super) fn clear(&mut self) {
        let far = self.far.iter().filter(|_| self.owns_far).flat_map(|bucket| &bucket.0);
        self.near.iter().chain(far).for_each(|slot| slot.write(0, Packed(0)));
        self.search = 0;
    }

    /// Makes all that is stored one search older.
    pub(super) fn begin_search(&mut self) {
        self.search = (self.search + 1) % Packed::SEARCHES;
    }

    /// Starts to fetch what a search to `depth` is about to probe.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64, depth: i32) {
        prefetch(at(&self.near, key));
        if depth >= FAR_DEPTH {
            prefetch(at(&self.far, key));
        }
    }

    /// What is known of a position at `ply` that is to be searched to `depth`.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize, depth: i32) -> Option<Entry> {
        let far = if depth >= FAR_DEPTH { at(&self.far, key).probe(key) } else { None };
        let near = || Some(at(&self.near, key).read()).filter(|it| it.0 == key).map(|it| it.1);
        far.or_else(near).map(|packed| packed.entry(ply))
    }

    /// What is known of a position, from a search of any depth.
    pub(super) fn recall(&self, key: u64) -> Option<Entry> {
        self.probe(key, 0, FAR_DEPTH)
    }

    /// The thousandths of the far tier that are in use, going by its start.
    pub(super) fn fill(&self) -> usize {
        let sample = &self.far[..self.far.len().min(250)];
        let used = sample.iter().flat_map(|bucket| &bucket.0).filter(|slot| slot.read().0 != 0);
        250 * used.count() / sample.len()
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        at(&self.near, key).update(key, ply, entry, self.search);
        if entry.depth >= FAR_DEPTH {
            at(&self.far, key).slot_for(key, self.search).update(key, ply, entry, self.search);
        }
    }
}

fn empty_slots(count: usize) -> Box<[Slot]> {
    (0..count.max(1)).map(|_| Slot::default()).collect()
}

#[inline(always)]
fn at<T>(items: &[T], key: u64) -> &T {
    &items[((u128::from(key) * items.len() as u128) >> 64) as usize]
}

#[inline(always)]
fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_item);
}
