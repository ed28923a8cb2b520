//! Matrices as inputs and certificates hold them.

use std::borrow::Cow;
use std::ops::Deref;

use jacobian_values::{Budget, Error, Integer, Json, Kind, Matrix, Polynomial, Rational, Reader, Stop, Value, integer};

/// A matrix of numbers that is written as one text, `[[1, 2], [3, 4]]`. That is several times quicker to write,
/// hash and store than a string for each entry.
pub struct Compact<T = Rational>(pub Matrix<T>);

pub trait Number: Value {
    fn print(&self, text: &mut String, budget: &Budget) -> Result<(), Stop>;
}

impl Number for Rational {
    fn print(&self, text: &mut String, budget: &Budget) -> Result<(), Stop> {
        Rational::print(self, text, budget)
    }
}

impl Number for Integer {
    fn print(&self, text: &mut String, budget: &Budget) -> Result<(), Stop> {
        integer::print(self, text, budget)
    }
}

fn text<T: Number>(matrix: &Matrix<T>, budget: &Budget) -> Result<Json, Stop> {
    let mut text = String::from("[");
    for (index, row) in matrix.rows().enumerate() {
        text.push_str(if index == 0 { "[" } else { ", [" });
        for (column, entry) in row.iter().enumerate() {
            if column > 0 {
                text.push_str(", ");
            }
            entry.print(&mut text, budget)?;
        }
        text.push(']');
    }
    Ok((text + "]").into())
}

impl<T: Number> Value for Compact<T> {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Matrix::read(json, reader).map(Compact)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        text(&self.0, budget)
    }

    fn schema() -> Json {
        Matrix::<T>::schema()
    }
}

impl<T> Deref for Compact<T> {
    type Target = Matrix<T>;

    fn deref(&self) -> &Matrix<T> {
        &self.0
    }
}

/// A matrix of polynomials, held as numbers if all are constant.
#[derive(PartialEq)]
pub enum Entries {
    Numbers(Matrix),
    Polynomials(Matrix<Polynomial>),
}

impl Entries {
    pub fn new(matrix: Matrix<Polynomial>) -> Self {
        matrix.try_map(|entry| entry.as_constant().ok_or(())).map_or(Entries::Polynomials(matrix), Entries::Numbers)
    }

    /// The height and the width.
    pub fn shape(&self) -> [usize; 2] {
        match self {
            Entries::Numbers(matrix) => [matrix.height(), matrix.width()],
            Entries::Polynomials(matrix) => [matrix.height(), matrix.width()],
        }
    }

    pub fn polynomials(&self, budget: &Budget) -> Result<Cow<'_, Matrix<Polynomial>>, Stop> {
        Ok(match self {
            Entries::Polynomials(matrix) => Cow::Borrowed(matrix),
            Entries::Numbers(matrix) => {
                let constant = |row: usize, column: usize| Polynomial::constant(matrix[row][column].clone());
                Cow::Owned(Matrix::from_fn(matrix.height(), matrix.width(), budget, constant)?)
            }
        })
    }

    /// Of a square matrix.
    pub fn diagonal(&self) -> Vec<Polynomial> {
        let entry = |at: usize| match self {
            Entries::Numbers(matrix) => Polynomial::constant(matrix[at][at].clone()),
            Entries::Polynomials(matrix) => matrix[at][at].clone(),
        };
        (0..self.shape()[0]).map(entry).collect()
    }

    pub(super) fn coefficients(&self) -> Box<dyn Iterator<Item = &Rational> + '_> {
        match self {
            Entries::Numbers(matrix) => Box::new(matrix.entries().iter()),
            Entries::Polynomials(matrix) => {
                Box::new(matrix.entries().iter().flat_map(Polynomial::terms).map(|(_, coefficient)| coefficient))
            }
        }
    }
}

impl Value for Entries {
    const KIND: Kind = Matrix::<Polynomial>::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match Matrix::read(json, reader) {
            Err(Error::Invalid(_)) => Matrix::read(json, reader).map(Entries::new),
            numbers => numbers.map(Entries::Numbers),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            Entries::Numbers(matrix) => matrix.write(budget),
            Entries::Polynomials(matrix) => matrix.write(budget),
        }
    }

    fn schema() -> Json {
        Matrix::<Polynomial>::schema()
    }
}

/// [`Entries`] whose numbers are written as [`Compact`] writes them.
pub struct Operand(pub Entries);

impl Value for Operand {
    const KIND: Kind = Entries::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Entries::read(json, reader).map(Operand)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match &self.0 {
            Entries::Numbers(matrix) => text(matrix, budget),
            polynomials => polynomials.write(budget),
        }
    }

    fn schema() -> Json {
        Entries::schema()
    }
}

/// A list of numbers, which may also come as a matrix of one row or one column.
pub struct Vector(pub Vec<Rational>);

impl Value for Vector {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json.as_array().is_some_and(|items| !items.iter().any(Json::is_array)) {
            return Vec::read(json, reader).map(Vector);
        }
        match Matrix::read(json, reader) {
            Ok(matrix) if matrix.height().min(matrix.width()) <= 1 => Ok(Vector(matrix.into_entries())),
            Ok(_) => Err(Error::invalid("expected a vector, found a matrix", "For example: [1, 2]")),
            Err(Error::Invalid(_)) if !json.is_array() && !json.is_string() => Vec::read(json, reader).map(Vector),
            Err(error) => Err(error),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        Vec::<Rational>::schema()
    }
}
