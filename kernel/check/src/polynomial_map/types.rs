//! Polynomial maps, and the answers about them.

use jacobian_values::{Error, Polynomial, Rational, Variables, fields, merge_names, shortened};

use crate::polynomial::types::settle_variables;

pub type Point = Vec<Rational>;

fields! {
    pub struct Map {
        /// The components, such as ["x^2", "x + y"].
        map: Vec<Polynomial>,
        /// The order of the coordinates. By default the variables that occur, alphabetically.
        variables: Variables,
    } => settle_map;

    pub struct SquareMap {
        /// The components, as many as there are variables.
        map: Vec<Polynomial>,
        /// The order of the coordinates. By default the variables that occur, alphabetically.
        variables: Variables,
    } => settle_square_map;

    pub struct MapAtPoint {
        /// The components, such as ["x^2", "x + y"].
        map: Vec<Polynomial>,
        /// One rational number for each variable.
        point: Point,
        /// The order of the coordinates. By default the variables that occur, alphabetically.
        variables: Variables,
    } => settle_map_at_point;

    pub struct TwoMaps {
        /// The map applied second.
        left: Vec<Polynomial>,
        /// The map applied first.
        right: Vec<Polynomial>,
        /// The variables of `left`, in the order in which the components of `right` replace them.
        variables: Variables,
    } => settle_two_maps;

    pub struct JacobianMatrix {
        /// Row i holds the partial derivatives of component i.
        value: Vec<Vec<Polynomial>>,
        /// Given when the matrix is square.
        determinant: Option<Polynomial>,
    }

    pub struct Keller { value: bool, determinant: Polynomial }

    pub struct Collision {
        /// Distinct points.
        value: Vec<Point>,
        image: Point,
    }

    pub struct CommonImage { value: Point, points: Vec<Point> }
}

fn settle(map: &[Polynomial], variables: &mut Variables) -> Result<(), Error> {
    settle_variables(map.iter().flat_map(Polynomial::variables), variables)
}

/// Explains a list that should have one item for each variable.
pub fn one_for_each(variables: &Variables, count: usize, items: &str) -> Result<(), Error> {
    if count == variables.len() {
        return Ok(());
    }
    let names = shortened(&variables.join(", "), 80);
    let message =
        format!("the number of {items} is {count}, but the number of variables ({names}) is {}", variables.len());
    Err(Error::invalid(message, "Give one for each, and list in `variables` any coordinate that does not occur."))
}

fn settle_map(Map { map, variables }: &mut Map) -> Result<(), Error> {
    settle(map, variables)
}

fn settle_square_map(SquareMap { map, variables }: &mut SquareMap) -> Result<(), Error> {
    settle(map, variables)?;
    one_for_each(variables, map.len(), "components").map_err(|error| error.at("map"))
}

fn settle_map_at_point(MapAtPoint { map, point, variables }: &mut MapAtPoint) -> Result<(), Error> {
    settle(map, variables)?;
    one_for_each(variables, point.len(), "coordinates").map_err(|error| error.at("point"))
}

/// Two maps of one space may each leave out a variable that the other shows. Maps that share none may well be of two
/// spaces, where the variables of `right` say nothing about the coordinates of `left`.
fn settle_two_maps(TwoMaps { left, right, variables }: &mut TwoMaps) -> Result<(), Error> {
    let of_both = merge_names(left.iter().chain(right.iter()).flat_map(Polynomial::variables));
    let [of_left, of_right] = [&left, &right].map(|map| merge_names(map.iter().flat_map(Polynomial::variables)).len());
    let one_space = of_left == 0 || of_both.len() < of_left + of_right;
    if variables.is_empty() && one_space && of_both.len() == right.len() {
        *variables = of_both.into();
    }
    settle(left, variables)?;
    one_for_each(variables, right.len(), "components").map_err(|error| error.at("right"))
}
