//! Laws as clauses over the entries of tables.
//!
//! Each subterm gets a table of its own over just its variables, made by putting one term into one argument of another
//! table. A law in k variables then takes about n^(k+2) clauses however deep it is, and subterms of one shape share.

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::universal_algebra::Clause;
use jacobian_values::{Arrange, Budget, Stop};
use rustc_hash::FxHashMap;

use super::advance;

/// A Boolean for each value at each tuple of the slots, which may repeat. Exactly one is true at each tuple.
#[derive(Clone)]
pub struct Function {
    pub first: Literal,
    pub slots: Vec<usize>,
}

/// A literal of a law, at given values of the slots.
enum Atom {
    Variables([usize; 2]),
    Value(Function, usize),
    /// One Boolean at each tuple.
    Table(Function),
}

pub struct Encoding<'a> {
    pub cnf: Cnf,
    order: usize,
    used: Literal,
    /// The first Boolean of each operation's table.
    pub operations: Vec<Literal>,
    shapes: FxHashMap<Vec<usize>, Literal>,
    budget: &'a Budget,
}

impl Function {
    fn index(&self, values: &[usize], order: usize) -> Literal {
        self.slots.iter().fold(0, |index, slot| index * order + values[*slot]) as Literal
    }

    /// The Boolean of the value 0.
    pub fn at(&self, values: &[usize], order: usize) -> Literal {
        self.first + self.index(values, order) * order as Literal
    }
}

fn distinct<'a>(slots: impl IntoIterator<Item = &'a usize>) -> Vec<usize> {
    slots.into_iter().fold(Vec::new(), |mut seen, slot| {
        seen.extend((!seen.contains(slot)).then_some(*slot));
        seen
    })
}

impl<'a> Encoding<'a> {
    pub fn new(order: usize, budget: &'a Budget) -> Self {
        Encoding { cnf: Cnf::default(), order, used: 0, operations: Vec::new(), shapes: FxHashMap::default(), budget }
    }

    /// The first of n^power new Booleans.
    pub fn fresh(&mut self, power: usize) -> Result<Literal, Stop> {
        let count = (self.order as u64).saturating_pow(power as u32);
        self.budget.allocate(count.saturating_add(self.used as u64), 100)?;
        self.used += count as Literal;
        Ok(self.used - count as Literal + 1)
    }

    /// The first Boolean of a table that the solver fills.
    pub fn table(&mut self, arity: usize) -> Result<Literal, Stop> {
        let (first, order) = (self.fresh(arity + 1)?, self.order as Literal);
        for zero in (first..=self.used).step_by(self.order) {
            self.budget.work(10 * self.order * self.order)?;
            self.cnf.push(zero..zero + order);
            (zero..zero + order).for_each(|high| (zero..high).for_each(|low| self.cnf.push([-low, -high])));
        }
        Ok(first)
    }

    /// Calls `add` for all values of these slots. It adds about `clauses` clauses.
    fn for_all(
        &mut self,
        slots: &[usize],
        clauses: usize,
        mut add: impl FnMut(&mut Cnf, &[usize]),
    ) -> Result<(), Stop> {
        let count = (self.order as u64).saturating_pow(slots.len() as u32).saturating_mul(clauses as u64);
        self.budget.allocate(count.saturating_add(self.cnf.clauses().len() as u64), 80)?;
        let mut values = vec![0; slots.iter().max().map_or(0, |last| last + 1)];
        let mut tuple = vec![0; slots.len()];
        loop {
            self.budget.work(20 + 10 * clauses)?;
            slots.iter().zip(&tuple).for_each(|(slot, value)| values[*slot] = *value);
            add(&mut self.cnf, &values);
            if advance(&mut tuple, self.order).is_none() {
                return Ok(());
            }
        }
    }

    /// `outer` with `inner` in place of the slot.
    fn substituted(&mut self, outer: &Function, slot: usize, inner: &Function) -> Result<Function, Stop> {
        let (order, written) = (self.order, || outer.slots.iter().chain(&inner.slots));
        let slots = distinct(written().filter(|other| **other != slot));
        let pattern = written().map(|own| slots.iter().position(|other| other == own).unwrap_or(usize::MAX));
        let shape: Vec<_> = [outer.first as usize, inner.first as usize].into_iter().chain(pattern).collect();
        if let Some(first) = self.shapes.get(&shape) {
            return Ok(Function { first: *first, slots });
        }
        let whole = Function { first: self.fresh(slots.len() + 1)?, slots };
        self.shapes.insert(shape, whole.first);
        self.for_all(&[&whole.slots[..], &[slot]].concat(), 2 * order, |cnf, values| {
            let chosen = inner.at(values, order) + values[slot] as Literal;
            for (from, to) in (outer.at(values, order)..).zip(whole.at(values, order)..).take(order) {
                cnf.push([-chosen, -from, to]);
                cnf.push([-chosen, from, -to]);
            }
        })?;
        Ok(whole)
    }

    /// The function in each slot of the law. A variable that is not given one has none.
    fn functions(&mut self, law: &Clause, given: &[Function]) -> Result<Vec<Option<Function>>, Stop> {
        let mut functions: Vec<_> = (0..law.variables.len()).map(|slot| given.get(slot).cloned()).collect();
        for step in &law.steps {
            let mut function = Function { first: self.operations[step.operation], slots: step.arguments.clone() };
            let arguments = distinct(&step.arguments).into_iter();
            let mut terms: Vec<_> = arguments.filter_map(|slot| Some((slot, functions[slot].as_ref()?))).collect();
            terms.arrange_by_key(|(_, inner)| inner.slots.len());
            for (slot, inner) in terms {
                function = self.substituted(&function, slot, inner)?;
            }
            functions.push(Some(function));
        }
        Ok(functions)
    }

    fn atom(&mut self, functions: &[Option<Function>], [left, right]: [usize; 2]) -> Result<Atom, Stop> {
        let (left, right) = match (&functions[left], &functions[right]) {
            (None, None) => return Ok(Atom::Variables([left, right])),
            (Some(function), None) => return Ok(Atom::Value(function.clone(), right)),
            (None, Some(function)) => return Ok(Atom::Value(function.clone(), left)),
            (Some(left), Some(right)) => (left, right),
        };
        let (order, slots) = (self.order, distinct(left.slots.iter().chain(&right.slots)));
        let table = Function { first: self.fresh(slots.len())?, slots };
        self.for_all(&table.slots, 3 * order, |cnf, values| {
            let equal = table.first + table.index(values, order);
            for (left, right) in (left.at(values, order)..).zip(right.at(values, order)..).take(order) {
                cnf.push([-left, -right, equal]);
                if left != right {
                    cnf.push([-left, right, -equal]);
                    cnf.push([left, -right, -equal]);
                }
            }
        })?;
        Ok(Atom::Table(table))
    }

    pub fn require(&mut self, law: &Clause) -> Result<(), Stop> {
        let (order, functions) = (self.order, self.functions(law, &[])?);
        let variables = Vec::from_iter(0..law.variables.len());
        if let [literal] = law.literals[..]
            && literal.are_equal
            && let [Some(left), Some(right)] = literal.slots.map(|slot| &functions[slot])
        {
            return self.for_all(&variables, 2 * order, |cnf, values| {
                let pairs = (left.at(values, order)..).zip(right.at(values, order)..).take(order);
                for (left, right) in pairs.filter(|(left, right)| left != right) {
                    cnf.push([-left, right]);
                    cnf.push([left, -right]);
                }
            });
        }
        let atoms =
            law.literals.iter().map(|literal| self.atom(&functions, literal.slots)).collect::<Result<Vec<_>, _>>()?;
        self.for_all(&variables, atoms.len(), |cnf, values| {
            let mut clause = Vec::new();
            for (atom, literal) in atoms.iter().zip(&law.literals) {
                let equal = match atom {
                    Atom::Variables([left, right]) if (values[*left] == values[*right]) == literal.are_equal => return,
                    Atom::Variables(_) => continue,
                    Atom::Value(function, slot) => function.at(values, order) + values[*slot] as Literal,
                    Atom::Table(table) => table.first + table.index(values, order),
                };
                clause.push(if literal.are_equal { equal } else { -equal });
            }
            cnf.push(clause);
        })
    }

    /// A Boolean that is true only if the law fails with these constants for its variables.
    pub fn failure(&mut self, law: &Clause, constants: &[Function]) -> Result<Literal, Stop> {
        let (functions, fails) = (self.functions(law, constants)?, self.fresh(0)?);
        for literal in &law.literals {
            let Atom::Table(table) = self.atom(&functions, literal.slots)? else { unreachable!("no variable is left") };
            self.cnf.push([-fails, if literal.are_equal { -table.first } else { table.first }]);
        }
        Ok(fails)
    }
}
