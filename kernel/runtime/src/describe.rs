//! Finding capabilities, and saying what each takes and gives.

use std::collections::BTreeMap;

use jacobian_values::json::MAX_DEPTH;
use jacobian_values::{Json, MAX_NUMBER_BITS, MEMORY_LIMIT, Object, Problem, closest, object_schema, shortened};
use serde_json::json;

use crate::arguments::{Arguments, wrong};
use crate::search::{Index, Match};
use crate::{Capability, DEFAULT_SECONDS, REQUEST_LIMIT, Reply, Runtime};

const SCOPE_RULE: &str =
    "A result holds for its stated scope only. Repeating bounded calls never proves an unbounded claim.";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Summary,
    Contract,
    Full,
}

fn literal(text: &str) -> Json {
    serde_json::from_str(text).expect("the catalog laws read every example")
}

impl Runtime {
    /// `capability.describe`.
    pub fn describe(&self, arguments: Object) -> Reply {
        Reply::of(self.try_describe(arguments))
    }

    /// Every capability in full.
    pub fn catalog(&self) -> Json {
        let capabilities: Vec<_> =
            self.capabilities.iter().map(|capability| self.detail(*capability, Detail::Full)).collect();
        json!({"version": env!("CARGO_PKG_VERSION"), "capabilities": capabilities})
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.capabilities.iter().map(|capability| capability.listing())))
    }

    pub(crate) fn best_match(&self, query: &str) -> Option<&'static str> {
        let matches = self.index().search(&shortened(query, 200));
        matches.first().filter(|best| !best.weak).map(|best| self.capabilities[best.capability].listing().id)
    }

    fn try_describe(&self, arguments: Object) -> Result<Json, Problem> {
        let known = ["query", "domain", "mode", "limit", "cursor", "capability_id", "view"];
        let mut arguments = Arguments::new(arguments, &known)?;
        let details = [("SUMMARY", Detail::Summary), ("CONTRACT", Detail::Contract), ("FULL", Detail::Full)];
        let detail = arguments.choice("view", &details)?.unwrap_or(Detail::Summary);
        if let Some(id) = arguments.text("capability_id")? {
            return Ok(self.detail(self.capability(&id)?, detail));
        }
        let (query, domain, mode) =
            (arguments.text("query")?, self.domain(arguments.text("domain")?)?, arguments.mode()?);
        let (limit, start) = (arguments.limit(5, 20)?, arguments.cursor()?);

        let mut matches = match &query {
            Some(query) => self.index().search(&shortened(query, 2000)),
            None => (0..self.capabilities.len())
                .map(|capability| Match { capability, terms: Vec::new(), weak: false })
                .collect(),
        };
        matches.retain(|found| {
            let capability = self.capabilities[found.capability];
            domain.is_none_or(|domain| domain == capability.listing().domain())
                && mode.is_none_or(|mode| self.modes(capability).contains(&mode))
        });
        let start = start.unwrap_or(0).min(matches.len());
        let end = matches.len().min(start + limit);
        let page: Vec<_> = matches[start..end].iter().map(|found| self.summary(found, detail)).collect();
        let mut reply = json!({"matches": page, "total": matches.len()});
        if end < matches.len() {
            reply["next_cursor"] = end.to_string().into();
        }
        if query.is_none() || matches.iter().all(|found| found.weak) {
            reply["domains"] = json!(self.domains());
        }
        if query.is_none() {
            reply["provers"] = self.prover_status();
        }
        Ok(reply)
    }

    fn domains(&self) -> BTreeMap<&'static str, usize> {
        let mut domains = BTreeMap::new();
        self.capabilities.iter().for_each(|capability| *domains.entry(capability.listing().domain()).or_default() += 1);
        domains
    }

    pub(crate) fn domain(&self, name: Option<String>) -> Result<Option<&'static str>, Problem> {
        let Some(name) = name else { return Ok(None) };
        let domains: Vec<_> = self.domains().into_keys().collect();
        let unknown = || match closest(&name, domains.iter().copied()) {
            Some(meant) => wrong("domain", &name.as_str().into(), &format!("`{meant}`, if that is what you meant")),
            None => wrong("domain", &name.as_str().into(), &format!("one of {}", domains.join(", "))),
        };
        domains.iter().copied().find(|domain| domain.eq_ignore_ascii_case(&name)).map(Some).ok_or_else(unknown)
    }

    fn summary(&self, found: &Match, detail: Detail) -> Json {
        let capability = self.capabilities[found.capability];
        let listing = capability.listing();
        let mut summary = match detail {
            Detail::Summary => {
                let payload = listing.examples.first().map(|example| literal(example.payload));
                json!({"capability_id": listing.id, "title": listing.title, "payload": payload})
            }
            _ => self.detail(capability, detail),
        };
        if let Some(why) = self.unavailable(listing) {
            summary["unavailable"] = why.into();
        }
        if !found.terms.is_empty() {
            summary["matched_terms"] = json!(found.terms);
        }
        if found.weak {
            summary["weak"] = true.into();
        }
        summary
    }

    fn detail(&self, capability: &dyn Capability, detail: Detail) -> Json {
        let listing = capability.listing();
        let fields = capability.payload_fields();
        let names: Vec<_> =
            fields.iter().map(|field| format!("{}{}", field.name, if field.required { "" } else { "?" })).collect();
        let mut view = json!({
            "capability_id": listing.id,
            "title": listing.title,
            "description": listing.description,
            "modes": self.modes(capability),
            "default_mode": listing.default_mode(),
            "fields": names,
            "payload": listing.examples.first().map(|example| literal(example.payload)),
            "scope_rule": SCOPE_RULE,
        });
        if let Some(why) = self.unavailable(listing) {
            view["unavailable"] = why.into();
        }
        if detail >= Detail::Contract {
            let example = |example: &crate::Example| json!({"payload": literal(example.payload), "value": literal(example.value)});
            view["input_schema"] = object_schema(fields);
            view["examples"] = listing.examples.iter().map(example).collect();
            view["related"] = json!(self.related(capability));
            view["limits"] = json!({
                "default_seconds": DEFAULT_SECONDS,
                "memory_bytes": MEMORY_LIMIT,
                "request_bytes": REQUEST_LIMIT,
                "nesting": MAX_DEPTH,
                "number_bits": MAX_NUMBER_BITS,
            });
        }
        if detail == Detail::Full {
            let checker = |statement: &jacobian_check::Statement| json!({"relation": statement.id, "version": statement.version, "claim": statement.claim, "scope": statement.scope});
            view["domain"] = listing.domain().into();
            view["tags"] = listing.tags.split(", ").collect();
            view["output_schema"] = output_schema(capability);
            view["provider"] = listing.provider.name.into();
            view["checker"] = json!(capability.statement().map(checker));
            view["licence"] = listing.provider.licence.into();
        }
        view
    }

    /// The nearest capabilities of the same domain.
    fn related(&self, capability: &dyn Capability) -> Vec<&'static str> {
        let own = capability.listing();
        let near = self.index().search(&format!("{} {} {}", own.id, own.title, own.tags));
        let listings = near.iter().map(|found| self.capabilities[found.capability].listing());
        listings
            .filter(|other| other.id != own.id && other.domain() == own.domain())
            .map(|other| other.id)
            .take(4)
            .collect()
    }
}

/// A call that finds no answer gives a null `value`, and an interrupted one may add its bounds.
fn output_schema(capability: &dyn Capability) -> Json {
    let mut fields = capability.output_fields();
    for field in &mut fields {
        field.required = field.name == "value";
        if let Some(types) = field.schema.get_mut("type").filter(|_| field.required) {
            let listed = types.as_array().cloned().unwrap_or_else(|| vec![types.take()]);
            *types = listed.into_iter().chain(["null".into()]).collect();
        }
    }
    let mut schema = object_schema(fields);
    schema["additionalProperties"] = true.into();
    schema
}
