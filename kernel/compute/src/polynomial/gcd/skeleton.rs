//! A gcd whose monomials are known, from as many gcds in one variable as its longest coefficient has terms.

use jacobian_values::Stop;

use super::modular::{Images, Terms};
use crate::modular::polynomial::{self as dense, Coefficients};

/// The monic gcd, if it has the monomials of `like`, and one power of the first variable has a single term. That term
/// fixes the scale of each image.
pub fn gcd_like(like: &Terms, sides: [&Terms; 2], radices: &[u64], images: &mut Images) -> Result<Option<Terms>, Stop> {
    let place: u64 = radices[1..].iter().product();
    let runs: Vec<_> = like.chunk_by(|left, right| left.0 / place == right.0 / place).collect();
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    let Some(single) = runs.iter().find(|run| run.len() == 1).map(|run| run[0].0) else { return Ok(None) };
    // Dense interpolation shares its evaluations, so it wins unless many monomials are missing.
    let degrees =
        (1..radices.len()).map(|axis| like.iter().map(|(key, _)| exponent(*key, radices, axis) + 2).max().unwrap_or(1));
    if (longest as u64 + 1) * 4 > degrees.fold(1, u64::saturating_mul) {
        return Ok(None);
    }
    let mut tables = Vec::new();
    for radix in radices[1..].iter().rev() {
        let point = images.point();
        tables.push(images.powers(point, *radix as usize));
    }
    let (field, budget) = (&images.field, images.budget);
    let ratio = |mut key: u64| {
        tables.iter().fold(field.one(), |product, powers| {
            let low = key % powers.len() as u64;
            key /= powers.len() as u64;
            field.times(&product, &powers[low as usize])
        })
    };
    // At the kth power of the point, each term is its coefficient times the kth power of its ratio.
    let mut sides = sides.map(|terms| {
        terms.iter().map(|(key, value)| ((key / place) as usize, *value, ratio(*key))).collect::<Vec<_>>()
    });
    let (mut values, mut scale) = (vec![Vec::new(); runs.len()], field.one());
    for _ in 0..=longest {
        budget.work(10 * (sides[0].len() + sides[1].len()))?;
        let [left, right] = sides.each_mut().map(|terms| {
            let mut negated = vec![0; terms[0].0 + 1];
            for (degree, value, ratio) in terms {
                *value = field.times(value, ratio);
                negated[*degree] = field.minus(&negated[*degree], value);
            }
            dense::trimmed(negated)
        });
        let gcd = dense::gcd(field, left, right, budget)?;
        let fits =
            gcd.len() as u64 == like[0].0 / place + 1 && gcd.iter().filter(|value| **value != 0).count() == runs.len();
        if !fits || gcd[(single / place) as usize] == 0 {
            return Ok(None);
        }
        scale = field.times(&scale, &ratio(single));
        let factor = field.times(&scale, &field.inverse(&gcd[(single / place) as usize]));
        values
            .iter_mut()
            .zip(&runs)
            .for_each(|(values, run)| values.push(field.times(&gcd[(run[0].0 / place) as usize], &factor)));
    }
    let mut terms = Terms::new();
    for (run, values) in runs.iter().zip(&values) {
        budget.work(run.len().saturating_pow(2).saturating_mul(10))?;
        let ratios: Vec<_> = run.iter().map(|(key, _)| ratio(*key)).collect();
        let Some(coefficients) = solve(&ratios, values, images)? else { return Ok(None) };
        terms.extend(run.iter().map(|(key, _)| *key).zip(coefficients).filter(|(_, value)| *value != 0));
    }
    Ok(Some(images.monic(terms)))
}

fn exponent(key: u64, radices: &[u64], axis: usize) -> u64 {
    key / radices[axis + 1..].iter().product::<u64>() % radices[axis]
}

/// The c with values[k] = the sum of c[i] * ratios[i]^(k + 1), if the first spare value agrees.
fn solve(ratios: &[u64], values: &[u64], images: &Images) -> Result<Option<Vec<u64>>, Stop> {
    let field = &images.field;
    let mut master = vec![field.one()];
    for ratio in ratios {
        master = dense::product(field, &master, &[field.negative(ratio), field.one()], images.budget)?;
    }
    if field.dot(master.iter().zip(values)) != 0 {
        return Ok(None);
    }
    let coefficient = |ratio: &u64| {
        let mut others = master[1..].to_vec();
        (1..others.len())
            .rev()
            .for_each(|at| others[at - 1] = field.dot([(&others[at - 1], &field.one()), (&others[at], ratio)]));
        let weight = field.dot(others.iter().zip(&images.powers(*ratio, master.len())[1..]));
        (weight != 0).then(|| field.times(&field.dot(others.iter().zip(values)), &field.inverse(&weight)))
    };
    Ok(ratios.iter().map(coefficient).collect())
}
