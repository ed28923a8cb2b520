//! The capabilities on residues.

use jacobian_check::Only;
use jacobian_check::integer::Factored;
use jacobian_check::residue::{
    self as check, Clash, Congruences, Cycle, Logarithm, Obstacle, OddResidue, Outsider, Period, Power, Residue,
    Residues, Solution, UnitGroup,
};
use jacobian_compute::integer::{Factors, prove_prime};
use jacobian_compute::residue::{self as compute, SquareRoot};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Budget, Integer, Stop};

use crate::integer::answer;
use crate::integer::certificate::{factored, prime_certificate};
use crate::plainly;
use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &Synonyms(&INVERSE, &[("a", "n")]),
    &Synonyms(&POWER, &[("n", "base"), ("k", "exponent")]),
    &Synonyms(&ORDER, &[("a", "n"), ("base", "n")]),
    &Synonyms(&PRIMITIVE_ROOT, &[("n", "modulus")]),
    &Synonyms(&SQUARE_ROOT, &[("a", "n")]),
    &Synonyms(&JACOBI_SYMBOL, &[("a", "n")]),
    &Synonyms(&QUADRATIC_RESIDUES, &[("n", "modulus")]),
    &DISCRETE_LOGARITHM,
    &CHINESE_REMAINDER,
];

static INVERSE: Entry<Residue, (), Only<Option<Integer>>, ()> = Entry {
    listing: Listing {
        id: "modular.compute.inverse",
        title: "Modular inverse",
        description: "The least x >= 0 with n*x = 1 modulo `modulus`, or null if the two share a factor. Modulo 1 \
                      it is 0.",
        tags: "multiplicative inverse mod n, modinv, reciprocal, RSA private exponent, modulo, modular division",
        paraphrases: "number that multiplies a to give 1 mod m; solve ax = 1 (mod n); which multiplier leaves \
            remainder one; invmod; invert a residue or an element of a prime field",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 3, "modulus": 7}"#, value: r#""5""# },
            Example { payload: r#"{"n": 4, "modulus": 6}"#, value: "null" },
        ],
    },
    relation: &check::INVERSE,
    source: Source::Producer,
    produce: |Residue { n, modulus }, (), job| plainly(compute::inverse(n, modulus, job.budget)?),
};

static POWER: Entry<Power, (), Only<Option<Integer>>, ()> = Entry {
    listing: Listing {
        id: "modular.compute.power",
        title: "Modular power",
        description: "The least nonnegative residue of base^exponent. 0^0 is 1. A negative exponent takes the \
                      inverse, and gives null if there is none.",
        tags: "modular exponentiation, powmod, pow, remainder of a power, last digits, modulo, repeated squaring, \
            Fermat's little theorem",
        paraphrases: "remainder when a huge power is divided by m; a to the b mod n; modpow, modexp or powermod; \
            raise a residue to a large exponent; square and multiply; final digit of a power",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"base": 2, "exponent": "10^18", "modulus": 1000000007}"#, value: r#""719476260""# },
            Example { payload: r#"{"base": 3, "exponent": -2, "modulus": 7}"#, value: r#""4""# },
        ],
    },
    relation: &check::POWER,
    source: Source::Producer,
    produce: |Power { base, exponent, modulus }, (), job| plainly(compute::power(base, exponent, modulus, job.budget)?),
};

static ORDER: Entry<Residue, (), Only<Option<Integer>>, Factored> = Entry {
    listing: Listing {
        id: "modular.compute.order",
        title: "Multiplicative order of a residue",
        description: "The least k >= 1 with n^k = 1 modulo `modulus`, or null if the two share a factor.",
        tags: "znorder, period of a repeating decimal, order mod n",
        paraphrases: "smallest exponent that makes a power congruent to 1; how many steps until the powers of a \
            repeat mod n; ord_n(a); cycle length of powers; length of the repetend of 1/p",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 10, "modulus": 49}"#, value: r#""42""# },
            Example { payload: r#"{"n": 2, "modulus": 6}"#, value: "null" },
        ],
    },
    relation: &check::ORDER,
    source: Source::Producer,
    produce: |Residue { n, modulus }, (), job| {
        let order = compute::order(n, modulus, job.budget)?;
        let value = order.as_ref().map(|order| order.value(job.budget)).transpose()?;
        answer(Only { value }, job, || factored(&order.unwrap_or_default(), job.budget))
    },
};

static PRIMITIVE_ROOT: Entry<Residues, (), Only<Option<Integer>>, UnitGroup> = Entry {
    listing: Listing {
        id: "modular.compute.primitive_root",
        title: "Least primitive root",
        description: "The least residue whose powers give every unit, or null if the units are not cyclic. Modulo \
                      1 it is 0.",
        tags: "generator of the multiplicative group, cyclic, znprimroot",
        paraphrases: "number whose powers run through all nonzero residues mod p; smallest generator of the units \
            modulo n; element of order p - 1; primitive element of a prime field",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"modulus": 41}"#, value: r#""6""# },
            Example { payload: r#"{"modulus": 8}"#, value: "null" },
        ],
    },
    relation: &check::PRIMITIVE_ROOT,
    source: Source::Producer,
    produce: |Residues { modulus }, (), job| {
        let compute::PrimitiveRoot { root, modulus, totient } = compute::primitive_root(modulus, job.budget)?;
        answer(Only { value: root }, job, || {
            Ok(UnitGroup { modulus: factored(&modulus, job.budget)?, totient: factored(&totient, job.budget)? })
        })
    },
};

static SQUARE_ROOT: Entry<Residue, (), Only<Option<Integer>>, Obstacle> = Entry {
    listing: Listing {
        id: "modular.compute.square_root",
        title: "Modular square root",
        description: "An x with x^2 = n modulo `modulus`, or null if there is none. It is the least if the modulus \
                      has at most 12 primes, but that is no part of the claim.",
        tags: "sqrt mod p, Tonelli-Shanks, quadratic congruence, is a quadratic residue",
        paraphrases: "find a number whose square leaves a given remainder; solve x^2 = a (mod n); sqrtmod or modsqrt; \
            x squared congruent to a; Cipolla; square root in a prime field",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 10, "modulus": 13}"#, value: r#""6""# },
            Example { payload: r#"{"n": 2, "modulus": 15}"#, value: "null" },
        ],
    },
    relation: &check::SQUARE_ROOT,
    source: Source::Producer,
    produce: |Residue { n, modulus }, (), job| match compute::square_root(n, modulus, job.budget)? {
        SquareRoot::Found(root) => Ok(Finding::certified(Only { value: Some(root) }, Obstacle::default())),
        SquareRoot::Missing(prime) => answer(Only { value: None }, job, || {
            let steps = prime.as_ref().map(|prime| prove_prime(prime, job.budget)).transpose()?;
            Ok(Obstacle { prime, primes: prime_certificate(steps.unwrap_or_default()) })
        }),
    },
};

static JACOBI_SYMBOL: Entry<OddResidue, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "modular.compute.jacobi_symbol",
        title: "Jacobi or Legendre symbol",
        description: "1, -1 or 0, for an odd positive modulus. Modulo a prime it says whether n is a square, a \
                      non-square or zero. Modulo 1 it is 1.",
        tags: "quadratic reciprocity, quadratic character, Euler's criterion, nonresidue",
        paraphrases: "is a number a square modulo an odd prime; the symbol (a/p) or (a/n); quadratic residue or \
            non-residue as plus or minus one; residuosity sign; Legendre character",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": 1001, "modulus": 9907}"#, value: r#""-1""# }],
    },
    relation: &check::JACOBI_SYMBOL,
    source: Source::Producer,
    produce: |OddResidue { n, modulus }, (), job| plainly(compute::jacobi_symbol(n, modulus, job.budget)?.into()),
};

static QUADRATIC_RESIDUES: Entry<Residues, (), Only<Vec<Integer>>, ()> = Entry {
    listing: Listing {
        id: "modular.compute.quadratic_residues",
        title: "All quadratic residues",
        description: "The residues of all squares in increasing order, with 0 and other non-units among them. The \
                      modulus is at most 10^7.",
        tags: "squares mod n, list",
        paraphrases: "which remainders can a perfect square leave; all possible values of x^2 modulo n; table of QRs; \
            set of the squares in Z/nZ; every residue class that holds a square",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"modulus": 11}"#, value: r#"["0", "1", "3", "4", "5", "9"]"# }],
    },
    relation: &check::QUADRATIC_RESIDUES,
    source: Source::Producer,
    produce: |Residues { modulus }, (), job| plainly(compute::quadratic_residues(modulus, job.budget)?),
};

static DISCRETE_LOGARITHM: Entry<Logarithm, (), Only<Option<Integer>>, Cycle> = Entry {
    listing: Listing {
        id: "modular.compute.discrete_logarithm",
        title: "Discrete logarithm",
        description: "The least x >= 0 with base^x = target modulo `modulus`, or null. The base need not be a \
                      unit. It reaches any prime modulus of about 35 digits, and larger ones if the primes in the \
                      order of the base have at most about 17.",
        tags: "dlog, index, znlog, Pohlig-Hellman, baby-step giant-step, Diffie-Hellman",
        paraphrases: "find the exponent x with g^x = h mod p; to what power must the base be raised to leave a given \
            remainder; discrete log problem, DLP; BSGS; recover a secret exponent",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"base": 2, "target": 9, "modulus": 11}"#, value: r#""6""# },
            Example { payload: r#"{"base": 2, "target": 3, "modulus": 7}"#, value: "null" },
        ],
    },
    relation: &check::DISCRETE_LOGARITHM,
    source: Source::Producer,
    produce: |Logarithm { base, target, modulus }, (), job| {
        let compute::Logarithm { exponent, order, outsider } = compute::logarithm(base, target, modulus, job.budget)?;
        answer(Only { value: exponent }, job, || {
            Ok(Cycle { period: order.map(|order| period(&order, outsider, job.budget)).transpose()? })
        })
    },
};

fn period(order: &Factors, outsider: Option<compute::Outsider>, budget: &Budget) -> Result<Period, Stop> {
    let outsider = outsider.map(|compute::Outsider { target_exponent, base_exponent, prime }| Outsider {
        target_exponent,
        base_exponent,
        prime,
    });
    Ok(Period { order: order.value(budget)?, factored: factored(order, budget)?, outsider })
}

static CHINESE_REMAINDER: Entry<Congruences, (), Solution, Clash> = Entry {
    listing: Listing {
        id: "modular.compute.chinese_remainder",
        title: "Solve congruences by the Chinese remainder theorem",
        description: "The least x >= 0 that has each residue modulo its modulus, or null if they clash, and the \
                      lcm as `modulus`. The moduli need not be coprime. With none, x is 0 modulo 1.",
        tags: "CRT, simultaneous congruences, system of remainders, Sunzi, moduli",
        paraphrases: "smallest number leaving given remainders when divided by several numbers; remainder 2 by 3, 3 \
            by 5 and 2 by 7; combine residues for different moduli into one; Sun Tzu's problem",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"residues": [2, 3, 2], "moduli": [3, 5, 7]}"#, value: r#""23""# },
            Example { payload: r#"{"residues": [1, 2], "moduli": [4, 6]}"#, value: "null" },
        ],
    },
    relation: &check::CHINESE_REMAINDER,
    source: Source::Producer,
    produce: |Congruences { residues, moduli }, (), job| {
        let compute::Congruence { solution, modulus } = compute::chinese_remainder(residues, moduli, job.budget)?;
        let pair = solution.as_ref().err().map(|pair| pair.map(|place| place as u32).to_vec());
        Ok(Finding::certified(Solution { value: solution.ok(), modulus }, Clash { pair }))
    },
};
