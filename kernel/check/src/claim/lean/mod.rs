//! Claims about integers and rationals as statements of Lean. What is not listed here is refused.
//!
//! Arithmetic is on `Int`, or on `Rat` from the first `/` on, so `-` never stops at zero and `/` never rounds. `%` on
//! `Int` is Lean's `emod`, the nonnegative remainder. Lean gives x/0 a value, so each divisor has a goal of its own.

mod piece;

use jacobian_values::claim::{Comparator, Domain, Op, Operator, Program, Term};
use piece::{
    INT, Made, NAT, Piece, RAT, TEXT_LIMIT, TYPES, ascribed, choice, divides, literal, number, typed, uncovered,
};

use super::Linked;

/// The claim's statement, and then those that keep it defined: no divisor is zero, and no exponent negative.
pub fn goals(claim: &Linked) -> Made<Vec<String>> {
    let program = &claim.program;
    let values = vec![literal("0"); program.variables.len()];
    let mut translator =
        Translator { program, values, context: String::new(), names: Vec::new(), goals: Vec::new(), written: 0 };
    let statement = translator.proposition(&program.root)?;
    translator.goals.insert(0, statement);
    Ok(translator.goals)
}

struct Translator<'a> {
    program: &'a Program,
    values: Vec<Piece>,
    /// The binders and hypotheses under which the term in hand is evaluated.
    context: String,
    /// Each is used once, so writing out a definition captures nothing.
    names: Vec<String>,
    goals: Vec<String>,
    /// Bytes of all pieces so far, which bound the time taken.
    written: usize,
}

impl Translator<'_> {
    fn demand(&mut self, condition: String) {
        let goal = format!("{}{condition}", self.context);
        if !self.goals.contains(&goal) {
            self.goals.push(goal);
        }
    }

    fn assume(&mut self, hypothesis: &str) {
        self.context += &format!("({hypothesis}) → ");
    }

    fn proposition(&mut self, term: &Term) -> Made<String> {
        match self.piece(term)? {
            Piece::Proposition(text) => Ok(text),
            Piece::Number(_) => Err(uncovered("a number where it expects a truth value")),
        }
    }

    fn piece(&mut self, term: &Term) -> Made {
        let outer = self.context.len();
        let piece = self.translate(term)?;
        self.context.truncate(outer);

        let length = if let Piece::Proposition(text) = &piece { text.len() } else { piece.of(RAT).map_or(0, str::len) };
        self.written += 100 + length;
        if length.max(self.written / 100).max(self.goals.len() * 1000) > TEXT_LIMIT {
            Err(uncovered("so long a claim"))
        } else {
            Ok(piece)
        }
    }

    fn translate(&mut self, term: &Term) -> Made {
        let (parts, program) = (&term.parts[..], self.program);
        Ok(match &term.op {
            Op::Word(word) => literal(&word.to_string()),
            Op::Integer(integer) if integer.bits() < 10_000 => literal(&integer.to_string()),
            Op::Variable(variable) => self.values[*variable].clone(),
            Op::Negative => self.piece(&parts[0])?.ring(INT, &literal("0"), &|term, _| format!("(-{term})"))?,
            Op::Chain(operators) => {
                let mut result = self.piece(&parts[0])?;
                for (operator, part) in operators.iter().zip(&parts[1..]) {
                    result = self.arithmetic(&result, *operator, part)?;
                }
                result
            }
            Op::Power => {
                let (base, exponent) = (self.piece(&parts[0])?, self.piece(&parts[1])?);
                let exponent = match exponent.of(NAT) {
                    Some(natural) => ascribed(NAT, natural),
                    None => {
                        self.demand(literal("0").compared("≤", &exponent)?);
                        format!("(Int.toNat {})", exponent.integer()?)
                    }
                };
                base.ring(NAT, &base, &|base, _| format!("({base} ^ {exponent})"))?
            }
            Op::If => {
                let (condition, outer) = (self.proposition(&parts[0])?, self.context.len());
                self.assume(&condition);
                let yes = self.piece(&parts[1])?;
                self.context.truncate(outer);
                self.assume(&format!("¬({condition})"));
                match (&yes, &self.piece(&parts[2])?) {
                    (Piece::Proposition(yes), Piece::Proposition(no)) => {
                        Piece::Proposition(format!("(({condition}) → ({yes})) ∧ (¬({condition}) → ({no}))"))
                    }
                    (yes, no) => choice(&condition, yes, no)?,
                }
            }
            Op::Let => parts.iter().try_fold(literal("0"), |_, part| self.piece(part))?,
            Op::DefineFunction(_) => literal("0"),
            Op::Define(variable) => {
                self.values[*variable] = self.piece(&parts[0])?;
                literal("0")
            }
            Op::Apply(function) => {
                let (function, arguments) = (&program.functions[*function], self.pieces(parts)?);
                function
                    .parameters
                    .iter()
                    .zip(arguments)
                    .for_each(|(parameter, piece)| self.values[*parameter] = piece);
                self.piece(&function.body)?
            }
            Op::Call(site) if program.sites[*site].keywords.is_empty() && program.sites[*site].part.is_none() => {
                self.call(&program.sites[*site].name, parts)?
            }
            _ => Piece::Proposition(self.logic(term)?),
        })
    }

    fn pieces(&mut self, terms: &[Term]) -> Made<Vec<Piece>> {
        terms.iter().map(|term| self.piece(term)).collect()
    }

    fn arithmetic(&mut self, left: &Piece, operator: Operator, term: &Term) -> Made {
        let (right, sign) = (&self.piece(term)?, operator.sign());
        let divides = matches!(operator, Operator::Over | Operator::FloorOver | Operator::Remainder);
        if divides && !matches!(term.op, Op::Word(1..)) {
            self.demand(right.compared("≠", &literal("0"))?);
        }
        let infix = |left: &str, right: &str| format!("({left} {sign} {right})");
        match operator {
            Operator::Plus | Operator::Times => left.ring(NAT, right, &infix),
            Operator::Minus => left.ring(INT, right, &infix),
            Operator::Over => left.ring(RAT, right, &infix),
            Operator::Remainder => Ok(typed(INT, &format!("{} % {}", left.integer()?, right.integer()?))),
            // For a positive divisor, Lean's `/` on `Int` rounds down.
            Operator::FloorOver if matches!(term.op, Op::Word(1..)) => {
                Ok(typed(INT, &format!("{} / {}", left.integer()?, right.integer()?)))
            }
            Operator::FloorOver => Ok(typed(INT, &format!("Int.fdiv {} {}", left.integer()?, right.integer()?))),
        }
    }

    fn call(&mut self, name: &str, terms: &[Term]) -> Made {
        if let ("sum", [Term { op: Op::Comprehension, parts }]) = (name, terms) {
            return self.sum(parts);
        }
        match (name, &self.pieces(terms)?[..]) {
            ("abs", [a]) => choice(&a.compared("<", &literal("0"))?, &a.ring(INT, a, &|a, _| format!("(-{a})"))?, a),
            ("min", [a, b]) => choice(&a.compared("≤", b)?, a, b),
            ("max", [a, b]) => choice(&a.compared("≤", b)?, b, a),
            ("gcd", [a, b]) => Ok(number(NAT, &format!("(Int.gcd {} {})", a.integer()?, b.integer()?))),
            ("divides", [a, b]) => divides(a, b).map(Piece::Proposition),
            ("is_prime", [a]) => self.prime(a).map(Piece::Proposition),
            _ => Err(uncovered(&format!("this use of `{name}`"))),
        }
    }

    fn prime(&mut self, piece: &Piece) -> Made<String> {
        let (p, d) = (ascribed(INT, piece.integer()?), self.fresh("d"));
        Ok(format!("{p} ≥ 2 ∧ ∀ {d} : Int, 1 < {d} → {d} ∣ {p} → {d} = {p}"))
    }

    /// Over one range, whose members are its low end plus 0, 1, 2 and so on.
    fn sum(&mut self, parts: &[Term]) -> Made {
        let [Term { op: Op::Bind(variable), parts: binder }, element] = parts else {
            return Err(uncovered("this sum"));
        };
        let (Some(Domain::Range), [low, high]) = (binder[0].domain(), &self.pieces(&binder[0].parts)?[..]) else {
            return Err(uncovered("a sum that is not over one finite range"));
        };
        let (count, index) = (format!("Int.toNat ({} - {} + 1)", high.integer()?, low.integer()?), self.fresh("i"));
        self.values[*variable] = low.ring(NAT, &number(NAT, &index), &|low, index| format!("({low} + {index})"))?;
        self.context += &format!("∀ {index} : Nat, {index} < {count} → ");
        let condition = binder.get(1).map(|condition| self.proposition(condition)).transpose()?;
        condition.iter().for_each(|condition| self.assume(condition));
        let mut element = self.piece(element)?;
        if let Some(condition) = condition {
            element = choice(&condition, &element, &literal("0"))?;
        }
        // Over `Rat` the sum is the same number, so it needs no cast.
        let sum = |kind: usize| {
            let item = element.of(kind).filter(|_| kind != NAT)?;
            Some(format!(
                "(List.sum (List.map (fun {index} : Nat => {}) (List.range ({count}))))",
                ascribed(kind, item)
            ))
        };
        element.beside(&element)?;
        Ok(Piece::Number([NAT, INT, RAT].map(sum)))
    }

    /// One letter and digits, which is no keyword and hides nothing of Lean's.
    fn fresh(&mut self, name: &str) -> String {
        let letter = name.chars().next().filter(char::is_ascii_lowercase).unwrap_or('v');
        let numbered = (0..).map(|number| if number == 0 { letter.to_string() } else { format!("{letter}{number}") });
        let name = numbered.into_iter().find(|name| !self.names.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    fn membership(&mut self, item: &Piece, domain: &Term) -> Made<String> {
        let domain = listed(domain);
        if !matches!(domain.op, Op::List | Op::Domain(_)) {
            return Err(uncovered("this domain"));
        }
        let (ends, zero) = (self.pieces(&domain.parts)?, literal("0"));
        let mut conditions = Vec::new();
        match (&domain.op, item.integer()) {
            (Op::List, _) => {
                ends.iter().try_for_each(|end| item.compared("=", end).map(|equal| conditions.push(equal)))?;
                return Ok(if ends.is_empty() { "False".to_owned() } else { conditions.join(" ∨ ") });
            }
            (Op::Domain(Domain::Rationals), _) => drop(item.beside(item)?),
            (Op::Domain(Domain::Integers), Ok(_)) => {}
            (Op::Domain(Domain::Naturals), Ok(_)) if item.of(NAT).is_some() => {}
            (Op::Domain(Domain::Naturals), Ok(_)) => conditions.push(zero.compared("≤", item)?),
            (Op::Domain(Domain::Primes(_)), Ok(_)) => conditions.push(self.prime(item)?),
            (Op::Domain(Domain::Range), Ok(_)) => {
                ends.iter().try_for_each(|end| end.integer().map(drop))?;
                conditions.push(ends[0].compared("≤", item)?);
                conditions.extend(ends.get(1).map(|high| item.compared("≤", high)).transpose()?);
            }
            _ => return Err(uncovered("this domain")),
        }
        Ok(if conditions.is_empty() { "True".to_owned() } else { conditions.join(" ∧ ") })
    }

    /// Appends the binder to the context, and gives it as the start of a statement.
    fn binder(&mut self, binder: &Term, [quantifier, connective]: [&str; 2]) -> Made<String> {
        let (Op::Bind(variable), domain) = (&binder.op, listed(&binder.parts[0])) else {
            return Err(uncovered("this binder"));
        };
        let kind = match (&domain.op, domain.parts.first().map(|low| &low.op)) {
            (Op::Domain(Domain::Naturals), _) | (Op::Domain(Domain::Range), Some(Op::Word(0..))) => NAT,
            (Op::Domain(Domain::Rationals), _) => RAT,
            (Op::List, _) if self.pieces(&domain.parts)?.iter().any(|item| item.of(INT).is_none()) => RAT,
            _ => INT,
        };
        let name = self.fresh(&self.program.variables[*variable]);
        self.values[*variable] = number(kind, &name);
        let membership = self.membership(&number(kind, &name), domain)?;
        let mut text = format!("{quantifier} {name} : {}, ", TYPES[kind]);
        self.context += &format!("∀ {name} : {}, ", TYPES[kind]);
        for condition in [None].into_iter().chain(binder.parts.get(1).map(Some)) {
            let condition =
                condition.map_or_else(|| Ok(membership.clone()), |condition| self.proposition(condition))?;
            if condition != "True" {
                self.assume(&condition);
                text += &format!("({condition}) {connective} ");
            }
        }
        Ok(text)
    }

    fn logic(&mut self, term: &Term) -> Made<String> {
        let (parts, mut texts) = (&term.parts[..], Vec::new());
        let connective = match &term.op {
            Op::Truth(truth) => return Ok(if *truth { "True" } else { "False" }.to_owned()),
            Op::Not => return Ok(format!("¬({})", self.proposition(&parts[0])?)),
            Op::In => return self.piece(&parts[0]).and_then(|item| self.membership(&item, &parts[1])),
            Op::ForAll | Op::Exists => {
                let ((binders, body), signs) =
                    (term.heads_and_body(), if term.op == Op::ForAll { ["∀", "→"] } else { ["∃", "∧"] });
                binders.iter().try_for_each(|binder| self.binder(binder, signs).map(|text| texts.push(text)))?;
                return Ok(format!("{}({})", texts.concat(), self.proposition(body)?));
            }
            Op::Compare(comparators) => {
                let mut left = self.piece(&parts[0])?;
                for (comparator, part) in comparators.iter().zip(&parts[1..]) {
                    let right = self.piece(part)?;
                    texts.push(match (&left, comparator, &right) {
                        (Piece::Proposition(left), Comparator::Equal, Piece::Proposition(right)) => {
                            format!("({left}) ↔ ({right})")
                        }
                        (_, Comparator::Divides, _) => divides(&left, &right)?,
                        _ => left.compared(["=", "≠", "<", "≤", ">", "≥"][*comparator as usize], &right)?,
                    });
                    self.assume(&texts[texts.len() - 1]);
                    left = right;
                }
                return Ok(if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(") ∧ (")) });
            }
            Op::And => ") ∧ (",
            Op::Or => ") ∨ (",
            Op::Implies => ") → (",
            Op::Iff => ") ↔ (",
            _ => return Err(uncovered("factorials, lists, sets, polynomials or graphs")),
        };
        for part in parts {
            let text = self.proposition(part)?;
            match term.op {
                Op::Iff => {}
                Op::Or => self.assume(&format!("¬({text})")),
                _ => self.assume(&text),
            }
            texts.push(text);
        }
        Ok(format!("({})", texts.join(connective)))
    }
}

/// As a domain, a set is the list that it is made from.
fn listed(domain: &Term) -> &Term {
    if domain.op == Op::Set { &domain.parts[0] } else { domain }
}
