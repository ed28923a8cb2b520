//! The range of a polynomial on a box, by halving it. On each part the polynomial lies between its least and greatest
//! Bernstein coefficients, and those at the corners are its values there.

use std::collections::VecDeque;

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid};
use jacobian_values::{Budget, Polynomial, Rational, Stop, Variables};

use super::decimal::fraction;
use crate::integer::big::{bits, power, product, to_big, to_rational};

pub struct Extreme {
    pub bound: Rational,
    pub point: Vec<Rational>,
    /// For each part in turn, 0 if it was kept whole, or k if side k was halved.
    pub halvings: Vec<u32>,
}

/// From `start/scale` to `(start + length)/scale`.
#[derive(Clone)]
struct Side {
    start: IBig,
    length: IBig,
    scale: IBig,
}

#[derive(Clone)]
struct Part {
    sides: Vec<Side>,
    /// Bernstein coefficients, over the common denominator times 2^`shift`.
    coefficients: Vec<IBig>,
    shift: usize,
}

/// Where a variable's coefficients stand in the list.
#[derive(Clone, Copy)]
struct Axis {
    degree: usize,
    stride: usize,
}

impl Axis {
    /// The first position of each line along this axis.
    fn lines(self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).step_by(self.stride * (self.degree + 1)).flat_map(move |block| block..block + self.stride)
    }

    fn line(self, all: &mut [IBig], start: usize) -> Vec<IBig> {
        (0..=self.degree).map(|k| std::mem::take(&mut all[start + k * self.stride])).collect()
    }

    fn put(self, all: &mut [IBig], start: usize, line: Vec<IBig>) {
        line.into_iter().enumerate().for_each(|(k, own)| all[start + k * self.stride] = own);
    }

    fn charge(self, line: &[IBig], budget: &Budget) -> Result<(), Stop> {
        budget.work(line.len() * (20 + (bits(&line[0]) as usize + self.degree) / 32))
    }
}

/// Takes one variable from powers to the Bernstein basis of its side, and returns the factor that this brings in.
fn to_bernstein(all: &mut [IBig], axis: Axis, side: &Side, budget: &Budget) -> Result<IBig, Stop> {
    let degree = axis.degree;
    let (mut scales, mut weights, mut factorials) = (vec![IBig::ONE], vec![IBig::ONE], vec![IBig::ONE]);
    for k in 1..=degree {
        scales.push(product(&scales[k - 1], &side.scale, budget)?);
        factorials.push(product(&factorials[k - 1], &k.into(), budget)?);
        weights.push(product(&weights[k - 1], &side.length, budget)?);
    }
    for (k, weight) in weights.iter_mut().enumerate() {
        *weight = product(weight, &(&factorials[k] * &factorials[degree - k]), budget)?;
    }
    for start in axis.lines(all.len()) {
        let mut line = axis.line(all, start);
        line.iter_mut().zip(scales.iter().rev()).for_each(|(own, scale)| *own *= scale);
        for done in 0..degree {
            for k in (done..degree).rev() {
                let carried = product(&line[k + 1], &side.start, budget)?;
                line[k] += carried;
            }
        }
        line.iter_mut().zip(&weights).for_each(|(own, weight)| *own *= weight);
        for done in 0..degree {
            axis.charge(&line, budget)?;
            for k in (done..degree).rev() {
                let (lower, upper) = line.split_at_mut(k + 1);
                upper[0] += &lower[k];
            }
        }
        axis.put(all, start, line);
    }
    product(&scales[degree], &factorials[degree], budget)
}

impl Part {
    /// De Casteljau's algorithm, with sums in place of means.
    fn halves(mut self, index: usize, axis: Axis, budget: &Budget) -> Result<[Part; 2], Stop> {
        let side = &mut self.sides[index];
        (side.start, side.scale, self.shift) = (&side.start << 1, &side.scale << 1, self.shift + axis.degree);
        let mut lower =
            Part { sides: self.sides.clone(), coefficients: vec![IBig::ZERO; self.coefficients.len()], ..self };
        let side = &mut self.sides[index];
        side.start += &side.length;
        for start in axis.lines(self.coefficients.len()) {
            let (mut line, mut firsts) = (axis.line(&mut self.coefficients, start), Vec::new());
            for left in (0..=axis.degree).rev() {
                axis.charge(&line, budget)?;
                firsts.push(&line[0] << left);
                for k in 0..left {
                    let (own, next) = line.split_at_mut(k + 1);
                    own[k] += &next[0];
                }
                line[left] <<= left;
            }
            axis.put(&mut lower.coefficients, start, firsts);
            axis.put(&mut self.coefficients, start, line);
        }
        Ok([lower, self])
    }

    /// How far the coefficients can be from the values, on account of this axis.
    fn bend(&self, axis: Axis) -> IBig {
        let (all, mut most) = (&self.coefficients, IBig::ZERO);
        for start in axis.lines(all.len()) {
            for at in (1..axis.degree).map(|k| start + k * axis.stride) {
                most = most.max((&all[at - axis.stride] + &all[at + axis.stride] - (&all[at] << 1)).abs());
            }
        }
        most * axis.degree
    }
}

/// A number over the common denominator times 2^shift.
struct Scaled(IBig, usize);

impl Scaled {
    fn minus(&self, other: &Scaled) -> Scaled {
        let shift = self.1.max(other.1);
        Scaled((&self.0 << (shift - self.1)) - (&other.0 << (shift - other.1)), shift)
    }

    fn is_below(&self, other: &Scaled) -> bool {
        self.minus(other).0 < IBig::ZERO
    }
}

/// Breadth first, so the least value seen falls fast. Nine tenths of the tolerance go to the search, and one to rounding.
fn minimum(whole: Part, axes: &[Axis], denominator: &IBig, digits: u32, budget: &Budget) -> Result<Extreme, Stop> {
    let mut corners = vec![0];
    for axis in axes.iter().filter(|axis| axis.degree > 0) {
        corners.extend(corners.clone().iter().map(|corner| corner + axis.degree * axis.stride));
    }
    let (tenths, allowed) = (power(&10.into(), digits + 1, budget)?, denominator * 9u8);
    let first = || Scaled(whole.coefficients[0].clone(), 0);
    let (mut seen, mut seen_at, mut bound) = (first(), (whole.sides.clone(), 0), first());
    let (mut queue, mut halvings) = (VecDeque::from([whole]), Vec::new());
    while let Some(part) = queue.pop_front() {
        let all = &part.coefficients;
        budget.work(200 + 40 * all.len() * (axes.len() + 1))?;
        let corner = corners.iter().copied().min_by_key(|corner| &all[*corner]).unwrap_or(0);
        let at_corner = Scaled(all[corner].clone(), part.shift);
        if at_corner.is_below(&seen) {
            (seen, seen_at) = (at_corner, (part.sides.clone(), corner));
        }
        let least = Scaled(all.iter().min().expect("a coefficient").clone(), part.shift);
        let gap = seen.minus(&least);
        if product(&gap.0, &tenths, budget)? <= &allowed << gap.1 {
            halvings.push(0);
            bound = if least.is_below(&bound) { least } else { bound };
            continue;
        }
        let index = (0..axes.len()).max_by_key(|index| part.bend(axes[*index])).expect("a constant has no gap");
        halvings.push(index as u32 + 1);
        queue.extend(part.halves(index, axes[index], budget)?);
    }
    let below = denominator << bound.1;
    let bound = match bound.is_below(&seen) {
        true => fraction((bound.0 * tenths).div_euclid(below), digits as usize + 1, budget)?,
        false => to_rational(&bound.0, &below, budget)?,
    };
    let mut point = Vec::new();
    for (side, axis) in seen_at.0.iter().zip(axes) {
        let is_upper = seen_at.1 / axis.stride % (axis.degree + 1) > 0;
        point.push(to_rational(&(&side.start + &side.length * u8::from(is_upper)), &side.scale, budget)?);
    }
    Ok(Extreme { bound, point, halvings })
}

/// The lower end, then the upper. Each variable of the polynomial has a side.
pub fn range(
    polynomial: &Polynomial,
    variables: &Variables,
    ends: &[[Rational; 2]],
    digits: u32,
    budget: &Budget,
) -> Result<[Extreme; 2], Stop> {
    let positions: Vec<_> = polynomial.names().iter().map(|name| variables.position(name).unwrap_or(0)).collect();
    let mut axes = vec![Axis { degree: 0, stride: 0 }; ends.len()];
    for (name, exponent) in polynomial.terms().iter().flat_map(|(monomial, _)| monomial.powers()) {
        let degree = &mut axes[positions[*name as usize]].degree;
        *degree = (*exponent as usize).max(*degree);
    }
    let mut count = 1u64;
    for axis in &mut axes {
        (axis.stride, count) = (count as usize, count.saturating_mul(axis.degree as u64 + 1));
    }
    budget.allocate(count, 8 * size_of::<IBig>() as u64)?;
    let (numerators, denominator) = polynomial.cleared(budget)?;
    let (mut coefficients, mut denominator) = (vec![IBig::ZERO; count as usize], to_big(&denominator));
    for ((monomial, _), numerator) in polynomial.terms().iter().zip(&numerators) {
        let offset = |&(name, exponent): &(u32, u32)| axes[positions[name as usize]].stride * exponent as usize;
        coefficients[monomial.powers().iter().map(offset).sum::<usize>()] = to_big(numerator);
    }
    let mut sides = Vec::new();
    for (axis, [low, high]) in axes.iter().zip(ends) {
        let start = to_big(&(low.numerator() * high.denominator()));
        let length = to_big(&(high.numerator() * low.denominator())) - &start;
        let side = Side { start, length, scale: to_big(&(low.denominator() * high.denominator())) };
        denominator = product(&denominator, &to_bernstein(&mut coefficients, *axis, &side, budget)?, budget)?;
        sides.push(side);
    }
    let negated = Part { sides: sides.clone(), coefficients: coefficients.iter().map(|own| -own).collect(), shift: 0 };
    let low = minimum(Part { sides, coefficients, shift: 0 }, &axes, &denominator, digits, budget)?;
    let high = minimum(negated, &axes, &denominator, digits, budget)?;
    Ok([low, Extreme { bound: -high.bound, ..high }])
}
