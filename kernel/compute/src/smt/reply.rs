//! Reads what cvc5 printed for a query.

use jacobian_values::smt::{Lexer, Script, Token, spell_name};
use jacobian_values::{Budget, Error, Json};

pub enum Verdict {
    Satisfiable(Json),
    /// With a proof in the script's own names, if one was asked for.
    Unsatisfiable(Option<String>),
}

/// An `Invalid` error says what is wrong with the reply.
pub fn verdict(reply: &str, script: &Script, with_proof: bool, budget: &Budget) -> Result<Verdict, Error> {
    let mut lexer = Lexer::new(reply, budget);
    let said = |text: &str| Error::invalid(format!("it said: {text}"), "");
    let is_satisfiable = match lexer.token()? {
        Token::Word("sat") => true,
        Token::Word("unsat") if !with_proof => return Ok(Verdict::Unsatisfiable(None)),
        Token::Word("unsat") => false,
        _ => return Err(said(reply.lines().next().unwrap_or("nothing"))),
    };
    if !is_satisfiable {
        // Its refusal to give a model.
        lexer.expect('(')?;
        lexer.leave()?;
    }
    let mut ahead = lexer.clone();
    if !ahead.takes('(') || ahead.takes_word("error") {
        return Err(said(lexer.rest()));
    }
    Ok(if is_satisfiable {
        Verdict::Satisfiable(super::model::read(ahead, script, budget)?)
    } else {
        Verdict::Unsatisfiable(Some(renamed(lexer.rest(), script, budget)?))
    })
}

/// Puts back the script's names. Shared terms get names that it does not have.
fn renamed(proof: &str, script: &Script, budget: &Budget) -> Result<String, Error> {
    let mut text = String::with_capacity(proof.len());
    let mut shared = String::new();
    for piece in proof.split_inclusive([' ', '(', ')', '\n']) {
        budget.work(30)?;
        let word = piece.trim_end_matches([' ', '(', ')', '\n']);
        let symbol = word.strip_prefix('v').and_then(|index| script.terms.symbols.get(index.parse::<usize>().ok()?));
        if let Some(symbol) = symbol {
            spell_name(&symbol.name, &mut text);
        } else if let Some(number) = word.strip_prefix("@p_") {
            shared.clear();
            shared.extend(["@", number]);
            while script.meaning(&shared).is_some() {
                shared.push('_');
            }
            text += &shared;
        } else {
            text += word;
        }
        text += &piece[word.len()..];
    }
    Ok(text)
}
