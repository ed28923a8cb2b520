//! The operations on numbers, lists, sets, polynomials and graphs that are too plain to be capabilities.

use std::rc::Rc;

use super::arithmetic::floor;
use super::{Datum, Items, MAX_ITEMS, Operator, undefined};
use crate::graph::{self, Graph, Label, Vertex};
use crate::{Arrange, Budget, Error, Json, Kind, Matrix, Reader, Value, integer};

/// Besides these, each family of graphs and each named graph is a function.
pub const ELEMENTARY: &str = "abs sign floor ceil numerator denominator divides min max gcd lcm sum product len count \
    all any sorted reversed list set concat flatten union intersection difference is_subset transpose identity hilbert \
    degree coefficients graph order size degrees min_degree max_degree vertices edges neighbors neighbours is_adjacent \
    adjacency_matrix";

pub fn is_elementary(name: &str) -> bool {
    ELEMENTARY.split(' ').any(|known| known == name) || graph::is_named(name)
}

/// Of an elementary operation.
pub fn may_give_truth(name: &str) -> bool {
    "divides all any is_subset is_adjacent".split(' ').any(|known| known == name)
}

type Outcome = Result<Option<Datum>, Error>;

/// Nothing if the operation does not take such arguments, which leaves them to a capability of the same name.
pub fn elementary(name: &str, arguments: &[Datum], budget: &Budget) -> Outcome {
    budget.work(20)?;
    match arguments {
        [Datum::Graph(graph), rest @ ..] => on_graph(name, graph, rest, budget),
        [first @ (Datum::List(items) | Datum::Set(items)), rest @ ..] => on_list(name, first, items, rest, budget),
        _ => on_scalars(name, arguments, budget),
    }
}

fn read<T: Value>(json: &Json, budget: &Budget) -> Result<T, Error> {
    T::read(json, &Reader::quoting(budget))
}

fn graph_of(json: &Json, budget: &Budget) -> Result<Datum, Error> {
    Ok(Datum::Graph(Rc::new(read(json, budget)?)))
}

fn on_scalars(name: &str, arguments: &[Datum], budget: &Budget) -> Outcome {
    let zero = &Datum::Word(0);
    let call = || {
        let mut sizes = Vec::new();
        for argument in arguments {
            sizes.push(argument.natural()?.to_string());
        }
        Ok::<_, Error>(Json::from(format!("{name}({})", sizes.join(","))))
    };
    Ok(Some(match (name, arguments) {
        ("abs", [number]) if number.order(zero, budget)?.is_lt() => number.negative(budget)?,
        ("abs", [number]) => number.clone(),
        ("sign", [number]) => Datum::Word(number.order(zero, budget)? as i64),
        ("floor", [number]) => floor(&*number.number()?, budget)?.into(),
        ("ceil", [number]) => (-floor(&-number.number()?.into_owned(), budget)?).into(),
        ("numerator", [number]) => number.number()?.numerator().clone().into(),
        ("denominator", [number]) => number.number()?.denominator().clone().into(),
        ("divides", [left, right]) => Datum::Truth(left.divides(right, budget)?),
        ("min" | "max", [_, _, ..]) | ("gcd" | "lcm", [_, _, _, ..]) => fold(name, arguments, budget)?,
        ("degree", [polynomial]) => {
            let degree = polynomial.polynomial()?.terms().iter().map(|(monomial, _)| monomial.degree()).max();
            Datum::Word(degree.map_or(-1, |degree| degree as i64))
        }
        ("coefficients", [polynomial]) => coefficients(polynomial, budget)?,
        ("identity" | "hilbert", [_]) => {
            let matrix: Matrix = read(&call()?, budget)?;
            Datum::matrix((matrix.height(), matrix.width()), &|row, at| Ok(matrix[row][at].clone().into()), budget)?
        }
        ("graph", [text]) => graph_of(&text.to_argument(budget)?, budget)?,
        ("graph", [order, edges]) => return with_vertices(order, edges, budget),
        _ if graph::is_named(name) && arguments.iter().all(|size| size.as_number().is_some()) => {
            graph_of(&call()?, budget)?
        }
        _ => return Ok(None),
    }))
}

fn with_vertices(vertices: &Datum, edges: &Datum, budget: &Budget) -> Outcome {
    let mut json = Json::Null;
    (json["vertices"], json["edges"]) = (vertices.to_argument(budget)?, edges.to_argument(budget)?);
    graph_of(&json, budget).map(Some)
}

/// From the constant term up.
fn coefficients(polynomial: &Datum, budget: &Budget) -> Result<Datum, Error> {
    let (polynomial, mut list) = (polynomial.polynomial()?, Vec::new());
    if polynomial.variables().count() > 1 {
        return Err(undefined("coefficients takes a polynomial in one variable"));
    }
    for (monomial, coefficient) in polynomial.terms() {
        if monomial.degree() >= MAX_ITEMS {
            return Err(Items::TOO_MANY.into());
        }
        let degree = monomial.degree() as usize;
        list.resize(list.len().max(degree + 1), Datum::Word(0));
        list[degree] = coefficient.clone().into();
    }
    Datum::list(list, budget)
}

/// By halves, so that large sums and products multiply numbers of like size.
fn fold(name: &str, items: &[Datum], budget: &Budget) -> Result<Datum, Error> {
    if name == "sum" {
        let add =
            |sum: i128, item: &Datum| if let Datum::Word(word) = item { Some(sum + i128::from(*word)) } else { None };
        if let Some(sum) = items.iter().try_fold(0, add) {
            budget.work(items.len())?;
            return Ok(integer::Integer::from(sum).into());
        }
    }
    let mut result = match (name, items) {
        _ if items.len() > 32 => {
            let (left, right) = items.split_at(items.len() / 2);
            return fold(name, &[fold(name, left, budget)?, fold(name, right, budget)?], budget);
        }
        ("min" | "max", []) => return Err(undefined("an empty list has no min or max")),
        ("min" | "max", [first, ..]) => first.clone(),
        ("sum", [first @ Datum::List(_), ..]) => first.combine(Operator::Times, &Datum::Word(0), budget)?,
        _ => Datum::Word(matches!(name, "product" | "lcm").into()),
    };
    budget.work(4 * items.len())?;
    for item in items {
        result = match name {
            "sum" => result.combine(Operator::Plus, item, budget)?,
            "product" => result.combine(Operator::Times, item, budget)?,
            "min" if item.order(&result, budget)?.is_lt() => item.clone(),
            "max" if item.order(&result, budget)?.is_gt() => item.clone(),
            "min" | "max" => result,
            _ => {
                budget.work(200)?;
                let (left, right) = (result.integer()?, item.integer()?);
                let common = integer::gcd(&left, &right, budget)?;
                match name == "gcd" || common == integer::Integer::ZERO {
                    true => common.into(),
                    false => num_traits::Signed::abs(&integer::product(&(left / common), &right, budget)?).into(),
                }
            }
        };
    }
    Ok(result)
}

fn joined(lists: &[Datum], budget: &Budget) -> Result<Datum, Error> {
    let mut items = Vec::new();
    for list in lists {
        items.extend_from_slice(list.items()?);
        if items.len() as u64 > MAX_ITEMS {
            return Err(Items::TOO_MANY.into());
        }
    }
    Datum::list(items, budget)
}

fn selected(
    items: &[Datum],
    keep: &dyn Fn(&Datum) -> Result<bool, Error>,
    budget: &Budget,
) -> Result<Vec<Datum>, Error> {
    let mut kept = Vec::new();
    for item in items {
        budget.work(10)?;
        if keep(item)? {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}

fn on_list(name: &str, first: &Datum, items: &[Datum], rest: &[Datum], budget: &Budget) -> Outcome {
    let truths = || selected(items, &Datum::truth, budget).map(|kept| kept.len());
    let within = |other: &Datum, is_member: bool| {
        let other = other.set(budget)?;
        selected(items, &|item| Ok(other.contains(item, budget)? == is_member), budget)
    };
    let all = || [std::slice::from_ref(first), rest].concat();
    Ok(Some(match (name, rest) {
        ("sum" | "product" | "min" | "max" | "gcd" | "lcm", []) => fold(name, items, budget)?,
        ("len", []) => Datum::count(items.len()),
        ("count", []) => Datum::count(truths()?),
        ("count", [wanted]) => Datum::count(selected(items, &|item| item.equals(wanted, budget), budget)?.len()),
        ("all", []) => Datum::Truth(truths()? == items.len()),
        ("any", []) => Datum::Truth(truths()? > 0),
        ("sorted", []) => Datum::list(first.sorted(budget)?, budget)?,
        ("reversed", []) => Datum::list(items.iter().rev().cloned().collect(), budget)?,
        ("list", []) => Datum::List(first.items()?.clone()),
        ("set", []) => first.set(budget)?,
        ("flatten", []) => joined(items, budget)?,
        ("concat", [_, ..]) => joined(&all(), budget)?,
        ("union", [_, ..]) => joined(&all(), budget)?.set(budget)?,
        ("intersection" | "difference", [other]) => {
            Datum::list(within(other, name == "intersection")?, budget)?.set(budget)?
        }
        ("is_subset", [other]) => Datum::Truth(within(other, false)?.is_empty()),
        ("transpose", []) => {
            let (height, width) = first.shape().ok_or_else(|| first.is_not("a matrix"))?;
            Datum::matrix((width, height), &|row, column| Ok(first.entry(column, row).clone()), budget)?
        }
        ("graph", []) => graph_of(&first.to_argument(budget)?, budget)?,
        ("graph", [edges]) => return with_vertices(first, edges, budget),
        _ => return Ok(None),
    }))
}

fn on_graph(name: &str, graph: &Graph, rest: &[Datum], budget: &Budget) -> Outcome {
    let vertex = |label: &Datum| graph.require_vertex(&read::<Label>(&label.to_argument(budget)?, budget)?);
    let label = |vertex: Vertex| Datum::from_json(&graph.label(vertex).to_json(), Kind::Other, budget);
    let labels =
        |vertices: &[Vertex]| Datum::list(vertices.iter().map(|at| label(*at)).collect::<Result<_, _>>()?, budget);
    // A loop adds two.
    let degree = |vertex: Vertex| graph.neighbours(vertex).len() + usize::from(graph.has_edge(vertex, vertex));
    if name.contains("degree") {
        budget.work(10 * graph.order())?;
        graph.require_undirected()?;
    }
    let extreme = |degree: Option<usize>| degree.map(Datum::count).ok_or_else(|| undefined("the graph has no vertex"));
    Ok(Some(match (name, rest) {
        ("order", []) => Datum::count(graph.order()),
        ("size", []) => Datum::count(graph.size()),
        ("min_degree", []) => extreme(graph.vertices().map(degree).min())?,
        ("max_degree", []) => extreme(graph.vertices().map(degree).max())?,
        ("degrees", []) => {
            let mut degrees: Vec<_> = graph.vertices().map(degree).collect();
            degrees.arrange();
            Datum::list(degrees.into_iter().rev().map(Datum::count).collect(), budget)?
        }
        ("degree", [at]) => Datum::count(degree(vertex(at)?)),
        ("vertices", []) => labels(&Vec::from_iter(graph.vertices()))?,
        ("neighbors" | "neighbours", [at]) => labels(graph.neighbours(vertex(at)?))?,
        ("is_adjacent", [from, to]) => Datum::Truth(graph.has_edge(vertex(from)?, vertex(to)?)),
        ("edges", []) => {
            let end = |edge: usize, side: usize| label(<[Vertex; 2]>::from(graph.edges()[edge])[side]);
            Datum::matrix((graph.size(), 2), &end, budget)?
        }
        ("adjacency_matrix", []) => {
            let entry = |from, to| Ok(Datum::Word(graph.has_edge(from as Vertex, to as Vertex).into()));
            Datum::matrix((graph.order(), graph.order()), &entry, budget)?
        }
        _ => return Ok(None),
    }))
}
