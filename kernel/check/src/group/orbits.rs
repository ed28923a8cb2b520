//! Orbits, by walking along the generators.

use jacobian_values::permutation::Generators;
use jacobian_values::{Arrange, Budget, Stop};

pub(super) struct Action {
    /// Each point with each of its images, rising.
    moves: Vec<[u32; 2]>,
    /// For each move, whether a walk has taken it.
    taken: Vec<bool>,
}

impl Action {
    pub fn new(generators: &Generators, budget: &Budget) -> Result<Self, Stop> {
        let mut moves: Vec<_> = generators.0.iter().flat_map(|generator| generator.moves()).copied().collect();
        budget.work(moves.len().saturating_mul(100))?;
        moves.arrange();
        Ok(Action { taken: vec![false; moves.len()], moves })
    }

    /// In rising order. An inverse is a power, so walking forward reaches it all. No orbit may be asked for twice.
    pub fn orbit(&mut self, start: u32) -> Vec<u32> {
        let (mut reached, mut done) = (vec![start], 0);
        while let Some(&point) = reached.get(done) {
            let mut at = self.moves.partition_point(|[from, _]| *from < point);
            while self.moves.get(at).is_some_and(|[from, _]| *from == point) && !self.taken[at] {
                self.taken[at] = true;
                reached.push(self.moves[at][1]);
                at += 1;
            }
            done += 1;
        }
        reached.arrange();
        reached.dedup();
        reached
    }

    /// On the points that are moved.
    pub fn is_transitive(&mut self) -> bool {
        self.orbit(self.moves.first().map_or(0, |[point, _]| *point));
        !self.taken.contains(&false)
    }
}
