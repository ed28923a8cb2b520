//! A cone in both descriptions, checked to be one cone.

use jacobian_values::{Arrange, Budget, Stop};
use rustc_hash::FxHashSet;

use super::elimination::extreme_rays;
use super::types::{Conversion, Given};
use super::vector::{Subspace, Vector};
use crate::{Checked, Refusal, require};

/// Places in a list, rising.
pub type Set = Vec<u32>;

/// The span of the lines plus the cone of the rays.
#[derive(Default)]
pub struct Cone {
    pub lines: Vec<Vector>,
    pub rays: Vec<Vector>,
}

/// `cone` is where the flat rows are 0 and no other row is negative. Its rays are extreme and distinct.
pub struct Pair {
    pub rows: Vec<Vector>,
    pub flat_rows: Vec<Vector>,
    pub cone: Cone,
    /// For each ray, the rows that are 0 on it.
    pub tight: Vec<Set>,
    /// Of the cone.
    pub dimension: usize,
}

impl Cone {
    /// The lines are in reduced echelon form, so they are independent, and the rays are 0 where a line ends.
    pub fn require_reduced(&self, length: usize, budget: &Budget) -> Checked {
        let all = || self.lines.iter().chain(&self.rays);
        require(all().all(|vector| vector.length() == length), "a vector has the wrong length")?;
        self.lines.iter().try_for_each(|line| {
            budget.work(self.lines.len() + self.rays.len())?;
            let is_own = |place| all().filter(|vector| vector.has(place)).count() == 1;
            require(line.last().is_some_and(is_own), "the vectors are not in echelon form")
        })
    }

    /// The rays on which the row is 0. It must be 0 on the lines, and negative on no ray.
    pub fn zeros(&self, row: &Vector, budget: &Budget) -> Checked<Set> {
        let broken = || Err(Refusal::wrong("a generator breaks a constraint"));
        let mut zeros = Set::new();
        for line in &self.lines {
            if row.sign(line, budget)?.is_ne() {
                return broken();
            }
        }
        for (at, ray) in (0..).zip(&self.rays) {
            match row.sign(ray, budget)? {
                sign if sign.is_lt() => return broken(),
                sign => zeros.extend(sign.is_eq().then_some(at)),
            }
        }
        Ok(zeros)
    }
}

impl Pair {
    /// `cone` holds the answer's vectors, and the certificate the rest. All of them meet every given vector. So if they
    /// generate all that meets the needed ones, they generate just what meets the given ones.
    pub fn new(given: Given, mut cone: Cone, conversion: &Conversion, budget: &Budget) -> Checked<Self> {
        let length = given.variables.len() + 1;
        cone.lines.extend(conversion.lines.iter().map(|line| Vector::new(line)));
        cone.rays.extend(conversion.rays.iter().map(|ray| Vector::new(ray)));
        cone.require_reduced(length, budget)?;
        let mut all = Vec::new();
        for row in given.whole_vectors(budget)? {
            let row = Vector::new(&row);
            all.push(Some((cone.zeros(&row, budget)?, row)));
        }
        let mut pair =
            Pair { rows: vec![], flat_rows: vec![], tight: vec![Set::new(); cone.rays.len()], cone, dimension: 0 };
        for at in &conversion.needed {
            let row = all.get_mut(*at as usize).and_then(Option::take);
            let (zeros, row) = row.ok_or_else(|| Refusal::wrong("a needed vector is repeated or not given"))?;
            if zeros.len() == pair.tight.len() {
                pair.flat_rows.push(row);
            } else {
                zeros.iter().for_each(|ray| pair.tight[*ray as usize].push(pair.rows.len() as u32));
                pair.rows.push(row);
            }
        }
        let (escapes, span) =
            extreme_rays(&Subspace::whole(length, budget)?, &Vec::from_iter(&pair.flat_rows), budget)?;
        require(escapes.is_empty(), "the constraints leave room in more dimensions")?;
        pair.dimension = span.0.len();
        let distinct = FxHashSet::<Set>::from_iter(pair.tight.iter().cloned());
        require(distinct.len() == pair.tight.len(), "two rays lie on the same constraints")?;
        require(pair.tight.iter().all(|set| set.len() < pair.rows.len()), "a ray lies on every constraint")?;
        if conversion.by_edges && !pair.tight.is_empty() {
            pair.require_closed_under_edges(&span, budget)?;
        } else {
            let (rays, lines) = extreme_rays(&span, &Vec::from_iter(&pair.rows), budget)?;
            require(lines.0.len() == pair.cone.lines.len(), "a line or an equation is missing")?;
            let are_same = rays.len() == distinct.len() && rays.iter().all(|set| distinct.contains(set));
            require(are_same, "elimination gives other extreme rays")?;
        }
        Ok(pair)
    }

    /// The graph of a pointed cone is connected. So a list of extreme rays is complete if each edge at one of them is
    /// an edge at another. An edge is named by the rows that are 0 on it.
    ///
    /// Let k be the dimension, less the lines. A ray on just k - 1 rows names each k - 2 of them, and whichever ray
    /// names the same set shows the last row to be independent of it. So the ray is extreme, and those are its edges.
    /// At any other ray, elimination on its own rows shows that it is extreme and finds the edges.
    fn require_closed_under_edges(&self, span: &Subspace, budget: &Budget) -> Checked {
        let (mut unmatched, lines) = (FxHashSet::<Set>::default(), self.cone.lines.len());
        for tight in &self.tight {
            budget.work(100 * tight.len())?;
            let edges: Vec<Set> = if tight.len() + lines + 1 == self.dimension {
                (0..tight.len()).map(|left_out| [&tight[..left_out], &tight[left_out + 1..]].concat()).collect()
            } else {
                let rows: Vec<_> = tight.iter().map(|at| &self.rows[*at as usize]).collect();
                let (edges, apex) = extreme_rays(span, &rows, budget)?;
                require(apex.0.len() == lines + 1, "a ray is not extreme")?;
                edges.iter().map(|edge| edge.iter().map(|at| tight[*at as usize]).collect()).collect()
            };
            for edge in edges {
                if !unmatched.remove(&edge) {
                    unmatched.insert(edge);
                }
            }
        }
        require(unmatched.is_empty(), "an edge leads to no listed ray")
    }

    /// For each row, the rays on which it is 0.
    pub fn zeros(&self) -> Vec<Set> {
        let mut zeros = vec![Set::new(); self.rows.len()];
        for (ray, tight) in (0..).zip(&self.tight) {
            tight.iter().for_each(|row| zeros[*row as usize].push(ray));
        }
        zeros
    }
}

/// The places of the sets that lie inside no other, and of equal ones the first.
pub fn maximal(sets: &[Set], budget: &Budget) -> Result<Vec<usize>, Stop> {
    let mut order: Vec<_> = (0..sets.len()).map(|at| (!sets[at].len(), &sets[at][..], at)).collect();
    budget.work(100 * order.len())?;
    order.arrange();
    order.dedup_by_key(|(_, set, _)| *set);
    let mut kept = Vec::<usize>::new();
    for (_, set, at) in order {
        let larger = &kept[..kept.partition_point(|other| sets[*other].len() > set.len())];
        budget.work(20 * larger.len())?;
        if !larger.iter().any(|other| set.iter().all(|member| sets[*other].binary_search(member).is_ok())) {
            kept.push(at);
        }
    }
    Ok(kept)
}
