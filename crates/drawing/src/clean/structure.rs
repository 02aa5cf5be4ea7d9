//! A drawing's walls and doors, and what they enclose, on the page's pixels. All sizes are in metres.

use gridcover_base::run::{Run, Stop};
use kurbo::{Line, Point};

use super::bays::bay_lines;
use super::columns::columns_on_a_grid;
use super::doors::{Doors, draw_lines};
use super::frame::{Role, Walls, doorless_frame, walls_within_frame, without_frame};
use super::gaps::{Gap, gaps, jambs};
use super::hollows::{Hollows, fill_walls};
use super::indoors::Shell;
use super::ink::Ink;
use super::mask::{Mask, Regions};
use super::probe::Probe;
use super::swings::{Strokes, Swing, WIDEST_DECLARED_LEAF, WIDEST_LEAF};
use super::walls::{LONGER_THAN_A_LETTER, find_walls, letters};
use super::{Cleaning, Page, Ruler, buildings};

/// Indoors is found on pixels of this side, or on two of the page's if those are larger.
const OUTLINE_PIXEL: f64 = 0.05;

/// A gap up to this wide after a wall's end is an opening in that wall. If another end faces it, it may be a gateway.
const WIDEST_DOORWAY: f64 = 1.6;
const WIDEST_GATEWAY: f64 = 6.4;

/// Lines are in the page's pixels.
pub(super) struct Structure {
    pub walls: Mask,
    pub doors: Vec<Line>,
    /// The hinges of the swings that are surely doors', whether or not they stand in a wall.
    pub hinges: Vec<Point>,
    /// The doors, the windows and the plain openings.
    pub openings: Vec<Line>,
    /// On rougher pixels, with the walls.
    pub indoors: Mask,
    /// Where there is writing.
    pub letters: Mask,
    /// The strokes that were searched and are no walls, unless this is a car park, where long lines are paint.
    pub erased: Option<Mask>,
    /// What a rectangle round the page was taken for, if that is in doubt.
    pub guess: Option<Role>,
    /// Whether layers that were not searched hold what looks like more walls.
    pub may_lack_walls: bool,
}

impl Structure {
    /// `ink` is that of what is searched.
    pub fn of(page: &Page, mut ink: Option<Ink>, cleaning: &Cleaning, run: &Run) -> Result<Self, Stop> {
        run.check()?;
        let ruler = Ruler { pixel: page.pixel };
        let known = &page.known;
        let layers = [&known.walls, &known.doors, &known.windows, &known.others];
        let masks = ink.iter().map(|ink| &ink.any).chain(layers.into_iter().flatten());
        let all_ink = masks.cloned().reduce(|all, one| all.with(&one)).expect("a page has something that may be wall");
        // Where doors have a layer, nothing else is in their way there.
        let joinery = known
            .doors
            .as_ref()
            .map(|doors| known.windows.as_ref().map_or(doors.clone(), |windows| doors.with(windows)));
        let strokes = match &joinery {
            Some(joinery) => Strokes::new(joinery, WIDEST_DECLARED_LEAF, ruler),
            None => Strokes::new(&all_ink, WIDEST_LEAF, ruler),
        };
        let swings = if cleaning.is_measured { Vec::new() } else { strokes.swings(run)? };
        let symbols = strokes.ink_of(&swings);
        let mut lines = all_ink.without(&symbols);
        if let Some(ink) = &mut ink {
            ink.erase(&symbols);
        }
        if let Some(frame) = page.may_have_frame.then(|| doorless_frame(&lines, &swings, ruler)).flatten() {
            lines = lines.without(&frame);
            if let Some(ink) = &mut ink {
                ink.erase(&frame);
            }
        }

        run.check()?;
        let Walls { mask: mut walls, guess } = walls(page, ink.as_ref(), &symbols, &swings, cleaning);
        if let Some(painted) = &cleaning.painted {
            walls = walls.with(&painted.sampled(walls.rows(), walls.cols()));
        }
        run.check()?;
        let gaps = if cleaning.is_measured { Vec::new() } else { gaps(&walls, &jambs(&walls, ruler), ruler) };
        let mut doors = Doors::none(&walls, ruler);
        let unhung = doors.add_swinging(&gaps, &swings);
        if let Some(declared) = &known.doors {
            doors.add_declared(&gaps, &declared.without(&symbols));
        }
        doors.add_unhung(&unhung, &mut walls);
        doors.add_with_open_leaves(&gaps, &strokes, &walls);

        run.check()?;
        let openings = Openings::among(&gaps, &doors, &lines.without(&walls), ruler);
        let indoors = indoors(page, &walls, &lines, &doors.lines, &openings, cleaning.is_measured, run)?;
        let scale = indoors.cols() as f64 / walls.cols() as f64;
        let is_indoors =
            |point: Point| indoors.is_set_at((point.to_vec2() * scale).to_point()) && !walls.is_set_at(point);
        if known.doors.is_none() {
            let windowless = known.windows.as_ref().map_or(lines.clone(), |windows| lines.without(windows));
            doors.add_with_shut_leaves(&gaps, ink.as_ref().map_or(&windowless, |ink| &ink.dark), is_indoors);
        }

        let letters = ink.as_ref().map(|ink| letters(&ink.dark, known.text.as_ref(), ruler)).or(known.text.clone());
        Ok(Self {
            may_lack_walls: known.others.as_ref().is_some_and(|others| looks_like_walls(others, &walls, ruler)),
            letters: letters.unwrap_or_else(|| walls.map(|_| false)).without(&walls),
            erased: ink.filter(|ink| bay_lines(&ink.dark, ruler).area() == 0).map(|ink| ink.dark.without(&walls)),
            openings: [doors.lines.clone(), openings.windows, openings.plain].concat(),
            doors: doors.lines,
            hinges: swings.iter().filter(|swing| swing.is_surely_a_door()).map(|swing| swing.hinge).collect(),
            walls,
            indoors,
            guess,
        })
    }

    /// Whether most of the doors that are drawn lie nowhere near the `floor`, so that their building was missed.
    pub fn has_stray_doors(&self, floor: &Mask, cells: Ruler) -> bool {
        let scale = floor.cols() as f64 / self.walls.cols() as f64;
        let near = floor.clone().grown(cells.pixels(1.0));
        let strays = self.hinges.iter().filter(|hinge| !near.is_set_at((hinge.to_vec2() * scale).to_point()));
        2 * strays.count() > self.hinges.len()
    }
}

fn walls(page: &Page, ink: Option<&Ink>, symbols: &Mask, swings: &[Swing], cleaning: &Cleaning) -> Walls {
    let ruler = Ruler { pixel: page.pixel };
    let declared = page.known.walls.as_ref().map(|lines| {
        let filled =
            fill_walls(&if page.known.doors.is_some() { lines.clone() } else { lines.without(symbols) }, ruler);
        let no_letters = lines.map(|_| false);
        let columns = page.known.others.as_ref().map(|others| columns_on_a_grid(others, &no_letters, ruler));
        let filled = columns.map_or(filled.clone(), |columns| filled.with(&columns));
        cleaning.min_wall.map_or(filled.clone(), |metres| filled.opened(ruler.pixels(metres)))
    });
    let Some(ink) = ink else { return Walls { mask: declared.expect("the walls are known"), guess: None } };
    let found = find_walls(ink, page, swings, cleaning.min_wall);
    let Walls { mask, guess } = if page.may_have_frame {
        walls_within_frame(&found, &ink.dark, ruler)
    } else {
        Walls { mask: found, guess: None }
    };
    Walls { mask: declared.map_or(mask.clone(), |declared| mask.with(&declared)), guess }
}

struct Openings {
    windows: Vec<Line>,
    plain: Vec<Line>,
}

impl Openings {
    /// A window is a gap with `lines` all along it.
    fn among(gaps: &[Gap], doors: &Doors, lines: &Mask, ruler: Ruler) -> Self {
        let ends: Vec<&Gap> = gaps.iter().filter(|gap| gap.jamb.is_an_end).collect();
        let mut openings = Self { windows: Vec::new(), plain: Vec::new() };
        for gap in ends.iter().filter(|gap| !doors.is_taken(gap.line)) {
            let width = gap.line.length() * ruler.pixel;
            let is_faced = || {
                ends.iter().any(|other| {
                    other.line.p0.distance(gap.line.p1) < ruler.length(0.3) && other.way().dot(gap.way()) < -0.95
                })
            };
            if gap.share_beside(lines, gap.jamb.thickness / 2.0 + 1.0) >= 0.92 {
                openings.windows.push(gap.line);
            } else if width <= WIDEST_DOORWAY || (width <= WIDEST_GATEWAY && is_faced()) {
                openings.plain.push(gap.line);
            }
        }
        openings
    }
}

fn indoors(
    page: &Page,
    walls: &Mask,
    lines: &Mask,
    doors: &[Line],
    openings: &Openings,
    is_measured: bool,
    run: &Run,
) -> Result<Mask, Stop> {
    let coarse = Ruler { pixel: OUTLINE_PIXEL.max(2.0 * page.pixel) };
    let [rows, cols] = [walls.rows(), walls.cols()].map(|pixels| coarse.pixels(pixels as f64 * page.pixel));
    let scale = cols as f64 / walls.cols() as f64;
    let mut windows = page
        .known
        .windows
        .as_ref()
        .map_or(Mask::filled(rows, cols, false), |ink| ink.within(lines).covering(rows, cols));
    draw_lines(&openings.windows, scale, &mut windows);
    let mut shell = walls.covering(rows, cols).with(&windows);
    draw_lines(doors, scale, &mut shell);
    let mut joined = shell.clone();
    draw_lines(&openings.plain, scale, &mut joined);
    let lines = Regions::of_strokes(&lines.covering(rows, cols).with(&shell))
        .keep(|_, region| region.span() >= coarse.pixels(LONGER_THAN_A_LETTER));
    let lines = if page.may_have_frame { without_frame(&lines, coarse) } else { lines };
    let gated = if is_measured { joined.map(|_| true) } else { joined.clone().grown(1).filled_in() };
    buildings::indoors(&Shell { ink: lines.with(&shell), walls: shell, windows, gated }, &joined, coarse, run)
}

/// Whether `others` has hollow partitions that run up to the `walls`, and are a good share of those.
fn looks_like_walls(others: &Mask, walls: &Mask, ruler: Ruler) -> bool {
    let hollows = Hollows { dark: &others.with(walls), side: 3, ruler };
    20 * hollows.partitions(walls).without(walls).area() > walls.area()
}
