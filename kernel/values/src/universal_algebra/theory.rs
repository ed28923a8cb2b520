//! What the names in laws stand for, and laws as steps over a signature.

use super::parser::is_run_of_letters;
use super::symbols::is_numeral;
use super::{Law, Laws, Term};
use crate::{Budget, Error, Names, Stop, Variables, merge_names, notation, shortened};

const MAX_NAMES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub name: String,
    pub arity: usize,
}

/// Slots hold a clause's variables, and then the result of each step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub operation: usize,
    pub arguments: Vec<usize>,
}

/// Says that two slots are equal, or that they differ.
#[derive(Clone, Copy, Debug)]
pub struct Literal {
    pub slots: [usize; 2],
    pub are_equal: bool,
}

/// A law: for all values of the variables, some literal is true.
#[derive(Clone, Debug)]
pub struct Clause {
    pub text: String,
    pub variables: Vec<String>,
    pub steps: Vec<Step>,
    pub literals: Vec<Literal>,
}

pub struct Theory {
    /// By arity, and then as they first appear.
    pub operations: Vec<Operation>,
    pub laws: Vec<Clause>,
    pub target: Vec<Clause>,
}

fn ambiguous(name: &str, why: &str, fix: &str) -> Error {
    Error::new("ambiguous", format!("`{}` {why}", shortened(name, 40)), fix)
}

/// Completes the lists of constants and variables, and refuses names and bracketings that are unclear.
pub fn settle_names(
    laws: &Laws,
    target: &Laws,
    constants: &mut Option<Vec<String>>,
    variables: &mut Variables,
) -> Result<(), Error> {
    let spelt = |name: &String| notation::name(name).unwrap_or_else(|| name.trim().to_owned());
    let declared = Variables::from(constants.iter().flatten().map(spelt).collect::<Names>());
    // There is no budget here, so each term takes a few look-ups and no scan.
    let all: Vec<_> = laws.0.iter().chain(&target.0).map(Law::terms).collect();
    let used = heads(&all.concat());
    if used.len() > MAX_NAMES {
        return Err(Stop::Limit("laws may use 1,000 names at most").into());
    }
    let is_split = |name: &&String| name.len() > 1 && is_run_of_letters(name) && used.position(name).is_none();
    if let Some(name) = declared.iter().find(is_split) {
        return Err(ambiguous(name, "would be read as a product", "Name it with other letters than e and u to z."));
    }
    // For each name, its number of arguments and whether it is a variable.
    let mut roles = vec![None; used.len()];
    for terms in &all {
        let here = heads(terms);
        for Term { head, arguments, .. } in terms {
            let is_variable = arguments.is_empty() && is_variable(head, &here, &used, &declared, variables)?;
            let role = &mut roles[used.position(head).expect("it is used")];
            let (arity, _) = *role.get_or_insert((arguments.len(), is_variable));
            if arity != arguments.len() {
                let why = format!("is used with {arity} arguments and with {}", arguments.len());
                let fix = "Give each name one use: write x + (-y) for x - y, a*(b*c) for a(b*c).";
                return Err(ambiguous(head, &why, fix));
            }
        }
        if here.position("e").is_some() && terms.iter().any(|term| term.head == "d" && term.size == 1) {
            let is_settled = declared.position("e").or(variables.position("e")).is_some();
            is_settled.then_some(()).ok_or_else(|| ambiguous("e", "beside `d` could be a variable", DECLARE))?;
        }
    }
    let named = |variable: bool| {
        used.iter().zip(&roles).filter(move |(_, role)| **role == Some((0, variable))).map(|(name, _)| name)
    };
    *variables = merge_names(named(true)).into();
    let associative = laws.0.iter().filter_map(|law| associative_operation(law, variables));
    let associative = Variables::from(associative.cloned().collect::<Names>());
    for law in laws.0.iter().chain(&target.0) {
        if let Some(sign) = law.unbracketed.iter().find(|sign| associative.position(sign).is_none()) {
            let fix = format!("Add brackets, or the law (x {sign} y) {sign} z = x {sign} (y {sign} z).");
            return Err(ambiguous(sign, "is repeated without brackets, and no law makes it associative", &fix));
        }
    }
    *constants = Some(merge_names(named(false)).to_vec()).filter(|names| !names.is_empty());
    Ok(())
}

fn heads(terms: &[&Term]) -> Variables {
    let mut seen = rustc_hash::FxHashMap::<&String, ()>::default();
    let names = terms.iter().map(|term| &term.head).filter(|name| seen.insert(name, ()).is_none());
    names.cloned().collect::<Names>().into()
}

const DECLARE: &str = "List it in `constants` or in `variables`. For a product, write the `*`.";

/// Unless declared, `e`, `0` and `1` are constants, and other small letters and U to Z, with any index, variables.
/// The names of this law are `here`, and those of all laws `used`.
fn is_variable(
    name: &str,
    here: &Variables,
    used: &Variables,
    constants: &Variables,
    variables: &Variables,
) -> Result<bool, Error> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let index = &name[stem.len()..];
    let is_known = |numeral: &str| used.position(numeral).or(constants.position(numeral)).is_some();
    // `x1 = x` and `x0 = 0` may be products, but `x1` beside `x2` is one of a series.
    let is_product = is_numeral(index)
        && (is_known(index) || is_known(&index[..1]) || (matches!(index, "0" | "1") && here.position(stem).is_some()))
        && here.position(&format!("{stem}{}", if index == "2" { 1 } else { 2 })).is_none();
    let is_letter = stem.chars().count() == 1 && stem.starts_with(|c| matches!(c, 'a'..='d' | 'f'..='z' | 'U'..='Z'));
    match (constants.position(name).is_some(), variables.position(name).is_some()) {
        (true, true) => Err(ambiguous(name, "is listed as a constant and as a variable", "")),
        (false, false) if is_letter && !is_product => Ok(true),
        (false, false) if is_numeral(name) && !["0", "1"].contains(&name) => {
            Err(ambiguous(name, "could be a multiple or a constant", "Write x + x, or list it in `constants`."))
        }
        (false, false) if !["e", "0", "1"].contains(&name) => {
            Err(ambiguous(name, "could be a constant, a variable or a product", DECLARE))
        }
        (_, is_variable) => Ok(is_variable),
    }
}

/// The operation whose associativity the law states in full brackets.
fn associative_operation<'a>(law: &'a Law, variables: &Variables) -> Option<&'a String> {
    let ([], [equation], []) = (&law.premises[..], &law.conclusions[..], &law.unbracketed[..]) else { return None };
    let (sign, terms) = (&equation.sides[0].head, law.terms());
    let heads: Vec<_> = terms.iter().map(|term| &term.head).collect();
    let [x, y, z] =
        heads.iter().filter_map(|head| variables.position(head).map(|_| *head)).take(3).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (left, right) = ([sign, sign, x, y, z], [sign, x, sign, y, z]);
    let fits = heads == [left, right].concat() || heads == [right, left].concat();
    (fits && x != y && y != z && x != z && !equation.is_negated).then_some(sign)
}

impl Theory {
    /// Of laws whose names are settled. A name that is not a variable is an operation.
    pub fn new(laws: &Laws, target: &Laws, variables: &Variables, budget: &Budget) -> Result<Self, Stop> {
        let mut operations = Vec::<Operation>::new();
        for term in laws.0.iter().chain(&target.0).flat_map(Law::terms) {
            budget.work(20 + 5 * operations.len())?;
            if variables.position(&term.head).is_none() && operations.iter().all(|known| known.name != term.head) {
                let operation = Operation { name: term.head.clone(), arity: term.arguments.len() };
                operations.insert(operations.partition_point(|known| known.arity <= operation.arity), operation);
            }
        }
        let clause = |law: &Law| {
            let names = law.terms().into_iter().map(|term| &term.head);
            let own = merge_names(names.filter(|name| variables.position(name).is_some())).to_vec();
            let mut clause = Clause { text: law.text(), variables: own, steps: Vec::new(), literals: Vec::new() };
            for (at, equation) in law.premises.iter().chain(&law.conclusions).enumerate() {
                budget.work((equation.sides[0].size + equation.sides[1].size) * (100 + 5 * clause.steps.len()))?;
                let slots = equation.sides.each_ref().map(|side| clause.slot(side, &operations));
                clause.literals.push(Literal { slots, are_equal: equation.is_negated == (at < law.premises.len()) });
            }
            Ok(clause)
        };
        let [laws, target] = [laws, target].map(|laws| laws.0.iter().map(clause).collect::<Result<_, Stop>>());
        Ok(Theory { laws: laws?, target: target?, operations })
    }
}

impl Clause {
    fn slot(&mut self, term: &Term, operations: &[Operation]) -> usize {
        let Some(operation) = operations.iter().position(|known| known.name == term.head) else {
            return self.variables.iter().position(|name| *name == term.head).expect("it is a variable");
        };
        let step =
            Step { operation, arguments: term.arguments.iter().map(|term| self.slot(term, operations)).collect() };
        let at = self.steps.iter().position(|known| *known == step).unwrap_or(self.steps.len());
        if at == self.steps.len() {
            self.steps.push(step);
        }
        self.variables.len() + at
    }
}
