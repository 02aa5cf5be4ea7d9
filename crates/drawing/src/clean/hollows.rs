//! Fills walls that are drawn as two lines, with or without hatching between them. All sizes are in metres.

use super::Ruler;
use super::mask::{Mask, Regions};

/// The widest hollow of a partition, and of any wall.
const THICKEST_PARTITION: f64 = 0.2;
const THICKEST_WALL: f64 = 0.55;

/// A narrow gap of this length is more than the one behind an open door, or a stair's tread.
const LONG_GAP: f64 = 1.5;

/// Close lines that cover a square of this side are stairs, tiles or decking.
const PATTERN: f64 = 0.9;

const NARROWEST_SEAT: f64 = 0.22;
const WIDEST_COLUMN: f64 = 1.0;

/// An open door's leaf is thinner than this with its outline, and has about this length.
const THICKEST_LEAF: f64 = 0.13;
const LEAF_LENGTHS: [f64; 2] = [0.5, 1.25];

pub(super) struct Hollows<'a> {
    pub dark: &'a Mask,
    /// No wall is thinner than this many pixels.
    pub side: usize,
    pub ruler: Ruler,
}

impl Hollows<'_> {
    /// Everything that is as thick as a wall once its hollows are filled. `erased` are the door swings.
    pub fn walls(&self, letters: &Mask, erased: &Mask) -> Mask {
        let ruler = self.ruler;
        // Lines that meet at a corner may leave a crack.
        let dark = self.dark.closed(2);
        let paper = dark.inverted();
        let wide = paper.clone().opened(ruler.pixels(THICKEST_WALL));
        // A leaf is in line with its jamb, which may have been erased with it.
        let spaces = Regions::of_spaces(&paper.without(erased));
        let beside_doors = spaces.sums(&erased.clone().grown(1));
        let is_in_a_door = |number: usize| beside_doors[number] > spaces.regions[number].span();
        let widths = spaces.sums(&wide);
        // Two rows of dimensions are as far apart as a thick wall's faces, but have figures between them.
        let thick = spaces.sums(&paper.clone().opened(ruler.pixels(THICKEST_PARTITION)));
        let written = spaces.sums(&letters.clone().grown(1));
        let is_written_in = |number: usize| written[number] > 0 && 2 * thick[number] > spaces.regions[number].area;
        // A chair or a basin is narrow too, but it is neither long nor as small as a mesh of hatching.
        let seats = spaces.sums(&paper.clone().opened(ruler.pixels(NARROWEST_SEAT)));
        let enclosed = spaces.keep(|number, region| {
            let is_mesh = seats[number] == 0 && region.span() <= ruler.pixels(THICKEST_WALL);
            widths[number] == 0 && !is_written_in(number) && !is_in_a_door(number) && (region.is_strip() || is_mesh)
        });
        // A wall's hollow may open into a column's, or into a room.
        let long = self.long_gaps(&paper.without(&paper.clone().opened(ruler.pixels(1.5 * THICKEST_PARTITION))));
        let long = long.with(&self.long_gaps(&enclosed));
        let patterns = self.patterns(&dark.with(&enclosed).with(&long)).grown(ruler.pixels(THICKEST_PARTITION));
        let thick = dark.with(&enclosed.without(&patterns)).with(&long).opened(self.side);
        // The rim of a pattern of long strips stays, since it may be a wall.
        thick.within(&self.patterns(&thick).inverted().grown(ruler.pixels(THICKEST_PARTITION / 2.0)))
    }

    /// Adds the outlined columns and piers, which are told from furniture by the walls that end at them.
    pub fn with_columns(&self, walls: &Mask) -> Mask {
        let ruler = self.ruler;
        let paper = self.dark.with(walls).inverted();
        let spaces = Regions::of_spaces(&paper);
        let widths = spaces.sums(&paper.clone().opened(ruler.pixels(WIDEST_COLUMN)));
        let wall_ends = spaces.contacts(&paper.within(&walls.clone().grown(2)), ruler.pixels(WIDEST_COLUMN));
        let columns = spaces.keep(|number, region| {
            // A door's swing between its jambs is a quarter of a disc.
            let is_rectangle = 10 * region.area >= 9 * region.height() * region.width();
            widths[number] == 0 && wall_ends[number] >= 2 && (is_rectangle || region.is_strip())
        });
        walls.with(&columns.grown(1))
    }

    /// Takes away what is as thin and as long as a door, and hangs on a wall by one end.
    pub fn without_door_leaves(&self, walls: &Mask) -> Mask {
        let [shortest, longest] = LEAF_LENGTHS.map(|metres| self.ruler.pixels(metres));
        let stout = walls.clone().opened(self.ruler.pixels(THICKEST_LEAF));
        let thin = walls.without(&stout);
        let spurs = Regions::of_strokes(&thin);
        let hinges = spurs.contacts(&thin.within(&stout.grown(1)), usize::MAX);
        walls
            .without(&spurs.keep(|number, region| hinges[number] <= 1 && (shortest..=longest).contains(&region.span())))
    }

    /// The thin hollow walls that abut `solid` ones. In such a drawing most double lines are furniture, so this is strict.
    pub fn partitions(&self, solid: &Mask) -> Mask {
        let ruler = self.ruler;
        let paper = self.dark.inverted();
        let spaces = Regions::of_spaces(&paper);
        let widths = spaces.sums(&paper.opened(ruler.pixels(THICKEST_PARTITION)));
        let contacts = spaces.sums(&solid.clone().grown(self.side));
        let strips = spaces.keep(|number, region| {
            let abuts = (1..=region.area / 3).contains(&contacts[number]);
            widths[number] == 0 && abuts && region.span() >= ruler.pixels(LONG_GAP) && region.is_strip()
        });
        let filled = strips.grown(1).opened(self.side);
        filled.without(&self.patterns(&filled))
    }

    /// The thin hollow walls that stand clear of everything, and are longer than any shelf or screen.
    pub fn free_partitions(&self) -> Mask {
        const LONGER_THAN_A_SHELF: f64 = 4.0;
        let ruler = self.ruler;
        let outlines = Regions::of_strokes(self.dark).keep(|_, region| {
            let thickness = region.height().min(region.width());
            (self.side..=ruler.pixels(THICKEST_PARTITION)).contains(&thickness)
                && region.span() >= ruler.pixels(LONGER_THAN_A_SHELF)
        });
        outlines.filled_in().opened(self.side)
    }

    fn long_gaps(&self, narrow: &Mask) -> Mask {
        Regions::of_spaces(narrow).keep(|_, region| region.span() >= self.ruler.pixels(LONG_GAP))
    }

    fn patterns(&self, filled: &Mask) -> Mask {
        filled.clone().opened(self.ruler.pixels(PATTERN))
    }
}

/// For a layer that holds nothing but walls: fills them, even if their ends are open.
pub(super) fn fill_walls(lines: &Mask, ruler: Ruler) -> Mask {
    // No doorway is as narrow as this.
    const WIDEST_OPEN_HOLLOW: f64 = 0.42;
    let paper = lines.inverted();
    let rooms = Regions::of_spaces(&paper).meeting(&paper.opened(ruler.pixels(THICKEST_WALL)));
    rooms.inverted().closed(ruler.pixels(WIDEST_OPEN_HOLLOW))
}
