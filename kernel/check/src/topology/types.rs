//! The inputs, answers and certificates of simplicial topology.

use jacobian_values::graph::Label;
use jacobian_values::{Complex, Integer, Modulus, fields};

use crate::matrix::{Compact, HermiteStep};
use crate::prime::PrimeCertificate;

fields! {
    pub struct Simplicial {
        /// Lists of vertices, which are numbers or names. Each subset of one is a face.
        facets: Complex,
    }

    pub struct InDimension {
        /// Lists of vertices, which are numbers or names. Each subset of one is a face.
        facets: Complex,
        /// Of the faces whose boundaries are the columns.
        dimension: u32,
    }

    pub struct OverField {
        /// Lists of vertices, which are numbers or names. Each subset of one is a face.
        facets: Complex,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    }

    pub struct ChainComplex {
        /// For each dimension d and each of its faces, the places among the faces of dimension d - 1 of that face
        /// without its vertex 0, 1, …, d. Their signs in its boundary are +, -, +, ….
        value: Vec<Vec<Vec<u32>>>,
        /// By dimension, in lexicographic order.
        faces: Vec<Vec<Vec<Label>>>,
        /// The number of faces of each dimension, from 0.
        f_vector: Vec<Integer>,
        euler_characteristic: Integer,
    }

    pub struct BettiNumbers {
        /// From dimension 0 to that of the complex.
        value: Vec<Integer>,
        /// The number of faces of each dimension, from 0.
        f_vector: Vec<Integer>,
        euler_characteristic: Integer,
    }

    pub struct Homology {
        /// The groups from dimension 0 to that of the complex, such as "Z^2 + (Z/2)^3 + Z/6" or "0".
        value: Vec<String>,
        /// The rank of each group.
        betti_numbers: Vec<Integer>,
        /// The invariant factors of each group: above 1, and each dividing the next.
        torsion: Vec<Vec<Integer>>,
        /// The number of faces of each dimension, from 0.
        f_vector: Vec<Integer>,
        euler_characteristic: Integer,
    }

    /// For one boundary map, the pivots in turn. A row is a face, and a column is a face of one dimension less.
    pub struct Pivots { rows: Vec<u32>, columns: Vec<u32> }

    /// As for the rank of a matrix.
    pub struct CoreRank { prime: Option<u32>, kernel: Option<Compact<Integer>> }

    /// As for the Smith form of a matrix.
    pub struct CoreFactors { factors: Vec<Integer>, steps: Vec<HermiteStep> }

    /// `pivots` for each dimension from 1, and `cores` for each of those where they leave a matrix that is not zero.
    pub struct BettiProof { pivots: Vec<Pivots>, cores: Vec<CoreRank>, primality: PrimeCertificate }

    pub struct HomologyProof { pivots: Vec<Pivots>, cores: Vec<CoreFactors> }
}
