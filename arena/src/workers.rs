//! A pool of threads, each of which keeps its own players between games.

use std::sync::Mutex;

use kingrace_engine::Stream;
use kingrace_rules::Game;
use rayon::{BroadcastContext, ThreadPool, ThreadPoolBuilder};

use crate::platform::affinity;
use crate::referee::{self, PlayedGame, Side};
use crate::spec::Running;
use crate::{MAX_THREADS, PlayerSpec, Rules, RunError, StartError, Stop};

/// One thread for each core that this process may use.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

/// A pool of 1 to [`MAX_THREADS`] threads.
///
/// # Errors
/// The count is out of range, or the threads will not start.
pub fn thread_pool(threads: usize) -> Result<ThreadPool, RunError> {
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(RunError::ThreadCount { threads });
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| RunError::NoThreads { cause: error.to_string() })
}

/// Threads that play games. Outside engines live until this is dropped.
pub(crate) struct Workers {
    pool: ThreadPool,
    workers: Vec<Mutex<Worker>>,
}

impl Workers {
    /// Starts from 1 to [`MAX_THREADS`] threads.
    pub(crate) fn new(threads: usize) -> Result<Self, RunError> {
        let pool = thread_pool(threads)?;
        Ok(Self { pool, workers: (0..threads).map(|_| Mutex::default()).collect() })
    }

    /// Gives each thread `each` cores of its own, before it starts any player.
    pub(crate) fn pin(&self, each: usize) -> Result<(), String> {
        let pin = |it: BroadcastContext<'_>| affinity::pin(it.index(), it.num_threads(), each);
        self.pool.broadcast(pin).into_iter().collect()
    }

    /// Runs `work` once on every thread, and `meanwhile` on the calling one.
    pub(crate) fn alongside<T>(
        &self,
        work: impl Fn(&mut Worker) + Sync,
        meanwhile: impl FnOnce() -> T,
    ) -> T {
        self.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| work(&mut self.worker(thread.index())));
            meanwhile()
        })
    }

    /// Starts each player on one thread, to learn before the first game whether it can play.
    pub(crate) fn try_out(
        &self,
        players: &[PlayerSpec],
        rules: &Rules,
        stop: &Stop,
    ) -> Result<(), StartError> {
        let tried = self.pool.broadcast(|thread| {
            let mut worker = self.worker(thread.index());
            let mut share = players.iter().enumerate().skip(thread.index()).step_by(self.threads());
            share.try_for_each(|(place, spec)| worker.seat(place, spec, rules, stop))
        });
        tried.into_iter().collect()
    }

    pub(crate) fn threads(&self) -> usize {
        self.workers.len()
    }

    fn worker(&self, thread: usize) -> std::sync::MutexGuard<'_, Worker> {
        self.workers[thread].lock().expect("a worker's panic ends the run")
    }
}

/// What a game's random streams are drawn from: the work, never who does it or when.
#[derive(Clone, Copy)]
pub(crate) struct GameKey {
    pub(crate) seed: u64,
    pub(crate) index: u64,
}

/// One thread's running players, each in a numbered place.
#[derive(Default)]
pub(crate) struct Worker {
    places: Vec<Option<Running>>,
}

impl Worker {
    /// Plays one game. `seats` gives the place and the player of White, then of Black.
    pub(crate) fn play(
        &mut self,
        rules: &Rules,
        start: &Game,
        seats: [(usize, &PlayerSpec); 2],
        key: GameKey,
        stop: &Stop,
    ) -> Result<PlayedGame, RunError> {
        for (place, spec) in seats {
            self.seat(place, spec, rules, stop).map_err(|error| match stop.is_requested() {
                true => RunError::Interrupted,
                false => error.into(),
            })?;
        }
        let Ok([Some(white), Some(black)]) = self.places.get_disjoint_mut(seats.map(|seat| seat.0))
        else {
            unreachable!("the two sides have just been seated in different places");
        };
        let sides = [(white, "white"), (black, "black")].map(|(seated, purpose)| Side {
            limits: seated.spec.limits(),
            player: seated.player(),
            stream: Stream::new(key.seed, purpose, key.index),
        });
        referee::play_game(rules, start, sides, stop)
    }

    /// Makes sure that the player in `place` is that of `spec`.
    fn seat(
        &mut self,
        place: usize,
        spec: &PlayerSpec,
        rules: &Rules,
        stop: &Stop,
    ) -> Result<(), StartError> {
        if self.places.len() <= place {
            self.places.resize_with(place + 1, || None);
        }
        let place = &mut self.places[place];
        if place.as_mut().is_some_and(|running| running.adopt(spec)) {
            return Ok(());
        }
        // The old player goes first, so that two large hash tables are never held at once.
        *place = None;
        *place = Some(Running::start(spec, rules, stop)?);
        Ok(())
    }
}
