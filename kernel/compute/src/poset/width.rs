//! Width as a matching, in which each element is matched to the next of its chain.
//!
//! A maximum matching of the given relations is improved along the implied ones, which are walked and never listed.

use jacobian_values::graph::{Graph, Poset, Vertex};
use jacobian_values::{Budget, Error, Stop};

use crate::graph::maximum_matching;

pub struct Dilworth {
    pub antichain: Vec<Vertex>,
    pub chains: Vec<Vec<Vertex>>,
}

struct Chains<'a> {
    poset: &'a Poset,
    next: Vec<Option<Vertex>>,
    previous: Vec<Option<Vertex>>,
    /// For each element that this round has reached from below, the one that would take it as its next.
    wanted_by: Vec<Option<Vertex>>,
}

pub fn width(poset: &Poset, budget: &Budget) -> Result<Dilworth, Error> {
    let order = poset.order();
    let split = poset.edges().iter().map(|&(lower, upper)| (lower, upper + order as Vertex));
    let (matching, _) = maximum_matching(&Graph::new(2 * order, split, true, budget)?, budget)?;
    let mut found = Chains { poset, next: vec![None; order], previous: vec![None; order], wanted_by: Vec::new() };
    for (lower, copy) in matching {
        let upper = copy - order as Vertex;
        (found.next[lower as usize], found.previous[upper as usize]) = (Some(upper), Some(lower));
    }
    let mut is_improved = true;
    while std::mem::take(&mut is_improved) {
        found.wanted_by = vec![None; order];
        // Higher tops have fewer choices, so they choose first.
        for &top in poset.rising().iter().rev() {
            is_improved |= found.next[top as usize].is_none() && found.extend(top, budget)?;
        }
    }
    // König's cover: in each chain, the last element that the final round did not reach from below.
    let is_reached = |element: Vertex| found.wanted_by[element as usize].is_some();
    let is_last = |element: &Vertex| !is_reached(*element) && found.next[*element as usize].is_none_or(is_reached);
    let bottoms = poset.vertices().filter(|element| found.previous[*element as usize].is_none());
    let chain = |bottom| std::iter::successors(Some(bottom), |element| found.next[*element as usize]).collect();
    Ok(Dilworth { antichain: poset.vertices().filter(is_last).collect(), chains: bottoms.map(chain).collect() })
}

impl Chains<'_> {
    /// Looks for an augmenting path from the top of a chain, and says whether it found one.
    fn extend(&mut self, top: Vertex, budget: &Budget) -> Result<bool, Stop> {
        let (mut pending, mut done) = (vec![(top, top)], 0);
        while let Some(&(seeker, passed)) = pending.get(done) {
            done += 1;
            budget.work(20 + 5 * self.poset.neighbours(passed).len())?;
            for &upper in self.poset.neighbours(passed) {
                if self.wanted_by[upper as usize].is_some() {
                    continue;
                }
                self.wanted_by[upper as usize] = Some(seeker);
                let Some(rival) = self.previous[upper as usize] else {
                    let mut freed = Some(upper);
                    while let Some(upper) = freed {
                        let seeker = self.wanted_by[upper as usize].expect("the path was walked");
                        self.previous[upper as usize] = Some(seeker);
                        freed = self.next[seeker as usize].replace(upper);
                    }
                    return Ok(true);
                };
                pending.extend([(seeker, upper), (rival, rival)]);
            }
        }
        Ok(false)
    }
}
