//! The chance that the edges that work connect the terminals.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::integer::product;
use jacobian_values::{Arrange, Budget, Error, Integer, Polynomial, Rational, fields};
use num_traits::Signed;
use rustc_hash::FxHashMap;

use crate::graph::Packed;
use crate::{Checked, Only, require};

fields! {
    pub struct Unreliable {
        /// Undirected. Edges such as [[0, 1], [1, 2]], or each with its probability: [["a", "b", "0.9"]].
        graph: Network,
        /// That an edge works, if the edges have none of their own.
        probability: Option<Rational>,
        /// The vertices to connect. By default all.
        terminals: Option<Vec<Label>>,
    } => Unreliable::settle;

    pub struct Terminals {
        /// Undirected. Edges such as [[0, 1], [1, 2]], {"vertices", "edges"}, graph6, "petersen" or "grid(4, 4)".
        graph: Network,
        /// The vertices to connect. By default all.
        terminals: Option<Vec<Label>>,
    } => Terminals::settle;

    /// The places of all edges. Any order gives the same result, but a good one keeps few vertices half done.
    pub struct EdgeOrder { edges: Packed }
}

fn settle_terminals(graph: &Graph, terminals: &mut Option<Vec<Label>>) -> Result<(), Error> {
    graph.require_undirected().map_err(|error| error.at("graph"))?;
    let Some(labels) = terminals else { return Ok(()) };
    if labels.is_empty() {
        return Err(Error::invalid("the list is empty", "Leave it out to connect all vertices.").at("terminals"));
    }
    let mut vertices = Vec::new();
    for label in labels.iter() {
        vertices.push(graph.require_vertex(label).map_err(|error| error.at("terminals"))?);
    }
    vertices.arrange();
    vertices.dedup();
    *labels = graph.labels_of(vertices);
    Ok(())
}

impl Terminals {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.require_unweighted().map_err(|error| error.at("graph"))?;
        settle_terminals(&self.graph, &mut self.terminals)
    }
}

impl Unreliable {
    fn settle(&mut self) -> Result<(), Error> {
        let (chances, field) = match (self.graph.weights(), &self.probability) {
            (None, Some(shared)) => (std::slice::from_ref(shared), "probability"),
            (Some(own), None) => (own, "graph"),
            (None, None) if self.graph.size() == 0 => (&[][..], "graph"),
            _ => {
                let fix = "Give either `probability`, or each edge as [from, to, probability].";
                return Err(Error::invalid("each edge needs one probability", fix));
            }
        };
        if chances.iter().any(|chance| chance.numerator().is_negative() || chance.numerator() > chance.denominator()) {
            return Err(Error::invalid("a probability is not between 0 and 1", "For 90%, write \"0.9\".").at(field));
        }
        settle_terminals(&self.graph, &mut self.terminals)
    }

    /// That the edge at this place works.
    pub fn chance(&self, edge: usize) -> &Rational {
        self.probability.as_ref().unwrap_or_else(|| &self.graph.weights().unwrap_or_default()[edge])
    }
}

pub(super) fn reliability(input: &Unreliable, answer: &Only<Rational>, order: &EdgeOrder, budget: &Budget) -> Checked {
    let found = connected(&input.graph, &input.terminals, &|edge| input.chance(edge), order, budget)?;
    require(found == answer.value, "the probability is another")
}

/// The true polynomial is a sum of at most 2^m products p^i * (1 - p)^(m - i), so its coefficients are integers of at
/// most 4^m. With stated ones below twice that, the difference has coefficients below 4^(m + 1), and so vanishes at
/// that point only if it is zero.
pub(super) fn polynomial(input: &Terminals, answer: &Only<Polynomial>, order: &EdgeOrder, budget: &Budget) -> Checked {
    let (size, mut value) = (input.graph.size() as u64, Integer::ZERO);
    budget.number((2 * size + 2) * size)?;
    require(answer.value.variables().all(|name| name == "p"), "the variable is not p")?;
    for (monomial, coefficient) in answer.value.terms() {
        let is_small = coefficient.is_integer() && coefficient.numerator().bits() <= 2 * size + 1;
        require(is_small && monomial.degree() <= size, "a term is out of range")?;
        budget.work((size * size / 16) as usize)?;
        value += coefficient.numerator() << ((2 * size + 2) * monomial.degree());
    }
    let point = Rational::from(Integer::from(1) << (2 * size + 2));
    let found = connected(&input.graph, &input.terminals, &|_| &point, order, budget)?;
    require(found == value.into(), "the polynomial is another")
}

/// For each open vertex, its component among the edges so far: twice the place of the component's first open vertex,
/// plus 1 if the component holds a terminal. A vertex is open from its first edge to its last.
type Pattern = Vec<u32>;

/// Sums over the states of all edges, one edge at a time, keeping of each state only its pattern. A state has
/// succeeded once all terminals are met and in one component, and has failed if a terminal's component closes sooner.
fn connected<'a>(
    graph: &Graph,
    terminals: &Option<Vec<Label>>,
    chance: &dyn Fn(usize) -> &'a Rational,
    EdgeOrder { edges: Packed(order) }: &EdgeOrder,
    budget: &Budget,
) -> Checked<Rational> {
    let mut sorted = order.clone();
    sorted.arrange();
    require(sorted.into_iter().eq(0..graph.size() as u32), "the order does not hold each edge once")?;
    let mut is_terminal = vec![terminals.is_none(); graph.order()];
    for vertex in terminals.iter().flatten().filter_map(|label| graph.vertex(label)) {
        is_terminal[vertex as usize] = true;
    }
    let mut unmet = terminals.as_ref().map_or(graph.order(), Vec::len);
    if unmet < 2 {
        return Ok(1.into());
    }
    let mut last_edge = vec![0; graph.order()];
    for &edge in order {
        let (u, v) = graph.edges()[edge as usize];
        (last_edge[u as usize], last_edge[v as usize]) = (edge, edge);
    }
    let (mut open, mut success, mut total) = (Vec::<Vertex>::new(), Integer::ZERO, Integer::from(1));
    let mut states = FxHashMap::<Pattern, Integer>::default();
    states.insert(Vec::new(), 1.into());
    for &edge in order {
        let ((u, v), chance, mut entering) = (graph.edges()[edge as usize], chance(edge as usize), Vec::new());
        budget.work(100 + 5 * open.len())?;
        let ends = [u, v].map(|end| {
            open.iter().position(|vertex| *vertex == end).unwrap_or_else(|| {
                entering.push(2 * open.len() as u32 + u32::from(is_terminal[end as usize]));
                unmet -= usize::from(is_terminal[end as usize]);
                open.push(end);
                open.len() - 1
            })
        });
        let stays: Vec<_> = open.iter().map(|vertex| last_edge[*vertex as usize] != edge).collect();
        open.retain(|vertex| last_edge[*vertex as usize] != edge);
        success = product(&success, chance.denominator(), budget)?;
        total = product(&total, chance.denominator(), budget)?;
        budget.allocate(states.len() as u64, 400)?;
        let failing = chance.denominator() - chance.numerator();
        for (mut pattern, weight) in std::mem::take(&mut states) {
            budget.work(200 + stays.len() * stays.len())?;
            pattern.extend(&entering);
            for (works, factor) in [(false, &failing), (true, chance.numerator())] {
                if works {
                    let [a, b] = ends.map(|end| pattern[end]);
                    pattern
                        .iter_mut()
                        .filter(|own| **own == a || **own == b)
                        .for_each(|own| *own = a.min(b) | (a | b) & 1);
                }
                if unmet == 0 && marked(&pattern) == 1 {
                    success += product(&weight, factor, budget)?;
                } else if let Some(next) = narrowed(&pattern, &stays) {
                    *states.entry(next).or_default() += product(&weight, factor, budget)?;
                }
            }
        }
    }
    Ok(Rational::new(success, &total, budget)?)
}

/// The number of components that hold a terminal.
fn marked(pattern: &[u32]) -> usize {
    (0..).zip(pattern).filter(|(place, own)| **own == 2 * place + 1).count()
}

/// The pattern of the vertices that stay open, unless a terminal's component closes.
fn narrowed(pattern: &[u32], stays: &[bool]) -> Option<Pattern> {
    let mut next: Pattern = pattern.iter().zip(stays).filter(|(_, stays)| **stays).map(|(own, _)| *own).collect();
    // From the end, so that the places before each one still have their old numbers.
    for place in (0..next.len()).rev() {
        let first = next[..place].iter().position(|own| *own == next[place]).unwrap_or(place);
        next[place] = 2 * first as u32 + next[place] % 2;
    }
    (marked(&next) == marked(pattern)).then_some(next)
}
