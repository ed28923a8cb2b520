use jacobian_check::optimization::{self as check, Dual, Optimum, Point, Programme};
use jacobian_compute::optimization::{Outcome, minimize};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::optimization::Status;
use jacobian_values::{Budget, Error, Rational};

use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[&Synonyms(
    &LINEAR_OPTIMUM,
    &[
        ("minimise", "minimize"),
        ("maximise", "maximize"),
        ("min", "minimize"),
        ("max", "maximize"),
        ("constraints", "subject_to"),
    ],
)];

static LINEAR_OPTIMUM: Entry<Programme, (), Optimum, Dual> = Entry {
    listing: Listing {
        id: "optimization.compute.linear_optimum",
        title: "Solve a linear programme",
        description: "The exact optimum of a linear function under <=, >= and = constraints, with a point that reaches \
            it. Variables are real, and free unless a constraint bounds them. The value is null if the status is \
            infeasible, or unbounded, which comes with a point and a ray. The certificate holds the dual multipliers.",
        tags: "linear programming, program, LP, simplex, optimisation, minimise, maximise, minimum, maximum, \
            feasibility, feasible, inequalities, duality, Farkas, minimize, maximize, optimization, objective, \
            constraints, optimal",
        paraphrases: "best value of a linear objective subject to linear constraints; maximize profit or minimize \
            cost with limited resources; diet, blending or transportation problem; linprog; shadow prices",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"maximize": "3x + 2y", "subject_to": ["2x + y <= 7", "x + 3y <= 9", "x, y >= 0"]}"#,
                value: r#""58/5""#,
            },
            Example { payload: r#"{"minimize": "x", "subject_to": ["0 <= x <= y <= 1", "x + y = 3"]}"#, value: "null" },
            Example { payload: r#"{"minimize": "x - y", "subject_to": ["x ≥ 0", "y ≥ 2x"]}"#, value: "null" },
        ],
    },
    relation: &check::LINEAR_OPTIMUM,
    source: Source::Producer,
    produce: |programme, (), job| solve(programme, job.budget),
};

fn solve(programme: &Programme, budget: &Budget) -> Result<Finding<Optimum, Dual>, Error> {
    let variables = &programme.variables;
    let named = |vector: Vec<Rational>| Some(variables.iter().cloned().zip(vector).collect::<Point>());
    let rows = programme.subject_to.rows(variables, budget)?;
    let (answer, multipliers) = match minimize(variables.len(), &rows, &programme.cost()?, budget)? {
        Outcome::Optimal { point, multipliers } => {
            let mut value = programme.objective().constant.clone();
            for (at, coefficient) in programme.objective().terms(variables)? {
                value = value.plus(&coefficient.times(&point[at], budget)?, budget)?;
            }
            (Optimum { value: Some(value), status: Status::Optimal, point: named(point), ray: None }, multipliers)
        }
        Outcome::Infeasible { multipliers } => {
            (Optimum { value: None, status: Status::Infeasible, point: None, ray: None }, multipliers)
        }
        Outcome::Unbounded { point, ray } => {
            (Optimum { value: None, status: Status::Unbounded, point: named(point), ray: named(ray) }, Vec::new())
        }
    };
    Ok(Finding::certified(answer, Dual { multipliers }))
}
