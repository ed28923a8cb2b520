//! Reduction of big integers in rounds: each reduces their leading bits in doubles, and applies the result to all.

use dashu_int::{IBig, Sign, UBig, Word};
use jacobian_values::{Budget, Stop};

use super::Row;
use super::frame::{Frame, Projection, power_of_two};
use crate::integer::big::{self, bits};

/// A round can shorten a row by about this factor.
const TETHER: f64 = 1.0 / (1u64 << 36) as f64;

/// Rounds in a row that may pass without shortening the basis.
const PATIENCE: usize = 4;

/// Reduces the first `width` columns as far as doubles can see, and drops rows that become zero there. Says whether
/// the rows are then clearly reduced.
pub fn reduce_nearly(rows: &mut Vec<Row>, width: usize, budget: &Budget) -> Result<bool, Stop> {
    budget.allocate(rows.len() as u64 * (rows.len() + width) as u64, 32)?;
    // A weak condition removes most bits in far fewer swaps.
    for delta in [0.75, 0.992] {
        let (mut least, mut stalls) = (u64::MAX, 0);
        while stalls < PATIENCE {
            rows.retain(|row| size(row, width) > 0);
            let mut frame = frame_of(rows, width, budget)?;
            if delta > 0.9 && frame.is_clearly_reduced(budget)? {
                return Ok(true);
            }
            let before: u64 = rows.iter().map(|row| size(row, width)).sum();
            let swapped = frame.reduce(delta, f64::INFINITY, budget)?;
            *rows = frame
                .into_records()
                .iter()
                .map(|weights| combination(weights, rows, budget))
                .collect::<Result<_, _>>()?;
            let after: u64 = rows.iter().map(|row| size(row, width)).sum();
            if delta < 0.9 && !swapped && after + 8 > before {
                break;
            }
            (least, stalls) = if after < least { (after, 0) } else { (least, stalls + if swapped { 1 } else { 2 }) };
        }
    }
    rows.retain(|row| size(row, width) > 0);
    Ok(false)
}

fn size(row: &[IBig], width: usize) -> u64 {
    row[..width].iter().map(bits).max().unwrap_or(0)
}

/// With the identity as its records. On the way, shortens rows that are mostly huge multiples of earlier ones.
fn frame_of(rows: &mut [Row], width: usize, budget: &Budget) -> Result<Frame, Stop> {
    let mut frame = Frame::new(width, TETHER);
    for index in 0..rows.len() {
        // One step may leave the size as it is, where a long part of the row is beyond the others' span.
        let mut longest = size(&rows[index], width);
        let (exponent, projection) = loop {
            let exponent = size(&rows[index], width) as i64;
            let shift = (exponent - 62).max(0);
            let leading = |entry| i64::try_from(entry >> shift as usize).expect("62 bits") as f64;
            let vector: Vec<_> =
                rows[index][..width].iter().map(|entry| leading(entry) * power_of_two(shift - exponent)).collect();
            let projection = frame.project(&vector, budget)?;
            match shortened(&frame, &projection, &rows[..=index], exponent, budget)? {
                Some(row) if size(&row, width) <= longest && longest > 0 => {
                    longest = longest.min(size(&row, width) + 1) - 1;
                    rows[index] = row;
                }
                _ => break (exponent, projection),
            }
        };
        frame.push(projection, exponent, (0..rows.len()).map(|at| f64::from(at == index)).collect());
    }
    Ok(frame)
}

/// The last row less its leading bits of multiples of the others, if a much shorter row accounts for part of it.
fn shortened(
    frame: &Frame,
    projection: &Projection,
    rows: &[Row],
    exponent: i64,
    budget: &Budget,
) -> Result<Option<Row>, Stop> {
    let (mut coordinates, last) = (projection.coordinates.clone(), rows.len() - 1);
    if !(0..last).any(|column| exponent > frame.row(column).0 + 16 && coordinates[column].abs() > 1e-3) {
        return Ok(None);
    }
    let mut row = rows[last].clone();
    for column in (0..last).rev() {
        let (pivot_exponent, pivot) = frame.row(column);
        let gap = (exponent - pivot_exponent).min(50);
        let multiple = (coordinates[column] / pivot[column] * power_of_two(gap)).round_ties_even();
        if multiple != 0.0 {
            coordinates.iter_mut().zip(pivot).for_each(|(own, pivot)| *own -= multiple * power_of_two(-gap) * pivot);
            let (multiple, shift) = (IBig::from(multiple as i128), (exponent - pivot_exponent - gap) as usize);
            for (entry, pivot) in row.iter_mut().zip(&rows[column]) {
                budget.work(shift / 32)?;
                *entry -= big::product(&multiple, pivot, budget)? << shift;
            }
        }
    }
    Ok(Some(row))
}

/// The sum of the rows with these integer weights, word by word.
fn combination(weights: &[f64], rows: &[Row], budget: &Budget) -> Result<Row, Stop> {
    let used: Vec<_> = weights
        .iter()
        .zip(rows)
        .filter(|(weight, _)| **weight != 0.0)
        .map(|(weight, row)| (*weight as i64, row))
        .collect();
    if let [(1, row)] = used[..] {
        return Ok(row.clone());
    }
    let (mut sums, mut words) = (Vec::<i128>::new(), Vec::<Word>::new());
    let entry = |column: usize| {
        let mut total = IBig::ZERO;
        // So many products of a weight and a word fit in a sum.
        for part in used.chunks(512) {
            sums.clear();
            for (weight, row) in part {
                let (sign, words) = row[column].as_sign_words();
                let weight = i128::from(if sign == Sign::Negative { -weight } else { *weight });
                sums.resize(sums.len().max(words.len()), 0);
                sums.iter_mut().zip(words).for_each(|(sum, word)| *sum += weight * i128::from(*word));
            }
            budget.work(20 + part.len() * (2 + sums.len()))?;
            total += match sums[..] {
                [] => IBig::ZERO,
                [sum] => sum.into(),
                _ => {
                    words.clear();
                    let carry = sums.iter().fold(0, |carry, sum| {
                        words.push((sum + carry) as Word);
                        (sum + carry) >> Word::BITS
                    });
                    (IBig::from(carry) << (words.len() * Word::BITS as usize)) + UBig::from_words(&words)
                }
            };
        }
        Ok(total)
    };
    (0..rows[0].len()).map(entry).collect()
}
