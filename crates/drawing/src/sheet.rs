//! The figures of a vector drawing.

use std::rc::Rc;

use gridcover_base::run::InputError;
use gridcover_grid::Grid;
use kurbo::{Affine, BezPath, Point, Rect, Shape};
use tiny_skia::BlendMode;

use crate::layers::{Layers, Role};
use crate::picture::{Pixel, Rgb, luma};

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
    /// Whether it has no page of its own.
    pub is_cad: bool,
    pub layers: Layers,
    pub figures: Vec<Figure>,
    pub labels: Vec<Label>,
    segments: usize,
}

pub(crate) struct Figure {
    pub mark: Mark,
    pub role: Role,
    pub blend: BlendMode,
    pub clip: Option<Rc<Clip>>,
}

/// What the groups round a mark say of it.
#[derive(Clone)]
pub(crate) struct Context {
    pub role: Role,
    pub blend: BlendMode,
    pub clip: Option<Rc<Clip>>,
}

impl Context {
    pub fn plain(role: Role, clip: Option<Rc<Clip>>) -> Self {
        Self { role, blend: BlendMode::SourceOver, clip }
    }
}

/// Some text, which may be a room's name.
pub(crate) struct Label {
    pub text: String,
    /// Its middle.
    pub at: Point,
    pub height: f64,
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
    /// `place` takes the unit square to where it lies. A stencil lets the page show where it is white.
    Picture {
        colours: Grid<Rgb>,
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

/// What is drawn in white is meant to hide something.
pub(crate) fn is_white(colour: Pixel) -> bool {
    luma(colour) >= 240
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
    pub fn new(page: Rect, paper_unit: Option<f64>, layers: Layers) -> Self {
        let figures = Vec::new();
        Self { page, paper_unit, real_unit: None, is_cad: false, layers, figures, labels: Vec::new(), segments: 0 }
    }

    pub fn has(&self, role: Role) -> bool {
        self.figures.iter().any(|figure| figure.role == role)
    }

    pub fn recast(&mut self, old: Role, new: Role) {
        for figure in self.figures.iter_mut().filter(|figure| figure.role == old) {
            figure.role = new;
        }
    }

    /// The side in metres of the pixels of a scan that fills most of the page. It is 0 if there is none.
    pub fn grain(&self, unit: f64) -> f64 {
        let grain = |figure: &Figure| match &figure.mark {
            Mark::Picture { colours, place, .. } if 2.0 * place.determinant().abs() > self.page.area() => {
                unit * stretch(*place) / (colours.values().len() as f64).sqrt()
            }
            _ => 0.0,
        };
        self.figures.iter().map(grain).fold(0.0, f64::max)
    }

    /// By convention, walls are drawn with a heavier pen than dimensions and fittings are. This is the least width of
    /// such a pen: well over the lightest that draws a tenth of the searched lines. `None` if few are heavier.
    pub fn heavy_pen(&self) -> Option<f64> {
        let mut pens = Vec::new();
        for figure in self.figures.iter().filter(|figure| figure.role == Role::Searched) {
            if let Mark::Stroke { path, width, .. } = &figure.mark {
                pens.push((
                    *width,
                    path.segments().map(|segment| segment.bounding_box().size().max_side()).sum::<f64>(),
                ));
            }
        }
        pens.sort_by(|a, b| a.0.total_cmp(&b.0));
        let whole: f64 = pens.iter().map(|&(_, length)| length).sum();
        let mut drawn = 0.0;
        let &(light, _) = pens.iter().find(|&&(_, length)| {
            drawn += length;
            10.0 * drawn >= whole
        })?;
        let is_heavy = |width: f64| width > 1.8 * light;
        let heavy: f64 = pens.iter().filter(|&&(width, _)| is_heavy(width)).map(|&(_, length)| length).sum();
        pens.iter().map(|&(width, _)| width).find(|&width| is_heavy(width)).filter(|_| 20.0 * heavy >= whole)
    }

    /// Past the limit, it only counts.
    pub fn add(&mut self, mark: Mark, Context { role, blend, clip }: Context) {
        self.count(match &mark {
            Mark::Fill { path, .. } | Mark::Stroke { path, .. } => path.elements().len(),
            // Sixty-four pixels take the memory of one curve.
            Mark::Picture { colours, .. } => colours.values().len() / 64,
        });
        if !self.is_overfull() {
            let clip = clip.filter(|clip| !clip.leaves_whole(mark.bounds()));
            self.figures.push(Figure { mark, role, blend, clip });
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
        if !self.figures.iter().any(|figure| figure.role != Role::Text) {
            return Err(InputError::new("the page is empty, or has only text", "check that it is the floor plan"));
        }
        Ok(())
    }
}
