//! Disjoint sets, each named by its least item.

pub(crate) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Sets((0..count as u32).collect())
    }

    pub fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    /// Whether they were apart.
    pub fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second) as usize] = first.min(second);
        first != second
    }

    pub fn groups(&mut self, items: impl Iterator<Item = u32>) -> Vec<Vec<u32>> {
        let mut groups = vec![Vec::new(); self.0.len()];
        items.for_each(|item| groups[self.root(item) as usize].push(item));
        groups.retain(|group| !group.is_empty());
        groups
    }
}
