//! Primes: testing, finding and counting them.

use jacobian_check::Only;
use jacobian_check::integer::{self as check, Number, Primality};
use jacobian_compute::integer::{self as compute, Direction};
use jacobian_runtime::{Entry, Example, Listing, Provider, Source};
use jacobian_values::{Budget, Error, Integer, Stop};

use super::answer;
use super::certificate::prime_certificate;
use crate::plainly;

/// That this number is prime, and that none in `start..end` is.
fn primality(prime: Option<&Integer>, start: Integer, end: &Integer, budget: &Budget) -> Result<Primality, Stop> {
    let (mut n, mut witnesses) = (start.max(u64::MAX.into()), Vec::new());
    while n < *end {
        witnesses.extend(compute::composite_witness(&n, budget)?);
        n += 1;
    }
    let steps = prime.map(|prime| compute::prove_prime(prime, budget)).transpose()?;
    Ok(Primality { primes: prime_certificate(steps.unwrap_or_default()), witnesses })
}

pub static PRIME: Entry<Number, (), Only<bool>, Primality> = Entry {
    listing: Listing {
        id: "integer.decide.prime",
        title: "Check whether a number is prime",
        description: "Exploring runs the Baillie-PSW test, so above 2^64 a yes means a probable prime. Verifying \
                      proves it, which takes seconds at 500 digits, and less for special forms such as 2^p - 1. No \
                      number below 2 is prime.",
        tags: "primality test, is prime, composite, certificate, ECPP, Mersenne, Miller-Rabin, pseudoprime",
        paraphrases: "divisible only by one and itself; does a number have no nontrivial factors; isprime; prove or \
            certify primality of a big integer; BPSW probable prime, PRP",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": "2^127-1"}"#, value: "true" },
            Example { payload: r#"{"n": "2^128+1"}"#, value: "false" },
            Example { payload: r#"{"n": 561}"#, value: "false" },
        ],
    },
    relation: &check::PRIME,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        let value = compute::is_probable_prime(n, job.budget)?;
        answer(Only { value }, job, || primality(value.then_some(n), n + u8::from(value), &(n + 1), job.budget))
    },
};

pub static NEXT_PRIME: Entry<Number, (), Only<Integer>, Primality> = Entry {
    listing: Listing {
        id: "integer.compute.next_prime",
        title: "Next prime after an integer",
        description: "The least prime strictly above n. Until it is verified, one above 2^64 is a probable prime.",
        tags: "smallest prime greater than, following prime, prime gap",
        paraphrases: "first prime above a given number; nextprime; which prime comes right after n; least prime \
            bigger than or exceeding a value; nearest prime going upward",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 100}"#, value: r#""101""# },
            Example { payload: r#"{"n": "10^30"}"#, value: r#""1000000000000000000000000000057""# },
        ],
    },
    relation: &check::NEXT_PRIME,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        let value = compute::nearest_prime(n, Direction::Up, job.budget)?.expect("the primes never end");
        answer(Only { value: value.clone() }, job, || primality(Some(&value), n + 1, &value, job.budget))
    },
};

pub static PREVIOUS_PRIME: Entry<Number, (), Only<Option<Integer>>, Primality> = Entry {
    listing: Listing {
        id: "integer.compute.previous_prime",
        title: "Previous prime before an integer",
        description: "The greatest prime strictly below n, or null if n is at most 2. Until it is verified, one \
                      above 2^64 is a probable prime.",
        tags: "largest prime less than, preceding prime, prevprime",
        paraphrases: "last prime below a given number; which prime comes just before n; biggest prime under or \
            smaller than a value; precprime; nearest prime going downward",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 100}"#, value: r#""97""# },
            Example { payload: r#"{"n": 2}"#, value: "null" },
        ],
    },
    relation: &check::PREVIOUS_PRIME,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        let value = compute::nearest_prime(n, Direction::Down, job.budget)?;
        answer(Only { value: value.clone() }, job, || {
            primality(value.as_ref(), value.as_ref().unwrap_or(n) + 1, n, job.budget)
        })
    },
};

pub static NTH_PRIME: Entry<Number, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "integer.compute.nth_prime",
        title: "The nth prime",
        description: "The first is 2. Primes up to 10^17 can be asked for, and those up to 5*10^13 can be \
                      verified.",
        tags: "prime by index, kth prime, millionth prime",
        paraphrases: "prime at a given position in the list of primes; what is the 1000th or 10001st prime; p_n or \
            prime(n); n-th prime number in order; hundredth, thousandth or billionth prime",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 1000}"#, value: r#""7919""# }],
    },
    relation: &check::NTH_PRIME,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        if *n < Integer::from(1) {
            return Err(Error::invalid("the primes are numbered from 1", "The first is 2.").at("n"));
        }
        plainly(compute::nth_prime(n, job.budget)?)
    },
};

pub static PRIME_COUNT: Entry<Number, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "integer.compute.prime_count",
        title: "Number of primes up to a bound",
        description: "How many primes are at most n. The limit is 10^17, and counts up to 5*10^13 can be verified.",
        tags: "prime counting function, pi(x), primepi, how many primes below",
        paraphrases: "how many primes are there under a million; count the primes less than or equal to x; pi(n); \
            number of primes not exceeding a limit; tally of primes from 1 to N",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 100000}"#, value: r#""9592""# }],
    },
    relation: &check::PRIME_COUNT,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::prime_count(n, job.budget)?),
};

pub static PRIMORIAL: Entry<Number, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "integer.compute.primorial",
        title: "Primorial",
        description: "The product of the primes that are at most n, which is 1 below 2. For the first k primes, \
                      pass the kth prime.",
        tags: "product of primes, n#",
        paraphrases: "multiply together all the primes up to n; 2 times 3 times 5 times 7 and so on; prime factorial; \
            product of the first k consecutive primes; p# as in Euclid numbers",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 12}"#, value: r#""2310""# }],
    },
    relation: &check::PRIMORIAL,
    source: Source::Producer,
    produce: |Number { n }, (), job| plainly(compute::primorial(n, job.budget)?),
};
