//! Random members of a domain.

use fastrand::Rng;
use jacobian_values::claim::{Datum, Domain};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Error};

use super::Machine;
use super::space::{MANY, Members, Shape, Space, pairs, subset};
use crate::shuffle::shuffle;

fn below(count: usize, random: &mut Rng) -> usize {
    random.u64(..count as u64) as usize
}

impl Machine<'_> {
    /// Numbers have up to `bits` bits, and other members are large in proportion. Nothing if the draw misses.
    pub(super) fn draw(&mut self, space: &mut Space, bits: u32, random: &mut Rng) -> Result<Option<Datum>, Error> {
        let budget = self.budget;
        match &space.members {
            Members::Subsets(items) => {
                let density = random.u8(..);
                subset(items, &mut |_| random.u8(..) < density, budget).map(Some)
            }
            Members::Family { shapes, .. } if shapes.is_empty() => Ok(None),
            Members::Family { domain, shapes, entries, .. } => {
                let shape = &shapes[below(shapes.len().min(bits as usize), random)];
                of_shape(*domain, shape, entries, random, budget)
            }
            _ => {
                let (count, reach) = (space.len_up_to(MANY)?, 1 << bits);
                let mut index = random.u64(..count.clamp(1, reach));
                // Claims often fail only near the far end of a range.
                if count < reach && random.u8(..8) == 0 {
                    index = count.saturating_sub(1 + index % 16);
                }
                for index in index..count.min(index + 200) {
                    if let Some(member) = self.member(space, index)? {
                        return Ok(Some(member));
                    }
                }
                Ok(None)
            }
        }
    }
}

fn of_shape(
    domain: Domain,
    shape: &Shape,
    entries: &[Datum],
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Datum>, Error> {
    let (size, cells) = (shape.size, shape.size as u64 * shape.width as u64);
    budget.allocate(if domain == Domain::Permutations { size as u64 } else { cells }, 32)?;
    let mut places = Vec::from_iter(0..size as u32);
    shuffle(&mut places, random);
    budget.work(if domain == Domain::Permutations { 10 * size } else { 5 * cells as usize })?;
    Ok(Some(match domain {
        Domain::Permutations => {
            Datum::list(places.into_iter().map(|place| Datum::Word(place.into())).collect(), budget)?
        }
        Domain::Matrices if entries.is_empty() => return Ok(None),
        Domain::Matrices | Domain::Magmas => {
            let base = if domain == Domain::Magmas { size } else { entries.len() };
            let digits: Vec<_> = (0..cells).map(|_| below(base, random)).collect();
            let entry = |digit: usize| entries.get(digit).cloned().unwrap_or(Datum::count(digit));
            Datum::matrix((size, shape.width), &|row, column| Ok(entry(digits[row * shape.width + column])), budget)?
        }
        Domain::ConnectedGraphs | Domain::Trees if size == 0 => return Ok(None),
        _ => {
            // The product of two draws favours sparse graphs, which uniform draws hardly meet.
            let density = if domain == Domain::Trees { 0 } else { random.u32(..256) * random.u32(..257) / 256 };
            let mut edges: Vec<_> = pairs(size).filter(|_| random.u32(..256) < density).collect();
            if domain != Domain::Graphs {
                edges.extend((1..size).map(|later| (places[below(later, random)], places[later])));
            }
            Datum::Graph(Graph::new(size, edges, false, budget)?.into())
        }
    }))
}
