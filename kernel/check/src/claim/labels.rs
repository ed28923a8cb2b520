//! Whether a claim could tell isomorphic graphs apart. Only if it cannot does one graph stand for its whole class.

use jacobian_values::claim::{Op, Term};
use jacobian_values::{Budget, Kind, Stop};

use super::{Function, Linked};

const INVARIANTS: [&str; 5] = ["order", "size", "degrees", "min_degree", "max_degree"];

/// They take isomorphic graphs to isomorphic graphs.
const CONSTRUCTIONS: [&str; 4] = ["complement", "line_graph", "product", "join"];

/// How a term's value depends on the labels of the variable's graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Blind,
    /// It is a graph, whose class does not depend on them.
    Carries,
    Sees,
}

/// A number or a truth that is determined by graphs alone is an invariant, which the catalog's laws test.
fn is_invariant(function: &Function) -> bool {
    function.parameters.iter().all(|slot| matches!(slot.kind, Kind::Graph))
        && matches!(function.result_kind(), Some(Kind::Number | Kind::Truth))
        && !function.has_choice()
}

pub(super) fn is_blind(claim: &Linked, variable: usize, scope: &Term, budget: &Budget) -> Result<bool, Stop> {
    Ok(Walk { claim, carriers: vec![variable], budget }.visit(scope)? == Use::Blind)
}

struct Walk<'a> {
    claim: &'a Linked,
    carriers: Vec<usize>,
    budget: &'a Budget,
}

impl Walk<'_> {
    fn visit(&mut self, term: &Term) -> Result<Use, Stop> {
        self.budget.work(20 + self.carriers.len())?;
        let program = &self.claim.program;
        let (mut most, known) = (Use::Blind, self.carriers.len());
        for (place, part) in term.parts.iter().enumerate() {
            let receiver = match term.op {
                Op::Define(variable) => Some(variable),
                Op::Apply(function) => Some(program.functions[function].parameters[place]),
                _ => None,
            };
            match (self.visit(part)?, receiver) {
                (Use::Carries, Some(receiver)) if self.carriers.contains(&receiver) => {}
                (Use::Carries, Some(receiver)) => self.carriers.push(receiver),
                (found, _) => most = most.max(found),
            }
        }
        Ok(match (&term.op, most) {
            (Op::Variable(variable), _) if self.carriers.contains(variable) => Use::Carries,
            (Op::DefineFunction(function), _) if self.visit(&program.functions[*function].body)? != Use::Blind => {
                Use::Sees
            }
            // A body is walked again whenever one more of its parameters may carry the graph.
            (Op::Apply(function), _)
                if self.carriers.len() > known && self.visit(&program.functions[*function].body)? != Use::Blind =>
            {
                Use::Sees
            }
            (Op::Call(site), Use::Carries) => self.call(*site, term.parts.len()),
            (_, Use::Blind) => Use::Blind,
            _ => Use::Sees,
        })
    }

    fn call(&self, place: usize, arguments: usize) -> Use {
        let site = &self.claim.program.sites[place];
        let takes_a_graph =
            |function: &&Function| function.parameters.iter().any(|slot| matches!(slot.kind, Kind::Graph));
        let mut functions = self.claim.functions[place].iter().filter(takes_a_graph).peekable();
        match (site.name.as_str(), self.claim.is_elementary[place]) {
            (name, _) if CONSTRUCTIONS.contains(&name) && site.part.is_none() => Use::Carries,
            (name, true) if INVARIANTS.contains(&name) && arguments == 1 => Use::Blind,
            (_, false) if functions.peek().is_some() && functions.all(is_invariant) => Use::Blind,
            _ => Use::Sees,
        }
    }
}
