//! Jacobi symbols, and square roots modulo a prime.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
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

/// (top/odd), by subtraction and halving.
pub fn jacobi(mut top: UBig, mut odd: UBig, budget: &Budget) -> Result<i32, Stop> {
    let mut flips = false;
    while let (Some(twos), true) = (top.trailing_zeros(), odd.bit_len() > 64) {
        budget.work(20 + odd.bit_len() / 64)?;
        top >>= twos;
        flips ^= twos % 2 == 1 && odd.bit(1) != odd.bit(2);
        if top < odd {
            flips ^= top.bit(1) && odd.bit(1);
            std::mem::swap(&mut top, &mut odd);
        }
        if top.bit_len() > odd.bit_len() + 8 { top %= &odd } else { top -= &odd }
    }
    let symbol = u64::try_from(&odd).map_or(0, |odd| word_jacobi(top % odd, odd));
    Ok(if flips { -symbol } else { symbol })
}

pub fn word_power(base: u32, exponent: u32, modulus: u32) -> u32 {
    let times = |left: u32, right: u32| (u64::from(left) * u64::from(right) % u64::from(modulus)) as u32;
    let step = |(power, square), bit: u32| {
        (times(power, if exponent >> bit & 1 == 1 { square } else { 1 }), times(square, square))
    };
    (0..u32::BITS - exponent.leading_zeros()).fold((1, base), step).0
}

/// Of a square modulo an odd prime. It is Cipolla's (t + w)^((p + 1)/2), where w^2 = t^2 - square is no square.
pub fn word_square_root(square: u32, prime: u32) -> u32 {
    if prime % 4 == 3 || square == 0 {
        return word_power(square, prime.div_ceil(4), prime);
    }
    let (square, p) = (u64::from(square), u64::from(prime));
    let t = (1..p).find(|t| word_jacobi(t * t + p - square, p) == -1).unwrap_or(0);
    let (ww, exponent) = ((t * t + p - square) % p, p.div_ceil(2));
    let (mut x, mut y) = (t, 1);
    for bit in (0..exponent.ilog2()).rev() {
        (x, y) = ((x * x + y * y % p * ww) % p, 2 * x * y % p);
        if exponent >> bit & 1 == 1 {
            (x, y) = ((x * t + y * ww) % p, (x + y * t) % p);
        }
    }
    x as u32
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
