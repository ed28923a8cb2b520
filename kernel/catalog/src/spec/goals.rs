//! The Lean statements of a file's claims, with the proofs that Lean's automation finds.

use jacobian_check::claim::goals;
use jacobian_runtime::{Job, Provider};
use jacobian_values::{Error, fields};
use serde_json::json;

use super::file::ClaimsFile;
use super::proofs::{HEADER, named_goals};
use super::status::Row;

/// Lean counts the work of each, so whether one succeeds does not depend on the machine.
const TACTICS: [&str; 5] = [
    "by intros; omega",
    "by grind",
    "by decide +kernel",
    "by intro n; induction n <;> grind",
    "by intro n; induction n <;> simp_all [List.range_succ] <;> grind",
];

const ADVICE: &str =
    "-- Copy this file to one without `.goals` in its name, and write each missing proof after its `:=`.
-- Helper theorems may stand before those that use them. `jacobian prove` checks the result.
";

fields! {
    pub struct Goals {
        /// The text of STEM.goals.lean. With its empty proofs filled in, it is the `proofs` of spec.prove.
        value: String,
        /// The theorems whose proofs are empty.
        open: Vec<String>,
        /// The claims that have no goals, each with the reason.
        left_out: Vec<String>,
    }
}

fn automatic_proof(statement: &str, job: &Job) -> Result<Option<&'static str>, Error> {
    if job.runtime.prover_version(Provider::LEAN.name).is_none() {
        return Ok(None);
    }
    for proof in TACTICS {
        if job.invoke("lean.check", json!({"statement": statement, "proof": proof}), job.budget)?["conclusion"]
            == "TRUE"
        {
            return Ok(Some(proof));
        }
        job.budget.poll()?;
    }
    Ok(None)
}

/// `examine` is asked only about claims that have a translation.
pub fn write(
    file: &ClaimsFile,
    examine: &dyn Fn(&super::file::Named) -> Result<Row, Error>,
    job: &Job,
) -> Result<Goals, Error> {
    let (mut text, mut open, mut left_out) = (String::new(), Vec::new(), Vec::new());
    for named in &file.claims {
        let why_not = match &named.claim {
            None => Some("it is still a hole".to_owned()),
            Some(claim) => goals(claim).err().map(|error| error.to_string()),
        };
        if let Some(why) = if why_not.is_none() && examine(named)?.status == "REFUTED" {
            Some("it is refuted".to_owned())
        } else {
            why_not
        } {
            left_out.push(format!("{}: {why}", named.name));
            continue;
        }
        text.extend(named.claim.iter().map(|claim| format!("\n-- {}\n", claim.text)));
        for (place, (name, statement)) in named_goals(named).unwrap_or_default().into_iter().enumerate() {
            let proof = automatic_proof(&statement, job)?;
            text += &format!("{}theorem {name} : {statement} :=\n", if place > 0 { "\n" } else { "" });
            text.extend(proof.map(|proof| format!("  {proof}\n")));
            open.extend(proof.is_none().then_some(name));
        }
    }
    let advice = match job.runtime.prover_version(Provider::LEAN.name) {
        _ if text.is_empty() => "",
        Some(_) => ADVICE,
        None => &[ADVICE, "-- Lean is not installed, so no proof was tried.\n"].concat(),
    };
    Ok(Goals { value: format!("{HEADER} {}\n{advice}{text}", file.digest.hex()), open, left_out })
}
