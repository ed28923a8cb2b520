//! Groups of permutations. Points are renumbered 0, 1, … in rising order, without those that no generator moves.

mod chain;
mod programme;

use jacobian_values::integer::{factorial, product};
use jacobian_values::permutation::{Generators, Permutation};
use jacobian_values::{Budget, Integer, Stop};

use crate::sets::Sets;
use chain::Chain;
use programme::{Images, Mixer, Word, cycles, identity};

/// Below this degree a chain is as quick as Jordan's theorem.
const LEAST_GIANT: usize = 13;

/// A stabiliser with more generators than this keeps them all.
const MOST_TO_PRUNE: usize = 12;

/// One level of a stabiliser chain, as the checker reads it.
pub struct Link {
    pub base: u32,
    pub programme: Vec<Word>,
    pub kept: Vec<u32>,
}

pub struct Group {
    points: Vec<u32>,
    kind: Kind,
}

enum Kind {
    /// The symmetric or alternating group, with the words that end in a long cycle of prime length.
    Giant {
        is_alternating: bool,
        words: Vec<Word>,
    },
    Other(Chain),
}

fn is_even(images: &[u32]) -> bool {
    (images.len() - cycles(images).0).is_multiple_of(2)
}

/// For each moved point, the place of the least point in its orbit.
fn leaders(generators: &Generators, moved: &[u32], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut sets = Sets::new(moved.len());
    for pair in generators.0.iter().flat_map(Permutation::moves) {
        budget.work(100)?;
        let [first, second] = pair.map(|point| moved.partition_point(|other| *other < point) as u32);
        sets.join(first, second);
    }
    Ok((0..moved.len() as u32).map(|place| sets.root(place)).collect())
}

/// The orbits of these rising points. Each rises, and so do their first points.
pub fn orbits(generators: &Generators, points: &[u32], budget: &Budget) -> Result<Vec<Vec<u32>>, Stop> {
    let moved = generators.moved();
    let leaders = leaders(generators, &moved, budget)?;
    budget.allocate((points.len() + moved.len()) as u64, 200)?;
    let mut orbits = vec![Vec::new(); moved.len()];
    moved.iter().zip(leaders).for_each(|(point, leader)| orbits[leader as usize].push(*point));
    orbits.retain(|orbit| orbit.iter().any(|point| points.binary_search(point).is_ok()));
    orbits.extend(points.iter().filter(|point| moved.binary_search(point).is_err()).map(|point| vec![*point]));
    jacobian_values::Arrange::arrange(&mut orbits[..]);
    Ok(orbits)
}

/// About one in log2(n) members of a giant has a cycle that Jordan's theorem takes.
fn jordan_words(generators: &[Images], budget: &Budget) -> Result<Option<Vec<Word>>, Stop> {
    let (mut mixer, degree) = (Mixer::new(generators, 0, budget)?, generators[0].len());
    for _ in 0..40 * degree.ilog2() {
        budget.work(5 * degree)?;
        let longest = cycles(&mixer.next(budget)?.1).1;
        if (degree / 2 + 1..degree - 2).contains(&longest)
            && !(2..=longest.isqrt()).any(|factor| longest.is_multiple_of(factor))
        {
            return Ok(Some(mixer.words));
        }
    }
    Ok(None)
}

impl Group {
    /// A chain starts at `first_base`, if the group moves that.
    pub fn new(generators: &Generators, first_base: Option<u32>, budget: &Budget) -> Result<Self, Stop> {
        let points = generators.moved();
        let images = generators.on(&points, budget)?;
        if points.len() >= LEAST_GIANT
            && images.len() > 1
            && leaders(generators, &points, budget)?.iter().all(|leader| *leader == 0)
            && let Some(words) = jordan_words(&images, budget)?
        {
            let is_alternating = images.iter().all(|generator| is_even(generator));
            return Ok(Group { points, kind: Kind::Giant { is_alternating, words } });
        }
        let base = first_base.and_then(|point| points.binary_search(&point).ok()).map(|place| place as u32);
        Ok(Group { kind: Kind::Other(Chain::new(images, base, budget)?), points })
    }

    pub fn order(&self, budget: &Budget) -> Result<Integer, Stop> {
        match &self.kind {
            Kind::Giant { is_alternating, .. } => {
                Ok(factorial(self.points.len() as u32, budget)? >> u8::from(*is_alternating))
            }
            Kind::Other(chain) => chain
                .orbit_lengths()
                .try_fold(Integer::from(1), |order, length| product(&order, &length.into(), budget)),
        }
    }

    pub fn contains(&self, element: &Permutation, budget: &Budget) -> Result<bool, Stop> {
        let Some(mut images) = element.on(&self.points) else { return Ok(false) };
        match &self.kind {
            Kind::Giant { is_alternating, .. } => Ok(!is_alternating || is_even(&images)),
            Kind::Other(chain) => chain.contains(&mut images, budget),
        }
    }

    /// The words for Jordan's theorem, or else the links of a chain.
    pub fn certificate(&self) -> (Option<Vec<Word>>, Vec<Link>) {
        match &self.kind {
            Kind::Giant { words, .. } => (Some(words.clone()), Vec::new()),
            Kind::Other(chain) => (None, chain.links()),
        }
    }
}

/// A short cycle and a long one, which generate the giant on these points.
fn giant_generators(points: &[u32], is_alternating: bool) -> Generators {
    let cycle = |points: &[u32]| {
        let mut images = identity(points.len());
        images.rotate_left(1);
        Permutation::from_positions(&images, points)
    };
    let skipped = usize::from(is_alternating && points.len().is_multiple_of(2));
    Generators(vec![cycle(&points[..2 + usize::from(is_alternating)]), cycle(&points[skipped..])])
}

/// The stabiliser's generators, then the whole group and the stabiliser.
pub fn stabilizer(generators: &Generators, point: u32, budget: &Budget) -> Result<(Generators, [Group; 2]), Stop> {
    let group = Group::new(generators, Some(point), budget)?;
    let others: Vec<u32> = group.points.iter().copied().filter(|other| *other != point).collect();
    let all = match &group.kind {
        _ if others.len() == group.points.len() => generators.clone(),
        Kind::Giant { is_alternating, .. } => giant_generators(&others, *is_alternating),
        Kind::Other(chain) => {
            let named = |images: &Images| Permutation::from_positions(images, &group.points);
            Generators(chain.second_generators().iter().map(named).collect())
        }
    };
    let is_few = all.0.len() <= MOST_TO_PRUNE && matches!(group.kind, Kind::Other(_));
    let (mut kept, spare) = if is_few { (Generators::default(), all.0) } else { (all, Vec::new()) };
    let mut subgroup = Group::new(&kept, None, budget)?;
    for generator in spare {
        if !subgroup.contains(&generator, budget)? {
            kept.0.push(generator);
            subgroup = Group::new(&kept, None, budget)?;
        }
    }
    Ok((kept, [group, subgroup]))
}
