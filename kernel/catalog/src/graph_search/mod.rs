mod coloring;
mod subsets;
mod tours;

use jacobian_check::graph_search::Branches;
use jacobian_check::sat::Proof;
use jacobian_check::{Checked, Refusal};
use jacobian_compute::graph_search::clique::Tree;
use jacobian_compute::sat::{Solution, Solver};
use jacobian_runtime::{Capability, Finding, Job};
use jacobian_values::cnf::Cnf;
use jacobian_values::{Budget, Bytes, Error, Fields, Stop};

use crate::sat::{Searching, proof};

pub static CAPABILITIES: &[&dyn Capability] = &[
    &coloring::CHROMATIC_NUMBER,
    &coloring::CHROMATIC_INDEX,
    &coloring::SEARCH,
    &coloring::VERIFY,
    &subsets::CLIQUE_NUMBER,
    &subsets::INDEPENDENCE_NUMBER,
    &subsets::DOMINATION_NUMBER,
    &subsets::INDUCED_FOREST,
    &subsets::INDUCED_TREE,
    &subsets::INDUCED_BIPARTITE,
    &subsets::MAXIMAL_MATCHING,
    &tours::HAMILTONIAN,
    &tours::TRACEABLE,
];

#[derive(Clone, Copy)]
enum Goal {
    Least,
    Most,
}

/// What a search came to. If it was stopped, that is its best answer, with the bound that it had on the other side.
fn concluded<A: Fields, C>(
    ended: Result<Option<C>, Error>,
    best: Option<(usize, A)>,
    (goal, bound): (Goal, usize),
) -> Result<Finding<A, C>, Error> {
    let (stopped, reached, answer) = match (ended, best) {
        (Ok(certificate), Some((_, answer))) => return Ok(Finding::Answer(answer, certificate)),
        (Err(Error::Stopped(stop)), Some((reached, answer))) => (stop, reached, answer),
        (Err(error), _) => return Err(error),
        (Ok(_), None) => unreachable!("a search that ends has a witness"),
    };
    let (lower, upper, better) = match goal {
        Goal::Least => (bound, reached, "less"),
        Goal::Most => (reached, bound, "more"),
    };
    // The call's own budget has ended, and a witness is no larger than the input.
    let mut best = answer.write_fields(&Budget::unlimited())?;
    best.shift_remove("value");
    best.extend(
        [("lower_bound", lower), ("upper_bound", upper)].map(|(name, n)| (name.to_owned(), n.to_string().into())),
    );
    let obligation =
        format!("The witness reaches {reached}. It remains to prove that none reaches {better}, or to find one.");
    Ok(Finding::Partial { best: best.into(), obligation, stopped })
}

fn branches(Tree { order, is_split, steps }: Tree) -> Branches {
    Branches { order, is_split, steps: Bytes(steps) }
}

/// The search ran on a formula of its own. If the checker's is satisfiable, there is no proof, and the check will fail.
fn refute(formula: Checked<Cnf>, job: &Job) -> Result<Option<Proof>, Error> {
    let formula = match formula {
        Ok(formula) => formula,
        Err(refusal) => return if let Refusal::Stopped(stop) = *refusal { Err(Stop::into(stop)) } else { Ok(None) },
    };
    Ok(match Searching::new(job).solve(&formula, true, job.budget)? {
        Solution::Unsatisfiable(refutation) => refutation.map(proof),
        Solution::Satisfiable(_) => None,
    })
}
