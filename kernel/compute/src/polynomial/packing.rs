//! Monomials as numbers in a mixed radix, so that multiplying is adding and the order is kept.

use jacobian_values::Monomial;

use super::sparse::Term;

pub struct Packing {
    /// Each variable with its place value, the highest first.
    pub places: Vec<(u32, u64)>,
    /// Every key is below this.
    pub count: u64,
}

impl Packing {
    /// The least common multiple of the monomials.
    pub fn corner(terms: &[Term]) -> Monomial {
        let mut degrees = Vec::<(u32, u32)>::new();
        for &(variable, exponent) in terms.iter().flat_map(|(monomial, _)| monomial.powers()) {
            match degrees.binary_search_by_key(&variable, |(known, _)| *known) {
                Ok(found) => degrees[found].1 = degrees[found].1.max(exponent),
                Err(place) => degrees.insert(place, (variable, exponent)),
            }
        }
        Monomial::new(degrees)
    }

    /// For the divisors of `corner`, if they fit in a word. The last variable's radix is a multiple of `alignment`.
    pub fn up_to(corner: &Monomial, alignment: u64) -> Option<Self> {
        let (mut places, mut count) = (Vec::new(), 1u64);
        for &(variable, degree) in corner.powers().iter().rev() {
            places.push((variable, count));
            count = count.checked_mul(u64::from(degree) + 1)?.checked_next_multiple_of(alignment)?;
        }
        places.reverse();
        Some(Packing { places, count })
    }

    pub fn key(&self, monomial: &Monomial) -> u64 {
        let mut places = self.places.iter();
        let worth = |&(variable, exponent): &(u32, u32)| {
            u64::from(exponent) * places.find(|(known, _)| *known == variable).expect("the corner has it").1
        };
        monomial.powers().iter().map(worth).sum()
    }

    pub fn monomial(&self, mut key: u64) -> Monomial {
        Monomial::new(self.places.iter().map(|&(variable, place)| {
            let exponent = key / place;
            key %= place;
            (variable, exponent as u32)
        }))
    }
}
