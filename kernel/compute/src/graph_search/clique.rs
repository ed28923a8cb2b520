//! Largest cliques, by branch and bound on bitsets with a greedy colouring as the bound.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::{NONE, Progress, peel};

/// Up to this order, one matrix for the whole graph is cheaper than one for each vertex.
const WHOLE_ORDER: usize = 400;

/// Up to this order, finding a good order of the vertices costs more than it saves.
const TINY_ORDER: usize = 12;

pub struct Tree {
    pub order: Vec<Vertex>,
    pub is_split: bool,
    /// Empty unless it was asked for.
    pub steps: Vec<u8>,
}

pub struct Search<'a> {
    pub certify: bool,
    /// The nodes after which it gives up.
    pub patience: u64,
    pub budget: &'a Budget,
}

impl Search<'_> {
    /// `None` if it gave up.
    pub fn clique(&self, graph: &Graph, progress: &mut Progress<Vec<Vertex>>) -> Result<Option<Tree>, Stop> {
        self.budget.work(50 * graph.order() + 30 * graph.size())?;
        if graph.order() <= TINY_ORDER {
            return self.as_numbered(graph, graph.vertices().collect(), false, progress);
        }
        let (mut order, cores) = peel(graph);
        order.reverse();
        let mut walk = Walk::new(self, progress);
        walk.progress.bound = cores.iter().max().map_or(0, |core| *core as usize + 1);
        let mut first: Vec<Vertex> = Vec::new();
        for vertex in &order {
            first.extend(first.iter().all(|other| graph.has_edge(*vertex, *other)).then_some(*vertex));
        }
        walk.progress.best = Some(first);
        let is_split = order.len() > WHOLE_ORDER && graph.size() / order.len() < order.len() / 16;
        let mut places = vec![NONE; graph.order()];
        if !is_split {
            walk.load(graph, order.clone(), false, &mut places)?;
            return Ok(walk.search()?.then_some(Tree { order, is_split, steps: walk.steps }));
        }
        let mut ranks = vec![0; graph.order()];
        (0..).zip(&order).for_each(|(rank, vertex)| ranks[*vertex as usize] = rank);
        // The densest part comes first, so that its clique cuts the rest short.
        let mut trees = Vec::new();
        for (rank, vertex) in (0..).zip(&order) {
            self.budget.work(20 + 5 * graph.neighbours(*vertex).len())?;
            let around = graph.neighbours(*vertex).iter().map(|other| ranks[*other as usize]);
            let mut earlier: Vec<u32> = around.filter(|other| *other < rank).collect();
            if earlier.len() >= walk.best() {
                earlier.sort_unstable();
                let start = walk.steps.len();
                walk.load(graph, earlier.iter().map(|rank| order[*rank as usize]).collect(), false, &mut places)?;
                walk.path = vec![*vertex];
                if !walk.search()? {
                    return Ok(None);
                }
                trees.push((earlier.len(), start..walk.steps.len()));
            }
        }
        trees.retain(|(candidates, _)| *candidates >= walk.best());
        let steps = trees.into_iter().flat_map(|(_, range)| &walk.steps[range]).copied().collect();
        Ok(Some(Tree { order, is_split, steps }))
    }

    fn as_numbered(
        &self,
        graph: &Graph,
        order: Vec<Vertex>,
        is_complement: bool,
        progress: &mut Progress<Vec<Vertex>>,
    ) -> Result<Option<Tree>, Stop> {
        let mut walk = Walk::new(self, progress);
        walk.progress.bound = order.len();
        walk.progress.best.get_or_insert_default();
        walk.load(graph, order.clone(), is_complement, &mut [NONE; TINY_ORDER])?;
        Ok(walk.search()?.then_some(Tree { order, is_split: false, steps: walk.steps }))
    }

    /// Among these vertices only. `None` if it gave up.
    pub fn independent_set(
        &self,
        graph: &Graph,
        among: &[Vertex],
        progress: &mut Progress<Vec<Vertex>>,
    ) -> Result<Option<Tree>, Stop> {
        if graph.order() <= TINY_ORDER {
            return self.as_numbered(graph, among.to_vec(), true, progress);
        }
        let mut walk = Walk::new(self, progress);
        let mut places = vec![NONE; graph.order()];
        walk.progress.bound = among.len();
        walk.load(graph, among.to_vec(), true, &mut places)?;
        let order = walk.least_degree_last()?;
        walk.load(graph, order.clone(), true, &mut places)?;
        Ok(walk.search()?.then_some(Tree { order, is_split: false, steps: walk.steps }))
    }
}

struct Walk<'a> {
    search: &'a Search<'a>,
    progress: &'a mut Progress<Vec<Vertex>>,
    nodes: u64,
    steps: Vec<u8>,
    vertices: Vec<Vertex>,
    words: usize,
    rows: Vec<u64>,
    path: Vec<Vertex>,
}

impl<'a> Walk<'a> {
    fn new(search: &'a Search, progress: &'a mut Progress<Vec<Vertex>>) -> Self {
        let (steps, vertices, rows, path) = Default::default();
        Walk { search, progress, nodes: 0, steps, vertices, words: 0, rows, path }
    }

    fn best(&self) -> usize {
        self.progress.best.as_ref().map_or(0, Vec::len)
    }

    /// `places` is `NONE` everywhere, before and after.
    fn load(
        &mut self,
        graph: &Graph,
        vertices: Vec<Vertex>,
        is_complement: bool,
        places: &mut [u32],
    ) -> Result<(), Stop> {
        let (size, budget) = (vertices.len(), self.search.budget);
        self.words = size.div_ceil(64).max(1);
        if self.words <= 16 {
            self.words = self.words.next_power_of_two();
        }
        budget.allocate(size as u64 * self.words as u64, 24)?;
        self.rows = vec![0; size * self.words];
        (0..).zip(&vertices).for_each(|(place, vertex)| places[*vertex as usize] = place);
        for (place, (row, vertex)) in self.rows.chunks_mut(self.words).zip(&vertices).enumerate() {
            let around = graph.neighbours(*vertex);
            budget.work(10 * size)?;
            let mut flip = |other: usize| row[other / 64] ^= 1 << (other % 64);
            if around.len() > 16 * size {
                (0..size).filter(|other| graph.has_edge(*vertex, vertices[*other])).for_each(&mut flip);
            } else {
                around.iter().map(|v| places[*v as usize]).filter(|v| *v != NONE).for_each(|v| flip(v as usize));
            }
            if is_complement {
                flip(place);
                row[..size / 64].iter_mut().for_each(|word| *word = !*word);
                row.get_mut(size / 64).into_iter().for_each(|last| *last ^= (1 << (size % 64)) - 1);
            }
        }
        vertices.iter().for_each(|vertex| places[*vertex as usize] = NONE);
        self.vertices = vertices;
        Ok(())
    }

    fn least_degree_last(&self) -> Result<Vec<Vertex>, Stop> {
        let degree = |row: &[u64]| row.iter().map(|word| word.count_ones()).sum::<u32>();
        let mut left: Vec<_> = self.rows.chunks(self.words).map(degree).enumerate().collect();
        let mut order = Vec::new();
        while let Some(least) = (0..left.len()).min_by_key(|index| left[*index].1) {
            self.search.budget.work(3 * left.len())?;
            let (place, _) = left.remove(least);
            let row = &self.rows[place * self.words..];
            left.iter_mut().for_each(|(other, degree)| *degree -= (row[*other / 64] >> (*other % 64) & 1) as u32);
            order.push(self.vertices[place]);
        }
        order.reverse();
        Ok(order)
    }

    /// Whether it finished. Rows of a fixed length stay in registers.
    fn search(&mut self) -> Result<bool, Stop> {
        match self.words {
            1 => self.search_with([0; 1]),
            2 => self.search_with([0; 2]),
            4 => self.search_with([0; 4]),
            8 => self.search_with([0; 8]),
            16 => self.search_with([0; 16]),
            words => self.search_with(vec![0; words]),
        }
    }

    fn search_with<Set: AsRef<[u64]> + AsMut<[u64]> + Clone>(&mut self, mut all: Set) -> Result<bool, Stop> {
        (0..self.vertices.len()).for_each(|place| all.as_mut()[place / 64] |= 1 << (place % 64));
        let above = self.path.len();
        // For each open node, its candidates and where its branches start.
        let (mut open, mut branches) = (vec![(all.clone(), 0)], Vec::new());
        self.enter(all, &mut branches)?;
        while let Some((candidates, start)) = open.last_mut() {
            match branches[*start..].last() {
                Some(&(place, colors)) if self.path.len() + colors as usize > self.best() => {
                    if self.path.is_empty() {
                        self.progress.bound = self.progress.bound.min(colors as usize);
                    }
                    if self.nodes >= self.search.patience {
                        return Ok(false);
                    }
                    branches.pop();
                    self.record(place + 1)?;
                    candidates.as_mut()[place as usize / 64] ^= 1 << (place % 64);
                    let mut next = candidates.clone();
                    let row = &self.rows[place as usize * self.words..][..next.as_ref().len()];
                    next.as_mut().iter_mut().zip(row).for_each(|(word, row)| *word &= row);
                    self.path.push(self.vertices[place as usize]);
                    open.push((next.clone(), branches.len()));
                    self.enter(next, &mut branches)?;
                }
                _ => {
                    branches.truncate(*start);
                    open.pop();
                    self.path.truncate((above + open.len()).saturating_sub(1));
                    self.record(0)?;
                }
            }
        }
        Ok(true)
    }

    /// Lists the candidates whose colour is too high to be ruled out, with that colour.
    #[inline]
    fn enter<Set: AsRef<[u64]> + AsMut<[u64]> + Clone>(
        &mut self,
        mut left: Set,
        branches: &mut Vec<(u32, u32)>,
    ) -> Result<(), Stop> {
        if self.path.len() > self.best() || self.progress.best.is_none() {
            self.progress.best = Some(self.path.clone());
        }
        let (words, room) = (left.as_ref().len(), (self.best() - self.path.len()) as u32);
        let (mut color, mut count) = (0, 0);
        while left.as_ref().iter().any(|word| *word != 0) {
            color += 1;
            let mut available = left.clone();
            for word in 0..words {
                let mut bits = available.as_ref()[word];
                while bits != 0 {
                    let place = 64 * word + bits.trailing_zeros() as usize;
                    let row = &self.rows[place * words..][..words];
                    left.as_mut()[word] ^= bits & bits.wrapping_neg();
                    bits &= (bits - 1) & !row[word];
                    available.as_mut().iter_mut().zip(row).for_each(|(word, row)| *word &= !row);
                    if color > room {
                        branches.push((place as u32, color));
                    }
                    count += 1;
                }
            }
        }
        self.nodes += 1 + (count * words / 256) as u64;
        self.search.budget.work(20 + count * (4 + words / 2))
    }

    fn record(&mut self, mut number: u32) -> Result<(), Stop> {
        if self.search.certify {
            if self.steps.capacity() - self.steps.len() < 5 {
                self.search.budget.allocate(self.steps.len() as u64, 3)?;
            }
            while number >= 0x80 {
                self.steps.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.steps.push(number as u8);
        }
        Ok(())
    }
}
