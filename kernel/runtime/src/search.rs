//! Ranks capabilities by the words of a query. The same query always gives the same order.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jacobian_values::Arrange;
use rust_stemmers::{Algorithm, Stemmer};

use crate::Listing;

/// Words that say nothing about which capability is meant.
const FILLER: &str = "a an and any are as at be by can do does for from give has have how i if in is it its me my of on \
    or please that the these this to two want what whether which with";

static FILLER_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| FILLER.split(' ').collect());

/// The weight of a word in an id or a title, in the tags, in the paraphrases and in the description.
const WEIGHTS: [u32; 4] = [6, 5, 4, 2];

pub(crate) struct Index {
    /// For each stem, the capabilities that have it and its weight in each.
    postings: BTreeMap<String, BTreeMap<usize, u32>>,
    /// The words of each id and title, since of two equal matches the shorter name fits better.
    name_lengths: Vec<usize>,
}

pub(crate) struct Match {
    pub capability: usize,
    pub terms: Vec<String>,
    pub weak: bool,
}

/// Each meaningful word with its stem. A word is a run of the characters that `is_in_word` accepts.
pub(crate) fn stemmed(text: &str, is_in_word: fn(char) -> bool) -> Vec<(String, String)> {
    let stemmer = Stemmer::create(Algorithm::English);
    let text =
        text.to_lowercase().replace("isation", "ization").replace("factorise", "factorize").replace("colour", "color");
    let words = text.split(|c: char| !is_in_word(c)).filter(|word| !word.is_empty());
    let stem = |word: &str| match word.starts_with(|c: char| c.is_ascii_digit()) {
        true => Some((word.to_owned(), word.to_owned())),
        false => (!FILLER_WORDS.contains(&word)).then(|| (word.to_owned(), stemmer.stem(word).into_owned())),
    };
    words.filter_map(stem).collect()
}

fn terms(text: &str) -> Vec<(String, String)> {
    let mut terms = stemmed(text, char::is_alphabetic);
    terms.retain(|(word, _)| word.chars().count() > 1);
    terms
}

impl Index {
    pub fn new<'a>(listings: impl Iterator<Item = &'a Listing>) -> Self {
        let mut index = Index { postings: BTreeMap::new(), name_lengths: Vec::new() };
        for (capability, listing) in listings.enumerate() {
            let name = format!("{} {}", listing.id, listing.title);
            index.name_lengths.push(terms(&name).len());
            let texts = [&name, listing.tags, listing.paraphrases, listing.description];
            for (text, weight) in texts.into_iter().zip(WEIGHTS) {
                for (_, stem) in terms(text) {
                    index.postings.entry(stem).or_default().entry(capability).or_insert(weight);
                }
            }
        }
        index
    }

    /// Best first.
    pub fn search(&self, query: &str) -> Vec<Match> {
        let mut terms = terms(query);
        let mut seen = std::collections::BTreeSet::new();
        terms.retain(|(_, stem)| seen.insert(stem.clone()));
        // Whole numbers, so that the order is the same on every platform. A rare word counts for more.
        let rarity = |holders: usize| (4 * self.name_lengths.len() / holders.max(1)).max(2).ilog2();
        let (mut whole, mut found) = (0, BTreeMap::<usize, (u32, Vec<String>)>::new());
        for (word, stem) in &terms {
            let holders = self.postings.get(stem);
            let rarity = rarity(holders.map_or(1, BTreeMap::len));
            whole += rarity * WEIGHTS[0];
            for (capability, weight) in holders.into_iter().flatten() {
                let (score, words) = found.entry(*capability).or_default();
                *score += rarity * weight;
                words.push(word.clone());
            }
        }
        let mut ranked: Vec<_> = found.into_iter().collect();
        ranked.arrange_by_key(|(capability, (score, _))| (std::cmp::Reverse(*score), self.name_lengths[*capability]));
        let graded =
            |(capability, (score, terms)): (usize, (u32, _))| Match { capability, terms, weak: 5 * score < 2 * whole };
        ranked.into_iter().map(graded).collect()
    }
}
