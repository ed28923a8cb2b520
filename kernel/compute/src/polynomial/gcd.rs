use super::ring::Ring;
use super::sparse::Sparse;
use jacobian_values::Stop;
pub fn gcd(left: &Sparse, right: &Sparse, ring: &Ring) -> Result<Sparse, Stop> {
    let found = crate::univariate::gcd(&ring.write(left.clone())?, &ring.write(right.clone())?, ring.budget)?;
    Ok(ring.read(&found).expect("over Q"))
}
