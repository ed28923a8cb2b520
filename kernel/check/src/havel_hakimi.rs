//! The residue of a graph: the zeros that Havel and Hakimi's reduction of its degrees ends with.

use jacobian_values::{Budget, Integer, fields};

use crate::graph::UndirectedGraph;
use crate::{AnyRelation, Checked, Checker, Method, Relation, Statement, Truth, require};

pub static RELATIONS: &[&dyn AnyRelation] = &[&RESIDUE];

fields! {
    pub struct Reduced {
        value: Integer,
        /// The falling degrees, and what each step leaves of them. Up to 40 vertices.
        steps: Option<Vec<Vec<u32>>>,
    }
}

pub static RESIDUE: Relation<UndirectedGraph, Reduced, ()> = Relation {
    statement: Statement {
        id: "graph.residue",
        version: 1,
        claim: "{graph} has the Havel-Hakimi residue {value}.",
        scope: "This graph only.",
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(residue),
};

/// A step drops a largest degree d and lowers the next d by one. The degrees of a graph always allow that.
fn residue(UndirectedGraph { graph }: &UndirectedGraph, answer: &Reduced, (): &(), budget: &Budget) -> Checked {
    let mut counts = vec![0; graph.order() + 1];
    graph.vertices().for_each(|vertex| counts[graph.neighbours(vertex).len()] += 1);
    let mut stated = answer.steps.as_ref().map(|steps| steps.iter());
    loop {
        while counts.len() > 1 && counts.last() == Some(&0) {
            counts.pop();
        }
        let largest = counts.len() - 1;
        budget.work(10 + 5 * largest)?;
        if let Some(stated) = &mut stated {
            let falling = (0..=largest).rev().flat_map(|degree| vec![degree as u32; counts[degree]]);
            require(stated.next() == Some(&falling.collect()), "a step is wrong")?;
        }
        if largest == 0 {
            require(stated.is_none_or(|rest| rest.len() == 0), "the steps go on past the zeros")?;
            return require(answer.value == counts[0].into(), "another number of zeros is left");
        }
        counts[largest] -= 1;
        let (mut owed, mut lowered) = (largest, 0);
        for count in counts.iter_mut().rev() {
            let taken = owed.min(*count);
            (*count, owed, lowered) = (*count - taken + lowered, owed - taken, taken);
        }
    }
}
