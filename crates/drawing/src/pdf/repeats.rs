//! How much the forms of a PDF's page repeat, counted before any is drawn.
//!
//! Each form is read once, so this takes time in step with the file, however often its forms are used.

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::content::ops::TypedInstruction;
use hayro_interpret::hayro_syntax::object::dict::keys::{AP, BBOX, N, RESOURCES};
use hayro_interpret::hayro_syntax::object::{Dict, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use rustc_hash::FxHashMap;

use super::markup::annotations;
use crate::sheet::{MOST_NESTING, SEGMENTS_A_LETTER};

/// Each use of a form unpacks it again, which takes about as long as this many lines do, and one more for each so
/// many of its bytes.
const SEGMENTS_A_USE: usize = 8;
const BYTES_A_SEGMENT: usize = 64;

/// The lines, curves and other operators that forms add beyond their first use. `None` if a form lies too deep.
pub(super) fn repeated_segments(page: &Page) -> Option<usize> {
    let mut counter = Counter::default();
    let mut expanded = counter.size(page.typed_operations(), page.resources(), None, 0)?;
    for appearance in annotations(page).iter().filter_map(|annotation| annotation.get::<Dict>(AP)) {
        // An annotation has one form, or one for each of its states.
        let states = appearance.get::<Dict>(N).unwrap_or_default();
        for form in appearance.get::<Stream>(N).into_iter().chain(states.keys().filter_map(|state| states.get(state))) {
            expanded = expanded.saturating_add(counter.size_of_form(&form, page.resources(), None, 1)?);
        }
    }
    Some(expanded.saturating_sub(counter.as_written))
}

/// A form, with the one whose resources it uses. That is `None` for the page's.
type Use = (ObjectIdentifier, Option<ObjectIdentifier>);

#[derive(Default)]
struct Counter {
    sizes: FxHashMap<Use, usize>,
    as_written: usize,
}

impl Counter {
    fn size(
        &mut self,
        mut content: TypedIter,
        resources: &Resources,
        owner: Option<ObjectIdentifier>,
        depth: usize,
    ) -> Option<usize> {
        let mut size = 0usize;
        while let Some(instruction) = content.next() {
            let own = match &instruction {
                TypedInstruction::ShowText(text) => SEGMENTS_A_LETTER * text.0.as_bytes().len(),
                TypedInstruction::RectPath(_) => 4,
                _ => 1,
            };
            self.as_written += own;
            size = size.saturating_add(own);
            if let TypedInstruction::XObject(name) = instruction
                && let Some(form) = resources.get_x_object(name.0).filter(|object| object.dict().contains_key(BBOX))
            {
                size = size.saturating_add(self.size_of_form(&form, resources, owner, depth + 1)?);
            }
        }
        Some(size)
    }

    fn size_of_form(
        &mut self,
        form: &Stream,
        outer: &Resources,
        outer_owner: Option<ObjectIdentifier>,
        depth: usize,
    ) -> Option<usize> {
        let own_resources = form.dict().get::<Dict>(RESOURCES).map(Resources::new);
        let owner = if own_resources.is_some() { Some(form.obj_id()) } else { outer_owner };
        if let Some(&size) = self.sizes.get(&(form.obj_id(), owner)) {
            return Some(size);
        }
        if depth > MOST_NESTING {
            return None;
        }
        let content = form.decoded_data().unwrap_or_default();
        let unpacking = SEGMENTS_A_USE + content.len() / BYTES_A_SEGMENT;
        self.as_written += unpacking;
        let size = self.size(TypedIter::new(&content), own_resources.as_ref().unwrap_or(outer), owner, depth)?;
        let size = size.saturating_add(unpacking);
        self.sizes.insert((form.obj_id(), owner), size);
        Some(size)
    }
}
