//! A ray camera's turns, as variables.

use super::{RayCamera, Rays};
use crate::engine::weighted_csp::Literal;
use crate::grid::{Cell, Direction};

/// A camera, with the first of its variables.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub cell: Cell,
    pub rays: Rays,
    variable: usize,
}

impl Mount {
    /// Adds how many values each of its variables has to `sizes`.
    pub fn new(cell: Cell, rays: Rays, sizes: &mut Vec<u8>) -> Self {
        let variable = sizes.len();
        match rays {
            Rays::One | Rays::Three => sizes.push(4),
            Rays::Opposite => sizes.push(2),
            Rays::Corner => sizes.extend([2, 2]),
            Rays::Four => {}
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
