//! Tower maps for other solvers.

use super::covering::Covering;
use super::dimacs::{Formula, Literal};
use super::{Model, label};
use crate::grid::{Cell, Direction};
use crate::run::{Error, Run};
use crate::towers::{Ground, Map, shots_of};

/// The places of the clones that a shot hits, unless it reaches a tower.
fn safe_shot(map: &Map, tower: Cell, direction: Direction) -> Option<Vec<usize>> {
    let grid = &map.grid;
    let mut clones = Vec::new();
    for cell in grid.ray(tower, direction) {
        match grid[cell] {
            Ground::Floor => {}
            Ground::Clone => clones.push(grid.index_of(cell)),
            Ground::Wall => break,
            Ground::Tower => return None,
        }
    }
    Some(clones)
}

/// DIMACS CNF that is satisfiable exactly when some safe aiming hits every clone.
pub fn towers_formula(map: &Map, run: &Run) -> Result<Model, Error> {
    let grid = &map.grid;
    let mut formula = Formula::new(&["Aim the towers so that every clone is hit and no tower is."]);
    let held = 48 * grid.count(|ground| ground == Ground::Clone) + grid.values().len();
    run.afford(0, held)?;
    let run = &run.holding(held);
    let mut hits: Vec<(usize, Literal)> = Vec::new();
    for tower in grid.find(|ground| ground == Ground::Tower) {
        formula.afford(0, run)?;
        for way in [Direction::Right, Direction::Down] {
            let row = tower.row();
            let col = tower.col();
            let other = way.opposite();
            let fires =
                formula.variable(&format!("the tower at {row},{col} fires {}, not {}", way.name(), other.name()));
            for (direction, literal) in [(way, fires), (other, -fires)] {
                match safe_shot(map, tower, direction) {
                    Some(clones) => hits.extend(clones.into_iter().map(|clone| (clone, literal))),
                    None => formula.add(&[-literal]),
                }
            }
        }
    }
    hits.sort_unstable();
    let mut rest = &hits[..];
    for clone in grid.find(|ground| ground == Ground::Clone) {
        let own = rest.iter().take_while(|&&(place, _)| place == grid.index_of(clone));
        let clause: Vec<Literal> = own.map(|&(_, literal)| literal).collect();
        rest = &rest[clause.len()..];
        formula.add(&clause);
    }
    Ok(Model(Box::new(formula)))
}

/// An MPS program whose minimum is the fewest clones that a safe aiming leaves alive.
pub fn survivors_program(map: &Map, run: &Run) -> Result<Model, Error> {
    let legend = [
        "Minimise the clones that survive.",
        "aim_ROW_COL_DIGIT is 1 if that tower takes that digit. Digits that would hit a tower are left out.",
        "The row tower_ROW_COL gives the tower one digit.",
    ];
    let clones = map.grid.map(|ground| ground == Ground::Clone);
    let mut covering = Covering::new(&legend, "alive", &clones, run)?;
    for tower in map.grid.find(|ground| ground == Ground::Tower) {
        let group = covering.add_group(format!("tower_{}", label(tower)));
        for digit in b'1'..=b'4' {
            let shots = shots_of(digit).into_iter().flatten().map(|direction| safe_shot(map, tower, direction));
            let Some(hit) = shots.collect::<Option<Vec<_>>>() else { continue };
            let runs: Vec<_> = hit.into_iter().flatten().map(|place| place..place + 1).collect();
            covering.add_choice(format!("aim_{}_{}", label(tower), char::from(digit)), group, &runs, run)?;
        }
    }
    Ok(covering.into_model())
}
