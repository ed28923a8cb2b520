mod lists;
mod numbers;

use jacobian_runtime::Capability;

use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &numbers::FACTORIAL,
    &numbers::DOUBLE_FACTORIAL,
    &numbers::BINOMIAL,
    &Synonyms(&numbers::MULTINOMIAL, &[("parts", "k"), ("counts", "k"), ("values", "k")]),
    &numbers::CATALAN,
    &numbers::BELL,
    &numbers::STIRLING_FIRST,
    &numbers::STIRLING_SECOND,
    &numbers::BERNOULLI,
    &numbers::FIBONACCI,
    &numbers::LUCAS,
    &numbers::MOTZKIN,
    &numbers::DERANGEMENTS,
    &numbers::PARTITION_NUMBER,
    &Synonyms(&lists::PARTITIONS, &[("parts", "k")]),
    &Synonyms(&lists::COMPOSITIONS, &[("parts", "k")]),
];
