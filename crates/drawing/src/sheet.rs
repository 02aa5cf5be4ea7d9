//! The figures of a vector drawing.

use std::rc::Rc;

use gridcover_base::run::InputError;
use gridcover_grid::Grid;
use kurbo::{Affine, BezPath, Rect, Shape};

use crate::PageSize;
use crate::picture::Pixel;

/// A drawing may have this many lines and curves, once its blocks and symbols are expanded.
pub(crate) const MOST_SEGMENTS: usize = 4_000_000;

/// About the fewest that a letter's outline has.
pub(crate) const SEGMENTS_A_LETTER: usize = 8;

/// Blocks and groups may lie this deep within one another.
pub(crate) const MOST_NESTING: usize = 64;

/// Hatching and gradients count as a light tint.
pub(crate) const PATTERN: Pixel = [0, 0, 0, 50];

/// All coordinates are the page's, with y downward.
pub(crate) struct Sheet {
    pub page: Rect,
    /// The metres in a unit: of paper, and in the place itself.
    pub paper_unit: Option<f64>,
    pub real_unit: Option<f64>,
    /// Whether everything on the picked layers is wall.
    pub is_only_walls: bool,
    pub figures: Vec<Figure>,
    segments: usize,
}

pub(crate) struct Figure {
    pub mark: Mark,
    pub role: Role,
    pub clip: Option<Rc<Clip>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is on a layer that may hold walls.
    Picked,
    Unpicked,
    Text,
}

pub(crate) enum Mark {
    Fill {
        path: BezPath,
        is_even_odd: bool,
        colour: Pixel,
    },
    Stroke {
        path: BezPath,
        width: f64,
        dashes: Vec<f64>,
        colour: Pixel,
    },
    /// `place` takes the unit square to where it lies. A stencil is black where it is dark, and clear elsewhere.
    Picture {
        greys: Grid<u8>,
        place: Affine,
        is_stencil: bool,
    },
}

/// Of clips within clips, the innermost keeps its shape, and the others only their bounds.
pub(crate) struct Clip {
    pub path: BezPath,
    pub is_even_odd: bool,
    pub bounds: Rect,
}

impl Clip {
    pub fn within(outer: Option<&Rc<Self>>, path: BezPath, is_even_odd: bool) -> Rc<Self> {
        let bounds = outer.map_or(path.bounding_box(), |outer| outer.bounds.intersect(path.bounding_box()));
        Rc::new(Self { path, is_even_odd, bounds })
    }

    fn leaves_whole(&self, bounds: Rect) -> bool {
        let is_rectangle = self.path.area().abs() >= 0.999 * self.path.bounding_box().area();
        self.bounds.contains_rect(bounds) && is_rectangle
    }
}

impl Mark {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Fill { path, .. } | Self::Stroke { path, .. } => path.bounding_box(),
            Self::Picture { place, .. } => place.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
        }
    }
}

/// How much `transform` stretches a length, on average.
pub(crate) fn stretch(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}

pub(crate) fn check_segments(segments: usize) -> Result<(), InputError> {
    if segments > MOST_SEGMENTS {
        let cause = format!("the drawing is past the limit of {MOST_SEGMENTS} lines and curves, with its repeats");
        return Err(InputError::new(cause, "export one floor, with fewer layers"));
    }
    Ok(())
}

impl Sheet {
    pub fn new(page: Rect, paper_unit: Option<f64>) -> Self {
        Self { page, paper_unit, real_unit: None, is_only_walls: false, figures: Vec::new(), segments: 0 }
    }

    pub fn size(&self) -> PageSize {
        PageSize { width: self.page.width(), height: self.page.height(), paper_unit: self.paper_unit }
    }

    /// Past the limit, it only counts.
    pub fn add(&mut self, mark: Mark, role: Role, clip: Option<&Rc<Clip>>) {
        self.count(match &mark {
            Mark::Fill { path, .. } | Mark::Stroke { path, .. } => path.elements().len(),
            // Sixty-four pixels take the memory of one curve.
            Mark::Picture { greys, .. } => greys.values().len() / 64,
        });
        if !self.is_overfull() {
            let clip = clip.filter(|clip| !clip.leaves_whole(mark.bounds())).cloned();
            self.figures.push(Figure { mark, role, clip });
        }
    }

    pub fn count(&mut self, segments: usize) {
        self.segments = self.segments.saturating_add(segments);
    }

    pub fn is_overfull(&self) -> bool {
        self.segments > MOST_SEGMENTS
    }

    pub fn check_size(&self) -> Result<(), InputError> {
        check_segments(self.segments)
    }

    /// Refuses a sheet that is too full, or has nothing that could be a wall.
    pub fn check(&self) -> Result<(), InputError> {
        self.check_size()?;
        if !self.figures.iter().any(|figure| figure.role == Role::Picked) {
            return Err(InputError::new("the page is empty, or has only text", "check that it is the floor plan"));
        }
        Ok(())
    }
}
