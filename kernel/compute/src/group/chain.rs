//! The Schreier–Sims algorithm, with separate generators for each level.
//!
//! A level starts from a few random members of the stabiliser above it, which mostly generate all of it. Every Schreier
//! generator is then sifted, so the chain is complete whatever those were.

use jacobian_values::{Budget, Stop};

use super::Link;
use super::programme::{Images, Mixer, Word, identity, is_identity, multiply};

/// Random members that start a level. Fewer fail more often, and each failure adds a generator to many levels below.
const SEEDS: usize = 5;

const OUTSIDE: u32 = u32::MAX;

/// A point of the base's orbit.
struct Node {
    point: u32,
    /// A member that takes the point to the base.
    back: Images,
    /// The earlier node that leads here, and by which generator.
    from: [u32; 2],
    /// With so many generators, its Schreier generators are known to sift.
    tested: usize,
}

struct Level {
    generators: Vec<Images>,
    orbit: Vec<Node>,
    /// Each point's place in the orbit.
    places: Vec<u32>,
    /// Over the generators that the level started with, which are so many.
    mixing: (Vec<Word>, u32),
    /// For each generator of the next level: the node that it starts from, a letter, and the node that it returns from.
    /// The letter is a generator or, where the flag is set, a place in the mixer's list.
    kept: Vec<([u32; 3], bool)>,
}

impl Level {
    fn new(base: u32, generators: Vec<Images>, budget: &Budget) -> Result<Self, Stop> {
        let degree = generators[0].len();
        let mut places = vec![OUTSIDE; degree];
        places[base as usize] = 0;
        let orbit = vec![Node { point: base, back: identity(degree), from: [OUTSIDE; 2], tested: 0 }];
        let mut level = Level { generators, orbit, places, mixing: Default::default(), kept: Vec::new() };
        level.close_orbit(0, budget).map(|()| level)
    }

    /// The nodes so far are closed under the generators before `fresh`.
    fn close_orbit(&mut self, fresh: usize, budget: &Budget) -> Result<(), Stop> {
        let (known, mut at) = (self.orbit.len(), 0);
        while at < self.orbit.len() {
            for (letter, generator) in self.generators.iter().enumerate().skip(if at < known { fresh } else { 0 }) {
                let point = generator[self.orbit[at].point as usize];
                if self.places[point as usize] == OUTSIDE {
                    budget.work(50 + 3 * generator.len())?;
                    let mut back = vec![0; generator.len()];
                    generator.iter().zip(&self.orbit[at].back).for_each(|(from, to)| back[*from as usize] = *to);
                    self.places[point as usize] = self.orbit.len() as u32;
                    self.orbit.push(Node { point, back, from: [at as u32, letter as u32], tested: 0 });
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// Random members of the base's stabiliser. A cyclic group has only one Schreier generator to try, and needs none.
    fn seeds(&mut self, seed: u64, budget: &Budget) -> Result<Vec<Images>, Stop> {
        let mut seeds = Vec::new();
        if self.generators.len() == 1 {
            return Ok(seeds);
        }
        let mut mixer = Mixer::new(&self.generators, seed, budget)?;
        // The caller's generators may each move few points, and take longer to mix.
        let warming = if seed == 0 { 12 * self.places.len().ilog2() as usize } else { SEEDS };
        for round in 0..warming + SEEDS {
            let (letter, member) = mixer.next(budget)?;
            if round >= warming {
                let (place, mut member) = (self.places[member[self.orbit[0].point as usize] as usize], member.clone());
                multiply(&mut member, &self.orbit[place as usize].back);
                if !is_identity(&member) && !seeds.contains(&member) {
                    seeds.push(member);
                    self.kept.push(([0, *letter, place], true));
                }
            }
        }
        self.mixing = (mixer.words, self.generators.len() as u32);
        Ok(seeds)
    }

    /// The next Schreier generator that does not lie in the group below.
    fn missing(&mut self, below: &[Level], budget: &Budget) -> Result<Option<Images>, Stop> {
        let mut element = vec![0; self.places.len()];
        for at in 0..self.orbit.len() {
            while let Some(generator) = self.generators.get(self.orbit[at].tested) {
                let letter = self.orbit[at].tested as u32;
                self.orbit[at].tested += 1;
                let place = self.places[generator[self.orbit[at].point as usize] as usize];
                let (node, onward) = (&self.orbit[at], &self.orbit[place as usize]);
                if onward.from == [at as u32, letter] {
                    continue;
                }
                let make = |element: &mut Images| {
                    node.back
                        .iter()
                        .zip(generator)
                        .for_each(|(from, to)| element[*from as usize] = onward.back[*to as usize])
                };
                make(&mut element);
                if !sifts(&mut element, below, budget)? {
                    make(&mut element);
                    self.kept.push(([at as u32, letter, place], false));
                    return Ok(Some(element));
                }
            }
        }
        Ok(None)
    }

    /// The letters that lead from a node back to the base.
    fn way_back(&self, place: u32) -> Word {
        let (mut word, mut node) = (Word::new(), &self.orbit[place as usize]);
        while node.from[0] != OUTSIDE {
            word.push(2 * node.from[1] + 1);
            node = &self.orbit[node.from[0] as usize];
        }
        word
    }

    fn link(&self) -> Link {
        // Generators that came later stand before the mixer's words in the checker's list.
        let (count, (words, first)) = (self.generators.len() as u32, &self.mixing);
        let moved = |letter: u32| if letter / 2 < *first { letter } else { letter + 2 * (count - first) };
        let mut programme: Vec<Word> =
            words.iter().map(|word| word.iter().map(|letter| moved(*letter)).collect()).collect();
        if !self.kept.iter().any(|(_, is_mixed)| *is_mixed) {
            programme.clear();
        }
        let mut kept = Vec::new();
        for ([from, letter, to], is_mixed) in &self.kept {
            let mut word: Word = self.way_back(*from).iter().rev().map(|letter| letter - 1).collect();
            word.push(if *is_mixed { moved(2 * letter) } else { 2 * letter });
            word.extend(self.way_back(*to));
            kept.push(count + programme.len() as u32);
            programme.push(word);
        }
        Link { base: self.orbit[0].point, programme, kept }
    }
}

fn sifts(element: &mut [u32], levels: &[Level], budget: &Budget) -> Result<bool, Stop> {
    budget.work(30 + 2 * element.len() + levels.len())?;
    for level in levels {
        match level.places[element[level.orbit[0].point as usize] as usize] {
            OUTSIDE => return Ok(false),
            0 => {}
            place => {
                budget.work(element.len())?;
                multiply(element, &level.orbit[place as usize].back);
            }
        }
    }
    Ok(is_identity(element))
}

#[derive(Default)]
pub(super) struct Chain(Vec<Level>);

impl Chain {
    pub fn new(generators: Vec<Images>, first_base: Option<u32>, budget: &Budget) -> Result<Self, Stop> {
        let mut chain = Chain::default();
        chain.descend(generators, first_base, budget)?;
        // The levels from `complete` on have had every Schreier generator sifted.
        let mut complete = chain.0.len();
        while complete > 0 {
            let (above, below) = chain.0.split_at_mut(complete);
            match (above[complete - 1].missing(below, budget)?, below.first_mut()) {
                (None, _) => complete -= 1,
                (Some(generator), Some(next)) => {
                    next.generators.push(generator);
                    next.close_orbit(next.generators.len() - 1, budget)?;
                    complete += 1;
                }
                (Some(generator), None) => {
                    chain.descend(vec![generator], None, budget)?;
                    complete = chain.0.len();
                }
            }
        }
        Ok(chain)
    }

    fn descend(&mut self, mut generators: Vec<Images>, mut base: Option<u32>, budget: &Budget) -> Result<(), Stop> {
        let moved = |images: &Images| (0..).zip(images).find(|(point, image)| point != *image).map(|(point, _)| point);
        while let Some(point) = base.take().or_else(|| generators.iter().filter_map(moved).min()) {
            let mut level = Level::new(point, generators, budget)?;
            generators = level.seeds(self.0.len() as u64, budget)?;
            self.0.push(level);
        }
        Ok(())
    }

    pub fn orbit_lengths(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|level| level.orbit.len())
    }

    pub fn contains(&self, element: &mut [u32], budget: &Budget) -> Result<bool, Stop> {
        sifts(element, &self.0, budget)
    }

    /// Those of the first base's stabiliser.
    pub fn second_generators(&self) -> &[Images] {
        self.0.get(1).map_or(&[], |level| &level.generators)
    }

    pub fn links(&self) -> Vec<Link> {
        self.0.iter().map(Level::link).collect()
    }
}
