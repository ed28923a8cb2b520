//! The edges of the families of graphs.

use super::draft::Draft;
use super::{Vertex, allocate};
use crate::Error;

pub(super) type Made = Result<(), Error>;

pub(super) struct Maker<'a, 'b>(pub &'a mut Draft<'b>);

impl Maker<'_, '_> {
    pub fn count(&mut self, order: u64) -> Made {
        self.0.count(0, order)
    }

    fn join(&mut self, u: u64, v: u64) -> Made {
        self.0.push(u as Vertex, v as Vertex, None)
    }

    pub fn each(&mut self, order: u64, neighbours: &dyn Fn(u64) -> Vec<u64>) -> Made {
        self.count(order)?;
        for u in 0..order {
            self.0.reader.budget.work(50)?;
            neighbours(u).into_iter().try_for_each(|v| self.join(u, v))?;
        }
        Ok(())
    }

    pub fn listed(&mut self, rows: &[&[u64]]) -> Made {
        self.each(rows.len() as u64, &|v| rows[v as usize].to_vec())
    }

    pub fn pairs(&mut self, order: u64, is_edge: &dyn Fn(u64, u64) -> bool) -> Made {
        self.count(order)?;
        for u in 0..order {
            for v in u + 1..order {
                self.0.reader.budget.work(20)?;
                if is_edge(u, v) {
                    self.join(u, v)?;
                }
            }
        }
        Ok(())
    }

    pub fn multipartite(&mut self, parts: &[u64]) -> Made {
        let (order, mut start) = (parts.iter().sum(), 0);
        self.count(order)?;
        for part in parts {
            (start..start + part).try_for_each(|u| (start + part..order).try_for_each(|v| self.join(u, v)))?;
            start += part;
        }
        Ok(())
    }

    /// The last coordinate runs fastest.
    pub fn lattice(&mut self, sides: &[u64], wraps: bool) -> Made {
        let order = sides.iter().fold(1u64, |order, side| order.saturating_mul(*side));
        self.count(order)?;
        let mut stride = 1;
        for side in sides.iter().rev().filter(|side| order > 0 && **side > 1) {
            for v in 0..order {
                match v / stride % side + 1 {
                    next if next < *side => self.join(v, v + stride)?,
                    _ if wraps => self.join(v, v - (side - 1) * stride)?,
                    _ => {}
                }
            }
            stride *= side;
        }
        Ok(())
    }

    pub fn generalized_petersen(&mut self, n: u64, k: u64) -> Made {
        self.each(2 * n, &|v| if v < n { vec![(v + 1) % n, v + n] } else { vec![n + (v + k) % n] })
    }

    /// The k-subsets in lexicographic order, joined when they have `shared` members in common.
    pub fn subsets(&mut self, n: u64, k: u64, shared: u64) -> Made {
        let budget = self.0.reader.budget;
        let mut order = 1;
        for taken in 0..k.min(n - k) {
            order = order * (n - taken) / (taken + 1);
            allocate(order, 0, budget)?;
        }
        budget.allocate(order, 8 * k + 32)?;
        let mut sets = vec![Vec::from_iter(0..k)];
        while (sets.len() as u64) < order {
            budget.work(50 + k as usize)?;
            let mut set = sets[sets.len() - 1].clone();
            let at = (0..k).rfind(|at| set[*at as usize] < n - k + at).unwrap_or(0) as usize;
            (set[at] + 1..).zip(&mut set[at..]).for_each(|(member, place)| *place = member);
            sets.push(set);
        }
        self.pairs(order, &|u, v| {
            // An error here comes back at the next charge, since a budget that has run out stays so.
            _ = budget.work(10 * k as usize);
            let common = sets[u as usize].iter().filter(|member| sets[v as usize].binary_search(member).is_ok());
            common.count() as u64 == shared
        })
    }

    /// From one vertex, then one edge, then the 5-cycle. The k-th has chromatic number k.
    pub fn mycielski(&mut self, k: u64) -> Made {
        self.count(if k == 1 { 1 } else { (3 << (k.min(40) - 2)) - 1 })?;
        let (mut order, mut edges) = (2, if k == 1 { vec![] } else { vec![(0, 1)] });
        for _ in 2..k {
            allocate(0, 3 * edges.len() as u64, self.0.reader.budget)?;
            let shadows: Vec<_> = edges.iter().flat_map(|&(u, v)| [(u, v + order), (v, u + order)]).collect();
            edges.extend(shadows.into_iter().chain((order..2 * order).map(|shadow| (shadow, 2 * order))));
            order = 2 * order + 1;
        }
        edges.into_iter().try_for_each(|(u, v)| self.join(u, v))
    }

    /// Elements are joined when they differ by a square, which gives a tournament if q is 3 modulo 4.
    ///
    /// An element is a polynomial over the prime field, with its coefficients as digits.
    pub fn paley(&mut self, q: u64) -> Result<bool, Error> {
        allocate(q, q * (q - 1) / 4, self.0.reader.budget)?;
        let p = (3..=q).find(|p| q.is_multiple_of(*p)).unwrap_or(q);
        if p.pow(q.ilog(p)) != q {
            return Ok(false);
        }
        let places = || (0..q.ilog(p)).map(|place| p.pow(place));
        let add = |a: u64, times: u64, b: u64| places().map(|at| (a / at + times * (b / at)) % p * at).sum::<u64>();
        // If x^degree = reduced makes x a generator, the ring is the field and the even powers are its squares.
        let powers = |reduced: u64| {
            let next = |power: &u64| Some(add(power * p % q, power * p / q, reduced)).filter(|next| *next != 1);
            Vec::from_iter(std::iter::successors(Some(1), next).take(q as usize))
        };
        let mut candidates = (1..q).filter(|reduced| reduced % p != 0).map(powers);
        let powers = candidates.find(|powers| powers.len() as u64 == q - 1).unwrap_or_default();
        let is_directed = *self.0.directed.get_or_insert(true);
        let arcs = |v| powers.iter().step_by(2).map(move |square| add(v, 1, *square));
        self.each(q, &|v| arcs(v).filter(|end| is_directed || q % 4 == 3 || *end > v).collect()).map(|()| true)
    }
}
