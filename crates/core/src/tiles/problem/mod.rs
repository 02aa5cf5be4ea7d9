//! A tiling problem with no geometry, which is all that the general engines need from a lattice.
//!
//! Cells are the items of an exact cover, placements are its options, and copies are its quotas. A symmetry is a
//! permutation of the cells and of the pieces.

mod branches;
mod tree;

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use crate::engine::exact_cover::{Claim, Cover, Quota};
pub(super) use branches::Branch;
pub(super) use tree::Tree;

/// The label of an option that leaves its cell bare. Every other label is a piece's number.
pub(super) const GAP: u32 = u32::MAX;

pub(super) struct Problem {
    pub cover: Cover,
    /// Some group of the problem's symmetries. The identity comes first.
    pub symmetries: Vec<Permutation>,
}

impl Borrow<Cover> for Problem {
    fn borrow(&self) -> &Cover {
        &self.cover
    }
}

/// The cell that each cell becomes, and the piece that each piece does.
pub(super) struct Permutation {
    pub cells: Vec<u32>,
    pub pieces: Vec<usize>,
}

impl Permutation {
    /// Sorted, as an option's items are.
    fn image(&self, cells: &[u32]) -> Vec<u32> {
        let mut image: Vec<u32> = cells.iter().map(|&cell| self.cells[cell as usize]).collect();
        image.sort_unstable();
        image
    }

    fn label_of(&self, label: u32) -> u32 {
        if label == GAP { GAP } else { self.pieces[label as usize] as u32 }
    }

    /// Each cell's orbit, numbered in the order of their first cells, and how many orbits there are.
    fn orbits(&self) -> (Vec<u32>, usize) {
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
    fn labels_of_orbit(&self, cells: &[u32], label: u32) -> Option<Vec<u32>> {
        let mut labels = vec![label];
        let mut image = self.image(cells);
        while image != cells {
            let overlaps = image.iter().any(|cell| cells.contains(cell));
            if overlaps || *image < *cells {
                return None;
            }
            labels.push(self.label_of(labels[labels.len() - 1]));
            image = self.image(&image);
        }
        Some(labels)
    }
}

/// A piece's first cell and its size, which no other piece of the same tiling shares.
pub(super) type Signature = (u32, u32);
const BARE: Signature = (u32::MAX, 0);

fn signature(cells: &[u32]) -> Signature {
    cells.iter().min().map_or(BARE, |&first| (first, cells.len() as u32))
}

/// For each cell, the signature of its piece. Distinct pieces have distinct shapes, so this is a whole tiling.
pub(super) type Form = Vec<Signature>;

/// Whether each of `symmetries` maps every option to an option with the same quotas.
fn are_symmetries_of(cover: &Cover, symmetries: &[Permutation]) -> bool {
    let quotas_of =
        |option: u32| Vec::from_iter(cover.claims(option).iter().map(|claim| cover.quotas()[claim.quota as usize]));
    let mut options = FxHashMap::default();
    for (cells, option) in cover.options().iter().zip(0..) {
        options.insert((cover.label(option), cells.to_vec()), quotas_of(option));
    }
    symmetries.iter().all(|symmetry| {
        let image_of = |(label, cells): &(u32, Vec<u32>)| (symmetry.label_of(*label), symmetry.image(cells));
        options.iter().all(|(option, quotas)| options.get(&image_of(option)) == Some(quotas))
    })
}

impl Problem {
    pub fn new(cover: Cover, symmetries: Vec<Permutation>) -> Self {
        debug_assert!(symmetries.len() <= 1 || are_symmetries_of(&cover, &symmetries));
        Self { cover, symmetries }
    }

    /// With no symmetry that is known.
    pub fn plain(cover: Cover) -> Self {
        Self::new(cover, Vec::new())
    }

    /// The cover whose solutions are the tilings that `symmetry` maps to themselves. Its items are the orbits of
    /// cells, and its options the orbits of placements.
    pub fn fixed_by(&self, symmetry: &Permutation) -> Cover {
        let cover = &self.cover;
        let claims_of: FxHashMap<u32, &[Claim]> =
            cover.all().map(|option| (cover.label(option), cover.claims(option))).collect();
        let (orbits, count) = symmetry.orbits();
        let mut fixed = Cover::new(count, count, cover.quotas().to_vec());
        for (cells, option) in cover.options().iter().zip(0..) {
            let Some(labels) = symmetry.labels_of_orbit(cells, cover.label(option)) else { continue };
            let mut claims: Vec<Claim> = Vec::new();
            for &claim in labels.iter().flat_map(|label| claims_of[label]) {
                match claims.iter_mut().find(|known| known.quota == claim.quota) {
                    Some(known) => known.copies += claim.copies,
                    None => claims.push(claim),
                }
            }
            let mut items: Vec<u32> = cells.iter().map(|&cell| orbits[cell as usize]).collect();
            items.sort_unstable();
            items.dedup();
            fixed.add(&mut items, &claims, labels[0]);
        }
        fixed
    }

    /// Options whose weighted counts of tilings add up to the problem's: one from each set of symmetric places of a
    /// piece with a single copy, the one nearest the first cell. `None` if no such piece is kept by a symmetry.
    pub fn pins(&self) -> Option<Vec<(u32, usize)>> {
        let cover = &self.cover;
        let places = |piece: usize| cover.all().filter(move |&option| cover.label(option) == piece as u32);
        let keeping = |piece: usize| self.symmetries.iter().filter(move |symmetry| symmetry.pieces[piece] == piece);
        let is_single = |option: u32| match cover.claims(option) {
            [claim] => cover.quotas()[claim.quota as usize] == Quota { min: 1, max: 1 },
            _ => false,
        };
        let pieces = 0..self.symmetries.first()?.pieces.len();
        let piece = pieces
            .filter(|&piece| places(piece).next().is_some_and(is_single) && keeping(piece).count() > 1)
            .min_by_key(|&piece| places(piece).count() / keeping(piece).count())?;

        let mut pins = Vec::new();
        for option in places(piece) {
            let cells = &cover.options()[option as usize];
            let mut images: Vec<Vec<u32>> = keeping(piece).map(|symmetry| symmetry.image(cells)).collect();
            images.sort_unstable();
            images.dedup();
            if images[0] == cells {
                pins.push((option, images.len()));
            }
        }
        Some(pins)
    }

    /// The distinct forms that the symmetries give to a tiling with these `pieces`, the least first.
    pub fn forms<'a>(&self, pieces: impl Iterator<Item = &'a [u32]> + Clone) -> Vec<Form> {
        let mut forms: Vec<Form> = self.symmetries.iter().map(|symmetry| form(pieces.clone(), symmetry)).collect();
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    /// The cells of each piece among `options`.
    fn pieces<'a>(&'a self, options: &'a [u32]) -> impl Iterator<Item = &'a [u32]> + Clone {
        let laid = options.iter().filter(|&&option| self.cover.label(option) != GAP);
        laid.map(|&option| &self.cover.options()[option as usize])
    }

    /// Whether the tiling of these `options` stands for its class, by having the least form in it.
    pub fn is_least(&self, options: &[u32]) -> bool {
        let [identity, others @ ..] = &self.symmetries[..] else { return true };
        if others.is_empty() {
            return true;
        }
        let pieces = self.pieces(options);
        let own = form(pieces.clone(), identity);
        others.iter().all(|symmetry| form(pieces.clone(), symmetry) >= own)
    }

    /// How many tilings the class of `options` has, if they stand for it in `branch`: that is, if they have the least
    /// form of those with the branch's first option. The branch must come of a single level of symmetry.
    pub fn class_size(&self, options: &[u32], branch: &Branch) -> Option<usize> {
        if self.symmetries.len() <= 1 {
            return Some(1);
        }
        let forms = self.forms(self.pieces(options));
        let own = form(self.pieces(options), &self.symmetries[0]);
        (self.least_in(&forms, branch) == Some(&own)).then_some(forms.len())
    }

    /// The first of `forms` that has the first option of `branch`.
    pub fn least_in<'a>(&self, forms: &'a [Form], branch: &Branch) -> Option<&'a Form> {
        forms.iter().find(|form| branch.taken.first().is_none_or(|&leader| self.is_in(leader, form)))
    }

    /// Whether the tiling with this `form` takes `option`.
    pub fn is_in(&self, option: u32, form: &Form) -> bool {
        let cells = &self.cover.options()[option as usize];
        let own = if self.cover.label(option) == GAP { BARE } else { signature(cells) };
        cells.iter().all(|&cell| form[cell as usize] == own)
    }
}

/// The form of a tiling, once `symmetry` has moved it.
fn form<'a>(pieces: impl Iterator<Item = &'a [u32]>, symmetry: &Permutation) -> Form {
    let mut form = vec![BARE; symmetry.cells.len()];
    let mut image = Vec::new();
    for cells in pieces {
        image.clear();
        image.extend(cells.iter().map(|&cell| symmetry.cells[cell as usize]));
        let own = signature(&image);
        for &cell in &image {
            form[cell as usize] = own;
        }
    }
    form
}
