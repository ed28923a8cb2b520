//! Motzkin's elimination, as the textbooks give it.

use jacobian_values::{Budget, Integer, Stop};
use num_traits::Signed;

use super::vector::{Subspace, Vector};

/// The extreme rays of the part of `space` where no row is negative, each as the places of the rows that are 0 on it,
/// and the dimension of the largest subspace in that part.
pub fn extreme_rays(space: &Subspace, rows: &[&Vector], budget: &Budget) -> Result<(Vec<Vec<u32>>, Subspace), Stop> {
    let (mut lines, mut rays, mut later) = (space.clone(), Vec::<Ray>::new(), Vec::new());
    let mut seen = vec![0; rows.len().div_ceil(64)];
    for (at, row) in rows.iter().enumerate() {
        let Some(line) = lines.restrict(row, budget)? else {
            later.push(at);
            continue;
        };
        for ray in &mut rays {
            ray.vector = ray.vector.moved(&line, row, budget)?;
            insert(&mut ray.tight, at);
        }
        let vector = line.combined(&row.dot(&line, budget)?.signum(), &line, &Integer::ZERO, budget)?;
        rays.push(Ray { vector, tight: seen.clone() });
        insert(&mut seen, at);
    }
    let rank = rays.len();
    for at in later {
        rays = cut(rays, rows[at], at, rank, budget)?;
    }
    let places =
        |ray: &Ray| (0..rows.len() as u32).filter(|at| ray.tight[*at as usize / 64] >> (at % 64) & 1 == 1).collect();
    let sets = rays.iter().map(|ray| budget.work(rows.len()).map(|()| places(ray))).collect::<Result<_, _>>()?;
    Ok((sets, lines))
}

struct Ray {
    vector: Vector,
    /// The rows so far that are 0 on it, as bits.
    tight: Vec<u64>,
}

fn insert(set: &mut [u64], at: usize) {
    set[at / 64] |= 1 << (at % 64);
}

/// The new rays are where the row crosses an edge. Two rays span an edge when no third is 0 on all the rows that both
/// are 0 on, and those rows then have a rank two less than all rows have.
fn cut(mut rays: Vec<Ray>, row: &Vector, at: usize, rank: usize, budget: &Budget) -> Result<Vec<Ray>, Stop> {
    let signs = rays.iter().map(|ray| row.sign(&ray.vector, budget)).collect::<Result<Vec<_>, _>>()?;
    let mut crossings = Vec::new();
    for (outside, ray) in rays.iter().enumerate().filter(|(place, _)| signs[*place].is_lt()) {
        budget.work(rays.len() * (2 + ray.tight.len()))?;
        let shared = |other: &Ray| {
            ray.tight.iter().zip(&other.tight).map(|(own, other)| (own & other).count_ones()).sum::<u32>()
        };
        let near: Vec<_> =
            (0..rays.len()).filter(|other| *other != outside && shared(&rays[*other]) as usize + 2 >= rank).collect();
        for inside in near.iter().filter(|place| signs[**place].is_gt()) {
            budget.work(near.len() * (1 + ray.tight.len()))?;
            let mut tight: Vec<_> =
                ray.tight.iter().zip(&rays[*inside].tight).map(|(own, other)| own & other).collect();
            let covers = |third: &usize| tight.iter().zip(&rays[*third].tight).all(|(both, own)| both & !own == 0);
            if !near.iter().any(|third| third != inside && covers(third)) {
                insert(&mut tight, at);
                crossings.push(Ray { vector: ray.vector.moved(&rays[*inside].vector, row, budget)?, tight });
            }
        }
    }
    let mut signs = signs.into_iter();
    rays.retain_mut(|ray| {
        let sign = signs.next().expect("one for each ray");
        if sign.is_eq() {
            insert(&mut ray.tight, at);
        }
        sign.is_ge()
    });
    rays.append(&mut crossings);
    Ok(rays)
}
