//! Permutations of 0, 1, … as lists of images, and random members of a group with the words that make them.
//!
//! In a product the left factor acts first.

use jacobian_values::{Budget, Stop};

pub(super) type Images = Vec<u32>;

/// The letter 2k stands for item k of a list, and 2k + 1 for its inverse.
pub(super) type Word = Vec<u32>;

pub(super) fn identity(degree: usize) -> Images {
    (0..degree as u32).collect()
}

pub(super) fn is_identity(images: &[u32]) -> bool {
    images.iter().zip(0..).fold(0, |differs, (image, point)| differs | (image ^ point)) == 0
}

pub(super) fn multiply(left: &mut [u32], right: &[u32]) {
    for image in left {
        *image = right[*image as usize];
    }
}

/// The number of cycles, and the length of the longest.
pub(super) fn cycles(images: &[u32]) -> (usize, usize) {
    let (mut left, mut count, mut longest) = (images.to_vec(), 0, 0);
    for start in 0..images.len() {
        let (mut at, mut length) = (start, 0);
        while left[at] != u32::MAX {
            (at, length) = (std::mem::replace(&mut left[at], u32::MAX) as usize, length + 1);
        }
        (count, longest) = (count + usize::from(length > 0), longest.max(length));
    }
    (count, longest)
}

/// Product replacement: a few members that generate the group, each in turn multiplied by another.
pub(super) struct Mixer {
    /// Each with its place in the list, which starts with the generators and gains an item for each word.
    members: Vec<(u32, Images)>,
    pub words: Vec<Word>,
    generators: u32,
    random: fastrand::Rng,
}

impl Mixer {
    /// Of many generators it takes random subproducts, which almost surely generate the same group.
    pub fn new(generators: &[Images], seed: u64, budget: &Budget) -> Result<Self, Stop> {
        let (count, random) = (generators.len() as u32, fastrand::Rng::with_seed(seed));
        let mut mixer = Mixer { members: Vec::new(), words: Vec::new(), generators: count, random };
        if count <= 16 {
            mixer.members = (0..).zip(generators.iter().cloned()).cycle().take(generators.len().max(4)).collect();
            return Ok(mixer);
        }
        for _ in 0..2 * count.ilog2() + 6 {
            let (mut product, mut word) = (identity(generators[0].len()), Word::new());
            for (place, generator) in (0..).zip(generators).filter(|_| mixer.random.bool()) {
                budget.work(product.len())?;
                multiply(&mut product, generator);
                word.push(2 * place);
            }
            mixer.members.push((count + mixer.words.len() as u32, product));
            mixer.words.push(word);
        }
        Ok(mixer)
    }

    /// A new member, with its place.
    pub fn next(&mut self, budget: &Budget) -> Result<&(u32, Images), Stop> {
        let count = self.members.len();
        let own = self.words.len() % count;
        let other = (own + self.random.u32(1..count as u32) as usize) % count;
        let [changed, factor] = self.members.get_disjoint_mut([own, other]).expect("two members");
        budget.work(50 + factor.1.len())?;
        multiply(&mut changed.1, &factor.1);
        self.words.push(vec![2 * changed.0, 2 * factor.0]);
        changed.0 = self.generators + self.words.len() as u32 - 1;
        Ok(&self.members[own])
    }
}
