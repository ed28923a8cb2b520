//! What the operator allows. It is fixed at start-up, and no request can reach it.

use std::borrow::Cow;
use std::sync::Arc;

use jacobian_check::Gate;
use jacobian_values::{Error, Json, Object, Problem, closest, refuse_unknown_fields, shortened};

use crate::arguments::{Arguments, wrong};
use crate::{Capability, Mode, Runtime};

const MODES: [Mode; 2] = [Mode::Explore, Mode::Verify];

#[derive(Default)]
pub(crate) struct Policy {
    denied: Vec<(&'static str, Mode)>,
    revoked: Vec<&'static str>,
    /// The relations that no capability may verify, whose evidence files are refused too.
    unchecked: Vec<&'static str>,
}

impl Policy {
    fn allows(&self, id: &str, mode: Mode) -> bool {
        !self.denied.contains(&(id, mode))
    }

    pub fn revokes(&self, relation: &str) -> bool {
        self.revoked.contains(&relation)
    }

    pub fn permit(&self, id: &str, mode: Mode) -> Result<(), Problem> {
        if self.allows(id, mode) { Ok(()) } else { self.denial(id).map_or(Ok(()), Err) }
    }

    /// `None` if every mode is allowed.
    pub fn denial(&self, id: &str) -> Option<Problem> {
        let (how, fix) = match MODES.map(|mode| self.allows(id, mode)) {
            [true, true] => return None,
            [false, true] => (" in mode EXPLORE", "Use mode VERIFY."),
            [true, false] => (" in mode VERIFY", "Use mode EXPLORE."),
            [false, false] => ("", "No request can change that."),
        };
        Some(Problem::new("denied", format!("the operator's policy denies {id}{how}"), fix))
    }
}

/// It covers what has all the properties that it names.
struct Rule {
    id: Option<&'static str>,
    domain: Option<&'static str>,
    tag: Option<&'static str>,
    mode: Option<Mode>,
}

fn tags(capability: &'static dyn Capability) -> impl Iterator<Item = &'static str> {
    capability.listing().tags.split(',').map(str::trim)
}

/// A misspelt name would deny nothing, so it is refused.
fn known(what: &str, name: &str, names: &[&'static str]) -> Result<&'static str, Error> {
    names.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let fix = closest(name, names.iter().copied()).map(|meant| format!("Did you mean `{meant}`?"));
        Error::invalid(format!("there is no {what} {:?}", shortened(name, 80)), fix.unwrap_or_default())
    })
}

impl Rule {
    fn read(json: Json, capabilities: &[&'static dyn Capability]) -> Result<Rule, Error> {
        let Json::Object(fields) = json else {
            return Err(Error::invalid("a rule is a table", r#"For example: { domain = "sat", mode = "EXPLORE" }"#));
        };
        let written = fields.len();
        let mut fields = Arguments::new(fields, &["id", "domain", "tag", "mode"])?;
        let mut name = |what: &str, names: Vec<&'static str>| -> Result<_, Error> {
            fields.text(what)?.map(|name| known(what, &name, &names)).transpose()
        };
        let listings = || capabilities.iter().map(|capability| capability.listing());
        let rule = Rule {
            id: name("id", listings().map(|listing| listing.id).collect())?,
            domain: name("domain", listings().map(|listing| listing.domain()).collect())?,
            tag: name("tag", capabilities.iter().copied().flat_map(tags).collect())?,
            mode: fields.mode()?,
        };
        let named = [rule.id, rule.domain, rule.tag].iter().flatten().count() + rule.mode.iter().count();
        if named == 0 || named < written {
            return Err(Error::invalid("the rule or one of its values is empty", "Name an id, domain, tag or mode."));
        }
        Ok(rule)
    }

    fn covers(&self, capability: &'static dyn Capability, mode: Mode) -> bool {
        let listing = capability.listing();
        self.id.is_none_or(|id| id == listing.id)
            && self.domain.is_none_or(|domain| domain == listing.domain())
            && self.tag.is_none_or(|tag| tags(capability).any(|own| own.eq_ignore_ascii_case(tag)))
            && self.mode.is_none_or(|own| own == mode)
    }
}

fn list<T>(fields: &mut Object, name: &str, read: impl Fn(Json) -> Result<T, Error>) -> Result<Option<Vec<T>>, Error> {
    match fields.remove(name) {
        None => Ok(None),
        Some(Json::Array(items)) => {
            let item = |(index, item)| read(item).map_err(|error| error.at(index).at(name));
            items.into_iter().enumerate().map(item).collect::<Result<_, _>>().map(Some)
        }
        Some(other) => Err(wrong(name, &other, "a list").into()),
    }
}

impl Runtime {
    /// Applies a policy, with the lists `allow`, `deny` and `revoke`. An error leaves no runtime to serve with.
    pub fn with_policy(mut self, mut fields: Object) -> Result<Self, Problem> {
        refuse_unknown_fields(&fields, &["allow", "deny", "revoke"])?;
        let rule = |json| Rule::read(json, &self.capabilities);
        let (allow, deny) = (list(&mut fields, "allow", rule)?, list(&mut fields, "deny", rule)?.unwrap_or_default());
        let relations: Vec<_> = jacobian_check::relations().map(|relation| relation.statement().id).collect();
        let relation = |json: Json| match json.as_str() {
            Some(name) => known("checker", name.trim(), &relations),
            None => Err(wrong("revoke", &json, "a relation's id, such as integer.gcd").into()),
        };
        let mut policy =
            Policy { revoked: list(&mut fields, "revoke", relation)?.unwrap_or_default(), ..Policy::default() };
        for (capability, mode) in self.capabilities.iter().flat_map(|each| MODES.map(|mode| (*each, mode))) {
            let covers = |rules: &[Rule]| rules.iter().any(|rule| rule.covers(capability, mode));
            if covers(&deny) || !allow.as_deref().is_none_or(covers) {
                policy.denied.push((capability.listing().id, mode));
            }
        }
        let verifiable = self.capabilities.iter().filter(|each| policy.allows(each.listing().id, Mode::Verify));
        let checked: Vec<_> = verifiable.filter_map(|each| Some(each.statement()?.id)).collect();
        let statements = self.capabilities.iter().filter_map(|each| each.statement());
        policy.unchecked = statements.map(|statement| statement.id).filter(|id| !checked.contains(id)).collect();
        self.gate = policy.revoked.iter().fold(self.gate, |gate, relation| gate.revoking(relation));
        self.capabilities.retain(|each| MODES.iter().any(|mode| policy.allows(each.listing().id, *mode)));
        Ok(Runtime { policy: Arc::new(policy), index: Arc::default(), ..self })
    }

    /// What a capability sees of the others while it runs, so that it cannot call one that is denied.
    pub(crate) fn in_mode(&self, mode: Mode) -> Cow<'_, Runtime> {
        if self.policy.denied.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut runtime = Runtime { index: Arc::default(), ..self.clone() };
        runtime.capabilities.retain(|capability| self.policy.allows(capability.listing().id, mode));
        Cow::Owned(runtime)
    }

    pub(crate) fn modes(&self, capability: &dyn Capability) -> Vec<Mode> {
        capability.modes().iter().copied().filter(|mode| self.policy.allows(capability.listing().id, *mode)).collect()
    }

    pub(crate) fn replay_gate(&self) -> Gate {
        self.policy.unchecked.iter().fold(self.gate.clone(), |gate, relation| gate.revoking(relation))
    }
}
