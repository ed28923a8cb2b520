//! Cones in both descriptions, and volumes.

mod signs;
mod subspace;
mod sweep;
mod volume;

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Integer, Rational, Stop};
use rustc_hash::{FxHashMap, FxHashSet};
use subspace::{Subspace, Vector, primitive};
use sweep::Sweep;

use crate::integer::big::{bits, from_big, to_big, to_rational};
use crate::optimization::shifted;

/// The order of rows that looks the better gets this many times the work of the other.
const FAVOUR: u64 = 8;

/// The span of the lines plus the cone of the rays. Both are primitive and reduced, and so unique.
pub struct Cone {
    lines: Subspace,
    rays: Vec<Vector>,
}

/// The vectors on which no given row is negative.
pub struct Pair {
    pub cone: Cone,
    /// The cone that the rows generate.
    pub dual: Cone,
    /// For each ray of the cone, the rays of the dual that are 0 on it.
    tight: Vec<Vec<u32>>,
    /// The places of rows that suffice, in the order that served.
    pub needed: Vec<u32>,
    /// Whether following the edges looks a quicker check than one elimination.
    pub by_edges: bool,
}

impl Cone {
    pub fn lines(&self) -> Vec<Vec<Integer>> {
        self.lines.0.iter().map(|line| line.iter().map(from_big).collect()).collect()
    }

    pub fn rays(&self) -> Vec<Vec<Integer>> {
        self.sorted_rays().into_iter().map(|ray| ray.iter().map(from_big).collect()).collect()
    }

    /// By falling coefficients, which puts x >= 0 before y >= 0.
    fn sorted_rays(&self) -> Vec<&Vector> {
        let mut rays = Vec::from_iter(&self.rays);
        rays.arrange_by(|left, right| (&right[1..], &left[0]).cmp(&(&left[1..], &right[0])));
        rays
    }

    pub fn line_count(&self) -> usize {
        self.lines.0.len()
    }

    pub fn has_point(&self) -> bool {
        self.rays.iter().any(|ray| !ray[0].is_zero())
    }

    pub fn is_bounded(&self) -> bool {
        self.lines.0.is_empty() && self.rays.iter().all(|ray| !ray[0].is_zero())
    }

    /// The points that the rays stand for, in order, and the directions.
    pub fn points_and_directions(&self, budget: &Budget) -> Result<[Vec<Vec<Rational>>; 2], Stop> {
        let (mut points, directions): (Vec<_>, Vec<_>) =
            self.sorted_rays().into_iter().partition(|ray| !ray[0].is_zero());
        budget.work(500 * points.len())?;
        points.arrange_by(|left, right| match left[0] == right[0] {
            true => left.cmp(right),
            false => {
                left[1..].iter().map(|entry| entry * &right[0]).cmp(right[1..].iter().map(|entry| entry * &left[0]))
            }
        });
        let divided = |ray: &Vector| {
            budget.work(50 * ray.len())?;
            ray[1..].iter().map(|entry| to_rational(entry, (&ray[0]).max(&IBig::ONE), budget)).collect()
        };
        let [points, directions] =
            [points, directions].map(|rays| rays.into_iter().map(divided).collect::<Result<_, Stop>>());
        Ok([points?, directions?])
    }
}

/// No order of rows suits every cone. Regular shapes with few distinct coordinates do best in lexicographic order, and
/// scattered ones in random order. Both run, with unequal shares of the work.
fn race<'a>(
    rows: &'a [Vector],
    order: Vec<usize>,
    space: Subspace,
    length: usize,
    budget: &'a Budget,
) -> Result<Sweep<'a>, Stop> {
    budget.work(200 * length * order.len())?;
    let key = |row: &Vector| {
        let shift = -(bits(&row[0]) as i64);
        let scale = if row[0].is_zero() { 1.0 } else { shifted(&row[0], shift).abs() };
        row.iter().map(|entry| shifted(entry, shift) / scale).collect::<Vec<_>>()
    };
    let mut keyed: Vec<_> = order.iter().map(|at| (key(&rows[*at]), *at)).collect();
    keyed.arrange_by(|left, right| left.0.partial_cmp(&right.0).expect("no key is NaN"));
    let distinct = FxHashSet::from_iter(keyed.iter().flat_map(|(key, _)| key).map(|entry| entry.to_bits())).len();
    let sorted: Vec<_> = keyed.into_iter().map(|(_, at)| at).collect();
    let (mut shuffled, mut random) = (sorted.clone(), fastrand::Rng::with_seed(1));
    crate::shuffle::shuffle(&mut shuffled, &mut random);
    let is_regular = distinct <= 3 * length || order.len() <= 4 * length;
    let (first, second) = if is_regular { (sorted, shuffled) } else { (shuffled, sorted) };
    let mut favourite = Sweep::new(rows, first, space.clone(), length, budget)?;
    while favourite.work < 200_000 {
        if !favourite.step()? {
            return Ok(favourite);
        }
    }
    let mut other = Sweep::new(rows, second, space, length, budget)?;
    loop {
        if other.work * FAVOUR >= favourite.work {
            if !favourite.step()? {
                return Ok(favourite);
            }
        } else if !other.step()? {
            return Ok(other);
        }
    }
}

impl Pair {
    /// Each row has `length` entries.
    pub fn new(rows: &[Vec<Integer>], length: usize, budget: &Budget) -> Result<Self, Stop> {
        let convert = |row: &Vec<Integer>| primitive(row.iter().map(to_big).collect(), budget);
        let rows = rows.iter().map(convert).collect::<Result<Vec<_>, _>>()?;
        budget.work(100 * length * rows.len())?;
        let first: FxHashMap<&Vector, usize> = rows.iter().enumerate().rev().map(|(at, row)| (row, at)).collect();
        let distinct = (0..rows.len()).filter(|at| first[&rows[*at]] == *at);
        let has_opposite = |at: &usize| first.contains_key(&rows[*at].iter().map(|entry| -entry).collect::<Vector>());
        let (mut needed, order): (Vec<_>, Vec<_>) = distinct.partition(has_opposite);
        let mut space = Subspace::whole(length, budget)?;
        needed.iter().try_for_each(|at| space.restrict(&rows[*at], budget).map(drop))?;
        let Sweep { cuts, lines, mut rays, .. } = race(&rows, order, space, length, budget)?;
        rays.retain(|ray| !ray.vector.is_empty());

        let mut zeros = transposed(rays.iter().map(|ray| &ray.tight), cuts.len());
        let (flat, proper): (Vec<_>, Vec<_>) = (0..cuts.len()).partition(|cut| zeros[*cut].len() == rays.len());
        needed.extend(flat.iter().map(|cut| cuts[*cut]));
        let zeros: Vec<_> = proper.iter().map(|cut| std::mem::take(&mut zeros[*cut])).collect();
        let mut facets = largest(&zeros, budget)?;
        facets.arrange();
        let mut dual = Cone { lines: Subspace::whole(length, budget)?, rays: Vec::new() };
        for vector in lines.0.iter().chain(rays.iter().map(|ray| &ray.vector)) {
            dual.lines.restrict(vector, budget)?;
        }
        for row in facets.iter().map(|facet| cuts[proper[*facet]]) {
            dual.rays.push(dual.lines.reduced(rows[row].clone(), budget)?);
            needed.push(row);
        }
        let tight = transposed(facets.iter().map(|facet| &zeros[*facet]), rays.len());

        let rank = (length - lines.0.len() - dual.line_count()) as u64;
        let elimination =
            |rows: usize, rays: usize| rays as u64 * (rays as u64 + 10 * rows as u64 + 300) + 100 * rank * rank;
        let at_ray = |(ray, tight): (&sweep::Ray, &Vec<u32>)| match (tight.len() as u64) < rank {
            true => 100 * rank,
            false => elimination(tight.len(), ray.neighbours.len()),
        };
        let by_edges = rays.iter().zip(&tight).map(at_ray).sum::<u64>() < 2 * elimination(facets.len(), rays.len());
        let cone = Cone { lines, rays: rays.into_iter().map(|ray| ray.vector).collect() };
        Ok(Pair { cone, dual, tight, needed: needed.into_iter().map(|at| at as u32).collect(), by_edges })
    }

    /// Of a bounded polyhedron that has a point, in its affine hull, where a cell of the integer lattice has volume 1.
    pub fn relative_volume(&self, rows_are_points: bool, budget: &Budget) -> Result<Rational, Stop> {
        match rows_are_points {
            true => {
                volume::relative(&self.dual, &self.cone, &transposed(self.tight.iter(), self.dual.rays.len()), budget)
            }
            false => volume::relative(&self.cone, &self.dual, &self.tight, budget),
        }
    }
}

fn transposed<'a>(sets: impl Iterator<Item = &'a Vec<u32>>, count: usize) -> Vec<Vec<u32>> {
    let mut holders = vec![Vec::new(); count];
    (0..).zip(sets).for_each(|(at, set)| set.iter().for_each(|member| holders[*member as usize].push(at)));
    holders
}

/// The places of the rising lists that lie in no other, and in no earlier equal one.
fn largest(sets: &[Vec<u32>], budget: &Budget) -> Result<Vec<usize>, Stop> {
    // A bit for each member modulo 64 rules out most pairs at once.
    let mask = |set: &[u32]| set.iter().fold(0u64, |mask, member| mask | 1 << (member % 64));
    let mut order: Vec<_> = (0..sets.len()).collect();
    order.arrange_by(|left, right| (sets[*right].len(), &sets[*right]).cmp(&(sets[*left].len(), &sets[*left])));
    order.dedup_by_key(|at| &sets[*at]);
    let mut kept = Vec::<(u64, usize)>::new();
    for at in order {
        let (set, own) = (&sets[at], mask(&sets[at]));
        let larger = &kept[..kept.partition_point(|(_, other)| sets[*other].len() > set.len())];
        budget.work(100 + 3 * larger.len())?;
        let holds = |other: usize| set.iter().all(|member| sets[other].binary_search(member).is_ok());
        if !larger.iter().any(|(mask, other)| own & !mask == 0 && holds(*other)) {
            kept.push((own, at));
        }
    }
    Ok(kept.into_iter().map(|(_, at)| at).collect())
}
