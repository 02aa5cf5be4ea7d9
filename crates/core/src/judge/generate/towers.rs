//! Maps of towers and clones that have an answer.

use super::{Edge, Size, any_cell, turned};
use crate::grid::{Cell, Direction, Grid};
use crate::run::Random;
use crate::towers::shots_of;

const FLOOR: u8 = b'.';
const WALL: u8 = b'#';
const TOWER: u8 = b'T';
const CLONE: u8 = b'n';

pub(super) fn random(size: Size, random: &mut Random) -> Grid<u8> {
    let walls = random.pick(&[0, 10, 25]);
    let towers = random.pick(&[10, 25, 50]);
    let clones = random.pick(&[30, 70, 100]);
    Planting { walls, towers, clones, leaves_choices: false }.map(size, random)
}

pub(super) fn full_of_choices(side: usize, random: &mut Random) -> Grid<u8> {
    let walls = random.pick(&[3, 10, 20]);
    Planting { walls, towers: 30, clones: 90, leaves_choices: true }.map(Size::square(side), random)
}

pub(super) fn edge(edge: Edge, size: Size, random: &mut Random) -> Grid<u8> {
    match edge {
        Edge::Smallest => size.filled(TOWER),
        Edge::Blank | Edge::OtherSmallest => size.filled(FLOOR),
        Edge::Full => size.filled(WALL),
        Edge::Busy => size.drawn(|cell| if cell.row() == cell.col() { TOWER } else { CLONE }),
        Edge::Huddled => size.drawn(|cell| if cell.row() % 3 == 2 || cell.col() % 3 == 2 { WALL } else { TOWER }),
        _ => Planting { walls: 10, towers: 60, clones: 100, leaves_choices: false }.map(size, random),
    }
}

/// Aims towers safely first, and then puts clones in their way.
struct Planting {
    /// The percentages of cells that are walls, of cells that are tried for a tower, and of hit cells that get a clone.
    walls: usize,
    towers: usize,
    clones: usize,
    /// Whether two towers could hit each clone.
    leaves_choices: bool,
}

impl Planting {
    fn map(&self, size: Size, random: &mut Random) -> Grid<u8> {
        let mut map = size.drawn(|_| if random.percent(self.walls) { WALL } else { FLOOR });
        let mut is_hit = map.map(|_| false);
        for _ in 0..(size.cells() * self.towers).div_ceil(100) {
            let tower = any_cell(&map, random);
            let shots = shots_of(random.pick(b"1234")).expect("the digit is a tower's");
            let must_be_clear = if self.leaves_choices { &Direction::ALL[..] } else { &shots };
            let is_safe = map[tower] == FLOOR && !is_hit[tower] && ways_to_a_tower(&map, tower, must_be_clear) == 0;
            if !is_safe {
                continue;
            }
            map[tower] = TOWER;
            for cell in shots.into_iter().flat_map(|way| line_of_fire(&map, tower, way)) {
                is_hit[cell] = true;
            }
        }
        for cell in is_hit.find(|is_hit| is_hit) {
            let is_suitable = !self.leaves_choices || ways_to_a_tower(&map, cell, &Direction::ALL) == 2;
            if random.percent(self.clones) && is_suitable {
                map[cell] = CLONE;
            }
        }
        map
    }
}

fn line_of_fire(map: &Grid<u8>, from: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    map.ray(from, way).take_while(|&cell| map[cell] != WALL)
}

/// How many of `ways` lead to a tower.
fn ways_to_a_tower(map: &Grid<u8>, from: Cell, ways: &[Direction]) -> usize {
    ways.iter().filter(|&&way| line_of_fire(map, from, way).any(|cell| map[cell] == TOWER)).count()
}

/// Diagonals of towers with a clone on each side of each step. Two chains of implications run along each
/// diagonal, and one more clone, at either end, decides the whole of each chain.
pub(super) fn staircases(side: usize, random: &mut Random) -> Grid<u8> {
    let mut map = Size::square(side).filled(WALL);
    for start in (1..side - 3).step_by(4) {
        if start > 1 {
            add_staircase(&mut map, Cell::new(1, start), random);
        }
        add_staircase(&mut map, Cell::new(start, 1), random);
    }
    turned(&map, random)
}

fn add_staircase(map: &mut Grid<u8>, top: Cell, random: &mut Random) {
    let last = map.rows() - 2 - top.row().max(top.col());
    let tower = |step: usize| Cell::new(top.row() + step, top.col() + step);
    for step in 0..=last {
        map[tower(step)] = TOWER;
        if step < last {
            add_clone(map, tower(step), Direction::Right);
            add_clone(map, tower(step), Direction::Down);
        }
    }
    // A chain goes along a row and a column in turn.
    for (chain, way_in) in [Direction::Left, Direction::Up].into_iter().enumerate() {
        let way_out = if last % 2 == chain { Direction::Right } else { Direction::Down };
        if random.percent(50) {
            add_clone(map, tower(0), way_in);
        } else {
            add_clone(map, tower(last), way_out);
        }
    }
}

fn add_clone(map: &mut Grid<u8>, tower: Cell, side: Direction) {
    let cell = map.shifted(tower, side.step()).expect("a staircase keeps off the border");
    map[cell] = CLONE;
}
