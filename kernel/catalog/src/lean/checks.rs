//! The caller's proof goes to the gate as it is, so Lean runs once.

use jacobian_check::lean::{Lemma, Proof, Proposition, THEOREM, Text, Theorem};
use jacobian_runtime::{Entry, Example, Finding, Job, Listing, Provider, Source, prover_missing};
use jacobian_values::{Error, fields};

fn propose(proof: Proof, job: &Job) -> Result<Finding<Theorem, Proof>, Error> {
    job.runtime.prover_version(Provider::LEAN.name).ok_or_else(|| prover_missing(Provider::LEAN.name))?;
    Ok(Finding::certified(Theorem::default(), proof))
}

pub(super) static CHECK: Entry<Proposition, Proof, Theorem, Proof> = Entry {
    listing: Listing {
        id: "lean.check",
        title: "Check a Lean proof of a theorem",
        description: "Lean's kernel checks one proof of one proposition. Send no `theorem` line and no imports. A \
            failed proof is UNKNOWN, and the output then has positioned `messages` and the open `goals`. `sorry`, \
            `native_decide` and whatever runs code are refused. `omega` proves linear arithmetic, `grind` ring \
            identities and more, and `decide` finite facts.",
        tags: "prove, formal proof, lean4, mathlib, proof assistant, tactic, induction, lemma, compile, typecheck, \
            kernel, sorry",
        paraphrases: "does my Lean 4 proof compile; validate a tactic script with the theorem prover; machine-check a \
            formalized argument; confirm that a proof term is accepted, or show its errors",
        provider: Provider::LEAN,
        examples: &[
            Example {
                payload: r#"{"statement": "∀ a b : Nat, a + b = b + a", "proof": "by omega"}"#,
                value: r#""∀ (a b : Nat), a + b = b + a""#,
            },
            Example {
                payload: r#"{"statement": "2 ∣ 7 * 8", "proof": "even 7", "lemmas": [{"name": "even", "statement": "∀ n : Nat, 2 ∣ n * (n + 1)", "proof": "by intro n; induction n <;> grind"}]}"#,
                value: r#""(2 : Nat) ∣ (7 : Nat) * (8 : Nat)""#,
            },
        ],
    },
    relation: &THEOREM,
    source: Source::Caller,
    produce: |_, Proof { proof, lemmas }, job| propose(Proof { proof: proof.clone(), lemmas: lemmas.clone() }, job),
};

fields! {
    pub(super) struct EditedProof {
        /// The proof before the edit.
        proof: Text,
        /// `old`, a text that occurs once in the proof, and `new`, which takes its place.
        edit: Edit,
        /// As in lean.check.
        lemmas: Option<Vec<Lemma>>,
    }

    pub(super) struct Edit { old: String, new: String }
}

fn edited(Text(proof): &Text, Edit { old, new }: &Edit) -> Result<Text, Error> {
    let old = old.replace("\r\n", "\n");
    // The proof has lost the space at its end.
    let old = if proof.contains(&old) || !proof.ends_with(old.trim_end()) { &old } else { old.trim_end() };
    let refused = |why: &str, fix: &str| Err(Error::invalid(why, fix).at("old").at("edit"));
    match proof.find(old) {
        None => refused("the proof does not contain this text", "Copy it exactly, with its spaces."),
        first if first != proof.rfind(old) => {
            refused("the proof contains this text more than once", "Include more of it.")
        }
        Some(_) => Ok(Text(proof.replacen(old, new, 1))),
    }
}

pub(super) static EDIT: Entry<Proposition, EditedProof, Theorem, Proof> = Entry {
    listing: Listing {
        id: "lean.proof_edit.verify",
        title: "Check a Lean proof after an edit",
        description: "Replaces one piece of a proof, then checks the whole as lean.check does. Positions and the \
            evidence are those of the edited proof.",
        tags: "repair, patch, fix, replace, golf, tactic",
        paraphrases: "does the proof still compile if I change one step; swap a tactic and recheck; validate a \
            modified or shortened Lean script; confirm a small correction to a broken proof",
        provider: Provider::LEAN,
        examples: &[Example {
            payload: r#"{"statement": "∀ n : Nat, n < n + 1", "proof": "by intro n; sorry", "edit": {"old": "sorry", "new": "omega"}}"#,
            value: r#""∀ (n : Nat), n < n + (1 : Nat)""#,
        }],
    },
    relation: &THEOREM,
    source: Source::Caller,
    produce: |_, EditedProof { proof, edit, lemmas }, job| {
        propose(Proof { proof: edited(proof, edit)?, lemmas: lemmas.clone() }, job)
    },
};
