//! Reading scripts, checking models and the structure of proofs. None of this needs cvc5.

use jacobian_check::Refusal;
use jacobian_compute::smt::{Verdict, query, verdict};
use jacobian_values::smt::Script;
use jacobian_values::{Budget, Json};
use serde_json::json;

use crate::support::{error, gate, invoke, refuses, runtime, unknown, verified};

const CLASH: &str = "(declare-const p Bool) (declare-const q Bool) (assert p) (assert (not p))";
const PROOF: &str = "(assume a p) (assume b (not p)) (step c (cl) :rule resolution :premises (a b))";

fn holds(smtlib: &str, model: Json) -> Result<(), Refusal> {
    gate("smt.satisfiable", &json!({"smtlib": smtlib}), &json!({"value": true, "model": model}), &json!({}))
}

#[track_caller]
fn refuses_model(smtlib: &str, model: Json, reason: &str) {
    refuses("smt.satisfiable", json!({"smtlib": smtlib}), json!({"value": true, "model": model}), json!({}), reason);
}

#[track_caller]
fn refuses_proof(smtlib: &str, proof: &str, reason: &str) {
    refuses("smt.unsatisfiable", json!({"smtlib": smtlib}), json!({"value": true}), json!({"proof": proof}), reason);
}

#[test]
fn a_file_as_people_save_it_is_the_same_claim() {
    let digest = |smtlib: &str| {
        let result = invoke(&runtime(), "smt.proof.verify", &json!({"smtlib": smtlib, "proof": PROOF}), "VERIFY");
        result["claim_digest"].as_str().unwrap_or_else(|| panic!("{result}")).to_owned()
    };
    let variants = [
        "\u{feff}; (assert false)\r\n(set-logic QF_UF)\r\n(declare-const p Bool)\r\n(declare-const q Bool) ; |\r\n\
         (assert p)\r\n(assert (not p))\r\n(check-sat)\r\n(get-model)\r\n(exit)\r\n",
        "(set-info :source |two\nlines ) ;|)(set-info :notes \"a \"\"quote\"\" (\")(set-option :produce-proofs true)\
         (declare-const |p| Bool)(declare-const q Bool)(assert |p|)(assert(not\tp))(check-sat)(get-value (p))(echo \")\")",
        "; old line ends\r( declare-const\u{a0}p Bool )\r(declare-const q Bool)(assert p)(assert (not p)) ; no end",
        &format!("{CLASH} (exit) not read ("),
    ];
    for variant in variants {
        assert_eq!(digest(variant), digest(CLASH), "{variant}");
    }
    assert_ne!(digest(&format!("{CLASH} (assert q)")), digest(CLASH));
}

#[test]
fn what_cannot_be_read_faithfully_is_named() {
    for (commands, cause) in [
        ("(push 1) (assert (> x 0)) (pop 1)", "`push` would change"),
        ("(check-sat) (check-sat)", "a second `check-sat`"),
        ("(check-sat-assuming (p)) (assert p)", "comes after `check-sat`"),
        ("(assert (= (div x 0) 1))", "unspecified"),
        ("(assert (= (/ y (- 1 1)) 1))", "unspecified"),
        ("(define-fun rest ((n Int)) Int (mod x n)) (assert (= (rest 0) 1))", "unspecified"),
        ("(assert (= (* x x) 4))", "not linear"),
        ("(assert (= (/ 1 y) 4))", "not linear"),
        ("(assert (forall ((n Int)) (> n x)))", "quantifiers"),
        ("(declare-const b (_ BitVec 8))", "bit-vectors"),
        ("(declare-const s String)", "no sort `String`"),
        ("(declare-sort List 1)", "sorts with parameters"),
        ("(maximize x)", "`maximize` is not supported"),
        ("(include \"other.smt2\")", "`include` is not supported"),
        ("\n\n(assert (> z 0))", "line 3: `z` is not declared"),
        ("(assert (> 2x 0))", "`2x` is no number"),
        ("(assert (x > 0))", "The operator comes first"),
        ("(assert (+ x 1))", "a term of sort `Bool`"),
        ("(assert (and p x))", "`and` cannot take arguments of the sorts (Bool Int)"),
        ("(assert (= (mod y 2) 0))", "(Real Int)"),
        ("(declare-fun f (Int) Int) (assert (= (f y) 0))", "It takes (Int)"),
        ("(declare-fun f (Int) Int) (assert (= f 0))", "has no arguments"),
        ("(define-fun half () Int 0.5)", "a term of sort `Int`"),
        ("(define-fun f ((n Int)) Int (f n))", "no function `f`"),
        ("(define-fun f ((n Int)) Bool (! (> n 0) :named leak))", "holds a parameter"),
        ("(declare-const x Real)", "`x` is given twice"),
        ("(assert (! p :named x))", "`x` is given twice"),
        ("(assert (let ((a 1) (a 2)) (> a x)))", "`a` is given twice"),
        ("(assert (and (let ((a p)) a) a))", "`a` is not declared"),
        ("(declare-const true Bool)", "built in"),
        ("(assert (> x 0)", "parenthesis may be missing"),
        ("(assert (> x 0)))", "Check the parentheses"),
        ("(assert p p)", "expected `)`"),
        ("(assert |p)", "never closed"),
    ] {
        let smtlib = format!("(declare-const x Int) (declare-const y Real) (declare-const p Bool) {commands}");
        let text = error("smt.decide.satisfiable", json!({"smtlib": smtlib}));
        assert!(text.contains(cause), "{commands}: {text}");
    }
    assert!(error("smt.decide.satisfiable", json!({"smtlib": " "})).contains("an SMT-LIB script"));
}

#[test]
fn terms_mean_what_the_standard_says() {
    let definitions = "(define-sort Amount () Real) (declare-const x Int) (declare-const y Amount)
        (define-fun abs ((x Real)) Real (+ x 100)) (define-const two Int 2)
        (define-fun scaled ((a Int) (b Int)) Int (* a b)) (define-fun less ((a Int) (b Int)) Int (- a b))
        (define-fun flipped ((a Int) (b Int)) Int (less b a)) (define-fun outer () Int x)";
    for fact in [
        "(let ((x y) (y x)) (and (= x 0.5) (= y (- 7))))",
        "(let ((x 1)) (and (let ((x 2)) (= x 2)) (= x 1) (= outer -7)))",
        "(and (! (< x y 1) :weight 3 :named low :pattern (x)) low)",
        "(and (= (div x 2) -4) (= (mod x -2) 1) (= (div x -2) 4) (= (/ x 2) -3.5) (= (to_int y) 0))",
        "(and (= (- 1 x x) 15) (=> false true false) (xor true true true) (not (distinct x y x)) (and) (not (or)))",
        "(and (= (scaled two x) -14) (= (flipped x 1) 8) (= (abs y) 100.5))",
    ] {
        let model = json!({"x": "-7", "y": "1/2"});
        assert_eq!(holds(&format!("{definitions} (assert {fact})"), model.clone()), Ok(()), "{fact}");
        refuses_model(&format!("{definitions} (check-sat-assuming ((not {fact})))"), model, "assertion 1 is false");
    }
}

#[test]
fn deep_and_shared_terms_take_no_stack_and_little_room() {
    let depth = 20_000;
    let nested = format!("(declare-const p Bool) (assert {}p{})", "(not ".repeat(depth), ")".repeat(depth));
    let doubling = "(let ((x (+ x x))) ".repeat(2000);
    let shared = format!("(declare-const x Int) (assert {doubling}(> x 1000){})", ")".repeat(2000));
    for (smtlib, model) in [(&nested, json!({"p": true})), (&shared, json!({"x": "1"}))] {
        assert_eq!(holds(smtlib, model), Ok(()));
        let budget = Budget::unlimited();
        assert!(query(&Script::parse(smtlib, &budget).unwrap(), true, &budget).unwrap().len() < 2 * smtlib.len());
    }
}

#[test]
fn no_word_of_the_caller_reaches_the_solver() {
    let (smtlib, budget) = (
        "(set-option :regular-output-channel \"secret\") (declare-sort |secret sort| 0) (echo \"secret\")
         (declare-const |secret) (exit) (| |secret sort|) (declare-fun secret (|secret sort|) Bool)
         (assert (! (secret |secret) (exit) (|) :named secret2))",
        Budget::unlimited(),
    );
    let text = query(&Script::parse(smtlib, &budget).unwrap(), true, &budget).unwrap();
    assert!(text.contains("(assert (v1 v0))") && !text.contains("secret") && !text.contains("exit"), "{text}");
}

#[test]
fn a_reply_without_an_answer_is_no_verdict() {
    let budget = Budget::unlimited();
    let script = Script::parse(CLASH, &budget).unwrap();
    let unproved = "unsat\n(error \"no model\")\n(error \"no proof\")";
    for reply in ["", "unknown", "(error \"unsat\")", "sat", "sat\n(\n)", "unsat", unproved] {
        assert!(verdict(reply, &script, true, &budget).is_err(), "{reply}");
    }
    assert!(matches!(verdict(unproved, &script, false, &budget), Ok(Verdict::Unsatisfiable(None))));
}

#[test]
fn forged_models_are_refused() {
    let smtlib = "(declare-sort U 0) (declare-fun f (U Int) U) (declare-const a U) (declare-const n Int)
        (assert (< 0 n 2)) (assert (distinct a (f a n))) (assert (= a (f (f a n) n)))";
    let function = |table: Json| json!({"table": table, "otherwise": "U!0"});
    let model = |f: Json, n: &str| json!({"a": "U!0", "f": f, "n": n});
    let right = function(json!([["U!0", "1", "U!1"]]));
    assert_eq!(holds(smtlib, model(right.clone(), "1")), Ok(()));
    refuses_model(smtlib, model(right.clone(), "2"), "assertion 1 is false");
    refuses_model(smtlib, model(function(json!([["U!0", "2", "U!1"]])), "1"), "assertion 2 is false");
    refuses_model(smtlib, model(json!({"table": [], "otherwise": "U!1"}), "1"), "assertion 3 is false");
    refuses_model(smtlib, model(function(json!([["U!0", "1", "U!0"], ["U!0", "2/2", "U!1"]])), "1"), "two rows");
    refuses_model(smtlib, model(function(json!([["U!0", "U!1"]])), "1"), "each of the arguments");
    refuses_model(smtlib, json!({"a": "U!0", "f": right}), "no value for `n`");
    refuses_model(smtlib, json!({"a": "U!0", "f": right, "n": "1", "z": "1"}), "more than the declared");
    refuses_model("(declare-const n Int) (assert (< 0 n 1))", json!({"n": "1/2"}), "expected an integer");
    let flags = "(declare-const p Bool) (assert (distinct p true false))";
    refuses_model(flags, json!({"p": "2"}), "expected true or false");
}

#[test]
fn evidence_must_be_of_the_verdict_s_kind() {
    let (input, proof) = (json!({"smtlib": CLASH}), json!({"proof": PROOF}));
    assert_eq!(gate("smt.satisfiable", &input, &json!({"value": false}), &proof), Ok(()));
    refuses("smt.satisfiable", input.clone(), json!({"value": true}), proof.clone(), "true needs a model");
    refuses("smt.satisfiable", input.clone(), json!({"value": false}), json!({}), "false a proof");
    refuses("smt.unsatisfiable", input, json!({"value": false}), proof, "only that the problem is unsatisfiable");
}

#[test]
fn a_proof_is_read_as_a_solver_prints_it() {
    let subproof =
        "(assume h (not p)) (anchor :step s) (assume s.a p) (step s.t (cl) :rule resolution :premises (s.a h))
        (step s (cl (not p) false) :rule subproof :discharge (s.a))
        (assume g (! (! p :named @1) :named @1)) (step t (cl) :rule resolution :premises (s g) :args (p false))";
    for proof in [&format!("\u{feff}unsat\r\n(\r\n{PROOF} ; done\r\n)\r\n"), &format!("({PROOF})"), subproof] {
        verified("smt.proof.verify", json!({"smtlib": CLASH, "proof": proof}));
    }
}

#[test]
fn forged_proofs_are_refused() {
    let smtlib = "(declare-const p Bool) (declare-const q Bool) (assert p) (check-sat)";
    let inside =
        "(assume h p) (anchor :step s) (assume s.h (not p)) (step s.1 (cl) :rule resolution :premises (h s.h))";
    let closed = format!("{inside} (step s (cl (not (not p)) false) :rule subproof :discharge (s.h))");
    for (proof, reason) in [
        (PROOF, "step b: it assumes what the problem does not assert"),
        ("(assume a (= p q))", "does not assert"),
        ("", "does not reach the empty clause"),
        ("(assume a p) (step b (cl) :rule resolution :premises (a))", "step b: it does not follow by resolution"),
        ("(step a (cl) :rule resolution :premises (a))", "no step `a` is in scope"),
        ("(assume a p) (assume a p)", "its id is taken"),
        ("(step a (cl (= 1 1) 1 1) :rule equiv_neg2)", "no formula"),
        ("(step a (cl) :rule subproof)", "closes no subproof"),
        ("(define-fun q () Bool false)", "expected assume, step or anchor"),
        ("(assume a (! p :named q))", "`q` is given twice"),
        (inside, "never closed"),
        (&closed, "does not reach the empty clause"),
        (&format!("{closed} (step t (cl) :rule reordering :premises (s.1))"), "no step `s.1` is in scope"),
        (&format!("{closed} (step t (cl) :rule resolution :premises (h s.h))"), "no step `s.h` is in scope"),
        (&format!("{inside} (step s (cl) :rule reordering :premises (s.1))"), "cannot close a subproof"),
        (&format!("{inside} (step s (cl) :rule subproof)"), "does not deny each assumption"),
        (&format!("{inside} (step s (cl) :rule bind)"), "does not deny each assumption"),
        (&format!("{inside} (step s (cl (not p) false) :rule subproof)"), "does not deny each assumption"),
        (&format!("{inside} (step s (cl (not (not p))) :rule subproof :discharge ())"), "does not discharge"),
        (&format!("{inside} (step t (cl (not (not p))) :rule subproof)"), "closes no subproof"),
        ("(anchor :step s) (assume s.h p) (step s (cl (not p) false) :rule subproof)", "the last clause"),
        ("(anchor :step s) (assume s.h p) (step s (cl (not p)) :rule subproof)", "the last clause"),
        ("(anchor :step s) (step s (cl) :rule subproof)", "the last clause"),
    ] {
        refuses_proof(smtlib, proof, reason);
    }
    refuses_proof(CLASH, &format!("{PROOF} (step d (cl q) :rule true)"), "step d: it does not follow");
    refuses_proof(CLASH, &format!("{PROOF} sat"), "found `sat`");
}

/// What is assumed of a parameter holds of that value alone, so it cannot be applied to another.
#[test]
fn an_assumption_about_a_parameter_is_not_general() {
    let proof = "(anchor :step s :args ((n Int))) (assume s.h (= n 0)) (step s.1 (cl (= 1 1)) :rule refl)
        (step s.2 (cl (= 1 0)) :rule ho_cong :premises (s.h s.1))";
    refuses_proof("(check-sat)", proof, "step s.2: it does not follow by ho_cong");
    refuses_proof("(declare-const m Int) (assert (= m 0))", "(assume h (= (lambda ((m Int)) m) 0))", "does not assert");
}

#[test]
fn a_hole_or_an_unknown_rule_is_named() {
    for (justification, name) in [
        ("hole :args (\"THEORY_LEMMA\" (_ odd 1))", "step c: it is a hole (THEORY_LEMMA)"),
        ("hole", "it is a hole"),
        ("lia_generic", "the rule `lia_generic`"),
        ("rare_rewrite :args (\"bv-not-idemp\" p)", "the rewrite `bv-not-idemp`"),
    ] {
        let proof = format!("(step c (cl) :rule {justification})");
        let result = unknown("smt.proof.verify", json!({"smtlib": CLASH, "proof": proof}));
        assert!(result["diagnostics"][0]["message"].as_str().unwrap().contains(name), "{result}");
    }
}

#[test]
fn without_cvc5_the_reply_says_how_to_get_it() {
    let result = unknown("smt.decide.satisfiable", json!({"smtlib": CLASH}));
    assert!(result["diagnostics"][0]["fix"].as_str().unwrap().contains("jacobian prover install cvc5"), "{result}");
}
