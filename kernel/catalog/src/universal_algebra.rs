use jacobian_check::universal_algebra::{
    self as check, Assignment, Candidate, Cases, Countermodel, Implication, MAX_ORDER, Models, Variety, Verdict,
};
use jacobian_compute::universal_algebra::{self as compute, Census};
use jacobian_runtime::{Capability, Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::universal_algebra::{Algebra, Clause, Laws, Theory};
use jacobian_values::{Budget, Bytes, Error, Json, Stop, Value, fields};

use crate::sat::{SEARCH_PROVIDER, Searching};
use crate::synonyms::Synonyms;

const SYNONYMS: &[(&str, &str)] = &[("law", "laws"), ("axioms", "laws"), ("tables", "table"), ("goal", "target")];

pub static CAPABILITIES: &[&dyn Capability] =
    &[&Synonyms(&MODEL, SYNONYMS), &Synonyms(&COUNTERMODEL, SYNONYMS), &Synonyms(&MODELS, SYNONYMS)];

/// Tables that an interrupted count shows.
const SAMPLE: usize = 100;

fields! {
    struct Orders {
        /// The largest order to try, 6 by default and at most 64.
        max_order: Option<u32>,
        /// The order to start from, 1 by default.
        min_order: Option<u32>,
    } => settle_orders;
}

fn settle_orders(Orders { max_order, min_order }: &mut Orders) -> Result<(), Error> {
    let least = *min_order.get_or_insert(1);
    if least == 0 || !(least..=MAX_ORDER).contains(max_order.get_or_insert(least.max(6))) {
        return Err(Error::invalid("the orders must rise from `min_order` to `max_order`, within 1 to 64", ""));
    }
    Ok(())
}

/// The first law that fails, and where.
fn first_failure<'a>(
    laws: &'a [Clause],
    algebra: &Algebra,
    theory: &Theory,
    budget: &Budget,
) -> Result<Option<(&'a Clause, Assignment)>, Error> {
    let tables = algebra.tables(&theory.operations).map_err(|error| error.at("table"))?;
    for law in laws {
        if let Some(values) = compute::failure(law, &tables, algebra.order(), budget)? {
            return Ok(Some((
                law,
                law.variables.iter().cloned().zip(values.into_iter().map(|value| value as u32)).collect(),
            )));
        }
    }
    Ok(None)
}

static MODEL: Entry<Candidate, (), Verdict, ()> = Entry {
    listing: Listing {
        id: "universal_algebra.decide.model",
        title: "Test laws in a finite operation table",
        description: "Whether the laws hold for all values of their variables, or else a law and an assignment at \
            which it fails. Elements are 0 to n - 1, and row x, column y holds x*y. Laws use infix signs, functions \
            such as f(x, y), inverses x' or x^-1, and the constants e, 0 and 1, each of which needs a table.",
        tags: "Cayley table, multiplication table, magma, semigroup, quasigroup, associative, commutative, \
            distributive, identity, axioms, satisfies, binary operation, groupoid, idempotent",
        paraphrases: "does my table obey an equation for all elements; check associativity or commutativity of a \
            given operation; confirm that a finite structure meets the group axioms; validate a composition table",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"table": [[0, 1], [0, 1]], "laws": ["(x*y)*z = x*(y*z)"]}"#, value: "true" },
            Example {
                payload: r#"{"table": {"+": [[0, 1], [1, 1]], "-": [0, 1], "0": 0}, "laws": ["x + 0 = x", "x + (-x) = 0"]}"#,
                value: "false",
            },
        ],
    },
    relation: &check::MODEL,
    source: Source::Producer,
    produce: |Candidate { table, laws, variables, .. }, (), job| {
        let theory = Theory::new(laws, &Laws::default(), variables, job.budget)?;
        let (law, assignment) = first_failure(&theory.laws, table, &theory, job.budget)?.unzip();
        Ok(Finding::certified(Verdict { value: law.is_none(), law: law.map(|law| law.text.clone()), assignment }, ()))
    },
};

static COUNTERMODEL: Entry<Implication, Orders, Countermodel, ()> = Entry {
    listing: Listing {
        id: "universal_algebra.search.countermodel",
        title: "Find a finite countermodel to an implication between laws",
        description: "A finite algebra in which the laws hold and the target fails, trying small orders first. The \
            claim is that the laws imply the target, so finding one is FALSE and finding none is UNKNOWN. Laws use \
            infix signs, functions such as f(x, y), inverses x' or x^-1, the constants e, 0 and 1, and `!=`, `and`, \
            `or` and `=>`. Other small letters are variables.",
        tags: "counterexample, model finder, Mace4, equational theory, magma, semigroup, group, ring, lattice, \
            quasigroup, loop, non-abelian, independence of axioms, identities, commutative, associative, \
            non-associative, implies, example of a structure",
        paraphrases: "find a small structure satisfying some axioms but violating another; show that one identity \
            does not follow from others; refute an equational implication; separating algebra or counter-model",
        provider: SEARCH_PROVIDER,
        examples: &[Example {
            payload: r#"{"laws": ["x*y = y*x"], "target": "(x*y)*z = x*(y*z)", "max_order": 4}"#,
            value: "[[1, 1], [1, 0]]",
        }],
    },
    relation: &check::COUNTERMODEL,
    source: Source::Producer,
    produce: search,
};

fn search(implication: &Implication, orders: &Orders, job: &Job) -> Result<Finding<Countermodel, ()>, Error> {
    let theory = Theory::new(&implication.laws, &implication.target, &implication.variables, job.budget)?;
    let [least, most] = [orders.min_order, orders.max_order].map(|order| order.expect("settled") as usize);
    let covered = |last: usize| match last < least {
        true => "No order was searched to the end.".to_owned(),
        false => format!("A SAT solver found no countermodel of order {least} to {last}. Other orders are open."),
    };
    for order in least..=most {
        let value = match compute::countermodel(&theory, order, &Searching::new(job), job.budget) {
            Ok(Some(tables)) => Algebra::new(order, &theory.operations, tables),
            Ok(None) => continue,
            Err(Error::Stopped(stop)) => {
                return Ok(Finding::Nothing { searched: covered(order - 1), stopped: Some(stop) });
            }
            Err(error) => return Err(error),
        };
        let (_, assignment) = first_failure(&theory.target, &value, &theory, job.budget)?.expect("the target fails");
        return Ok(Finding::certified(Countermodel { value, assignment }, ()));
    }
    Ok(Finding::Nothing { searched: covered(most), stopped: None })
}

static MODELS: Entry<Variety, (), Models, Cases> = Entry {
    listing: Listing {
        id: "universal_algebra.enumerate.models",
        title: "List and count the finite models of laws up to isomorphism",
        description: "The tables of one order that satisfy the laws, one for each isomorphism class, and their \
            `count`. Mirror images count apart unless they are isomorphic. That none is missing is checked too, or \
            after a very long search named as an obligation.",
        tags: "how many, number of, classify, census, semigroups, monoids, groups, quasigroups, loops, lattices, \
            rings, quandles, magmas, Cayley tables",
        paraphrases: "how many essentially different algebraic structures on n elements satisfy the axioms; all \
            groups or semigroups of a given size; generate every non-isomorphic multiplication table",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"laws": ["(x*y)*z = x*(y*z)", "x*x = x"], "order": 2}"#,
            value: "[[[0, 0], [0, 1]], [[0, 0], [1, 1]], [[0, 1], [0, 1]]]",
        }],
    },
    relation: &check::MODELS,
    source: Source::Producer,
    produce: |Variety { laws, order, limit, variables, .. }, (), job| {
        let (theory, mut found) = (Theory::new(laws, &Laws::default(), variables, job.budget)?, Census::default());
        let limit = limit.expect("settled") as usize;
        if let Err(stopped) = compute::census(&theory, *order as usize, limit, job.certify, &mut found, job.budget) {
            return interrupted(found, stopped);
        }
        let cases = job.certify.then(|| Cases { cases: found.cases.map(Bytes) });
        Ok(Finding::Answer(Models { value: found.listed, count: found.count.into() }, cases))
    },
};

fn interrupted(Census { mut listed, count, .. }: Census, stopped: Stop) -> Result<Finding<Models, Cases>, Error> {
    if count == 0 {
        return Err(stopped.into());
    }
    listed.truncate(SAMPLE);
    let best =
        Json::from_iter([("value", listed.write(&Budget::unlimited())?), ("at_least", count.to_string().into())]);
    Ok(Finding::Partial {
        best,
        obligation: "The search did not finish, so there may be more models.".to_owned(),
        stopped,
    })
}
