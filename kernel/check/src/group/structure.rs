//! The order and the members of a permutation group, from a stabiliser chain or from Jordan's theorem.
//!
//! A permutation here lists the images of 0, 1, …, which stand for the moved points in rising order. In a product the
//! left factor acts first.

use jacobian_values::integer::{factorial, product};
use jacobian_values::permutation::{Generators, Permutation};
use jacobian_values::{Budget, Integer, fields};
use num_traits::One;

use super::orbits::Action;
use crate::{Checked, Refusal, require};

type Images = Vec<u32>;

/// Words, each of which adds its product to a list of permutations. The letter 2k stands for item k of the list, and
/// 2k + 1 for its inverse.
type Programme = Vec<Vec<u32>>;

fields! {
    pub struct Structure {
        /// Its last product, from the generators, has a cycle of prime length that is longer than half the points.
        jordan: Option<Programme>,
        chain: Vec<Link>,
    }

    /// The step from a group to the stabiliser of `base`. The programme starts from the group's generators, and the
    /// items that are `kept` generate the stabiliser.
    pub struct Link { base: u32, programme: Programme, kept: Vec<u32> }
}

pub(super) struct Group {
    pub order: Integer,
    points: Vec<u32>,
    members: Members,
}

enum Members {
    All,
    Even,
    Chain(Vec<Level>),
}

/// For each point in the orbit of `base`, a member that takes it to `base`. The others have an empty list.
struct Level {
    base: usize,
    returns: Vec<Images>,
}

impl Group {
    pub fn new(generators: &Generators, structure: &Structure, budget: &Budget) -> Checked<Self> {
        let points = generators.moved();
        let images = generators.on(&points, budget)?;
        let (order, members) = match &structure.jordan {
            Some(programme) => {
                require(Action::new(generators, budget)?.is_transitive(), "the group is not transitive")?;
                giant(images, programme, points.len(), budget)?
            }
            None => chain(images, &structure.chain, points.len(), budget)?,
        };
        Ok(Group { order, points, members })
    }

    pub fn contains(&self, element: &Permutation, budget: &Budget) -> Checked<bool> {
        budget.work(50 * self.points.len())?;
        let Some(mut images) = element.on(&self.points) else { return Ok(false) };
        match &self.members {
            Members::All => Ok(true),
            Members::Even => Ok(is_even(&images)),
            Members::Chain(levels) => sifts(&mut images, levels, budget),
        }
    }
}

fn is_identity(images: &[u32]) -> bool {
    (0..).zip(images).all(|(point, image)| point == *image)
}

fn cycle_lengths(images: &[u32]) -> Vec<usize> {
    let (mut lengths, mut seen) = (Vec::new(), vec![false; images.len()]);
    for mut point in 0..images.len() {
        let mut length = 0;
        while !std::mem::replace(&mut seen[point], true) {
            (point, length) = (images[point] as usize, length + 1);
        }
        lengths.extend((length > 0).then_some(length));
    }
    lengths
}

fn is_even(images: &[u32]) -> bool {
    (images.len() - cycle_lengths(images).len()).is_multiple_of(2)
}

fn multiply(left: &mut [u32], right: &[u32]) {
    left.iter_mut().for_each(|image| *image = right[*image as usize]);
}

/// The inverse of `left`, times `right`.
fn left_quotient(left: &[u32], right: &[u32]) -> Images {
    let mut quotient = vec![0; left.len()];
    left.iter().zip(right).for_each(|(from, to)| quotient[*from as usize] = *to);
    quotient
}

fn item(list: &[Images], index: u32) -> Checked<&Images> {
    list.get(index as usize).ok_or_else(|| Refusal::wrong("a letter stands for no permutation"))
}

/// All that it adds lies in the group that the list generates.
fn run(programme: &Programme, mut list: Vec<Images>, degree: usize, budget: &Budget) -> Checked<Vec<Images>> {
    budget.allocate(programme.len() as u64, 4 * degree as u64)?;
    let identity: Images = (0..degree as u32).collect();
    for word in programme {
        let mut made = identity.clone();
        for letter in word {
            budget.work(30 + 2 * degree)?;
            match (item(&list, letter / 2)?, letter % 2) {
                (factor, 0) => multiply(&mut made, factor),
                (factor, _) => multiply(&mut made, &left_quotient(factor, &identity)),
            }
        }
        list.push(made);
    }
    Ok(list)
}

/// Let a transitive group on n points have a member with a cycle of prime length p, where n/2 < p <= n - 3. The other
/// cycles are shorter, so a power of it is a p-cycle. No proper system of blocks has p blocks or p points in one, so
/// the group is primitive. By Jordan's theorem it then holds every even permutation.
fn giant(
    generators: Vec<Images>,
    programme: &Programme,
    degree: usize,
    budget: &Budget,
) -> Checked<(Integer, Members)> {
    budget.work(generators.len().saturating_mul(5 * degree))?;
    let all_even = generators.iter().all(|generator| is_even(generator));
    let member = run(programme, generators, degree, budget)?.pop().unwrap_or_default();
    let longest = cycle_lengths(&member).into_iter().max().unwrap_or(0);
    require(2 * longest > degree, "the cycle is too short")?;
    require(longest + 3 <= degree, "the cycle is too long")?;
    require((2..=longest.isqrt()).all(|factor| !longest.is_multiple_of(factor)), "the cycle's length is not prime")?;
    let all = factorial(degree as u32, budget)?;
    Ok(if all_even { (all / 2u32, Members::Even) } else { (all, Members::All) })
}

/// Whether it is a product of one member from each level, which it is divided by in turn.
fn sifts(element: &mut [u32], levels: &[Level], budget: &Budget) -> Checked<bool> {
    budget.work(30 + levels.len() + element.len())?;
    for Level { base, returns } in levels {
        let image = element[*base] as usize;
        if returns[image].is_empty() {
            return Ok(false);
        }
        if image != *base {
            budget.work(element.len())?;
            multiply(element, &returns[image]);
        }
    }
    Ok(is_identity(element))
}

/// Each group of the chain is generated by words in the one before that fix its base, so it lies in that stabiliser:
/// the order is at least the product of the orbits' lengths. Schreier's generators generate the whole stabiliser, and
/// each sifts into the next group: the order is at most that product, and every member sifts.
fn chain(mut generators: Vec<Images>, links: &[Link], degree: usize, budget: &Budget) -> Checked<(Integer, Members)> {
    let (mut order, mut levels, mut generating) = (Integer::one(), Vec::new(), Vec::new());
    for link in links {
        let base = link.base as usize;
        require(base < degree, "a base is no point")?;
        budget.allocate((generators.len() + link.kept.len() + 8) as u64, 4 * degree as u64)?;
        let (mut returns, mut orbit, mut done) = (vec![Images::new(); degree], vec![base], 0);
        returns[base] = (0..degree as u32).collect();
        while let Some(&point) = orbit.get(done) {
            budget.work(generators.len() + 4 * degree)?;
            for generator in &generators {
                let image = generator[point] as usize;
                if returns[image].is_empty() {
                    returns[image] = left_quotient(generator, &returns[point]);
                    orbit.push(image);
                }
            }
            done += 1;
        }
        order = product(&order, &orbit.len().into(), budget)?;
        levels.push(Level { base, returns });
        let list = run(&link.programme, generators.clone(), degree, budget)?;
        let mut kept = Vec::new();
        for index in &link.kept {
            kept.push(item(&list, *index)?.clone());
        }
        require(kept.iter().all(|generator| generator[base] == link.base), "a stabiliser's generator moves the base")?;
        generating.push(std::mem::replace(&mut generators, kept));
    }
    require(generators.iter().all(|generator| is_identity(generator)), "the chain ends before the trivial group")?;
    let mut schreier = vec![0; degree];
    for (depth, (Level { returns, .. }, generators)) in levels.iter().zip(&generating).enumerate() {
        for (point, back) in returns.iter().enumerate().filter(|(_, back)| !back.is_empty()) {
            for generator in generators {
                let onward = &returns[generator[point] as usize];
                back.iter().zip(generator).for_each(|(from, to)| schreier[*from as usize] = onward[*to as usize]);
                require(sifts(&mut schreier, &levels[depth + 1..], budget)?, "a Schreier generator does not sift")?;
            }
        }
    }
    Ok((order, Members::Chain(levels)))
}
