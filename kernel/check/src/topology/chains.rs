//! The faces of a complex, and their boundaries.

use jacobian_values::{Arrange, Budget, Complex, Integer, Matrix, Stop};

use super::{ChainComplex, InDimension, Simplicial};
use crate::matrix::lemmas::require_shape;
use crate::{Checked, Only, require};

/// The faces of each dimension, in lexicographic order.
pub struct Chains(pub Vec<Vec<Vec<u32>>>);

impl Chains {
    pub fn of(complex: &Complex, budget: &Budget) -> Result<Self, Stop> {
        let mut chains = Chains(Vec::new());
        let facets: Vec<_> = complex.facets().iter().map(Vec::as_slice).collect();
        chains.extend(&[], &facets, budget)?;
        Ok(chains)
    }

    /// Lists the longer faces that begin with `start`. `rests` are what follows it in the facets that hold it.
    fn extend(&mut self, start: &[u32], rests: &[&[u32]], budget: &Budget) -> Result<(), Stop> {
        let mut tails = Vec::new();
        for rest in rests {
            budget.work(100 * rest.len())?;
            tails.extend((0..rest.len()).map(|at| &rest[at..]));
        }
        tails.arrange();
        tails.dedup();
        for group in tails.chunk_by_mut(|left, right| left[0] == right[0]) {
            let face = [start, &group[0][..1]].concat();
            group.iter_mut().for_each(|tail| *tail = &tail[1..]);
            if self.0.len() == start.len() {
                self.0.push(Vec::new());
            }
            self.extend(&face, group, budget)?;
            self.0[start.len()].push(face);
        }
        Ok(())
    }

    /// The place of the face without its vertex 0, without its vertex 1, and so on. A vertex has no boundary.
    pub fn boundary(&self, face: &[u32], budget: &Budget) -> Result<Vec<u32>, Stop> {
        budget.work(200 * face.len())?;
        let (mut places, mut side) = (Vec::with_capacity(face.len()), face[1..].to_vec());
        for at in (0..face.len()).filter(|_| face.len() > 1) {
            if at > 0 {
                side[at - 1] = face[at - 1];
            }
            places.push(self.0[face.len() - 2].binary_search(&side).expect("a subset of a face is a face") as u32);
        }
        Ok(places)
    }

    pub fn require_counts(&self, f_vector: &[Integer], euler_characteristic: &Integer) -> Checked {
        let counts: Vec<_> = self.0.iter().map(|faces| Integer::from(faces.len())).collect();
        require(f_vector == counts, "the f-vector is wrong")?;
        let alternating = counts.iter().rev().fold(Integer::ZERO, |higher, count| count - higher);
        require(*euler_characteristic == alternating, "the Euler characteristic is wrong")
    }
}

/// The sign of a face without its vertex number `at`.
pub fn sign(at: usize) -> i64 {
    if at.is_multiple_of(2) { 1 } else { -1 }
}

pub(super) fn chain_complex(
    Simplicial { facets }: &Simplicial,
    ChainComplex { value, faces, f_vector, euler_characteristic }: &ChainComplex,
    (): &(),
    budget: &Budget,
) -> Checked {
    let chains = Chains::of(facets, budget)?;
    chains.require_counts(f_vector, euler_characteristic)?;
    require([value.len(), faces.len()] == [chains.0.len(); 2], "the dimension is wrong")?;
    for ((own, named), boundaries) in chains.0.iter().zip(faces).zip(value) {
        require([named.len(), boundaries.len()] == [own.len(); 2], "the number of faces is wrong")?;
        for ((face, labels), boundary) in own.iter().zip(named).zip(boundaries) {
            require(*labels == facets.labels_of(face), "a face is wrong")?;
            require(*boundary == chains.boundary(face, budget)?, "a boundary is wrong")?;
        }
    }
    Ok(())
}

pub(super) fn boundary_matrix(
    InDimension { facets, dimension }: &InDimension,
    Only { value }: &Only<Matrix<Integer>>,
    (): &(),
    budget: &Budget,
) -> Checked {
    let chains = Chains::of(facets, budget)?;
    let level = |dimension: Option<u32>| dimension.and_then(|at| chains.0.get(at as usize)).map_or(&[][..], |all| all);
    let (rows, columns) = (level(dimension.checked_sub(1)), level(Some(*dimension)));
    require_shape(value, rows.len(), columns.len())?;
    let mut expected = Matrix::from_fn(rows.len(), columns.len(), budget, |_, _| Integer::ZERO)?;
    for (column, face) in columns.iter().enumerate() {
        for (at, row) in chains.boundary(face, budget)?.into_iter().enumerate() {
            expected[row as usize][column] = sign(at).into();
        }
    }
    require(value.entries() == expected.entries(), "a boundary is wrong")
}
