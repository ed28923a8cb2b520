use jacobian_check::Only;
use jacobian_check::polynomial_map::{
    self as check, Collision, CommonImage, JacobianMatrix, Keller, Map, MapAtPoint, Point, SquareMap, TwoMaps,
    one_for_each,
};
use jacobian_compute::polynomial_map::{self as compute, Inversion};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Polynomial, fields};

use crate::plainly;

pub static CAPABILITIES: &[&dyn Capability] =
    &[&IMAGE, &JACOBIAN, &COMPOSITION, &KELLER, &SEARCH_COLLISION, &VERIFY_COLLISION, &SEARCH_INVERSE, &VERIFY_INVERSE];

fields! {
    struct Height {
        /// The largest numerator and denominator to try. By default, as large as gives about four million points.
        height: Option<u32>,
    }

    struct Points {
        /// Two or more distinct points with one image.
        points: Vec<Point>,
    }

    struct Degree {
        /// The highest degree to try. By default deg^(n-1), which no polynomial inverse exceeds.
        degree: Option<u32>,
    }

    struct Inverse {
        /// The inverse's components, in the map's own variables.
        inverse: Vec<Polynomial>,
    }
}

static IMAGE: Entry<MapAtPoint, (), Only<Point>, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.compute.image",
        title: "Evaluate a polynomial map at a point",
        description: "The exact image of a rational point.",
        tags: "value, apply, substitute, plug in, function",
        paraphrases: "where does a mapping send a given point; output of a vector-valued polynomial function; compute \
            F(a, b) for a tuple of polynomials; transformed coordinates of a point",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"map": ["x^2", "x + y"], "point": ["1/2", 3]}"#,
            value: r#"["1/4", "7/2"]"#,
        }],
    },
    relation: &check::IMAGE,
    source: Source::Producer,
    produce: |MapAtPoint { map, point, variables }, (), job| {
        plainly(compute::Map::new(map, variables, job.budget)?.image(point, job.budget)?)
    },
};

static JACOBIAN: Entry<Map, (), JacobianMatrix, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.compute.jacobian",
        title: "Jacobian matrix and determinant",
        description: "The matrix of partial derivatives of a polynomial map, and its determinant if it is square.",
        tags: "partial derivatives, differentiate, gradient, differential",
        paraphrases: "matrix of all first partials of a vector-valued function; total derivative DF; linearization of \
            a polynomial mapping; functional determinant; volume scale factor in a change of coordinates",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"map": ["x^2 - y^2", "2*x*y"]}"#,
            value: r#"[["2*x", "-2*y"], ["2*y", "2*x"]]"#,
        }],
    },
    relation: &check::JACOBIAN,
    source: Source::Producer,
    produce: |Map { map, variables }, (), job| {
        let square = map.len() == variables.len();
        let map = compute::Map::new(map, variables, job.budget)?;
        let determinant = square.then(|| map.jacobian_determinant(job.budget)).transpose()?;
        Ok(Finding::certified(JacobianMatrix { value: map.jacobian(job.budget)?, determinant }, ()))
    },
};

static COMPOSITION: Entry<TwoMaps, (), Only<Vec<Polynomial>>, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.compute.composition",
        title: "Compose two polynomial maps",
        description: "`left` after `right`: each variable of `left` is replaced by a component of `right`. The \
            variables are by default those of both maps if they share one and `right` has that many components, and \
            else those of `left`.",
        tags: "substitution, iterate, chain, after, functions",
        paraphrases: "apply one mapping and then another; F(G(x, y)) or F o G; composite of two polynomial \
            transformations; feed the outputs of one map into the next; a map applied twice",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": ["x*y", "y"], "right": ["x + y", "x - y"]}"#,
                value: r#"["x^2 - y^2", "x - y"]"#,
            },
            Example { payload: r#"{"left": ["x^3 - y^2"], "right": ["t^2", "t^3"]}"#, value: r#"["0"]"# },
        ],
    },
    relation: &check::COMPOSITION,
    source: Source::Producer,
    produce: |TwoMaps { left, right, variables }, (), job| {
        plainly(compute::Map::new(left, variables, job.budget)?.after(right, job.budget)?)
    },
};

static KELLER: Entry<SquareMap, (), Keller, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.decide.keller",
        title: "Is the Jacobian determinant a nonzero constant?",
        description: "Decides the hypothesis of the Jacobian conjecture for a square map, and gives the determinant.",
        tags: "Jacobian conjecture, condition, locally invertible, étale, Keller map, unimodular",
        paraphrases: "does a mapping satisfy the Keller condition; is det DF constant and not zero; Jacobian pair \
            test; derivative matrix invertible at every complex point; etale polynomial endomorphism",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"map": ["x + y^2", "y"]}"#, value: "true" },
            Example { payload: r#"{"map": ["x^2", "y"]}"#, value: "false" },
        ],
    },
    relation: &check::KELLER,
    source: Source::Producer,
    produce: |SquareMap { map, variables }, (), job| {
        let determinant = compute::Map::new(map, variables, job.budget)?.jacobian_determinant(job.budget)?;
        let value = !determinant.is_zero() && determinant.as_constant().is_some();
        Ok(Finding::certified(Keller { value, determinant }, ()))
    },
};

static SEARCH_COLLISION: Entry<Map, Height, Collision, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.search.collision",
        title: "Find two points with the same image",
        description: "Searches rational points, smallest first. The claim is that the map is injective, so a \
            collision makes it FALSE, and finding none leaves it UNKNOWN.",
        tags: "injective, injectivity, one-to-one, counterexample, refute, disprove, Jacobian conjecture, \
            non-injective, preimages, fibre",
        paraphrases: "look for two different inputs giving the same output; show that a polynomial mapping is not one \
            to one; distinct p and q with F(p) = F(q); is the map many-to-one",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"map": ["x^2", "y"]}"#, value: r#"[["1", "0"], ["-1", "0"]]"# }],
    },
    relation: &check::COLLISION,
    source: Source::Producer,
    produce: |Map { map, variables }, Height { height }, job| {
        let (height, mut reached) = (height.unwrap_or_else(|| compute::default_height(variables.len())), 0);
        let map = compute::Map::new(map, variables, job.budget)?;
        Ok(match compute::find_collision(&map, height, &mut reached, job.budget) {
            Ok(Some((points, image))) => Finding::certified(Collision { value: points.into(), image }, ()),
            ended => Finding::Nothing {
                searched: format!(
                    "No collision was found among points with numerators and denominators up to {reached}."
                ),
                stopped: ended.err(),
            },
        })
    },
};

static VERIFY_COLLISION: Entry<Map, Points, CommonImage, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.collision.verify",
        title: "Check that given points have the same image",
        description: "Checks your own collision and gives the common image. The claim is that the map is \
            injective, so distinct points with one image make it FALSE.",
        tags: "injective, injectivity, one-to-one, counterexample, witness, Jacobian conjecture",
        paraphrases: "confirm that my two inputs give the same output; validate a claimed failure of injectivity; \
            does F(p) equal F(q) for the points I supply; certify that they lie in one fiber",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"map": ["x^2", "y"], "points": [[1, 0], [-1, 0]]}"#,
            value: r#"["1", "0"]"#,
        }],
    },
    relation: &check::COMMON_IMAGE,
    source: Source::Caller,
    produce: |Map { map, variables }, Points { points }, job| {
        for (index, point) in points.iter().enumerate() {
            one_for_each(variables, point.len(), "coordinates").map_err(|error| error.at(index).at("points"))?;
        }
        let [first, _, ..] = points.as_slice() else {
            return Err(
                Error::invalid("a collision needs two points or more", "For example: [[1, 0], [-1, 0]]").at("points")
            );
        };
        let value = compute::Map::new(map, variables, job.budget)?.image(first, job.budget)?;
        Ok(Finding::certified(CommonImage { value, points: points.clone() }, ()))
    },
};

static SEARCH_INVERSE: Entry<SquareMap, Degree, Only<Vec<Polynomial>>, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.search.inverse",
        title: "Find the inverse of a polynomial map",
        description: "Searches for a polynomial inverse, written in the map's own variables. Finding none leaves \
            the question UNKNOWN.",
        tags: "invert, invertible, automorphism, bijective, undo",
        paraphrases: "reverse a polynomial transformation; express the inputs as polynomials in the outputs; look for \
            G with G(F(x)) = x; undo a nonlinear change of coordinates; compositional inverse",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"map": ["x + y^2", "2*y"]}"#, value: r#"["x - 1/4*y^2", "1/2*y"]"# }],
    },
    relation: &check::INVERSE,
    source: Source::Producer,
    produce: |SquareMap { map, variables }, Degree { degree }, job| {
        let searched =
            match compute::find_inverse(&compute::Map::new(map, variables, job.budget)?, *degree, job.budget)? {
                Inversion::Found(inverse) => return plainly(inverse),
                Inversion::NoneUpTo(degree) => format!("No inverse was found up to degree {degree}."),
                Inversion::NotKeller => {
                    "The Jacobian determinant appears not to be a nonzero constant, which would rule \
                out an inverse. polynomial_map.decide.keller can verify that."
                        .to_owned()
                }
            };
        Ok(Finding::Nothing { searched, stopped: None })
    },
};

static VERIFY_INVERSE: Entry<SquareMap, Inverse, Only<Vec<Polynomial>>, ()> = Entry {
    listing: Listing {
        id: "polynomial_map.inverse.verify",
        title: "Check a given inverse of a polynomial map",
        description: "Checks that your own inverse composes with the map to the identity, both ways.",
        tags: "invertible, automorphism, bijective, witness",
        paraphrases: "confirm that two mappings undo each other; validate my proposed inverse transformation; are F \
            and G mutually inverse; do F(G(x)) and G(F(x)) both give back x",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"map": ["x + y^2", "y"], "inverse": ["x - y^2", "y"]}"#,
            value: r#"["x - y^2", "y"]"#,
        }],
    },
    relation: &check::INVERSE,
    source: Source::Caller,
    produce: |_, Inverse { inverse }, _| plainly(inverse.clone()),
};
