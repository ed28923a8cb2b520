use jacobian_check::Only;
use jacobian_check::combinatorics::{self as check, Choice, Count, Groups, Index, Indices};
use jacobian_check::integer::Number;
use jacobian_compute::combinatorics as compute;
use jacobian_runtime::{Entry, Example, Listing, Provider, Source};
use jacobian_values::{Long, Rational};

use crate::plainly;

pub static FACTORIAL: Entry<Index, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.factorial",
        title: "Factorial",
        description: "n!, the number of orderings of n things. 0! is 1.",
        tags: "permutations, arrangements",
        paraphrases: "product of all whole numbers from 1 to n; how many ways to arrange or line up n distinct \
            objects in a row; number of ways to order or shuffle a deck; n factorial",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 20}"#, value: r#""2432902008176640000""# },
            Example { payload: r#"{"n": 0}"#, value: r#""1""# },
        ],
    },
    relation: &check::FACTORIAL,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::factorial(*n, job.budget)?),
};

pub static DOUBLE_FACTORIAL: Entry<Number, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.double_factorial",
        title: "Double factorial",
        description: "n!! = n(n - 2)(n - 4)..., down to 1 or 2. It is 1 for n = 0 and n = -1, and has no value \
            below.",
        tags: "semifactorial, pairings",
        paraphrases: "product of every other number down from n; multiply the odd numbers 1, 3, 5 or the even numbers \
            up to n; how many ways to pair up 2n people; odd factorial; n!!",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 9}"#, value: r#""945""# },
            Example { payload: r#"{"n": -1}"#, value: r#""1""# },
        ],
    },
    relation: &check::DOUBLE_FACTORIAL,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::double_factorial(n, job.budget)?),
};

pub static BINOMIAL: Entry<Choice, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.binomial",
        title: "Binomial coefficient",
        description: "n choose k, as n(n - 1)...(n - k + 1)/k! for any integer n. It is 0 for a negative k, and for \
            k above an n that is not negative.",
        tags: "choose, combinations, nCr, subsets, Pascal, ways to select",
        paraphrases: "how many ways to pick k items out of n when order does not matter; number of k-element subsets; \
            C(n, k) or nCk; count committees or card hands; entry of Pascal's triangle",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 52, "k": 5}"#, value: r#""2598960""# },
            Example { payload: r#"{"n": 3, "k": 5}"#, value: r#""0""# },
            Example { payload: r#"{"n": -2, "k": 3}"#, value: r#""-4""# },
        ],
    },
    relation: &check::BINOMIAL,
    source: Source::Producer,
    produce: |Choice { n, k }, (), job| plainly(compute::binomial(n, k, job.budget)?),
};

pub static MULTINOMIAL: Entry<Groups, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.multinomial",
        title: "Multinomial coefficient",
        description: "(k1 + k2 + ...)!/(k1! k2! ...), the ways to deal distinct things into groups of these sizes. \
            It is 1 for no groups.",
        tags: "anagrams, multiset permutations, rearrangements of letters",
        paraphrases: "how many distinct arrangements of a word with repeated letters, like MISSISSIPPI; ways to split \
            people into labelled teams of given sizes; permutations with identical items",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"k": [1, 4, 4, 2]}"#, value: r#""34650""# }],
    },
    relation: &check::MULTINOMIAL,
    source: Source::Producer,
    produce: |Groups { k, .. }, (), job| plainly(compute::multinomial(k, job.budget)?),
};

pub static CATALAN: Entry<Index, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.catalan",
        title: "Catalan number",
        description: "C(2n, n)/(n + 1). From n = 0 they are 1, 1, 2, 5, 14.",
        tags: "Dyck paths, balanced parentheses, binary trees, triangulations, ballot, bracketings, noncrossing \
            partitions",
        paraphrases: "how many ways to correctly match n pairs of brackets; count the ways to cut a convex polygon \
            into triangles; lattice paths never crossing the diagonal; ways to parenthesize a product; Segner \
            numbers",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 10}"#, value: r#""16796""# }],
    },
    relation: &check::CATALAN,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::catalan(*n, job.budget)?),
};

pub static BELL: Entry<Index, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.bell",
        title: "Bell number",
        description: "The number of partitions of a set of n elements. From n = 0 they are 1, 1, 2, 5, 15.",
        tags: "set partitions, equivalence relations",
        paraphrases: "how many ways to split a set into any number of nonempty groups; count all groupings of n \
            labelled objects; number of rhyme schemes; total ways to divide distinct items into classes",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 10}"#, value: r#""115975""# }],
    },
    relation: &check::BELL,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::bell(*n, job.budget)?),
};

pub static STIRLING_FIRST: Entry<Indices, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.stirling_first",
        title: "Stirling number of the first kind, unsigned",
        description: "The number of permutations of n elements with k cycles. For the signed number multiply by \
            (-1)^(n - k). It is 1 for n = k = 0, and 0 for k above n.",
        tags: "cycle numbers, rising factorial, permutations by cycles",
        paraphrases: "how many permutations have exactly k cycles; ways to seat n people at k round tables; n cycle k \
            or c(n, k); signless Stirling numbers; count orderings with k left-to-right maxima",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 6, "k": 3}"#, value: r#""225""# }],
    },
    relation: &check::STIRLING_FIRST,
    source: Source::Producer,
    produce: |Indices { n, k }, (), job| plainly(compute::stirling_first(*n, *k, job.budget)?),
};

pub static STIRLING_SECOND: Entry<Indices, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.stirling_second",
        title: "Stirling number of the second kind",
        description: "The number of partitions of a set of n elements into k blocks, none empty. It is 1 for n = k = \
            0, and 0 for k above n.",
        tags: "set partitions, surjections, blocks, subset numbers, balls in boxes",
        paraphrases: "how many ways to split n distinct objects into exactly k nonempty groups; S(n, k); labelled \
            balls in identical bins with none empty; Stirling partition number; divide a set into k classes",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 6, "k": 3}"#, value: r#""90""# }],
    },
    relation: &check::STIRLING_SECOND,
    source: Source::Producer,
    produce: |Indices { n, k }, (), job| plainly(compute::stirling_second(*n, *k, job.budget)?),
};

pub static BERNOULLI: Entry<Index, (), Only<Long<Rational>>, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.bernoulli",
        title: "Bernoulli number",
        description: "B(n), from x/(e^x - 1). So B(1) is -1/2, and the other odd ones are 0.",
        tags: "zeta values, Faulhaber, power sums",
        paraphrases: "B_n; coefficients of the exponential generating function x/(e^x - 1); rational constants in the \
            Euler-Maclaurin formula; the numbers 1, -1/2, 1/6, -1/30 in formulas for sums of powers",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 12}"#, value: r#""-691/2730""# },
            Example { payload: r#"{"n": 1}"#, value: r#""-1/2""# },
        ],
    },
    relation: &check::BERNOULLI,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::bernoulli(*n, job.budget)?),
};

pub static FIBONACCI: Entry<Number, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.fibonacci",
        title: "Fibonacci number",
        description: "F(0) = 0, F(1) = 1 and F(n) = F(n - 1) + F(n - 2), for negative n too. For a residue use \
            `sequence.compute.recurrence_term`.",
        tags: "golden ratio, fib",
        paraphrases: "each term is the sum of the previous two, starting from 0 and 1; the sequence 1, 1, 2, 3, 5, 8, \
            13; F_n; rabbit problem; ways to climb stairs one or two steps at a time",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 100}"#, value: r#""354224848179261915075""# },
            Example { payload: r#"{"n": -8}"#, value: r#""-21""# },
        ],
    },
    relation: &check::FIBONACCI,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::fibonacci(n, job.budget)?),
};

pub static LUCAS: Entry<Number, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.lucas",
        title: "Lucas number",
        description: "L(0) = 2, L(1) = 1 and L(n) = L(n - 1) + L(n - 2), for negative n too.",
        tags: "golden ratio",
        paraphrases: "the sequence 2, 1, 3, 4, 7, 11, 18; L_n; companion of the Fibonacci sequence; start with 2 and \
            1 and keep adding the two previous terms; phi^n + psi^n",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 10}"#, value: r#""123""# },
            Example { payload: r#"{"n": -3}"#, value: r#""-4""# },
        ],
    },
    relation: &check::LUCAS,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::lucas(n, job.budget)?),
};

pub static MOTZKIN: Entry<Index, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.motzkin",
        title: "Motzkin number",
        description: "The ways to draw chords that do not meet between n points on a circle. From n = 0 they are 1, \
            1, 2, 4, 9.",
        tags: "lattice paths, non-crossing",
        paraphrases: "how many ways to draw nonintersecting chords among points on a circle; count paths of up, down \
            and flat steps that never go below the axis; unary-binary trees; M_n",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 10}"#, value: r#""2188""# }],
    },
    relation: &check::MOTZKIN,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::motzkin(*n, job.budget)?),
};

pub static DERANGEMENTS: Entry<Index, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.derangements",
        title: "Number of derangements",
        description: "The permutations of n elements with no fixed point. From n = 0 they are 1, 0, 1, 2, 9.",
        tags: "subfactorial, hat check, rencontres, fixed-point-free permutations",
        paraphrases: "how many shuffles leave nothing in its original place; nobody gets their own hat back; every \
            letter in the wrong envelope; count Secret Santa draws; de Montmort number, !n",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 10}"#, value: r#""1334961""# }],
    },
    relation: &check::DERANGEMENTS,
    source: Source::Producer,
    produce: |Index { n }, (), job| plainly(compute::derangements(*n, job.budget)?),
};

pub static PARTITION_NUMBER: Entry<Number, (), Count, ()> = Entry {
    listing: Listing {
        id: "combinatorics.compute.partition_number",
        title: "Partition number",
        description: "p(n), the ways to write n as a sum of positive integers in no order. p(0) is 1, and a negative \
            n has none.",
        tags: "integer partitions, partition function, count, Hardy, Ramanujan, Rademacher, ways to write as a sum",
        paraphrases: "how many ways to break a number into positive summands ignoring order; p(n) or numbpart; number \
            of unordered sums adding up to n; identical balls in identical boxes",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 100}"#, value: r#""190569292""# },
            Example { payload: r#"{"n": 1000}"#, value: r#""24061467864032622473692149727991""# },
        ],
    },
    relation: &check::PARTITION_NUMBER,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::partition_number(n, job.budget)?),
};
