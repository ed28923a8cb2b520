//! Width and height. A chain and an antichain share at most one element, so a set of one kind and a cover by as
//! many of the other kind prove each other best.

use jacobian_values::graph::{Label, Poset};
use jacobian_values::{Budget, Integer, fields};

use super::{OnePoset, element, part_numbers, reached};
use crate::{Checked, require};

fields! {
    pub struct Width {
        value: Integer,
        /// A largest one.
        antichain: Vec<Label>,
        /// As many chains, each from the bottom up, that hold every element once.
        chains: Vec<Vec<Label>>,
    }

    pub struct Height {
        value: Integer,
        /// A longest one, from the bottom up.
        chain: Vec<Label>,
        /// As many antichains, from the bottom up, that hold every element once.
        antichains: Vec<Vec<Label>>,
    }
}

pub(super) fn width(OnePoset { poset }: &OnePoset, answer: &Width, (): &(), budget: &Budget) -> Checked {
    let Width { value, antichain, chains } = answer;
    require(*value == antichain.len().into() && chains.len() == antichain.len(), "the sizes differ")?;
    part_numbers(poset, chains)?;
    require_rising(poset, chains, budget)?;
    let mut is_member = vec![false; poset.order()];
    for label in antichain {
        let is_repeated = std::mem::replace(&mut is_member[element(poset, label)? as usize], true);
        require(!is_repeated, "the antichain repeats an element")?;
    }
    let mut is_from_member = is_member.clone();
    for &upper in poset.rising() {
        budget.work(5 + poset.in_neighbours(upper).len())?;
        if poset.in_neighbours(upper).iter().any(|lower| is_from_member[*lower as usize]) {
            require(!is_member[upper as usize], "two elements of the antichain are comparable")?;
            is_from_member[upper as usize] = true;
        }
    }
    Ok(())
}

/// No part holds two comparable elements, since each step of a path leads to a later part.
pub(super) fn height(OnePoset { poset }: &OnePoset, answer: &Height, (): &(), budget: &Budget) -> Checked {
    let Height { value, chain, antichains } = answer;
    require(*value == chain.len().into() && antichains.len() == chain.len(), "the sizes differ")?;
    // A chain of one element has no step in which it would be looked up.
    chain.first().map(|label| element(poset, label)).transpose()?;
    require_rising(poset, std::slice::from_ref(chain), budget)?;
    let levels = part_numbers(poset, antichains)?;
    let do_rise = poset.edges().iter().all(|&(lower, upper)| levels[lower as usize] < levels[upper as usize]);
    require(do_rise, "a relation does not lead to a later antichain")
}

fn require_rising(poset: &Poset, chains: &[Vec<Label>], budget: &Budget) -> Checked {
    let (mut lowers, mut uppers) = (Vec::new(), Vec::new());
    for step in chains.iter().flat_map(|chain| chain.windows(2)) {
        budget.work(50)?;
        let (lower, upper) = (element(poset, &step[0])?, element(poset, &step[1])?);
        if !poset.has_edge(lower, upper) {
            lowers.push(lower);
            uppers.push(upper);
        }
    }
    for (lowers, uppers) in lowers.chunks(64).zip(uppers.chunks(64)) {
        let above = reached(poset, uppers, true, budget)?;
        for (bit, lower) in lowers.iter().enumerate() {
            require(*lower != uppers[bit] && above[*lower as usize] >> bit & 1 == 1, "a chain does not rise")?;
        }
    }
    Ok(())
}
