//! The only way to `VERIFIED`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jacobian_values::{Budget, Json, shortened};

use crate::{AnyRelation, Checked, Conclusion, Part, Record, Refusal, claim_digest, require, table};

/// Data only. A producer's output, a caller's witness and an evidence file all arrive as this.
pub struct Evidence<'a> {
    pub relation: &'a str,
    pub version: u32,
    pub input: &'a Json,
    pub answer: &'a Json,
    pub certificate: &'a Json,
}

/// A trusted outside kernel, such as Lean's. The operator installs it at start-up.
pub trait ProofKernel: Send + Sync {
    fn name(&self) -> &str;

    fn run(&self, job: &Json, budget: &Budget) -> Checked<KernelRun>;
}

pub struct KernelRun {
    /// The version and environment that ran the job, which the record names.
    pub identity: String,
    pub report: Json,
}

/// Proof that a checker ran to its end and accepted. Only [`Gate::check`] makes one.
///
/// ```compile_fail,E0277
/// let forged: jacobian_check::Verified = serde_json::from_str("{}").unwrap();
/// ```
#[derive(Debug)]
pub struct Verified {
    record: Record,
    parts: [Part; 3],
}

impl Verified {
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The input, the answer and the certificate, as the checker read them.
    pub fn into_parts(self) -> [Part; 3] {
        self.parts
    }
}

/// Fixed at start-up: no request can reach its settings.
#[derive(Clone, Default)]
pub struct Gate {
    revoked: Vec<String>,
    kernels: Vec<Arc<dyn ProofKernel>>,
}

impl Gate {
    /// Withdraws trust from one relation's checker.
    pub fn revoking(mut self, relation: &str) -> Self {
        self.revoked.push(relation.to_owned());
        self
    }

    pub fn trusting(mut self, kernel: Arc<dyn ProofKernel>) -> Self {
        self.kernels.push(kernel);
        self
    }

    pub fn check(&self, evidence: &Evidence, budget: &Budget) -> Result<Verified, Refusal> {
        let relation = table::relation(evidence.relation).filter(|known| known.statement().version == evidence.version);
        let unknown = || {
            let name = shortened(evidence.relation, 80).escape_debug().to_string();
            Refusal::unavailable(&format!("this release has no checker for {name}@{}", evidence.version))
        };
        relation
            .ok_or_else(unknown)
            .and_then(|relation| self.run(relation, evidence, budget))
            .map_err(|refusal| *refusal)
    }

    pub(crate) fn authorise(&self, id: &str) -> Checked {
        match self.revoked.iter().any(|revoked| revoked == id) {
            true => Err(Refusal::unavailable(&format!("the operator has revoked the checker for {id}"))),
            false => Ok(()),
        }
    }

    /// The canonical answer to one call inside a claim, which gets no record of its own.
    pub(crate) fn accept(&self, relation: &dyn AnyRelation, evidence: &Evidence, budget: &Budget) -> Checked<Json> {
        self.authorise(relation.statement().id)?;
        Ok(relation.check(evidence, self, budget)?.answer)
    }

    fn run(&self, relation: &dyn AnyRelation, evidence: &Evidence, budget: &Budget) -> Checked<Verified> {
        let statement = relation.statement();
        self.authorise(statement.id)?;
        budget.begin("checking")?;
        let crashed = |_| Err(Refusal::wrong("the checker crashed, which is a fault in Jacobian"));
        let accepted =
            catch_unwind(AssertUnwindSafe(|| relation.check(evidence, self, budget))).unwrap_or_else(crashed)?;
        let (conclusion, method) = statement.verdict(&accepted.answer);
        require(conclusion != Conclusion::Unknown, "the answer decides nothing")?;
        let mut checker =
            format!("{}@{} in jacobian-check {}", statement.id, statement.version, env!("CARGO_PKG_VERSION"));
        checker.extend(accepted.kernel.map(|kernel| format!(" with {kernel}")));
        let [input, answer, certificate] = [accepted.input, accepted.answer, accepted.certificate].map(Part::new);
        let record = Record {
            relation: statement.id.to_owned(),
            relation_version: statement.version,
            claim: statement.words(&input.content, &answer.content),
            claim_digest: claim_digest(statement.id, statement.version, input.digest, answer.digest),
            conclusion,
            method,
            scope: statement.scope.to_owned(),
            checker,
            input: input.digest,
            answer: answer.digest,
            certificate: certificate.digest,
        };
        budget.poll()?;
        Ok(Verified { record, parts: [input, answer, certificate] })
    }

    pub(crate) fn kernel(&self, name: &str) -> Checked<&dyn ProofKernel> {
        let kernel = self.kernels.iter().find(|kernel| kernel.name() == name).map(|kernel| &**kernel);
        kernel.ok_or_else(|| Refusal::unavailable(&format!("this evidence needs {name}, which is not installed")))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Checker, Method, Only, Relation, Statement, Truth};

    /// Accepts the proof `rfl` and no other.
    struct Reflexivity;

    impl ProofKernel for Reflexivity {
        fn name(&self) -> &str {
            "toy"
        }

        fn run(&self, job: &Json, _: &Budget) -> Checked<KernelRun> {
            Ok(KernelRun { identity: "toy 1.0".to_owned(), report: json!({"accepted": job["proof"] == "rfl"}) })
        }
    }

    static THEOREM: Relation<Only<String>, Only<bool>, Only<String>> = Relation {
        statement: Statement {
            id: "toy.theorem",
            version: 1,
            claim: "{value}",
            scope: "",
            truth: Truth::Confirms(Method::ProofKernel),
        },
        checker: Checker::Kernel {
            name: "toy",
            job: |statement, proof| Ok(json!({"statement": statement.value, "proof": proof.value})),
            judge: |_, report| require(report["accepted"] == true, "the kernel refused it"),
        },
    };

    fn prove(gate: &Gate, proof: &str) -> Result<Verified, Refusal> {
        let (input, answer, certificate) =
            (&json!({"value": "1 = 1"}), &json!({"value": true}), &json!({"value": proof}));
        gate.run(
            &THEOREM,
            &Evidence { relation: "toy.theorem", version: 1, input, answer, certificate },
            &Budget::unlimited(),
        )
        .map_err(|refusal| *refusal)
    }

    #[test]
    fn an_outside_kernel_is_judged_by_the_relation_and_named_in_the_record() {
        let gate = Gate::default().trusting(Arc::new(Reflexivity));
        assert!(prove(&gate, "rfl").unwrap().record().checker.ends_with("with toy 1.0"));
        assert!(matches!(prove(&gate, "sorry"), Err(Refusal::Wrong(_))));
        assert!(matches!(prove(&Gate::default(), "rfl"), Err(Refusal::Unavailable(_))));
    }
}
