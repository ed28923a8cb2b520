//! The chain complex of a simplicial complex, and its reduction to small dense matrices.

mod sparse;

use jacobian_values::{Arrange, Budget, Complex, Integer, Matrix, Stop};
use rustc_hash::FxHashMap;
pub use sparse::Pivot;

/// The faces of one dimension in lexicographic order, a row each.
pub struct Level {
    pub faces: Matrix<u32>,
    /// The places, one level down, of a face without its vertex 0, 1 and so on. For vertices it has no columns.
    pub boundaries: Matrix<u32>,
}

/// From dimension 0. Each level is the facets of its size and the sides of the level above.
pub fn chain_complex(complex: &Complex, budget: &Budget) -> Result<Vec<Level>, Stop> {
    let largest = complex.facets().iter().map(Vec::len).max().unwrap_or(0);
    budget.allocate(1 << largest, 8 * largest as u64)?;
    let mut levels = Vec::<Level>::new();
    for size in (1..=largest).rev() {
        let upper = levels.last().map_or(&[][..], |level| level.faces.entries());
        budget.allocate(upper.len() as u64, 4 * size as u64 + 40)?;
        let mut met = Vec::with_capacity(upper.len() * size);
        for face in upper.chunks(size + 1) {
            budget.work(20 * size)?;
            for at in 0..=size {
                met.extend_from_slice(&face[..at]);
                met.extend_from_slice(&face[at + 1..]);
            }
        }
        let sides = upper.len();
        met.extend(complex.facets().iter().filter(|facet| facet.len() == size).flatten());
        let (faces, mut places) = distinct(&met, size, budget)?;
        if let Some(level) = levels.last_mut() {
            places.truncate(sides);
            level.boundaries = Matrix::new(level.faces.height(), size + 1, places);
        }
        levels.push(Level { boundaries: Matrix::new(faces.height(), 0, Vec::new()), faces });
    }
    levels.reverse();
    Ok(levels)
}

/// The distinct faces of this size in order, and the place among them of each one met.
fn distinct(met: &[u32], size: usize, budget: &Budget) -> Result<(Matrix<u32>, Vec<u32>), Stop> {
    let (mut numbers, mut found, mut places) = (FxHashMap::default(), Vec::new(), Vec::new());
    for face in met.chunks(size) {
        budget.work(50)?;
        places.push(*numbers.entry(face).or_insert_with(|| {
            found.push((face, found.len() as u32));
            found.len() as u32 - 1
        }));
    }
    found.arrange();
    let (mut faces, mut ranks) = (Vec::with_capacity(found.len() * size), vec![0; found.len()]);
    for (rank, (face, number)) in (0..).zip(&found) {
        faces.extend_from_slice(face);
        ranks[*number as usize] = rank;
    }
    places.iter_mut().for_each(|place| *place = ranks[*place as usize]);
    Ok((Matrix::new(found.len(), size, faces), places))
}

fn signed(boundary: &[u32]) -> impl DoubleEndedIterator<Item = (u32, i32)> {
    boundary.iter().enumerate().map(|(at, side)| (*side, 1 - 2 * (at as i32 % 2)))
}

/// With a column for each face of this dimension.
pub fn boundary_matrix(levels: &[Level], dimension: u32, budget: &Budget) -> Result<Matrix<Integer>, Stop> {
    let count = |at: Option<u32>| at.and_then(|at| levels.get(at as usize)).map_or(0, |level| level.faces.height());
    let (height, width) = (count(dimension.checked_sub(1)), count(Some(dimension)));
    // Each entry is held as a number and as text.
    budget.allocate(height as u64 * width as u64, 140)?;
    let mut matrix = Matrix::from_fn(height, width, budget, |_, _| Integer::ZERO)?;
    for column in 0..width {
        for (row, sign) in signed(&levels[dimension as usize].boundaries[column]) {
            matrix[row as usize][column] = sign.into();
        }
    }
    Ok(matrix)
}

/// A boundary map, with a row for each face, is equivalent over Z to the pivots on a diagonal beside the core.
pub struct Reduced {
    pub pivots: Vec<Pivot>,
    /// With no zero row or column, and transposed if it would be wider than high.
    pub core: Matrix<Integer>,
}

/// For each dimension from 1. The faces of one map's pivots are left out of the next, which keeps its factors.
pub fn reduce(levels: &[Level], budget: &Budget) -> Result<Vec<Reduced>, Stop> {
    let mut all = Vec::<Reduced>::new();
    for pair in levels.windows(2) {
        let mut is_spent = vec![false; pair[0].faces.height()];
        all.last().iter().flat_map(|lower| &lower.pivots).for_each(|pivot| is_spent[pivot.row as usize] = true);
        budget.allocate(pair[1].boundaries.entries().len() as u64, 24)?;
        let row = |boundary| signed(boundary).rev().filter(|(side, _)| !is_spent[*side as usize]).collect();
        let rows = pair[1].boundaries.rows().map(row).collect();
        let (pivots, rest) = sparse::eliminate(rows, is_spent.len(), budget)?;
        all.push(Reduced { pivots, core: dense(rest, budget)? });
    }
    Ok(all)
}

fn dense(mut rows: Vec<sparse::Row>, budget: &Budget) -> Result<Matrix<Integer>, Stop> {
    rows.retain(|row| !row.is_empty());
    let mut columns: Vec<_> = rows.iter().flatten().map(|(column, _)| *column).collect();
    columns.arrange();
    columns.dedup();
    let mut core = Matrix::from_fn(rows.len(), columns.len(), budget, |_, _| Integer::ZERO)?;
    for (at, row) in rows.iter().enumerate() {
        budget.work(30 * row.len())?;
        for (column, value) in row {
            core[at][columns.partition_point(|used| used < column)] = (*value).into();
        }
    }
    if core.width() > core.height() { core.transposed(budget) } else { Ok(core) }
}
