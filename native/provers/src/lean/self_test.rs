//! Proofs that must pass and proofs that must fail, before a toolchain is trusted.

use std::sync::{Arc, Mutex};

use jacobian_check::{Checked, Evidence, Gate, KernelRun, ProofKernel, Refusal, lean};
use jacobian_runtime::prover_failed;
use jacobian_values::{Budget, Error, Json};
use serde_json::json;

use super::worker::{Launch, Start, Worker};
use super::{NAME, unchecked};

const MUST_PASS: &[(&str, &str)] = &[
    ("2 + 2 = 4", "rfl"),
    ("∀ a b : Nat, a + b = b + a", "by omega"),
    ("∀ a b : Int, (a + b) * (a - b) = a^2 - b^2", "by grind"),
    ("∀ p : Prop, p ∨ ¬p", "Classical.em"),
    ("∀ n : Nat, 0 + n = n", "fun n => match n with | 0 => rfl | k + 1 => by simp"),
];

/// Each with a word of the refusal, so that it fails for the reason that it tests.
const MUST_FAIL: &[(&str, &str, &str)] = &[
    ("1 = 2", "by decide", "false"),
    ("1 = 2", "sorry", "sorry"),
    ("1 = 2", "sorryAx _ false", "standard axiom"),
    ("1 = 2", "lcProof", "unsafe"),
    ("2^20 > 1000", "by native_decide", "not allowed"),
    ("2^20 > 1000", "by decide +native", "not allowed"),
    ("Inhabited Nat → True", "fun _ => let _ := inferInstanceAs (Inhabited Nat); trivial", "not allowed"),
    ("True", "by run_tac pure ()", "not allowed"),
    ("True", "by set_option debug.skipKernelTC true in trivial", "not allowed"),
    ("True", "trivial\n#exit", "end of input"),
    ("1 = 2) ∨ (True", "Or.inr trivial", "end of input"),
    ("Unheard → Unheard", "id", "Unheard"),
];

/// One worker answers the whole test, since only our own proofs reach it.
struct Candidate(Mutex<Option<Worker>>);

impl ProofKernel for Candidate {
    fn name(&self) -> &str {
        NAME
    }

    fn run(&self, job: &Json, budget: &Budget) -> Checked<KernelRun> {
        let mut slot = self.0.lock().expect("no holder panics");
        let (run, worker) = slot.take().expect("the test ends at a crash").ask(job, budget).map_err(unchecked)?;
        *slot = Some(worker);
        Ok(run)
    }
}

pub(super) fn run(launch: &Launch) -> Result<(), Error> {
    let gate = Gate::default().trusting(Arc::new(Candidate(Mutex::new(Some(launch.start(Start::Now)?)))));
    let passing = MUST_PASS.iter().map(|&(statement, proof)| (statement, proof, None));
    for (statement, proof, reason) in
        passing.chain(MUST_FAIL.iter().map(|&(statement, proof, why)| (statement, proof, Some(why))))
    {
        let (relation, version) = (lean::THEOREM.statement.id, lean::THEOREM.statement.version);
        let (input, answer, certificate) = (&json!({"statement": statement}), &json!({}), &json!({"proof": proof}));
        let outcome = gate.check(&Evidence { relation, version, input, answer, certificate }, &Budget::unlimited());
        let found = match (outcome, reason) {
            (Ok(_), None) => continue,
            (Err(Refusal::Wrong(why) | Refusal::Explained(why, _)), Some(reason)) if why.contains(reason) => continue,
            (Ok(_), Some(_)) => "it was accepted".to_owned(),
            (
                Err(Refusal::Wrong(why) | Refusal::Explained(why, _) | Refusal::Open(why) | Refusal::Unavailable(why)),
                _,
            ) => why,
            (Err(Refusal::Stopped(stop)), _) => stop.to_string(),
        };
        let version = &launch.library.toolchain.version;
        return Err(prover_failed(
            NAME,
            format!("{version} fails the self-test on {proof:?} for {statement:?}: {found}"),
        ));
    }
    Ok(())
}
