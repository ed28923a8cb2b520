//! Pi by the Chudnovskys' series, kept between calls.

use std::sync::Mutex;

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::ball::{Ball, Bounded, Context};
use crate::integer::big::{bits, product};

/// So many further bits are kept that those in use do not depend on what earlier calls asked for.
const GUARD: i64 = 128;

static KNOWN: Mutex<Option<Ball>> = Mutex::new(None);

/// Binary splitting: the products p and q of the terms' ratios, and the terms' sum times q.
fn split(from: u64, to: u64, needs_p: bool, budget: &Budget) -> Result<[IBig; 3], Stop> {
    if to == from + 1 {
        let k = i128::from(from);
        let p = IBig::from(-(6 * k - 5) * (2 * k - 1) * (6 * k - 1));
        let t = &p * (13_591_409 + 545_140_134 * from);
        return Ok([p, IBig::from(k.pow(3) * (640_320i128.pow(3) / 24)), t]);
    }
    let middle = from.midpoint(to);
    let ([p, q, t], [next_p, next_q, next_t]) =
        (split(from, middle, true, budget)?, split(middle, to, needs_p, budget)?);
    let q = product(&q, &next_q, budget)?;
    let t = product(&t, &next_q, budget)? + product(&p, &next_t, budget)?;
    Ok([if needs_p { product(&p, &next_p, budget)? } else { IBig::ZERO }, q, t])
}

impl Context<'_> {
    pub(super) fn pi(self) -> Bounded {
        let is_enough = |known: &&Ball| bits(&known.mid) as i64 >= self.precision + GUARD;
        let known =
            KNOWN.lock().expect("no holder panics").as_ref().filter(is_enough).map(|known| self.rounded(known.clone()));
        if let Some(known) = known {
            return known;
        }
        // Each term gives more than 47 bits, so the rest are far below the rounding.
        let fine = self.at(self.precision + 3 * GUARD);
        let [_, q, t] = split(1, fine.precision as u64 / 47 + 4, false, self.budget)?;
        let sum = fine.rounded(Ball::point(&q * 13_591_409u32 + t, 0))?;
        let factor =
            fine.times(&fine.root(&Ball::point(10_005, 0), 2)?, &fine.rounded(Ball::point(q * 426_880u32, 0))?)?;
        let pi = fine.over(&factor, &sum)?;
        *KNOWN.lock().expect("no holder panics") = Some(pi.clone());
        self.rounded(pi)
    }
}
