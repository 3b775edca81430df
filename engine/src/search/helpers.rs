//! Further threads, which search the same root and share what they find through the hash table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, Builder};
use std::time::Duration;

use super::Analysis;
use super::limits::Watcher;
use super::tree::NODES_PER_LOOK;

/// What the threads of one search tell each other.
#[derive(Default)]
struct Signals {
    is_over: AtomicBool,
    helpers_nodes: AtomicU64,
}

/// A helper's watcher, which stops it when the leader is done.
struct Helping<'a>(&'a Signals);

impl Watcher for Helping<'_> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn stop_requested(&self) -> bool {
        self.0.helpers_nodes.fetch_add(NODES_PER_LOOK, Relaxed);
        self.0.is_over.load(Relaxed)
    }
}

/// The leader's watcher, which adds the helpers' nodes to its reports.
struct Leading<'a>(&'a Signals, &'a mut dyn Watcher);

impl Leading<'_> {
    fn with_all_nodes(&self, analysis: Analysis) -> Analysis {
        Analysis { nodes: analysis.nodes + self.0.helpers_nodes.load(Relaxed), ..analysis }
    }
}

impl Watcher for Leading<'_> {
    fn elapsed(&self) -> Duration {
        self.1.elapsed()
    }

    fn stop_requested(&self) -> bool {
        self.1.stop_requested()
    }

    fn on_depth(&mut self, analysis: &Analysis) {
        self.1.on_depth(&self.with_all_nodes(analysis.clone()));
    }
}

impl Drop for Leading<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

/// The result of `lead`. While that runs, each helper does `help` on a thread of its own.
pub(super) fn with_helpers<H: Send>(
    helpers: &mut [H],
    watcher: &mut dyn Watcher,
    help: impl Fn(&mut H, &mut dyn Watcher) + Sync,
    lead: impl FnOnce(&mut dyn Watcher) -> Analysis,
) -> Analysis {
    if helpers.is_empty() {
        return lead(watcher);
    }
    let (signals, help) = (&Signals::default(), &help);
    thread::scope(|scope| {
        for helper in helpers {
            // The search is whole without a thread that the system refuses.
            let _ = Builder::new().spawn_scoped(scope, move || help(helper, &mut Helping(signals)));
        }
        let mut leading = Leading(signals, watcher);
        let analysis = lead(&mut leading);
        leading.with_all_nodes(analysis)
    })
}
