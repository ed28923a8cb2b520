//! Turns cvc5's definitions into values and tables, under the script's own names.

use jacobian_values::smt::{Lexer, Op, Script, Sort, Term, Terms, Token};
use jacobian_values::{Budget, Error, Json, Object, Rational, Value};
use rustc_hash::FxHashMap;

fn unreadable() -> Error {
    Error::invalid("its model is not in the expected form", "")
}

/// The list's definitions as a script, where each element such as `(as @S0_3 S0)` has become its number.
fn definitions(mut lexer: Lexer, sort_count: usize, budget: &Budget) -> Result<Script, Error> {
    let mut text: String = (0..sort_count).map(|index| format!("(define-sort S{index} () Int)")).collect();
    let mut depth = 0;
    loop {
        match lexer.token()? {
            Token::Open if lexer.takes_word("as") => {
                text.extend([" ", lexer.name()?.rsplit('_').next().unwrap_or_default()]);
                lexer.leave()?;
            }
            Token::Close if depth == 0 => return Script::parse(&(text + "(check-sat)"), budget),
            parenthesis @ (Token::Open | Token::Close) => {
                depth += if parenthesis == Token::Open { 1 } else { -1 };
                text.push(if parenthesis == Token::Open { '(' } else { ')' });
            }
            Token::Word(word) => text.extend([" ", word]),
            _ => return Err(unreadable()),
        }
    }
}

/// A body is a long chain of `ite`, of which only the branches taken are evaluated.
fn value_at(terms: &Terms, mut body: Term, arguments: &[&Rational], budget: &Budget) -> Result<Rational, Error> {
    let argument = |op| match op {
        Op::Parameter(position, _) => arguments.get(position as usize).copied(),
        _ => None,
    };
    let leaf = |term: &Term| terms.constant(*term).or_else(|| argument(terms.op(*term)));
    let evaluate = |term| -> Result<Rational, Error> {
        Ok(terms.evaluate(&[term], &mut |op, _| argument(op).cloned().ok_or_else(unreadable), budget)?.remove(0))
    };
    while let Some([condition, then, otherwise]) = terms.parts(Op::Ite, body) {
        budget.work(20)?;
        let holds = match terms.parts(Op::Equal, *condition) {
            Some([left, right]) if let (Some(left), Some(right)) = (leaf(left), leaf(right)) => left == right,
            _ => !evaluate(*condition)?.is_zero(),
        };
        body = if holds { *then } else { *otherwise };
    }
    evaluate(body)
}

/// A function's values at the arguments where the assertions apply it, in the order met.
#[derive(Clone, Default)]
struct Table {
    rows: Vec<(Vec<Rational>, Rational)>,
    places: FxHashMap<Vec<Rational>, usize>,
}

fn written(value: &Rational, sort: Sort, terms: &Terms, budget: &Budget) -> Result<Json, Error> {
    Ok(match sort {
        Sort::Bool => (!value.is_zero()).into(),
        Sort::Int | Sort::Real => value.write(budget)?,
        Sort::Declared(_) => format!("{}!{}", terms.sort_name(sort), value.numerator()).into(),
    })
}

pub(super) fn read(lexer: Lexer, Script { terms, assertions, .. }: &Script, budget: &Budget) -> Result<Json, Error> {
    let given = definitions(lexer, terms.sort_names.len(), budget)?;
    let body = |index: usize| given.meaning(&format!("v{index}")).map(|meaning| meaning.body).ok_or_else(unreadable);
    let mut tables = vec![Table::default(); terms.symbols.len()];
    let mut tabulate = |op, arguments: &[&Rational]| {
        let Op::Symbol(index) = op else { return Err(unreadable()) };
        let (table, key): (_, Vec<_>) = (&mut tables[index as usize], arguments.iter().copied().cloned().collect());
        let place = *table.places.entry(key.clone()).or_insert(table.rows.len());
        if place == table.rows.len() {
            table.rows.push((key, value_at(&given.terms, body(index as usize)?, arguments, budget)?));
        }
        Ok(table.rows[place].1.clone())
    };
    terms.evaluate(assertions, &mut tabulate, budget)?;
    let mut model = Object::new();
    for (symbol, Table { rows, .. }) in terms.symbols.iter().zip(tables) {
        // Any value will do where the assertions never look.
        let usual = rows.last().map(|(_, value)| value.clone()).unwrap_or_default();
        let otherwise = written(&usual, symbol.sort, terms, budget)?;
        let row = |(arguments, value): &(Vec<Rational>, Rational)| -> Result<Json, Error> {
            let items = arguments.iter().zip(&symbol.parameters).chain([(value, &symbol.sort)]);
            items.map(|(item, sort)| written(item, *sort, terms, budget)).collect()
        };
        let shown = if symbol.parameters.is_empty() {
            otherwise
        } else {
            let table = rows.iter().filter(|(_, value)| *value != usual).map(row).collect::<Result<Json, _>>()?;
            Json::from_iter([("otherwise", otherwise), ("table", table)])
        };
        model.insert(symbol.name.clone(), shown);
    }
    // The checker writes a model with its names in order.
    model.sort_keys();
    Ok(model.into())
}
