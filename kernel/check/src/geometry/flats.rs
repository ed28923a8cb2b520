//! The points where the lines of an arrangement meet.

use jacobian_values::{Arrange, Budget};
use num_traits::{One, Signed, Zero};

use super::{Flats, Projective};
use crate::matrix::lemmas::{dot, gcd_of, require_shape};
use crate::{Checked, require};

/// The lines are distinct, and so are the points. Two lines share just one point, so no pair is in two flats, and if the
/// flats hold as many pairs as there are, each pair is in one. Then no point is missing, and no line at a point.
pub(super) fn flats(
    Projective { lines }: &Projective,
    Flats { value, points, multiplicities }: &Flats,
    (): &(),
    budget: &Budget,
) -> Checked {
    let lines = lines.lines();
    require_shape(points, value.len(), 3)?;
    require(value.is_sorted(), "the flats are not in order")?;
    let mut counts = vec![0u32; lines.len() + 1];
    for (flat, point) in value.iter().zip(points.rows()) {
        let is_set = flat.len() > 1 && flat.is_sorted_by(|left, right| left < right);
        require(is_set && (flat[flat.len() - 1] as usize) < lines.len(), "a flat is not two or more lines in order")?;
        let is_positive = point.iter().rfind(|entry| !entry.is_zero()).is_some_and(Signed::is_positive);
        require(is_positive && gcd_of(point, budget)?.is_one(), "a point is not in normal form")?;
        for line in flat {
            require(dot(lines[*line as usize].coefficients(), point, budget)?.is_zero(), "a line misses its point")?;
        }
        counts[flat.len()] += 1;
    }
    let mut sorted: Vec<_> = points.rows().collect();
    sorted.arrange();
    require(sorted.windows(2).all(|pair| pair[0] != pair[1]), "two points are the same")?;
    let pairs = |count: usize| count as u64 * count.saturating_sub(1) as u64 / 2;
    let held: u64 = value.iter().map(|flat| pairs(flat.len())).sum();
    require(held == pairs(lines.len()), "a pair of lines is in no flat")?;
    let expected = (0..).zip(counts).filter(|(_, count)| *count > 0).map(|(size, count)| vec![size, count]);
    require(*multiplicities == Vec::from_iter(expected), "the multiplicities are wrong")
}
