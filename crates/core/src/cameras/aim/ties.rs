//! Chooses among turns that are equally good, as a person would.

use std::ops::Range;

use crate::cameras::Plan;
use crate::cameras::sight::Cones;
use crate::run::Run;

/// Where several turns are equally good, a camera keeps its `given` one, or else sees the most that it can.
/// No change leaves more cells blind, so this may stop anywhere.
pub(super) fn settle_ties(plan: &Plan, cones: &[Cones], given: &[Option<usize>], turns: &mut [usize], run: &Run) {
    if run.is_over() {
        return;
    }
    // How many cameras see each place. One that needs no watching counts as seen.
    let mut depths: Vec<u32> = plan.watched.values().iter().map(|&is_watched| u32::from(!is_watched)).collect();
    for (cones, &turn) in cones.iter().zip(&*turns) {
        if run.is_over() {
            return;
        }
        shift_depths(&mut depths, &cones[turn], 1);
    }
    for (camera, cones) in cones.iter().enumerate().take_while(|_| !run.is_over()) {
        shift_depths(&mut depths, &cones[turns[camera]], -1);
        let preference = |&turn: &usize| {
            let is_given = given[camera] == Some(turn);
            let sees: usize = cones[turn].iter().map(Range::len).sum();
            (blind_in(&depths, &cones[turn]), is_given, sees)
        };
        turns[camera] = (0..cones.len()).rev().max_by_key(preference).unwrap_or(0);
        shift_depths(&mut depths, &cones[turns[camera]], 1);
    }
}

fn blind_in(depths: &[u32], cone: &[Range<usize>]) -> u32 {
    let mut blind = 0;
    for places in cone {
        blind += depths[places.clone()].iter().map(|&depth| u32::from(depth == 0)).sum::<u32>();
    }
    blind
}

fn shift_depths(depths: &mut [u32], cone: &[Range<usize>], change: i32) {
    for places in cone {
        for depth in &mut depths[places.clone()] {
            *depth = depth.wrapping_add_signed(change);
        }
    }
}
