//! Rectangular tables of values.

use std::ops::{Index, IndexMut};

use serde_json::json;

use crate::notation::table::{self, Table};
use crate::value::expected;
use crate::{Budget, Error, Json, Kind, Rational, Reader, Stop, Value};

/// `matrix[i]` is row i. One that is read with no rows has no columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matrix<T = Rational> {
    height: usize,
    width: usize,
    entries: Vec<T>,
}

impl<T> Matrix<T> {
    /// From the entries row by row. Panics if their number is wrong.
    pub fn new(height: usize, width: usize, entries: Vec<T>) -> Self {
        assert_eq!(Some(entries.len()), height.checked_mul(width), "a matrix has the wrong number of entries");
        Matrix { height, width, entries }
    }

    /// Panics if a row does not have this width.
    pub fn from_rows(width: usize, rows: Vec<Vec<T>>) -> Self {
        assert!(rows.iter().all(|row| row.len() == width), "a row has the wrong width");
        Matrix::new(rows.len(), width, rows.into_iter().flatten().collect())
    }

    pub fn from_fn(
        height: usize,
        width: usize,
        budget: &Budget,
        mut entry: impl FnMut(usize, usize) -> T,
    ) -> Result<Self, Stop> {
        budget.allocate((height as u64).saturating_mul(width as u64), size_of::<T>() as u64)?;
        let mut entries = Vec::with_capacity(height * width);
        for row in 0..height {
            budget.work(20 * width)?;
            entries.extend((0..width).map(|column| entry(row, column)));
        }
        Ok(Matrix { height, width, entries })
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_square(&self) -> bool {
        self.height == self.width
    }

    /// Row by row.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn into_entries(self) -> Vec<T> {
        self.entries
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.height).map(|row| &self[row])
    }

    pub fn into_rows(self) -> Vec<Vec<T>> {
        let mut entries = self.entries.into_iter();
        (0..self.height).map(|_| entries.by_ref().take(self.width).collect()).collect()
    }

    pub fn map<U>(&self, image: impl FnMut(&T) -> U) -> Matrix<U> {
        Matrix::new(self.height, self.width, self.entries.iter().map(image).collect())
    }

    pub fn try_map<U, E>(&self, mut image: impl FnMut(&T) -> Result<U, E>) -> Result<Matrix<U>, E> {
        let mut entries = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            entries.push(image(entry)?);
        }
        Ok(Matrix::new(self.height, self.width, entries))
    }
}

impl<T: Clone> Matrix<T> {
    pub fn transposed(&self, budget: &Budget) -> Result<Self, Stop> {
        Matrix::from_fn(self.width, self.height, budget, |row, column| self[column][row].clone())
    }

    /// The entries in these rows and columns, in the order given.
    pub fn part(&self, rows: &[usize], columns: &[usize], budget: &Budget) -> Result<Self, Stop> {
        Matrix::from_fn(rows.len(), columns.len(), budget, |row, column| self[rows[row]][columns[column]].clone())
    }

    /// This matrix with the columns of `right`, which has as many rows, after its own.
    pub fn beside(&self, right: &Self, budget: &Budget) -> Result<Self, Stop> {
        Matrix::from_fn(self.height, self.width + right.width, budget, |row, column| {
            self[row].get(column).unwrap_or_else(|| &right[row][column - self.width]).clone()
        })
    }
}

impl<T: From<u8>> Matrix<T> {
    pub fn identity(order: usize, budget: &Budget) -> Result<Self, Stop> {
        Matrix::from_fn(order, order, budget, |row, column| u8::from(row == column).into())
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.entries[row * self.width..][..self.width]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.width..][..self.width]
    }
}

/// Reading, one row at a time.
impl<T: Value> Matrix<T> {
    fn push_row(
        &mut self,
        width: usize,
        rows_in_all: usize,
        budget: &Budget,
        mut entry: impl FnMut(usize) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if self.height == 0 {
            budget.allocate((width as u64).saturating_mul(rows_in_all as u64), size_of::<T>() as u64)?;
            self.entries.reserve_exact(width * rows_in_all);
            self.width = width;
        } else if width != self.width {
            let message = format!("the rows differ in length: this one has {width}, and the first has {}", self.width);
            return Err(Error::invalid(message, "Give every row the same number of entries.").at(self.height));
        }
        for column in 0..width {
            budget.work(30)?;
            self.entries.push(entry(column).map_err(|error| error.at(column).at(self.height))?);
        }
        self.height += 1;
        Ok(())
    }

    fn push_cells(&mut self, cells: &[&str], rows_in_all: usize, reader: &Reader) -> Result<(), Error> {
        let mut json = Json::String(String::new());
        self.push_row(cells.len(), rows_in_all, reader.budget, |column| {
            table::refuse_unclear_cell(cells[column], reader)?;
            if let Json::String(text) = &mut json {
                text.clear();
                text.push_str(cells[column]);
            }
            T::read(&json, reader)
        })
    }
}

impl<T: Value> Value for Matrix<T> {
    const KIND: Kind = Kind::List(&Kind::List(&T::KIND));

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut matrix = Matrix::new(0, 0, Vec::new());
        match json {
            Json::Array(rows) => {
                for (index, row) in rows.iter().enumerate() {
                    match row {
                        Json::Array(items) => {
                            matrix.push_row(items.len(), rows.len(), reader.budget, |at| T::read(&items[at], reader))?
                        }
                        Json::String(text) => matrix.push_cells(&table::row(text), rows.len(), reader)?,
                        other => return Err(expected("a row", "[[1, 2], [3, 4]]", other).at(index)),
                    }
                }
            }
            Json::String(text) => match table::read(text, reader)? {
                Table::Rows { rows, layout } => {
                    for (index, row) in rows.iter().enumerate() {
                        matrix.push_cells(
                            &layout.entries(row).map_err(|error| error.at(index))?,
                            rows.len(),
                            reader,
                        )?;
                    }
                }
                Table::Named { order, entry } => {
                    for row in 0..order {
                        matrix.push_row(order, order, reader.budget, |at| T::read(&entry(row, at), reader))?;
                    }
                }
            },
            _ => return Err(expected("a matrix", "[[1, 2], [3, 4]]", json)),
        }
        Ok(matrix)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.rows().map(|row| T::write_list(row, budget)).collect()
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": {"type": "array", "items": T::schema()}, "x-kind": "matrix"})
    }
}
