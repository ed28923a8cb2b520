//! Laws in finite algebras.

mod census;
mod least;

use std::collections::BTreeMap;

use jacobian_values::universal_algebra::{Algebra, Clause, Laws, Theory, settle_names};
use jacobian_values::{Budget, Bytes, Error, Integer, Stop, Variables, fields};

use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[&MODEL, &COUNTERMODEL, &MODELS];

/// The values that an entry may still have are the bits of one word.
pub const MAX_ORDER: u32 = 64;

pub type Assignment = BTreeMap<String, u32>;

fields! {
    pub struct Candidate {
        /// The rows of one binary operation on 0, …, n - 1, or a table for each symbol: {"*": rows, "'": list, "e": 0}.
        table: Algebra,
        /// Such as ["(x*y)*z = x*(y*z)", "e*x = x", "x'*x = e"].
        laws: Laws,
        /// Names that are constants. `e`, `0` and `1` need no listing.
        constants: Option<Vec<String>>,
        /// Names that are variables. Small letters other than `e` need no listing.
        variables: Variables,
    } => settle_candidate;

    pub struct Verdict {
        value: bool,
        /// A law that fails.
        law: Option<String>,
        /// Values of its variables at which it fails.
        assignment: Option<Assignment>,
    }

    pub struct Implication {
        /// Such as ["(x*y)*z = x*(y*z)", "e*x = x", "x'*x = e"].
        laws: Laws,
        /// The law that should fail, such as "x*y = y*x". Of several, one should.
        target: Laws,
        /// Names that are constants. `e`, `0` and `1` need no listing.
        constants: Option<Vec<String>>,
        /// Names that are variables. Small letters other than `e` need no listing.
        variables: Variables,
    } => settle_implication;

    pub struct Countermodel {
        /// Rows if the only operation is binary, and otherwise a table for each symbol.
        value: Algebra,
        /// Values of the target's variables at which it fails.
        assignment: Assignment,
    }

    pub struct Variety {
        /// Such as ["(x*y)*z = x*(y*z)"]. The operations are those that occur, so "x*y = x*y" gives all magmas.
        laws: Laws,
        /// The number of elements, from 1 to 64.
        order: u32,
        /// The most tables to list, 10,000 by default. All are counted.
        limit: Option<u32>,
        /// Names that are constants. `e`, `0` and `1` need no listing.
        constants: Option<Vec<String>>,
        /// Names that are variables. Small letters other than `e` need no listing.
        variables: Variables,
    } => settle_variety;

    pub struct Models {
        /// One of each isomorphism class, as far as the limit.
        value: Vec<Algebra>,
        /// The number of isomorphism classes.
        count: Integer,
    }

    pub struct Cases { cases: Option<Bytes> }
}

fn settle_candidate(Candidate { table, laws, constants, variables }: &mut Candidate) -> Result<(), Error> {
    // A name that has a table is a variable only if the caller says so.
    constants.get_or_insert_default().extend(table.names().filter(|name| variables.position(name).is_none()).cloned());
    settle_names(laws, &Laws::default(), constants, variables)
}

fn settle_implication(Implication { laws, target, constants, variables }: &mut Implication) -> Result<(), Error> {
    if target.is_empty() {
        return Err(Error::invalid("there is no target", "Send a law, such as \"x*y = y*x\".").at("target"));
    }
    settle_names(laws, target, constants, variables)
}

fn settle_variety(Variety { laws, order, limit, constants, variables }: &mut Variety) -> Result<(), Error> {
    if !(1..=MAX_ORDER).contains(order) {
        return Err(Error::invalid("the order is not from 1 to the limit of 64", "").at("order"));
    }
    if laws.is_empty() {
        return Err(Error::invalid("no law names an operation", "For all magmas, send \"x*y = x*y\".").at("laws"));
    }
    limit.get_or_insert(10_000);
    settle_names(laws, &Laws::default(), constants, variables)
}

pub static MODEL: Relation<Candidate, Verdict, ()> = Relation {
    statement: Statement {
        id: "universal_algebra.model",
        version: 1,
        claim: "The algebra {table} satisfies {laws}{, with the constants ?constants}.",
        scope: "This algebra only.",
        truth: Truth::Decides { if_true: Method::Exhaustion, if_false: Method::Witness },
    },
    checker: Checker::Plain(|Candidate { table, laws, variables, .. }, verdict, (), budget| {
        let theory = Theory::new(laws, &Laws::default(), variables, budget)?;
        let tables = Tables { order: table.order(), entries: table.tables(&theory.operations)? };
        match verdict {
            Verdict { value: true, law: None, assignment: None } => tables.require_laws(&theory.laws, budget),
            Verdict { value: false, law: Some(text), assignment: Some(assignment) } => {
                let fails = theory.laws.iter().any(|law| law.text == *text && tables.breaks(law, assignment));
                require(fails, "no such law fails at the assignment")
            }
            _ => Err(Refusal::wrong("false needs a law and an assignment, and true neither")),
        }
    }),
};

pub static COUNTERMODEL: Relation<Implication, Countermodel, ()> = Relation {
    statement: Statement {
        id: "universal_algebra.countermodel",
        version: 1,
        claim: "Every algebra that satisfies {laws} satisfies {target}{, with the constants ?constants}.",
        scope: "These laws only. That no smaller countermodel exists is not checked.",
        truth: Truth::Refutes(Method::Exhaustion),
    },
    checker: Checker::Plain(|Implication { laws, target, variables, .. }, answer, (), budget| {
        let theory = Theory::new(laws, target, variables, budget)?;
        let tables = Tables::of(&answer.value, &theory)?;
        let fails = theory.target.iter().any(|law| tables.breaks(law, &answer.assignment));
        require(fails, "the target does not fail at the assignment")?;
        tables.require_laws(&theory.laws, budget)
    }),
};

pub static MODELS: Relation<Variety, Models, Cases> = Relation {
    statement: Statement {
        id: "universal_algebra.models",
        version: 1,
        claim: "Up to isomorphism, {count} algebras of order {order} satisfy {laws}{, with the constants ?constants}. \
            Those listed are distinct ones.",
        scope: "This order only. An isomorphism keeps every operation and constant, so mirror images may count twice.",
        truth: Truth::Confirms(Method::Exhaustion),
    },
    checker: Checker::Plain(census::check),
};

/// Whether the law is false where the first slots hold its variables, which needs every entry that it reads.
fn is_false(law: &Clause, slots: &mut Vec<usize>, order: usize, entry: impl Fn(usize, usize) -> Option<usize>) -> bool {
    slots.truncate(law.variables.len());
    for step in &law.steps {
        let index = step.arguments.iter().fold(0, |index, slot| index * order + slots[*slot]);
        let Some(value) = entry(step.operation, index) else { return false };
        slots.push(value);
    }
    law.literals.iter().all(|literal| (slots[literal.slots[0]] == slots[literal.slots[1]]) != literal.are_equal)
}

/// A whole table for each operation of a theory.
#[derive(PartialEq)]
struct Tables<'a> {
    order: usize,
    entries: Vec<&'a [u32]>,
}

impl<'a> Tables<'a> {
    fn of(algebra: &'a Algebra, theory: &Theory) -> Checked<Self> {
        require(algebra.operation_count() <= theory.operations.len(), "an algebra has an operation too many")?;
        Ok(Tables { order: algebra.order(), entries: algebra.tables(&theory.operations)? })
    }

    fn is_false(&self, law: &Clause, slots: &mut Vec<usize>) -> bool {
        is_false(law, slots, self.order, |operation, index| Some(self.entries[operation][index] as usize))
    }

    fn breaks(&self, law: &Clause, assignment: &Assignment) -> bool {
        let values = law.variables.iter().filter_map(|name| assignment.get(name)).map(|value| *value as usize);
        let mut slots: Vec<_> = values.filter(|value| *value < self.order).collect();
        slots.len() == law.variables.len() && slots.len() == assignment.len() && self.is_false(law, &mut slots)
    }

    fn holds(&self, law: &Clause, budget: &Budget) -> Result<bool, Stop> {
        let mut slots = vec![0; law.variables.len()];
        while !self.is_false(law, &mut slots) {
            budget.work(5 * (slots.len() + law.literals.len()))?;
            let counter = &mut slots[..law.variables.len()];
            let Some(place) = counter.iter().rposition(|value| value + 1 < self.order) else { return Ok(true) };
            counter[place] += 1;
            counter[place + 1..].fill(0);
        }
        Ok(false)
    }

    fn require_laws(&self, laws: &[Clause], budget: &Budget) -> Checked {
        laws.iter().try_for_each(|law| require(self.holds(law, budget)?, "a law fails in the algebra"))
    }
}
