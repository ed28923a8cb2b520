//! Relations about polynomial maps over Q.

mod types;

use jacobian_values::{Budget, Polynomial, Rational, Stop, Variables};
use rustc_hash::FxHashSet;
pub use types::*;

use crate::polynomial::lemmas::{derivative, determinant, evaluate, substitute};
use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] =
    &[&IMAGE, &JACOBIAN, &KELLER, &COMPOSITION, &COLLISION, &COMMON_IMAGE, &INVERSE];

const fn about_one_map(id: &'static str, claim: &'static str, truth: Truth) -> Statement {
    Statement { id, version: 1, claim, scope: "This map only.", truth }
}

const RECOMPUTED: Truth = Truth::Confirms(Method::Recomputation);
const INJECTIVE: &str = "The map ({variables,}) -> ({map,}) is injective on Q^{#variables}.";

pub static IMAGE: Relation<MapAtPoint, Only<Point>, ()> = Relation {
    statement: about_one_map(
        "polynomial_map.image",
        "The map ({variables,}) -> ({map,}) sends ({point,}) to ({value,}).",
        RECOMPUTED,
    ),
    checker: Checker::Plain(|MapAtPoint { map, point, variables }, Only { value }, (), budget| {
        require(image(map, variables, point, budget)? == *value, "the answer is not the image")
    }),
};

pub static JACOBIAN: Relation<Map, JacobianMatrix, ()> = Relation {
    statement: about_one_map(
        "polynomial_map.jacobian",
        "The Jacobian matrix of ({variables,}) -> ({map,}) is {value}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(|Map { map, variables }, answer, (), budget| {
        require(jacobian(map, variables, budget)? == answer.value, "an entry is not the partial derivative")?;
        let expected = (map.len() == variables.len()).then(|| determinant(&answer.value, budget)).transpose()?;
        require(answer.determinant == expected, "the determinant is wrong")
    }),
};

pub static KELLER: Relation<SquareMap, Keller, ()> = Relation {
    statement: about_one_map(
        "polynomial_map.keller",
        "The Jacobian determinant of ({variables,}) -> ({map,}) is a nonzero constant.",
        Truth::Decides { if_true: Method::Recomputation, if_false: Method::Recomputation },
    ),
    checker: Checker::Plain(|SquareMap { map, variables }, answer, (), budget| {
        let expected = determinant(&jacobian(map, variables, budget)?, budget)?;
        require(answer.determinant == expected, "the determinant is wrong")?;
        let nonzero_constant = expected.as_constant().is_some_and(|constant| !constant.is_zero());
        require(answer.value == nonzero_constant, "the verdict does not follow from the determinant")
    }),
};

pub static COMPOSITION: Relation<TwoMaps, Only<Vec<Polynomial>>, ()> = Relation {
    statement: Statement {
        id: "polynomial_map.composition",
        version: 1,
        claim: "The map ({variables,}) -> ({left,}) sends ({right,}) to ({value,}).",
        scope: "These two maps only.",
        truth: RECOMPUTED,
    },
    checker: Checker::Plain(|TwoMaps { left, right, variables }, Only { value }, (), budget| {
        require(compose(left, variables, right, budget)? == *value, "the answer is not the composition")
    }),
};

pub static COLLISION: Relation<Map, Collision, ()> = Relation {
    statement: about_one_map("polynomial_map.collision", INJECTIVE, Truth::Refutes(Method::Witness)),
    checker: Checker::Plain(|map, Collision { value, image }, (), budget| collide(map, value, image, budget)),
};

/// The same fact as [`COLLISION`], with the image as the main answer.
pub static COMMON_IMAGE: Relation<Map, CommonImage, ()> = Relation {
    statement: about_one_map("polynomial_map.common_image", INJECTIVE, Truth::Refutes(Method::Witness)),
    checker: Checker::Plain(|map, CommonImage { value, points }, (), budget| collide(map, points, value, budget)),
};

pub static INVERSE: Relation<SquareMap, Only<Vec<Polynomial>>, ()> = Relation {
    statement: about_one_map(
        "polynomial_map.inverse",
        "The map ({variables,}) -> ({map,}) has the polynomial inverse ({value,}).",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(inverse),
};

fn collide(Map { map, variables }: &Map, points: &[Point], common: &Point, budget: &Budget) -> Checked {
    require(points.len() >= 2, "a collision needs two points")?;
    require(points.iter().collect::<FxHashSet<_>>().len() == points.len(), "the points are not distinct")?;
    for (index, point) in points.iter().enumerate() {
        require(point.len() == variables.len(), &format!("point {} has the wrong number of coordinates", index + 1))?;
        require(image(map, variables, point, budget)? == *common, &format!("point {} has another image", index + 1))?;
    }
    Ok(())
}

fn inverse(
    SquareMap { map, variables }: &SquareMap,
    Only { value }: &Only<Vec<Polynomial>>,
    (): &(),
    budget: &Budget,
) -> Checked {
    require(value.len() == map.len(), "the inverse has the wrong number of components")?;
    let own = value.iter().flat_map(Polynomial::variables).all(|name| variables.position(name).is_some());
    require(own, "the inverse is not written in the map's variables")?;
    let identity: Vec<_> = variables.iter().map(|name| Polynomial::variable(name)).collect();
    require(compose(value, variables, map, budget)? == identity, "the inverse after the map is not the identity")?;
    require(compose(map, variables, value, budget)? == identity, "the map after the inverse is not the identity")
}

/// Reading made sure that the variables include every name that occurs, with one item for each.
fn item_for<'a, T>(name: &str, variables: &Variables, items: &'a [T]) -> &'a T {
    &items[variables.position(name).expect("every variable is listed")]
}

fn image(map: &[Polynomial], variables: &Variables, point: &[Rational], budget: &Budget) -> Result<Point, Stop> {
    map.iter().map(|component| evaluate(component, |name| item_for(name, variables, point), budget)).collect()
}

fn compose(
    outer: &[Polynomial],
    variables: &Variables,
    inner: &[Polynomial],
    budget: &Budget,
) -> Result<Vec<Polynomial>, Stop> {
    outer.iter().map(|component| substitute(component, |name| item_for(name, variables, inner), budget)).collect()
}

fn jacobian(map: &[Polynomial], variables: &Variables, budget: &Budget) -> Result<Vec<Vec<Polynomial>>, Stop> {
    map.iter().map(|component| variables.iter().map(|name| derivative(component, name, budget)).collect()).collect()
}
