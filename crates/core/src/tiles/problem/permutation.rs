//! A symmetry of a problem, as it acts on the cells, the pieces and the options.

use rustc_hash::FxHashMap;

use crate::engine::exact_cover::Cover;
use crate::run::Random;
use crate::tiles::label::{GAP, kind_of, label, orientation_of};

pub(in crate::tiles) struct Permutation {
    /// The cell that each cell becomes.
    pub cells: Vec<u32>,
    /// The piece that each piece becomes. Only a partial mirroring may lack one.
    pub pieces: Vec<Option<usize>>,
    /// For each coloured piece, the orientation that each of its own becomes.
    pub orientations: Vec<Vec<usize>>,
}

impl Permutation {
    /// Sorted, as an option's items are.
    pub(super) fn image(&self, cells: &[u32]) -> Vec<u32> {
        let mut image: Vec<u32> = cells.iter().map(|&cell| self.cells[cell as usize]).collect();
        image.sort_unstable();
        image
    }

    pub(super) fn label_of(&self, own: u32) -> Option<u32> {
        if own == GAP {
            return Some(GAP);
        }
        let kind = kind_of(own);
        let image = self.pieces[kind]?;
        Some(label(image, orientation_of(own).map(|orientation| self.orientations[kind][orientation])))
    }

    pub(super) fn keeps(&self, kind: usize) -> bool {
        self.pieces[kind] == Some(kind)
    }

    /// Each cell's orbit, numbered in the order of their first cells, and how many orbits there are.
    pub(super) fn orbits(&self) -> (Vec<u32>, usize) {
        const UNMET: u32 = u32::MAX;
        let mut orbits = vec![UNMET; self.cells.len()];
        let mut count = 0;
        for first in 0..orbits.len() {
            if orbits[first] != UNMET {
                continue;
            }
            let mut cell = first;
            while orbits[cell] == UNMET {
                orbits[cell] = count;
                cell = self.cells[cell] as usize;
            }
            count += 1;
        }
        (orbits, count as usize)
    }

    /// The labels along a placement's orbit, if this placement is the least there and the orbit does not overlap itself.
    pub(super) fn labels_of_orbit(&self, cells: &[u32], label: u32) -> Option<Vec<u32>> {
        let mut labels = vec![label];
        let mut image = self.image(cells);
        let mut image_label = self.label_of(label)?;
        while image != cells || image_label != label {
            let overlaps = image.iter().any(|cell| cells.contains(cell));
            if overlaps || *image < *cells {
                return None;
            }
            labels.push(image_label);
            image = self.image(&image);
            image_label = self.label_of(image_label)?;
        }
        Some(labels)
    }
}

/// Finds an option's image by a sum of random keys, one for each cell, so that no cells need be sorted.
///
/// That is exact: the keys are drawn until no two options have one sum, and an image is known to be some option.
pub(super) struct OptionIndex {
    keys: Vec<u64>,
    label_key: u64,
    options: FxHashMap<u64, u32>,
}

impl OptionIndex {
    /// No two options may have the same label and the same cells.
    pub fn new(cover: &Cover) -> Self {
        let mut random = Random::new(0, 0);
        loop {
            let keys = Vec::from_iter((0..cover.items()).map(|_| random.bits()));
            let mut index = Self { keys, label_key: random.bits(), options: FxHashMap::default() };
            for (cells, option) in cover.options().iter().zip(0..) {
                index.options.insert(index.sum(cover.label(option), cells.iter().copied()), option);
            }
            if index.options.len() == cover.options().len() {
                return index;
            }
        }
    }

    fn sum(&self, label: u32, cells: impl Iterator<Item = u32>) -> u64 {
        cells.fold(self.label_key.wrapping_mul(label.into()), |sum, cell| sum.wrapping_add(self.keys[cell as usize]))
    }

    /// `None` if the image of the option's piece is not in stock.
    pub fn image(&self, cover: &Cover, option: u32, permutation: &Permutation) -> Option<u32> {
        let cells = cover.options()[option as usize].iter().map(|&cell| permutation.cells[cell as usize]);
        Some(self.options[&self.sum(permutation.label_of(cover.label(option))?, cells)])
    }
}
