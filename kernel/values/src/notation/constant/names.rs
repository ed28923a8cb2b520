//! The constants and functions that have names.

use super::{Parsed, Parser};
use crate::constant::Function::{self, *};
use crate::constant::Step;

/// Each name, with the functions that it applies in turn.
const FUNCTIONS: [(&str, &[Function]); 26] = [
    ("sqrt", &[Sqrt]),
    ("cbrt", &[Cbrt]),
    ("root", &[]),
    ("exp", &[Exp]),
    ("ln", &[Ln]),
    ("sin", &[Sin]),
    ("cos", &[Cos]),
    ("tan", &[Tan]),
    ("cot", &[Cot]),
    ("sec", &[Cos, Reciprocal]),
    ("csc", &[Sin, Reciprocal]),
    ("asin", &[Asin]),
    ("acos", &[Acos]),
    ("atan", &[Atan]),
    ("sinh", &[Sinh]),
    ("cosh", &[Cosh]),
    ("tanh", &[Tanh]),
    ("coth", &[Tanh, Reciprocal]),
    ("sech", &[Cosh, Reciprocal]),
    ("csch", &[Sinh, Reciprocal]),
    ("asinh", &[Asinh]),
    ("acosh", &[Acosh]),
    ("atanh", &[Atanh]),
    ("abs", &[Abs]),
    ("floor", &[Floor]),
    ("ceil", &[Ceil]),
];

const KNOWN: &str = "There are pi, e, sqrt, cbrt, root, exp, log, log2, log10, abs, floor, ceil, and the \
    trigonometric and hyperbolic functions with asin, acos, atan, asinh, acosh and atanh. Write a product with *.";

impl Parser<'_> {
    pub(super) fn named(&mut self, name: &str) -> Parsed {
        if !matches!(name, "e" | "pi" | "π") {
            return self.call(name);
        }
        if name == "e" {
            self.push(Step::Number(1.into()));
        }
        self.push(if name == "e" { Step::Call(Exp) } else { Step::Pi });
        self.write(if name == "e" { "e" } else { "pi" });
        self.advance();
        self.refuse(self.sees('('), "this could be a function or a product", "Write the product with *.")
    }

    fn call(&mut self, name: &str) -> Parsed {
        let base = name.strip_prefix("log").map(|base| base.strip_prefix('_').unwrap_or(base));
        let base = base.and_then(|base| base.parse::<u32>().ok());
        let usual = match name {
            _ if name == "log" || base.is_some() => "ln",
            "ceiling" => "ceil",
            _ => &name.strip_prefix("arc").map_or(name.to_owned(), |rest| ["a", rest].concat()),
        };
        let Some((usual, functions)) = FUNCTIONS.iter().find(|(known, _)| *known == usual) else {
            return Err(self.error("notation", "this is no known constant or function", KNOWN));
        };
        self.write(if base.is_some() { name } else { usual });
        self.advance();
        let fix = "Put brackets around the argument, and a power after them: sin(1)^2, sin(1^2), asin(1), log(2).";
        self.refuse(!self.sees('('), "a function has no brackets", fix)?;
        self.take('(', "(");
        if *usual == "root" {
            self.nested(Self::sum)?;
            if !self.take(',', ", ") {
                return Err(self.error("notation", "the index is missing", "The fifth root of 2 is root(2, 5)."));
            }
            self.closed_by(')')?;
            self.push(Step::Call(Reciprocal));
            self.push(Step::Power);
            return Ok(());
        }
        self.closed_by(')')?;
        functions.iter().for_each(|function| self.push(Step::Call(*function)));
        if let Some(base) = base {
            for step in [Step::Number(base.into()), Step::Call(Ln), Step::Call(Reciprocal), Step::Multiply] {
                self.push(step);
            }
        }
        Ok(())
    }
}
