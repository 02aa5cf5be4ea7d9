//! Union-find, with path halving.

/// Disjoint sets, each named by its least member.
pub struct Partition(Vec<u32>);

impl Partition {
    pub fn new(size: usize) -> Self {
        Self((0..size as u32).collect())
    }

    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    #[inline]
    pub fn unite(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
