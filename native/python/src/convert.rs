//! Between Python's values and JSON. Large integers cross in binary, since Python limits their decimal form.

use jacobian_values::json::{MAX_DEPTH, MAX_EXACT_NUMBER};
use jacobian_values::{Budget, Bytes, Integer, Json, Object, Problem, Reader, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};

/// `adapt` turns any other object into simpler ones.
pub fn from_python(arguments: &Bound<PyDict>, adapt: &Bound<PyAny>) -> PyResult<Object> {
    // The runtime states the exact limit. This one only keeps a list that holds itself off the stack.
    object(arguments, adapt, 2 * MAX_DEPTH)
}

fn refusal(problem: impl Into<Problem>) -> PyErr {
    PyValueError::new_err(problem.into().to_string())
}

fn object(fields: &Bound<PyDict>, adapt: &Bound<PyAny>, room: usize) -> PyResult<Object> {
    let field = |(key, field): (Bound<PyAny>, Bound<PyAny>)| match value(&key, adapt, room)? {
        Json::String(name) => Ok((name, value(&field, adapt, room)?)),
        Json::Number(name) => Ok((name.to_string(), value(&field, adapt, room)?)),
        _ => Err(PyTypeError::new_err("a key must be a name or a number")),
    };
    fields.copy()?.iter().map(field).collect()
}

fn value(given: &Bound<PyAny>, adapt: &Bound<PyAny>, room: usize) -> PyResult<Json> {
    let too_deep =
        || PyValueError::new_err(format!("the payload is nested deeper than the limit of {MAX_DEPTH} levels"));
    let room = room.checked_sub(1).ok_or_else(too_deep)?;
    if let Ok(truth) = given.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if given.is_instance_of::<PyInt>() {
        match given.extract::<i64>() {
            Ok(small) if small.unsigned_abs() <= MAX_EXACT_NUMBER => Ok(small.into()),
            _ => given.extract::<Integer>()?.write(&Budget::unlimited()).map_err(refusal),
        }
    } else if let Ok(text) = given.cast::<PyString>() {
        Ok(text.to_cow()?.into())
    } else if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
        given.try_iter()?.map(|item| value(&item?, adapt, room)).collect()
    } else if let Ok(fields) = given.cast::<PyDict>() {
        object(fields, adapt, room).map(Json::Object)
    } else if let Ok(bytes) = given.cast::<PyBytes>() {
        Ok(Bytes(bytes.as_bytes().to_vec()).to_json())
    } else if given.is_none() {
        Ok(Json::Null)
    } else {
        value(&adapt.call1((given,))?, adapt, room)
    }
}

type Converted<'py> = PyResult<Bound<'py, PyAny>>;

fn build<'py>(py: Python<'py>, json: &Json, string: &impl Fn(&Json, &str) -> Converted<'py>) -> Converted<'py> {
    match json {
        Json::Null => Ok(py.None().into_bound(py)),
        Json::Bool(truth) => truth.into_bound_py_any(py),
        Json::Number(number) => number.as_i64().into_bound_py_any(py),
        Json::String(text) => string(json, text),
        Json::Array(items) => {
            items.iter().map(|item| build(py, item, string)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Json::Object(fields) => {
            let dictionary = PyDict::new(py);
            fields.iter().try_for_each(|(name, field)| dictionary.set_item(name, build(py, field, string)?))?;
            Ok(dictionary.into_any())
        }
    }
}

pub fn to_python<'py>(py: Python<'py>, json: &Json) -> Converted<'py> {
    build(py, json, &|_, text| text.into_bound_py_any(py))
}

/// As [`to_python`], with each canonical integer as an `int` and each fraction as `fraction(numerator, denominator)`.
pub fn with_numbers<'py>(json: &Json, fraction: &Bound<'py, PyAny>) -> Converted<'py> {
    let (py, budget) = (fraction.py(), Budget::unlimited());
    let reader = Reader::canonical(&budget);
    let natural = |digits: &str| {
        digits.starts_with(|c| matches!(c, '1'..='9')) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let whole = |text: &str| text == "0" || natural(text.strip_prefix('-').unwrap_or(text));
    let integer = |json: &Json| Integer::read(json, &reader).map_err(refusal);
    build(py, json, &|json, text| match text.split_once('/') {
        None if whole(text) => match text.parse::<i64>() {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => integer(json)?.into_bound_py_any(py),
        },
        Some((above, below)) if whole(above) && natural(below) => {
            fraction.call1((integer(&above.into())?, integer(&below.into())?))
        }
        _ => text.into_bound_py_any(py),
    })
}
