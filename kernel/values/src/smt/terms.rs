//! The arena of well-sorted terms. A term comes after its arguments, and equal terms have one number.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Op, Sort};
use crate::{Budget, Error, Rational, Stop, shortened};

pub type Term = u32;

type Arguments = SmallVec<[Term; 4]>;

/// Gives the value of a declared symbol or a parameter at these arguments.
type Interpretation<'a> = dyn FnMut(Op, &[&Rational]) -> Result<Rational, Error> + 'a;

#[derive(Clone)]
pub struct Symbol {
    pub name: String,
    pub parameters: Vec<Sort>,
    pub sort: Sort,
}

#[derive(Clone)]
struct Node {
    op: Op,
    arguments: Arguments,
    sort: Sort,
    /// Its place among the numbers, if it has one value in all models.
    constant: Option<u32>,
    /// Those of the flags below that hold of it or of a subterm.
    flags: u8,
}

const PARAMETER: u8 = 1;
const NONLINEAR: u8 = 2;
const ZERO_DIVISOR: u8 = 4;

#[derive(Clone, Default)]
pub struct Terms {
    pub symbols: Vec<Symbol>,
    pub sort_names: Vec<String>,
    nodes: Vec<Node>,
    known: FxHashMap<(Op, Arguments), Term>,
    numbers: Vec<Rational>,
    known_numbers: FxHashMap<Rational, u32>,
}

impl Terms {
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn op(&self, term: Term) -> Op {
        self.nodes[term as usize].op
    }

    #[inline]
    pub fn arguments(&self, term: Term) -> &[Term] {
        &self.nodes[term as usize].arguments
    }

    /// The arguments, if the operator is this one.
    #[inline]
    pub fn parts(&self, op: Op, term: Term) -> Option<&[Term]> {
        (self.op(term) == op).then(|| self.arguments(term))
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.nodes[term as usize].sort
    }

    /// The value of a term without symbols. False and true are 0 and 1.
    pub fn constant(&self, term: Term) -> Option<&Rational> {
        Some(&self.numbers[self.nodes[term as usize].constant? as usize])
    }

    pub fn has_parameter(&self, term: Term) -> bool {
        self.nodes[term as usize].flags & PARAMETER != 0
    }

    pub(super) fn is_nonlinear(&self, term: Term) -> bool {
        self.nodes[term as usize].flags & NONLINEAR != 0
    }

    pub(super) fn divides_by_zero(&self, term: Term) -> bool {
        self.nodes[term as usize].flags & ZERO_DIVISOR != 0
    }

    pub fn sort_name(&self, sort: Sort) -> &str {
        match sort {
            Sort::Bool => "Bool",
            Sort::Int => "Int",
            Sort::Real => "Real",
            Sort::Declared(index) => &self.sort_names[index as usize],
        }
    }

    fn place(&mut self, number: Rational) -> u32 {
        self.known_numbers.get(&number).copied().unwrap_or_else(|| {
            let place = self.numbers.len() as u32;
            self.numbers.push(number.clone());
            self.known_numbers.insert(number, place);
            place
        })
    }

    pub(super) fn number(&mut self, number: Rational, budget: &Budget) -> Result<Term, Error> {
        let op = Op::Number(self.place(number));
        self.make(op, &[], budget)
    }

    /// The only way to a new term, so the only sort check.
    pub(super) fn make(&mut self, op: Op, arguments: &[Term], budget: &Budget) -> Result<Term, Error> {
        let key = (op, Arguments::from_slice(arguments));
        budget.work(100 + 10 * arguments.len())?;
        if let Some(term) = self.known.get(&key) {
            return Ok(*term);
        }
        let sort = match op {
            Op::Number(place) if self.numbers[place as usize].is_integer() => Sort::Int,
            Op::Number(_) => Sort::Real,
            Op::Parameter(_, sort) => sort,
            Op::Symbol(index) => {
                let Symbol { name, parameters, sort } = &self.symbols[index as usize];
                self.require_fit(name, parameters, arguments).map(|()| *sort)?
            }
            _ => {
                let sorts: Vec<_> = arguments.iter().map(|term| self.sort(*term)).collect();
                op.sort(&sorts).ok_or_else(|| self.misfit(op.name(), arguments, ""))?
            }
        };
        let constants: Vec<_> = arguments.iter().filter_map(|term| self.constant(*term)).collect();
        let own_flags = match op {
            Op::Parameter(..) => PARAMETER,
            Op::Times if constants.len() + 1 < arguments.len() => NONLINEAR,
            Op::Quotient | Op::Div | Op::Mod => match self.constant(arguments[1]) {
                None => NONLINEAR,
                Some(divisor) => ZERO_DIVISOR * u8::from(divisor.is_zero()),
            },
            _ => 0,
        };
        let flags = arguments.iter().fold(own_flags, |flags, term| flags | self.nodes[*term as usize].flags);
        let value = if constants.len() == arguments.len() { op.value(&constants, budget)? } else { None };
        let constant = if let Op::Number(place) = op { Some(place) } else { value.map(|value| self.place(value)) };
        if self.nodes.len() == self.nodes.capacity() {
            // This also keeps the count of terms far below 2^32.
            budget.allocate(self.nodes.len() as u64, 4 * size_of::<Node>() as u64)?;
        }
        let term = self.nodes.len() as Term;
        self.nodes.push(Node { op, arguments: key.1.clone(), sort, constant, flags });
        self.known.insert(key, term);
        Ok(term)
    }

    fn spell_sorts(&self, sorts: &mut dyn Iterator<Item = Sort>) -> String {
        shortened(&sorts.take(40).map(|sort| self.sort_name(sort)).collect::<Vec<_>>().join(" "), 80)
    }

    pub(super) fn misfit(&self, name: &str, arguments: &[Term], fix: &str) -> Error {
        let sorts = self.spell_sorts(&mut arguments.iter().map(|term| self.sort(*term)));
        Error::invalid(format!("`{}` cannot take arguments of the sorts ({sorts})", shortened(name, 40)), fix)
    }

    pub(super) fn require_fit(&self, name: &str, parameters: &[Sort], arguments: &[Term]) -> Result<(), Error> {
        let fits = |(term, sort): (&Term, &Sort)| self.sort(*term).fits(*sort);
        if arguments.len() == parameters.len() && arguments.iter().zip(parameters).all(fits) {
            return Ok(());
        }
        Err(self.misfit(name, arguments, &format!("It takes ({}).", self.spell_sorts(&mut parameters.iter().copied()))))
    }

    /// The roots, and the arguments of each term met that `enters` allows. Each comes once, in rising order.
    pub fn below(&self, roots: &[Term], enters: &dyn Fn(Term) -> bool, budget: &Budget) -> Result<Vec<Term>, Stop> {
        let mut waiting = BinaryHeap::<u64>::new();
        roots.iter().for_each(|root| waiting.push((*root).into()));
        let mut met = Vec::new();
        while let Some(term) = waiting.pop().map(|term| term as Term) {
            budget.work(50)?;
            if met.last() != Some(&term) {
                met.push(term);
                self.arguments(term).iter().filter(|_| enters(term)).for_each(|part| waiting.push((*part).into()));
            }
        }
        met.reverse();
        Ok(met)
    }

    /// Puts each of `values` for the parameter of its position, all at once.
    pub fn substitute(&mut self, body: Term, values: &[Term], budget: &Budget) -> Result<Term, Error> {
        let order = self.below(&[body], &|term| self.has_parameter(term), budget)?;
        let mut images: Vec<Term> = Vec::with_capacity(order.len());
        for &term in &order {
            images.push(match self.op(term) {
                Op::Parameter(position, sort) => match values.get(position as usize) {
                    Some(value) if self.sort(*value).fits(sort) => *value,
                    _ => return Err(Error::invalid("an argument is missing, or does not fit its parameter", "")),
                },
                op if self.has_parameter(term) => {
                    let image = |part: &Term| images[order.partition_point(|other| other < part)];
                    self.make(op, &self.arguments(term).iter().map(image).collect::<Vec<_>>(), budget)?
                }
                _ => term,
            });
        }
        Ok(images[order.len() - 1])
    }

    /// The value of each root. False and true are 0 and 1, and an element of a declared sort is any number.
    pub fn evaluate(
        &self,
        roots: &[Term],
        meaning: &mut Interpretation,
        budget: &Budget,
    ) -> Result<Vec<Rational>, Error> {
        let order = self.below(roots, &|term| self.constant(term).is_none(), budget)?;
        let place = |term: &Term| order.partition_point(|other| other < term);
        let mut values = Vec::with_capacity(order.len());
        for &term in &order {
            let arguments = || self.arguments(term).iter().map(|part| &values[place(part)]).collect::<Vec<_>>();
            let value = match (self.constant(term), self.op(term)) {
                (Some(constant), _) => constant.clone(),
                (_, op @ (Op::Symbol(_) | Op::Parameter(..))) => meaning(op, &arguments())?,
                (_, op) => op.value(&arguments(), budget)?.ok_or_else(|| Error::invalid("a divisor is zero", ""))?,
            };
            values.push(value);
        }
        Ok(roots.iter().map(|root| values[place(root)].clone()).collect())
    }
}
