//! Questions about towers. A map has rows of `.` floor, `#` wall, `n` clone and `T` tower.

mod aim;
mod count;
mod unique;

pub use aim::{Aim, Aimed, NoAiming};
pub use count::{Count, Counted};
pub use unique::{Unique, Uniqueness};
