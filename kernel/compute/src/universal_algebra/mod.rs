//! Laws in finite algebras: testing a table, finding a countermodel, and listing all models.

mod census;
mod countermodel;
mod flattening;
mod propagation;
mod symmetry;

pub use census::{Census, census};
pub use countermodel::countermodel;
use jacobian_values::universal_algebra::Clause;
use jacobian_values::{Arrange, Budget, Stop};

/// Steps to the next tuple, the last place fastest, and gives the first place that changed.
fn advance(tuple: &mut [usize], order: usize) -> Option<usize> {
    for (place, value) in tuple.iter_mut().enumerate().rev() {
        *value += 1;
        if *value < order {
            return Some(place);
        }
        *value = 0;
    }
    None
}

/// The first values of the law's variables at which it fails. A step is redone only when a variable below it changes.
pub fn failure(law: &Clause, tables: &[&[u32]], order: usize, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let count = law.variables.len();
    let mut levels: Vec<_> = (1..=count).collect();
    for step in &law.steps {
        levels.push(step.arguments.iter().map(|slot| levels[*slot]).max().unwrap_or(0));
    }
    let mut steps: Vec<_> = (count..).zip(&law.steps).collect();
    steps.arrange_by_key(|(slot, _)| levels[*slot]);
    let stale: Vec<_> = (0..count).map(|place| steps.partition_point(|(slot, _)| levels[*slot] <= place)).collect();
    let (mut slots, mut first) = (vec![0; levels.len()], 0);
    loop {
        budget.work(3 * (steps.len() - first + law.literals.len()))?;
        for (slot, step) in &steps[first..] {
            let index = step.arguments.iter().fold(0, |index, slot| index * order + slots[*slot]);
            slots[*slot] = tables[step.operation][index] as usize;
        }
        if !law.literals.iter().any(|literal| (slots[literal.slots[0]] == slots[literal.slots[1]]) == literal.are_equal)
        {
            return Ok(Some(slots[..count].to_vec()));
        }
        let Some(place) = advance(&mut slots[..count], order) else { return Ok(None) };
        first = stale[place];
    }
}
