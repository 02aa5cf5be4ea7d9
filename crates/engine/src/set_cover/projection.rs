//! Brings a group's shares back within its capacity, after a step of the relaxation.

/// A share after its step up, before it is projected.
pub(super) struct Ascent {
    pub height: f32,
    /// How far it falls for each unit of the multiplier.
    pub step: f32,
    pub cost: f32,
}

impl Ascent {
    pub fn lowered(&self, multiplier: f32) -> f32 {
        self.height - self.step * multiplier
    }
}

/// The least multiplier, from 0 up, at which the lowered shares, clipped to one, cost at most `capacity`.
/// It is found by Newton's method from `guess`, with bisection for a step that leaves the bracket.
pub(super) fn multiplier(ascents: &[Ascent], capacity: f32, guess: f32) -> f32 {
    let mut low = 0.0;
    let mut high = ascents.iter().map(|ascent| ascent.height / ascent.step).fold(0.0, f32::max);
    let mut multiplier = guess.min(high);
    for _ in 0..24 {
        let mut excess = -capacity;
        let mut slope = 0.0;
        for ascent in ascents {
            let share = ascent.lowered(multiplier);
            excess += ascent.cost * share.clamp(0.0, 1.0);
            slope += if (0.0..1.0).contains(&share) { ascent.cost * ascent.step } else { 0.0 };
        }
        let has_room_to_spare = excess < 0.0 && multiplier == 0.0;
        if excess.abs() < 1e-3 || has_room_to_spare {
            break;
        }
        if excess > 0.0 {
            low = multiplier;
        } else {
            high = multiplier;
        }
        let newton = (multiplier + excess / slope).max(0.0);
        let may_be_zero = low == 0.0 && excess < 0.0;
        let is_in_bracket = newton < high && (newton > low || may_be_zero);
        multiplier = if is_in_bracket { newton } else { (low + high) / 2.0 };
    }
    multiplier
}
