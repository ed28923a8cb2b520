//! What a program means. Each part is evaluated from the left, and one that is undefined leaves its case undecided.

use jacobian_values::claim::{
    Comparator, Datum, Domain, Items, MAX_ITEMS, Op, Term, elementary, is_undecided, undefined,
};
use jacobian_values::{Budget, Error, Json, Object, Polynomial, json};

use super::{Function, Linked};

/// Where the answers to calls come from. A checker's source has each one accepted by its relation's checker.
pub trait Answers {
    fn answer(&mut self, function: &Function, input: &Json) -> Result<Json, Error>;

    /// Whether the evaluator is to compute this function itself, where it can on machine words.
    fn computes(&self, function: &Function) -> Result<bool, Error>;
}

pub struct Evaluator<'a> {
    pub(super) claim: &'a Linked,
    pub(super) values: Vec<Datum>,
    answers: &'a mut dyn Answers,
    /// Equal calls are asked once, so they have equal results.
    known: Object,
    /// The functions whose results were a choice.
    pub(super) chosen: Vec<&'a str>,
    pub(super) budget: &'a Budget,
}

/// Takes one case, and says whether to go on.
pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>) -> Result<bool, Error>;

impl<'a> Evaluator<'a> {
    pub fn new(claim: &'a Linked, answers: &'a mut dyn Answers, budget: &'a Budget) -> Self {
        let values = vec![Datum::None; claim.program.variables.len()];
        Evaluator { claim, values, answers, known: Object::new(), chosen: Vec::new(), budget }
    }

    pub fn truth(&mut self, term: &Term) -> Result<bool, Error> {
        self.value(term)?.truth()
    }

    fn each_value(&mut self, terms: &[Term]) -> Result<Vec<Datum>, Error> {
        let mut values = Vec::with_capacity(terms.len());
        for term in terms {
            values.push(self.value(term)?);
        }
        Ok(values)
    }

    pub fn value(&mut self, term: &Term) -> Result<Datum, Error> {
        let (parts, budget) = (&term.parts[..], self.budget);
        budget.work(10)?;
        match &term.op {
            Op::None | Op::Bind(_) | Op::DefineFunction(_) => Ok(Datum::None),
            Op::Infinity => Ok(Datum::Infinity),
            Op::Truth(truth) => Ok(Datum::Truth(*truth)),
            Op::Word(word) => Ok(Datum::Word(*word)),
            Op::Integer(integer) => Ok(integer.clone().into()),
            Op::Text(text) => Ok(Datum::Text(text.clone().into())),
            Op::Indeterminate(name) => Ok(Datum::Polynomial(Polynomial::variable(name).into())),
            Op::Variable(variable) => Ok(self.values[*variable].clone()),
            Op::Chain(operators) => {
                let mut result = self.value(&parts[0])?;
                for (operator, part) in operators.iter().zip(&parts[1..]) {
                    result = result.combine(*operator, &self.value(part)?, budget)?;
                }
                Ok(result)
            }
            Op::Compare(_) | Op::In | Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff | Op::ForAll | Op::Exists => {
                self.logic(term).map(Datum::Truth)
            }
            Op::If => {
                let branch = if self.truth(&parts[0])? { 1 } else { 2 };
                self.value(&parts[branch])
            }
            Op::Let => parts.iter().try_fold(Datum::None, |_, part| self.value(part)),
            Op::Power => self.value(&parts[0])?.power(&self.value(&parts[1])?, budget),
            Op::Comprehension | Op::Domain(_) => self.collection(term),
            op => {
                let arguments = self.each_value(parts)?;
                self.operation(op, arguments)
            }
        }
    }

    /// Of parts that are all evaluated first.
    fn operation(&mut self, op: &Op, mut arguments: Vec<Datum>) -> Result<Datum, Error> {
        let budget = self.budget;
        match op {
            Op::Negative => arguments[0].negative(budget),
            Op::Factorial => arguments[0].factorial(budget),
            Op::Set => arguments[0].set(budget),
            Op::Index => arguments[0].at(&arguments[1], budget),
            Op::Field(name) => arguments[0].field(name, budget),
            Op::Call(site) => self.call(*site, &arguments),
            Op::Define(variable) => {
                self.values[*variable] = arguments.remove(0);
                Ok(Datum::None)
            }
            Op::Apply(function) => {
                let function = &self.claim.program.functions[*function];
                for (parameter, argument) in function.parameters.iter().zip(arguments) {
                    self.values[*parameter] = argument;
                }
                self.value(&function.body)
            }
            _ => Datum::list(arguments, budget),
        }
    }

    fn logic(&mut self, term: &Term) -> Result<bool, Error> {
        let parts = &term.parts[..];
        Ok(match &term.op {
            Op::Compare(comparators) => {
                let mut left = self.value(&parts[0])?;
                for (comparator, part) in comparators.iter().zip(&parts[1..]) {
                    let right = self.value(part)?;
                    if !left.compare(*comparator, &right, self.budget)? {
                        return Ok(false);
                    }
                    left = right;
                }
                true
            }
            Op::In => {
                let item = self.value(&parts[0])?;
                self.contains(&parts[1], &item)?
            }
            Op::Not => !self.truth(&parts[0])?,
            Op::Implies => !self.truth(&parts[0])? || self.truth(&parts[1])?,
            Op::Iff => self.truth(&parts[0])? == self.truth(&parts[1])?,
            Op::And | Op::Or => {
                let decisive = term.op == Op::Or;
                for part in parts {
                    if self.truth(part)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            _ => {
                let (binders, body) = term.heads_and_body();
                self.settles(binders, body, term.op == Op::Exists)? == (term.op == Op::Exists)
            }
        })
    }

    /// Whether some case gives the body the decisive value. To say no, every case must be visited and decided.
    fn settles(&mut self, binders: &[Term], body: &Term, decisive: bool) -> Result<bool, Error> {
        let Some((binder, inner)) = binders.split_first() else { return Ok(self.truth(body)? == decisive) };
        let (mut is_settled, mut doubt) = (false, None);
        self.each(binder, &mut |evaluator| {
            let outcome =
                evaluator.admits(binder).and_then(|admits| Ok(admits && evaluator.settles(inner, body, decisive)?));
            match outcome {
                Ok(settles) => is_settled = settles,
                Err(error) if is_undecided(&error) => drop(doubt.get_or_insert(error)),
                Err(error) => return Err(error),
            }
            Ok(!is_settled)
        })?;
        match doubt {
            _ if is_settled => Ok(true),
            Some(error) => Err(error),
            None if binder.parts[0].is_endless() => {
                Err(undefined("no case settles a quantifier whose domain is infinite"))
            }
            None => Ok(false),
        }
    }

    /// Whether the binder's condition holds.
    pub(super) fn admits(&mut self, binder: &Term) -> Result<bool, Error> {
        binder.parts.get(1).map_or(Ok(true), |condition| self.truth(condition))
    }

    fn collection(&mut self, term: &Term) -> Result<Datum, Error> {
        let mut items = Vec::new();
        if term.op != Op::Comprehension {
            if term.is_endless() || term.domain().is_some_and(Domain::has_graphs) {
                return Err(undefined("this domain is no list, so only a quantifier can range over it"));
            }
            self.members(term, false, &mut |_, item| push(&mut items, item))?;
            return Datum::list(items, self.budget);
        }
        let (binders, element) = term.heads_and_body();
        self.gather(binders, &mut |evaluator| push(&mut items, evaluator.value(element)?))?;
        let list = Datum::list(items, self.budget)?;
        // The classes of graphs come in no stated order.
        match binders.iter().any(|binder| binder.parts[0].domain().is_some_and(Domain::has_graphs)) {
            true => Ok(elementary("sorted", &[list], self.budget)?.unwrap_or_default()),
            false => Ok(list),
        }
    }

    fn gather(&mut self, binders: &[Term], visit: Visit<'_, 'a>) -> Result<bool, Error> {
        let Some((binder, inner)) = binders.split_first() else { return visit(self) };
        if binder.parts[0].is_endless() {
            return Err(undefined("a list cannot range over an infinite domain"));
        }
        self.each(binder, &mut |evaluator| Ok(!evaluator.admits(binder)? || evaluator.gather(inner, visit)?))
            .map(|()| true)
    }

    fn each(&mut self, binder: &Term, visit: Visit<'_, 'a>) -> Result<(), Error> {
        let Op::Bind(variable) = binder.op else { unreachable!("only binders stand before a body") };
        self.members(&binder.parts[0], self.claim.program.unlabelled.contains(&variable), &mut |evaluator, member| {
            evaluator.values[variable] = member;
            visit(evaluator)
        })
    }

    /// For a list, a set or a domain of numbers.
    pub(super) fn contains(&mut self, domain: &Term, item: &Datum) -> Result<bool, Error> {
        let budget = self.budget;
        let Some(kind) = domain.domain().filter(|kind| kind.has_numbers()) else {
            return self.value(domain)?.contains(item, budget);
        };
        let ends = self.ends(domain)?;
        let number = item.number()?.into_owned();
        let (is_integer, item) = (number.is_integer(), Datum::from(number));
        let at_least = |low: &Datum| Ok::<_, Error>(is_integer && item.compare(Comparator::AtLeast, low, budget)?);
        Ok(match kind {
            Domain::Rationals => true,
            Domain::Integers => is_integer,
            Domain::Naturals => at_least(&Datum::Word(0))?,
            Domain::Primes(site) => is_integer && self.call(site, &[item])?.truth()?,
            _ => {
                at_least(&ends[0])?
                    && item.compare(Comparator::AtMost, ends.get(1).unwrap_or(&Datum::Infinity), budget)?
            }
        })
    }

    pub(super) fn ends(&mut self, range: &Term) -> Result<Vec<Datum>, Error> {
        self.each_value(&range.parts)?.iter().map(|end| end.integer().map(Datum::from)).collect()
    }

    pub(super) fn call(&mut self, site: usize, arguments: &[Datum]) -> Result<Datum, Error> {
        let (claim, budget) = (self.claim, self.budget);
        let name = &claim.program.sites[site].name;
        if let Some(first) = claim.functions[site].first()
            && let Some(result) = first.on_words(arguments)
            && self.answers.computes(first)?
        {
            budget.work(200)?;
            return Ok(result);
        }
        let function = match claim.resolve(site, arguments, budget)? {
            Ok(place) => &claim.functions[site][place],
            Err(result) => return Ok(result),
        };
        budget.work(1000)?;
        if function.has_choice() && !self.chosen.contains(&name.as_str()) {
            self.chosen.push(name);
        }
        let input = function.input(function.payload(arguments, budget)?, budget)?;
        let key = [function.relation.statement().id, &String::from_utf8_lossy(&json::canonical(&input))].concat();
        if !self.known.contains_key(&key) {
            self.known.insert(key.clone(), self.answers.answer(function, &input)?);
        }
        function.result(&self.known[&key], budget)
    }
}

fn push(items: &mut Vec<Datum>, item: Datum) -> Result<bool, Error> {
    items.push(item);
    if items.len() as u64 > MAX_ITEMS { Err(Items::TOO_MANY.into()) } else { Ok(true) }
}
