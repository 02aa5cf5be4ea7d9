//! Cuts a path down to what lies near the page, since the rasteriser works in fixed point and overflows on the rest.

use kurbo::{BezPath, ParamCurve, ParamCurveExtrema, PathEl, PathSeg, Point, Rect};

/// A segment that has been halved this often is shorter than its coordinates' precision.
const MOST_HALVINGS: u32 = 128;

/// A path that is the same within `page`, and that stays within the page's own size of it.
///
/// Each segment is halved until a piece either lies near the page, and is kept, or misses the page. Then it lies wholly
/// to one side, and so does the line that takes its place. So fills keep their winding round each point of the page.
pub(crate) fn clipped(path: BezPath, page: Rect) -> BezPath {
    let near = page.inflate(page.width(), page.height());
    if !path.is_finite() {
        return BezPath::new();
    }
    if near.contains_rect(path.control_box()) {
        return path;
    }
    let mut clipper = Clipper { page, near, path: BezPath::new() };
    for subpath in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let PathEl::MoveTo(start) = subpath[0] else { continue };
        clipper.path.move_to(clipper.clamped(start));
        for segment in kurbo::segments(subpath.iter().copied()) {
            clipper.add(segment, 0);
        }
        if subpath.last() == Some(&PathEl::ClosePath) {
            clipper.path.close_path();
        }
    }
    clipper.path
}

/// `path` with each of its parts closed, as a fill takes them. The closing lines must be clipped like any other.
pub(crate) fn closed(path: &BezPath) -> BezPath {
    let mut closed = BezPath::new();
    for subpath in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        closed.extend(subpath.iter().copied());
        if subpath.last() != Some(&PathEl::ClosePath) {
            closed.close_path();
        }
    }
    closed
}

struct Clipper {
    page: Rect,
    near: Rect,
    path: BezPath,
}

impl Clipper {
    fn clamped(&self, point: Point) -> Point {
        Point::new(point.x.clamp(self.near.x0, self.near.x1), point.y.clamp(self.near.y0, self.near.y1))
    }

    fn add(&mut self, segment: PathSeg, halvings: u32) {
        let bounds = segment.bounding_box();
        if self.near.contains_rect(bounds) {
            self.path.push(segment.as_path_el());
        } else if !bounds.overlaps(self.page) || halvings == MOST_HALVINGS {
            self.path.line_to(self.clamped(segment.end()));
        } else {
            let (first, second) = segment.subdivide();
            self.add(first, halvings + 1);
            self.add(second, halvings + 1);
        }
    }
}
