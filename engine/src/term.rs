//! How a variant and the search declare what can be tuned.

/// The largest size of an evaluation weight. No sum of such weights overflows 32 bits.
const WEIGHT_LIMIT: i32 = 5000;

/// One name in a weights file: a number, or an array of them.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) name: &'static str,
    /// The letter of the piece that it is about, if it is one of a term for each.
    pub(crate) piece: Option<char>,
    /// Whether it counts only as far as the pieces have come off the board.
    pub(crate) is_late: bool,
    /// The index of its first value among its section's.
    pub(crate) start: usize,
    pub(crate) len: usize,
    pub(crate) min: i32,
    pub(crate) max: i32,
    pub(crate) step: i32,
    pub(crate) about: &'static str,
}

impl Term {
    /// The first term of a section.
    pub(crate) const fn first(name: &'static str, len: usize, step: i32) -> Self {
        let (min, max) = (-WEIGHT_LIMIT, WEIGHT_LIMIT);
        Self { name, piece: None, is_late: false, start: 0, len, min, max, step, about: "" }
    }

    /// The term that follows this one.
    pub(crate) const fn then(self, name: &'static str, len: usize, step: i32) -> Self {
        Self { start: self.start + self.len, ..Self::first(name, len, step) }
    }

    pub(crate) const fn within(self, min: i32, max: i32) -> Self {
        Self { min, max, ..self }
    }

    /// Its name in a weights file, such as `tempo` or `late_material_n`.
    pub(crate) fn key(&self) -> String {
        let piece = self.piece.map(|letter| format!("_{letter}")).unwrap_or_default();
        format!("{}{}{piece}", if self.is_late { "late_" } else { "" }, self.name)
    }

    /// Sets the comment above the term in a weights file.
    pub(crate) const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}
