//! One root of a polynomial that splits into distinct linear factors modulo a large prime.

use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use crate::integer::quadratic::SquareRoots;
use crate::integer::ring::Ring;

/// By Cantor and Zassenhaus's splitting. The polynomial is monic, with its constant first. `None` if it does not split.
pub fn root<R: Ring>(ring: &R, mut polynomial: Vec<R::Element>, budget: &Budget) -> Result<Option<R::Element>, Stop> {
    for shift in 0..200 {
        match &polynomial[..] {
            [constant, _] => return Ok(Some(ring.negative(constant))),
            [constant, linear, _] => {
                let half = ring.times(linear, &ring.element(&(ring.modulus() >> 1)));
                let root = SquareRoots::new(ring, budget)?.of(&ring.minus(&ring.square(&half), constant), budget)?;
                return Ok(root.map(|root| ring.plus(&half, &root)));
            }
            _ => {}
        }
        let character = half_power(ring, &ring.small(shift), &polynomial, budget)?;
        let factors = [1, -1].into_iter().filter_map(|sign| {
            let mut shifted = character.clone();
            shifted[0] = ring.plus(&shifted[0], &ring.small(sign));
            gcd(ring, polynomial.clone(), shifted).filter(|factor| factor.len() > 1)
        });
        let Some(smaller) = factors.min_by_key(Vec::len) else { break };
        polynomial = smaller;
    }
    Ok(None)
}

/// (x + shift)^((p - 1)/2), modulo a monic polynomial.
fn half_power<R: Ring>(
    ring: &R,
    shift: &R::Element,
    monic: &[R::Element],
    budget: &Budget,
) -> Result<Vec<R::Element>, Stop> {
    let (mut power, mut next) = (vec![ring.one()], Vec::new());
    for bit in (1..ring.modulus().bit_len()).rev() {
        budget.work(2 * monic.len() * monic.len() * ring.cost())?;
        next.clear();
        for degree in 0..2 * power.len() - 1 {
            let pairs = (degree + 1).saturating_sub(power.len())..degree.div_ceil(2);
            let sum = pairs.fold(ring.zero(), |sum, i| ring.plus(&sum, &ring.times(&power[i], &power[degree - i])));
            let sum = ring.double(&sum);
            next.push(if degree % 2 == 0 { ring.plus(&sum, &ring.square(&power[degree / 2])) } else { sum });
        }
        reduce(ring, &mut next, monic);
        if ring.modulus().bit(bit) {
            next.insert(0, ring.zero());
            for index in 1..next.len() {
                next[index - 1] = ring.plus(&next[index - 1], &ring.times(&next[index], shift));
            }
            reduce(ring, &mut next, monic);
        }
        std::mem::swap(&mut power, &mut next);
    }
    Ok(power)
}

fn reduce<R: Ring>(ring: &R, polynomial: &mut Vec<R::Element>, monic: &[R::Element]) {
    while polynomial.len() >= monic.len() {
        let Some(lead) = polynomial.pop() else { return };
        let start = polynomial.len() + 1 - monic.len();
        for (target, source) in polynomial[start..].iter_mut().zip(monic) {
            *target = ring.minus(target, &ring.times(&lead, source));
        }
    }
}

fn gcd<R: Ring>(ring: &R, mut monic: Vec<R::Element>, mut other: Vec<R::Element>) -> Option<Vec<R::Element>> {
    loop {
        while other.pop_if(|lead| *lead == ring.zero()).is_some() {}
        let Some(lead) = other.last() else { return Some(monic) };
        let inverse = ring.inverse(lead)?;
        other.iter_mut().for_each(|coefficient| *coefficient = ring.times(coefficient, &inverse));
        reduce(ring, &mut monic, &other);
        std::mem::swap(&mut monic, &mut other);
    }
}
