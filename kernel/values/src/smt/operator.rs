//! Sorts, and what each operator takes and gives.

use std::cmp::Ordering;

use num_integer::Integer as _;
use num_traits::{Euclid, Signed};
use rustc_hash::FxHashMap;

use crate::{Budget, Rational, Stop};

/// The integers are a part of the reals, so `to_real` is dropped and `2.0` is `2`. A term of sort `Int` has an integer
/// value in every model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    Int,
    Real,
    Declared(u32),
}

impl Sort {
    pub fn fits(self, wanted: Sort) -> bool {
        self == wanted || (self, wanted) == (Sort::Int, Sort::Real)
    }

    /// The least sort that all of these fit.
    fn common(sorts: &[Sort]) -> Option<Sort> {
        let widest = if sorts.contains(&Sort::Real) { Sort::Real } else { *sorts.first()? };
        sorts.iter().all(|sort| sort.fits(widest)).then_some(widest)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    True,
    False,
    Not,
    And,
    Or,
    Implies,
    Xor,
    Equal,
    Distinct,
    Ite,
    Plus,
    /// Of one argument or two.
    Minus,
    Times,
    Quotient,
    Div,
    Mod,
    Abs,
    AtMost,
    Less,
    AtLeast,
    Greater,
    ToInt,
    IsInt,
    /// Never in a term.
    ToReal,
    /// By its place among the arena's numbers.
    Number(u32),
    /// A declared constant or function.
    Symbol(u32),
    /// A defined function's parameter, by position.
    Parameter(u32, Sort),
}

macro_rules! spellings {
    ($($op:ident $name:literal),*) => {
        impl Op {
            pub fn named(name: &str) -> Option<Op> {
                match name { $($name => Some(Op::$op),)* _ => None }
            }

            /// Empty unless it is built in.
            pub fn name(self) -> &'static str {
                match self { $(Op::$op => $name,)* _ => "" }
            }
        }
    };
}

spellings!(
    True "true", False "false", Not "not", And "and", Or "or", Implies "=>", Xor "xor", Equal "=", Distinct "distinct",
    Ite "ite", Plus "+", Minus "-", Times "*", Quotient "/", Div "div", Mod "mod", Abs "abs", AtMost "<=", Less "<",
    AtLeast ">=", Greater ">", ToInt "to_int", IsInt "is_int", ToReal "to_real"
);

impl Op {
    /// Some logics lack these, so scripts define their own.
    pub(super) fn may_be_redefined(self) -> bool {
        matches!(self, Op::Div | Op::Mod | Op::Abs | Op::ToInt | Op::IsInt | Op::ToReal)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Op::Equal | Op::AtMost | Op::Less | Op::AtLeast | Op::Greater)
    }

    /// The sort of a built-in operator's result, if it takes these arguments.
    pub(super) fn sort(self, arguments: &[Sort]) -> Option<Sort> {
        use {Op::*, Sort::*};
        Some(match (self, arguments.len(), Sort::common(arguments)) {
            (True | False, 0, _) | (Not, 1, Some(Bool)) | (And | Or, 2.., Some(Bool)) => Bool,
            (Implies | Xor, 2, Some(Bool)) | (Equal, 2, Some(_)) | (Distinct, 2.., Some(_)) => Bool,
            (AtMost | Less | AtLeast | Greater, 2, Some(Int | Real)) | (IsInt, 1, Some(Int | Real)) => Bool,
            (Ite, 3, _) if arguments[0] == Bool => Sort::common(&arguments[1..])?,
            (Plus | Times, 2.., Some(sort @ (Int | Real))) | (Minus, 1 | 2, Some(sort @ (Int | Real))) => sort,
            (Abs, 1, Some(sort @ (Int | Real))) => sort,
            (Quotient, 2, Some(Int | Real)) => Real,
            (Div | Mod, 2, Some(Int)) | (ToInt, 1, Some(Int | Real)) => Int,
            _ => return None,
        })
    }

    /// A built-in operator's value, where false and true are 0 and 1. SMT-LIB gives a division by zero none.
    pub(super) fn value(self, arguments: &[&Rational], budget: &Budget) -> Result<Option<Rational>, Stop> {
        let truth = |holds: bool| Rational::from(u8::from(holds));
        let order = |a: &Rational, b: &Rational| -> Result<Ordering, Stop> {
            Ok(a.plus(&-b.clone(), budget)?.numerator().cmp(&0.into()))
        };
        for argument in arguments {
            budget.number(argument.numerator().bits())?;
        }
        Ok(Some(match (self, arguments) {
            (Op::True | Op::And, _) => truth(arguments.iter().all(|a| !a.is_zero())),
            (Op::False | Op::Or, _) => truth(arguments.iter().any(|a| !a.is_zero())),
            (Op::Not, [a]) => truth(a.is_zero()),
            (Op::Implies, [a, b]) => truth(a.is_zero() || !b.is_zero()),
            (Op::Xor, [a, b]) => truth(a != b),
            (Op::Equal, [a, b]) => truth(a == b),
            (Op::Distinct, _) => {
                let mut seen = FxHashMap::<Rational, u32>::default();
                truth(arguments.iter().all(|a| seen.insert((*a).clone(), 0).is_none()))
            }
            (Op::Ite, [condition, a, b]) => if condition.is_zero() { *b } else { *a }.clone(),
            (Op::Plus, _) => arguments.iter().try_fold(truth(false), |sum, a| sum.plus(a, budget))?,
            (Op::Times, _) => arguments.iter().try_fold(truth(true), |product, a| product.times(a, budget))?,
            (Op::Minus, [a]) => -(*a).clone(),
            (Op::Minus, [a, b]) => a.plus(&-(*b).clone(), budget)?,
            (Op::Quotient, [a, b]) => match b.reciprocal() {
                Some(inverse) => a.times(&inverse, budget)?,
                None => return Ok(None),
            },
            (Op::Div, [a, b]) if !b.is_zero() => a.numerator().div_euclid(b.numerator()).into(),
            (Op::Mod, [a, b]) if !b.is_zero() => a.numerator().rem_euclid(b.numerator()).into(),
            (Op::Abs, [a]) if a.numerator().is_negative() => -(*a).clone(),
            (Op::Abs, [a]) => (*a).clone(),
            (Op::AtMost, [a, b]) => truth(order(a, b)?.is_le()),
            (Op::Less, [a, b]) => truth(order(a, b)?.is_lt()),
            (Op::AtLeast, [a, b]) => truth(order(a, b)?.is_ge()),
            (Op::Greater, [a, b]) => truth(order(a, b)?.is_gt()),
            (Op::ToInt, [a]) => a.numerator().div_floor(a.denominator()).into(),
            (Op::IsInt, [a]) => truth(a.is_integer()),
            _ => return Ok(None),
        }))
    }
}
