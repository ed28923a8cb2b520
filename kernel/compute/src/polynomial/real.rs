//! Real roots by continued fractions (Vincent, Akritas and Strzeboński), with Hong's bound for the steps.

use dashu_int::ops::DivEuclid;
use dashu_int::{IBig, Sign};
use jacobian_values::{Arrange, Budget, Error, Polynomial, Rational, RealInterval, Stop};

use super::newton;
use super::ring::Ring;
use super::sign::sign;
use crate::integer::big::{self, bits, to_big, to_rational};
use crate::univariate::gcd_with_cofactors;

/// Points that cut the interval into pieces with at most one sign change each.
#[derive(Default)]
pub struct Census {
    pub cuts: Vec<Rational>,
    /// With repeated roots: the gcd with the derivative, and the quotients of the polynomial and the derivative by it.
    pub repeated: Option<[Polynomial; 3]>,
}

/// Disjoint closed intervals in rising order, one for each distinct root. The polynomial is not zero.
pub fn real_roots(
    polynomial: &Polynomial,
    interval: &RealInterval,
    width: Option<&Rational>,
    budget: &Budget,
) -> Result<(Vec<[Rational; 2]>, Census), Error> {
    let (simple, repeated) = without_repeated_roots(polynomial, budget)?;
    let mut cuts = Vec::new();
    let bound = root_bound(&simple);
    for side in [Sign::Negative, Sign::Positive] {
        cut_half_line(&simple, side, interval, &mut cuts, budget)?;
    }
    cuts.push(Rational::default());
    let ends = || [&interval.low, &interval.high].into_iter().flatten().map(|end| &end.at);
    cuts.retain(|cut| interval.contains(cut) && ends().all(|end| end != cut));
    cuts.arrange();
    cuts.dedup();

    // Each piece holds at most one root, and none lies as far out as the bound.
    let mut points = cuts.clone();
    points.extend(ends().cloned());
    points.arrange();
    points.dedup();
    let (first, last) = (points[0].clone(), points[points.len() - 1].clone());
    points.splice(..0, Some(-bound.clone()).filter(|far| interval.low.is_none() && *far < first));
    points.extend(Some(bound).filter(|far| interval.high.is_none() && *far > last));
    let slope: Vec<_> = simple.iter().enumerate().skip(1).map(|(exponent, value)| value * exponent).collect();
    let (mut roots, mut after_previous) = (Vec::new(), None);
    for (index, point) in points.iter().enumerate() {
        let here = sign(&simple, point, budget)?;
        // Beside a simple root the sign is that of the slope, or its opposite.
        let after = if here == 0 { sign(&slope, point, budget)? } else { here };
        let before = if here == 0 { -after } else { here };
        if after_previous == Some(-before) {
            roots.push(narrow(&simple, [points[index - 1].clone(), point.clone()], before, width, budget)?);
        }
        if here == 0 && interval.contains(point) {
            roots.push([point.clone(), point.clone()]);
        }
        after_previous = Some(after);
    }
    if cuts.is_empty() {
        cuts.push(inner_point(interval, budget)?);
    }
    Ok((roots, Census { cuts, repeated }))
}

pub enum Positivity {
    Positive(Census),
    NotAt(Rational),
    /// It has a root, and no rational point was found where it is not positive.
    Vanishes(Census),
}

pub fn positivity(polynomial: &Polynomial, interval: &RealInterval, budget: &Budget) -> Result<Positivity, Error> {
    let ring = Ring::of([polynomial], &[], None, budget);
    let whole = ring.read(polynomial)?.dense(budget)?;
    let inner = inner_point(interval, budget)?;
    if sign(&whole, &inner, budget)? <= 0 {
        return Ok(Positivity::NotAt(inner));
    }
    let (roots, census) = real_roots(polynomial, interval, None, budget)?;
    let mut points: Vec<_> = census.cuts.iter().chain(roots.iter().flatten()).collect();
    points.arrange_by_key(|point| point.numerator().bits() + point.denominator().bits());
    for point in points {
        if sign(&whole, point, budget)? <= 0 {
            return Ok(Positivity::NotAt(point.clone()));
        }
    }
    Ok(if roots.is_empty() { Positivity::Positive(census) } else { Positivity::Vanishes(census) })
}

fn inner_point(interval: &RealInterval, budget: &Budget) -> Result<Rational, Stop> {
    match (&interval.low, &interval.high) {
        (Some(low), Some(high)) => middle(&low.at, &high.at, budget),
        (Some(low), None) => low.at.plus(&1.into(), budget),
        (None, Some(high)) => high.at.plus(&(-1).into(), budget),
        (None, None) => Ok(Rational::default()),
    }
}

fn middle(low: &Rational, high: &Rational, budget: &Budget) -> Result<Rational, Stop> {
    low.plus(high, budget)?.times(&Rational::from_coprime(1.into(), 2.into()), budget)
}

fn without_repeated_roots(
    polynomial: &Polynomial,
    budget: &Budget,
) -> Result<(Vec<IBig>, Option<[Polynomial; 3]>), Error> {
    let ring = Ring::of([polynomial], &[], None, budget);
    let whole = ring.read(polynomial)?;
    let derivative = ring.write(ring.derivative(&whole, 0)?)?;
    let (common, [simple, slope]) = gcd_with_cofactors([polynomial, &derivative], None, budget)?;
    let dense = ring.primitive(ring.read(&simple)?)?.1.dense(budget)?;
    Ok((dense, common.as_constant().is_none().then_some([common, simple, slope])))
}

/// A power of two above every root's magnitude (Fujiwara).
fn root_bound(coefficients: &[IBig]) -> Rational {
    let lead = bits(&coefficients[coefficients.len() - 1]);
    let each = coefficients
        .iter()
        .rev()
        .zip(0..)
        .skip(1)
        .map(|(value, gap)| (bits(value) + 1).saturating_sub(lead).div_ceil(gap));
    (jacobian_values::Integer::from(2) << each.max().unwrap_or(0)).into()
}

/// Shrinks an open interval with one root until neither end is left, so that it is apart from its neighbours.
/// `above` is the sign just below the upper end.
fn narrow(
    coefficients: &[IBig],
    outer: [Rational; 2],
    above: i8,
    width: Option<&Rational>,
    budget: &Budget,
) -> Result<[Rational; 2], Stop> {
    let [mut low, mut high] = outer.clone();
    let lead = Rational::from(big::from_big(&coefficients[coefficients.len() - 1]));
    // A rational root is a multiple of 1/lead, which is worth finding in a small polynomial.
    let mut step = lead.reciprocal().filter(|_| coefficients.len() as u64 * lead.numerator().bits() <= 1024);
    loop {
        let length = high.plus(&-low.clone(), budget)?;
        if let Some(step) = step.take_if(|step| length <= *step) {
            let scaled = high.times(&lead, budget)?;
            let below = DivEuclid::div_euclid(to_big(scaled.numerator()) - 1u8, to_big(scaled.denominator()));
            let candidate = Rational::from(big::from_big(&below)).times(&step, budget)?;
            if low < candidate && sign(coefficients, &candidate, budget)? == 0 {
                return Ok([candidate.clone(), candidate]);
            }
        }
        if step.is_none() && low != outer[0] && high != outer[1] && width.is_none_or(|width| length <= *width) {
            return Ok([low, high]);
        }
        let goal = step.as_ref().or(width).map_or(i64::MAX, magnitude);
        if low != outer[0] && high != outer[1] && goal < magnitude(&length) - 48 {
            let wanted = (magnitude(&length) - goal + 2) as usize;
            [low, high] = newton::narrowed(coefficients, [&low, &high], above, wanted, budget)?;
            if low == high {
                return Ok([low, high]);
            }
            continue;
        }
        let point = shortest_near(middle(&low, &high, budget)?, &length, budget)?;
        match sign(coefficients, &point, budget)? {
            0 => return Ok([point.clone(), point]),
            found if found == above => high = point,
            _ => low = point,
        }
    }
}

/// Within 1 of the binary logarithm.
fn magnitude(number: &Rational) -> i64 {
    number.numerator().bits() as i64 - number.denominator().bits() as i64
}

/// A fraction with a short power of two below, within a quarter of `length` of the point.
fn shortest_near(point: Rational, length: &Rational, budget: &Budget) -> Result<Rational, Stop> {
    let places = (length.denominator().bits() + 2).saturating_sub(length.numerator().bits()) as usize;
    let (numerator, denominator) = (to_big(point.numerator()), to_big(point.denominator()));
    budget.number(bits(&numerator) + places as u64)?;
    let rounded = DivEuclid::div_euclid((numerator << (places + 1)) + &denominator, denominator << 1);
    to_rational(&rounded, &(IBig::ONE << places), budget)
}

/// A polynomial whose positive roots x are the roots (a*x + b)/(c*x + d) of the original.
struct Piece {
    coefficients: Vec<IBig>,
    map: [IBig; 4],
}

fn cut_half_line(
    coefficients: &[IBig],
    side: Sign,
    interval: &RealInterval,
    cuts: &mut Vec<Rational>,
    budget: &Budget,
) -> Result<(), Stop> {
    let turned =
        |(exponent, value): (usize, &IBig)| value.clone() * if exponent % 2 == 1 { side } else { Sign::Positive };
    let coefficients = coefficients.iter().enumerate().map(turned).collect();
    let mut pieces = vec![Piece { coefficients, map: [IBig::ONE * side, IBig::ZERO, IBig::ZERO, IBig::ONE] }];
    while let Some(mut piece) = pieces.pop() {
        piece.drop_zero_root();
        let changes = piece.sign_changes();
        if changes < 2 || !piece.meets(interval, budget)? {
            continue;
        }
        // Nothing lies below the bound, so the step over it needs no look at what it skips.
        if let Some(places) = piece.lower_bound(budget)? {
            piece.stretch(places, budget)?;
            piece.shift(budget)?;
            cuts.push(piece.start(budget)?);
            pieces.push(piece);
            continue;
        }
        let mut near = Piece { coefficients: piece.coefficients.clone(), map: piece.map.clone() };
        piece.shift(budget)?;
        cuts.push(piece.start(budget)?);
        // The changes of the two parts, and a root between them, add up to at most those of the whole.
        if changes - piece.sign_changes() - usize::from(piece.coefficients[0].is_zero()) > 1 {
            near.invert();
            near.shift(budget)?;
            pieces.push(near);
        }
        pieces.push(piece);
    }
    Ok(())
}

impl Piece {
    fn drop_zero_root(&mut self) {
        if self.coefficients[0].is_zero() {
            self.coefficients.remove(0);
        }
    }

    fn sign_changes(&self) -> usize {
        let signs = || self.coefficients.iter().filter(|value| !value.is_zero()).map(IBig::sign);
        signs().zip(signs().skip(1)).filter(|(left, right)| left != right).count()
    }

    /// The image of 0.
    fn start(&self, budget: &Budget) -> Result<Rational, Stop> {
        to_rational(&self.map[1], &self.map[3], budget)
    }

    fn meets(&self, interval: &RealInterval, budget: &Budget) -> Result<bool, Stop> {
        let [a, b, c, d] = &self.map;
        let ends_lie = |wanted: std::cmp::Ordering, at: &Rational| {
            let (numerator, denominator) = (to_big(at.numerator()), to_big(at.denominator()));
            budget.number(bits(&numerator) + bits(&denominator) + bits(a) + bits(b))?;
            Ok([(a, c), (b, d)]
                .iter()
                .any(|(above, below)| (*above * &denominator).cmp(&(*below * &numerator)) == wanted))
        };
        Ok(interval.low.as_ref().map_or(Ok(true), |low| ends_lie(std::cmp::Ordering::Greater, &low.at))?
            && interval.high.as_ref().map_or(Ok(true), |high| ends_lie(std::cmp::Ordering::Less, &high.at))?)
    }

    /// k >= 0 such that Descartes' rule shows no root between 0 and 2^k. Hong's bound for the reversed polynomial
    /// holds for all its derivatives, which is what that takes.
    fn lower_bound(&self, budget: &Budget) -> Result<Option<usize>, Stop> {
        let first = self.coefficients[0].sign();
        let (mut alike, mut least) = (Vec::<(f64, f64)>::new(), f64::INFINITY);
        for (exponent, value) in self.coefficients.iter().enumerate().filter(|(_, value)| !value.is_zero()) {
            let (exponent, size) = (exponent as f64, bits(value) as f64);
            if value.sign() == first {
                alike.push((exponent, size - 1.0));
                continue;
            }
            budget.work(alike.len())?;
            let reach = alike.iter().map(|(lower, other)| (other - size) / (exponent - lower));
            least = least.min(reach.fold(f64::NEG_INFINITY, f64::max));
            if least < 1.0 {
                return Ok(None);
            }
        }
        Ok(Some(least as usize - 1))
    }

    /// x becomes 2^places * x.
    fn stretch(&mut self, places: usize, budget: &Budget) -> Result<(), Stop> {
        for (exponent, value) in self.coefficients.iter_mut().enumerate().filter(|_| places > 0) {
            budget.number(bits(value) + places as u64 * exponent as u64)?;
            *value <<= places * exponent;
        }
        self.map[0] <<= places;
        self.map[2] <<= places;
        Ok(())
    }

    /// x becomes 1/x.
    fn invert(&mut self) {
        self.coefficients.reverse();
        self.map.swap(0, 1);
        self.map.swap(2, 3);
    }

    /// x becomes x + 1.
    fn shift(&mut self, budget: &Budget) -> Result<(), Stop> {
        let [a, b, c, d] = &mut self.map;
        *b += &*a;
        *d += &*c;
        super::shift::by_one(&mut self.coefficients, budget)
    }
}
