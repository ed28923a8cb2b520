//! Buchberger's algorithm, with the sugar strategy and Gebauer and Möller's criteria.
//!
//! Most pairs reduce to zero. Over Q each is first reduced modulo a prime, and dropped if it vanishes there.

use dashu_int::IBig;
use jacobian_values::{Arrange, Monomial, Stop};

use super::derivation::{Derivation, Line};
use super::monomials::{Id, Monomials};
use super::reduction::{Reach, Recipe, Reducer, Row};
use super::scalars::{Cancel, Scalars, Words};
use crate::polynomial::sparse::Sparse;

/// A row's image, and the rows that it joins.
type Shadowed = (Row<u64>, Reducer<Words>);

enum Source<T> {
    /// Its numerators, and the denominator by which they are a multiple of its line.
    Generator(Row<T>, IBig),
    Pair(usize, usize),
}

struct Task<T> {
    sugar: u64,
    lead: Id,
    source: Source<T>,
}

pub struct Basis<'a, S: Scalars> {
    pub monomials: Monomials<'a>,
    pub reducer: Reducer<S>,
    pub derivation: &'a mut Derivation,
    /// The same rows modulo a prime, for as long as it divides no lead.
    pub shadow: Option<Reducer<Words>>,
    sugars: Vec<u64>,
    /// The next is last.
    tasks: Vec<Task<S::Value>>,
}

impl<'a, S: Scalars> Basis<'a, S> {
    pub fn new(
        generators: &[Line],
        monomials: Monomials<'a>,
        scalars: S,
        shadow: Option<Words>,
        derivation: &'a mut Derivation,
    ) -> Result<Self, Stop> {
        let (reducer, shadow) = (Reducer::new(scalars), shadow.map(Reducer::new));
        let mut basis = Basis { monomials, reducer, derivation, shadow, sugars: Vec::new(), tasks: Vec::new() };
        for (line, generator) in generators.iter().filter(|(_, generator)| !generator.is_zero()) {
            let row = basis.row(generator, *line)?;
            let (sugar, lead) = (generator.degree(), row.lead());
            basis.tasks.push(Task { sugar, lead, source: Source::Generator(row, generator.denominator.clone()) });
        }
        basis.sort_tasks();
        Ok(basis)
    }

    /// The numerators.
    pub fn row(&mut self, polynomial: &Sparse, line: u32) -> Result<Row<S::Value>, Stop> {
        let budget = self.monomials.budget;
        let term =
            |(monomial, value): &_| Ok((self.monomials.id(monomial)?, self.reducer.scalars.value(value, budget)?));
        let mut terms = polynomial.terms.iter().map(term).collect::<Result<Vec<_>, Stop>>()?;
        terms.arrange_by(|left, right| self.monomials.key(right.0).cmp(self.monomials.key(left.0)));
        let (monomials, coefficients) = terms.into_iter().unzip();
        Ok(Row { monomials, coefficients, line })
    }

    pub fn one(&self) -> Result<S::Value, Stop> {
        self.reducer.scalars.value(&IBig::ONE, self.monomials.budget)
    }

    /// Whether the generators' leads share no variable, so that they are a Gröbner basis already.
    pub fn has_coprime_leads(&self) -> Result<bool, Stop> {
        self.monomials.budget.work(self.tasks.len().saturating_pow(2))?;
        let apart = |(index, task): (usize, &Task<_>)| {
            self.tasks[..index].iter().all(|other| self.monomials.coprime(task.lead, other.lead))
        };
        Ok(self.tasks.iter().enumerate().all(apart))
    }

    /// Does the tasks of the lowest sugar, and says whether any are left.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        let Some(sugar) = self.tasks.last().map(|task| task.sugar) else { return Ok(false) };
        let known = self.reducer.rows.len();
        while let Some(task) = self.tasks.pop_if(|task| task.sugar <= sugar) {
            match task.source {
                Source::Generator(mut row, denominator) => {
                    row.line = self.derivation.scaled(row.line, denominator, IBig::ONE);
                    self.reducer.add(self.one()?, Monomials::ONE, &row, &mut self.monomials)?;
                }
                Source::Pair(first, second) => {
                    if let Some(shadow) = &mut self.shadow {
                        add_pair(shadow, [first, second], task.lead, &mut self.monomials)?;
                        if shadow.finish(Reach::Whole, &mut self.monomials)?.0.monomials.is_empty() {
                            continue;
                        }
                    }
                    add_pair(&mut self.reducer, [first, second], task.lead, &mut self.monomials)?;
                }
            }
            if let Some(row) = self.finish(Reach::Whole)? {
                self.insert(row, task.sugar)?;
            }
        }
        if self.reducer.rows.len() > known {
            self.reduce_tails()?;
        }
        Ok(!self.tasks.is_empty())
    }

    pub fn complete(&mut self) -> Result<(), Stop> {
        while self.advance()? {}
        Ok(())
    }

    /// The sum in hand, with its line in the derivation, unless it reduces to zero.
    pub fn finish(&mut self, reach: Reach) -> Result<Option<Row<S::Value>>, Stop> {
        let (row, recipe) = self.reducer.finish(reach, &mut self.monomials)?;
        Ok((!row.monomials.is_empty()).then(|| Row { line: self.record(recipe), ..row }))
    }

    pub fn record(&mut self, Recipe { parts, divisor }: Recipe<S::Value>) -> u32 {
        let part = |(line, multiplier, factor): (u32, Id, S::Value)| {
            (line, self.monomials.monomial(multiplier), factor.into())
        };
        self.derivation.push(parts.into_iter().map(part), divisor.into())
    }

    fn insert(&mut self, row: Row<S::Value>, sugar: u64) -> Result<(), Stop> {
        let sugar = row.monomials.iter().map(|id| self.monomials.degree(*id)).fold(sugar, u64::max);
        self.update_pairs(row.lead(), sugar)?;
        if let Some((image, mut shadow)) = self.image(&row)? {
            shadow.insert(image, &self.monomials);
            self.shadow = Some(shadow);
        }
        self.reducer.insert(row, &self.monomials);
        self.sugars.push(sugar);
        Ok(())
    }

    /// Takes the shadow, and returns it with the row's image if the prime still serves.
    fn image(&mut self, row: &Row<S::Value>) -> Result<Option<Shadowed>, Stop> {
        let (Some(shadow), budget) = (self.shadow.take(), self.monomials.budget) else { return Ok(None) };
        let residues = row.coefficients.iter().map(|value| shadow.scalars.value(&value.clone().into(), budget));
        let mut coefficients = residues.collect::<Result<Vec<_>, _>>()?;
        if coefficients[0] == 0 {
            return Ok(None);
        }
        shadow.scalars.normalise(&mut coefficients, 0, budget)?;
        Ok(Some((Row { monomials: row.monomials.clone(), coefficients, line: row.line }, shadow)))
    }

    /// Reduced tails keep the coefficients near the size of the answer's.
    fn reduce_tails(&mut self) -> Result<(), Stop> {
        for index in self.rising() {
            let row = &self.reducer.rows[index];
            self.monomials.budget.work(row.monomials.len().saturating_mul(self.reducer.active.len()))?;
            if row.monomials[1..].iter().all(|id| self.reducer.divisor(*id, &self.monomials).is_none()) {
                continue;
            }
            self.reducer.add_own(self.one()?, index, row.lead(), &mut self.monomials)?;
            let row = self.finish(Reach::Tail)?.expect("the lead stays");
            if let Some((image, mut shadow)) = self.image(&row)? {
                shadow.rows[index] = image;
                self.shadow = Some(shadow);
            }
            self.reducer.rows[index] = row;
        }
        Ok(())
    }

    /// The active rows, by rising lead.
    fn rising(&self) -> Vec<usize> {
        let mut active = self.reducer.active.clone();
        active.arrange_by_key(|index| self.monomials.key(self.reducer.rows[*index].lead()));
        active
    }

    fn update_pairs(&mut self, lead: Id, sugar: u64) -> Result<(), Stop> {
        if lead == Monomials::ONE {
            self.tasks.clear();
            return Ok(());
        }
        // Only the lcms of new tasks get numbers, since each takes memory for every variable.
        let (monomials, rows) = (&self.monomials, &self.reducer.rows);
        monomials.budget.work((self.tasks.len() + rows.len()).saturating_mul(50 + monomials.exponents(lead).len()))?;
        let degrees: Vec<_> = rows.iter().map(|row| monomials.lcm_degree(row.lead(), lead)).collect();
        self.tasks.retain(|task| match task.source {
            Source::Pair(i, j) => {
                !monomials.divides(lead, task.lead) || degrees[i].max(degrees[j]) == monomials.degree(task.lead)
            }
            Source::Generator(..) => true,
        });
        let ranked = |&index: &usize| {
            let (own, degree) = (rows[index].lead(), degrees[index]);
            let raised = |sugar: u64, own: Id| sugar + degree - monomials.degree(own);
            ((degree, !monomials.coprime(own, lead), raised(sugar, lead).max(raised(self.sugars[index], own))), index)
        };
        let mut partners: Vec<_> = self.reducer.active.iter().map(ranked).collect();
        partners.arrange_by_key(|(rank, _)| *rank);
        let mut least = Vec::<Id>::new();
        for ((_, overlaps, sugar), index) in partners {
            let own = rows[index].lead();
            self.monomials.budget.work(20 + 4 * least.len())?;
            if !least.iter().any(|other| self.monomials.divides_lcm(*other, own, lead)) {
                least.push(own);
                if overlaps {
                    let source = Source::Pair(index, rows.len());
                    self.tasks.push(Task { sugar, lead: self.monomials.lcm(own, lead)?, source });
                }
            }
        }
        self.sort_tasks();
        Ok(())
    }

    fn sort_tasks(&mut self) {
        let rank = |task: &Task<_>| (task.sugar, self.monomials.key(task.lead));
        self.tasks.arrange_by(|left, right| rank(right).cmp(&rank(left)));
    }

    /// The row divided by its coefficient at `lead`.
    pub fn monic(&mut self, row: &Row<S::Value>, lead: Id) -> Line {
        let place = row.monomials.iter().position(|id| *id == lead).expect("the lead occurs");
        let denominator: IBig = row.coefficients[place].clone().into();
        let term =
            |(id, value): (&Id, &S::Value)| (self.monomials.monomial(*id), value.clone().into() * denominator.sign());
        let mut terms: Vec<(Monomial, IBig)> = row.monomials.iter().zip(&row.coefficients).map(term).collect();
        terms.arrange_by(|left, right| right.0.cmp(&left.0));
        let line = self.derivation.scaled(row.line, IBig::ONE, denominator.clone());
        (line, Sparse { terms, denominator: denominator.sign() * denominator })
    }

    /// The active rows made monic, by falling lead.
    pub fn lines(&mut self) -> Vec<Line> {
        let rows: Vec<_> = self.rising().into_iter().rev().map(|index| self.reducer.rows[index].clone()).collect();
        rows.iter().map(|row| self.monic(row, row.lead())).collect()
    }
}

fn add_pair<S: Scalars>(
    reducer: &mut Reducer<S>,
    [first, second]: [usize; 2],
    lead: Id,
    monomials: &mut Monomials,
) -> Result<(), Stop> {
    let [left, right] = [first, second].map(|index| &reducer.rows[index].coefficients[0]);
    let Cancel { scale, factor } = reducer.scalars.cancel(left, right, monomials.budget)?;
    let scale = scale.map_or_else(|| reducer.scalars.value(&IBig::ONE, monomials.budget), Ok)?;
    reducer.add_own(scale, first, lead, monomials)?;
    reducer.add_own(factor, second, lead, monomials)
}
