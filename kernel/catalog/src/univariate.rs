use jacobian_check::Only;
use jacobian_check::polynomial::{PrimeModulus, Single, in_several_variables};
use jacobian_check::univariate::{
    self as check, Cofactors, Discriminant, Factored, Factors, Irreducible, Irreducibles, Lifted, Pair, Power,
    Resultant, RootOrder, SquareFree,
};
use jacobian_compute::univariate::{self as compute, Irreducibility};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Budget, Polynomial, Stop};

use crate::integer::certificate::modulus_certificate;
use crate::polynomial::{Naming, several};

pub static CAPABILITIES: &[&dyn Capability] =
    &[&GCD, &RESULTANT, &DISCRIMINANT, &SQUARE_FREE, &FACTORIZATION, &CYCLOTOMIC];

static GCD: Entry<Pair, Naming, Only<Polynomial>, Cofactors> = Entry {
    listing: Listing {
        id: "polynomial.compute.gcd",
        title: "Greatest common divisor of two polynomials",
        description: "The monic gcd in any number of variables, over Q or modulo a prime. gcd(0, 0) is 0.",
        tags: "common factor, common root, coprime, univariate, Euclid, finite field",
        paraphrases: "highest degree polynomial dividing both; largest factor shared by two polynomials; polynomial \
            HCF or GCF; are two polynomials relatively prime; what cancels in a rational expression",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "x^4 - 1", "right": "x^6 - 1"}"#, value: r#""x^2 - 1""# },
            Example { payload: r#"{"left": "3*x^2 - 12", "right": "0"}"#, value: r#""x^2 - 4""# },
            Example { payload: r#"{"left": "x^2 + 1", "right": "x^2 + x - 1", "modulus": 5}"#, value: r#""x + 3""# },
            Example { payload: r#"{"left": "x^2 - y^2", "right": "2*x^3 + 2*y^3"}"#, value: r#""x + y""# },
        ],
    },
    relation: &check::GCD,
    source: Source::Producer,
    produce: |Pair { left, right, modulus }, _, job| {
        if in_several_variables(&[left, right]) {
            return several::gcd(left, right, modulus, job);
        }
        let (prime, budget) = (modulus_certificate(modulus, job)?, job.budget);
        if !job.certify {
            let value = match modulus {
                Some(modulus) => compute::gcd_modulo([left, right], modulus, budget)?,
                None => compute::gcd(left, right, budget)?,
            };
            return Ok(Finding::Answer(Only { value }, None));
        }
        let (value, [left, right]) = compute::gcd_with_cofactors([left, right], modulus.as_ref(), budget)?;
        let coprime_modulo = modulus.is_none().then(|| compute::coprime_modulo([&left, &right], budget)).transpose()?;
        Ok(Finding::certified(Only { value }, Cofactors { left, right, coprime_modulo, separation: None, prime }))
    },
};

static RESULTANT: Entry<Resultant, Naming, Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.resultant",
        title: "Resultant of two polynomials",
        description: "The determinant of Sylvester's matrix, over Q or modulo a prime, where degrees are taken after \
            reduction. It is 0 if either polynomial is 0, and 1 for two other constants.",
        tags: "eliminate, elimination, Sylvester, common root, norm",
        paraphrases: "eliminant of two equations; Res(f, g); remove one variable from a pair of polynomials; \
            condition on the coefficients for two polynomials to share a zero; Sylvester determinant",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "x + 3", "right": "x^3 + 2"}"#, value: r#""-25""# },
            Example { payload: r#"{"left": "x - t^2", "right": "y - t^3", "variable": "t"}"#, value: r#""x^3 - y^2""# },
            Example { payload: r#"{"left": "x^2 + 1", "right": "2*x^2 + x", "modulus": 7}"#, value: r#""5""# },
        ],
    },
    relation: &check::RESULTANT,
    source: Source::Producer,
    produce: |Resultant { left, right, variable, modulus }, _, job| {
        if in_several_variables(&[left, right, &Polynomial::variable(&variable.0)]) {
            return several::resultant(left, right, variable, modulus, job);
        }
        let prime = modulus_certificate(modulus, job)?;
        let value = Polynomial::constant(compute::resultant([left, right], modulus.as_ref(), job.budget)?);
        Ok(Finding::certified(Only { value }, PrimeModulus { prime }))
    },
};

static DISCRIMINANT: Entry<Discriminant, Naming, Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.discriminant",
        title: "Discriminant of a polynomial",
        description: "Zero exactly when there is a repeated root, over Q or modulo a prime, where the degree is taken \
            after reduction. It is 1 for a linear polynomial, and 0 for a constant.",
        tags: "repeated root, multiple root, double root, b^2 - 4ac, separable",
        paraphrases: "b squared minus 4ac of a quadratic; do two roots coincide; product of the squared differences \
            of the roots; disc(f) or Delta of a cubic; condition for equal roots",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^3 - x - 1"}"#, value: r#""-23""# },
            Example { payload: r#"{"polynomial": "a*x^2 + b*x + c", "variable": "x"}"#, value: r#""-4*a*c + b^2""# },
            Example { payload: r#"{"polynomial": "2*x^3 + x + 1", "modulus": 3}"#, value: r#""1""# },
        ],
    },
    relation: &check::DISCRIMINANT,
    source: Source::Producer,
    produce: |Discriminant { polynomial, variable, modulus }, _, job| {
        if in_several_variables(&[polynomial, &Polynomial::variable(&variable.0)]) {
            return several::discriminant(polynomial, variable, modulus, job);
        }
        let prime = modulus_certificate(modulus, job)?;
        let value = Polynomial::constant(compute::discriminant(polynomial, modulus.as_ref(), job.budget)?);
        Ok(Finding::certified(Only { value }, PrimeModulus { prime }))
    },
};

static SQUARE_FREE: Entry<Single, Naming, Factors, SquareFree> = Entry {
    listing: Listing {
        id: "polynomial.compute.square_free",
        title: "Square-free decomposition of a polynomial",
        description: "`unit` times powers of coprime square-free factors, one for each multiplicity, rising. Over Q \
            the factors are primitive with a positive lead, and modulo a prime they are monic. A constant, 0 too, is \
            its own unit and has no factors.",
        tags: "squarefree, repeated factors, multiplicity, radical, Yun",
        paraphrases: "group the factors of a polynomial by how often they repeat; separate simple, double and triple \
            roots; squarefree factorization, sqf; strip repeated roots to get the squarefree part",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "2*x^4 - 2*x^2"}"#, value: r#"[["x^2 - 1", "1"], ["x", "2"]]"# },
            Example {
                payload: r#"{"polynomial": "x^3*y + 2*x^2*y^2 + x*y^3"}"#,
                value: r#"[["x*y", "1"], ["x + y", "2"]]"#,
            },
            Example { payload: r#"{"polynomial": "x^6 + 1", "modulus": 3}"#, value: r#"[["x^2 + 1", "3"]]"# },
        ],
    },
    relation: &check::SQUARE_FREE,
    source: Source::Producer,
    produce: |Single { polynomial, modulus }, _, job| {
        if in_several_variables(&[polynomial]) {
            return several::square_free(polynomial, modulus, job);
        }
        let prime = modulus_certificate(modulus, job)?;
        let found = compute::square_free(polynomial, modulus.as_ref(), job.budget)?;
        let wanted = job.certify && modulus.is_none();
        let coprime_modulo = wanted.then(|| compute::square_free_modulo(&found.factors, job.budget)).transpose()?;
        Ok(Finding::Answer(answer(found), job.certify.then_some(SquareFree { coprime_modulo, direction: None, prime })))
    },
};

static FACTORIZATION: Entry<Factored, Naming, Factors, Irreducibles> = Entry {
    listing: Listing {
        id: "polynomial.compute.factorization",
        title: "Factor a polynomial",
        description: "`unit` times powers of irreducible factors in one variable, by rising degree. Over Q the factors \
            are primitive with a positive lead, and modulo a prime they are monic. A constant, 0 too, is its own unit \
            and has no factors.",
        tags: "factorise, factorize, irreducible, irreducibility, rational roots, cyclotomic, finite field, split, \
            reducible, Eisenstein, Zassenhaus, splitting",
        paraphrases: "write a polynomial as a product of lower degree ones; break a quadratic, trinomial or cubic \
            into irreducible pieces; can it be factored over the rationals or GF(p); Cantor-Zassenhaus",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"polynomial": "x^4 + 4"}"#,
                value: r#"[["x^2 - 2*x + 2", "1"], ["x^2 + 2*x + 2", "1"]]"#,
            },
            Example { payload: r#"{"polynomial": "x^4 - 10*x^2 + 1"}"#, value: r#"[["x^4 - 10*x^2 + 1", "1"]]"# },
            Example { payload: r#"{"polynomial": "x^4 + x^2 + 1", "modulus": 2}"#, value: r#"[["x^2 + x + 1", "2"]]"# },
        ],
    },
    relation: &check::FACTORIZATION,
    source: Source::Producer,
    produce: |Factored { polynomial, modulus }, _, job| {
        let prime = modulus_certificate(modulus, job)?;
        let answer = answer(compute::factorization(polynomial, modulus.as_ref(), job.budget)?);
        let wanted = answer.value.iter().filter(|_| job.certify && modulus.is_none());
        let reasons = wanted.map(|power| reason(&power.factor, job.budget)).collect::<Result<_, _>>()?;
        Ok(Finding::Answer(answer, job.certify.then_some(Irreducibles { reasons, prime })))
    },
};

static CYCLOTOMIC: Entry<RootOrder, (), Only<Polynomial>, ()> = Entry {
    listing: Listing {
        id: "polynomial.compute.cyclotomic",
        title: "Cyclotomic polynomial",
        description: "The monic polynomial in x whose roots are the primitive nth roots of unity, for n from 1.",
        tags: "roots of unity, Phi, polcyclo",
        paraphrases: "minimal polynomial of a primitive nth root of unity; Phi_n(x); the irreducible factor of x^n - \
            1 that is new at n; circle division polynomial; equation of exp(2 pi i/n) over Q",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 12}"#, value: r#""x^4 - x^2 + 1""# },
            Example { payload: r#"{"n": 1}"#, value: r#""x - 1""# },
        ],
    },
    relation: &check::CYCLOTOMIC,
    source: Source::Producer,
    produce: |RootOrder { n }, (), job| crate::plainly(compute::cyclotomic(*n, job.budget)?),
};

pub fn answer(compute::Factored { unit, factors }: compute::Factored) -> Factors {
    Factors { value: factors.into_iter().map(|(factor, multiplicity)| Power { factor, multiplicity }).collect(), unit }
}

pub fn reason(factor: &Polynomial, budget: &Budget) -> Result<Irreducible, Stop> {
    let blank = Irreducible { cyclotomic: None, lifted: None };
    Ok(match compute::irreducibility(factor, budget)? {
        Irreducibility::Cyclotomic(order) => Irreducible { cyclotomic: Some(order), ..blank },
        Irreducibility::Lifted(compute::Lifted { prime, exponent, factors, positions, weights }) => {
            Irreducible { lifted: Some(Lifted { prime, exponent, factors, positions, weights }), ..blank }
        }
        Irreducibility::Unstated => blank,
    })
}
