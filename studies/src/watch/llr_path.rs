//! The path of a test's ratio, kept at a size that a chart has room for.

const MOST_POINTS: usize = 400;

#[derive(Debug, Default)]
pub(super) struct LlrPath {
    /// The ratio after every `stride()` pairs.
    kept: Vec<f64>,
    halvings: u32,
    pairs: u64,
    latest: f64,
}

impl LlrPath {
    pub(super) fn add(&mut self, llr: f64) {
        (self.pairs, self.latest) = (self.pairs + 1, llr);
        if self.pairs.is_multiple_of(self.stride()) {
            self.kept.push(llr);
        }
        if self.kept.len() == MOST_POINTS {
            self.kept = self.kept.iter().copied().skip(1).step_by(2).collect();
            self.halvings += 1;
        }
    }

    /// Pairs and ratios, from the origin to the latest pair.
    pub(super) fn points(&self) -> Vec<(f64, f64)> {
        let kept = (1..).zip(&self.kept).map(|(step, &llr)| (step * self.stride(), llr));
        let mut points: Vec<_> = [(0, 0.0)].into_iter().chain(kept).collect();
        points.extend(
            (!self.pairs.is_multiple_of(self.stride())).then_some((self.pairs, self.latest)),
        );
        points.into_iter().map(|(pairs, llr)| (pairs as f64, llr)).collect()
    }

    fn stride(&self) -> u64 {
        1 << self.halvings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_path_keeps_each_ratio_with_its_own_pair_and_ends_at_the_last() {
        let mut path = LlrPath::default();
        (1..=5001).for_each(|pair| path.add(f64::from(pair)));
        let points = path.points();
        assert!(points.iter().all(|(pair, llr)| pair == llr));
        assert!((MOST_POINTS / 2..=MOST_POINTS + 1).contains(&points.len()));
        assert_eq!(points.last(), Some(&(5001.0, 5001.0)));
    }
}
