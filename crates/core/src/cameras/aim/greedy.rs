//! A first aiming, from one look through every camera.

use std::ops::Range;

use crate::cameras::fan::Fan;
use crate::cameras::sight::{Cones, Sight};
use crate::cameras::{Camera, Lens, Plan};
use crate::collections::BitSet;
use crate::run::Run;

/// A heading for each camera, by its number among that camera's choices.
pub(super) struct Turns {
    pub turns: Vec<usize>,
    /// They leave at most this many cells blind, and no turns leave fewer than the bound.
    pub blind: usize,
    pub bound: usize,
}

pub(super) struct FirstLook {
    pub greedy: Turns,
    /// Each camera's cones, if there was time and room for them all.
    pub cones: Option<Vec<Cones>>,
}

/// Turns each camera in order to see the most that is still blind. Those that the run leaves no time for
/// keep their `given` turn. The bound is the floor that no camera can see.
pub(super) fn first_look(
    plan: &Plan,
    cameras: &[Camera],
    offered: &[f64],
    given: &[Option<usize>],
    run: &Run,
) -> FirstLook {
    let sight = Sight::new(plan);
    let mut blind = BitSet::of(plan.watched.values(), |is_watched| is_watched);
    let mut unreachable = BitSet::of(plan.watched.values(), |is_watched| is_watched);
    let mut turns = Vec::new();
    let mut kept = Some(Vec::new());
    let mut held = 0;
    for batch in cameras.chunks(8 * run.thread_count()).take_while(|_| !run.is_over()) {
        for cones in cones_of(plan, batch, offered, &sight, run).into_iter().take_while(|_| !run.is_over()) {
            let turn = most_revealing_turn(&cones, &blind);
            turns.push(turn);
            for places in &cones[turn] {
                blind.remove(places.clone());
            }
            for places in cones.iter().flatten() {
                unreachable.remove(places.clone());
            }
            held += bytes_of(&cones);
            // The answer's own cones need room too.
            let has_room = run.afford(held, held / 4).is_ok();
            match &mut kept {
                Some(kept) if has_room => kept.push(cones),
                _ => kept = None,
            }
        }
    }
    if turns.len() == cameras.len() {
        return FirstLook { greedy: Turns { turns, blind: blind.len(), bound: unreachable.len() }, cones: kept };
    }
    turns.extend(given[turns.len()..].iter().map(|turn| turn.unwrap_or(0)));
    FirstLook { greedy: Turns { turns, blind: blind.len(), bound: 0 }, cones: None }
}

/// The first of the turns that see the most `blind` cells.
fn most_revealing_turn(cones: &Cones, blind: &BitSet) -> usize {
    let gain = |&turn: &usize| cones[turn].iter().map(|places| blind.count_in(places.clone())).sum::<usize>();
    (0..cones.len()).rev().max_by_key(gain).unwrap_or(0)
}

struct KnownFan {
    lens: Lens,
    headings: Vec<f64>,
    fan: Fan,
}

fn cones_of(plan: &Plan, cameras: &[Camera], offered: &[f64], sight: &Sight, run: &Run) -> Vec<Cones> {
    // Most lists have one kind of camera, so the latest fan is likely to serve again.
    let cones = |latest: &mut Option<KnownFan>, camera: &Camera| {
        let lens = camera.lens();
        let headings = camera.choices(offered);
        latest.take_if(|known| known.lens != lens || known.headings != headings);
        let known = latest.get_or_insert_with(|| KnownFan { lens, fan: Fan::new(plan, lens, &headings), headings });
        sight.cones(plan, camera.cell(), &known.fan)
    };
    run.map_with(cameras, || None, cones)
}

pub(super) fn bytes_of(cones: &Cones) -> usize {
    cones.iter().map(|cone| cone.capacity() * size_of::<Range<usize>>()).sum()
}
