//! Elimination in a sparse integer matrix, with pivots in Markowitz's order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jacobian_values::{Arrange, Budget, Stop};

/// Nonzero entries by ascending column.
pub type Row = Vec<(u32, i32)>;

/// The largest entry that a pivot of this cost may make. Once a matrix is dense each pivot doubles the length of its
/// entries, and the dense methods take longer on those than on a few more rows.
fn largest_entry(cost: u64) -> i64 {
    if cost < 2000 { 1 << 30 } else { 1 << 7 }
}

const ROWS: usize = 0;
const COLUMNS: usize = 1;

#[derive(Clone, Copy)]
pub struct Pivot {
    pub row: u32,
    pub column: u32,
    pub value: i32,
}

struct Elimination {
    rows: Vec<Row>,
    /// The rows that have an entry in each column, among repeats and rows that had one.
    holders: Vec<Vec<u32>>,
    counts: Vec<u32>,
    /// The largest magnitude in each row.
    peaks: Vec<u32>,
    /// Rows and columns by their number of entries, which may be out of date.
    queues: [BinaryHeap<Reverse<(u32, u32)>>; 2],
    /// The number of entries with which each row and column waits in its queue, or 0 if it does not.
    queued: [Vec<u32>; 2],
    spare: Row,
}

/// Takes pivots that divide their row and their column, while there are any. Gives them, and the rows that are left.
pub fn eliminate(rows: Vec<Row>, width: usize, budget: &Budget) -> Result<(Vec<Pivot>, Vec<Row>), Stop> {
    let mut state = Elimination::new(rows, width, budget)?;
    let mut pivots = Vec::new();
    while let Some(pivot) = state.next_pivot(budget)? {
        state.apply(pivot, budget)?;
        pivots.push(pivot);
    }
    Ok((pivots, state.rows))
}

fn entry(row: &Row, column: u32) -> i32 {
    row.binary_search_by_key(&column, |(at, _)| *at).map_or(0, |at| row[at].1)
}

impl Elimination {
    fn new(rows: Vec<Row>, width: usize, budget: &Budget) -> Result<Self, Stop> {
        budget.allocate((rows.len() + width) as u64, 80)?;
        let mut holders = vec![Vec::new(); width];
        for (at, row) in rows.iter().enumerate() {
            budget.work(20 * row.len())?;
            row.iter().for_each(|(column, _)| holders[*column as usize].push(at as u32));
        }
        let mut state = Elimination {
            counts: holders.iter().map(|rows| rows.len() as u32).collect(),
            peaks: vec![1; rows.len()],
            queues: Default::default(),
            queued: [vec![0; rows.len()], vec![0; width]],
            spare: Row::new(),
            holders,
            rows,
        };
        for side in [ROWS, COLUMNS] {
            for line in 0..state.queued[side].len() {
                budget.work(20)?;
                state.enqueue(side, line as u32);
            }
        }
        Ok(state)
    }

    fn length(&self, side: usize, line: u32) -> u32 {
        if side == ROWS { self.rows[line as usize].len() as u32 } else { self.counts[line as usize] }
    }

    /// A line that has grown keeps its place until it comes up.
    fn enqueue(&mut self, side: usize, line: u32) {
        let (length, queued) = (self.length(side, line), &mut self.queued[side][line as usize]);
        if length > 0 && (*queued == 0 || length < *queued) {
            *queued = length;
            self.queues[side].push(Reverse((length, line)));
        }
    }

    /// The length and the number of the shortest line that waits.
    fn shortest(&mut self, side: usize, budget: &Budget) -> Result<Option<(u32, u32)>, Stop> {
        while let Some(&Reverse((length, line))) = self.queues[side].peek() {
            budget.work(50)?;
            let is_current = self.queued[side][line as usize] == length;
            if is_current && self.length(side, line) == length {
                return Ok(Some((length, line)));
            }
            self.queues[side].pop();
            if is_current {
                self.queued[side][line as usize] = 0;
                self.enqueue(side, line);
            }
        }
        Ok(None)
    }

    /// The cheaper of the best pivots in the shortest row and in the shortest column. A line with no pivot leaves its
    /// queue until it changes.
    fn next_pivot(&mut self, budget: &Budget) -> Result<Option<Pivot>, Stop> {
        let mut best: Option<(u64, Pivot)> = None;
        for side in [COLUMNS, ROWS] {
            while best.is_none_or(|(cost, _)| cost > 0)
                && let Some((_, line)) = self.shortest(side, budget)?
            {
                if let Some(found) = self.best_in(side, line, budget)? {
                    best = best.filter(|(cost, _)| *cost <= found.0).or(Some(found));
                    break;
                }
                self.queues[side].pop();
                self.queued[side][line as usize] = 0;
            }
        }
        Ok(best.map(|(_, pivot)| pivot))
    }

    /// Only its cheapest entry of least magnitude is tried.
    fn best_in(&mut self, side: usize, line: u32, budget: &Budget) -> Result<Option<(u64, Pivot)>, Stop> {
        if side == COLUMNS {
            self.tidy(line, budget)?;
        }
        let mut best = None;
        budget.work(20 * self.length(side, line) as usize)?;
        for at in 0..self.length(side, line) as usize {
            let (row, (column, value)) = match side {
                ROWS => (line, self.rows[line as usize][at]),
                _ => {
                    let row = self.holders[line as usize][at];
                    (row, (line, entry(&self.rows[row as usize], line)))
                }
            };
            let cost = u64::from(self.length(ROWS, row) - 1) * u64::from(self.length(COLUMNS, column) - 1);
            let rank = (value.abs(), cost, self.peaks[row as usize]);
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, Pivot { row, column, value }));
            }
        }
        let Some(((_, cost, _), pivot)) = best else { return Ok(None) };
        self.tidy(pivot.column, budget)?;
        Ok(self.admits(pivot, largest_entry(cost)).then_some((cost, pivot)))
    }

    fn admits(&self, Pivot { row, column, value }: Pivot, largest: i64) -> bool {
        let (own, peak) = (&self.rows[row as usize], i64::from(self.peaks[row as usize]));
        let fits = |other: &u32| {
            let above = entry(&self.rows[*other as usize], column);
            let bound = i64::from(self.peaks[*other as usize]) + i64::from((above / value).abs()) * peak;
            above % value == 0 && (*other == row || own.len() == 1 || bound <= largest)
        };
        own.iter().all(|(_, beside)| beside % value == 0) && self.holders[column as usize].iter().all(fits)
    }

    /// Leaves in the column's list just the rows that have an entry there, once each.
    fn tidy(&mut self, column: u32, budget: &Budget) -> Result<(), Stop> {
        let holders = &mut self.holders[column as usize];
        budget.work(30 * holders.len())?;
        if holders.len() > self.counts[column as usize] as usize {
            holders.retain(|row| entry(&self.rows[*row as usize], column) != 0);
        }
        if holders.len() > self.counts[column as usize] as usize {
            holders.arrange();
            holders.dedup();
        }
        Ok(())
    }

    fn apply(&mut self, Pivot { row, column, value }: Pivot, budget: &Budget) -> Result<(), Stop> {
        let source = std::mem::take(&mut self.rows[row as usize]);
        for target in std::mem::take(&mut self.holders[column as usize]) {
            if target != row {
                budget.work(50 + 4 * (source.len() + self.rows[target as usize].len()))?;
                self.subtract(target, entry(&self.rows[target as usize], column) / value, &source);
                self.enqueue(ROWS, target);
            }
        }
        for (column, _) in source {
            self.counts[column as usize] -= 1;
            self.enqueue(COLUMNS, column);
        }
        Ok(())
    }

    fn subtract(&mut self, target: u32, factor: i32, source: &Row) {
        let (old, new) = (&mut self.rows[target as usize], &mut self.spare);
        new.clear();
        let mut next = 0;
        for &(column, value) in source {
            while let Some(&kept) = old.get(next).filter(|(at, _)| *at < column) {
                new.push(kept);
                next += 1;
            }
            let mut sum = -factor * value;
            if let Some((_, own)) = old.get(next).filter(|(at, _)| *at == column) {
                sum += own;
                next += 1;
            } else {
                self.counts[column as usize] += 1;
                self.holders[column as usize].push(target);
            }
            if sum == 0 {
                self.counts[column as usize] -= 1;
            } else {
                new.push((column, sum));
            }
        }
        new.extend_from_slice(&old[next..]);
        self.peaks[target as usize] = new.iter().map(|(_, value)| value.unsigned_abs()).max().unwrap_or(0);
        old.clone_from(new);
    }
}
