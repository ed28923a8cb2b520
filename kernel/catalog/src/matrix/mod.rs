mod linear;
mod normal_form;
mod square;

use jacobian_check::matrix::Divisor;
use jacobian_runtime::Capability;
pub use normal_form::smith_factors;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &square::DETERMINANT,
    &linear::RANK,
    &linear::KERNEL,
    &linear::RREF,
    &square::INVERSE,
    &square::ADJUGATE,
    &square::PRODUCT,
    &square::POWER,
    &square::TRACE,
    &square::CHARACTERISTIC_POLYNOMIAL,
    &square::MINIMAL_POLYNOMIAL,
    &normal_form::HERMITE_FORM,
    &normal_form::SMITH_FORM,
    &linear::SOLUTION,
    &linear::GIVEN_SOLUTION,
];

pub fn divisor(found: jacobian_compute::matrix::Divisor) -> Divisor {
    Divisor { divisor: found.divisor, vector: found.vector }
}
