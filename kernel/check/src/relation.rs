//! What a relation is: its types, the sentence that states it, and its checker.

use jacobian_values::erased::{self, Boxed};
use jacobian_values::{Budget, Error, Json, Kind, Reader, Stop, Value, fields};
use serde::{Deserialize, Serialize};

use crate::gate::{Evidence, Gate};
use crate::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Conclusion {
    True,
    False,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Method {
    Witness,
    Certificate,
    Recomputation,
    Exhaustion,
    ProofKernel,
}

/// Why a checker did not accept. None of these says that the claim is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The evidence does not establish the claim.
    Wrong(String),
    /// As `Wrong`, with output fields that a repair can start from.
    Explained(String, Box<Json>),
    /// All else holds, but this named part is unchecked.
    Open(String),
    /// The checker is unknown or revoked, or needs a kernel that is not installed.
    Unavailable(String),
    Stopped(Stop),
}

impl Refusal {
    #[cold]
    pub fn wrong(why: &str) -> Box<Self> {
        Box::new(Refusal::Wrong(why.to_owned()))
    }

    #[cold]
    pub fn open(part: &str) -> Box<Self> {
        Box::new(Refusal::Open(part.to_owned()))
    }

    #[cold]
    pub fn unavailable(why: &str) -> Box<Self> {
        Box::new(Refusal::Unavailable(why.to_owned()))
    }
}

impl From<Stop> for Box<Refusal> {
    #[cold]
    #[inline(never)]
    fn from(stop: Stop) -> Self {
        Box::new(Refusal::Stopped(stop))
    }
}

impl From<Error> for Box<Refusal> {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stop) => stop.into(),
            Error::Invalid(problem) => Refusal::wrong(&problem.to_string()),
        }
    }
}

/// With the refusal boxed, a `Checked` fits a register, which keeps the wasm builds small.
pub type Checked<T = ()> = Result<T, Box<Refusal>>;

pub fn require(condition: bool, otherwise: &str) -> Checked {
    if condition { Ok(()) } else { Err(Refusal::wrong(otherwise)) }
}

fields! {
    /// An answer with nothing beside its value.
    pub struct Only<T> { value: T }
}

/// What an accepted answer makes of the claim, and by what kind of check.
#[derive(Clone, Copy, Debug)]
pub enum Truth {
    /// The claim holds.
    Confirms(Method),
    /// The claim fails.
    Refutes(Method),
    /// The answer's `value` says which. One with a `witness` was checked by that.
    Decides { if_true: Method, if_false: Method },
    /// The claim is that something exists. The answer's `value` is one, or null.
    Finds { if_found: Method, if_null: Method },
}

#[derive(Debug)]
pub struct Statement {
    pub id: &'static str,
    /// Raised when the meaning changes. Evidence for a released version must keep replaying.
    pub version: u32,
    /// The claim, with `{field}` for a field of the input or the answer, `{field,}` for a list without its
    /// brackets, `{#field}` for a list's length, `{ words ?field}` for words and a field that may be missing, and
    /// `{field|other}` for a field of the answer, or for `other` while that is null.
    pub claim: &'static str,
    pub scope: &'static str,
    pub truth: Truth,
}

impl Statement {
    /// The claim in words, from canonical values. Fields that are missing show as `?`.
    pub fn words(&self, input: &Json, answer: &Json) -> String {
        wording::fill(self.claim, input, answer)
    }

    pub fn verdict(&self, answer: &Json) -> (Conclusion, Method) {
        match (self.truth, answer["value"].as_bool()) {
            (Truth::Decides { .. }, Some(holds)) if answer.get("witness").is_some() => {
                (if holds { Conclusion::True } else { Conclusion::False }, Method::Witness)
            }
            (Truth::Confirms(method), _) | (Truth::Decides { if_true: method, .. }, Some(true)) => {
                (Conclusion::True, method)
            }
            (Truth::Refutes(method), _) | (Truth::Decides { if_false: method, .. }, Some(false)) => {
                (Conclusion::False, method)
            }
            (Truth::Finds { if_null, .. }, _) if answer["value"].is_null() => (Conclusion::False, if_null),
            (Truth::Finds { if_found, .. }, _) => (Conclusion::True, if_found),
            (Truth::Decides { if_true, .. }, None) => (Conclusion::Unknown, if_true),
        }
    }
}

pub enum Checker<I, A, C> {
    /// A function of the input, the answer and the certificate.
    Plain(fn(&I, &A, &C, &Budget) -> Checked),
    /// As `Plain`, for a claim whose calls other checkers of the same gate must accept.
    Nested(fn(&I, &A, &C, &Gate, &Budget) -> Checked),
    /// A proof kernel that the operator installed. The relation writes its job and judges its report, which may
    /// supply parts of the answer that were left open.
    Kernel { name: &'static str, job: fn(&I, &C) -> Checked<Json>, judge: fn(&mut A, &Json) -> Checked },
}

impl<I, A, C> Checker<I, A, C> {
    /// Gives the kernel that it used. It handles only pointers, so in wasm all its copies merge.
    #[inline(never)]
    fn run(&self, input: &I, answer: &mut A, certificate: &C, gate: &Gate, budget: &Budget) -> Checked<Option<String>> {
        match self {
            Checker::Plain(check) => check(input, answer, certificate, budget).map(|()| None),
            Checker::Nested(check) => check(input, answer, certificate, gate, budget).map(|()| None),
            Checker::Kernel { name, job, judge } => {
                let run = gate.kernel(name)?.run(&job(input, certificate)?, budget)?;
                judge(answer, &run.report)?;
                Ok(Some(run.identity))
            }
        }
    }
}

pub struct Relation<I, A, C> {
    pub statement: Statement,
    pub checker: Checker<I, A, C>,
}

/// The values that a checker accepted, written canonically.
pub struct Accepted {
    pub(crate) input: Json,
    pub(crate) answer: Json,
    pub(crate) certificate: Json,
    pub(crate) kernel: Option<String>,
}

/// The kinds of a relation's input and answer, and how the input is read.
#[derive(Clone, Copy)]
pub struct Signature {
    pub input: Kind,
    pub answer: Kind,
    pub read: erased::Read,
}

/// A relation, whatever its types.
pub trait AnyRelation: Sync {
    fn statement(&self) -> &Statement;

    fn signature(&self) -> Signature;

    #[doc(hidden)]
    fn check(&self, evidence: &Evidence, gate: &Gate, budget: &Budget) -> Checked<Accepted>;
}

impl<I: Value, A: Value, C: Value> AnyRelation for Relation<I, A, C> {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    fn signature(&self) -> Signature {
        Signature { input: I::KIND, answer: A::KIND, read: erased::read::<I> }
    }

    fn check(&self, evidence: &Evidence, gate: &Gate, budget: &Budget) -> Checked<Accepted> {
        if let Checker::Kernel { name, .. } = self.checker {
            gate.kernel(name)?;
        }
        let readers: [erased::Read; 3] = [erased::read::<I>, erased::read::<A>, erased::read::<C>];
        accept(evidence, readers, budget, &|[input, answer, certificate]| {
            let (input, certificate) = (erased::borrow(input), erased::borrow(certificate));
            self.checker.run(input, erased::borrow_mut(answer), certificate, gate, budget)
        })
    }
}

/// Runs a checker on the input, the answer and the certificate, and gives the kernel that it used.
type Decide<'a> = dyn Fn(&mut [Boxed; 3]) -> Checked<Option<String>> + 'a;

fn accept(evidence: &Evidence, readers: [erased::Read; 3], budget: &Budget, decide: &Decide) -> Checked<Accepted> {
    let reader = Reader::canonical(budget);
    let mut values = [
        readers[0](evidence.input, &reader).map_err(|error| error.at("input"))?,
        readers[1](evidence.answer, &reader).map_err(|error| error.at("answer"))?,
        readers[2](evidence.certificate, &reader).map_err(|error| error.at("certificate"))?,
    ];
    let kernel = decide(&mut values)?;
    let [input, answer, certificate] = values.map(|value| value.written(budget));
    Ok(Accepted { input: input?, answer: answer?, certificate: certificate?, kernel })
}
