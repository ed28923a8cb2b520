//! graph6, sparse6 and digraph6, as nauty's `formats.txt` defines them: six bits to a character, from `?` to `~`.

use super::draft::Draft;
use super::text::lines;
use super::{Graph, Vertex};
use crate::{Arrange, Error, Stop};

const ZERO: u8 = b'?';
const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

fn is_digit(byte: u8) -> bool {
    (ZERO..=b'~').contains(&byte)
}

/// The order, and the characters after it.
fn order(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match bytes {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    Some((digits.iter().fold(0, |order, digit| order << 6 | u64::from(digit - ZERO)), rest))
}

fn pairs(order: u64) -> u128 {
    u128::from(order) * u128::from(order.saturating_sub(1)) / 2
}

/// A bare word counts only if its length fits, so that a misspelt name gets a better message.
pub(super) fn is_written_in(line: &str) -> bool {
    let fits = |(order, rest): (u64, &[u8])| pairs(order).div_ceil(6) == rest.len() as u128;
    let is_long = line.len() > 40;
    line.starts_with(">>")
        || line.starts_with([':', '&']) && !line.contains([' ', '\t', ','])
        || line.bytes().all(is_digit) && (is_long || order(line.as_bytes()).is_some_and(fits))
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let bare = |line| HEADERS.iter().find_map(|header| str::strip_prefix(line, header)).unwrap_or(line);
    let mut graphs = lines(text).map(|(_, line)| bare(line)).filter(|line| !line.is_empty());
    let (line, more) = (graphs.next().unwrap_or_default(), graphs.count());
    if more > 0 {
        return Err(Error::invalid(format!("the text holds {} graphs", more + 1), "Send one line at a time."));
    }
    let body = line.strip_prefix([':', '&']).unwrap_or(line);
    if let Some(stray) = body.chars().find(|c| !u8::try_from(*c).is_ok_and(is_digit)) {
        return Err(Error::invalid(format!("{stray:?} is no graph6 character"), "They run from `?` to `~`."));
    }
    let (order, digits) = order(body.as_bytes()).ok_or_else(|| Error::invalid("the graph6 text is cut short", ""))?;
    let mut bits = digits.iter().flat_map(|digit| (0..6).rev().map(move |place| (digit - ZERO) >> place & 1 == 1));
    let is_directed = line.starts_with('&');
    if is_directed {
        draft.directed.get_or_insert(true);
    } else {
        draft.undirected()?;
    }
    if line.starts_with(':') {
        return sparse(order, &mut bits, draft);
    }
    let needed = if is_directed { u128::from(order).pow(2) } else { pairs(order) }.div_ceil(6);
    if needed != digits.len() as u128 {
        let message = format!("{order} vertices need {needed} characters of edges, but there are {}", digits.len());
        return Err(Error::invalid(message, "Copy the whole line. In JSON, each \\ is written \\\\."));
    }
    draft.count(0, order)?;
    draft.multigraph.get_or_insert(false);
    for row in 0..order as Vertex {
        draft.reader.budget.work(order as usize)?;
        for column in 0..if is_directed { order as Vertex } else { row } {
            if bits.next() == Some(true) {
                draft.push(row, column, None)?;
            }
        }
    }
    if bits.any(|bit| bit) {
        return Err(Error::invalid("the last graph6 character has bits beyond the graph", "Copy the line again."));
    }
    Ok(())
}

/// Each step is a bit that advances the current vertex, and a vertex: a later one to jump to, or an edge's other end.
fn sparse(order: u64, bits: &mut dyn Iterator<Item = bool>, draft: &mut Draft) -> Result<(), Error> {
    draft.count(0, order)?;
    draft.multigraph.get_or_insert(true);
    let width = u64::BITS - order.saturating_sub(1).leading_zeros();
    let mut current = 0;
    while let Some(advances) = bits.next() {
        draft.reader.budget.work(50)?;
        current += u64::from(advances);
        match (0..width).try_fold(0, |vertex, _| Some(vertex << 1 | u64::from(bits.next()?))) {
            Some(other) if other > current => current = other,
            Some(other) if current < order => draft.push(other as Vertex, current as Vertex, None)?,
            _ => break,
        }
    }
    // The padding is shorter than a character.
    if bits.nth(5).is_some() {
        return Err(Error::invalid("the sparse6 text goes on past the last vertex", "Copy the line again."));
    }
    Ok(())
}

/// Past this order, graph6 would be longer than any request.
const DENSE_ORDER_LIMIT: usize = 20_000;

fn push_order(order: usize, text: &mut Vec<u8>) {
    let (marks, digits) = match order {
        0..=62 => (0, 1),
        63..=258_047 => (1, 3),
        _ => (2, 6),
    };
    text.extend(&b"~~"[..marks]);
    text.extend((0..digits).rev().map(|place| ZERO + (order as u64 >> (6 * place) & 63) as u8));
}

impl Graph {
    /// graph6, or digraph6 if directed. It is sparse6 for loops and parallel edges, and past 20,000 vertices.
    ///
    /// Labels and weights are left out. No such format holds a directed graph that large, or parallel arcs: for those
    /// use [`Graph::graph6`].
    pub fn to_graph6(&self) -> String {
        self.graph6().unwrap_or_else(|_| self.to_sparse6())
    }

    /// As [`Graph::to_graph6`], with an error where no format holds the graph.
    pub fn graph6(&self) -> Result<String, Stop> {
        let order = self.order();
        let is_dense = order <= DENSE_ORDER_LIMIT && self.first_parallel().is_none();
        match (self.is_directed, is_dense) {
            (true, false) => return Err(Stop::Limit("digraph6 holds no parallel arcs, and at most 20,000 vertices")),
            (false, _) if !is_dense || self.first_loop().is_some() => return Ok(self.to_sparse6()),
            _ => {}
        }
        let mut text = if self.is_directed { vec![b'&'] } else { Vec::new() };
        push_order(order, &mut text);
        let start = text.len();
        let bits = if self.is_directed { order * order } else { pairs(order as u64) as usize };
        text.resize(start + bits.div_ceil(6), ZERO);
        for (u, v) in self.edges.iter().map(|(u, v)| (*u as usize, *v as usize)) {
            let place = if self.is_directed { u * order + v } else { v * (v - 1) / 2 + u };
            text[start + place / 6] += 32 >> (place % 6);
        }
        Ok(text.into_iter().map(char::from).collect())
    }

    /// Directions, labels and weights are left out.
    pub fn to_sparse6(&self) -> String {
        let order = self.order();
        let width = usize::BITS - order.saturating_sub(1).leading_zeros();
        let mut edges: Vec<_> = self.edges.iter().map(|&(u, v)| (u.max(v), u.min(v))).collect();
        edges.arrange();
        let (mut bits, mut current) = (Vec::new(), 0);
        let mut step = |advances: bool, vertex: Vertex| {
            bits.push(advances);
            bits.extend((0..width).rev().map(|place| vertex >> place & 1 == 1));
        };
        for (late, early) in edges {
            if late > current + 1 {
                step(true, late);
            }
            step(late == current + 1, early);
            current = late;
        }
        // Padding with ones alone would here read as a loop at the last vertex.
        let padding = bits.len().next_multiple_of(6) - bits.len();
        if order == 1 << width && current as usize + 2 == order && padding > width as usize {
            bits.push(false);
        }
        bits.resize(bits.len().next_multiple_of(6), true);
        let mut text = vec![b':'];
        push_order(order, &mut text);
        text.extend(bits.chunks(6).map(|six| ZERO + six.iter().fold(0, |digit, bit| digit << 1 | u8::from(*bit))));
        text.into_iter().map(char::from).collect()
    }
}
