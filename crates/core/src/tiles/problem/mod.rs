//! A tiling problem with no geometry, which is all that the general engines need from a lattice.
//!
//! Cells are the items of an exact cover, placements are its options, and copies are its quotas. A symmetry is a
//! permutation of the cells and of the pieces.

mod branches;
mod classes;
mod permutation;
mod tree;

use std::borrow::Borrow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::label::GAP;
use crate::engine::exact_cover::search::{Search, Strategy};
use crate::engine::exact_cover::{Claim, Cover, Quota, conflicts};
pub(super) use branches::Branch;
pub(super) use classes::Form;
use permutation::OptionIndex;
pub(super) use permutation::Permutation;
pub(super) use tree::{Tree, branches_for_shards};

pub(super) struct Problem {
    pub cover: Cover,
    /// Some group of the problem's symmetries. The identity comes first.
    pub symmetries: Vec<Permutation>,
    /// Mirrorings of the board that turn only some tilings into tilings, since the stock lacks pieces for the others.
    partial_mirrorings: Vec<Permutation>,
    /// How it is searched.
    pub strategy: Strategy,
    /// It is made when the first image is wanted.
    index: OnceLock<OptionIndex>,
}

impl Borrow<Cover> for Problem {
    fn borrow(&self) -> &Cover {
        &self.cover
    }
}

/// Whether each of `symmetries` maps every option to an option with the same quotas.
fn are_symmetries_of(cover: &Cover, symmetries: &[Permutation]) -> bool {
    let quotas_of =
        |option: u32| Vec::from_iter(cover.claims(option).iter().map(|claim| cover.quotas()[claim.quota as usize]));
    let mut options = FxHashMap::default();
    for (cells, option) in cover.options().iter().zip(0..) {
        options.insert((cover.label(option), cells.to_vec()), quotas_of(option));
    }
    symmetries.iter().all(|symmetry| {
        let image_of =
            |(label, cells): &(u32, Vec<u32>)| options.get(&(symmetry.label_of(*label)?, symmetry.image(cells)));
        options.iter().all(|(option, quotas)| image_of(option) == Some(quotas))
    })
}

impl Problem {
    pub fn new(cover: Cover, symmetries: Vec<Permutation>) -> Self {
        debug_assert!(symmetries.len() <= 1 || are_symmetries_of(&cover, &symmetries));
        Self { cover, symmetries, partial_mirrorings: Vec::new(), strategy: Strategy::Lists, index: OnceLock::new() }
    }

    pub fn with_partial_mirrorings(self, partial_mirrorings: Vec<Permutation>) -> Self {
        Self { partial_mirrorings, ..self }
    }

    /// To be searched on rows of conflicts, if it is small enough for them.
    pub fn by_conflicts(self) -> Self {
        let strategy = if conflicts::suits(&self.cover) { Strategy::Conflicts { filler: GAP } } else { self.strategy };
        Self { strategy, ..self }
    }

    pub fn is_by_conflicts(&self) -> bool {
        self.strategy != Strategy::Lists
    }

    pub fn search(&self) -> Search<&Cover> {
        Search::new(&self.cover, self.strategy)
    }

    /// The symmetries, and then the partial mirrorings.
    pub fn every_motion(&self) -> impl Iterator<Item = &Permutation> {
        self.symmetries.iter().chain(&self.partial_mirrorings)
    }

    /// The option that the symmetry of that `number` turns `option` into.
    pub fn image(&self, option: u32, number: usize) -> u32 {
        if number == 0 {
            return option;
        }
        self.image_under(option, &self.symmetries[number]).expect("a symmetry has an image of each piece")
    }

    fn image_under(&self, option: u32, permutation: &Permutation) -> Option<u32> {
        self.index.get_or_init(|| OptionIndex::new(&self.cover)).image(&self.cover, option, permutation)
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
        let keeping = |piece: usize| self.symmetries.iter().filter(move |symmetry| symmetry.keeps(piece));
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
}
