//! Resultants whose coefficients hold other variables: by interpolation modulo primes, or for many sparse variables
//! as Sylvester's determinant.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Error, Monomial, Polynomial, Stop};

use super::determinant::determinant;
use super::division::known_quotient;
use super::packing::Packing;
use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big::{self, bits};
use crate::modular::polynomial::{self as dense, Coefficients, Word};
use crate::modular::{Field, Remainders};
use crate::parallel;

/// In the ring's first variable. It is 0 if either is zero.
pub fn resultant(left: &Polynomial, right: &Polynomial, ring: &Ring) -> Result<Polynomial, Error> {
    Ok(ring.write(eliminate([&ring.read(left)?, &ring.read(right)?], ring)?)?)
}

/// In the ring's first variable. It is 0 for a polynomial in which that does not occur.
pub fn discriminant(polynomial: &Polynomial, ring: &Ring) -> Result<Polynomial, Error> {
    let whole = ring.read(polynomial)?;
    let slope = ring.derivative(&whole, 0)?;
    if slope.is_zero() {
        return Ok(Polynomial::default());
    }
    let (n, Sparse { terms, denominator }) = whole.coefficients(0).swap_remove(0);
    let lead = Sparse::reduced(terms, denominator, ring.budget)?;
    // Modulo a prime the derivative may have lost more than one degree.
    let raised = ring.times(&eliminate([&whole, &slope], ring)?, &ring.power(&lead, n - 1 - degree(&slope))?)?;
    let value = known_quotient(&raised, &lead, ring)?;
    Ok(ring.write(if n % 4 < 2 { value } else { value.negated() })?)
}

fn degree(polynomial: &Sparse) -> u32 {
    polynomial.terms[0].0.exponent(0)
}

fn eliminate([left, right]: [&Sparse; 2], ring: &Ring) -> Result<Sparse, Stop> {
    if left.is_zero() || right.is_zero() {
        return Ok(Sparse::default());
    }
    let (m, n, budget) = (degree(left), degree(right), ring.budget);
    if m == 0 || n == 0 {
        return if m == 0 { ring.power(left, n) } else { ring.power(right, m) };
    }
    let Some(grid) = Grid::new([left, right]) else { return ring.reduce(sylvester([left, right], budget)?) };
    // With no axes there is still one point, and the prime must still be odd.
    let longest = grid.axes.iter().map(|axis| axis.points).max().unwrap_or(1) as u64;
    let primes: Vec<_> = match ring.modulus.as_ref().and_then(|prime| u64::try_from(prime).ok()) {
        Some(prime) if (longest + 2..1 << 62).contains(&prime) => vec![Field(prime)],
        _ => {
            let needed = (u64::from(n) * square_norm_bits(left) + u64::from(m) * square_norm_bits(right)) / 2 + 2;
            budget.number(needed)?;
            Field::descending().take(needed.div_ceil(61) as usize).collect()
        }
    };
    budget.allocate(grid.size * primes.len() as u64, 24)?;
    let images = parallel::map(primes.clone(), |prime| grid.image([left, right], &Word::new(prime.0), budget))?;
    let (remainders, mut terms) = (Remainders::new(&primes, budget)?, Vec::new());
    for index in (0..grid.size as usize).rev().filter(|index| images.iter().any(|image| image[*index] != 0)) {
        let residues: Vec<_> = images.iter().map(|image| image[index]).collect();
        terms.push((grid.monomial(index), remainders.combine(&residues, budget)?));
    }
    let [first, second] = [big::power(&left.denominator, n, budget)?, big::power(&right.denominator, m, budget)?];
    ring.reduce(Sparse::reduced(terms, big::product(&first, &second, budget)?, budget)?)
}

/// Of a row of Sylvester's matrix with each entry replaced by the sum of its magnitudes. Hadamard's bound for that
/// matrix bounds the resultant's coefficients (Goldstein and Graham).
fn square_norm_bits(polynomial: &Sparse) -> u64 {
    let runs = polynomial.terms.chunk_by(|left, right| left.0.exponent(0) == right.0.exponent(0));
    bits(&runs.map(|run| run.iter().map(|(_, value)| value.clone().abs()).sum::<IBig>().pow(2)).sum())
}

fn sylvester(sides: [&Sparse; 2], budget: &Budget) -> Result<Sparse, Stop> {
    let order = u64::from(degree(sides[0])) + u64::from(degree(sides[1]));
    budget.allocate(order.saturating_pow(2), 2 * size_of::<Sparse>() as u64)?;
    let mut rows = Vec::new();
    for (own, other) in [(sides[0], sides[1]), (sides[1], sides[0])] {
        for shift in 0..degree(other) {
            budget.work(20 * order as usize + 50 * own.terms.len())?;
            let mut row = vec![Sparse::default(); order as usize];
            for (exponent, coefficient) in own.coefficients(0) {
                row[(shift + degree(own) - exponent) as usize] =
                    Sparse::reduced(coefficient.terms, coefficient.denominator, budget)?;
            }
            rows.push(row);
        }
    }
    determinant(rows, budget)
}

struct Axis {
    variable: u32,
    /// One more than each side's degree in it.
    lengths: [usize; 2],
    /// More than the resultant's degree in it.
    points: usize,
}

/// The points whose coordinates count up from 0, along each variable but the eliminated one.
struct Grid {
    axes: Vec<Axis>,
    degrees: [usize; 2],
    size: u64,
}

impl Grid {
    /// `None` if it would be mostly empty, or too large.
    fn new(sides: [&Sparse; 2]) -> Option<Self> {
        let ([m, n], corners) =
            (sides.map(|side| u64::from(degree(side))), sides.map(|side| Packing::corner(&side.terms)));
        let mut grid = Grid { axes: Vec::new(), degrees: [m as usize, n as usize], size: 1 };
        for &(variable, _) in &corners[0].times(&corners[1]).ok()?.powers()[1..] {
            let [own, other] = corners.each_ref().map(|corner| u64::from(corner.exponent(variable)));
            let [joint, others_joint] = sides.map(|side| {
                side.terms
                    .iter()
                    .map(|(monomial, _)| u64::from(monomial.exponent(0)) + u64::from(monomial.exponent(variable)))
                    .max()
                    .unwrap_or(0)
            });
            // Entries far from a row's lead are short of the joint degree by as much, which sums to m*n.
            let by_weight =
                (u128::from(n) * u128::from(joint) + u128::from(m) * u128::from(others_joint)) - u128::from(m * n);
            let points = by_weight.min(u128::from(n * own) + u128::from(m * other)) + 1;
            grid.size = u64::try_from(points * u128::from(grid.size)).ok().filter(|size| *size <= 1 << 24)?;
            grid.axes.push(Axis { variable, lengths: [own as usize + 1, other as usize + 1], points: points as usize });
        }
        let terms = (sides[0].terms.len() * sides[1].terms.len()) as u64;
        (m + n > 30 || grid.size <= terms.saturating_mul((m + n).pow(3))).then_some(grid)
    }

    fn monomial(&self, mut index: usize) -> Monomial {
        Monomial::new(self.axes.iter().rev().map(|axis| {
            let exponent = index % axis.points;
            index /= axis.points;
            (axis.variable, exponent as u32)
        }))
    }

    /// The coefficients of the resultant of the numerators.
    fn image(&self, sides: [&Sparse; 2], field: &Word, budget: &Budget) -> Result<Vec<u64>, Stop> {
        let table = |side: usize| {
            let size = self
                .axes
                .iter()
                .fold(self.degrees[side] as u64 + 1, |size, axis| size.saturating_mul(axis.lengths[side] as u64));
            budget.allocate(size, 16)?;
            let mut table = vec![0; size as usize];
            for (monomial, coefficient) in &sides[side].terms {
                budget.work(100 + bits(coefficient) as usize / 16)?;
                let row = self
                    .axes
                    .iter()
                    .fold(0, |row, axis| row * axis.lengths[side] + monomial.exponent(axis.variable) as usize);
                table[row * (self.degrees[side] + 1) + monomial.exponent(0) as usize] = field.reduce(coefficient);
            }
            Ok::<_, Stop>(table)
        };
        let longest = self.axes.iter().map(|axis| axis.points).max().unwrap_or(0);
        let numbers: Vec<_> = (0..longest).map(|number| field.reduce(&number.into())).collect();
        let mut reciprocals = vec![field.one()];
        for number in numbers.iter().skip(1) {
            budget.work(500)?;
            reciprocals.push(field.times(&reciprocals[reciprocals.len() - 1], &field.inverse(number)));
        }
        let mut values = Vec::with_capacity(self.size as usize);
        Sweep { field, numbers, reciprocals, budget }.along(&self.axes, [table(0)?, table(1)?], &mut values)?;
        Ok(values.iter().map(|value| u64::try_from(field.lift(value)).expect("below the prime")).collect())
    }
}

struct Sweep<'a> {
    field: &'a Word,
    /// 0, 1, 2 and so on.
    numbers: Vec<u64>,
    /// Of the factorials.
    reciprocals: Vec<u64>,
    budget: &'a Budget,
}

impl Sweep<'_> {
    /// Appends the resultant's coefficients in these variables.
    fn along(&self, axes: &[Axis], tables: [Vec<u64>; 2], values: &mut Vec<u64>) -> Result<(), Stop> {
        let (field, start) = (self.field, values.len());
        let Some((axis, later)) = axes.split_first() else {
            values.push(self.at_point(tables)?);
            return Ok(());
        };
        for point in &self.numbers[..axis.points] {
            self.budget.work(100 + tables[0].len() + tables[1].len())?;
            let powers: Vec<_> = std::iter::successors(Some(field.one()), |power| Some(field.times(power, point)))
                .take(axis.lengths[0].max(axis.lengths[1]))
                .collect();
            let images = [0, 1].map(|side| {
                field.combine(&powers[..axis.lengths[side]], &tables[side], tables[side].len() / axis.lengths[side])
            });
            self.along(later, images, values)?;
        }
        // Newton's forward differences, and then his basis multiplied out.
        let values = &mut values[start..];
        let (length, width) = (values.len(), values.len() / axis.points);
        for order in 1..axis.points {
            self.budget.work(length)?;
            (order * width..length).rev().for_each(|at| values[at] = field.minus(&values[at], &values[at - width]));
        }
        values.chunks_mut(width).zip(&self.reciprocals).for_each(|(row, reciprocal)| field.mix(row, reciprocal, []));
        for (order, point) in self.numbers[..axis.points].iter().enumerate().skip(1).rev() {
            self.budget.work(2 * length)?;
            (order * width..length - width)
                .for_each(|at| values[at] = field.minus(&values[at], &field.times(point, &values[at + width])));
        }
        Ok(())
    }

    /// Sylvester's determinant for the full degrees, though a lead may vanish here.
    fn at_point(&self, tables: [Vec<u64>; 2]) -> Result<u64, Stop> {
        let (field, [m, n]) = (self.field, tables.each_ref().map(|table| table.len() - 1));
        let [left, right] = tables.map(dense::trimmed);
        let factor = match (m + 1 - left.len(), n + 1 - right.len()) {
            (0, lost) => field.power(&left[m], lost),
            (lost, 0) => field.power(&if n % 2 == 1 { field.negative(&right[n]) } else { right[n] }, lost),
            _ => return Ok(0),
        };
        Ok(field.times(&factor, &dense::resultant(field, left, right, self.budget)?))
    }
}
