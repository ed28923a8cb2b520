//! Factorisation, and the functions that it settles.

use jacobian_check::Only;
use jacobian_check::integer::{self as check, DivisorPowers, Factored, Factorization, Number, Proved};
use jacobian_compute::integer::{Factors, Interrupted};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::{Error, Integer, Stop};

use super::answer;
use super::certificate::{factored, prime_certificate, prime_powers};

fn with_factors<A, C>(
    n: &Integer,
    job: &Job,
    conclude: impl FnOnce(&Factors) -> Result<Finding<A, C>, Error>,
) -> Result<Finding<A, C>, Error> {
    match Factors::of(n, job.budget) {
        Ok(factors) => conclude(&factors),
        Err(Interrupted { progress, stop }) => {
            let searched = format!(
                "The factorisation is unfinished and unchecked. With the parts that may still split in \
                 brackets, it had reached {progress}."
            );
            Ok(Finding::Nothing { searched, stopped: Some(stop) })
        }
    }
}

fn from_factors<T>(
    n: &Integer,
    job: &Job,
    value: impl FnOnce(&Factors) -> Result<T, Stop>,
) -> Result<Finding<Only<T>, Factored>, Error> {
    with_factors(n, job, |factors| answer(Only { value: value(factors)? }, job, || factored(factors, job.budget)))
}

fn unless_zero<T>(n: &Integer, value: Result<T, Stop>) -> Result<Option<T>, Stop> {
    (*n != Integer::ZERO).then_some(value).transpose()
}

pub static FACTORIZATION: Entry<Number, (), Factorization, Proved> = Entry {
    listing: Listing {
        id: "integer.compute.factorization",
        title: "Prime factorization of an integer",
        description: "Pairs [prime, exponent] in increasing order, and the sign as `unit`. 0, 1 and -1 have no \
                      pairs. Any number of up to about 75 digits splits in the usual time, and a larger one if all \
                      but one of its primes are small. Until they are verified, factors above 2^64 are probable \
                      primes.",
        tags: "factor, factorise, prime factors, decomposition, factorint, semiprime, quadratic sieve, ECM, product of \
            primes, fundamental theorem of arithmetic, Pollard rho, largest prime factor, smooth",
        paraphrases: "break a number down into primes; write an integer as a product of prime powers; split an RSA \
            modulus into p and q; prime divisors with multiplicities; factor tree",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 360}"#, value: r#"[["2", "3"], ["3", "2"], ["5", "1"]]"# },
            Example { payload: r#"{"n": "2^67-1"}"#, value: r#"[["193707721", "1"], ["761838257287", "1"]]"# },
        ],
    },
    relation: &check::FACTORIZATION,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        with_factors(n, job, |factors| {
            let unit = (n.cmp(&Integer::ZERO) as i8).into();
            answer(Factorization { value: prime_powers(factors), unit }, job, || {
                Ok(Proved { primes: prime_certificate(factors.prove(job.budget)?) })
            })
        })
    },
};

pub static DIVISORS: Entry<Number, (), Only<Option<Vec<Integer>>>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.divisors",
        title: "All divisors of an integer",
        description: "The positive divisors in increasing order, up to 2^22 of them. Null for 0.",
        tags: "list of factors, divides",
        paraphrases: "every number that goes evenly into n; list all whole numbers dividing a given one without \
            remainder; what is n divisible by; enumerate the positive factors",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 12}"#, value: r#"["1", "2", "3", "4", "6", "12"]"# }],
    },
    relation: &check::DIVISORS,
    source: Source::Producer,
    produce: |Number { n }, (), job| from_factors(n, job, |factors| unless_zero(n, factors.divisors(job.budget))),
};

pub static DIVISOR_COUNT: Entry<Number, (), Only<Option<Integer>>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.divisor_count",
        title: "Number of divisors",
        description: "How many positive divisors n has. Null for 0.",
        tags: "tau, d(n), sigma_0, numdiv, count factors, how many factors, highly composite",
        paraphrases: "how many numbers divide n evenly; count the whole numbers that go into an integer without \
            remainder; number of positive factors; divisor function tau(n)",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 360}"#, value: r#""24""# }],
    },
    relation: &check::DIVISOR_COUNT,
    source: Source::Producer,
    produce: |Number { n }, (), job| from_factors(n, job, |factors| unless_zero(n, factors.sigma(0, job.budget))),
};

pub static DIVISOR_SUM: Entry<DivisorPowers, (), Only<Option<Integer>>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.divisor_sum",
        title: "Sum of divisors",
        description: "The sum of the positive divisors of n, with n among them, or of their kth powers. Null for \
                      0.",
        tags: "sigma function, aliquot, abundant, deficient, amicable",
        paraphrases: "add up all the factors of a number; total of everything that divides n; sigma(n) or sigma_k; \
            sum of the squares or cubes of the divisors; sum-of-factors function",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 12}"#, value: r#""28""# },
            Example { payload: r#"{"n": 12, "k": 2}"#, value: r#""210""# },
        ],
    },
    relation: &check::DIVISOR_SUM,
    source: Source::Producer,
    produce: |DivisorPowers { n, k }, (), job| {
        from_factors(n, job, |factors| unless_zero(n, factors.sigma(k.unwrap_or(1), job.budget)))
    },
};

pub static EULER_TOTIENT: Entry<Number, (), Only<Integer>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.euler_totient",
        title: "Euler's totient function",
        description: "How many of 1 to |n| are prime to n. It is 0 for 0.",
        tags: "phi, eulerphi, coprime count, order of the unit group, relatively prime, totatives, reduced residues",
        paraphrases: "how many numbers below n share no factor with it; count the integers up to n coprime to n; \
            number of invertible residues or units mod n; Euler phi function, phi(n)",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 36}"#, value: r#""12""# }],
    },
    relation: &check::EULER_TOTIENT,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        from_factors(n, job, |factors| Ok(unless_zero(n, factors.totient(job.budget))?.unwrap_or_default()))
    },
};

pub static MOBIUS: Entry<Number, (), Only<Integer>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.mobius",
        title: "Möbius function of an integer",
        description: "0 if the square of a prime divides n, as for n = 0. Otherwise 1 or -1, as the number of its \
                      primes is even or odd.",
        tags: "Mobius, Moebius, mu",
        paraphrases: "mu(n) in number theory; plus or minus one by the parity of the number of distinct prime \
            factors, zero if one repeats; Moebius mu; sign in inclusion-exclusion over divisors",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 30}"#, value: r#""-1""# }],
    },
    relation: &check::MOBIUS,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        from_factors(n, job, |factors| Ok(unless_zero(n, factors.mobius(job.budget))?.unwrap_or_default()))
    },
};

pub static RADICAL: Entry<Number, (), Only<Integer>, Factored> = Entry {
    listing: Listing {
        id: "integer.compute.radical",
        title: "Radical of an integer",
        description: "The product of the distinct primes that divide n. It is 0 for 0.",
        tags: "rad, squarefree kernel, abc conjecture, distinct prime factors",
        paraphrases: "multiply the different primes dividing a number, each once; largest squarefree divisor; rad(n); \
            product of the prime factors without repetition, ignoring exponents",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 360}"#, value: r#""30""# }],
    },
    relation: &check::RADICAL,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        from_factors(n, job, |factors| Ok(unless_zero(n, factors.radical(job.budget))?.unwrap_or_default()))
    },
};

pub static SQUAREFREE: Entry<Number, (), Only<bool>, Factored> = Entry {
    listing: Listing {
        id: "integer.decide.squarefree",
        title: "Whether an integer is squarefree",
        description: "Whether no square of a prime divides n. 0 is not squarefree, and 1 is.",
        tags: "square-free, repeated prime factor",
        paraphrases: "not divisible by any square greater than one; does each prime appear only once in the number; \
            is it a product of distinct primes; quadratfrei; free of square factors",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 30}"#, value: "true" },
            Example { payload: r#"{"n": 18}"#, value: "false" },
        ],
    },
    relation: &check::SQUAREFREE,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        from_factors(n, job, |factors| Ok(*n != Integer::ZERO && factors.exponents().all(|exponent| exponent == 1)))
    },
};

pub static POWERFUL: Entry<Number, (), Only<bool>, Factored> = Entry {
    listing: Listing {
        id: "integer.decide.powerful",
        title: "Whether an integer is powerful",
        description: "Whether the square of each prime that divides n divides it too. 0 and 1 are powerful, and \
                      the sign is ignored.",
        tags: "squareful, 2-full, Achilles number",
        paraphrases: "every prime factor appears at least twice; all exponents in the factorization are two or more; \
            is a number a square times a cube; square-full; p divides n implies p^2 divides n",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 72}"#, value: "true" },
            Example { payload: r#"{"n": 12}"#, value: "false" },
        ],
    },
    relation: &check::POWERFUL,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        from_factors(n, job, |factors| Ok(factors.exponents().all(|exponent| exponent > 1)))
    },
};

pub static PERFECT: Entry<Number, (), Only<bool>, Factored> = Entry {
    listing: Listing {
        id: "integer.decide.perfect",
        title: "Whether an integer is a perfect number",
        description: "Whether n is positive and is the sum of its smaller positive divisors.",
        tags: "aliquot sum, proper divisors, Euclid-Euler",
        paraphrases: "does a number equal the sum of its proper factors; divisors other than itself add up to the \
            number, like 6, 28 or 496; is sigma(n) = 2n; neither abundant nor deficient",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 8128}"#, value: "true" },
            Example { payload: r#"{"n": 12}"#, value: "false" },
        ],
    },
    relation: &check::PERFECT,
    source: Source::Producer,
    produce: |Number { n }, (), job| from_factors(n, job, |factors| Ok(factors.sigma(1, job.budget)? == 2 * n)),
};
