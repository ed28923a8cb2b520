//! The calls in a claim, answered by the capabilities that the policy allows.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jacobian_check::claim::{Answers, Calls as Certificate, Evaluator, Function, Linked, ON_WORDS};
use jacobian_compute::claim::{Calls, Extent, Memo, Search, Shortcut, Tally};
use jacobian_runtime::{Capability, Finding, Job, Producers};
use jacobian_values::claim::{Datum, Prefix, Site, is_undecided, undefined};
use jacobian_values::{Budget, Error, Json, Object, Problem, Reader};

/// What reading a payload and writing an answer cost, about.
const WORK_OF_A_CALL: usize = 300;

/// The seed and the shard of a search that is not split.
pub const WHOLE: (u64, (u64, u64)) = (0, (0, 1));

pub struct Callable<'a> {
    pub claim: &'a Linked,
    producers: Producers<'a>,
    /// For each site, the first one that is written alike, whose memo it shares.
    alike: Vec<usize>,
    memos: Vec<Memo>,
    /// The relations that the checker is to compute on machine words.
    computed: Vec<String>,
    /// Whether any other call has been made.
    needs_evidence: AtomicBool,
}

impl<'a> Callable<'a> {
    pub fn new(claim: &'a Linked, job: &Job<'a>) -> Self {
        let sites = &claim.program.sites;
        let first_alike = |(place, site): (usize, &Site)| {
            let is_alike =
                |other: &Site| (&other.name, &other.keywords, &other.part) == (&site.name, &site.keywords, &site.part);
            sites.iter().take(100).position(is_alike).unwrap_or(place)
        };
        let (alike, memos) =
            (sites.iter().enumerate().map(first_alike).collect(), sites.iter().map(|_| Memo::default()).collect());
        let (producers, needs_evidence) = (job.producers(), AtomicBool::new(false));
        let mut callable = Callable { claim, producers, alike, memos, computed: Vec::new(), needs_evidence };
        for id in ON_WORDS {
            let first = claim.functions.iter().flat_map(|all| all.first()).find(|f| f.relation.statement().id == *id);
            if first.is_some_and(|function| callable.capability(function).is_ok()) {
                callable.computed.push((*id).to_owned());
            }
        }
        callable
    }

    fn certificate(&self, calls: Vec<String>) -> Certificate {
        Certificate { calls, computed: Some(self.computed.clone()).filter(|computed| !computed.is_empty()) }
    }

    /// The certificate for all the work so far, if it can list no call. That saves the checker's walk a rehearsal.
    pub fn bare_certificate(&self) -> Option<Certificate> {
        (!self.needs_evidence.load(Relaxed)).then(|| self.certificate(Vec::new()))
    }

    fn is_computed(&self, function: &Function) -> bool {
        self.computed.iter().any(|id| id == function.relation.statement().id)
    }

    fn shortcut(&self, site: usize) -> Option<Shortcut> {
        let Site { name, keywords, part, .. } = &self.claim.program.sites[site];
        let is_allowed = || self.claim.functions[site].first().is_some_and(|function| self.is_computed(function));
        match name.as_str() {
            _ if !keywords.is_empty() || part.is_some() => None,
            "abs" => Some(Shortcut::Abs),
            "min" => Some(Shortcut::Min),
            "max" => Some(Shortcut::Max),
            "gcd" if is_allowed() => Some(Shortcut::Gcd),
            "is_prime" if is_allowed() => Some(Shortcut::IsPrime),
            _ => None,
        }
    }

    /// Where a relation has several, the one that needs no evidence of the caller's.
    fn capability(&self, function: &Function) -> Result<&'static dyn Capability, Error> {
        let id = function.relation.statement().id;
        let states = |capability: &&&dyn Capability| capability.statement().is_some_and(|statement| statement.id == id);
        let found = self
            .producers
            .runtime
            .capabilities()
            .iter()
            .filter(states)
            .min_by_key(|each| each.listing().id.ends_with(".verify"));
        found.copied().ok_or_else(|| Error::new("denied", format!("the operator's policy denies {id}"), ""))
    }

    /// As the claim's own, but it notes a call that the certificate must list.
    fn resolve(&self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Result<usize, Datum>, Error> {
        let resolved = self.claim.resolve(site, arguments, budget)?;
        let is_on_words = |first: &Function| self.is_computed(first) && first.on_words(arguments).is_some();
        if resolved.is_ok() && !self.needs_evidence.load(Relaxed) && !is_on_words(&self.claim.functions[site][0]) {
            self.needs_evidence.store(true, Relaxed);
        }
        Ok(resolved)
    }

    fn ask(
        &self,
        capability: &dyn Capability,
        payload: &Object,
        reader: Reader,
        certify: bool,
    ) -> Result<(Json, Option<Json>), Error> {
        match self.producers.ask(capability, payload, reader, certify)? {
            Finding::Answer(answer, certificate) => Ok((answer, certificate)),
            Finding::Nothing { stopped: Some(stop), .. } | Finding::Partial { stopped: stop, .. } => Err(stop.into()),
            _ => Err(undefined("the search found nothing, which decides nothing")),
        }
    }

    /// An error then names the function, and not a field of a payload that the user never wrote.
    fn named<T>(&self, site: usize, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| match error {
            Error::Invalid(problem) => {
                let message = format!("{}: {}", self.claim.program.sites[site].name, problem.message);
                Problem { message, path: String::new(), ..*problem }.into()
            }
            stopped => stopped,
        })
    }

    pub fn quick(&'a self) -> Box<dyn Calls + 'a> {
        Box::new(Quick { callable: self, prepared: self.alike.iter().map(|_| None).collect() })
    }

    pub fn search(&self, prefix: &Prefix, (seed, shard): (u64, (u64, u64)), extent: Extent, budget: &Budget) -> Tally {
        Search { program: &self.claim.program, prefix, calls: &|| self.quick(), seed, shard, budget }.run(extent)
    }

    pub fn recorder(&'a self, certify: bool, budget: &'a Budget) -> Recorder<'a> {
        Recorder { callable: self, certify, budget, known: Object::new(), calls: Vec::new() }
    }
}

/// For searches: no certificates, one payload for each site, and graphs by reference.
struct Quick<'a> {
    callable: &'a Callable<'a>,
    prepared: Vec<Option<(usize, &'static dyn Capability, Object)>>,
}

impl Quick<'_> {
    fn compute(&mut self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Datum, Error> {
        let callable = self.callable;
        let place = match callable.resolve(site, arguments, budget)? {
            Ok(place) => place,
            Err(result) => return Ok(result),
        };
        let function = &callable.claim.functions[site][place];
        let (_, capability, payload) = match &mut self.prepared[site] {
            Some(prepared) if prepared.0 == place => prepared,
            other => {
                let fields = function.parameters.iter().map(|slot| (slot.name.to_owned(), Json::Null));
                other.insert((place, callable.capability(function)?, fields.collect()))
            }
        };
        budget
            .work(WORK_OF_A_CALL + arguments.iter().map(|argument| 60 * argument.weight() as usize).sum::<usize>())?;
        for (lent, (json, argument)) in payload.values_mut().zip(arguments).enumerate() {
            *json =
                if let Datum::Graph(_) = argument { lent.into() } else { function.field(lent, argument, budget)? };
        }
        function.result(&callable.ask(*capability, payload, Reader::lending(budget, arguments), false)?.0, budget)
    }
}

impl Calls for Quick<'_> {
    fn shortcut(&self, site: usize) -> Option<Shortcut> {
        self.callable.shortcut(site)
    }

    fn call(&mut self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Datum, Error> {
        let callable = self.callable;
        let result = match arguments {
            [Datum::Word(word)] => {
                callable.memos[callable.alike[site]].get(*word, budget, &mut || self.compute(site, arguments, budget))
            }
            _ => self.compute(site, arguments, budget),
        };
        callable.named(site, result)
    }
}

/// Answers the checker's evaluator, and notes each call as the certificate must list it.
pub struct Recorder<'a> {
    callable: &'a Callable<'a>,
    certify: bool,
    budget: &'a Budget,
    /// What it has already told the fast evaluator, so that nothing is computed twice.
    known: Object,
    calls: Vec<String>,
}

fn key(function: &Function, input: &Json) -> String {
    format!("{}{input}", function.relation.statement().id)
}

impl Recorder<'_> {
    /// The answer and the certificate.
    fn pair(&self, function: &Function, input: &Json) -> Result<Json, Error> {
        let (capability, payload) =
            (self.callable.capability(function)?, input.as_object().expect("an input has fields"));
        let (answer, certificate) =
            self.callable.ask(capability, payload, Reader::canonical(self.budget), self.certify)?;
        Ok(vec![answer, certificate.unwrap_or_default()].into())
    }

    /// The calls that the checker will make when it does this work. An undecided case is for it to report.
    pub fn certificate<T>(mut self, work: &dyn Fn(&mut Evaluator) -> Result<T, Error>) -> Result<Certificate, Error> {
        let (claim, budget) = (self.callable.claim, self.budget);
        if claim.functions.iter().any(|functions| !functions.is_empty()) {
            budget.begin("certifying the calls")?;
            work(&mut Evaluator::new(claim, &mut self, budget))
                .map(drop)
                .or_else(|error| if is_undecided(&error) { Ok(()) } else { Err(error) })?;
        }
        Ok(self.callable.certificate(self.calls))
    }
}

impl Calls for Recorder<'_> {
    fn shortcut(&self, site: usize) -> Option<Shortcut> {
        self.callable.shortcut(site)
    }

    fn call(&mut self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Datum, Error> {
        let callable = self.callable;
        let mut compute = || {
            let function = match callable.resolve(site, arguments, budget)? {
                Ok(place) => &callable.claim.functions[site][place],
                Err(result) => return Ok(result),
            };
            let input = function.input(function.payload(arguments, budget)?, budget)?;
            let key = key(function, &input);
            if !self.known.contains_key(&key) {
                self.known.insert(key.clone(), self.pair(function, &input)?);
            }
            function.result(&self.known[&key][0], budget)
        };
        callable.named(site, compute())
    }
}

impl Answers for Recorder<'_> {
    fn computes(&self, function: &Function) -> Result<bool, Error> {
        Ok(self.callable.is_computed(function))
    }

    fn answer(&mut self, function: &Function, input: &Json) -> Result<Json, Error> {
        let known = if self.known.is_empty() { None } else { self.known.swap_remove(&key(function, input)) };
        let pair = known.map_or_else(|| self.pair(function, input), Ok);
        if self.certify {
            self.calls.push(pair.as_ref().map_or_else(|error| format!("no answer, since {error}"), Json::to_string));
        }
        Ok(pair?[0].take())
    }
}
