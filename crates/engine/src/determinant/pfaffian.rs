//! The Pfaffian of a sparse skew-symmetric matrix of signs, modulo a prime, by frontal elimination.
//!
//! Each step takes out two indices, and changes only the entries among their neighbours. So only the front is stored:
//! the indices that some step has touched, and none has taken out. With f of those, a step takes about f² products.

use gridcover_base::collections::Lists;
use gridcover_base::run::{Run, Stop};

use super::{Entry, is_odd};
use crate::modular::Field;

struct Front<'a> {
    rows: &'a Lists<Entry>,
    field: Field,
    /// A square matrix, in which an index has the row and the column of its slot.
    entries: Vec<Vec<u64>>,
    /// The index in each slot.
    held: Vec<Option<u32>>,
    slots: Vec<Option<usize>>,
    /// Whether each index's own entries have been added to the front.
    is_assembled: Vec<bool>,
}

impl Front<'_> {
    fn slot(&mut self, index: u32) -> usize {
        if let Some(slot) = self.slots[index as usize] {
            return slot;
        }
        let slot = self.held.iter().position(Option::is_none).unwrap_or(self.held.len());
        if slot == self.held.len() {
            self.held.push(None);
            self.entries.push(vec![0; slot]);
            for row in &mut self.entries {
                row.push(0);
            }
        }
        self.held[slot] = Some(index);
        self.slots[index as usize] = Some(slot);
        slot
    }

    /// Makes the row of `index` whole, and gives its slot.
    fn assemble(&mut self, index: u32) -> usize {
        let own = self.slot(index);
        if std::mem::replace(&mut self.is_assembled[index as usize], true) {
            return own;
        }
        let field = self.field;
        for entry in &self.rows[index as usize] {
            if !self.is_assembled[entry.col as usize] {
                let other = self.slot(entry.col);
                let value = field.negate_if(entry.is_negative, field.encode(1));
                self.entries[own][other] = field.add(self.entries[own][other], value);
                self.entries[other][own] = field.subtract(self.entries[other][own], value);
            }
        }
        own
    }

    /// Leaves Schur's complement of two slots, and gives the entry between them.
    fn eliminate(&mut self, pair: [usize; 2]) -> u64 {
        let field = self.field;
        let [first, second] = pair.map(|slot| std::mem::replace(&mut self.entries[slot], vec![0; self.held.len()]));
        let pivot = first[pair[1]];
        let reciprocal = field.reciprocal(pivot);
        for (slot, row) in self.entries.iter_mut().enumerate().filter(|(slot, _)| !pair.contains(slot)) {
            for (factor, other) in [(first[slot], &second), (field.subtract(0, second[slot]), &first)] {
                if factor != 0 {
                    let factor = field.multiply(factor, reciprocal);
                    for (entry, &above) in row.iter_mut().zip(other) {
                        *entry = field.subtract(*entry, field.multiply(factor, above));
                    }
                }
            }
        }
        for slot in pair {
            self.held[slot] = None;
        }
        pivot
    }
}

/// The Pfaffian of the matrix that has these `rows` once its indices are put back from `order` into their own.
/// The front is small if each row's entries lie near the diagonal.
pub fn pfaffian_modulo(rows: &Lists<Entry>, order: &[u32], field: Field, run: &Run) -> Result<u64, Stop> {
    let size = rows.len();
    let mut front = Front {
        rows,
        field,
        entries: Vec::new(),
        held: Vec::new(),
        slots: vec![None; size],
        is_assembled: vec![false; size],
    };
    let mut product = field.encode(1);
    let mut paired = Vec::with_capacity(size);
    for index in 0..size as u32 {
        // An index is assembled only to be taken out.
        if front.is_assembled[index as usize] {
            continue;
        }
        run.check_after(index as usize, front.held.len())?;
        run.afford(0, 2 * size_of::<u64>() * front.held.len().pow(2))?;
        let own = front.assemble(index);
        let partners = front.held.iter().zip(&front.entries[own]).filter(|&(_, &entry)| entry != 0);
        let Some(partner) = partners.filter_map(|(&partner, _)| partner).min() else { return Ok(0) };
        let other = front.assemble(partner);
        product = field.multiply(product, front.eliminate([own, other]));
        paired.extend([order[index as usize], order[partner as usize]]);
    }
    Ok(field.decode(field.negate_if(is_odd(&paired), product)))
}
