//! A countermodel of one order, from a SAT solver.

use jacobian_values::cnf::Literal;
use jacobian_values::universal_algebra::{Theory, cells};
use jacobian_values::{Budget, Error, Stop};

use super::flattening::{Encoding, Function};
use crate::sat::{Solution, Solver};

/// A table for each operation, in which the laws hold and a target fails.
pub fn countermodel(
    theory: &Theory,
    order: usize,
    solver: &dyn Solver,
    budget: &Budget,
) -> Result<Option<Vec<Vec<u32>>>, Error> {
    let mut encoding = Encoding::new(order, budget);
    for operation in &theory.operations {
        let first = encoding.table(operation.arity)?;
        encoding.operations.push(first);
    }
    let count = theory.target.iter().map(|law| law.variables.len()).max().unwrap_or(0);
    let witness = |_| Ok(Function { first: encoding.table(0)?, slots: Vec::new() });
    let witnesses = (0..count).map(witness).collect::<Result<Vec<_>, Stop>>()?;
    break_symmetry(&mut encoding, theory, &witnesses, order, budget)?;
    theory.laws.iter().try_for_each(|law| encoding.require(law))?;
    let failures = theory.target.iter().map(|law| encoding.failure(law, &witnesses)).collect::<Result<Vec<_>, _>>()?;
    encoding.cnf.push(failures);
    let Solution::Satisfiable(model) = solver.solve(&encoding.cnf, false, budget)? else { return Ok(None) };
    let size = |arity: usize| order.pow(arity as u32);
    let mut tables: Vec<_> = theory.operations.iter().map(|operation| vec![0; size(operation.arity)]).collect();
    for literal in model.literals().iter().filter(|literal| **literal > 0) {
        if let Some(operation) = encoding.operations.iter().rposition(|first| first <= literal) {
            let offset = (literal - encoding.operations[operation]) as usize;
            tables[operation].get_mut(offset / order).into_iter().for_each(|entry| *entry = (offset % order) as u32);
        }
    }
    Ok(Some(tables))
}

/// Any model can be renumbered so that, going through the constants, the witnesses and the cells by level, each new
/// value is the least element that has not yet been seen as a value or as an argument.
fn break_symmetry(
    encoding: &mut Encoding,
    theory: &Theory,
    witnesses: &[Function],
    order: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut entries: Vec<(usize, Literal)> = Vec::new();
    for cell in cells(&theory.operations, order, budget)? {
        let function =
            Function { first: encoding.operations[cell.operation], slots: (0..cell.arguments.len()).collect() };
        entries.push((cell.level, function.at(&cell.arguments, order)));
    }
    let constants = entries.partition_point(|(level, _)| *level == 0);
    entries.splice(constants..constants, witnesses.iter().map(|witness| (0, witness.first)));
    // For each value, a Boolean that is true only if an earlier entry has it.
    let mut seen: Option<Literal> = None;
    for (level, zero) in entries.into_iter().filter(|(level, _)| level + 1 < order) {
        budget.work(50 * order)?;
        let now = encoding.fresh(1)?;
        for value in level as Literal..order as Literal - 1 {
            let earlier = seen.map(|seen| seen + value);
            encoding.cnf.push([-(zero + value + 1)].into_iter().chain(earlier));
            encoding.cnf.push([-(now + value), zero + value].into_iter().chain(earlier));
        }
        seen = Some(now);
    }
    Ok(())
}
