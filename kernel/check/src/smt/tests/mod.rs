//! Accepted and refused steps for each rule, and a search for an accepted step that some model makes false.

mod steps;

use jacobian_values::smt::{Lexer, Op, Parser, Script, Sort, Term, Token};
use jacobian_values::{Budget, Rational};

use self::steps::STEPS;
use super::rewrites::REWRITES;
use super::rules::{RULES, Step, named};

const DECLARATIONS: &str = "(declare-sort U 0) (declare-const a U) (declare-const b U) (declare-const e U)
    (declare-fun f (U) U) (declare-fun g (U) U) (declare-fun h (U U) U)
    (declare-const c Bool) (declare-const p Bool) (declare-const q Bool) (declare-const r Bool)
    (declare-const i Int) (declare-const j Int) (declare-const k Int)
    (declare-const x Real) (declare-const y Real) (declare-const z Real)
    (define-fun twice ((u U)) U (f (f u)))";

struct Example<'a> {
    parser: Parser<'a>,
    premises: Vec<Vec<Term>>,
    clause: Vec<Term>,
    rewrite: &'a str,
    arguments: Vec<Vec<Term>>,
}

impl<'a> Example<'a> {
    /// `None` if it is not well sorted. Square brackets hold a list among the arguments.
    fn read(text: &'a str, script: &Script, budget: &'a Budget) -> Option<Self> {
        let mut parser = script.proof_parser("", budget);
        let mut terms = |text: &'a str, sort: Option<Sort>| {
            parser.lexer = Lexer::new(text, budget);
            let mut terms = Vec::new();
            while !parser.lexer.rest().is_empty() {
                terms.push(if let Some(sort) = sort { parser.term_of(sort) } else { parser.term() }.ok()?);
            }
            Some(terms)
        };
        let (premises, rest) = text.split_once('⊢')?;
        let (clause, given) = rest.split_once(':').unwrap_or((rest, ""));
        let (rewrite, given) = given.strip_prefix(" \"").and_then(|rest| rest.split_once('"')).unwrap_or(("", given));
        let premises = premises.split(';').filter(|premise| !premise.trim().is_empty());
        let premises = premises.map(|premise| terms(premise, Some(Sort::Bool))).collect::<Option<_>>()?;
        let (clause, mut arguments) = (terms(clause, Some(Sort::Bool))?, Vec::new());
        for (index, piece) in given.split(['[', ']']).enumerate() {
            let items = terms(piece, None)?;
            arguments.extend(if index % 2 == 1 { vec![items] } else { items.iter().map(|item| vec![*item]).collect() });
        }
        Some(Example { parser, premises, clause, rewrite, arguments })
    }

    fn follows_by(&mut self, rule: &str, budget: &Budget) -> bool {
        let premises: Vec<_> = self.premises.iter().map(Vec::as_slice).collect();
        let (Example { clause, rewrite, arguments, .. }, mut marks) = (&*self, Vec::new());
        let terms = &mut self.parser.terms.clone();
        let mut step = Step {
            clause,
            premises: &premises,
            rewrite,
            arguments,
            is_general: true,
            terms,
            marks: &mut marks,
            budget,
        };
        let follows = named(rule).unwrap()(&mut step) == Ok(true);
        assert!(marks.iter().all(|mark| *mark == 0));
        follows
    }

    /// Whether the clause holds in each of many small models of the premises.
    fn seems_valid(&self, budget: &Budget) -> bool {
        let terms = &self.parser.terms;
        (0..120).all(|model: u64| {
            let mut meaning = |op, arguments: &[&Rational]| {
                let Op::Symbol(index) = op else { panic!("a parameter") };
                let point = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (model, index, arguments));
                let mut random = fastrand::Rng::with_seed(point);
                Ok(match terms.symbols[index as usize].sort {
                    Sort::Int => random.i8(-3..=5).into(),
                    Sort::Real => Rational::new(random.i8(-3..=10).into(), &2.into(), budget)?,
                    _ => random.u8(..2).into(),
                })
            };
            // A division by zero has no value here, and settles nothing.
            let mut holds = |clause: &[Term]| {
                let values = terms.evaluate(clause, &mut meaning, budget).ok()?;
                Some(values.iter().any(|value| !value.is_zero()))
            };
            !self.premises.iter().all(|premise| holds(premise) == Some(true)) || holds(&self.clause) != Some(false)
        })
    }
}

/// Steps for a rewrite's every shape, with lists of no item or one.
fn instances(name: &str, letters: &str, pattern: &str) -> Vec<String> {
    let budget = Budget::unlimited();
    let instance = |shape: &str| {
        let item = |letter: &str| match letter {
            "d" => Some("-3"),
            "P" | "Q" | "R" if !shape.contains(letter) => Some(""),
            "P" => Some("c"),
            "Q" => Some("(= a b)"),
            "R" => Some("(< x y)"),
            "X" => Some("k"),
            "Y" => Some(""),
            "Z" => Some("2"),
            _ => None,
        };
        let (mut lexer, mut text, mut depth) = (Lexer::new(shape, &budget), String::new(), 0);
        let mut is_premise = true;
        loop {
            let token = lexer.token().unwrap();
            depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
            is_premise &= token != Token::Word("⊢");
            text += match token {
                Token::Open => "(",
                Token::Close if depth == 0 && is_premise => ") ; ",
                Token::Close => ") ",
                Token::Word(word) => item(word).unwrap_or(word),
                _ => break,
            };
            text += if matches!(token, Token::Word(_)) { " " } else { "" };
        }
        let argument = |letter: char| {
            let word = letter.to_string();
            let term = item(&word).unwrap_or(&word).to_owned();
            if letter.is_uppercase() { format!(" [{term}]") } else { format!(" {term}") }
        };
        format!("{text}: \"{name}\"{}", letters.chars().map(argument).collect::<String>())
    };
    pattern.split(',').map(instance).collect()
}

fn accepted_steps() -> Vec<(&'static str, String)> {
    let listed = STEPS.iter().flat_map(|(rule, steps)| steps.iter().map(|step| (*rule, step.to_string())));
    let rewrites = REWRITES.iter().flat_map(|(name, letters, pattern)| instances(name, letters, pattern));
    listed.filter(|(_, step)| !step.starts_with('✗')).chain(rewrites.map(|step| ("rare_rewrite", step))).collect()
}

#[test]
fn each_rule_accepts_and_refuses_its_steps() {
    let budget = Budget::unlimited();
    let script = Script::parse(DECLARATIONS, &budget).unwrap();
    assert!(RULES.iter().map(|(name, _)| name).eq(STEPS.iter().map(|(name, _)| name)));
    for (rule, steps) in STEPS {
        let refused: Vec<_> = steps.iter().filter_map(|step| step.strip_prefix('✗')).collect();
        assert!((1..steps.len()).contains(&refused.len()), "{rule}");
        for step in refused {
            assert!(!Example::read(step, &script, &budget).expect(step).follows_by(rule, &budget), "{rule}: {step}");
        }
    }
    for (rule, step) in accepted_steps() {
        let mut example = Example::read(&step, &script, &budget).expect(&step);
        assert!(example.follows_by(rule, &budget), "{rule}: {step}");
        assert!(rule == "ho_cong" || example.seems_valid(&budget), "{rule} is unsound: {step}");
    }
}

#[test]
fn each_rewrite_refuses_its_negation() {
    let budget = Budget::unlimited();
    let script = Script::parse(DECLARATIONS, &budget).unwrap();
    for step in REWRITES.iter().flat_map(|(name, letters, pattern)| instances(name, letters, pattern)) {
        let negated = step.replace("⊢ (=", "⊢ (distinct");
        assert!(!Example::read(&negated, &script, &budget).unwrap().follows_by("rare_rewrite", &budget), "{negated}");
    }
}

/// One word is exchanged for a like one, in one place or in all. Whatever a rule still accepts must be true.
#[test]
fn no_changed_step_is_accepted_and_false() {
    const KINDS: &[&[&str]] = &[
        &["p", "q", "r", "c", "true", "false", "(not p)"],
        &["i", "j", "x", "y", "0", "1", "-1", "2", "3", "-3", "1/2", "(/ i 2)"],
        &["a", "b", "e", "(f a)"],
        &["and", "or", "=>", "xor", "=", "distinct"],
        &["=", "<", "<=", ">", ">=", "distinct"],
        &["+", "-", "*", "div", "mod", "/"],
        &["not", "and"],
    ];
    let budget = Budget::unlimited();
    let script = Script::parse(DECLARATIONS, &budget).unwrap();
    let scale: usize = std::env::var("JACOBIAN_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for (rule, step) in accepted_steps().into_iter().filter(|(rule, _)| *rule != "ho_cong") {
        let spaced = step.replace('(', "( ").replace(')', " )");
        for _ in 0..30 * scale {
            let mut words: Vec<_> = spaced.split(' ').collect();
            for _ in 0..random.usize(1..3) {
                let (place, is_everywhere) = (random.usize(..words.len()), random.bool());
                let old = words[place];
                let kinds: Vec<_> = KINDS.iter().filter(|kind| kind.contains(&old)).collect();
                let Some(new) = random.choice(kinds).and_then(|kind| random.choice(*kind)) else { continue };
                for (index, word) in words.iter_mut().enumerate() {
                    *word = if index == place || (is_everywhere && *word == old) { new } else { word };
                }
            }
            let changed = words.join(" ");
            let Some(mut example) = Example::read(&changed, &script, &budget).filter(|_| changed != spaced) else {
                continue;
            };
            if example.follows_by(rule, &budget) {
                assert!(example.seems_valid(&budget), "{rule} is unsound: {changed}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 300, "{accepted}");
}
