//! All models of one order, as the least member of each isomorphism class.

use jacobian_values::universal_algebra::{Algebra, Cell, Theory, cells};
use jacobian_values::{Budget, Stop};

use super::propagation::{Mark, Tables, Tag, UNDECIDED};
use super::symmetry::smaller;

#[derive(Default)]
pub struct Census {
    pub listed: Vec<Algebra>,
    pub count: u64,
    /// The tree of cases for the checker, if it was asked for and is not too long.
    pub cases: Option<Vec<u8>>,
}

/// A cell whose values are being tried.
struct Choice {
    position: usize,
    untried: u64,
    mark: Mark,
}

/// Adds to `found` as it goes, so that an interrupted search leaves what it has.
pub fn census(
    theory: &Theory,
    order: usize,
    limit: usize,
    certify: bool,
    found: &mut Census,
    budget: &Budget,
) -> Result<(), Stop> {
    let cells = cells(&theory.operations, order, budget)?;
    let mut tables = Tables::new(theory, order, certify, budget)?;
    let place =
        |cell: &Cell| tables.starts[cell.operation] + cell.arguments.iter().fold(0, |index, at| index * order + at);
    let cells: Vec<_> = cells.into_iter().map(|cell| (place(&cell), cell)).collect();
    let (mut choices, mut is_open) = (Vec::<Choice>::new(), tables.start()?);
    loop {
        if is_open {
            let first = choices.last().map_or(0, |choice| choice.position);
            let next = (first..cells.len()).find(|position| tables.values[cells[*position].0] == UNDECIDED);
            if let Some(elements) = smaller(&tables, &cells, next.is_none(), budget)? {
                tables.note(Tag::Renumber, elements);
            } else if let Some(position) = next {
                tables.note(Tag::Split, [cells[position].0]);
                choices.push(Choice { position, untried: tables.domains[cells[position].0], mark: tables.mark() });
            } else {
                tables.note(Tag::Model, []);
                found.count += 1;
                if found.listed.len() < limit {
                    let table = |ends: &[usize]| {
                        tables.values[ends[0]..ends[1]].iter().map(|value| u32::from(*value)).collect()
                    };
                    found.listed.push(Algebra::new(
                        order,
                        &theory.operations,
                        tables.starts.windows(2).map(table).collect(),
                    ));
                }
            }
        }
        while choices.pop_if(|choice| choice.untried == 0).is_some() {}
        let Some(Choice { position, untried, mark }) = choices.last_mut() else { break };
        let value = untried.trailing_zeros() as usize;
        *untried &= *untried - 1;
        tables.undo(*mark);
        let (place, cell) = &cells[*position];
        let unseen = cells[..*position]
            .iter()
            .map(|(place, _)| usize::from(tables.values[*place]) + 1)
            .fold(cell.level, usize::max);
        // Elements that nothing has mentioned yet are alike, so only the first of them needs trying.
        is_open = value <= unseen;
        if is_open {
            tables.narrow(*place, 1 << value);
            is_open = tables.propagate()?;
        } else {
            tables.note(
                Tag::Renumber,
                (0..order).map(|at| if at == value || at == unseen { value + unseen - at } else { at }),
            );
        }
    }
    found.cases = tables.record;
    Ok(())
}
