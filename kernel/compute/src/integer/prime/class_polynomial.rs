//! Hilbert class polynomials, from their complex roots in fixed-point arithmetic.

use std::f64::consts::{LN_2, PI};

use dashu_int::ops::{BitTest, SquareRoot};
use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Stop};

type Complex = [IBig; 2];

/// Numbers scaled by 2 to this power.
#[derive(Clone, Copy)]
struct Fixed(usize);

/// The coefficients, from the constant up, for the fundamental discriminant -magnitude.
pub fn hilbert(magnitude: u32, budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let forms = reduced_forms(magnitude);
    // log2 |j| is close to pi sqrt|D| / (a ln 2).
    let root_bits = |a: u32| (PI * f64::from(magnitude).sqrt() / (f64::from(a) * LN_2)) as usize;
    let height: usize = forms.iter().map(|&(a, _, paired)| (root_bits(a) + 4) * (1 + usize::from(paired))).sum();
    let fixed = Fixed(height + 96);
    let pi = (fixed.arccotangent(5) * 4u8 - fixed.arccotangent(239)) * 4u8;
    let pi_root = fixed.times(&pi, &(UBig::from(magnitude) << (2 * fixed.0)).sqrt().into());
    let mut polynomial = vec![fixed.one()];
    for (a, b, paired) in forms {
        budget.work(fixed.0 * fixed.0 / 8)?;
        let [real, imaginary] = fixed.j_invariant(&fixed.exp(&[&pi_root / a, &pi * b / a]));
        let factor = match paired {
            true => vec![fixed.times(&real, &real) + fixed.times(&imaginary, &imaginary), real * -2, fixed.one()],
            false => vec![-real, fixed.one()],
        };
        let mut product = vec![IBig::ZERO; polynomial.len() + factor.len() - 1];
        for (i, left) in polynomial.iter().enumerate() {
            factor.iter().enumerate().for_each(|(j, right)| product[i + j] += fixed.times(left, right));
        }
        polynomial = product;
    }
    Ok(polynomial.into_iter().map(|coefficient| (coefficient + (fixed.one() >> 1)) >> fixed.0).collect())
}

/// Each (a, b) with b >= 0, and whether (a, -b) is another reduced form.
fn reduced_forms(magnitude: u32) -> Vec<(u32, u32, bool)> {
    let pairs = (1..=(magnitude / 3).isqrt()).flat_map(|a| (0..=a).map(move |b| (a, b, b * b + magnitude)));
    pairs
        .filter(|(a, _, four_ac)| four_ac % (4 * a) == 0 && *four_ac >= 4 * a * a)
        .map(|(a, b, four_ac)| (a, b, b != 0 && b != a && four_ac != 4 * a * a))
        .collect()
}

fn is_negligible(number: &Complex) -> bool {
    number.iter().all(|part| part.bit_len() <= 2)
}

impl Fixed {
    fn one(self) -> IBig {
        IBig::ONE << self.0
    }

    fn times(self, left: &IBig, right: &IBig) -> IBig {
        (left * right) >> self.0
    }

    fn product(self, [a, b]: &Complex, [c, d]: &Complex) -> Complex {
        [(a * c - b * d) >> self.0, (a * d + b * c) >> self.0]
    }

    fn quotient(self, [a, b]: &Complex, [c, d]: &Complex) -> Complex {
        let norm = c * c + d * d;
        [a * c + b * d, b * c - a * d].map(|part| (part << self.0) / &norm)
    }

    fn squared(self, number: Complex, times: usize) -> Complex {
        (0..times).fold(number, |[a, b], _| [self.times(&(&a + &b), &(&a - &b)), (a * b) >> (self.0 - 1)])
    }

    fn arccotangent(self, x: i32) -> IBig {
        let (mut power, mut sum, mut odd) = (self.one() / x, IBig::ZERO, 1u32);
        while !power.is_zero() {
            sum += &power / odd;
            (power, odd) = (power / -(x * x), odd + 2);
        }
        sum
    }

    fn exp(self, exponent: &Complex) -> Complex {
        let halvings = 12 + self.0.isqrt() / 2;
        // At this finer scale the same digits stand for the exponent, halved that many times.
        let fine = Fixed(self.0 + halvings);
        let (mut sum, mut term, mut index) = ([fine.one(), IBig::ZERO], exponent.clone(), 1u32);
        while !is_negligible(&term) {
            sum.iter_mut().zip(&term).for_each(|(sum, part)| *sum += part);
            index += 1;
            term = fine.product(&term, exponent).map(|part| part / index);
        }
        fine.squared(sum, halvings).map(|part| part >> halvings)
    }

    /// The product of 1 - q^n, by Euler's pentagonal series.
    fn euler(self, q: &Complex) -> Complex {
        let (mut sum, mut term, mut power) = ([self.one(), IBig::ZERO], [self.one(), IBig::ZERO], q.clone());
        let (mut odd_power, square) = (q.clone(), self.product(q, q));
        while !is_negligible(&term) {
            let first = self.product(&term, &odd_power).map(|part| -part);
            term = self.product(&first, &power);
            sum = [0, 1].map(|part| &sum[part] + &first[part] + &term[part]);
            (power, odd_power) = (self.product(&power, q), self.product(&odd_power, &square));
        }
        sum
    }

    /// From 1/q. With t = Δ(τ)/Δ(2τ), j is t (1 + 256/t)^3.
    fn j_invariant(self, inverse_q: &Complex) -> Complex {
        let q = self.quotient(&[self.one(), IBig::ZERO], inverse_q);
        let eighth = self.squared(self.quotient(&self.euler(&q), &self.euler(&self.product(&q, &q))), 3);
        let t = self.product(inverse_q, &self.product(&eighth, &self.product(&eighth, &eighth)));
        let mut factor = self.quotient(&[self.one() << 8, IBig::ZERO], &t);
        factor[0] += self.one();
        (0..3).fold(t, |product, _| self.product(&product, &factor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_class_polynomials() {
        let written = |magnitude| -> Vec<_> {
            hilbert(magnitude, &Budget::unlimited()).unwrap().iter().map(IBig::to_string).collect()
        };
        assert_eq!(written(163), ["262537412640768000", "1"]);
        assert_eq!(written(15), ["-121287375", "191025", "1"]);
        assert_eq!(written(23), ["12771880859375", "-5151296875", "3491750", "1"]);
    }
}
