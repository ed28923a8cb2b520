//! Every member of a domain. The order is part of the relations, since a certificate lists its calls in that order.

use jacobian_values::claim::{Comparator, Datum, Domain, HORIZON, Operator, Term, undefined};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Error};

use super::Evaluator;
use crate::symmetry::Family;

/// Takes one member, and says whether to go on.
type Take<'t> = &'t mut dyn FnMut(Datum) -> Result<bool, Error>;

const ONE: Datum = Datum::Word(1);

/// An error that only ends a walk.
const ENOUGH: jacobian_values::Stop = jacobian_values::Stop::Limit("");

impl<'a> Evaluator<'a> {
    /// Of an infinite domain, only those within the horizon. `unlabelled` takes one graph of each class.
    pub(super) fn members(
        &mut self,
        term: &Term,
        unlabelled: bool,
        visit: &mut dyn FnMut(&mut Evaluator<'a>, Datum) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let budget = self.budget;
        let Some(domain) = term.domain() else {
            let collection = self.value(term)?;
            for item in collection.items()?.iter() {
                if !visit(self, item.clone())? {
                    break;
                }
            }
            return Ok(());
        };
        if domain.has_numbers() {
            let ends = self.ends(term)?;
            let take = &mut |number: Datum| match domain {
                Domain::Primes(site) if !self.call(site, std::slice::from_ref(&number))?.truth()? => Ok(true),
                _ => visit(self, number),
            };
            return numbers(domain, &ends, budget, take).map(drop);
        }
        if domain == Domain::Subsets {
            let set = self.value(&term.parts[0])?.set(budget)?;
            return subsets(set.items()?, budget, &mut |subset| visit(self, subset)).map(drop);
        }
        let sizes = self.sizes(&term.parts[0])?;
        let (widths, entries) = match domain {
            Domain::Matrices => (self.sizes(&term.parts[1])?, self.value(&term.parts[2])?.set(budget)?),
            _ => (vec![0], Datum::None),
        };
        let take = &mut |member| visit(self, member);
        for &size in &sizes {
            for &width in &widths {
                let goes_on = match domain {
                    Domain::Matrices => tables(size, width, entries.items()?, budget, take)?,
                    Domain::Magmas => tables(size, size, &below(size, budget)?, budget, take)?,
                    Domain::Permutations => permutations(below(size, budget)?, budget, take)?,
                    _ if unlabelled => classes(domain, size, budget, take)?,
                    _ => labelled(domain, size, budget, take)?,
                };
                if !goes_on {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// One number, or those of a list, ascending.
    fn sizes(&mut self, term: &Term) -> Result<Vec<usize>, Error> {
        let sizes = self.value(term)?;
        let sizes = if sizes.items().is_ok() { sizes } else { Datum::list(vec![sizes], self.budget)? };
        sizes.set(self.budget)?.items()?.iter().map(|size| Ok(size.natural()? as usize)).collect()
    }
}

fn numbers(domain: Domain, ends: &[Datum], budget: &Budget, take: Take) -> Result<bool, Error> {
    let mut number = ends.first().cloned().unwrap_or(Datum::Word(0));
    let height = if domain == Domain::Rationals { HORIZON.isqrt() } else { HORIZON };
    let horizon = number.combine(Operator::Plus, &Datum::Word(height), budget)?;
    while number.compare(Comparator::AtMost, ends.get(1).unwrap_or(&horizon), budget)? {
        budget.work(10)?;
        if !take(number.clone())? {
            return Ok(false);
        }
        if let (Domain::Integers | Domain::Rationals, Datum::Word(top @ 1..)) = (domain, &number) {
            let mut others = vec![[-top, 1]];
            for other in (1..*top).filter(|other| domain == Domain::Rationals && num_integer::gcd(*top, *other) == 1) {
                others.extend([[other, *top], [-other, *top]]);
                others.extend([[*top, other], [-top, other]].iter().filter(|_| other > 1));
            }
            for [above, below] in others {
                if !take(Datum::Word(above).combine(Operator::Over, &Datum::Word(below), budget)?)? {
                    return Ok(false);
                }
            }
        }
        number = number.combine(Operator::Plus, &ONE, budget)?;
    }
    Ok(true)
}

pub(super) fn below(size: usize, budget: &Budget) -> Result<Vec<Datum>, Error> {
    budget.allocate(size as u64, 64)?;
    Ok((0..size).map(Datum::count).collect())
}

/// Every word of `length` digits below `base`, with the last digit turning fastest.
fn words(
    length: u64,
    base: usize,
    budget: &Budget,
    take: &mut dyn FnMut(&[usize]) -> Result<bool, Error>,
) -> Result<bool, Error> {
    if base == 0 && length > 0 {
        return Ok(true);
    }
    budget.allocate(length, 64)?;
    let mut digits = vec![0; length as usize];
    loop {
        budget.work(20 + digits.len())?;
        if !take(&digits)? {
            return Ok(false);
        }
        let Some(place) = digits.iter().rposition(|digit| digit + 1 < base) else { break };
        digits[place] += 1;
        digits[place + 1..].fill(0);
    }
    Ok(true)
}

fn subsets(set: &[Datum], budget: &Budget, take: Take) -> Result<bool, Error> {
    words(set.len() as u64, 2, budget, &mut |bits| {
        let chosen = set.iter().zip(bits.iter().rev()).filter(|(_, bit)| **bit == 1);
        take(Datum::list(chosen.map(|(item, _)| item.clone()).collect(), budget)?.set(budget)?)
    })
}

fn tables(height: usize, width: usize, entries: &[Datum], budget: &Budget, take: Take) -> Result<bool, Error> {
    if height.min(width) == 0 {
        return Err(undefined("a table has at least one row and one column"));
    }
    words(height as u64 * width as u64, entries.len(), budget, &mut |digits| {
        take(Datum::matrix((height, width), &|row, column| Ok(entries[digits[row * width + column]].clone()), budget)?)
    })
}

/// In the order of a dictionary.
fn permutations(mut items: Vec<Datum>, budget: &Budget, take: Take) -> Result<bool, Error> {
    while take(Datum::list(items.clone(), budget)?)? {
        let Some(rise) = items.windows(2).rposition(|pair| pair[0].position(&pair[1]).is_lt()) else { return Ok(true) };
        let next = items.iter().rposition(|item| item.position(&items[rise]).is_gt()).unwrap_or(rise);
        items.swap(rise, next);
        items[rise + 1..].reverse();
    }
    Ok(false)
}

/// For a simple graph. One with no vertices is not connected.
pub(super) fn is_in_family(domain: Domain, graph: &Graph) -> bool {
    let (mut seen, mut reached) = (vec![false; graph.order()], Vec::from_iter(graph.vertices().take(1)));
    while let Some(vertex) = reached.pop() {
        if !std::mem::replace(&mut seen[vertex as usize], true) {
            reached.extend(graph.neighbours(vertex));
        }
    }
    let is_connected = graph.order() > 0 && !seen.contains(&false);
    domain == Domain::Graphs || (is_connected && (domain != Domain::Trees || graph.size() + 1 == graph.order()))
}

fn pairs(order: usize) -> impl Iterator<Item = (u32, u32)> {
    (0..order as u32).flat_map(|high| (0..high).map(move |low| (low, high)))
}

fn labelled(domain: Domain, order: usize, budget: &Budget, take: Take) -> Result<bool, Error> {
    words(order as u64 * order.saturating_sub(1) as u64 / 2, 2, budget, &mut |bits| {
        let edges = pairs(order).zip(bits.iter().rev()).filter(|(_, bit)| **bit == 1).map(|(edge, _)| edge);
        let graph = Graph::new(order, edges, false, budget)?;
        Ok(!is_in_family(domain, &graph) || take(Datum::Graph(graph.into()))?)
    })
}

fn classes(domain: Domain, order: usize, budget: &Budget, take: Take) -> Result<bool, Error> {
    let family = match domain {
        Domain::Graphs => Family::graphs(order),
        Domain::Trees => Family::trees(order),
        _ => Family::connected_graphs(order),
    };
    let walked = family.for_each(budget, &mut |rows, _| {
        let edges = pairs(order).filter(|(low, high)| rows[*low as usize] >> high & 1 == 1);
        if take(Datum::Graph(Graph::new(order, edges, false, budget)?.into()))? {
            Ok(())
        } else {
            Err(Error::from(ENOUGH))
        }
    });
    if walked == Err(ENOUGH.into()) { Ok(false) } else { walked.map(|()| true) }
}
