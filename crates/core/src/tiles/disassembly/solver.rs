//! Takes one assembly wholly apart, by splitting it and then each of its parts.
//!
//! The first split that is found will do. Taking pieces away never blocks a move of the others, so if the whole comes
//! apart at all, so does each part of any split.

use rustc_hash::FxHashMap;

use super::Move;
use super::groups::{are_one_group, can_be_grouped};
use crate::collections::ones;
use crate::engine::disassembly::{Goal, Piece, Slide, Solid, Split, Splitter};
use crate::grid::Cell;
use crate::run::{Error, Run};
use crate::tiles::assemblies::Assemblies;
use crate::tiles::label::{GAP, kind_of};
use crate::tiles::problem::{Form, Problem};
use crate::tiles::tiling::Laid;
use crate::tiles::{Instance, Pieces};

/// A piece in its place.
#[derive(Clone, Copy)]
struct Member {
    piece: Piece,
    kind: usize,
    first_cell: Cell,
    /// Its place among the assembly's pieces, once those are in reading order.
    number: usize,
}

/// Every placement of a puzzle, as a solid at a point.
pub(super) struct Placed {
    pieces: Pieces,
    solids: Vec<Solid>,
    /// For each option, unless it leaves its cell bare.
    of_options: Vec<Option<Member>>,
    /// The pieces that are down already.
    given: Vec<Member>,
}

impl Placed {
    pub fn new(whole: &Instance, assemblies: &Assemblies, given: &Laid) -> Self {
        let mut numbers: FxHashMap<Solid, u32> = FxHashMap::default();
        let mut solids = Vec::new();
        let mut member = |kind: usize, cells: &[Cell]| {
            let points = cells.iter().map(|&cell| whole.board.space.spot(cell).map(|along| along as i16));
            let (solid, at) = Solid::of(points.collect());
            let solid = *numbers.entry(solid).or_insert_with_key(|solid| {
                solids.push(solid.clone());
                solids.len() as u32 - 1
            });
            let first_cell = cells.iter().copied().min().unwrap_or_default();
            Member { piece: Piece { solid, at }, kind, first_cell, number: 0 }
        };
        let cover = &assemblies.problem.cover;
        let mut of_options = Vec::new();
        for (items, option) in cover.options().iter().zip(0..) {
            let cells = Vec::from_iter(items.iter().map(|&item| assemblies.cells[item as usize]));
            of_options.push((cover.label(option) != GAP).then(|| member(kind_of(cover.label(option)), &cells)));
        }
        let given = given.iter().map(|(kind, cells)| member(kind, cells)).collect();
        Self { pieces: whole.pieces.clone(), solids, of_options, given }
    }

    fn members(&self, options: &[u32]) -> Vec<Member> {
        options
            .iter()
            .filter_map(|&option| self.of_options[option as usize])
            .chain(self.given.iter().copied())
            .collect()
    }
}

/// One thread's.
pub(super) struct Solver<'a> {
    placed: &'a Placed,
    problem: &'a Problem,
    splitter: Splitter<'a>,
    /// Whether a mirroring swaps pieces that are in different groups. An assembly's mirror image may then differ from it.
    do_mirrorings_matter: bool,
    run: &'a Run,
}

impl<'a> Solver<'a> {
    pub fn new(placed: &'a Placed, problem: &'a Problem, run: &'a Run) -> Self {
        let kinds = &placed.pieces.kinds;
        let changes_groups = |(kind, image): (usize, &Option<usize>)| {
            image.is_some_and(|image| kinds[image].groups != kinds[kind].groups)
        };
        let do_mirrorings_matter =
            problem.every_motion().any(|motion| motion.pieces.iter().enumerate().any(changes_groups));
        Self { placed, problem, splitter: Splitter::new(&placed.solids), do_mirrorings_matter, run }
    }

    /// The form of a tiling that comes apart, in the class of the one with these `options`.
    pub fn solution_like(&mut self, options: &[u32]) -> Result<Option<Form>, Error> {
        if self.comes_apart(options)? {
            let mut form = options.to_vec();
            form.sort_unstable();
            return Ok(Some(form));
        }
        if self.do_mirrorings_matter {
            for image in self.problem.forms(options).into_iter().chain(self.problem.partial_images(options)) {
                if self.comes_apart(&image)? {
                    return Ok(Some(image));
                }
            }
        }
        Ok(None)
    }

    pub fn comes_apart(&mut self, options: &[u32]) -> Result<bool, Error> {
        let whole = self.placed.members(options);
        let Some(split) = self.split(&whole, Goal::AnySplit)? else { return Ok(false) };
        let pieces = &self.placed.pieces;
        let mut parts = Vec::from(parts_after(&whole, &split));
        let mut stuck = Vec::new();
        // The smaller part is the quicker to show that it is stuck.
        parts.reverse();
        while let Some(part) = parts.pop() {
            if self.may_stay_whole(&part) {
                continue;
            }
            if let Some(split) = self.split(&part, Goal::AnySplit)? {
                parts.extend(parts_after(&part, &split).into_iter().rev());
                continue;
            }
            stuck.push(part.iter().map(|member| member.kind).collect());
            if !can_be_grouped(pieces, &stuck) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The moves of a solution, and its level.
    pub fn fewest_moves(&mut self, options: &[u32]) -> Result<(Vec<Move>, Vec<usize>), Error> {
        let mut whole = self.placed.members(options);
        whole.sort_unstable_by_key(|member| member.first_cell);
        for (number, member) in whole.iter_mut().enumerate() {
            member.number = number;
        }
        let mut moves = Vec::new();
        let level = self.add_moves(&whole, &mut moves)?;
        Error::unless(!level.is_empty(), "an assembly comes apart, but not in its fewest moves")?;
        Ok((moves, level))
    }

    /// Gives the level of `part`, which is empty if it is stuck.
    fn add_moves(&mut self, part: &[Member], moves: &mut Vec<Move>) -> Result<Vec<usize>, Error> {
        let Some(split) = self.split(part, Goal::FewestSlides)? else { return Ok(Vec::new()) };
        let parts = parts_after(part, &split);
        let as_move = |Slide { set, axis, steps }: Slide, is_out: bool| Move {
            pieces: ones(set).map(|index| part[index].number).collect(),
            by: [0, 1, 2].map(|other| if other == axis { steps.into() } else { 0 }),
            is_out,
        };
        moves.extend(split.slides.iter().map(|&slide| as_move(slide, false)));
        moves.push(as_move(Slide { steps: self.steps_to_clear(&parts, split.removal), ..split.removal }, true));

        let mut level = vec![split.slides.len() + 1];
        for part in &parts {
            let own_level = if self.may_stay_whole(part) { Vec::new() } else { self.add_moves(part, moves)? };
            if own_level.iter().any(|&moves| moves > 1) {
                level.extend(own_level);
            }
        }
        Ok(level)
    }

    /// How far the pieces that leave must go to be past the others' last cell, with the sign of their direction.
    fn steps_to_clear(&self, [leaving, staying]: &[Vec<Member>; 2], removal: Slide) -> i16 {
        let start = |member: &Member| member.piece.at[removal.axis];
        let end =
            |member: &Member| start(member) + self.placed.solids[member.piece.solid as usize].size()[removal.axis];
        let [ahead, behind] = if removal.steps > 0 { [leaving, staying] } else { [staying, leaving] };
        let overlap = behind.iter().map(end).max().unwrap_or(0) - ahead.iter().map(start).min().unwrap_or(0);
        removal.steps * overlap.max(1)
    }

    fn may_stay_whole(&self, part: &[Member]) -> bool {
        part.len() == 1 || are_one_group(&self.placed.pieces, part.iter().map(|member| member.kind))
    }

    fn split(&mut self, part: &[Member], goal: Goal) -> Result<Option<Split>, Error> {
        if part.len() < 2 {
            return Ok(None);
        }
        let pieces = Vec::from_iter(part.iter().map(|member| member.piece));
        Ok(self.splitter.split(&pieces, goal, self.run)?)
    }
}

/// The pieces that leave, and those that stay, each where it lies at the `split`.
fn parts_after(part: &[Member], split: &Split) -> [Vec<Member>; 2] {
    let mut parts = [Vec::new(), Vec::with_capacity(part.len())];
    for (index, (&member, &piece)) in part.iter().zip(&split.pieces).enumerate() {
        let stays = split.removal.set >> index & 1 == 0;
        parts[usize::from(stays)].push(Member { piece, ..member });
    }
    parts
}
