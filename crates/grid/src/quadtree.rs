//! Finds the cells of a smooth region by halving boxes until each lies wholly in it or wholly outside.
//!
//! The region is known only through a [`Judge`]. The cost is in step with the length of its edge, and not with its area.
//! Positions are offsets from some cell, and the answer is exact, since a single cell is always judged.

/// Given the rows down and the columns across of a point, and a radius, tells whether all that lies within that radius
/// of the point is in the region or all is outside. It may decline to say, unless the radius is 0.
pub trait Judge: Fn(f64, f64, f64) -> Option<bool> {}

impl<F: Fn(f64, f64, f64) -> Option<bool>> Judge for F {}

/// Some cells of one row, from `first` to `last` columns to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub down: i64,
    pub first: i64,
    pub last: i64,
}

/// With its edges included.
#[derive(Clone, Copy)]
struct Block {
    top: i64,
    bottom: i64,
    left: i64,
    right: i64,
}

impl Block {
    /// `strips` are in reading order, and there are some.
    fn around(strips: &[Strip]) -> Self {
        let mut block =
            Self { top: strips[0].down, bottom: strips[strips.len() - 1].down, left: i64::MAX, right: i64::MIN };
        for strip in strips {
            block.left = block.left.min(strip.first);
            block.right = block.right.max(strip.last);
        }
        block
    }

    fn verdict(self, judge: &impl Judge) -> Option<bool> {
        let height = (self.bottom - self.top) as f64;
        let width = (self.right - self.left) as f64;
        judge(
            self.top as f64 + height / 2.0,
            self.left as f64 + width / 2.0,
            (height * height + width * width).sqrt() / 2.0,
        )
    }

    /// The upper or the left one comes first.
    fn halves(self) -> [Self; 2] {
        if self.bottom - self.top > self.right - self.left {
            let middle = (self.top + self.bottom).div_euclid(2);
            [Self { bottom: middle, ..self }, Self { top: middle + 1, ..self }]
        } else {
            let middle = (self.left + self.right).div_euclid(2);
            [Self { right: middle, ..self }, Self { left: middle + 1, ..self }]
        }
    }

    /// Visits the blocks within it that are in the region and `is_wanted`, those of any one row from left to right.
    fn visit(self, judge: &impl Judge, is_wanted: &impl Fn(Self) -> bool, visit: &mut impl FnMut(Self)) {
        match is_wanted(self).then(|| self.verdict(judge)) {
            None | Some(Some(false)) => {}
            Some(Some(true)) => visit(self),
            Some(None) => {
                for half in self.halves() {
                    half.visit(judge, is_wanted, visit);
                }
            }
        }
    }
}

/// The region's cells in reading order, up to `reaches[n]` columns aside where they are n rows away. The reaches
/// never grow.
pub fn cells_within(reaches: &[i64], judge: &impl Judge) -> Vec<Strip> {
    let farthest = reaches.len() as i64 - 1;
    let is_in_reach = |block: Block| {
        let nearest_row = 0.clamp(block.top, block.bottom).unsigned_abs() as usize;
        0.clamp(block.left, block.right).abs() <= reaches[nearest_row]
    };
    let mut strips: Vec<Strip> = Vec::new();
    // The place among the strips of each row's latest.
    let mut latest = vec![usize::MAX; 2 * reaches.len()];
    let whole = Block { top: -farthest, bottom: farthest, left: -reaches[0], right: reaches[0] };
    whole.visit(judge, &is_in_reach, &mut |block| {
        for down in block.top..=block.bottom {
            let reach = reaches[down.unsigned_abs() as usize];
            let part = Strip { down, first: block.left.max(-reach), last: block.right.min(reach) };
            let latest = &mut latest[(down + farthest) as usize];
            match strips.get_mut(*latest) {
                _ if part.first > part.last => {}
                Some(strip) if strip.last + 1 == part.first => strip.last = part.last,
                _ => {
                    *latest = strips.len();
                    strips.push(part);
                }
            }
        }
    });
    strips.sort_by_key(|strip| strip.down);
    strips
}

/// As [`cells_within`], for a region that is symmetric about its axis and is turned to each of the `headings`. A heading
/// that mirrors an earlier one is not worked out again.
pub fn cells_by_heading<J: Judge>(reaches: &[i64], headings: &[f64], judge_for: impl Fn(f64) -> J) -> Vec<Vec<Strip>> {
    let mut known: Vec<(f64, Vec<Strip>)> = Vec::new();
    let mut by_heading = Vec::new();
    for &heading in headings {
        let is_westward = heading > 180.0;
        let from_north = if is_westward { 360.0 - heading } else { heading };
        let is_southward = from_north > 90.0;
        let acute = if is_southward { 180.0 - from_north } else { from_north };
        if !known.iter().any(|&(other, _)| other == acute) {
            known.push((acute, cells_within(reaches, &judge_for(acute))));
        }
        let mirrored = |&Strip { down, first, last }: &Strip| {
            let down = if is_southward { -down } else { down };
            if is_westward { Strip { down, first: -last, last: -first } } else { Strip { down, first, last } }
        };
        let own = known.iter().filter(|&&(other, _)| other == acute).flat_map(|(_, strips)| strips);
        let mut strips: Vec<Strip> = own.map(mirrored).collect();
        strips.sort_by_key(|strip| (strip.down, strip.first));
        by_heading.push(strips);
    }
    by_heading
}

/// The parts of `strips` that are in the region, in the same order. Some may touch.
pub fn parts_within(strips: &[Strip], judge: &impl Judge) -> Vec<Strip> {
    let mut parts = Vec::new();
    for strip in strips {
        let mut add = |block: Block| parts.push(Strip { down: block.top, first: block.left, last: block.right });
        Block::around(&[*strip]).visit(judge, &|_| true, &mut add);
    }
    parts
}

/// Whether any cell of `strips`, which are in reading order, is in the region.
pub fn any_within(strips: &[Strip], judge: &impl Judge) -> bool {
    if strips.is_empty() {
        return false;
    }
    let block = Block::around(strips);
    block.verdict(judge).unwrap_or_else(|| match strips {
        [strip] => {
            let half_within =
                |half: Block| any_within(&[Strip { first: half.left, last: half.right, ..*strip }], judge);
            block.halves().into_iter().any(half_within)
        }
        _ => {
            let (upper, lower) = strips.split_at(strips.len() / 2);
            any_within(upper, judge) || any_within(lower, judge)
        }
    })
}

impl Strip {
    /// The cells' places in reading order, on a grid of `cols` columns, if the offsets are from the cell `from`.
    #[inline]
    pub fn places(self, from: crate::Cell, cols: usize) -> std::ops::Range<usize> {
        let middle = (from.row() as i64 + self.down) * cols as i64 + from.col() as i64;
        (middle + self.first) as usize..(middle + self.last + 1) as usize
    }
}
