//! Prints a script for cvc5 from its terms alone, so no word of the caller's reaches it.
//!
//! Symbols are `v0`, `v1`, … and sorts `S0`, `S1`, …. A term that is used twice is `:named`, which cvc5 expands as it
//! reads, so the text grows with the number of different terms, and the proof assumes just our assertions.

use jacobian_values::smt::{Op, Script, Sort, Term, Terms};
use jacobian_values::{Budget, Stop, integer};

/// Without `dsl-rewrite` nearly every proof has holes, and each use of a symmetry is one.
const PROOF_OPTIONS: &str = "(set-option :produce-proofs true)(set-option :proof-format-mode alethe)\
    (set-option :proof-granularity dsl-rewrite)(set-option :symmetry-breaker false)";

enum Task {
    /// With whether a real is wanted there.
    Print(Term, bool),
    Close,
    Name(Term),
}

struct Printer<'a> {
    terms: &'a Terms,
    uses: Vec<u32>,
    is_named: Vec<bool>,
    /// If not, every number is a real.
    has_integers: bool,
    text: String,
}

/// Asks for both a model and a proof. cvc5 answers the one that does not exist with an error, and goes on.
pub fn query(script: &Script, with_proof: bool, budget: &Budget) -> Result<String, Stop> {
    let terms = &script.terms;
    let used = terms.below(&script.assertions, &|_| true, budget)?;
    let mut uses = vec![0; terms.count()];
    for term in used.iter().flat_map(|term| terms.arguments(*term)).chain(&script.assertions) {
        uses[*term as usize] += 1;
    }
    let declares = |sort| terms.symbols.iter().any(|symbol| symbol.sort == sort || symbol.parameters.contains(&sort));
    let holds = |sort| declares(sort) || used.iter().any(|term| terms.sort(*term) == sort);
    let has_integers = declares(Sort::Int)
        || used.iter().any(|term| matches!(terms.op(*term), Op::Div | Op::Mod | Op::ToInt | Op::IsInt));
    let has_reals = holds(Sort::Real) || used.iter().any(|term| matches!(terms.op(*term), Op::ToInt | Op::IsInt));
    let arithmetic = match (has_integers, has_reals) {
        (true, true) => "LIRA",
        (true, false) => "LIA",
        (false, false) if !holds(Sort::Int) => "",
        (false, _) => "LRA",
    };
    let has_functions =
        !terms.sort_names.is_empty() || terms.symbols.iter().any(|symbol| !symbol.parameters.is_empty());
    let functions = if has_functions || arithmetic.is_empty() { "UF" } else { "" };
    let options = if with_proof { PROOF_OPTIONS } else { "" };
    let text = format!(
        "(set-option :incremental false)(set-option :produce-models true){options}(set-logic QF_{functions}{arithmetic})\n"
    );
    let mut printer = Printer { terms, uses, is_named: vec![false; terms.count()], has_integers, text };
    printer.declarations();
    for assertion in &script.assertions {
        printer.text += "(assert";
        printer.term(*assertion, budget)?;
        printer.text += ")\n";
    }
    Ok(printer.text + "(check-sat)\n(get-model)\n" + if with_proof { "(get-proof)\n" } else { "" })
}

impl Printer<'_> {
    fn declarations(&mut self) {
        let spelt = |sort: &Sort| match sort {
            Sort::Declared(index) => format!("S{index}"),
            built_in => self.terms.sort_name(*built_in).to_owned(),
        };
        self.text.extend((0..self.terms.sort_names.len()).map(|index| format!("(declare-sort S{index} 0)\n")));
        for (index, symbol) in self.terms.symbols.iter().enumerate() {
            let parameters: Vec<_> = symbol.parameters.iter().map(spelt).collect();
            self.text += &format!("(declare-fun v{index} ({}) {})\n", parameters.join(" "), spelt(&symbol.sort));
        }
    }

    fn term(&mut self, root: Term, budget: &Budget) -> Result<(), Stop> {
        let mut tasks = vec![Task::Print(root, false)];
        while let Some(task) = tasks.pop() {
            budget.work(100)?;
            match task {
                Task::Print(term, as_real) => self.start(term, as_real, &mut tasks, budget)?,
                Task::Close => self.text.push(')'),
                Task::Name(term) => self.text += &format!(" :named n{term})"),
            }
        }
        Ok(())
    }

    fn start(&mut self, term: Term, as_real: bool, tasks: &mut Vec<Task>, budget: &Budget) -> Result<(), Stop> {
        let terms = self.terms;
        let (op, arguments, is_integer) = (terms.op(term), terms.arguments(term), terms.sort(term) == Sort::Int);
        self.text.push(' ');
        if let (Op::Number(_), Some(number)) = (op, terms.constant(term)) {
            integer::print(number.numerator(), &mut self.text, budget)?;
            if as_real || !is_integer || !self.has_integers {
                self.text.push('/');
                integer::print(number.denominator(), &mut self.text, budget)?;
            }
            return Ok(());
        }
        if as_real && is_integer && self.has_integers {
            self.text += "(to_real ";
            tasks.push(Task::Close);
        }
        if self.is_named[term as usize] {
            self.text += &format!("n{term}");
            return Ok(());
        }
        if !arguments.is_empty() {
            if self.uses[term as usize] > 1 {
                self.is_named[term as usize] = true;
                self.text += "(! ";
                tasks.push(Task::Name(term));
            }
            self.text.push('(');
            tasks.push(Task::Close);
        }
        match op {
            Op::Symbol(index) => self.text += &format!("v{index}"),
            _ => self.text += op.name(),
        }
        let takes_reals = matches!(op, Op::Quotient | Op::ToInt | Op::IsInt)
            || arguments.iter().any(|part| terms.sort(*part) == Sort::Real);
        let wants_real = |position: usize| match op {
            Op::Symbol(index) => terms.symbols[index as usize].parameters[position] == Sort::Real,
            _ => takes_reals,
        };
        tasks.extend(
            arguments.iter().enumerate().rev().map(|(position, part)| Task::Print(*part, wants_real(position))),
        );
        Ok(())
    }
}
