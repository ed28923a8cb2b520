//! Tabu search for a colouring, after Hertz and de Werra.

use jacobian_values::{Budget, Stop};

use super::{Adjacency, NONE};

/// Recolours until no neighbours clash, and says whether it got there. Colours that are too high are replaced first.
pub(super) fn recolor(around: &Adjacency, coloring: &mut [u32], colors: usize, budget: &Budget) -> Result<bool, Stop> {
    let order = around.len();
    budget.allocate(order as u64 * colors as u64, 8)?;
    let mut state =
        State { around, colors, counts: vec![0; order * colors], clashing: Vec::new(), places: vec![NONE; order] };
    let is_kept = |vertex: &usize| (coloring[*vertex] as usize) < colors;
    let (kept, replaced): (Vec<_>, Vec<_>) = (0..order).partition(is_kept);
    for vertex in kept.into_iter().chain(replaced) {
        budget.work(colors + 5 * around[vertex].len())?;
        if coloring[vertex] as usize >= colors {
            coloring[vertex] =
                (0..colors).min_by_key(|color| state.counts[vertex * colors + color]).unwrap_or(0) as u32;
        }
        around[vertex].iter().for_each(|other| state.counts[*other as usize * colors + coloring[vertex] as usize] += 1);
    }
    (0..order).for_each(|vertex| state.review(vertex, coloring));
    let mut clashes: i32 = (0..order).map(|v| state.counts[v * colors + coloring[v] as usize]).sum::<i32>() / 2;
    let (mut fewest, mut forbidden_until) = (clashes, vec![0u32; order * colors]);
    let mut random = fastrand::Rng::with_seed(1);
    // Small graphs are quicker to settle by SAT.
    let mut patience = (order as u64).saturating_pow(4).saturating_div(2).min(200_000_000) as i64;
    for time in 1.. {
        let work = 40 + state.clashing.len() * colors;
        patience -= work as i64;
        if clashes == 0 || patience < 0 {
            break;
        }
        budget.work(work)?;
        let (mut best, mut ties, mut chosen) = (i32::MAX, 0, None);
        for vertex in state.clashing.iter().map(|vertex| *vertex as usize) {
            let (counts, now) = (&state.counts[vertex * colors..][..colors], coloring[vertex] as usize);
            for (color, count) in counts.iter().enumerate() {
                let change = count - counts[now];
                if change <= best
                    && color != now
                    && (forbidden_until[vertex * colors + color] < time || clashes + change < fewest)
                {
                    (best, ties) = (change, if change < best { 1 } else { ties + 1 });
                    chosen = if random.u32(..ties) == 0 { Some((vertex, color)) } else { chosen };
                }
            }
        }
        let Some((vertex, color)) = chosen else { continue };
        let tenure = random.u32(..10) + state.clashing.len() as u32 * 3 / 5;
        forbidden_until[vertex * colors + coloring[vertex] as usize] = time + tenure;
        patience -= 4 * around[vertex].len() as i64;
        state.repaint(vertex, color, coloring);
        clashes += best;
        fewest = fewest.min(clashes);
    }
    Ok(clashes == 0)
}

struct State<'a> {
    around: &'a Adjacency,
    colors: usize,
    /// For each vertex and colour, the neighbours that have it.
    counts: Vec<i32>,
    clashing: Vec<u32>,
    places: Vec<u32>,
}

impl State<'_> {
    fn repaint(&mut self, vertex: usize, color: usize, coloring: &mut [u32]) {
        let old = std::mem::replace(&mut coloring[vertex], color as u32) as usize;
        for other in self.around[vertex].iter().map(|other| *other as usize) {
            self.counts[other * self.colors + old] -= 1;
            self.counts[other * self.colors + color] += 1;
            if [old, color].contains(&(coloring[other] as usize)) {
                self.review(other, coloring);
            }
        }
        self.review(vertex, coloring);
    }

    fn review(&mut self, vertex: usize, coloring: &[u32]) {
        let (clashes, place) = (self.counts[vertex * self.colors + coloring[vertex] as usize] > 0, self.places[vertex]);
        if clashes && place == NONE {
            self.places[vertex] = self.clashing.len() as u32;
            self.clashing.push(vertex as u32);
        } else if !clashes && place != NONE {
            self.clashing.swap_remove(place as usize);
            self.clashing.get(place as usize).into_iter().for_each(|moved| self.places[*moved as usize] = place);
            self.places[vertex] = NONE;
        }
    }
}
