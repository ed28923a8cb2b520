//! The steps of an LRAT or DRAT proof, from text or binary.
//!
//! LRAT text: `ID LITERALS 0 HINTS 0` adds a clause, and `ID d IDS 0` deletes some. DRAT text: `LITERALS 0` adds a
//! clause, and `d LITERALS 0` deletes one. A line that starts with `c`, `o` or `s` is a solver's remark. Binary: `a` or
//! `d`, then the same numbers (a deletion has no id of its own), each written as 2|n|, plus 1 if negative, seven bits a
//! byte with the low bits first.

use jacobian_values::Budget;

use super::ProofFormat;
use crate::{Checked, Refusal};

/// Reused from step to step.
#[derive(Default)]
pub(super) struct Step {
    pub is_deletion: bool,
    pub literals: Vec<i64>,
    /// In LRAT, of the clause that is added.
    pub id: i64,
    /// In LRAT, the hints, or the clauses that are deleted.
    pub ids: Vec<i64>,
}

type Parsed<T> = Result<T, &'static str>;

const CUT_SHORT: &str = "the proof ends in the middle of a step";
const TOO_LARGE: &str = "a number is too large";
/// So that a step is read within the time that a cancellation allows, and takes little memory.
const LONGEST_STEP: usize = 1 << 24;

pub(super) struct Steps<'a> {
    whole: &'a [u8],
    rest: &'a [u8],
    binary: bool,
    format: ProofFormat,
}

impl<'a> Steps<'a> {
    pub fn new(proof: &'a [u8], format: ProofFormat) -> Self {
        // Every binary step ends in a zero byte, which text never holds.
        let binary = matches!(proof.first(), Some(b'a' | b'd')) && proof.contains(&0);
        Steps { whole: proof, rest: proof.strip_prefix("\u{feff}".as_bytes()).unwrap_or(proof), binary, format }
    }

    /// Where reading has come to, in words.
    pub fn place(&self) -> String {
        let read = &self.whole[..self.whole.len() - self.rest.len()];
        match self.binary {
            true => format!("byte {} of the proof", read.len()),
            false => format!("line {} of the proof", 1 + read.iter().filter(|byte| **byte == b'\n').count()),
        }
    }

    /// Fills `step` with the next one, if there is one.
    pub fn next(&mut self, step: &mut Step, budget: &Budget) -> Checked<bool> {
        let found = self.read(step).map_err(|why| Refusal::wrong(&format!("{}: {why}", self.place())))?;
        budget.work(50 + 10 * (step.literals.len() + step.ids.len()))?;
        Ok(found)
    }

    fn read(&mut self, step: &mut Step) -> Parsed<bool> {
        step.literals.clear();
        step.ids.clear();
        let has_ids = self.format == ProofFormat::Lrat;
        if self.binary {
            step.is_deletion = match self.rest.split_off_first() {
                None => return Ok(false),
                Some(kind @ (b'a' | b'd')) => *kind == b'd',
                Some(_) => return Err("a step starts with neither `a` nor `d`"),
            };
            step.id = if has_ids && !step.is_deletion { binary_number(&mut self.rest)? } else { 0 };
        } else {
            if self.rest.starts_with(b"\xff\xfe") {
                return Err("this is UTF-16. Save it as UTF-8, or have the solver write the file itself");
            }
            self.skip_remarks();
            if self.rest.is_empty() {
                return Ok(false);
            }
            step.id = if has_ids { text_number(&mut self.rest, self.format)? } else { 0 };
            self.rest = self.rest.trim_ascii_start();
            step.is_deletion = self.rest.starts_with(b"d");
            self.rest = &self.rest[usize::from(step.is_deletion)..];
        }
        if !(has_ids && step.is_deletion) {
            self.numbers_up_to_zero(&mut step.literals)?;
        }
        if has_ids {
            self.numbers_up_to_zero(&mut step.ids)?;
        }
        Ok(true)
    }

    fn skip_remarks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while matches!(self.rest.first(), Some(b'c' | b'o' | b's')) {
            let end = self.rest.iter().position(|byte| b"\n\r".contains(byte)).unwrap_or(self.rest.len());
            self.rest = self.rest[end..].trim_ascii_start();
        }
    }

    fn numbers_up_to_zero(&mut self, numbers: &mut Vec<i64>) -> Parsed<()> {
        // A local copy stays in registers.
        let mut rest = self.rest;
        let ending = loop {
            match if self.binary { binary_number(&mut rest) } else { text_number(&mut rest, self.format) } {
                Ok(0) => break Ok(()),
                Ok(_) if numbers.len() == LONGEST_STEP => break Err("a step passes the limit of 2^24 numbers"),
                Ok(number) => numbers.push(number),
                Err(why) => break Err(why),
            }
        };
        self.rest = rest;
        ending
    }
}

#[inline(always)]
fn binary_number(rest: &mut &[u8]) -> Parsed<i64> {
    let signed = |code: i64| if code & 1 == 1 { -(code >> 1) } else { code >> 1 };
    // Lengths are unpredictable, so numbers of up to four bytes are read without a branch on theirs.
    if let Some(word) = rest.first_chunk().map(|bytes| u32::from_le_bytes(*bytes))
        && let ends @ 1.. = !word & 0x8080_8080
    {
        let own = word & (ends ^ (ends - 1));
        *rest = &rest[ends.trailing_zeros() as usize / 8 + 1..];
        return Ok(signed((own & 0x7f | own >> 1 & 0x3f80 | own >> 2 & 0x1f_c000 | own >> 3 & 0xfe0_0000).into()));
    }
    let mut code = 0i64;
    for shift in (0..63).step_by(7) {
        let byte = *rest.split_off_first().ok_or(CUT_SHORT)?;
        code |= i64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(signed(code));
        }
    }
    Err(TOO_LARGE)
}

#[inline(always)]
fn text_number(rest: &mut &[u8], format: ProofFormat) -> Parsed<i64> {
    *rest = rest.trim_ascii_start();
    let is_negative = rest.starts_with(b"-");
    let text = &rest[usize::from(is_negative)..];
    let (mut magnitude, mut digits) = (0i64, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(digits) {
        // Wrapping needs more digits than are accepted below.
        (magnitude, digits) = (magnitude.wrapping_mul(10).wrapping_add(i64::from(digit & 0xf)), digits + 1);
    }
    if text.is_empty() {
        return Err(CUT_SHORT);
    }
    if digits == 0 || text.get(digits).is_some_and(|byte| !byte.is_ascii_whitespace()) {
        return Err(match format {
            ProofFormat::Lrat => {
                "this is not LRAT, whose steps read `ID LITERALS 0 HINTS 0` or `ID d IDS 0`. If the proof is DRAT, say \
                 so in `format`"
            }
            ProofFormat::Drat => "this is not DRAT, whose steps read `LITERALS 0` or `d LITERALS 0`",
        });
    }
    if digits > 18 {
        return Err(TOO_LARGE);
    }
    *rest = &text[digits..];
    Ok(if is_negative { -magnitude } else { magnitude })
}
