//! An elliptic curve with a given number of points, by complex multiplication, and a point of prime order on it.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use super::PrimeProof;
use super::class_polynomial::hilbert;
use super::root::root;
use crate::integer::big::from_natural;
use crate::integer::ring::Ring;

/// The curve has discriminant -magnitude and `cofactor * prime` points. `None` if the modulus proves composite.
pub fn proof<R: Ring>(
    ring: &R,
    magnitude: u32,
    cofactor: &UBig,
    prime: &UBig,
    budget: &Budget,
) -> Result<Option<PrimeProof>, Stop> {
    let (twists, a, b) = match magnitude {
        3 => (6, ring.zero(), ring.one()),
        4 => (4, ring.one(), ring.zero()),
        _ => {
            let polynomial = hilbert(magnitude, budget)?.iter().map(|coefficient| ring.signed(coefficient)).collect();
            let Some(j) = root(ring, polynomial, budget)? else { return Ok(None) };
            let rest = ring.minus(&ring.small(1728), &j);
            let product = ring.times(&j, &rest);
            (2, ring.times(&ring.small(3), &product), ring.double(&ring.times(&product, &rest)))
        }
    };
    let exponent = ring.modulus() / twists;
    let mut wrong_twists = Vec::new();
    for attempt in 2..600 {
        // A twist through a known point, which spares a square root.
        let (x, y) = (ring.small(attempt), ring.small(attempt * attempt + 7));
        let (twist, a, point) = match magnitude {
            3 => (ring.minus(&ring.square(&y), &ring.times(&x, &ring.square(&x))), ring.zero(), [x, y]),
            4 => {
                let a = ring.minus(&ring.times(&x, &ring.square(&y)), &ring.square(&x));
                (a.clone(), a, [x.clone(), ring.times(&x, &y)])
            }
            _ => {
                let twist = ring.plus(&ring.times(&x, &ring.plus(&ring.square(&x), &a)), &b);
                let square = ring.square(&twist);
                (twist.clone(), ring.times(&a, &square), [ring.times(&x, &twist), square])
            }
        };
        let class = ring.power(&twist, &exponent, budget)?;
        if class == ring.zero() || wrong_twists.contains(&class) {
            continue;
        }
        let [x, y, z] = multiple(ring, &a, &point, cofactor, budget)?;
        let Some(inverse) = ring.inverse(&z) else { continue };
        let square = ring.square(&inverse);
        let point = [ring.times(&x, &square), ring.times(&y, &ring.times(&square, &inverse))];
        if wrong_twists.len() + 1 == twists || multiple(ring, &a, &point, prime, budget)?[2] == ring.zero() {
            let [a, x, y] = [&a, &point[0], &point[1]].map(|element| from_natural(&ring.value(element)));
            return Ok(Some(PrimeProof::Curve { a, x, y, order: from_natural(prime) }));
        }
        wrong_twists.push(class);
    }
    Ok(None)
}

/// In Jacobian coordinates, by signed binary digits.
fn multiple<R: Ring>(
    ring: &R,
    a: &R::Element,
    [base_x, base_y]: &[R::Element; 2],
    multiplier: &UBig,
    budget: &Budget,
) -> Result<[R::Element; 3], Stop> {
    let (triple, negative_y) = (multiplier * 3u8, ring.negative(base_y));
    // w is a * z^4.
    let [mut x, mut y, mut z, mut w] = [base_x.clone(), base_y.clone(), ring.one(), a.clone()];
    for bit in (1..triple.bit_len() - 1).rev() {
        budget.work(14 * ring.cost())?;
        let (xx, yy2) = (ring.square(&x), ring.double(&ring.square(&y)));
        let slope = ring.plus(&ring.double(&xx), &ring.plus(&xx, &w));
        let (scaled, fourth8) = (ring.double(&ring.times(&x, &yy2)), ring.double(&ring.square(&yy2)));
        z = ring.double(&ring.times(&y, &z));
        x = ring.minus(&ring.square(&slope), &ring.double(&scaled));
        y = ring.minus(&ring.times(&slope, &ring.minus(&scaled, &x)), &fourth8);
        if triple.bit(bit) == multiplier.bit(bit) {
            w = ring.double(&ring.times(&fourth8, &w));
            continue;
        }
        let (zz, other_y) = (ring.square(&z), if triple.bit(bit) { base_y } else { &negative_y });
        let run = ring.minus(&ring.times(base_x, &zz), &x);
        let rise = ring.minus(&ring.times(other_y, &ring.times(&zz, &z)), &y);
        let square = ring.square(&run);
        let (cube, scaled) = (ring.times(&square, &run), ring.times(&x, &square));
        x = ring.minus(&ring.minus(&ring.square(&rise), &cube), &ring.double(&scaled));
        y = ring.minus(&ring.times(&rise, &ring.minus(&scaled, &x)), &ring.times(&y, &cube));
        z = ring.times(&z, &run);
        w = ring.times(a, &ring.square(&ring.square(&z)));
    }
    Ok([x, y, z])
}
