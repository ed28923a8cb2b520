//! The evaluator of searches. A loop over integers runs in columns where it can.

use std::ops::Range;

use jacobian_values::claim::{Datum, Domain, Items, MAX_ITEMS, Op, Program, Term, elementary, is_undecided, undefined};
use jacobian_values::{Budget, Error, Polynomial};

use super::columns::{self, Swept};
use super::space::{Order, Space};
use super::{Classes, Shortcut};

pub trait Calls {
    fn call(&mut self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Datum, Error>;

    /// What the site does to words, if it need not be asked.
    fn shortcut(&self, _site: usize) -> Option<Shortcut> {
        None
    }
}

pub struct Machine<'a> {
    pub(super) program: &'a Program,
    pub(super) values: Vec<Datum>,
    calls: &'a mut dyn Calls,
    pub(super) classes: &'a Classes<'a>,
    pub(super) budget: &'a Budget,
    /// Nodes evaluated since work was last charged.
    pub(super) steps: usize,
    pub(super) shortcuts: Vec<Option<Shortcut>>,
}

/// A shorter run of a loop is quicker case by case.
pub(super) const LEAST_BLOCK: u64 = 8;
pub(super) const BLOCK: u64 = 512;

const FIRST_CASES: usize = 64;

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, calls: &'a mut dyn Calls, classes: &'a Classes<'a>, budget: &'a Budget) -> Self {
        let shortcuts = (0..program.sites.len()).map(|site| calls.shortcut(site)).collect();
        Machine {
            program,
            shortcuts,
            values: vec![Datum::None; program.variables.len()],
            calls,
            classes,
            budget,
            steps: 0,
        }
    }

    #[inline]
    pub(super) fn charge(&mut self) -> Result<(), Error> {
        Ok(self.budget.work(10 + 6 * std::mem::take(&mut self.steps))?)
    }

    #[inline]
    pub fn value(&mut self, term: &Term) -> Result<Datum, Error> {
        match term.op {
            Op::Word(word) => Ok(Datum::Word(word)),
            Op::Variable(variable) => Ok(self.values[variable].clone()),
            Op::Chain(_) | Op::Power | Op::Apply(_) | Op::Call(_) => {
                self.word(term).map_or_else(|| self.compound(term), |word| Ok(Datum::Word(word)))
            }
            _ => self.compound(term),
        }
    }

    fn compound(&mut self, term: &Term) -> Result<Datum, Error> {
        let (parts, budget) = (&term.parts[..], self.budget);
        self.steps += parts.len();
        match (&term.op, parts) {
            (Op::Chain(operators), [first, rest @ ..]) => {
                let first = self.value(first)?;
                operators
                    .iter()
                    .zip(rest)
                    .try_fold(first, |left, (operator, part)| left.combine(*operator, &self.value(part)?, budget))
            }
            (Op::Power, [base, exponent]) => self.value(base)?.power(&self.value(exponent)?, budget),
            (Op::Index, [list, index]) => self.value(list)?.at(&self.value(index)?, budget),
            (Op::Call(site), [only]) => {
                let arguments = [self.value(only)?];
                self.calls.call(*site, &arguments, budget)
            }
            (Op::Call(site), [left, right]) => {
                let arguments = [self.value(left)?, self.value(right)?];
                self.calls.call(*site, &arguments, budget)
            }
            (Op::If, [condition, yes, no]) => {
                let branch = if self.truth(condition)? { yes } else { no };
                self.value(branch)
            }
            (
                Op::Compare(_) | Op::In | Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff | Op::ForAll | Op::Exists,
                _,
            ) => self.truth(term).map(Datum::Truth),
            _ => self.rare(term),
        }
    }

    #[inline(never)]
    fn rare(&mut self, term: &Term) -> Result<Datum, Error> {
        let budget = self.budget;
        self.charge()?;
        if matches!(term.op, Op::Comprehension | Op::Domain(_)) {
            return self.list(term);
        }
        let mut values = term.parts.iter().map(|part| self.value(part)).collect::<Result<Vec<_>, _>>()?;
        Ok(match (&term.op, &values[..]) {
            (Op::Negative, [operand]) => operand.negative(budget)?,
            (Op::Factorial, [operand]) => operand.factorial(budget)?,
            (Op::Set, [list]) => list.set(budget)?,
            (Op::Field(name), [record]) => record.field(name, budget)?,
            (Op::Call(site), arguments) => self.calls.call(*site, arguments, budget)?,
            (Op::List, _) => Datum::list(values, budget)?,
            (Op::Let, _) => values.pop().unwrap_or_default(),
            (Op::Define(variable), _) => std::mem::replace(&mut self.values[*variable], values.remove(0)),
            (Op::Apply(function), _) => {
                let function = &self.program.functions[*function];
                function.parameters.iter().zip(values).for_each(|(parameter, value)| self.values[*parameter] = value);
                self.value(&function.body)?
            }
            (Op::Truth(truth), _) => Datum::Truth(*truth),
            (Op::Integer(integer), _) => integer.clone().into(),
            (Op::Text(text), _) => Datum::Text(text.clone().into()),
            (Op::Indeterminate(name), _) => Datum::Polynomial(Polynomial::variable(name).into()),
            (Op::Infinity, _) => Datum::Infinity,
            _ => Datum::None,
        })
    }

    #[inline]
    pub fn truth(&mut self, term: &Term) -> Result<bool, Error> {
        self.word_truth(term).map_or_else(|| self.logic(term), Ok)
    }

    fn logic(&mut self, term: &Term) -> Result<bool, Error> {
        self.steps += term.parts.len();
        match (&term.op, &term.parts[..]) {
            (Op::Compare(comparators), [first, rest @ ..]) => {
                let mut last = self.value(first)?;
                for (comparator, part) in comparators.iter().zip(rest) {
                    let before = std::mem::replace(&mut last, self.value(part)?);
                    if !before.compare(*comparator, &last, self.budget)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (Op::And, parts) => parts.iter().try_fold(true, |all, part| Ok(all && self.truth(part)?)),
            (Op::Or, parts) => parts.iter().try_fold(false, |any, part| Ok(any || self.truth(part)?)),
            (Op::Not, [part]) => Ok(!self.truth(part)?),
            (Op::Implies, [premise, consequence]) => {
                if self.truth(premise)? {
                    self.truth(consequence)
                } else {
                    Ok(true)
                }
            }
            (Op::Iff, [left, right]) => Ok(self.truth(left)? == self.truth(right)?),
            (Op::In, [item, domain]) => self.is_in(item, domain),
            (Op::ForAll, [binders @ .., body]) => Ok(!self.finds(binders, body, false)?),
            (Op::Exists, [binders @ .., body]) => self.finds(binders, body, true),
            _ => self.value(term)?.truth(),
        }
    }

    fn is_in(&mut self, item: &Term, domain: &Term) -> Result<bool, Error> {
        let item = self.value(item)?;
        let Some(kind) = domain.domain().filter(|kind| kind.has_numbers()) else {
            return self.value(domain)?.contains(&item, self.budget);
        };
        let ends = domain.parts.iter().map(|end| self.value(end)?.integer()).collect::<Result<Vec<_>, _>>()?;
        self.budget.work(100)?;
        let Some(integer) = item.number()?.into_owned().into_integer() else { return Ok(kind == Domain::Rationals) };
        match kind {
            Domain::Primes(site) => self.calls.call(site, &[integer.into()], self.budget)?.truth(),
            Domain::Naturals => Ok(integer >= 0.into()),
            _ => Ok(ends.first().is_none_or(|low| *low <= integer) && ends.get(1).is_none_or(|high| integer <= *high)),
        }
    }

    #[inline]
    pub(super) fn admits(&mut self, binder: &Term) -> Result<bool, Error> {
        binder.parts.get(1).map_or(Ok(true), |condition| self.truth(condition))
    }

    /// Nothing where the space skips the index.
    #[inline]
    pub(super) fn member(&mut self, space: &Space, index: u64) -> Result<Option<Datum>, Error> {
        self.charge()?;
        match (space.get(index, self.budget)?, space.sieve) {
            (Some(number), Some(site))
                if !self.calls.call(site, std::slice::from_ref(&number), self.budget)?.truth()? =>
            {
                Ok(None)
            }
            (member, _) => Ok(member),
        }
    }

    /// The binder's condition and the body at each of these indices at once, if columns can hold them.
    pub(super) fn sweep(
        &mut self,
        space: &Space,
        (indices, stride): (Range<u64>, u64),
        binder: &Term,
        body: &Term,
    ) -> Result<Option<Swept>, Error> {
        let Some(words) = space.words(indices, stride) else { return Ok(None) };
        Ok(columns::sweep(self.program, &self.values, binder, body, &words, self.budget)?)
    }

    /// Whether the body is `wanted` in some case.
    fn finds(&mut self, binders: &[Term], body: &Term, wanted: bool) -> Result<bool, Error> {
        let [binder @ Term { op: Op::Bind(variable), .. }, inner @ ..] = binders else {
            return Ok(self.truth(body)? == wanted);
        };
        let mut start = 0;
        // A witness often comes early, and the first few cases on words cost less than setting up the rest.
        if let (Some(Domain::Range), [low, high], []) = (binder.parts[0].domain(), &binder.parts[0].parts[..], inner)
            && let (Some(low), Some(high)) = (self.word(low), self.word(high))
        {
            for word in (low..=high).take(FIRST_CASES) {
                self.values[*variable] = Datum::Word(word);
                match self.word_case(binder, body, wanted) {
                    Some(true) => return Ok(true),
                    Some(false) if word == high => return Ok(false),
                    Some(false) => start += 1,
                    None => break,
                }
            }
        }
        let mut space = Space::new(self, &binder.parts[0], Some(*variable), Order::Natural)?;
        let (mut doubt, in_columns) = (None, inner.is_empty() && columns::may_hold(self.program, binder, body));
        loop {
            let end = space.len_up_to(start + (start * 3).clamp(LEAST_BLOCK - 1, BLOCK))?;
            if start == end {
                break;
            }
            let mut indices = std::mem::replace(&mut start, end)..end;
            if in_columns && end - indices.start >= LEAST_BLOCK {
                match self.sweep(&space, (indices.clone(), 1), binder, body)?.and_then(|swept| swept.count(wanted)) {
                    Some((_, 0)) => indices = 0..0,
                    Some(_) => return Ok(true),
                    None => {}
                }
            }
            for index in indices {
                let Some(member) = self.member(&space, index)? else { continue };
                self.values[*variable] = member;
                match self.admits(binder).and_then(|admits| Ok(admits && self.finds(inner, body, wanted)?)) {
                    Ok(false) => {}
                    Err(error) if is_undecided(&error) => doubt = doubt.or(Some(error)),
                    found => return found,
                }
            }
        }
        let endless = || space.is_endless.then(|| undefined("no case settles a quantifier whose domain is infinite"));
        doubt.or_else(endless).map_or(Ok(false), Err)
    }

    fn list(&mut self, term: &Term) -> Result<Datum, Error> {
        let mut items = Vec::new();
        if term.op != Op::Comprehension {
            let mut space = Space::new(self, term, None, Order::Natural)?;
            if space.is_endless || term.domain().is_some_and(Domain::has_graphs) {
                return Err(undefined("this domain is no list, so only a quantifier can range over it"));
            }
            let length = space.len_up_to(MAX_ITEMS)?;
            for index in 0..if length < MAX_ITEMS { length } else { Err(Items::TOO_MANY)? } {
                items.extend(self.member(&space, index)?);
            }
            return Datum::list(items, self.budget);
        }
        let (binders, element) = term.heads_and_body();
        self.fill(binders, element, &mut items)?;
        let list = Datum::list(items, self.budget)?;
        let has_graphs = binders.iter().any(|binder| binder.parts[0].domain().is_some_and(Domain::has_graphs));
        Ok(if has_graphs { elementary("sorted", &[list], self.budget)?.unwrap_or_default() } else { list })
    }

    fn fill(&mut self, binders: &[Term], element: &Term, items: &mut Vec<Datum>) -> Result<(), Error> {
        let [binder @ Term { op: Op::Bind(variable), .. }, inner @ ..] = binders else {
            return self.value(element).map(|item| items.push(item));
        };
        let mut space = Space::new(self, &binder.parts[0], Some(*variable), Order::Natural)?;
        if space.is_endless {
            return Err(undefined("a list cannot range over an infinite domain"));
        }
        let (mut start, in_columns) = (0, inner.is_empty() && columns::may_hold(self.program, binder, element));
        loop {
            let end = space.len_up_to(start + BLOCK)?;
            let indices = std::mem::replace(&mut start, end)..end;
            if items.len() as u64 > MAX_ITEMS {
                return Err(Items::TOO_MANY.into());
            } else if indices.is_empty() {
                return Ok(());
            } else if in_columns
                && end - indices.start >= LEAST_BLOCK
                && let Some(swept) = self.sweep(&space, (indices.clone(), 1), binder, element)?
            {
                swept.append_to(items);
                continue;
            }
            for index in indices {
                let Some(member) = self.member(&space, index)? else { continue };
                self.values[*variable] = member;
                if self.admits(binder)? {
                    self.fill(inner, element, items)?;
                }
            }
        }
    }
}
