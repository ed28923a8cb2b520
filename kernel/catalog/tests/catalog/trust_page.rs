//! The figures on the trust page are those of the code.

use std::path::Path;

use jacobian_check::{Method, Truth};

const PAGE: &str = include_str!("../../../../docs/trust.md");

#[test]
fn the_page_counts_the_capabilities_for_each_method() {
    let capabilities = jacobian_catalog::capabilities();
    let truths: Vec<_> = capabilities.iter().filter_map(|each| each.statement()).map(|each| &each.truth).collect();
    let sentence = format!("Of the {} capabilities, {} have a checker", capabilities.len(), truths.len());
    let mut wanted = vec![sentence];
    for method in [Method::Certificate, Method::Recomputation, Method::Witness, Method::Exhaustion, Method::ProofKernel]
    {
        let uses = |truth: &&&Truth| match ***truth {
            Truth::Confirms(only) | Truth::Refutes(only) => only == method,
            Truth::Decides { if_true: one, if_false: other } | Truth::Finds { if_found: one, if_null: other } => {
                [one, other].contains(&method)
            }
        };
        let name = serde_json::to_string(&method).unwrap().replace('"', "`");
        wanted.push(format!("| {name} | {} |", truths.iter().filter(uses).count()));
    }
    assert!(wanted.iter().all(|text| PAGE.contains(text)), "docs/trust.md should say {wanted:#?}");
}

fn lines_of_code(path: &Path) -> usize {
    if path.ends_with("tests") {
        return 0;
    } else if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| lines_of_code(&entry.unwrap().path())).sum();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code = text.lines().map(str::trim).take_while(|line| *line != "mod tests {");
    code.filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}

#[test]
fn the_page_gives_the_size_of_the_trusted_crates_within_a_tenth() {
    for name in ["values", "check"] {
        let lines = lines_of_code(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src")));
        let row = PAGE.split_once(&format!("| `kernel/{name}` | ")).expect("the crate has a row").1;
        let stated: usize = row.split(' ').next().unwrap().replace(',', "").parse().unwrap();
        assert!(stated.abs_diff(lines) < lines / 10, "kernel/{name} has {lines} lines of code");
    }
}
