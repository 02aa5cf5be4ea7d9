//! A PDF's annotations. A shape may draw a wall that the plan lacks, where a comment, a stamp or a cloud never does.

use gridcover_base::words::counted;
use hayro_interpret::RectExt;
use hayro_interpret::hayro_syntax::object::dict::keys::{ANNOTS, AP, RECT, SUBTYPE};
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name};
use hayro_interpret::hayro_syntax::page::Page;
use kurbo::{Affine, Rect};

use crate::layers::Role;
use crate::sheet::Figure;

const SHAPES: [&[u8]; 6] = [b"Square", b"Circle", b"Line", b"PolyLine", b"Polygon", b"Ink"];

/// Each figure is compared with so many annotations at most.
const MOST_SHAPES: usize = 2000;

pub(super) fn annotations<'a>(page: &Page<'a>) -> Vec<Dict<'a>> {
    page.raw().get::<Array>(ANNOTS).map_or(Vec::new(), |list| list.filter_iter::<Dict>().collect())
}

pub(super) struct Markup {
    /// Where the shapes lie on the page.
    shapes: Vec<Rect>,
    /// How many leave it to the viewer to draw them, or are past the limit.
    unread: usize,
}

impl Markup {
    pub fn of(page: &Page, to_page: Affine) -> Self {
        let mut markup = Self { shapes: Vec::new(), unread: 0 };
        for annotation in annotations(page) {
            let is_shape = annotation.get::<Name>(SUBTYPE).is_some_and(|kind| SHAPES.contains(&kind.as_ref()));
            let is_cloud = annotation
                .get::<Dict>(b"BE")
                .and_then(|effect| effect.get::<Name>(b"S"))
                .is_some_and(|style| style.as_ref() == b"C");
            let is_measurement = annotation.contains_key(b"Measure");
            if !is_shape || is_cloud || is_measurement {
                continue;
            }
            let is_drawn = annotation.contains_key(AP) && markup.shapes.len() < MOST_SHAPES;
            match annotation.get::<object::Rect>(RECT).filter(|_| is_drawn) {
                Some(bounds) => markup.shapes.push(to_page.transform_rect_bbox(bounds.to_kurbo())),
                None => markup.unread += 1,
            }
        }
        markup
    }

    /// Sets aside those of the annotations' `figures` that belong to no shape. A shape's own figure nearly fills it.
    pub fn sort(&self, figures: &mut [Figure]) {
        for figure in figures.iter_mut().filter(|figure| figure.role != Role::Text) {
            let bounds = figure.mark.bounds();
            let is_own = |shape: &Rect| {
                let fills_it = 2.0 * bounds.size().max_side() >= shape.size().max_side();
                shape.inflate(1.0, 1.0).contains_rect(bounds) && fills_it
            };
            figure.role = if self.shapes.iter().any(is_own) { Role::Searched } else { Role::Aside };
        }
    }

    pub fn doubt(&self) -> Option<String> {
        let shapes = counted(self.unread, "shape");
        (self.unread > 0).then(|| format!("could not read {shapes} of the markup, which may be walls; flatten the PDF"))
    }
}
