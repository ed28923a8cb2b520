//! What each claim of a file comes to. `REFUTED` and `PROVEN` are each a call of their own, with its record.

use jacobian_check::claim::Linked;
use jacobian_runtime::{Job, Mode};
use jacobian_values::{Budget, Error, Json, fields, shortened};
use serde_json::json;

use super::file::{ClaimsFile, Named};
use super::proofs::{Proofs, Unusable, named_goals};
use crate::claim::{Effort, Found, find};

/// A checker is slower than the search. Past this much work, a finite claim stays `TESTED`.
const WORK_OF_EXHAUSTING: u64 = 1 << 31;

fields! {
    #[derive(Default)]
    pub struct Row {
        file: Option<String>,
        name: String,
        /// REFUTED, TESTED or PROVEN. UNKNOWN if no case could be decided.
        status: String,
        witness: Option<Json>,
        /// How far the search went, or how the claim was settled.
        scope: String,
        /// Of its Lean proof: `accepted`, `missing`, `failed`, `stale`, `refused` or `unchecked`.
        proof: Option<String>,
        /// Why a proof or a check did not count.
        note: Option<String>,
        record_uri: Option<String>,
    }
}

pub struct Examiner<'a> {
    pub job: &'a Job<'a>,
    pub effort: &'a Effort,
}

fn complaint(result: &Json) -> String {
    let why = result["diagnostics"][0]["message"].as_str().or(result["obligations"][0].as_str());
    why.unwrap_or("the checker did not accept it").to_owned()
}

impl Examiner<'_> {
    /// Sets the status if the call comes to this conclusion, and else says why it did not.
    fn settle(
        &self,
        row: &mut Row,
        (id, payload): (&str, Json),
        conclusion: &str,
        budget: &Budget,
    ) -> Result<Result<(), String>, Error> {
        let result = self.job.invoke(id, payload, budget).or_else(|error| match error {
            Error::Invalid(problem) if problem.code == "denied" => Ok(json!({"diagnostics": [problem]})),
            other => Err(other),
        })?;
        self.job.budget.poll()?;
        let record_uri = result["assurance"]["record_uri"].as_str().map(str::to_owned);
        if result["conclusion"] != conclusion || (record_uri.is_none() && self.job.mode == Mode::Verify) {
            return Ok(Err(complaint(&result)));
        }
        (row.status, row.record_uri) = (if conclusion == "TRUE" { "PROVEN" } else { "REFUTED" }.to_owned(), record_uri);
        row.witness = (conclusion == "FALSE").then(|| result["output"]["value"].clone());
        Ok(Ok(()))
    }

    fn refutes(&self, row: &mut Row, claim: &Linked, witness: &Json) -> Result<Result<(), String>, Error> {
        self.settle(row, ("witness.verify", json!({"claim": claim.text, "witness": witness})), "FALSE", self.job.budget)
    }

    fn prove(
        &self,
        row: &mut Row,
        named: &Named,
        claim: &Linked,
        proofs: &Result<Proofs, Unusable>,
    ) -> Result<(), Error> {
        let Some(goals) = named_goals(named) else { return Ok(()) };
        let (state, note) = match proofs.as_ref().map(|proofs| proofs.payload(&claim.text, &goals)) {
            Err(Unusable::Stale) => ("stale", Some("the proofs are stale, since the claims file has changed. Run goals again, and take over its header".to_owned())),
            Err(Unusable::Refused(why)) => ("refused", Some(format!("the proofs file is refused, since {why}"))),
            Ok(Err(missing)) => ("missing", Some(format!("`{missing}` has no proof"))),
            Ok(Ok(_)) if self.job.mode == Mode::Explore => ("unchecked", Some("only VERIFY checks proofs".to_owned())),
            Ok(Ok(payload)) => match self.settle(row, ("claim.proof.verify", payload.clone()), "TRUE", self.job.budget)? {
                Ok(()) => ("accepted", None),
                Err(why) => {
                    // Lean's messages name a lemma by its place in the payload.
                    let place = why.strip_prefix("lemmas/").and_then(|rest| rest.split_once('/'));
                    let named = place.and_then(|(place, rest)| Some(format!("{}, {rest}", payload["lemmas"][place.parse::<usize>().ok()?]["name"].as_str()?)));
                    (if self.job.runtime.prover_version("lean").is_some() { "failed" } else { "unchecked" }, named.or(Some(why)))
                }
            },
        };
        (row.proof, row.note) = (Some(state.to_owned()), note);
        Ok(())
    }

    fn search(&self, row: &mut Row, claim: &Linked) -> Result<(), Error> {
        let Found { tally, scope } = find(claim, self.effort, self.job)?;
        if let Some(stop) = tally.stopped {
            return Err(stop.into());
        }
        row.scope = scope;
        if let Some(witness) = &tally.witness {
            row.scope = format!("Found in case {}.", tally.cases + 1);
            let refusal = self.refutes(row, claim, witness)?.err();
            row.note =
                refusal.map(|why| format!("{} seems to refute it, but {why}", shortened(&witness.to_string(), 160)));
            return Ok(());
        }
        if tally.cases > 0 {
            row.status = "TESTED".to_owned();
        }
        if tally.is_complete && tally.undecided == 0 && self.effort.shard.is_none() && self.job.mode == Mode::Verify {
            let budget = self.job.budget.fork();
            budget.allow(WORK_OF_EXHAUSTING);
            let call = ("claim.verify", json!({"claim": claim.text}));
            if let Err(why) = jacobian_compute::parallel::alone(|| self.settle(row, call, "TRUE", &budget))? {
                let why = if budget.spent() > WORK_OF_EXHAUSTING {
                    "that takes longer than a check of a file may, so ask claim.verify"
                } else {
                    &why
                };
                row.note = Some(format!("no checker has tried them all: {why}"));
            }
        }
        Ok(())
    }

    /// Earlier counterexamples come first, then the Lean proof, and then the search.
    pub fn examine(
        &self,
        named: &Named,
        earlier: &Json,
        proofs: Option<&Result<Proofs, Unusable>>,
    ) -> Result<Row, Error> {
        let mut row = Row { name: named.name.clone(), status: "UNKNOWN".to_owned(), ..Row::default() };
        let Some(claim) = &named.claim else {
            return Ok(Row { scope: "The claim is still a hole.".to_owned(), ..row });
        };
        let earlier = earlier.get(&named.name).into_iter();
        for witness in
            earlier.flat_map(|earlier| earlier.as_array().map_or(std::slice::from_ref(earlier), Vec::as_slice))
        {
            if self.refutes(&mut row, claim, witness)?.is_ok() {
                return Ok(Row { scope: "An earlier counterexample still holds.".to_owned(), ..row });
            }
        }
        proofs.map_or(Ok(()), |proofs| self.prove(&mut row, named, claim, proofs))?;
        if row.status == "PROVEN" {
            return Ok(Row { scope: "Every case, by a Lean proof.".to_owned(), ..row });
        }
        self.search(&mut row, claim)?;
        if row.status == "REFUTED" || (row.status == "PROVEN" && row.proof.as_deref() == Some("missing")) {
            (row.proof, row.note) = (None, None);
        }
        Ok(row)
    }

    /// Each row is pushed as it is found, so that a timeout keeps those before it.
    pub fn examine_file(
        &self,
        file: &ClaimsFile,
        earlier: &Json,
        proofs: Option<&str>,
        rows: &mut Vec<Row>,
    ) -> Result<(), Error> {
        let proofs = proofs.map(|text| Proofs::read(text, file));
        for named in &file.claims {
            rows.push(self.examine(named, earlier, proofs.as_ref())?);
        }
        Ok(())
    }
}
