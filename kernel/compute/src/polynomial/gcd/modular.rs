//! The gcd in several variables modulo a prime, one variable at a time: Brown's dense interpolation, with Zippel's
//! shortcut once the monomials are known.

use jacobian_values::{Arrange, Budget, Stop};

use super::extension::Points;
use super::skeleton;
use crate::modular::polynomial::{self as dense, Poly};

/// Packed monomials in falling order, with nonzero residues.
pub type Terms<F> = Vec<(u64, <F as dense::Coefficients>::Residue)>;

/// For each monomial in the other variables, its polynomial in the last.
type Rows<F> = Vec<(u64, Poly<F>)>;

pub fn is_zero<R: Default + PartialEq>(residue: &R) -> bool {
    *residue == R::default()
}

pub struct Images<'a, F> {
    pub field: &'a F,
    /// Whether a coincidence at a random point is too unlikely to matter.
    pub large: bool,
    pub random: fastrand::Rng,
    pub budget: &'a Budget,
}

impl<F: Points> Images<'_, F> {
    pub fn point(&mut self) -> F::Residue {
        self.field.point(&mut self.random)
    }

    /// The monic gcd of nonzero polynomials, or if the points were unlucky a polynomial with a higher lead. `None` if
    /// the field has too few good points.
    pub fn gcd(&mut self, sides: [&Terms<F>; 2], radices: &[u64]) -> Result<Option<Terms<F>>, Stop> {
        let (&radix, others) = radices.split_last().expect("there is a variable");
        let mut sides = [self.rows(sides[0], radix)?, self.rows(sides[1], radix)?];
        if others.is_empty() {
            let [left, right] = sides.map(|mut rows| rows.swap_remove(0).1);
            return Ok(Some(self.terms(vec![(0, dense::gcd(self.field, left, right, self.budget)?)], radix)));
        }
        let contents = [self.remove_content(&mut sides[0])?, self.remove_content(&mut sides[1])?];
        let [left, right] = contents;
        let content = dense::gcd(self.field, left, right, self.budget)?;
        let Some(mut rows) = self.primitive_gcd(&sides, others)? else { return Ok(None) };
        for (_, row) in rows.iter_mut().filter(|_| content.len() > 1) {
            *row = dense::product(self.field, row, &content, self.budget)?;
        }
        Ok(rows.iter().all(|(_, row)| row.len() as u64 <= radix).then(|| self.terms(rows, radix)))
    }

    fn primitive_gcd(&mut self, sides: &[Rows<F>; 2], others: &[u64]) -> Result<Option<Rows<F>>, Stop> {
        // The gcd's lead divides this, so images that are scaled to it are values of one polynomial.
        let lead = dense::gcd(self.field, sides[0][0].1.clone(), sides[1][0].1.clone(), self.budget)?;
        let [first, second] = sides.each_ref().map(|rows| rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0));
        let enough = lead.len() - 1 + first.min(second);
        let (mut rows, mut vanishing, mut known) = (Rows::<F>::new(), vec![self.field.one()], Terms::<F>::new());
        for _ in 0..20 + 4 * enough {
            let point = self.point();
            let powers = self.powers(&point, enough.max(first).max(second) + 1);
            let (scale, weight) = (self.at(&lead, &powers), self.at(&vanishing, &powers));
            let images = [self.image(&sides[0], &powers)?, self.image(&sides[1], &powers)?];
            if is_zero(&scale) || is_zero(&weight) || images.iter().any(Vec::is_empty) {
                continue;
            }
            let quick = if self.large { skeleton::gcd_like(&known, images.each_ref(), others, self)? } else { None };
            let Some(image) = quick.map_or_else(|| self.gcd(images.each_ref(), others), |image| Ok(Some(image)))?
            else {
                return Ok(None);
            };
            match (image[0].0, rows.first().map(|(lead, _)| *lead)) {
                (0, _) => return Ok(Some(vec![(0, vec![self.field.one()])])),
                (found, Some(earlier)) if found > earlier => continue,
                (found, Some(earlier)) if found < earlier => {
                    (rows, vanishing, known) = (Rows::<F>::new(), vec![self.field.one()], image);
                    continue;
                }
                _ => known = image,
            }
            let changed = self.interpolate(&mut rows, &known, &scale, &vanishing, &powers)?;
            if vanishing.len() >= enough || (self.large && !changed) {
                rows.retain(|(_, row)| !row.is_empty());
                self.remove_content(&mut rows)?;
                return Ok(Some(rows));
            }
            vanishing =
                dense::product(self.field, &vanishing, &[self.field.negative(&point), self.field.one()], self.budget)?;
        }
        Ok(None)
    }

    /// One step of Newton's method, to `scale` times the image. Says whether anything changed.
    fn interpolate(
        &self,
        rows: &mut Rows<F>,
        image: &Terms<F>,
        scale: &F::Residue,
        vanishing: &[F::Residue],
        powers: &[F::Residue],
    ) -> Result<bool, Stop> {
        let field = self.field;
        self.budget.work((rows.len() + image.len()) * (50 + 4 * vanishing.len()))?;
        let (inverse, mut changed) = (field.inverse(&self.at(vanishing, powers)), false);
        rows.extend(image.iter().map(|(key, _)| (*key, Vec::new())));
        rows.arrange_by_key(|(key, _)| std::cmp::Reverse(*key));
        rows.dedup_by_key(|(key, _)| *key);
        let mut values = image.iter().peekable();
        for (key, row) in rows {
            let wanted =
                values.next_if(|(own, _)| own == key).map(|(_, value)| field.times(value, scale)).unwrap_or_default();
            let step = field.times(&field.minus(&wanted, &self.at(row, powers)), &inverse);
            if !is_zero(&step) {
                row.resize(vanishing.len(), Default::default());
                field.mix(row, &field.one(), [(&step, vanishing)]);
                changed = true;
            }
        }
        Ok(changed)
    }

    pub fn powers(&self, point: &F::Residue, count: usize) -> Vec<F::Residue> {
        std::iter::successors(Some(self.field.one()), |power| Some(self.field.times(power, point)))
            .take(count)
            .collect()
    }

    fn at(&self, row: &[F::Residue], powers: &[F::Residue]) -> F::Residue {
        self.field.dot(row.iter().zip(powers))
    }

    fn image(&self, rows: &Rows<F>, powers: &[F::Residue]) -> Result<Terms<F>, Stop> {
        self.budget.work(rows.len() * (10 + powers.len()) * self.field.cost())?;
        Ok(rows.iter().map(|(key, row)| (*key, self.at(row, powers))).filter(|(_, value)| !is_zero(value)).collect())
    }

    fn rows(&self, terms: &Terms<F>, radix: u64) -> Result<Rows<F>, Stop> {
        let row = |run: &[(u64, F::Residue)]| {
            let length = run[0].0 % radix + 1;
            if length > 1000 {
                self.budget.allocate(length, 32)?;
            }
            self.budget.work(50 + length as usize)?;
            let mut row = vec![F::Residue::default(); length as usize];
            run.iter().for_each(|(key, value)| row[(key % radix) as usize] = value.clone());
            Ok((run[0].0 / radix, row))
        };
        terms.chunk_by(|left, right| left.0 / radix == right.0 / radix).map(row).collect()
    }

    /// Made monic.
    fn terms(&self, rows: Rows<F>, radix: u64) -> Terms<F> {
        let each = rows.iter().flat_map(|(key, row)| {
            row.iter().enumerate().rev().map(move |(low, value)| (key * radix + low as u64, value.clone()))
        });
        self.monic(each.filter(|(_, value)| !is_zero(value)).collect())
    }

    pub fn monic(&self, mut terms: Terms<F>) -> Terms<F> {
        if terms[0].1 != self.field.one() {
            let inverse = self.field.inverse(&terms[0].1);
            terms.iter_mut().for_each(|(_, value)| *value = self.field.times(value, &inverse));
        }
        terms
    }

    fn remove_content(&self, rows: &mut Rows<F>) -> Result<Poly<F>, Stop> {
        let mut content = rows.iter().map(|(_, row)| row).min_by_key(|row| row.len()).cloned().unwrap_or_default();
        for (_, row) in rows.iter() {
            if content.len() == 1 {
                return Ok(vec![self.field.one()]);
            }
            content = dense::gcd(self.field, row.clone(), content, self.budget)?;
        }
        for (_, row) in rows {
            [*row, _] = dense::divide(self.field, std::mem::take(row), &content, self.budget)?;
        }
        Ok(content)
    }
}
