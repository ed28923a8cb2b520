//! Logarithms modulo a prime p, by the linear sieve of Coppersmith, Odlyzko and Schroeppel.
//!
//! With H just above the square root of p, (H + c)(H + d) - p is small. Where it is smooth it gives a linear relation
//! between the logarithms of H + c, H + d and small primes.

use dashu_int::UBig;
use jacobian_values::{Budget, Stop};

use crate::integer::quadratic::word_power;
use crate::integer::ring::{Montgomery, Ring, power_modulo, word_inverse};
use crate::integer::sieve::primes_up_to;

pub const MOST_BITS: usize = 126;

type Field = Montgomery<2>;
type Element = [u64; 2];

/// The unknowns on its two sides have equal sums. The small primes come first among the unknowns, then each H + c.
struct Relation {
    large: [usize; 2],
    small: Vec<usize>,
}

/// To one base, modulo a large prime `order` that divides p - 1 once.
pub fn logarithms(numbers: [&UBig; 2], order: &UBig, prime: &UBig, budget: &Budget) -> Result<[UBig; 2], Stop> {
    let word = |number: &UBig| u128::try_from(number).expect("at most 126 bits");
    let (p, field, units) = (word(prime), Field::new(order), Field::new(prime));
    let primes = primes_up_to((5.6 + f64::from(p.ilog2()) * 0.088).exp2() as u64, budget)?;
    let projected = |number: &UBig| power_modulo(number, &(prime / order), prime, budget);
    let mut base = 0;
    while projected(&primes[base].into())?.is_one() {
        base += 1;
    }
    let (relations, unknowns) = relations(p, &primes, budget)?;
    let known = solve(&field, &relations, unknowns, base, budget)?;

    // A number times a power of a small prime is a fraction whose two parts, near the square root of p, may be smooth.
    let (generator, stride) = (projected(&primes[base].into())?, UBig::from(0x9e37_79b9u32));
    let multiplier = units.power(&units.small(primes[base].into()), &stride, budget)?;
    let inverses: Vec<_> =
        primes.iter().map(|&prime| (word_inverse(prime.into()), u64::MAX / u64::from(prime))).collect();
    let of_smooth = |number: u64| {
        let (mut rest, twos) = (number >> number.trailing_zeros(), number.trailing_zeros());
        let mut sum = (0..twos).fold(field.zero(), |sum, _| field.plus(&sum, &known[0]));
        for (&(inverse, limit), logarithm) in inverses.iter().zip(&known).skip(1) {
            while rest.wrapping_mul(inverse) <= limit {
                (rest, sum) = (rest.wrapping_mul(inverse), field.plus(&sum, logarithm));
            }
        }
        (rest == 1).then_some(sum)
    };
    let logarithm = |number: &UBig| -> Result<UBig, Stop> {
        let (mut moved, mut shift, step) = (units.element(number), field.zero(), field.element(&stride));
        loop {
            budget.work(500 + primes.len())?;
            (moved, shift) = (units.times(&moved, &multiplier), field.plus(&shift, &step));
            let [top, bottom] = fraction(word(&units.value(&moved)), p);
            if let Some(difference) = of_smooth(top).and_then(|top| Some(field.minus(&top, &of_smooth(bottom)?))) {
                // The relations may have left a rare prime's logarithm open.
                let found = field.value(&field.minus(&difference, &shift));
                if power_modulo(&generator, &found, prime, budget)? == projected(number)? {
                    return Ok(found);
                }
            }
        }
    };
    Ok([logarithm(numbers[0])?, logarithm(numbers[1])?])
}

/// Up to a sign, whose logarithm is zero modulo an odd order.
fn fraction(residue: u128, p: u128) -> [u64; 2] {
    let (mut remainders, mut multipliers, limit) = ((p, residue), (0, 1), 1 << p.ilog2().div_ceil(2));
    while remainders.1 > limit {
        let quotient = remainders.0 / remainders.1;
        remainders = (remainders.1, remainders.0 - quotient * remainders.1);
        multipliers = (multipliers.1, multipliers.0 + quotient * multipliers.1);
    }
    [remainders.1 as u64, multipliers.1 as u64]
}

/// A few more relations than unknowns, and the number of unknowns.
fn relations(p: u128, primes: &[u32], budget: &Budget) -> Result<(Vec<Relation>, usize), Stop> {
    let h = p.isqrt() + 1;
    let residues: Vec<_> = primes.iter().map(|&prime| [h, p].map(|n| (n % u128::from(prime)) as u64)).collect();
    let (mut relations, mut roots, mut c) = (Vec::new(), vec![0; primes.len()], 0);
    while relations.len() < (primes.len() + c) * 11 / 10 + 20 {
        budget.work(100 * primes.len())?;
        let mut cells = vec![0u8; c + 1];
        for ((&prime, [h, p]), root) in primes.iter().zip(&residues).zip(&mut roots) {
            let (modulus, factor) = (u64::from(prime), ((h + c as u64) % u64::from(prime)) as u32);
            let quotient = p * u64::from(word_power(factor, prime - 2, prime));
            *root = if factor == 0 { u32::MAX } else { ((quotient + modulus - h) % modulus) as u32 };
            let bits = (prime * 3 / 2).ilog2() as u8;
            cells.iter_mut().skip(*root as usize).step_by(prime as usize).for_each(|cell| *cell += bits);
        }
        let threshold = ((h * (c as u128 + 1)).ilog2() - primes[primes.len() - 1].ilog2() - 2) as u8;
        for d in (0..=c).filter(|&d| cells[d] >= threshold) {
            let (mut value, mut small) = ((h + c as u128) * (h + d as u128) - p, Vec::new());
            for (place, &prime) in primes.iter().enumerate().filter(|&(place, prime)| d as u32 % prime == roots[place])
            {
                while value.is_multiple_of(prime.into()) {
                    value /= u128::from(prime);
                    small.push(place);
                }
            }
            if value == 1 {
                relations.push(Relation { large: [c, d].map(|offset| primes.len() + offset), small });
            }
        }
        c += 1;
    }
    Ok((relations, primes.len() + c))
}

/// A solution in which the unknown `base` is 1, by conjugate gradients on the normal equations.
fn solve(
    field: &Field,
    relations: &[Relation],
    unknowns: usize,
    base: usize,
    budget: &Budget,
) -> Result<Vec<Element>, Stop> {
    let zero = field.zero();
    let normal = |vector: &[Element]| {
        let mut image = vec![zero; unknowns];
        for Relation { large, small } in relations {
            let sum = small.iter().fold(zero, |sum, &place| field.plus(&sum, &vector[place]));
            let excess = field.minus(&sum, &field.plus(&vector[large[0]], &vector[large[1]]));
            small.iter().for_each(|&place| image[place] = field.plus(&image[place], &excess));
            large.iter().for_each(|&place| image[place] = field.minus(&image[place], &excess));
        }
        image[base] = zero;
        image
    };
    let dot = |left: &[Element], right: &[Element]| {
        left.iter().zip(right).fold(zero, |sum, (left, right)| field.plus(&sum, &field.times(left, right)))
    };
    let mut solution = vec![zero; unknowns];
    solution[base] = field.one();
    let mut residual = normal(&solution);
    let (mut direction, mut norm) = (residual.clone(), dot(&residual, &residual));
    loop {
        budget.work(80 * relations.len())?;
        let image = normal(&direction);
        let (Some(curvature), Some(norm_inverse)) = (field.inverse(&dot(&direction, &image)), field.inverse(&norm))
        else {
            return Ok(solution);
        };
        let step = field.times(&norm, &curvature);
        for (target, source) in solution.iter_mut().zip(&direction).chain(residual.iter_mut().zip(&image)) {
            *target = field.minus(target, &field.times(&step, source));
        }
        norm = dot(&residual, &residual);
        let ratio = field.times(&norm, &norm_inverse);
        direction
            .iter_mut()
            .zip(&residual)
            .for_each(|(own, residual)| *own = field.plus(residual, &field.times(&ratio, own)));
    }
}
