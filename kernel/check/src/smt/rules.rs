//! The Alethe rules that cvc5 uses in these logics. `subproof` and `bind` are part of the walk.

use jacobian_values::smt::{Op, Term, Terms};
use jacobian_values::{Budget, shortened};

use super::{arithmetic, clauses, equality, rewrites};
use crate::{Checked, Refusal};

pub(super) struct Step<'a> {
    pub clause: &'a [Term],
    pub premises: &'a [&'a [Term]],
    /// The string that leads the arguments, if one does.
    pub rewrite: &'a str,
    /// Each is one term or a list.
    pub arguments: &'a [Vec<Term>],
    /// Whether the premises hold for all values of the parameters.
    pub is_general: bool,
    pub terms: &'a mut Terms,
    /// Room for a mark on each term. All are zero between steps.
    pub marks: &'a mut Vec<u8>,
    pub budget: &'a Budget,
}

/// Says whether the clause follows.
type Rule = fn(&mut Step) -> Checked<bool>;

/// The notation of `fits` is in `pattern.rs`.
pub(super) static RULES: &[(&str, Rule)] = &[
    ("resolution", clauses::resolution),
    ("cong", equality::congruence),
    ("trans", equality::transitivity),
    ("refl", |step| step.fits("⊢ (= x x)")),
    ("evaluate", arithmetic::evaluation),
    ("poly_simp", arithmetic::same_sum),
    ("poly_simp_rel", arithmetic::scaled_comparison),
    ("rare_rewrite", rewrites::rewrite),
    ("symm", |step| step.fits("(= x y) ⊢ (= y x)")),
    ("not_symm", |step| step.fits("(not (= x y)) ⊢ (not (= y x))")),
    ("ho_cong", equality::instance),
    // Reading an applied lambda has reduced it already.
    ("beta_equiv", |step| step.fits("⊢ (= x x)")),
    ("distinct_elim", equality::distinctness),
    ("reordering", clauses::reordering),
    ("contraction", clauses::contraction),
    ("true", |step| step.fits("⊢ true")),
    ("false", |step| step.fits("⊢ (not false)")),
    ("not_not", |step| step.fits("⊢ (not (not (not p))) p")),
    ("and", clauses::and),
    ("and_intro", clauses::and_intro),
    ("and_pos", clauses::and_pos),
    ("and_neg", clauses::and_neg),
    ("not_and", clauses::not_and),
    ("or", clauses::or),
    ("or_pos", clauses::or_pos),
    ("or_neg", clauses::or_neg),
    ("not_or", clauses::not_or),
    ("implies", |step| step.fits("(=> p q) ⊢ (not p) q")),
    ("implies_pos", |step| step.fits("⊢ (not (=> p q)) (not p) q")),
    ("implies_neg1", |step| step.fits("⊢ (=> p q) p")),
    ("implies_neg2", |step| step.fits("⊢ (=> p q) (not q)")),
    ("not_implies1", |step| step.fits("(not (=> p q)) ⊢ p")),
    ("not_implies2", |step| step.fits("(not (=> p q)) ⊢ (not q)")),
    ("equiv1", |step| step.fits("(= p q) ⊢ (not p) q")),
    ("equiv2", |step| step.fits("(= p q) ⊢ p (not q)")),
    ("equiv_pos1", |step| step.fits("⊢ (not (= p q)) p (not q)")),
    ("equiv_pos2", |step| step.fits("⊢ (not (= p q)) (not p) q")),
    ("equiv_neg1", |step| step.fits("⊢ (= p q) (not p) (not q)")),
    ("equiv_neg2", |step| step.fits("⊢ (= p q) p q")),
    ("not_equiv1", |step| step.fits("(not (= p q)) ⊢ p q")),
    ("not_equiv2", |step| step.fits("(not (= p q)) ⊢ (not p) (not q)")),
    ("xor1", |step| step.fits("(xor p q) ⊢ p q")),
    ("xor2", |step| step.fits("(xor p q) ⊢ (not p) (not q)")),
    ("xor_pos1", |step| step.fits("⊢ (not (xor p q)) p q")),
    ("xor_pos2", |step| step.fits("⊢ (not (xor p q)) (not p) (not q)")),
    ("xor_neg1", |step| step.fits("⊢ (xor p q) p (not q)")),
    ("xor_neg2", |step| step.fits("⊢ (xor p q) (not p) q")),
    ("not_xor1", |step| step.fits("(not (xor p q)) ⊢ p (not q)")),
    ("not_xor2", |step| step.fits("(not (xor p q)) ⊢ (not p) q")),
    ("ite1", |step| step.fits("(ite c p q) ⊢ c q")),
    ("ite2", |step| step.fits("(ite c p q) ⊢ (not c) p")),
    ("ite_pos1", |step| step.fits("⊢ (not (ite c p q)) c q")),
    ("ite_pos2", |step| step.fits("⊢ (not (ite c p q)) (not c) p")),
    ("ite_neg1", |step| step.fits("⊢ (ite c p q) c (not q)")),
    ("ite_neg2", |step| step.fits("⊢ (ite c p q) (not c) (not p)")),
    ("not_ite1", |step| step.fits("(not (ite c p q)) ⊢ c (not q)")),
    ("not_ite2", |step| step.fits("(not (ite c p q)) ⊢ (not c) (not p)")),
    ("and_simplify", |step| clauses::same_operands(step, &[Op::And])),
    ("or_simplify", |step| clauses::same_operands(step, &[Op::Or])),
    ("ac_simp", |step| clauses::same_operands(step, &[Op::And, Op::Or])),
    ("aci_simp", |step| clauses::same_operands(step, &[Op::And, Op::Or])),
    ("implies_simplify", |step| step.fits("⊢ (= (=> p false) (not p))")),
    ("equiv_simplify", |step| step.fits("⊢ (= (= p true) p), ⊢ (= (= p false) (not p))")),
    ("comp_simplify", |step| {
        step.fits("⊢ (= (>= x y) (<= y x)), ⊢ (= (< x y) (not (<= y x))), ⊢ (= (> x y) (not (<= x y)))")
    }),
    ("la_generic", arithmetic::farkas),
    ("la_disequality", |step| {
        // The second is how cvc5 1.4.0 may spell it.
        step.fits("⊢ (or (= x y) (not (<= x y)) (not (<= y x))), ⊢ (or (= x y) (not (not (> x y))) (not (<= y x)))")
    }),
    ("la_mult_pos", |step| arithmetic::multiplied(step, Op::Greater)),
    ("la_mult_neg", |step| arithmetic::multiplied(step, Op::Less)),
    ("div_intro", |step| {
        step.fits(
            "⊢ (and (<= (* m (div i m)) i) (< i (* m (+ (div i m) 1)))), \
             ⊢ (and (<= (* n (div i n)) i) (< i (* n (+ (div i n) -1))))",
        )
    }),
    ("to_int_intro", |step| step.fits("⊢ (and (<= 0 (- x (to_int x))) (< (- x (to_int x)) 1))")),
];

pub(super) fn unknown(kind: &str, name: &str) -> Box<Refusal> {
    Refusal::unavailable(&format!("the {kind} `{}` is not known to this checker", shortened(name, 60)))
}

pub(super) fn named(name: &str) -> Checked<Rule> {
    Ok(RULES.iter().find(|(known, _)| *known == name).ok_or_else(|| unknown("rule", name))?.1)
}

impl Step<'_> {
    /// The two sides of a clause that is one equation.
    pub fn sides(&self, clause: &[Term]) -> Option<[Term; 2]> {
        let [only] = clause else { return None };
        self.terms.parts(Op::Equal, *only)?.try_into().ok()
    }

    /// The two sides of an equation that is concluded from no premise.
    pub fn identity(&self) -> Option<[Term; 2]> {
        self.sides(self.clause).filter(|_| self.premises.is_empty())
    }

    pub fn negated(&self, literal: Term) -> Option<Term> {
        Some(self.terms.parts(Op::Not, literal)?[0])
    }
}
