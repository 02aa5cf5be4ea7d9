//! Many short lists in one allocation.

use std::ops::{Index, IndexMut};

use super::running_totals;
use super::spans::{Span, depths_of};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lists<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Whether the lists can hold that many in all. Callers that could come near the limit ask first.
    pub fn can_hold(entries: usize) -> bool {
        u32::try_from(entries).is_ok()
    }

    /// Sorts `(list, entry)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0u32; count + 2];
        for (list, _) in pairs.clone() {
            starts[list + 2] += 1;
        }
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut entries = vec![T::default(); starts[count + 1] as usize];
        for (list, entry) in pairs {
            entries[starts[list + 1] as usize] = entry;
            starts[list + 1] += 1;
        }
        starts.pop();
        Self { starts, entries }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(u32::try_from(self.entries.len()).expect("the lists are within their capacity"));
    }

    /// Keeps only the first `lists`.
    pub fn truncate(&mut self, lists: usize) {
        self.starts.truncate(lists + 1);
        self.entries.truncate(self.starts[self.len()] as usize);
    }

    /// Makes room for this many more entries, if the system has it.
    pub fn reserve(&mut self, entries: usize) {
        let _ = self.entries.try_reserve_exact(entries);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All the lists, end to end.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.entries[..])
    }
}

impl Lists<u32> {
    /// For each of `count` values, the lists that hold it.
    pub fn transposed(&self, count: usize) -> Self {
        let pairs =
            self.iter().zip(0..).flat_map(|(list, index)| list.iter().map(move |&value| (value as usize, index)));
        Self::grouped(count, pairs)
    }
}

impl Lists<Span> {
    /// For each of `count` numbers, the lists that have it in one of their runs.
    pub fn holders(&self, count: usize) -> Lists<u32> {
        let starts = running_totals(depths_of(self.entries.iter().copied(), count));
        let mut entries = vec![0; starts[count] as usize];
        let mut ends = starts.clone();
        for (runs, list) in self.iter().zip(0..) {
            for &(start, end) in runs {
                for end in &mut ends[start as usize..end as usize] {
                    entries[*end as usize] = list;
                    *end += 1;
                }
            }
        }
        Lists { starts, entries }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T> IndexMut<usize> for Lists<T> {
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
