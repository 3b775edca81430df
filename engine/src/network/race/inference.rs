//! Evaluating with a network during a search.
//!
//! For each king on each square, the sum of the input rows is kept with the board that it was last
//! made for. The next board differs by a few pieces, so only their rows are added and taken away.

use kingrace_rules::Color;
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::Squares;

use super::features::{FEATURE_ROWS, Features};
use super::king_features::KING_FEATURE_ROWS;
use super::view::{ROWS, View, color_on};
use crate::network::neurons::{Block, add, centipawns, weigh};
use crate::network::{LANES, Network};
use crate::variants::race::RaceSearch;

/// Two kings, on any square.
const PLACES: usize = 2 * 64;

pub(crate) struct RaceInference {
    network: Network,
    boards: Box<[Board; PLACES]>,
    sums: Box<[Block]>,
}

impl RaceInference {
    pub(crate) fn new(network: &Network) -> Self {
        Self {
            network: network.clone(),
            boards: Box::new([Board::EMPTY; PLACES]),
            sums: vec![Block([0; LANES]); PLACES * network.0.blocks].into(),
        }
    }

    /// Centipawns for the side to move.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn score<P: RaceSearch>(&mut self, position: &P) -> i32 {
        let (board, headings) = (position.board(), Color::ALL.map(P::heading));
        let features = &features(position, self.network.0.features.len() == FEATURE_ROWS);
        match self.network.0.blocks {
            1 => evaluate_with::<1>(self, board, headings, features),
            2 => evaluate_with::<2>(self, board, headings, features),
            3 => evaluate_with::<3>(self, board, headings, features),
            _ => evaluate_with::<4>(self, board, headings, features),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn features<P: RaceSearch>(position: &P, with_tactics: bool) -> Features {
    if with_tactics { Features::of(position) } else { Features::without_tactics(position) }
}

/// With the width known, the sums stay in registers.
#[multiversion::multiversion(targets(
    "x86_64+avx512bw+avx512vl+avx512vnni+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
#[cfg_attr(not(target_arch = "x86_64"), inline(never))]
fn evaluate_with<const BLOCKS: usize>(
    inference: &mut RaceInference,
    board: &Board,
    headings: [Color; 2],
    features: &Features,
) -> i32 {
    let side = board.side();
    let mut movers = update::<BLOCKS>(inference, board, side, headings[side as usize]);
    let mut waiters = update::<BLOCKS>(inference, board, !side, headings[!side as usize]);
    // Most feature rows change with every move, so they are added anew. A network of an earlier
    // format has only the king features, or none.
    let network = &*inference.network.0;
    if let Some(weights) = network.features.first_chunk::<KING_FEATURE_ROWS>() {
        add_rows(&mut movers.sums[0], weights, features.king_rows(side));
        add_rows(&mut waiters.sums[0], weights, features.king_rows(!side));
    }
    if let Some(weights) = network.features.first_chunk::<FEATURE_ROWS>() {
        add_rows(&mut movers.sums[0], weights, features.tactic_rows(side));
    }
    let outputs = network.outputs.as_chunks::<BLOCKS>().0;
    let weighed = i64::from(weigh(&movers.sums, &outputs[movers.head]))
        + i64::from(weigh(&waiters.sums, &outputs[waiters.head]));
    let bias = i32::from(network.biases[movers.head]) + i32::from(network.biases[waiters.head]);
    centipawns(weighed, bias)
}

#[inline(always)]
fn add_rows<const N: usize, const ALL: usize>(
    sums: &mut Block,
    weights: &[Block; ALL],
    rows: [u16; N],
) {
    for row in rows {
        add(sums, &weights[usize::from(row)]);
    }
}

/// One view's sums of the pieces' rows, and its output weights.
struct Summed<const BLOCKS: usize> {
    sums: [Block; BLOCKS],
    head: usize,
}

/// Brings the sums of `color`'s king to `board`.
#[inline(always)]
fn update<const BLOCKS: usize>(
    inference: &mut RaceInference,
    board: &Board,
    color: Color,
    heading: Color,
) -> Summed<BLOCKS> {
    let (network, king) = (&*inference.network.0, board.king(color));
    let (view, place) = (View::new(color, heading, king), color as usize * 64 + king as usize);
    let stored = &mut inference.sums.as_chunks_mut::<BLOCKS>().0[place];
    let last = &mut inference.boards[place];
    let inputs = &network.inputs.as_chunks::<BLOCKS>().0[..ROWS];
    let rows = |board: &Board, square| {
        let [by_square, by_offset] =
            view.rows(color_on(board, square), board.piece_on(square), square);
        [&inputs[usize::from(by_square)], &inputs[usize::from(by_offset)]]
    };
    let changed = last.differences(board);
    let mut sums = *stored;
    for square in Squares(changed & last.occupied()) {
        combine(&mut sums, rows(last, square), i16::wrapping_sub);
    }
    for square in Squares(changed & board.occupied()) {
        combine(&mut sums, rows(board, square), i16::wrapping_add);
    }
    (*stored, *last) = (sums, *board);
    Summed { sums, head: view.head(board.side()) }
}

#[inline(always)]
fn combine<const BLOCKS: usize>(
    sums: &mut [Block; BLOCKS],
    [first, second]: [&[Block; BLOCKS]; 2],
    operation: impl Fn(i16, i16) -> i16,
) {
    for block in 0..BLOCKS {
        for lane in 0..LANES {
            let both = first[block].0[lane].wrapping_add(second[block].0[lane]);
            sums[block].0[lane] = operation(sums[block].0[lane], both);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::tests::{random_layers, scalar_twin};
    use crate::network::{HEADS, Layers, Snapshot};
    use crate::score::EVALUATION_LIMIT;
    use crate::{Bot, Stream};
    use kingrace_rules::{Game, Variant};

    fn score(inference: &mut RaceInference, game: &Game) -> i32 {
        use kingrace_rules::{Drawless, RacingKings};
        match game.history_of::<RacingKings>() {
            Some(history) => inference.score(history.current()),
            None => inference.score(game.history_of::<Drawless>().unwrap().current()),
        }
    }

    #[test]
    fn incremental_vector_scores_equal_the_scalar_twins() {
        let mut stream = Stream::new(1, "twin", 0);
        let mut compared = 0;
        for variant in [Variant::RacingKings, Variant::Drawless] {
            // The last spread makes the sums wrap.
            for (width, spread) in [(64, 40), (128, 40), (192, 40), (256, 1 << 15)] {
                let layers = random_layers(variant, width, spread, &mut stream);
                let mut inference = RaceInference::new(&Network::from_layers(variant, &layers));
                let mut game = Game::new(variant);
                for _ in 0..1500 {
                    match Bot::Random.choose(&game, &mut stream) {
                        Some(mv) => game.play(mv).unwrap(),
                        None => game = Game::new(variant),
                    }
                    let Some(snapshot) = Snapshot::of(&game) else { continue };
                    let score = score(&mut inference, &game);
                    assert_eq!(score, scalar_twin(&layers, &snapshot), "{game:?}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 5000, "{compared}");
    }

    #[test]
    fn the_largest_neurons_and_weights_do_not_overflow() {
        let (width, variant) = (crate::network::MAX_WIDTH, Variant::RacingKings);
        let (inputs, outputs) = (vec![100; ROWS * width], vec![i8::MIN; HEADS * width]);
        let layers =
            Layers { width, inputs, outputs, biases: vec![i16::MIN; HEADS], features: Vec::new() };
        let mut inference = RaceInference::new(&Network::from_layers(variant, &layers));
        let score = score(&mut inference, &Game::new(variant));
        assert_eq!(score, -EVALUATION_LIMIT);
    }
}
