//! The points where the lines of a projective arrangement meet.

use dashu_int::IBig;
use jacobian_values::geometry::Line;
use jacobian_values::{Arrange, Budget, Integer, Matrix, Stop};

use super::figures::{Triple, coefficients, cross};
use crate::integer::big::from_big;
use crate::integer::lists::content;

/// The lines through each point, in lexicographic order, and the points. The lines are distinct.
pub fn flats(lines: &[Line], budget: &Budget) -> Result<(Vec<Vec<u32>>, Matrix<Integer>), Stop> {
    let lines: Vec<_> = lines.iter().map(coefficients).collect();
    let (mut flats, mut points) = (Vec::<Vec<u32>>::new(), Vec::new());
    // For each line, the flats of three lines or more that were found from an earlier one.
    let mut known = vec![Vec::new(); lines.len()];
    for first in 0..lines.len() {
        let mut is_met = vec![false; lines.len()];
        for flat in std::mem::take(&mut known[first]).into_iter().map(|at: usize| &flats[at]) {
            flat.iter().for_each(|line| is_met[*line as usize] = true);
        }
        budget.work(3 * lines.len())?;
        let mut meetings = Vec::new();
        for second in (first + 1..lines.len()).filter(|second| !is_met[*second]) {
            meetings.push((normalised(cross(&lines[first], &lines[second], budget)?, budget)?, second as u32));
        }
        meetings.arrange();
        let mut groups: Vec<_> = meetings.chunk_by(|left, right| left.0 == right.0).collect();
        groups.arrange_by_key(|group| group[0].1);
        for group in groups {
            if group.len() > 1 {
                group.iter().for_each(|(_, line)| known[*line as usize].push(flats.len()));
            }
            flats.push([first as u32].into_iter().chain(group.iter().map(|(_, line)| *line)).collect());
            points.extend(group[0].0.iter().map(from_big));
        }
        // Each flat is also held as JSON.
        budget.allocate(flats.len() as u64, 600)?;
    }
    Ok((flats, Matrix::new(points.len() / 3, 3, points)))
}

fn normalised(point: Triple, budget: &Budget) -> Result<Triple, Stop> {
    let mut common = content(&point, budget)?;
    if point.iter().rfind(|entry| !entry.is_zero()).is_some_and(|last| *last < IBig::ZERO) {
        common = -common;
    }
    Ok(point.map(|entry| entry / &common))
}
