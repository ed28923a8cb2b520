//! Shamos and Hoey's sweep over the edges of a polygon. Edge i goes from vertex i to the next.

use jacobian_values::geometry::Point;
use jacobian_values::{Arrange, Budget, Stop};

use super::sites::{Site, Sites};

pub enum Sweep {
    /// For each vertex at which two edges start, from left to right: the edge under it, or the number of edges.
    Simple(Vec<u32>),
    /// Two edges, in order, that meet where they should not.
    Clash([u32; 2]),
}

/// A block of the order is halved at this length.
const LONGEST_BLOCK: usize = 256;

/// A run of edges from left to right, with its neighbours on the sweep line.
#[derive(Clone, Copy, Default)]
struct Chain {
    edge: u32,
    under: Option<u32>,
    over: Option<u32>,
}

struct State<'a> {
    sites: Sites<'a>,
    vertices: Vec<Site>,
    chains: Vec<Chain>,
    /// The chains on the sweep line from the lowest up, in blocks so that an insertion moves few. None is empty.
    blocks: Vec<Vec<u32>>,
}

/// Of a polygon with three vertices or more, of which each differs from the next.
pub fn sweep(points: &[Point], budget: &Budget) -> Result<Sweep, Stop> {
    let (sites, vertices) = Sites::new(points, budget)?;
    let (mut order, count) = (vertices.clone(), points.len() as u32);
    order.arrange_by(|left, right| sites.order(left, right));
    if let Some(pair) = order.windows(2).find(|pair| sites.order(&pair[0], &pair[1]).is_eq()) {
        return Ok(Sweep::Clash([pair[0].index, pair[1].index]));
    }
    let mut state = State { sites, vertices, chains: Vec::new(), blocks: Vec::new() };
    let (mut chain_of, mut unders) = (vec![None; points.len()], Vec::new());
    for vertex in &order {
        budget.work(200)?;
        let edges = [(vertex.index + count - 1) % count, vertex.index];
        let changed = match edges.map(|edge| chain_of[edge as usize]) {
            [None, None] => {
                let [lower, upper] = state.start(vertex, edges)?;
                for chain in [lower, upper] {
                    chain_of[state.chain(chain).edge as usize] = Some(chain);
                }
                unders.push(state.chain(lower).under.map_or(count, |under| state.chain(under).edge));
                [Some(lower), Some(upper)]
            }
            [Some(_), Some(_)] => [state.end(vertex)?, None],
            [ended @ Some(chain), None] | [None, ended @ Some(chain)] => {
                let edge = edges[usize::from(state.chain(chain).edge == edges[0])];
                (state.chains[chain as usize].edge, chain_of[edge as usize]) = (edge, ended);
                [ended, None]
            }
        };
        for Chain { edge, under, over } in changed.into_iter().flatten().map(|chain| state.chain(chain)) {
            for other in [under, over].into_iter().flatten().map(|chain| state.chain(chain).edge) {
                if state.clash(edge, other)? {
                    return Ok(Sweep::Clash([edge.min(other), edge.max(other)]));
                }
            }
        }
    }
    Ok(Sweep::Simple(unders))
}

impl State<'_> {
    fn chain(&self, chain: u32) -> Chain {
        self.chains[chain as usize]
    }

    fn ends(&self, edge: u32) -> [&Site; 2] {
        [&self.vertices[edge as usize], self.vertices.get(edge as usize + 1).unwrap_or(&self.vertices[0])]
    }

    /// The vertices are distinct, so a common end is that of two successive edges.
    fn clash(&self, one: u32, other: u32) -> Result<bool, Stop> {
        let (left, right) = (self.ends(one), self.ends(other));
        let mut are_successive = false;
        for (own, segment) in [(left, right), (right, left)] {
            for end in own {
                if segment.iter().any(|site| site.index == end.index) {
                    are_successive = true;
                } else if self.sites.is_on(end, segment)? {
                    return Ok(true);
                }
            }
        }
        Ok(!are_successive && self.sites.cross(left, right)?)
    }

    /// The block and the place in it of the first chain that is not under the vertex, or the end of the last block.
    fn search(&self, vertex: &Site) -> Result<(usize, usize), Stop> {
        let mut stop = None;
        let mut is_under = |chain: &u32| {
            let [from, to] = self.ends(self.chain(*chain).edge);
            let is_own = from.index == vertex.index || to.index == vertex.index;
            let turn = if is_own { Ok(0) } else { self.sites.turn(from, to, vertex) };
            turn.map_err(|why| stop = Some(why)).is_ok_and(|turn| turn * (self.sites.order(from, to) as i8) < 0)
        };
        let last = self.blocks.len() - 1;
        let block = self.blocks[..last].partition_point(|block| is_under(&block[block.len() - 1]));
        let place = self.blocks[block].partition_point(is_under);
        stop.map_or(Ok((block, place)), Err)
    }

    fn link(&mut self, under: Option<u32>, over: Option<u32>) {
        under.into_iter().for_each(|chain| self.chains[chain as usize].over = over);
        over.into_iter().for_each(|chain| self.chains[chain as usize].under = under);
    }

    /// Adds a chain for each of the edges to and from the vertex, and gives them, the lower first.
    fn start(&mut self, vertex: &Site, mut edges: [u32; 2]) -> Result<[u32; 2], Stop> {
        if self.sites.turn(vertex, self.ends(edges[0])[0], self.ends(edges[1])[1])? < 0 {
            edges.reverse();
        }
        let new = [0, 1].map(|offset| self.chains.len() as u32 + offset);
        self.chains.extend(edges.map(|edge| Chain { edge, ..Chain::default() }));
        self.link(Some(new[0]), Some(new[1]));
        if self.blocks.is_empty() {
            self.blocks.push(new.to_vec());
            return Ok(new);
        }
        let (at, place) = self.search(vertex)?;
        let over = self.blocks[at].get(place).copied();
        let under = over.map_or(self.blocks[at].last().copied(), |over| self.chain(over).under);
        self.link(under, Some(new[0]));
        self.link(Some(new[1]), over);
        self.blocks[at].insert(place, new[1]);
        self.blocks[at].insert(place, new[0]);
        if self.blocks[at].len() >= LONGEST_BLOCK {
            let upper = self.blocks[at].split_off(LONGEST_BLOCK / 2);
            self.blocks.insert(at + 1, upper);
        }
        Ok(new)
    }

    /// Removes the two chains that end at the vertex, and gives the one under them. No others pass through it, or a
    /// clash would have been found.
    fn end(&mut self, vertex: &Site) -> Result<Option<u32>, Stop> {
        let (mut at, mut place) = self.search(vertex)?;
        let mut under = None;
        for _ in 0..2 {
            if place == self.blocks[at].len() {
                (at, place) = (at + 1, 0);
            }
            let chain = self.chains[self.blocks[at].remove(place) as usize];
            self.link(chain.under, chain.over);
            under = chain.under;
            if self.blocks[at].is_empty() {
                self.blocks.remove(at);
            }
        }
        Ok(under)
    }
}
