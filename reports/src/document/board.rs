//! A position of any variant as a board on a page, with White at the bottom.

use kingrace_rules::{Color, Game, Move, Piece, Square};
use maud::{Markup, html};

/// The board, with an arrow for the `marked` move, and under it any pieces in hand.
pub(super) fn board(game: &Game, marked: Option<Move>) -> Markup {
    let (files, ranks) = game.variant().size();
    let pictures = game.variant().pictures();
    let square = |file: usize, rank: usize| {
        let square = Square::index(8 * rank + file);
        let letter = game.letter_at(square);
        let sign = letter.and_then(|letter| sign(letter, &pictures));
        html! {
            span
                .dark[(file + rank).is_multiple_of(2)]
                .marked[marked.is_some_and(|it| [it.from(), it.to()].contains(&square))]
                .white[letter.is_some_and(|it| it.is_ascii_uppercase())]
                .letter[letter.is_some() && sign.is_none()]
                data-file=[(rank == 0).then(|| square.file())]
                data-rank=[(file == 0).then(|| square.rank())]
            {
                // The selector keeps a phone from drawing an emoji.
                @if let Some(sign) = sign { (sign) "\u{fe0e}" }
                @else if let Some(letter) = letter { (letter.to_ascii_uppercase()) }
            }
        }
    };
    let label = game.fen() + &marked.map(|it| format!(", with {it} marked")).unwrap_or_default();
    html! {
        div.board role="img" aria-label=(label) style={ "--files:" (files) ";--ranks:" (ranks) } {
            @for rank in (0..ranks).rev() { @for file in 0..files { (square(file, rank)) } }
            // A drop has only its square.
            @if let Some(marked) = marked.filter(|it| it.from() != it.to()) {
                svg viewBox={ "0 0 " (files) " " (ranks) } { (arrow(marked, ranks)) }
            }
        }
        (hands(game))
    }
}

/// The filled signs serve both sides. Of two kinds of piece with one picture, the first has it.
fn sign(letter: char, pictures: &[(char, Option<Piece>)]) -> Option<char> {
    let letter = letter.to_ascii_lowercase();
    let picture = pictures.iter().find(|it| it.0 == letter)?.1?;
    let owner = pictures.iter().find(|it| it.1 == Some(picture))?.0;
    (owner == letter).then_some(['♟', '♞', '♝', '♜', '♛', '♚'][picture as usize])
}

/// In units of one square.
fn arrow(marked: Move, ranks: usize) -> Markup {
    let centre = |square: Square| {
        (square.file() as usize as f64 + 0.5, (ranks - square.rank() as usize) as f64 - 0.5)
    };
    let ((x, y), (to_x, to_y)) = (centre(marked.from()), centre(marked.to()));
    let (tip, angle) = ((to_x - x).hypot(to_y - y), (to_y - y).atan2(to_x - x).to_degrees());
    let neck = tip - 0.42;
    let outline = format!("M.3 -.08H{neck:.2}V-.25L{tip:.2} 0L{neck:.2} .25V.08H.3Z");
    html! { path d=(outline) transform=(format!("translate({x} {y}) rotate({angle:.1})")) {} }
}

fn hands(game: &Game) -> Markup {
    let hand = |color| {
        let letters = game.hand(color)?.to_ascii_uppercase();
        Some(if letters.is_empty() { "nothing".to_owned() } else { letters })
    };
    html! {
        @if let Some((white, black)) = hand(Color::White).zip(hand(Color::Black)) {
            p.hands { "White holds " (white) ", and Black " (black) "." }
        }
    }
}
