//! Offices with ray cameras.

use super::{Edge, Size};
use crate::grid::{Cell, Direction, Grid};
use crate::judge::MOST_CAMERAS;
use crate::run::Random;

const FLOOR: u8 = b'0';
const WALL: u8 = b'6';
const EVERY_TYPE: &[u8] = b"12345";

pub(super) fn random(size: Size, random: &mut Random) -> Grid<u8> {
    let cameras = random.between(0, MOST_CAMERAS.min(size.cells().div_ceil(2)));
    let walls = random.pick(&[0, 10, 30]);
    office(size, walls, cameras, EVERY_TYPE, random)
}

pub(super) fn edge(edge: Edge, size: Size, random: &mut Random) -> Grid<u8> {
    match edge {
        Edge::Smallest | Edge::Blank => size.filled(FLOOR),
        Edge::Full => size.filled(WALL),
        Edge::Busy => office(size, 0, MOST_CAMERAS, b"1", random),
        Edge::OtherSmallest => size.filled(random.pick(b"123456")),
        Edge::Huddled => office(size, 0, MOST_CAMERAS, b"45", random),
        _ => {
            let cameras = random.between(1, MOST_CAMERAS.min(size.cells()));
            office(size, 20, cameras, EVERY_TYPE, random)
        }
    }
}

/// `walls` is a percentage.
fn office(size: Size, walls: usize, cameras: usize, types: &[u8], random: &mut Random) -> Grid<u8> {
    let mut map = size.drawn(|_| if random.percent(walls) { WALL } else { FLOOR });
    for symbol in &mut map.values_mut()[..cameras] {
        *symbol = random.pick(types);
    }
    random.shuffle(map.values_mut());
    map
}

/// A crowded office in which turning each camera in order to see the most is not best.
pub(super) fn misleading(side: usize, random: &mut Random) -> Grid<u8> {
    loop {
        let map = crowded_office(side, random);
        if is_greed_beaten(&map) {
            return map;
        }
    }
}

/// Eight cameras that turn, on a few shared rows and columns.
fn crowded_office(side: usize, random: &mut Random) -> Grid<u8> {
    const LINES: usize = 5;
    let walls = random.pick(&[0, 4, 8]);
    let mut map = office(Size::square(side), walls, 0, b"", random);
    let rows = shuffled(side, random);
    let cols = shuffled(side, random);
    for &crossing in &shuffled(LINES * LINES, random)[..MOST_CAMERAS] {
        map[Cell::new(rows[crossing / LINES], cols[crossing % LINES])] = random.pick(b"1122334");
    }
    map
}

fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    random.shuffle(&mut numbers);
    numbers
}

/// By trying every turn of every camera. An office has at most 64 cells, so a set of them is one word.
fn is_greed_beaten(map: &Grid<u8>) -> bool {
    let floor = as_set(map, map.find(|symbol| symbol == FLOOR));
    let mut blind_if_greedy = floor;
    let mut blind_in_each_aiming = vec![floor];
    for camera in map.find(|symbol| symbol != FLOOR && symbol != WALL) {
        let views = [0, 1, 2, 3].map(|turn| view(map, camera, turn));
        let outcomes = views.map(|view| blind_if_greedy & !view);
        blind_if_greedy = outcomes.into_iter().min_by_key(|blind| blind.count_ones()).expect("there are four");
        blind_in_each_aiming = blind_in_each_aiming.iter().flat_map(|blind| views.map(|view| blind & !view)).collect();
    }
    blind_in_each_aiming.iter().any(|blind| blind.count_ones() < blind_if_greedy.count_ones())
}

/// What a camera of type 1 to 4 sees after `turn` quarter turns.
fn view(map: &Grid<u8>, camera: Cell, turn: usize) -> u64 {
    let looks: &[usize] = match map[camera] {
        b'1' => &[0],
        b'2' => &[0, 2],
        b'3' => &[0, 1],
        _ => &[0, 1, 2],
    };
    let ray = |look: &usize| map.ray(camera, Direction::ALL[(look + turn) % 4]).take_while(|&cell| map[cell] != WALL);
    as_set(map, looks.iter().flat_map(ray))
}

fn as_set(map: &Grid<u8>, cells: impl Iterator<Item = Cell>) -> u64 {
    cells.fold(0, |set, cell| set | 1 << map.index_of(cell))
}
