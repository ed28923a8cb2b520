//! LLL reduction. Doubles do nearly all the work, and exact arithmetic settles what they cannot.
//!
//! No product is fused with a sum and every sum has one order, so all machines find the same basis.

mod exact;
mod frame;
mod rounds;

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Matrix, Rational, Stop};

use crate::integer::big::{from_big, to_rational};
use crate::integer::lists::cleared;
use exact::Exact;
use frame::Frame;
pub(crate) use rounds::reduce_nearly;

type Row = Vec<IBig>;

pub struct Reduced {
    pub basis: Vec<Vec<Rational>>,
    /// The basis in terms of the given rows, and those in terms of the basis.
    pub transforms: Option<[Vec<Vec<Integer>>; 2]>,
}

/// A basis of the rows' lattice, each starting positive, with Gram-Schmidt coefficients of at most 1/2 and Lovász's condition at 0.99.
pub fn reduced_basis(matrix: &Matrix, certify: bool, budget: &Budget) -> Result<Reduced, Stop> {
    let (height, width) = (matrix.height(), matrix.width());
    let (numerators, denominator) = cleared(matrix.entries(), budget)?;
    let given = Matrix::new(height, width, numerators);
    let (mut rows, mut settled) = (Vec::<Row>::new(), true);
    for (index, row) in given.rows().enumerate() {
        // Columns beyond the width take no part, and so record what is done to the rows.
        let record = (0..if certify { height } else { 0 }).map(|at| IBig::from(u8::from(at == index)));
        budget.allocate((width + record.len()) as u64, 4 * size_of::<IBig>() as u64)?;
        budget.work(10 * (width + record.len()))?;
        rows.push(row.iter().cloned().chain(record).collect());
        // Dependent rows vanish a few at a time.
        if (index >= width && (index - width) % 16 == 15) || index + 1 == height {
            settled = reduce_nearly(&mut rows, width, budget)?;
        }
    }
    let mut exact = Exact::new(rows, width);
    if certify || !settled {
        exact.reduce(budget)?;
    }
    exact.lead_with_positives();
    let entries = |row: &Row| row[..width].iter().map(|entry| to_rational(entry, &denominator, budget)).collect();
    let basis = exact.rows.iter().map(entries).collect::<Result<_, _>>()?;
    if !certify {
        return Ok(Reduced { basis, transforms: None });
    }
    let written = |row: &[IBig]| row.iter().map(from_big).collect();
    let back =
        given.rows().map(|row| exact.coordinates(row, budget).map(|row| written(&row))).collect::<Result<_, _>>()?;
    Ok(Reduced { basis, transforms: Some([exact.rows.iter().map(|row| written(&row[width..])).collect(), back]) })
}

/// A reduced basis of a sublattice that holds every vector no longer than `longest`. The rows are independent, and
/// their entries are integers of up to about 2^30 times that length.
pub(crate) fn short_part(rows: Vec<Vec<f64>>, longest: f64, budget: &Budget) -> Result<Vec<Vec<f64>>, Stop> {
    let mut frame = Frame::new(rows[0].len(), 0.0);
    for row in rows {
        let projection = frame.project(&row, budget)?;
        frame.push(projection, 0, row);
    }
    frame.reduce(0.75, longest, budget)?;
    Ok(frame.into_records())
}
