//! Puts like beside like, since gzip finds a repetition only within 32 KiB.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

/// The bytes in a phrase.
const PHRASE: usize = 7;

/// A phrase in more bodies than this is near in any order.
const MOST_HOLDERS: usize = 2000;

/// Half of gzip's, since a nearer repetition is cheaper.
const WINDOW: usize = 16 << 10;

/// Next always comes the body with the largest share of its phrases in the bodies just before.
pub fn order(bodies: &[Vec<u8>]) -> Vec<usize> {
    let holders = holders_of_phrases(bodies);
    let mut phrases = vec![Vec::new(); bodies.len()];
    for (phrase, holders) in holders.iter().enumerate() {
        holders.iter().for_each(|body| phrases[*body].push(phrase));
    }
    // A rare phrase has fewer chances to meet itself.
    let weights: Vec<i32> = holders.iter().map(|holders| 10_000 / (100 * holders.len()).isqrt() as i32).collect();
    let total = |phrases: &Vec<usize>| 1.0 + phrases.iter().map(|phrase| weights[*phrase]).sum::<i32>() as f32;
    let totals: Vec<f32> = phrases.iter().map(total).collect();

    let (mut shared, mut in_window) = (vec![0; bodies.len()], vec![0; holders.len()]);
    let mut count = |body: usize, change: i32, shared: &mut [i32]| {
        for &phrase in &phrases[body] {
            let before = in_window[phrase];
            in_window[phrase] += change;
            if before == 0 || in_window[phrase] == 0 {
                holders[phrase].iter().for_each(|holder| shared[*holder] += change * weights[phrase]);
            }
        }
    };
    let mut left = Vec::from_iter(0..bodies.len());
    let (mut order, mut window, mut bytes) = (Vec::new(), VecDeque::new(), 0);
    // The bits of floats that are not negative have the floats' order.
    let share = |body: usize, shared: &[i32]| (shared[body] as f32 / totals[body]).to_bits();
    while let Some(best) = (0..left.len()).max_by_key(|place| share(left[*place], &shared)) {
        let body = left.swap_remove(best);
        count(body, 1, &mut shared);
        bytes += bodies[body].len();
        while let Some(old) = window.pop_front_if(|_| bytes > WINDOW) {
            count(old, -1, &mut shared);
            bytes -= bodies[old].len();
        }
        window.push_back(body);
        order.push(body);
    }
    order
}

/// For each phrase that bears on the order, the bodies that hold it.
fn holders_of_phrases(bodies: &[Vec<u8>]) -> Vec<Vec<usize>> {
    let mut holders: FxHashMap<&[u8; PHRASE], Vec<usize>> = FxHashMap::default();
    for (body, code) in bodies.iter().enumerate() {
        for phrase in code.array_windows() {
            let holders = holders.entry(phrase).or_default();
            if holders.last() != Some(&body) {
                holders.push(body);
            }
        }
    }
    holders.into_values().filter(|holders| (2..=MOST_HOLDERS).contains(&holders.len())).collect()
}
