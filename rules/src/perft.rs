//! Counting move sequences, to check a generator and to time it.

use multiversion::multiversion;

use crate::position::Position;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
pub(crate) fn leaves<P: Position>(position: &P, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => last_ply(position),
        _ if position.decided().is_some() => 0,
        _ => {
            let mut total = 0;
            for &mv in position.moves().iter() {
                // The last ply is inlined, which also spares the keys of its positions.
                total += match depth {
                    2 => last_ply(&position.after(mv)),
                    _ => leaves(&position.after(mv), depth - 1),
                };
            }
            total
        }
    }
}

#[inline(always)]
fn last_ply<P: Position>(position: &P) -> u64 {
    if position.decided().is_some() { 0 } else { position.move_count().into() }
}
