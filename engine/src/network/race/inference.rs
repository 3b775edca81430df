//! Evaluating with a network during a search.
//!
//! For each king on each square, the sum of the input rows is kept with the board that it was last
//! made for. The next board differs by a few pieces, so only their rows are added and taken away.

use kingrace_rules::Color;
use kingrace_rules::board::Board;
use kingrace_rules::board::bitboard::Squares;
use kingrace_rules::position::Position;

use super::king_features::{KING_FEATURE_ROWS, KingFeatures};
use super::view::{ROWS, View, color_on};
use crate::network::neurons::{Block, add, centipawns, weigh};
use crate::network::{LANES, Network};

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
    pub(crate) fn score<P: Position>(&mut self, position: &P) -> i32 {
        evaluate(self, position.board(), Color::ALL.map(P::heading))
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn evaluate(inference: &mut RaceInference, board: &Board, headings: [Color; 2]) -> i32 {
    match inference.network.0.blocks {
        1 => evaluate_with::<1>(inference, board, headings),
        2 => evaluate_with::<2>(inference, board, headings),
        3 => evaluate_with::<3>(inference, board, headings),
        _ => evaluate_with::<4>(inference, board, headings),
    }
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
) -> i32 {
    let [white, black] = headings;
    let [for_white, for_black] = match inference.network.0.king_features.first_chunk() {
        Some(weights) => {
            let [white, black] = KingFeatures::both(board, headings);
            [king_feature_sums(weights, white, black), king_feature_sums(weights, black, white)]
        }
        None => [Block([0; LANES]); 2],
    };
    let (by_white, white_bias) =
        update_and_weigh::<BLOCKS>(inference, board, Color::White, white, for_white);
    let (by_black, black_bias) =
        update_and_weigh::<BLOCKS>(inference, board, Color::Black, black, for_black);
    centipawns(by_white + by_black, white_bias + black_bias)
}

/// Most king-feature rows change with every move, so their sums are made anew.
#[inline(always)]
fn king_feature_sums(
    weights: &[Block; KING_FEATURE_ROWS],
    own: KingFeatures,
    other: KingFeatures,
) -> Block {
    let mut sums = Block([0; LANES]);
    for row in own.rows(other) {
        add(&mut sums, &weights[usize::from(row)]);
    }
    sums
}

/// Brings the sums of `color`'s king to `board`, and gives that view's weighed sum and its bias.
#[inline(always)]
fn update_and_weigh<const BLOCKS: usize>(
    inference: &mut RaceInference,
    board: &Board,
    color: Color,
    heading: Color,
    king_feature_sums: Block,
) -> (i64, i32) {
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
    let head = view.head(board.side());
    add(&mut sums[0], &king_feature_sums);
    let weighed = weigh(&sums, &network.outputs.as_chunks::<BLOCKS>().0[head]);
    (weighed.into(), network.biases[head].into())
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

    fn board_of(game: &Game) -> Board {
        use kingrace_rules::{Drawless, RacingKings, position::Position};
        let race = game.history_of::<RacingKings>().map(|it| *it.current().board());
        race.unwrap_or_else(|| *game.history_of::<Drawless>().unwrap().current().board())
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
                    let headings = Color::ALL.map(|color| game.history().heading(color));
                    let score = evaluate(&mut inference, &board_of(&game), headings);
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
        let layers = Layers {
            width,
            inputs,
            outputs,
            biases: vec![i16::MIN; HEADS],
            king_features: Vec::new(),
        };
        let mut inference = RaceInference::new(&Network::from_layers(variant, &layers));
        let score = evaluate(&mut inference, &board_of(&Game::new(variant)), [Color::White; 2]);
        assert_eq!(score, -EVALUATION_LIMIT);
    }
}
