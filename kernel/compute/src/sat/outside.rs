//! A solver in another process, which reads DIMACS and prints a binary proof followed by its `s` and `v` lines.

use jacobian_values::cnf::Cnf;
use jacobian_values::{Budget, Error, Stop};

use super::numbering::Numbering;
use super::trimming::{self, Numbers, push_binary};
use super::{Refutation, Solution};

/// All that the solver printed.
pub struct Printed {
    pub bytes: Vec<u8>,
    /// Whether its proof is LRAT, not DRAT.
    pub has_hints: bool,
}

/// `None` if what the solver printed makes no sense.
pub fn solve(
    cnf: &Cnf,
    with_proof: bool,
    budget: &Budget,
    run: impl FnOnce(String) -> Result<Printed, Error>,
) -> Result<Option<Solution>, Error> {
    if let Some(solution) = super::refuted_at_once(cnf) {
        return Ok(Some(solution));
    }
    let numbering = Numbering::of(cnf, budget)?;
    let dimacs = dimacs(cnf, &numbering, budget)?;
    budget.begin("solving")?;
    let Printed { bytes, has_hints } = run(dimacs)?;
    let (proof, verdict) = bytes.split_at(memchr::memrchr(0, &bytes).map_or(0, |end| end + 1));
    let verdict = String::from_utf8_lossy(verdict);
    let says = |line: &str| verdict.lines().any(|said| said.trim() == line);
    if says("s SATISFIABLE") {
        let values = verdict.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
        return Ok(Some(Solution::Satisfiable(numbering.model(values.filter_map(|literal| literal.parse().ok())))));
    }
    let refutation = match () {
        () if !says("s UNSATISFIABLE") => return Ok(None),
        () if !with_proof => return Ok(Some(Solution::Unsatisfiable(None))),
        () if has_hints => trimming::trim(proof, cnf.clauses().len(), &numbering, budget)?.map(Refutation::Lrat),
        () => Some(Refutation::Drat(renumbered(proof, &numbering, budget)?)),
    };
    Ok(refutation.map(|refutation| Solution::Unsatisfiable(Some(refutation))))
}

fn dimacs(cnf: &Cnf, numbering: &Numbering, budget: &Budget) -> Result<String, Stop> {
    budget.allocate(cnf.literals().len() as u64, 24)?;
    let mut text = format!("p cnf {} {}\n", numbering.count(), cnf.clauses().len());
    for clause in cnf.clauses() {
        budget.work(20 * clause.len())?;
        for literal in clause {
            text.push_str(itoa::Buffer::new().format(numbering.for_solver(*literal)));
            text.push(' ');
        }
        text.push_str("0\n");
    }
    Ok(text)
}

fn renumbered(drat: &[u8], numbering: &Numbering, budget: &Budget) -> Result<Vec<u8>, Stop> {
    budget.allocate(drat.len() as u64, 2)?;
    let mut proof = Vec::with_capacity(drat.len());
    for (kind, literals) in drat.split(|byte| *byte == 0).filter_map(<[u8]>::split_first) {
        budget.work(10 * literals.len())?;
        proof.push(*kind);
        Numbers(literals).for_each(|literal| push_binary(&mut proof, numbering.original(literal)));
        proof.push(0);
    }
    Ok(proof)
}
