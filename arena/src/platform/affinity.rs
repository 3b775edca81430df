//! Pins a thread to cores. The engines that it starts afterwards inherit them.

/// Gives the calling thread, which is number `thread` of `threads`, `each` cores of its own among
/// those that the process may use. The error says why it has none.
#[cfg(target_os = "linux")]
pub(crate) fn pin(thread: usize, threads: usize, each: usize) -> Result<(), String> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let allowed = sched_getaffinity(None).map_err(|error| error.to_string())?;
    let mut cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    let needed = threads.saturating_mul(each);
    if cores.len() < needed {
        return Err(format!("the games need {needed} cores, and there are {}", cores.len()));
    }
    cores.sort_by_cached_key(|&core| is_second_thread(core));
    let mut own = CpuSet::new();
    cores[thread * each..][..each].iter().for_each(|&core| own.set(core));
    sched_setaffinity(None, &own).map_err(|error| error.to_string())
}

/// Whether a core is a further hardware thread of another, and so best used last.
#[cfg(target_os = "linux")]
fn is_second_thread(core: usize) -> bool {
    let path = format!("/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list");
    let siblings = std::fs::read_to_string(path).unwrap_or_default();
    let first = siblings.trim().split([',', '-']).next().and_then(|first| first.parse().ok());
    first.is_some_and(|first: usize| first != core)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn pin(_thread: usize, _threads: usize, _each: usize) -> Result<(), String> {
    Err("it works only on Linux".to_owned())
}
