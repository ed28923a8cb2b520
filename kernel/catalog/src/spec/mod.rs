//! Claims files. These capabilities take and return text, and the command line does the reading and writing.

mod draft;
mod file;
mod goals;
mod proofs;
mod status;

use jacobian_check::{Conclusion, Only};
use jacobian_runtime::{Capability, Example, Finding, Job, Listing, Opinion, Provider};
use jacobian_values::{Error, Fields, Json, Problem, Value, fields};

use crate::claim::Effort;
use crate::tool::Tool;
use file::ClaimsFile;
use status::{Examiner, Row};

pub static CAPABILITIES: &[&dyn Capability] = &[&CHECK, &REPORT, &GOALS, &PROVE, &DRAFT];

fields! {
    struct OneFile {
        /// The text of STEM.claims: `# comments`, `let f(n) = …` and `claim NAME: …`.
        claims: String,
        /// The text of STEM.lean, made from what spec.goals gives.
        proofs: Option<String>,
        /// For a claim's name, the earlier witnesses to try first.
        counterexamples: Option<Json>,
        /// For each claim. By default as many as a fixed amount of work allows, about two seconds' worth.
        cases: Option<u32>,
        seed: Option<u32>,
        /// As in witness.find.
        shard: Option<String>,
    }

    struct Files {
        /// Each has a `name`, `claims`, and optionally `proofs` and `counterexamples`, as in spec.check.
        files: Vec<File>,
        cases: Option<u32>,
        seed: Option<u32>,
        shard: Option<String>,
    }

    struct File { name: Option<String>, claims: String, proofs: Option<String>, counterexamples: Option<Json> }

    struct Table {
        /// A row for each claim. A `record_uri` is that of its own verified result.
        value: Vec<Row>,
    }
}

impl From<OneFile> for Files {
    fn from(OneFile { claims, proofs, counterexamples, cases, seed, shard }: OneFile) -> Files {
        Files { files: vec![File { name: None, claims, proofs, counterexamples }], cases, seed, shard }
    }
}

impl File {
    fn read(&self, job: &Job) -> Result<ClaimsFile, Error> {
        ClaimsFile::read(&self.claims, &job.reader).map_err(|error| match (error, &self.name) {
            (Error::Invalid(problem), Some(name)) => {
                Problem { message: format!("{name}: {}", problem.message), ..*problem }.into()
            }
            (error, _) => error,
        })
    }
}

fn report(Files { files, cases, seed, shard }: Files, job: &Job) -> Result<Finding, Error> {
    let read = files.iter().map(|file| file.read(job)).collect::<Result<Vec<_>, _>>()?;
    let (examiner, mut rows, mut stopped) =
        (Examiner { job, effort: &Effort { cases, seed, shard } }, Vec::new(), None);
    for (file, claims) in files.iter().zip(&read) {
        let (start, earlier) = (rows.len(), file.counterexamples.as_ref().unwrap_or(&Json::Null));
        match if stopped.is_none() {
            examiner.examine_file(claims, earlier, file.proofs.as_deref(), &mut rows)
        } else {
            Ok(())
        } {
            Err(Error::Stopped(stop)) => stopped = Some(stop),
            other => other?,
        }
        let unreached = |named: &file::Named| Row {
            name: named.name.clone(),
            status: "UNKNOWN".to_owned(),
            scope: "The call ended first.".to_owned(),
            ..Row::default()
        };
        rows.extend(claims.claims[rows.len() - start..].iter().map(unreached).collect::<Vec<_>>());
        rows[start..].iter_mut().for_each(|row| row.file = file.name.clone());
    }
    let [refuted, tested, proven, unknown] =
        ["REFUTED", "TESTED", "PROVEN", "UNKNOWN"].map(|status| rows.iter().filter(|row| row.status == status).count());
    let conclusion = match (refuted, proven) {
        (1.., _) => Conclusion::False,
        (_, 1..) if proven == rows.len() => Conclusion::True,
        _ => Conclusion::Unknown,
    };
    let scope = format!(
        "{refuted} refuted, {tested} tested, {proven} proven, {unknown} unknown. Only a row's own record is verified."
    );
    // The call's own budget may have ended.
    let output = Table { value: rows }.write(&jacobian_values::Budget::unlimited())?;
    Ok(Finding::Opinion(Box::new(Opinion {
        claim: "All these claims hold.".to_owned(),
        conclusion,
        scope,
        output,
        stopped,
    })))
}

static CHECK: Tool<OneFile> = Tool {
    listing: Listing {
        id: "spec.check",
        title: "Check a file of conjectures",
        description: "Each claim is REFUTED by a checked counterexample, PROVEN by exhausting its finite domain or by a \
            Lean proof, or only TESTED. The verdicts depend on the texts alone. EXPLORE proves nothing and writes no record.",
        tags: "claims file, regression, specification, continuous integration, test suite",
        paraphrases: "run all the statements in one claims document; which of my listed conjectures hold and which \
            fail; validate a spec in CI; retest a written list of assertions",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claims": "claim open: forall n in naturals: n^2 >= n", "cases": 100}"#,
            value: r#"[{"name": "open", "status": "TESTED", "scope": "Tried 100 cases: 75 small ones, and 25 at random from the seed 0."}]"#,
        }],
    },
    output: Table::fields,
    run: |file, job| report(file.into(), job),
};

static REPORT: Tool<Files> = Tool {
    listing: Listing {
        id: "spec.report",
        title: "Report on several claims files in one table",
        description: "As spec.check, for every file.",
        tags: "summary, status, repository, folder",
        paraphrases: "overview of many conjecture files at once; dashboard of proven, refuted and tested statements \
            across a project; tally the verdicts for a directory of specs",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"files": [{"name": "a.claims", "claims": "claim next: ?"}]}"#,
            value: r#"[{"file": "a.claims", "name": "next", "status": "UNKNOWN", "scope": "The claim is still a hole."}]"#,
        }],
    },
    output: Table::fields,
    run: report,
};

static GOALS: Tool<OneFile> = Tool {
    listing: Listing {
        id: "spec.goals",
        title: "Write the Lean goals for a claims file",
        description: "For each unrefuted claim over integers and rationals, its statement in Lean, and one more for each \
            divisor. A proof is filled in where Lean's automation finds one, and else left empty.",
        tags: "translate, formalize, export, theorem, skeleton",
        paraphrases: "turn a file of conjectures into Lean theorem stubs; generate proof obligations from a spec; \
            formalise my list of statements; emit a Lean template to fill in",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claims": "claim odd: forall n in integers: n % 2 == 1"}"#,
            value: r#""-- claims sha256 52a21a5c8dd4533646cf3f4c7c54b46099ed05fc680408efb4a01e15f3c65b10\n""#,
        }],
    },
    output: goals::Goals::fields,
    run: |file, job| {
        let Files { files, cases, seed, shard } = file.into();
        let (examiner, earlier) = (
            Examiner { job, effort: &Effort { cases, seed, shard } },
            files[0].counterexamples.clone().unwrap_or_default(),
        );
        let goals = goals::write(&files[0].read(job)?, &|named| examiner.examine(named, &earlier, None), job)?;
        let (claim, scope) =
            ("Nothing is claimed about these goals.".to_owned(), "spec.prove checks their proofs.".to_owned());
        let output = goals.write(job.budget)?;
        Ok(Finding::Opinion(Box::new(Opinion { claim, conclusion: Conclusion::Unknown, scope, output, stopped: None })))
    },
};

static PROVE: Tool<OneFile> = Tool {
    listing: Listing {
        id: "spec.prove",
        title: "Check the Lean proofs of a claims file",
        description: "As spec.check, with `proofs` required. They are checked against our statements, never the file's. A \
            `sorry` refuses the file, and the proofs are stale once the claims have changed.",
        tags: "proven, formal, theorem, stale",
        paraphrases: "validate the formal proofs that go with a spec; confirm that my Lean file establishes the \
            listed conjectures; are the proofs out of date after the statements changed",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"claims": "claim open: forall n in naturals: n^2 >= n", "proofs": "theorem claim_open : True := sorry", "cases": 100}"#,
            value: r#"[{"name": "open", "status": "TESTED", "scope": "Tried 100 cases: 75 small ones, and 25 at random from the seed 0.", "proof": "refused", "note": "the proofs file is refused, since it holds `sorry`. Leave a missing proof empty"}]"#,
        }],
    },
    output: Table::fields,
    run: |file, job| match file.proofs {
        None => {
            Err(Error::new("missing_field", "the field `proofs` is missing", "spec.goals writes a file to start from."))
        }
        Some(_) => report(file.into(), job),
    },
};

static DRAFT: Tool<draft::Origin> = Tool {
    listing: Listing {
        id: "spec.draft",
        title: "Draft a claims file",
        description: "From a workspace's CLAIM cards or from a template. A `?` is a hole to fill.",
        tags: "template, scaffold, new file, start",
        paraphrases: "create a starter document for conjectures; boilerplate or blank spec to fill in; turn workspace \
            claim cards into a file; begin writing a list of statements to test",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"template": "graphs"}"#,
            value: r##""# Replace each ? by a claim, and run `jacobian check` on this file.\n\nclaim example: forall g in graphs(1..6): clique_number(g) <= chromatic_number(g)\n\nclaim mine: ?\n""##,
        }],
    },
    output: Only::<String>::fields,
    run: |origin, job| Ok(Finding::Answer(Only { value: draft::draft(origin, job)? }.write(job.budget)?, None)),
};
