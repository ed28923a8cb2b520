//! Factoring: square-free parts, then parts of one degree, then the factors of each.

use dashu_int::{IBig, UBig};
use jacobian_values::{Arrange, Budget, Stop};

use super::{Coefficients, Divisor, Poly, derivative, difference, divide, gcd, product, trimmed};
use crate::integer::big::bits;

/// The monic irreducible factors of a monic polynomial, with their multiplicities.
pub fn factor<F: Coefficients>(field: &F, whole: Poly<F>, budget: &Budget) -> Result<Vec<(Poly<F>, u32)>, Stop> {
    let mut factors = Vec::new();
    for (part, multiplicity) in square_free(field, whole, budget)? {
        let found = Degrees::of(field, part, budget)?.factors(field, budget)?;
        factors.extend(found.into_iter().map(|factor| (factor, multiplicity)));
    }
    Ok(factors)
}

/// For each multiplicity in a monic polynomial, the product of the factors that have it.
pub fn square_free<F: Coefficients>(
    field: &F,
    mut rest: Poly<F>,
    budget: &Budget,
) -> Result<Vec<(Poly<F>, u32)>, Stop> {
    let quotient = |dividend, divisor: &[_]| divide(field, dividend, divisor, budget).map(|[quotient, _]| quotient);
    let (mut parts, mut scale) = (Vec::new(), 1usize);
    while rest.len() > 1 {
        let mut repeated = gcd(field, rest.clone(), derivative(field, &rest), budget)?;
        let (mut radical, mut multiplicity) = (quotient(rest, &repeated)?, scale);
        while radical.len() > 1 {
            let higher = gcd(field, repeated.clone(), radical.clone(), budget)?;
            if higher.len() < radical.len() {
                parts.push((quotient(radical, &higher)?, multiplicity as u32));
            }
            (repeated, radical, multiplicity) = (quotient(repeated, &higher)?, higher, multiplicity + scale);
        }
        // What is left is a pth power.
        let prime = usize::try_from(field.prime()).unwrap_or(usize::MAX);
        (rest, scale) = (repeated.into_iter().step_by(prime).collect(), scale.saturating_mul(prime));
    }
    parts.arrange_by_key(|(_, multiplicity)| *multiplicity);
    Ok(parts)
}

/// Substitutes one polynomial into others, modulo a divisor, by Brent and Kung's table of its powers.
struct Substitution<F: Coefficients> {
    table: Poly<F>,
    rows: usize,
    /// The first power that is not in the table.
    next: Poly<F>,
}

impl<F: Coefficients> Substitution<F> {
    fn new(inner: &[F::Residue], uses: usize, ring: &Divisor<F>, budget: &Budget) -> Result<Self, Stop> {
        let width = ring.degree();
        let rows = width.saturating_mul(uses).isqrt().clamp(1, width).min(1 + (1 << 23) / width);
        budget.allocate((rows * width) as u64, 8 + bits(&ring.field.prime()) / 2)?;
        let (mut table, mut next) = (Vec::with_capacity(rows * width), vec![ring.field.one()]);
        for row in 1..=rows {
            table.extend_from_slice(&next);
            table.resize(row * width, Default::default());
            next = ring.times(&next, inner, budget)?;
        }
        Ok(Substitution { table, rows, next })
    }

    fn apply(&self, outer: &[F::Residue], ring: &Divisor<F>, budget: &Budget) -> Result<Poly<F>, Stop> {
        let (field, width, mut sum) = (ring.field, ring.degree(), Vec::new());
        for weights in outer.chunks(self.rows).rev() {
            budget.work(weights.len() * width * field.cost())?;
            sum = ring.times(&sum, &self.next, budget)?;
            sum.resize(width, Default::default());
            field.mix(&mut sum, &field.one(), [(&field.one(), &field.combine(weights, &self.table, width))]);
            sum = trimmed(sum);
        }
        Ok(sum)
    }
}

/// A monic square-free polynomial, split by the degrees of its factors.
pub struct Degrees<F: Coefficients> {
    /// Each degree, with the product of the factors that have it.
    parts: Vec<(usize, Poly<F>)>,
    /// x^p modulo the whole.
    frobenius: Poly<F>,
}

impl<F: Coefficients> Degrees<F> {
    /// Kaltofen and Shoup's baby and giant steps: a factor of degree d divides x^(p^i) - x^(p^j) when d divides i - j.
    pub fn of(field: &F, mut rest: Poly<F>, budget: &Budget) -> Result<Self, Stop> {
        let mut ring = Divisor::new(field, rest.clone(), budget)?;
        let x = vec![Default::default(), field.one()];
        let frobenius = ring.power(&x, &field.prime(), budget)?;
        let stride = (ring.degree() / 2).isqrt().max(1);
        let (mut babies, mut giant) = (vec![x], frobenius.clone());
        let small_prime = bits(&field.prime()) <= 3;
        let step =
            if stride > 1 && !small_prime { Some(Substitution::new(&giant, stride, &ring, budget)?) } else { None };
        while babies.len() < stride {
            let next = match &step {
                Some(step) => step.apply(&giant, &ring, budget)?,
                None => ring.power(&giant, &field.prime(), budget)?,
            };
            babies.push(std::mem::replace(&mut giant, next));
        }
        let (mut parts, mut cleared, mut leap, mut step) = (Vec::new(), 0, giant.clone(), None);
        while 2 * (cleared + 1) < rest.len() {
            if 5 * rest.len() < 4 * ring.degree() {
                (ring, step) = (Divisor::new(field, rest.clone(), budget)?, None);
                for power in babies.iter_mut().chain([&mut giant, &mut leap]) {
                    *power = ring.remainder(std::mem::take(power), budget)?;
                }
            }
            if cleared > 0 {
                let uses = (rest.len() / 2 - cleared).div_ceil(2 * stride);
                let substitution = step.map_or_else(|| Substitution::new(&leap, uses, &ring, budget), Ok)?;
                giant = substitution.apply(&giant, &ring, budget)?;
                step = Some(substitution);
            }
            let gaps: Vec<_> = babies.iter().rev().map(|baby| difference(field, giant.clone(), baby)).collect();
            let all = gaps[1..].iter().try_fold(gaps[0].clone(), |all, gap| ring.times(&all, gap, budget))?;
            let mut found = gcd(field, rest.clone(), all, budget)?;
            if found.len() > 1 {
                [rest, _] = divide(field, rest, &found, budget)?;
            }
            for (degree, gap) in (cleared + 1..).zip(gaps) {
                if found.len() <= 2 * degree {
                    break;
                }
                let part = gcd(field, gap, found.clone(), budget)?;
                if part.len() > 1 {
                    [found, _] = divide(field, found, &part, budget)?;
                    parts.push((degree, part));
                }
            }
            parts.push((found.len() - 1, found));
            cleared += stride;
        }
        parts.push((rest.len() - 1, rest));
        parts.retain(|(degree, _)| *degree > 0);
        Ok(Degrees { parts, frobenius })
    }

    /// The degree of each irreducible factor.
    pub fn each(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|(degree, part)| std::iter::repeat_n(*degree, (part.len() - 1) / degree))
    }

    /// By rising degree, after Cantor and Zassenhaus. A trace is a constant modulo each factor, and about half of
    /// those constants are squares.
    pub fn factors(self, field: &F, budget: &Budget) -> Result<Vec<Poly<F>>, Stop> {
        let (mut factors, mut random, prime) = (Vec::new(), fastrand::Rng::with_seed(1), field.prime());
        let mut draw = || field.reduce(&UBig::from(random.u128(..)).into());
        for (degree, part) in self.parts {
            let mut open = vec![(part, Vec::new())];
            while let Some((part, trace)) = open.pop() {
                if part.len() == degree + 1 {
                    factors.push(part);
                    continue;
                }
                let ring = Divisor::new(field, part, budget)?;
                let mut trace = ring.remainder(trace, budget)?;
                while trace.len() < 2 {
                    let start = trimmed((0..ring.degree()).map(|_| draw()).collect());
                    trace = trace_of(start, degree, &self.frobenius, &ring, budget)?;
                }
                let (mut half, whole) = (Vec::new(), &ring.polynomial);
                while half.len() < 2 || half.len() == whole.len() {
                    trace[0] = draw();
                    let sign = if prime == IBig::from(2) {
                        trace.clone()
                    } else {
                        ring.power(&trace, &(&prime >> 1), budget)?
                    };
                    half = gcd(field, whole.clone(), difference(field, sign, &[field.one()]), budget)?;
                }
                let [other, _] = divide(field, ring.polynomial, &half, budget)?;
                open.extend([(half, trace.clone()), (other, trace)]);
            }
        }
        Ok(factors)
    }
}

/// a + a^p + … + a^(p^(degree - 1))
fn trace_of<F: Coefficients>(
    start: Poly<F>,
    degree: usize,
    frobenius: &[F::Residue],
    ring: &Divisor<F>,
    budget: &Budget,
) -> Result<Poly<F>, Stop> {
    if degree == 1 {
        return Ok(start);
    }
    let step = Substitution::new(&ring.remainder(frobenius.to_vec(), budget)?, degree - 1, ring, budget)?;
    let negated = product(ring.field, &start, &[ring.field.negative(&ring.field.one())], budget)?;
    (1..degree).try_fold(start, |sum, _| Ok(difference(ring.field, step.apply(&sum, ring, budget)?, &negated)))
}
