//! A request to stop, shared between threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that ends searches, games and runs early. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all that watch this flag to stop.
    pub fn request(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether a stop has been asked for.
    pub fn is_requested(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
            || self.parent.as_deref().is_some_and(Self::is_requested)
    }

    /// A flag that rises with this one, and can also be raised alone.
    pub(crate) fn child(&self) -> Self {
        Self { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }
}

/// Follows a flag that something else raises, such as a signal handler.
impl From<Arc<AtomicBool>> for Stop {
    fn from(raised: Arc<AtomicBool>) -> Self {
        Self { raised, parent: None }
    }
}
