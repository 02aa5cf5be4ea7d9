//! Questions about towers. A map has rows of `.` floor, `#` wall, `n` clone and `T` tower.

mod aim;
mod count;

pub use aim::{Aim, Aimed, NoAiming};
pub use count::{Count, Counted};
