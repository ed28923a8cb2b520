//! Upper triangular bases of lattices of full rank.

use std::ops::{AddAssign, Div, Mul, Rem};

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, RemEuclid};
use jacobian_values::{Budget, Matrix, Stop};

use super::determinant::Divisor;
use crate::integer::big::{bits, product};
use crate::integer::euclid::extended_gcd;

/// With a positive diagonal. In a reduced one, a column whose diagonal entry is 1 holds nothing else, and most do.
pub type Triangle = Vec<Vec<IBig>>;

/// `target += factor * source`
pub fn add_multiple(target: &mut [IBig], factor: &IBig, source: &[IBig], budget: &Budget) -> Result<(), Stop> {
    budget.work(source.len())?;
    for (target, source) in target.iter_mut().zip(source).filter(|(_, source)| !source.is_zero()) {
        *target += product(factor, source, budget)?;
    }
    Ok(())
}

/// Brings the row's last entries below the diagonal of `lower`, the last rows of a triangle.
pub fn reduce_row(row: &mut [IBig], lower: &[Vec<IBig>], budget: &Budget) -> Result<(), Stop> {
    budget.work(row.len())?;
    for (column, basis) in (row.len() - lower.len()..).zip(lower) {
        if row[column] < IBig::ZERO || row[column] >= basis[column] {
            let quotient = -(&row[column]).div_euclid(&basis[column]);
            add_multiple(&mut row[column..], &quotient, &basis[column..], budget)?;
        }
    }
    Ok(())
}

pub fn reduce(triangle: &mut Triangle, budget: &Budget) -> Result<(), Stop> {
    for at in (0..triangle.len()).rev() {
        let (row, lower) = triangle[at..].split_first_mut().expect("this row exists");
        reduce_row(row, lower, budget)?;
    }
    Ok(())
}

pub fn large_pivots(triangle: &Triangle) -> Vec<usize> {
    (0..triangle.len()).filter(|at| !triangle[*at][*at].is_one()).collect()
}

/// The reduced basis of the rows whose product with the vector is a multiple of the divisor.
pub fn annihilator(Divisor { divisor, vector }: &Divisor<IBig>, budget: &Budget) -> Result<Triangle, Stop> {
    let order = vector.len();
    let mut triangle = Matrix::from_fn(order, order, budget, |_, _| IBig::ZERO)?.into_rows();
    // `common` is the gcd of the divisor and the later entries, and `combination` of those gives it.
    let (mut common, mut combination) = (divisor.clone(), vec![IBig::ZERO; order]);
    for at in (0..order).rev() {
        let (row, lower) = triangle[at..].split_first_mut().expect("this row exists");
        let entry = IBig::from((&vector[at]).rem_euclid(divisor));
        let [smaller, s, t] = match (&entry % &common).is_zero() {
            true => [common.clone(), IBig::ONE, IBig::ZERO],
            false => extended_gcd(common.clone(), entry.clone(), budget)?,
        };
        row[at] = &common / &smaller;
        add_multiple(row, &-(entry / &smaller), &combination, budget)?;
        reduce_row(row, lower, budget)?;
        if smaller != common {
            combination.iter_mut().for_each(|weight| *weight *= &s);
            (combination[at], common) = (t, smaller);
            reduce_row(&mut combination, &triangle[at..], budget)?;
        }
    }
    Ok(triangle)
}

/// A basis, not reduced, of the lattice of these rows and `modulus` times each unit vector.
pub fn modulo(rows: Matrix<IBig>, modulus: &IBig, budget: &Budget) -> Result<Triangle, Stop> {
    // A row takes one product for each column before it is next reduced.
    if 2 * bits(modulus) + u64::from(rows.width().max(2).ilog2()) < 62 {
        return eliminate::<i64>(rows, modulus, budget);
    }
    eliminate::<IBig>(rows, modulus, budget)
}

fn eliminate<T>(rows: Matrix<IBig>, modulus: &IBig, budget: &Budget) -> Result<Triangle, Stop>
where
    T: Clone + Default + PartialEq + AddAssign + Into<IBig> + TryFrom<IBig>,
    for<'a> &'a T: Mul<&'a T, Output = T> + Div<&'a T, Output = T> + Rem<&'a T, Output = T>,
{
    let narrow = |number: IBig| T::try_from(number).ok().expect("no larger than the modulus");
    let (width, zero, minus_one, limit) = (rows.width(), T::default(), narrow(IBig::NEG_ONE), narrow(modulus.clone()));
    let cost = if size_of::<T>() > 8 { 30 + (bits(modulus) as usize / 64).saturating_pow(2) } else { 1 };
    budget.allocate(rows.entries().len() as u64, bits(modulus) / 4)?;
    let mut rows = rows.map(|entry| narrow(entry % modulus)).into_rows();
    let mut triangle = Vec::new();
    for column in 0..width {
        let mut pivot = vec![zero.clone(); width];
        pivot[column] = limit.clone();
        for row in &mut rows {
            budget.work((width - column).saturating_mul(cost))?;
            let lead = &row[column] % &limit;
            if lead == zero {
                continue;
            }
            let pairs = row[column + 1..].iter_mut();
            if &lead % &pivot[column] == zero {
                let factor = &(&lead / &pivot[column]) * &minus_one;
                pairs.zip(&pivot[column + 1..]).for_each(|(entry, above)| *entry += &factor * above);
                continue;
            }
            let (own, lead): (IBig, IBig) = (pivot[column].clone().into(), lead.into().rem_euclid(modulus).into());
            let [common, s, t] = extended_gcd(own.clone(), lead.clone(), budget)?;
            let [s, t, u, v] = [s, t, -lead / &common, own / &common].map(narrow);
            for (entry, above) in pairs.zip(&mut pivot[column + 1..]) {
                let reduced = &*entry % &limit;
                let (mut first, mut second) = (&s * above, &u * above);
                first += &t * &reduced;
                second += &v * &reduced;
                (*above, *entry) = (&first % &limit, &second % &limit);
            }
            pivot[column] = narrow(common);
        }
        triangle.push(pivot.into_iter().map(Into::into).collect());
    }
    Ok(triangle)
}
