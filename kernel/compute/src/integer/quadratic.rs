//! Jacobi symbols, and square roots modulo a prime.

use dashu_int::UBig;
use jacobian_values::{Budget, Stop};

use super::ring::Ring;

/// (top/odd).
pub fn word_jacobi(mut top: u64, mut odd: u64) -> i32 {
    // Bit 1 holds the sign.
    let mut flips = 0;
    while top != 0 {
        let twos = top.trailing_zeros();
        top >>= twos;
        flips ^= (u64::from(twos) << 1) & (odd ^ odd >> 1);
        flips ^= if top < odd { top & odd } else { 0 };
        (top, odd) = (top.abs_diff(odd), top.min(odd));
    }
    if odd == 1 { 1 - (flips & 2) as i32 } else { 0 }
}

/// (top/odd).
pub fn small_jacobi(top: i64, odd: &UBig) -> i32 {
    match top.unsigned_abs() {
        0 => i32::from(odd.is_one()),
        // The symbol has period 4|top| in its lower number.
        magnitude => {
            let odd = odd % (4 * magnitude);
            word_jacobi(top.rem_euclid(odd as i64) as u64, odd)
        }
    }
}

/// Square roots modulo an odd prime p = odd * 2^twos + 1, by the method of Tonelli and Shanks.
pub struct SquareRoots<'a, R: Ring> {
    ring: &'a R,
    twos: usize,
    /// (odd - 1) / 2.
    exponent: UBig,
    /// Of order 2^twos.
    generator: R::Element,
}

impl<'a, R: Ring> SquareRoots<'a, R> {
    pub fn new(ring: &'a R, budget: &Budget) -> Result<Self, Stop> {
        let order = ring.modulus() - 1u8;
        let twos = order.trailing_zeros().unwrap_or(0);
        let mut non_square = -1;
        while small_jacobi(non_square, ring.modulus()) != -1 {
            budget.work(100)?;
            non_square = non_square.max(1) + 1;
        }
        let generator = ring.small(non_square);
        let generator = if twos > 1 { ring.power(&generator, &(&order >> twos), budget)? } else { generator };
        Ok(SquareRoots { ring, twos, exponent: order >> (twos + 1), generator })
    }

    pub fn of(&self, square: &R::Element, budget: &Budget) -> Result<Option<R::Element>, Stop> {
        let (ring, one) = (self.ring, self.ring.one());
        let partial = ring.power(square, &self.exponent, budget)?;
        let mut root = ring.times(&partial, square);
        // root^2 = square * error, and the order of the error is a power of two that falls each round.
        let mut error = ring.times(&partial, &root);
        let (mut generator, mut twos) = (self.generator.clone(), self.twos);
        while error != one && root != ring.zero() {
            let (mut power, mut error_twos) = (error.clone(), 0);
            while power != one {
                budget.work(ring.cost())?;
                (power, error_twos) = (ring.square(&power), error_twos + 1);
                if error_twos >= twos {
                    return Ok(None);
                }
            }
            for _ in error_twos + 1..twos {
                budget.work(ring.cost())?;
                generator = ring.square(&generator);
            }
            root = ring.times(&root, &generator);
            (generator, twos) = (ring.square(&generator), error_twos);
            error = ring.times(&error, &generator);
        }
        Ok(Some(root))
    }
}
