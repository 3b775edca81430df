//! A pool of threads, each of which keeps its own players between games.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use kingrace_engine::{Game, Stream};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::player::{Player, PlayerSpec, StartError};
use crate::referee::{self, Abandoned, PlayedGame, Rules, Side};
use crate::{RunError, Stop};

/// The most threads that play at once.
pub const MAX_THREADS: usize = 1024;

/// One thread for each core that this process may use.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}

/// A pool of 1 to [`MAX_THREADS`] threads.
pub fn thread_pool(threads: usize) -> Result<ThreadPool, RunError> {
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(RunError::ThreadCount { threads });
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| RunError::NoThreads { cause: error.to_string() })
}

/// Threads that play games. Outside engines live until this is dropped.
pub struct Workers {
    pool: ThreadPool,
    benches: Vec<Mutex<Bench>>,
}

/// A pair of games to be played in memory.
#[derive(Clone)]
pub struct PairJob {
    /// Keys the players' random streams, with the seed.
    pub index: u64,
    /// The opening.
    pub start: Game,
    /// The first has White in the first game.
    pub players: [PlayerSpec; 2],
}

impl Workers {
    /// Starts from 1 to [`MAX_THREADS`] threads.
    pub fn new(threads: usize) -> Result<Self, RunError> {
        let pool = thread_pool(threads)?;
        Ok(Self { pool, benches: (0..threads).map(|_| Mutex::default()).collect() })
    }

    /// Plays each job's opening with both colours, and returns the pairs in the jobs' order.
    pub fn play_pairs(
        &mut self,
        rules: &Rules,
        seed: u64,
        jobs: &[PairJob],
        stop: &Stop,
    ) -> Result<Vec<[PlayedGame; 2]>, RunError> {
        let mut games = self.play(rules, seed, jobs, 2, stop)?.into_iter();
        Ok(std::iter::from_fn(|| Some([games.next()?, games.next()?])).collect())
    }

    /// Plays only the first game of each job, as self-play wants, in the jobs' order.
    pub fn play_games(
        &mut self,
        rules: &Rules,
        seed: u64,
        jobs: &[PairJob],
        stop: &Stop,
    ) -> Result<Vec<PlayedGame>, RunError> {
        self.play(rules, seed, jobs, 1, stop)
    }

    fn play(
        &self,
        rules: &Rules,
        seed: u64,
        jobs: &[PairJob],
        games_per_job: usize,
        stop: &Stop,
    ) -> Result<Vec<PlayedGame>, RunError> {
        let halt = stop.child();
        let next_game = AtomicUsize::new(0);
        // Games are claimed singly, so that threads idle less at the end of a small batch.
        let shares = self.pool.broadcast(|thread| {
            let mut bench = self.bench(thread.index());
            let mut share = Vec::new();
            loop {
                let claimed = next_game.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(claimed / games_per_job) else { return Ok(share) };
                let white = claimed % games_per_job;
                let seats = [white, 1 - white].map(|place| (place, &job.players[place]));
                let index = job.index.wrapping_mul(2).wrapping_add(white as u64);
                match bench.play(rules, &job.start, seats, GameKey { seed, index }, &halt) {
                    Ok(game) => share.push((claimed, game)),
                    Err(Abandoned::Stopped) => return Ok(share),
                    Err(Abandoned::Broken(error)) => {
                        halt.request();
                        return Err(error);
                    }
                }
            }
        });
        let shares: Vec<_> = shares.into_iter().collect::<Result<_, StartError>>()?;
        let mut games: Vec<_> = shares.into_iter().flatten().collect();
        if games.len() < games_per_job * jobs.len() {
            return Err(RunError::Interrupted);
        }
        games.sort_unstable_by_key(|&(claimed, _)| claimed);
        Ok(games.into_iter().map(|(_, game)| game).collect())
    }

    /// Runs `work` once on every thread, and `meanwhile` on the calling one.
    pub(crate) fn alongside<T>(
        &self,
        work: impl Fn(&mut Bench) + Sync,
        meanwhile: impl FnOnce() -> T,
    ) -> T {
        self.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| work(&mut self.bench(thread.index())));
            meanwhile()
        })
    }

    /// Runs `work` on one of the threads, whose stacks have room for a search.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Starts each player on one thread, to learn before the first game whether it can play.
    pub(crate) fn try_out(
        &self,
        players: &[PlayerSpec],
        rules: &Rules,
        stop: &Stop,
    ) -> Result<(), StartError> {
        let tried = self.pool.broadcast(|thread| {
            let mut bench = self.bench(thread.index());
            let share = players.iter().enumerate().skip(thread.index()).step_by(self.threads());
            share.into_iter().try_for_each(|(place, spec)| bench.seat(place, spec, rules, stop))
        });
        tried.into_iter().collect()
    }

    pub(crate) fn threads(&self) -> usize {
        self.benches.len()
    }

    fn bench(&self, thread: usize) -> std::sync::MutexGuard<'_, Bench> {
        self.benches[thread].lock().expect("a worker's panic ends the run")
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
pub(crate) struct Bench {
    places: Vec<Option<Seated>>,
}

struct Seated {
    spec: PlayerSpec,
    player: Box<dyn Player>,
}

impl Bench {
    /// Plays one game. `seats` gives the place and the player of White, then of Black.
    pub(crate) fn play(
        &mut self,
        rules: &Rules,
        start: &Game,
        seats: [(usize, &PlayerSpec); 2],
        key: GameKey,
        stop: &Stop,
    ) -> Result<PlayedGame, Abandoned> {
        for (place, spec) in seats {
            self.seat(place, spec, rules, stop).map_err(|error| match stop.is_requested() {
                true => Abandoned::Stopped,
                false => Abandoned::Broken(error),
            })?;
        }
        let Ok([Some(white), Some(black)]) = self.places.get_disjoint_mut(seats.map(|seat| seat.0))
        else {
            unreachable!("the two sides have just been seated in different places");
        };
        let sides = [(white, "white"), (black, "black")].map(|(seated, purpose)| Side {
            limits: seated.spec.limits(),
            player: seated.player.as_mut(),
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
        if let Some(seated) = place
            && (seated.spec.is_clone_of(spec) || seated.player.adopt(spec))
        {
            seated.spec = spec.clone();
            return Ok(());
        }
        // The old player goes first, so that two large hash tables are never held at once.
        *place = None;
        *place = Some(Seated { spec: spec.clone(), player: spec.start(rules, stop)? });
        Ok(())
    }
}
