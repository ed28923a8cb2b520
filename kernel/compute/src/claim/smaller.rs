//! Values that are a little smaller than a witness's, for shrinking it.

use jacobian_values::claim::{Datum, Operator};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Error, Integer, Rational};
use num_traits::Signed;

/// Takes a smaller value, and says whether it will do.
type Try<'a> = &'a mut dyn FnMut(Datum) -> Result<bool, Error>;

/// Offers the boldest steps first, until one is taken. Says whether one was.
pub fn smaller(value: &Datum, budget: &Budget, offer: Try) -> Result<bool, Error> {
    match value {
        Datum::Word(_) | Datum::Number(_) => {
            let number = value.number()?;
            let (above, below) = (number.numerator(), number.denominator());
            let mut over = |above: Integer, below: &Integer| offer(Rational::new(above, below, budget)?.into());
            Ok(integers(above, &mut |above| over(above, below))?
                || integers(below, &mut |below| Ok(below.is_positive() && over(above.clone(), &below)?))?)
        }
        Datum::Graph(graph) => graphs(graph, budget, offer),
        Datum::List(items) => lists(value, items, budget, offer),
        _ => Ok(false),
    }
}

fn integers(number: &Integer, offer: &mut dyn FnMut(Integer) -> Result<bool, Error>) -> Result<bool, Error> {
    let (magnitude, sign) = (number.abs(), number.signum());
    let steps = (1..number.bits()).map(|shift| &magnitude - (&magnitude >> shift));
    let least = (0..64).map(Integer::from).take_while(|small| *small < magnitude);
    for candidate in least.chain((1..4).map(|part| &magnitude >> (number.bits() / (1 + part)).max(1))).chain(steps) {
        if candidate < magnitude && offer(candidate * &sign)? {
            return Ok(true);
        }
    }
    Ok(number.is_negative() && offer(magnitude)?)
}

fn graphs(graph: &Graph, budget: &Budget, offer: Try) -> Result<bool, Error> {
    let mut offer =
        |order: usize, edges: Vec<(u32, u32)>| offer(Datum::Graph(Graph::new(order, edges, false, budget)?.into()));
    let without = |gone: u32, edges: &mut dyn Iterator<Item = (u32, u32)>| {
        let kept = edges.filter(|(u, v)| u != v && *u != gone && *v != gone);
        kept.map(|(u, v)| (u - u32::from(u > gone), v - u32::from(v > gone))).collect()
    };
    for vertex in graph.vertices() {
        if offer(graph.order() - 1, without(vertex, &mut graph.edges().iter().copied()))? {
            return Ok(true);
        }
    }
    for &(kept, merged) in graph.edges() {
        let end = |vertex: u32| if vertex == merged { kept } else { vertex };
        if offer(graph.order() - 1, without(merged, &mut graph.edges().iter().map(|(u, v)| (end(*u), end(*v)))))?
            || offer(graph.order(), graph.edges().iter().copied().filter(|edge| *edge != (kept, merged)).collect())?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn lists(list: &Datum, items: &[Datum], budget: &Budget, offer: Try) -> Result<bool, Error> {
    if let Some((height, width)) = list.shape() {
        let without = |row: usize, column: usize| {
            let entry = |i: usize, j: usize| {
                items[i + usize::from(i >= row)].at(&Datum::count(j + usize::from(j >= column)), budget)
            };
            Datum::matrix((height - usize::from(row < height), width - usize::from(column < width)), &entry, budget)
        };
        for column in 0..width {
            if (column < height && offer(without(column, column)?)?) || offer(without(height, column)?)? {
                return Ok(true);
            }
        }
    }
    for (place, gone) in items.iter().enumerate() {
        let rest = [&items[..place], &items[place + 1..]].concat();
        // A permutation stays one if its larger items move down.
        let lowered = |item: &Datum| match (item, gone) {
            (Datum::Word(own), Datum::Word(gone)) if own > gone && *gone >= 0 => {
                item.combine(Operator::Minus, &Datum::Word(1), budget)
            }
            _ => Ok(item.clone()),
        };
        let closed = rest.iter().map(lowered).collect::<Result<_, _>>()?;
        if offer(Datum::list(rest, budget)?)? || offer(Datum::list(closed, budget)?)? {
            return Ok(true);
        }
    }
    for (place, item) in items.iter().enumerate() {
        if smaller(item, budget, &mut |item| {
            offer(Datum::list([&items[..place], &[item], &items[place + 1..]].concat(), budget)?)
        })? {
            return Ok(true);
        }
    }
    Ok(false)
}
