//! Which tiling stands for its class under the symmetries: the one with the least form.
//!
//! A tiling's form is its options, sorted. A branch of the search holds only the tilings with its first option, so there
//! it is the least of those.

use std::ops::ControlFlow;

use super::{Branch, Permutation, Problem};
use crate::engine::Halt;
use crate::engine::exact_cover::Cover;
use crate::engine::exact_cover::search::Search;
use crate::run::{Run, Stop};

pub(in crate::tiles) type Form = Vec<u32>;

fn sorted(mut options: Vec<u32>) -> Form {
    options.sort_unstable();
    options
}

impl Problem {
    /// The form of a tiling, once `permutation` has moved it. `None` if the stock lacks the image of some piece.
    fn form(&self, options: &[u32], permutation: &Permutation) -> Option<Form> {
        options.iter().map(|&option| self.image_under(option, permutation)).collect::<Option<_>>().map(sorted)
    }

    /// The forms that the symmetries give to a tiling, its own first.
    pub fn forms(&self, options: &[u32]) -> Vec<Form> {
        let images = self.symmetries.iter().skip(1).filter_map(|symmetry| self.form(options, symmetry));
        std::iter::once(sorted(options.to_vec())).chain(images).collect()
    }

    /// Whether the tiling of these `options` stands for its class.
    pub fn is_least(&self, options: &[u32]) -> bool {
        if self.symmetries.len() > 1 {
            let own = Some(sorted(options.to_vec()));
            if self.symmetries[1..].iter().any(|symmetry| self.form(options, symmetry) < own) {
                return false;
            }
        }
        !self.has_lesser_mirror_image(options)
    }

    /// How many tilings the symmetries make of `options`, if they stand for their class in `branch`. The branch must come
    /// of a single level of symmetry.
    pub fn class_size(&self, options: &[u32], branch: &Branch) -> Option<usize> {
        let mut keeping = 1;
        let mut own = None;
        for symmetry in branch.symmetries_within(options) {
            let own = own.get_or_insert_with(|| Some(sorted(options.to_vec())));
            let image = self.form(options, &self.symmetries[symmetry]);
            if image < *own {
                return None;
            }
            keeping += usize::from(image == *own);
        }
        (!self.has_lesser_mirror_image(options)).then_some(self.symmetries.len().max(1) / keeping)
    }

    /// Whether the tiling's mirror image is a tiling too, of another class that stands for both.
    fn has_lesser_mirror_image(&self, options: &[u32]) -> bool {
        let mirrored = self.partial_mirrorings.first().and_then(|mirroring| self.form(options, mirroring));
        let Some(mirrored) = mirrored.filter(|mirrored| self.cover.meets_quotas(mirrored)) else { return false };
        self.forms(&mirrored).iter().min() < self.forms(options).iter().min()
    }

    /// The tiling's images under the mirrorings that do not keep the whole stock, where those are tilings.
    pub fn partial_images(&self, options: &[u32]) -> impl Iterator<Item = Form> {
        let images = self.partial_mirrorings.iter().filter_map(move |mirroring| self.form(options, mirroring));
        images.filter(|image| self.cover.meets_quotas(image))
    }

    /// Hands `visit` the tiling that stands for each class of `branch`, and the size of the class.
    pub fn visit_classes<E: From<Stop>>(
        &self,
        search: &mut Search<&Cover>,
        branch: &Branch,
        run: &Run,
        mut visit: impl FnMut(&[u32], usize) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        run.check()?;
        search.start(&branch.taken, branch.options());
        let mut chosen = Vec::new();
        while search.find_next(u64::MAX, run).map_err(Halt::into_stop)? {
            search.write_chosen(&mut chosen);
            if let Some(size) = self.class_size(&chosen, branch)
                && visit(&chosen, size)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }
}
