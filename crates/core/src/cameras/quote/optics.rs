//! What a lens and its sensor give, and how a camera holds them. Angles are in degrees.

use crate::cameras::Lens;

/// How directions map to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Projection {
    /// A point's offset from the middle is its angle from the axis.
    Equidistant,
    /// As through a pinhole.
    Rectilinear,
    /// It looks straight down, and sees all that is below it.
    Fisheye,
    /// Several sensors side by side. Its view is a wedge, however it is tilted.
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Optics {
    /// Its field of view is along the sensor's long side, and so are the pixels.
    pub lens: Lens,
    /// It is 0 for a camera of no model, which gives no density.
    pub pixels: u32,
    /// Along the short side.
    pub vfov: Option<f64>,
    pub projection: Projection,
    /// Whether the long side is upright, as for a corridor. That takes a `vfov`.
    pub is_sideways: bool,
}

impl Optics {
    pub fn of_no_model(lens: Lens) -> Self {
        Self { lens, pixels: 0, vfov: None, projection: Projection::Equidistant, is_sideways: false }
    }

    /// The metres that the pixels span at a target `away` metres off, and `drop` metres lower.
    pub fn width(self, away: f64, drop: f64) -> f64 {
        let fov = self.lens.fov().to_radians();
        let spread = match self.projection {
            Projection::Rectilinear => 2.0 * libm::tan(fov / 2.0),
            Projection::Fisheye => std::f64::consts::PI,
            Projection::Equidistant | Projection::Ring => fov,
        };
        (away * away + drop * drop).sqrt() * spread
    }

    /// Its range, and its field of view from left to right.
    pub fn wedge(self) -> Lens {
        let across = self.vfov.filter(|_| self.is_sideways).unwrap_or(self.lens.fov());
        Lens::new(across, self.lens.range()).expect("a vfov is a field of view")
    }

    /// Its field of view from top to bottom.
    pub fn upright_fov(self) -> Option<f64> {
        self.vfov.map(|vfov| if self.is_sideways { self.lens.fov() } else { vfov })
    }

    /// Whether its picture is a rectangle, which a tilt moves.
    pub fn has_frame(self) -> bool {
        self.vfov.is_some() && matches!(self.projection, Projection::Equidistant | Projection::Rectilinear)
    }

    /// The tilt at which the top of the picture meets targets that are `drop` metres lower and `away` metres off.
    pub fn tilt_to_reach(self, away: f64, drop: f64) -> f64 {
        (libm::atan2(drop, away).to_degrees() + self.upright_fov().unwrap_or(0.0) / 2.0).clamp(-90.0, 90.0)
    }
}

/// Below the level, of the picture's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tilt {
    /// By so much more than the usual one, at which the top of the picture meets the targets at the range.
    Steeper(f64),
    Of(f64),
}

impl Tilt {
    pub const USUAL: Self = Self::Steeper(0.0);
}

/// All that decides a camera's picture, but for its place and its heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub optics: Optics,
    /// In metres. Without one, sight is level.
    pub height: Option<f64>,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Whatever lies within half the field of view of the heading, and no further below the level than this.
    Wedge { steepest: f64 },
    /// A picture with a top and a bottom.
    Frame { tilt: f64 },
    /// All that is below the camera.
    Hemisphere,
}

impl Pose {
    /// As it is reported, if it has one.
    pub fn tilt(self) -> Option<f64> {
        match self.shape {
            Shape::Wedge { .. } => None,
            Shape::Frame { tilt } => Some(tilt),
            Shape::Hemisphere => Some(90.0),
        }
    }
}
