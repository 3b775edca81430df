//! The terms of the general evaluation, and the values that they have before any tuning.
//!
//! Every feature has a fixed slot, so that counting needs no look-up. A variant has weights only
//! for the features that its rules give a meaning.

use kingrace_rules::board::bitboard::count;
use kingrace_rules::defined::{ABSENT, Kind};
use kingrace_rules::{Color, Square};

use super::survey::{RINGS, Survey};
use crate::term::Term;

// The slots of the whole board's features.
pub(super) const TEMPO: usize = 0;
pub(super) const GOAL_DISTANCE: usize = TEMPO + 1;
pub(super) const GOAL_STEP: usize = GOAL_DISTANCE + RINGS;
pub(super) const GOAL_LEAD: usize = GOAL_STEP + NEAR_GOAL;
pub(super) const CHECKS_LEFT: usize = GOAL_LEAD + NEAR_GOAL;
pub(super) const PASSED: usize = CHECKS_LEFT + 9;
pub(super) const PASSED_FREE: usize = PASSED + 8;
pub(super) const PASSED_KINGS: usize = PASSED_FREE + 8;
pub(super) const SUPPORTED: usize = PASSED_KINGS + 2;
pub(super) const PHALANX: usize = SUPPORTED + 8;
pub(super) const PAWN_FLAWS: usize = PHALANX + 8;
pub(super) const SHELTER: usize = PAWN_FLAWS + 3;
pub(super) const KING_ATTACKERS: usize = SHELTER + 3;
pub(super) const WEAK_SQUARES: usize = KING_ATTACKERS + 4;
pub(super) const CORNERED: usize = WEAK_SQUARES + 2;
pub(super) const CONTROL: usize = CORNERED + 2;

// The slots of one kind's features, from its `first_slot`.
pub(super) const MATERIAL: usize = 0;
pub(super) const HAND: usize = MATERIAL + 1;
const RANK: usize = HAND + 1;
const FILE: usize = RANK + 16;
pub(super) const MOBILITY: usize = FILE + 16;
pub(super) const CRAMPED: usize = MOBILITY + 1;
pub(super) const KING_ATTACK: usize = CRAMPED + 3;
pub(super) const SAFE_CHECK: usize = KING_ATTACK + 1;
pub(super) const KING_DISTANCE: usize = SAFE_CHECK + 1;
pub(super) const THREATENED: usize = KING_DISTANCE + 2;
pub(super) const HANGING: usize = THREATENED + 2;
pub(super) const DEFENDED: usize = HANGING + 2;
pub(super) const OPEN_FILE: usize = DEFENDED + 1;
pub(super) const PAIR: usize = OPEN_FILE + 2;
pub(super) const ALONE: usize = PAIR + 1;

/// Room for the board's features and those of 26 kinds; a power of two.
pub(crate) const SLOTS: usize = 2048;
/// Within this many moves of the flag, a piece's next step is looked at.
pub(super) const NEAR_GOAL: usize = 4;

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn first_slot(kind: Kind) -> usize {
    128 + 64 * kind
}

/// The slots that a piece counts toward by standing on a square.
pub(crate) fn placement(survey: &Survey, color: Color, kind: Kind, square: Square) -> [usize; 3] {
    let seen = survey.turn.filter(|_| color == Color::Black).map_or(square, |it| it.of(square));
    let (rank, mut file) = (seen as usize / 8, seen as usize % 8);
    if let Some(mirror) = survey.mirror {
        file = file.min(mirror.of(seen) as usize % 8);
    }
    // Where the sides' games differ, Black's values follow White's.
    let second = usize::from(survey.turn.is_none() && color == Color::Black);
    [MATERIAL, RANK + second * survey.rules.ranks + rank, FILE + second * files(survey) + file]
        .map(|slot| first_slot(kind) + slot)
}

fn files(survey: &Survey) -> usize {
    if survey.mirror.is_some() { survey.rules.files.div_ceil(2) } else { survey.rules.files }
}

/// A term of one variant's evaluation.
pub(crate) struct Feature {
    pub(crate) term: Term,
    /// The slot of its first value.
    pub(crate) slot: usize,
    pub(crate) defaults: Vec<i32>,
}

/// Collects the features, each with a twin that counts only as the board empties.
#[derive(Default)]
struct List {
    features: Vec<Feature>,
    piece: Option<(Kind, char)>,
}

impl List {
    fn add(
        &mut self,
        name: &'static str,
        slot: usize,
        step: i32,
        defaults: &[i32],
        about: &'static str,
    ) {
        let slot = slot + self.piece.map_or(0, |(kind, _)| first_slot(kind));
        let term = match self.features.last() {
            Some(last) => last.term.then(name, defaults.len(), step),
            None => Term::first(name, defaults.len(), step),
        };
        let term = Term { piece: self.piece.map(|it| it.1), ..term.about(about) };
        let late =
            term.then(name, term.len, step).about("More of the same, as the pieces come off.");
        self.features.push(Feature { term, slot, defaults: defaults.to_vec() });
        let term = Term { piece: term.piece, is_late: true, ..late };
        self.features.push(Feature { term, slot, defaults: vec![0; term.len] });
    }
}

pub(super) fn list(survey: &Survey) -> Vec<Feature> {
    let mut list = List::default();
    for (kind, piece) in survey.rules.pieces.iter().enumerate() {
        list.piece = Some((kind, piece.letter));
        add_piece(&mut list, survey, kind);
    }
    list.piece = None;
    add_goals(&mut list, survey);
    if !survey.pawns.is_empty() {
        add_pawns(&mut list, survey);
    }
    let gain = |value: i32| if survey.is_losing { 0 } else { value };
    if survey.royal != ABSENT {
        list.add(
            "king_attackers",
            KING_ATTACKERS,
            25,
            &[0, 15, 50, 100].map(gain),
            "1, 2, 3 or more pieces other than pawns attack the squares round the other king.",
        );
        list.add("weak_squares", WEAK_SQUARES, 10, &[8, 8].map(gain), "Each square round the other king that is attacked and has no other defender, and each that is attacked twice.");
        list.add("cornered", CORNERED, 10, &[15, 10].map(gain), "Against a king with no officer left: each step that it is from the centre, and each that the other king is nearer.");
    }
    list.add("control", CONTROL, 3, &[1], "Each attacked square.");
    list.add("tempo", TEMPO, 10, &[10], "Having the move.");
    list.features
}

fn add_piece(list: &mut List, survey: &Survey, kind: Kind) {
    let (rules, worth) = (survey.rules, survey.worth[kind]);
    let gain = |value: i32| if survey.is_losing { 0 } else { value };
    let (sides, step) = (if survey.turn.is_some() { 1 } else { 2 }, 25 + worth / 10);
    list.add("material", MATERIAL, step, &[survey.value_of(worth)], "Each piece with this letter.");
    if rules.has_drops && kind != rules.king {
        list.add("hand", HAND, step, &[survey.value_of(worth)], "Each one in the hand.");
    }
    list.add("rank", RANK, 15, &vec![0; sides * rules.ranks], "Each one on a rank: from its own side, or if the sides' rules differ White's from rank 1 and then Black's.");
    list.add(
        "file",
        FILE,
        10,
        &vec![0; sides * files(survey)],
        "Each one on a file, from the edge.",
    );
    if kind != rules.king {
        list.add(
            "threatened",
            THREATENED,
            20,
            &[-10, -40].map(gain),
            "Each one that a lesser piece attacks, with and without the move.",
        );
        list.add(
            "hanging",
            HANGING,
            15,
            &[-5, -20].map(gain),
            "Each one that is attacked and not defended, with and without the move.",
        );
        list.add("defended", DEFENDED, 6, &[0], "Each one that is defended.");
        list.add("pair", PAIR, 15, &[0], "Having two or more.");
        list.add("alone", ALONE, step, &[0], "Having one, and nothing else but a king.");
    }
    if survey.royal != ABSENT && kind != survey.royal {
        list.add(
            "king_attack",
            KING_ATTACK,
            8,
            &[gain(5)],
            "Each square round the other king that one attacks.",
        );
        list.add(
            "safe_check",
            SAFE_CHECK,
            20,
            &[gain(15)],
            "One can give check from an unattacked square.",
        );
    }
    if survey.pawns.contains(&kind) {
        return;
    }
    let is_royal = kind == survey.royal;
    let mobility = if is_royal { 0 } else { (1600 / worth.max(1)).clamp(1, 5) };
    list.add(
        "mobility",
        MOBILITY,
        3,
        &[mobility],
        "Each move to a square that no lesser piece attacks.",
    );
    list.add("cramped", CRAMPED, 12, &[0; 3], "Each one with 0, 1 or 2 such moves.");
    if survey.royal != ABSENT && !is_royal {
        list.add(
            "king_distance",
            KING_DISTANCE,
            3,
            &[0; 2],
            "Each step from one to its own king, and to the other.",
        );
    }
    if !survey.pawns.is_empty() {
        list.add(
            "open_file",
            OPEN_FILE,
            12,
            &[0; 2],
            "Each one on a file without its own pawns, and without the other side's.",
        );
    }
}

fn add_goals(list: &mut List, survey: &Survey) {
    let runners = || survey.runners.iter().flatten();
    if runners().next().is_some() {
        let rings = runners().map(|it| it.rings.iter().filter(|&&ring| count(ring) > 0).count());
        let near = &[400, 220, 140, 90, 55, 30, 12, 0][..rings.max().unwrap_or(RINGS)];
        list.add(
            "goal_distance",
            GOAL_DISTANCE,
            30,
            near,
            "Each piece on the flag; or the nearest needs 1, 2 or more moves on an empty board.",
        );
        list.add(
            "goal_step",
            GOAL_STEP,
            25,
            &[60, 30, 10, 5],
            "A piece that needs 1 to 4 moves has a step nearer, to an unattacked square.",
        );
        list.add(
            "goal_lead",
            GOAL_LEAD,
            25,
            &[0; NEAR_GOAL],
            "The side would be there first if nobody interfered, in 1 to 4 moves.",
        );
    }
    if survey.rules.endings.counts_checks {
        let most = survey.rules.endings.checks.into_iter().max().unwrap_or(1).max(1);
        let values: Vec<i32> = (1..=most).map(|left| 720 / i32::from(left)).collect();
        list.add(
            "checks_left",
            CHECKS_LEFT,
            50,
            &values,
            "The side must still give 1, 2 or more checks.",
        );
    }
}

fn add_pawns(list: &mut List, survey: &Survey) {
    let (ranks, gain) = (survey.rules.ranks as i32, i32::from(!survey.is_losing));
    let rising =
        |most: i32| Vec::from_iter((0..ranks).map(|rank| gain * most * rank.pow(3) / ranks.pow(3)));
    list.add(
        "passed",
        PASSED,
        20,
        &rising(160),
        "Each pawn with no enemy pawn ahead on its file or the next, by its rank.",
    );
    list.add(
        "passed_free",
        PASSED_FREE,
        20,
        &rising(100),
        "Each of those whose next square is empty and unattacked.",
    );
    list.add(
        "supported",
        SUPPORTED,
        12,
        &rising(50),
        "Each pawn that another defends, by its rank.",
    );
    list.add(
        "phalanx",
        PHALANX,
        12,
        &rising(50),
        "Each pawn with another on its right, by its rank.",
    );
    list.add(
        "pawn_flaws",
        PAWN_FLAWS,
        8,
        &[-10 * gain, -8 * gain, 0],
        "Each pawn that is doubled, isolated or blocked.",
    );
    if survey.royal != ABSENT {
        list.add("passed_kings", PASSED_KINGS, 2, &[0; 2], "For each rank of a passed pawn past its second: each step to its own king, and to the other.");
        list.add("shelter", SHELTER, 10, &[10 * gain, 5 * gain, 0], "Each own pawn one rank before the king, each two ranks before it, and each enemy pawn on the next three.");
    }
}
