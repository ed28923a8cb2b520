//! Multiplying out expressions, and telling two apart.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::notation::{Expression, Node};
use jacobian_values::{Error, Names, Polynomial, Rational, Stop, compare_names, merge_names};

use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::big::{from_big, to_big};

/// Expands an expression that divides by numbers only. The ring has its variables, alphabetically.
pub fn expand(expression: &Expression, ring: &Ring) -> Result<Polynomial, Error> {
    let [numerator, _] = fraction(expression, ring)?;
    Ok(ring.write(numerator)?)
}

/// A numerator and a denominator, which may share factors.
pub(crate) fn fraction(expression: &Expression, ring: &Ring) -> Result<[Sparse; 2], Error> {
    let images: Vec<_> = (0..expression.names().len() as u32).map(Sparse::variable).collect();
    let quotient = Quotient::of(expression.root(), &images, ring)?.ok_or_else(undefined)?;
    Ok([quotient.numerator, quotient.denominator.unwrap_or_else(|| Sparse::integer(IBig::ONE))])
}

pub enum Comparison {
    Equal,
    /// With a point that shows it, unless the values there would be too large to write, or a small field has none.
    Different(Option<BTreeMap<String, Rational>>),
}

pub fn compare(left: &Expression, right: &Expression, ring: &Ring) -> Result<Comparison, Error> {
    let names = merge_names(left.names().iter().chain(right.names().iter()));
    let sides = Sides { left, right, names: &names, ring };
    // Most false identities fail at the first point, which spares the expansion.
    if let Some(point) = sides.difference_among(4)? {
        return Ok(Comparison::Different(Some(point)));
    }
    let variables: Vec<_> = (0..names.len() as u32).map(Sparse::variable).collect();
    Ok(match sides.agree(&variables)?.ok_or_else(undefined)? {
        true => Comparison::Equal,
        false => Comparison::Different(sides.difference_among(200)?),
    })
}

fn undefined() -> Error {
    Error::new(
        "division_by_zero",
        "a divisor is zero for all values of the variables, or is a multiple of the modulus",
        "",
    )
}

struct Sides<'a> {
    left: &'a Expression,
    right: &'a Expression,
    names: &'a Names,
    ring: &'a Ring<'a>,
}

impl Sides<'_> {
    /// Whether the sides agree with `values` for the variables. `None` if either is undefined.
    fn agree(&self, values: &[Sparse]) -> Result<Option<bool>, Stop> {
        let ring = self.ring;
        let side = |expression: &Expression| {
            let value =
                |name: &String| values[self.names.partition_point(|other| compare_names(other, name).is_lt())].clone();
            Quotient::of(expression.root(), &expression.names().iter().map(value).collect::<Vec<_>>(), ring)
        };
        let (Some(left), Some(right)) = (side(self.left)?, side(self.right)?) else { return Ok(None) };
        if left.denominator == right.denominator {
            return Ok(Some(left.numerator == right.numerator));
        }
        Ok(Some(scaled(left.numerator, &right.denominator, ring)? == scaled(right.numerator, &left.denominator, ring)?))
    }

    /// Tries all ones, then points from an ever wider range.
    fn difference_among(&self, attempts: i64) -> Result<Option<BTreeMap<String, Rational>>, Stop> {
        let mut random = fastrand::Rng::with_seed(1);
        for attempt in 0..attempts {
            let reach = 1 + attempt * attempt;
            let coordinate = |_| self.ring.integer(if attempt == 0 { 1 } else { random.i64(-reach..=reach) }.into());
            let point = self.names.iter().map(coordinate).collect::<Result<Vec<_>, _>>()?;
            match self.agree(&point.iter().cloned().map(Sparse::integer).collect::<Vec<_>>()) {
                Ok(Some(false)) => {
                    let coordinates = point.iter().map(|coordinate| from_big(coordinate).into());
                    return Ok(Some(self.names.iter().cloned().zip(coordinates).collect()));
                }
                Ok(_) | Err(Stop::Limit(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }
}

/// A rational function, not reduced. Constant divisors go into the numerator.
struct Quotient {
    numerator: Sparse,
    denominator: Option<Sparse>,
}

fn scaled(polynomial: Sparse, factor: &Option<Sparse>, ring: &Ring) -> Result<Sparse, Stop> {
    factor
        .as_ref()
        .map_or(Ok(None), |factor| ring.times(&polynomial, factor).map(Some))
        .map(|product| product.unwrap_or(polynomial))
}

fn both(left: Option<Sparse>, right: &Option<Sparse>, ring: &Ring) -> Result<Option<Sparse>, Stop> {
    left.map_or_else(|| Ok(right.clone()), |left| scaled(left, right, ring).map(Some))
}

impl Quotient {
    /// With variable `i` standing for `images[i]`. `None` if that divides by zero.
    fn of(node: &Node, images: &[Sparse], ring: &Ring) -> Result<Option<Self>, Stop> {
        ring.budget.work(100)?;
        let operands = match node {
            Node::Number(_) | Node::Variable(_) => &[][..],
            Node::Negative(node) | Node::Reciprocal(node) | Node::Power(node, _) => std::slice::from_ref(&**node),
            Node::Sum(nodes) | Node::Product(nodes) => nodes,
        };
        let operands = operands.iter().map(|operand| Quotient::of(operand, images, ring));
        let Some(mut operands) = operands.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let whole = |numerator| Quotient { numerator, denominator: None };
        let Quotient { numerator, denominator } = operands.pop().unwrap_or_else(|| whole(Sparse::default()));
        Ok(Some(match node {
            Node::Number(number) => whole(Sparse::integer(ring.integer(to_big(number))?)),
            Node::Variable(position) => whole(images[*position as usize].clone()),
            Node::Negative(_) => Quotient { numerator: ring.reduce(numerator.negated())?, denominator },
            Node::Reciprocal(_) if numerator.is_zero() => return Ok(None),
            Node::Reciprocal(_) => {
                let above = denominator.unwrap_or_else(|| Sparse::integer(IBig::ONE));
                match numerator.is_constant() {
                    true => {
                        whole(ring.times(&above, &ring.fraction(numerator.denominator, numerator.terms[0].1.clone())?)?)
                    }
                    false => Quotient { numerator: above, denominator: Some(numerator) },
                }
            }
            Node::Power(_, exponent) => Quotient {
                numerator: ring.power(&numerator, *exponent)?,
                denominator: denominator.map(|below| ring.power(&below, *exponent)).transpose()?,
            },
            Node::Product(_) => operands.iter().try_fold(Quotient { numerator, denominator }, |product, factor| {
                let numerator = ring.times(&product.numerator, &factor.numerator)?;
                Ok(Quotient { numerator, denominator: both(product.denominator, &factor.denominator, ring)? })
            })?,
            Node::Sum(_) => {
                operands.push(Quotient { numerator, denominator });
                Quotient::sum(operands, ring)?
            }
        }))
    }

    fn sum(operands: Vec<Quotient>, ring: &Ring) -> Result<Self, Stop> {
        let mut groups = Vec::<(Option<Sparse>, Vec<Sparse>)>::new();
        for Quotient { numerator, denominator } in operands {
            ring.budget.work(10 * groups.len())?;
            match groups.iter_mut().find(|(known, _)| *known == denominator) {
                Some((_, alike)) => alike.push(numerator),
                None => groups.push((denominator, vec![numerator])),
            }
        }
        let (mut common, mut summands) = groups.pop().unwrap_or_default();
        for (denominator, alike) in groups {
            summands = vec![scaled(ring.sum(summands)?, &denominator, ring)?, scaled(ring.sum(alike)?, &common, ring)?];
            common = both(common, &denominator, ring)?;
        }
        Ok(Quotient { numerator: ring.sum(summands)?, denominator: common })
    }
}
