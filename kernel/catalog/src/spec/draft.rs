//! A new claims file, with holes to fill.

use jacobian_check::claim::Linked;
use jacobian_runtime::Job;
use jacobian_values::claim::{Op, Role};
use jacobian_values::{Error, Json, fields};

use super::file::{plain_lines, words};

const OPENING: &str = "# Replace each ? by a claim, and run `jacobian check` on this file.\n";

const TEMPLATES: [(&str, &str); 3] = [
    ("integers", "let f(n) = n^3 - n\n\nclaim example: forall n in integers: 6 | f(n)\n"),
    ("graphs", "claim example: forall g in graphs(1..6): clique_number(g) <= chromatic_number(g)\n"),
    (
        "matrices",
        "claim example: forall a, b in matrices(2, 2, 0..1): determinant(a*b) == determinant(a)*determinant(b)\n",
    ),
];

fields! {
    pub struct Origin {
        /// Its active and closed CLAIM cards become claims. One that is not in the claim language becomes a hole.
        workspace_id: Option<String>,
        /// `integers` (the default), `graphs` or `matrices`.
        template: Option<String>,
    }
}

/// An agent's words stay comments, unless all of them read as one claim.
fn from_card(card: &Json, job: &Job) -> String {
    let [id, title, body] = ["id", "title", "body"].map(|field| plain_lines(card[field].as_str().unwrap_or_default()));
    let as_claim = |text: &String| {
        let claim = Linked::read(text.trim().trim_matches('`'), Role::Claim, &job.reader).ok()?;
        let is_value = matches!(claim.program.root.op, Op::Word(_) | Op::Text(_) | Op::Chain(_) | Op::Indeterminate(_));
        (!is_value && !claim.text.contains('\n')).then_some(claim.text)
    };
    let comment = |line: &str| format!("# {}\n", line.replace(char::is_control, " ").trim_end());
    let comments: String = title.lines().chain(body.lines()).map(comment).collect();
    let name: Vec<_> =
        words(&title).filter(|word| word.is_ascii() && word.len() < 16).take(4).chain(words(&id)).collect();
    format!(
        "\n{comments}claim {}: {}\n",
        name.join("_").to_lowercase(),
        as_claim(&body).or_else(|| as_claim(&title)).unwrap_or("?".to_owned())
    )
}

pub fn draft(Origin { workspace_id, template }: Origin, job: &Job) -> Result<String, Error> {
    let Some(workspace) = workspace_id else {
        let wanted = template.as_deref().unwrap_or(TEMPLATES[0].0).trim();
        let (_, text) = TEMPLATES.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
            Error::invalid("there is no such template", "The templates are integers, graphs and matrices.")
                .at("template")
        })?;
        return Ok(format!("{OPENING}\n{text}\nclaim mine: ?\n"));
    };
    if template.is_some() {
        return Err(Error::invalid("a draft comes from a workspace or from a template", "Leave out one of them."));
    }
    let cards = job.runtime.workspace_claims(&workspace)?;
    let claims: String = cards.iter().map(|card| from_card(card, job)).collect();
    job.budget.poll()?;
    Ok(OPENING.to_owned() + if cards.is_empty() { "\nclaim mine: ?\n" } else { &claims })
}
