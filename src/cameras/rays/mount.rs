//! A ray camera's turns, as variables.

use super::{RayCamera, Rays};
use crate::engine::weighted_csp::{Literal, Model};
use crate::grid::{Cell, Direction};

/// A camera, with the first of its variables.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub cell: Cell,
    pub rays: Rays,
    variable: usize,
}

impl Mount {
    pub fn new(cell: Cell, rays: Rays, model: &mut Model) -> Self {
        let variable = model.variables();
        let sizes: &[usize] = match rays {
            Rays::One | Rays::Three => &[4],
            Rays::Opposite => &[2],
            Rays::Corner => &[2, 2],
            Rays::Four => &[],
        };
        for &size in sizes {
            model.add_variable(size);
        }
        Self { cell, rays, variable }
    }

    pub fn turned(self, values: &[u8]) -> RayCamera {
        let mut looks = 0;
        for direction in Direction::ALL {
            let is_looking = self.literal(direction).is_none_or(|literal| literal.holds(values));
            looks |= u8::from(is_looking) << direction as u8;
        }
        RayCamera { cell: self.cell, looks, sees: 0 }
    }

    /// When the camera looks in `direction`; `None` if it always does. A corner camera is two
    /// independent choices, up or down and right or left.
    pub fn literal(self, direction: Direction) -> Option<Literal> {
        let turn = direction as usize;
        Some(match self.rays {
            Rays::One => Literal::new(self.variable, 1 << turn),
            Rays::Opposite => Literal::new(self.variable, 1 << (turn % 2)),
            Rays::Corner => Literal::new(self.variable + turn % 2, 1 << (turn / 2)),
            Rays::Three => Literal::new(self.variable, 0b1111 ^ 1 << turn),
            Rays::Four => return None,
        })
    }
}
