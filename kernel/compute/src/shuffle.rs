//! fastrand's own shuffle draws words of the machine's size, so it differs in wasm.

pub(crate) fn shuffle<T>(items: &mut [T], random: &mut fastrand::Rng) {
    (1..items.len()).for_each(|index| items.swap(index, random.u32(..=index as u32) as usize));
}
