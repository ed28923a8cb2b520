//! A claim or an expression as a tree.

use crate::notation::place::Source;
use crate::{Error, Integer};

/// Inside a claim, a quantifier over an infinite domain tries the numbers up to this far from its start, and the
/// fractions whose terms are at most its square root. That keeps evaluation total.
pub const HORIZON: i64 = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub root: Term,
    pub indeterminates: Vec<String>,
    /// Each variable's name. No function can call itself, so one place for each variable is enough.
    pub variables: Vec<String>,
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    /// The variables over graphs that cannot tell isomorphic graphs apart. Parsing leaves this empty.
    pub unlabelled: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<usize>,
    pub body: Term,
}

/// A call of an elementary operation or a capability.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub name: String,
    /// The names of the last arguments.
    pub keywords: Vec<String>,
    /// The output field that follows the call, as in `division(f, g).remainder`.
    pub part: Option<String>,
    /// The byte of the text at which its name begins.
    pub start: usize,
}

impl Site {
    /// With its place in the `text` that it was read from.
    pub fn refusal(&self, text: &str, code: &'static str, message: &str, fix: &str) -> Error {
        Source(text).error(code, self.start, message, fix)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Term {
    pub op: Op,
    pub parts: Vec<Term>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Op {
    #[default]
    None,
    Infinity,
    Truth(bool),
    Word(i64),
    Integer(Integer),
    Text(String),
    Indeterminate(String),
    Variable(usize),
    Negative,
    Factorial,
    Power,
    /// From the left, with one operator between each two parts.
    Chain(Vec<Operator>),
    Compare(Vec<Comparator>),
    In,
    Not,
    And,
    Or,
    Implies,
    Iff,
    If,
    /// These four have their binders or definitions first, and their body last.
    ForAll,
    Exists,
    Comprehension,
    Let,
    /// A variable's domain, and its condition if it has one.
    Bind(usize),
    Define(usize),
    DefineFunction(usize),
    Domain(Domain),
    List,
    /// Of its one part's items.
    Set,
    Index,
    Field(String),
    Apply(usize),
    Call(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    FloorOver,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Divides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// With its low end, and its high end if it has one.
    Range,
    Naturals,
    Integers,
    Rationals,
    /// With the site that calls `is_prime`.
    Primes(usize),
    Graphs,
    ConnectedGraphs,
    Trees,
    Permutations,
    Subsets,
    Matrices,
    Magmas,
}

impl Operator {
    pub const ALL: [Operator; 6] =
        [Operator::Plus, Operator::Minus, Operator::Times, Operator::Over, Operator::FloorOver, Operator::Remainder];

    pub fn sign(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%"][self as usize]
    }

    pub fn is_additive(self) -> bool {
        matches!(self, Operator::Plus | Operator::Minus)
    }
}

impl Comparator {
    pub const ALL: [Comparator; 7] = {
        use Comparator::*;
        [Equal, Unequal, Less, AtMost, Greater, AtLeast, Divides]
    };

    pub fn sign(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "|"][self as usize]
    }
}

impl Domain {
    /// Each one's name and number of arguments.
    pub const NAMED: [(&'static str, usize, Domain); 11] = [
        ("naturals", 0, Domain::Naturals),
        ("integers", 0, Domain::Integers),
        ("rationals", 0, Domain::Rationals),
        ("primes", 0, Domain::Primes(0)),
        ("graphs", 1, Domain::Graphs),
        ("connected_graphs", 1, Domain::ConnectedGraphs),
        ("trees", 1, Domain::Trees),
        ("permutations", 1, Domain::Permutations),
        ("subsets", 1, Domain::Subsets),
        ("matrices", 3, Domain::Matrices),
        ("magmas", 1, Domain::Magmas),
    ];

    pub fn name(self) -> &'static str {
        let is_this = |domain: &Domain| std::mem::discriminant(domain) == std::mem::discriminant(&self);
        Domain::NAMED.iter().find(|(_, _, domain)| is_this(domain)).map_or("range", |(name, ..)| name)
    }

    pub fn has_graphs(self) -> bool {
        matches!(self, Domain::Graphs | Domain::ConnectedGraphs | Domain::Trees)
    }

    pub fn has_numbers(self) -> bool {
        matches!(self, Domain::Range | Domain::Naturals | Domain::Integers | Domain::Rationals | Domain::Primes(_))
    }
}

impl Term {
    pub fn new(op: Op, parts: Vec<Term>) -> Self {
        Term { op, parts }
    }

    pub fn leaf(op: Op) -> Self {
        Term::new(op, Vec::new())
    }

    /// The binders or definitions, and the body.
    pub fn heads_and_body(&self) -> (&[Term], &Term) {
        let (body, heads) = self.parts.split_last().expect("a body");
        (heads, body)
    }

    pub fn domain(&self) -> Option<Domain> {
        if let Op::Domain(domain) = self.op { Some(domain) } else { None }
    }

    /// Whether this is a domain without an end. The sizes of a family are not looked at.
    pub fn is_endless(&self) -> bool {
        self.domain().is_some_and(|domain| domain.has_numbers() && self.parts.len() < 2)
    }

    pub fn any(&self, holds: &dyn Fn(&Term) -> bool) -> bool {
        holds(self) || self.parts.iter().any(|part| part.any(holds))
    }
}

/// The quantifiers of one kind that a claim begins with, and the definitions between them.
pub struct Prefix<'a> {
    pub steps: Vec<&'a Term>,
    pub body: &'a Term,
    /// The value of the body that settles the claim: false under `forall`, and true under `exists`.
    pub decisive: bool,
}

impl<'a> Prefix<'a> {
    pub fn of(root: &'a Term, decisive: bool) -> Self {
        let quantifier = if decisive { Op::Exists } else { Op::ForAll };
        let (mut prefix, mut steps, mut term) = (Prefix { steps: Vec::new(), body: root, decisive }, Vec::new(), root);
        while term.op == quantifier || term.op == Op::Let {
            let (heads, body) = term.heads_and_body();
            steps.extend(heads);
            if term.op == quantifier {
                prefix.steps.append(&mut steps);
                prefix.body = body;
            }
            term = body;
        }
        prefix
    }

    /// Of whichever kind stands first.
    pub fn leading(root: &'a Term) -> Self {
        Some(Prefix::of(root, true)).filter(|prefix| !prefix.steps.is_empty()).unwrap_or(Prefix::of(root, false))
    }

    /// Whether a variable's domain, or a size of it, has no end.
    pub fn is_endless(&self) -> bool {
        let domains = self.steps.iter().filter(|step| matches!(step.op, Op::Bind(_))).map(|binder| &binder.parts[0]);
        domains
            .filter(|domain| domain.domain().is_some())
            .any(|domain| domain.is_endless() || domain.parts.iter().any(Term::is_endless))
    }

    pub fn variables(&self) -> Vec<usize> {
        self.steps
            .iter()
            .filter_map(|step| if let Op::Bind(variable) = step.op { Some(variable) } else { None })
            .collect()
    }
}
