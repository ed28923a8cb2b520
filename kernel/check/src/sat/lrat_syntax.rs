//! The steps of an LRAT proof, from text or binary.
//!
//! Text: `ID LITERALS 0 HINTS 0` adds a clause, `ID d IDS 0` deletes some, and a line that starts with `c` is a
//! comment. Binary: `a` or `d`, then the same numbers (a deletion has no id of its own), each written as 2|n|, plus 1
//! if negative, seven bits a byte with the low bits first.

/// Reused from step to step.
#[derive(Default)]
pub(super) struct Step {
    /// The clause that is added, or `None` for a deletion.
    pub id: Option<i64>,
    pub literals: Vec<i64>,
    /// The hints, or the clauses that are deleted.
    pub ids: Vec<i64>,
}

type Parsed<T> = Result<T, &'static str>;

const CUT_SHORT: &str = "the proof ends in the middle of a step";
const TOO_LARGE: &str = "a number is too large";

pub(super) struct Steps<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
    binary: bool,
}

impl<'a> Steps<'a> {
    pub fn new(proof: &'a [u8]) -> Self {
        // Every binary step ends in a zero byte, which text never holds.
        let binary = matches!(proof.first(), Some(b'a' | b'd')) && proof.contains(&0);
        Steps { whole: proof, rest: proof.strip_prefix("\u{feff}".as_bytes()).unwrap_or(proof), binary }
    }

    /// Where reading has come to, in words.
    pub fn place(&self) -> String {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        match self.binary {
            true => format!("byte {}", read.len()),
            false => format!("line {}", 1 + read.iter().filter(|byte| **byte == b'\n').count()),
        }
    }

    /// Fills `step` with the next one, if there is one.
    pub fn next(&mut self, step: &mut Step) -> Parsed<bool> {
        step.literals.clear();
        step.ids.clear();
        if self.binary {
            let Some(kind) = self.rest.split_off_first() else { return Ok(false) };
            step.id = match kind {
                b'a' => Some(self.number()?),
                b'd' => None,
                _ => return Err("a step starts with neither `a` nor `d`"),
            };
        } else {
            self.skip_comments();
            if self.rest.is_empty() {
                return Ok(false);
            }
            let id = self.number()?;
            self.rest = self.rest.trim_ascii_start();
            let deletion = self.rest.strip_prefix(b"d");
            step.id = deletion.is_none().then_some(id);
            self.rest = deletion.unwrap_or(self.rest);
        }
        if step.id.is_some() {
            self.numbers_up_to_zero(&mut step.literals)?;
        }
        self.numbers_up_to_zero(&mut step.ids).map(|()| true)
    }

    fn skip_comments(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(b"c") {
            let end = self.rest.iter().position(|byte| b"\n\r".contains(byte)).unwrap_or(self.rest.len());
            self.rest = self.rest[end..].trim_ascii_start();
        }
    }

    fn numbers_up_to_zero(&mut self, numbers: &mut Vec<i64>) -> Parsed<()> {
        loop {
            match self.number()? {
                0 => return Ok(()),
                number => numbers.push(number),
            }
        }
    }

    #[inline]
    fn number(&mut self) -> Parsed<i64> {
        if self.binary { self.binary_number() } else { self.text_number() }
    }

    fn binary_number(&mut self) -> Parsed<i64> {
        let mut code = 0i64;
        for shift in (0..63).step_by(7) {
            let byte = *self.rest.split_off_first().ok_or(CUT_SHORT)?;
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
        }
        Err(TOO_LARGE)
    }

    fn text_number(&mut self) -> Parsed<i64> {
        self.rest = self.rest.trim_ascii_start();
        let unsigned = self.rest.strip_prefix(b"-");
        let text = unsigned.unwrap_or(self.rest);
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        if text.is_empty() {
            return Err(CUT_SHORT);
        }
        if digits.is_empty() || rest.first().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            return Err("this is not LRAT, whose steps read `ID LITERALS 0 HINTS 0` or `ID d IDS 0`");
        }
        if digits.len() > 18 {
            return Err(TOO_LARGE);
        }
        let magnitude = digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
        self.rest = rest;
        Ok(if unsigned.is_some() { -magnitude } else { magnitude })
    }
}
