//! Tells ink from paper, whatever the light and the floors' tints.

use gridcover_grid::Grid;

use super::Ruler;
use super::mask::{Mask, Regions};
use super::signs::signs;
use crate::picture::{Rgb, luma};

/// Whatever is evenly shaded over this many metres is a shadow or a tint. No wall is so thick.
const WIDEST_STROKE: f64 = 1.5;

/// As shares of the paper's lightness: the deepest shadow, the palest wall and the palest stroke.
const DEEPEST_SHADE: f32 = 0.35;
const PALEST_WALL: f32 = 0.6;
const PALEST_STROKE: f32 = 0.88;

#[derive(Clone)]
pub(super) struct Ink {
    /// What may be wall.
    pub dark: Mask,
    /// That, and the pale strokes that windows and doors are often drawn with.
    pub any: Mask,
    /// As shares of the paper's lightness.
    pub greys: Grid<u8>,
    /// The strokes that were taken out of those, as symbols.
    pub erased: Mask,
}

impl Ink {
    /// A stroke is dark up to the grey `threshold`, or else up to a level that is found from the page.
    pub fn of(colours: &Grid<Rgb>, threshold: Option<u8>, ruler: Ruler) -> Self {
        let mut greys = colours.map(|[red, green, blue]| luma([red, green, blue, u8::MAX]));
        let is_negative = 3 * greys.count(|grey| grey < 80) > 2 * greys.values().len() && has_light_lines(&greys);
        if is_negative {
            greys = greys.map(|grey| u8::MAX - grey);
        }
        let paper = greys.values().iter().copied().max().unwrap_or(u8::MAX);
        for cell in signs(colours, ruler).iter().flat_map(|signs| signs.find(|is_sign| is_sign)) {
            greys[cell] = paper;
        }
        let greys = evened(&greys, ruler);
        let found = otsu_level(&greys).clamp(grey(0.4), grey(PALEST_WALL));
        let level = threshold.unwrap_or(found);
        let mut dark = greys.map(|own| own <= level);
        if threshold.is_none() {
            dark = dark.without(&blur(&greys, &dark));
            add_split_lines(&greys, &mut dark);
        }
        let any = greys.map(|own| own <= level.max(grey(PALEST_STROKE)));
        let table = surroundings(&dark, ruler);
        Self { dark: dark.without(&table), any: any.without(&table), greys, erased: dark.map(|_| false) }
    }

    pub fn erase(&mut self, strokes: &Mask) {
        self.erased = self.erased.with(&self.dark.within(strokes));
        self.dark = self.dark.without(strokes);
        self.any = self.any.without(strokes);
    }
}

/// The pale edges that make a pen's line three pixels wide, and so as thick as the thinnest wall.
fn blur(greys: &Grid<u8>, dark: &Mask) -> Mask {
    let darkest = greys.values().iter().copied().min().unwrap_or(0);
    let cores = greys.map(|own| own <= darkest.midpoint(u8::MAX));
    let lines = dark.clone().opened(3).without(&dark.clone().opened(4));
    lines.without(&cores).within(&cores.grown(1))
}

/// A fine black line that falls between two rows or columns of pixels leaves each of them grey.
fn add_split_lines(greys: &Grid<u8>, dark: &mut Mask) {
    const LEAST_INK: f32 = 0.72;
    let is_paper = |own: u8| own > grey(PALEST_STROKE);
    let greys_in_order = greys.values();
    for step in [1, greys.cols()] {
        for place in step..greys_in_order.len().saturating_sub(2 * step) {
            let [before, one, other, after] =
                [place - step, place, place + step, place + 2 * step].map(|at| greys_in_order[at]);
            let ink = (u8::MAX - one).saturating_add(u8::MAX - other);
            if ink >= grey(LEAST_INK) && is_paper(before) && is_paper(after) {
                dark.values_mut()[if one <= other { place } else { place + step }] = true;
            }
        }
    }
}

/// For a page that is known to hold one kind of thing, of whatever shade.
pub(super) fn strokes(colours: &Grid<Rgb>) -> Mask {
    colours.map(|[red, green, blue]| luma([red, green, blue, u8::MAX]) <= grey(PALEST_STROKE))
}

/// Otsu's threshold: the grey that parts the pixels into two classes with the most variance between them.
fn otsu_level(greys: &Grid<u8>) -> u8 {
    let mut histogram = [0u64; 256];
    for &grey in greys.values() {
        histogram[usize::from(grey)] += 1;
    }
    let pixels = greys.values().len() as u64;
    let sum: u64 = (0..).zip(histogram).map(|(grey, count)| grey * count).sum();
    let mut dark_pixels = 0;
    let mut dark_sum = 0;
    let mut best_level = 0;
    let mut best_variance = 0.0;
    for (level, count) in (0..=u8::MAX).zip(histogram) {
        dark_pixels += count;
        dark_sum += u64::from(level) * count;
        if dark_pixels == 0 || dark_pixels == pixels {
            continue;
        }
        let light_pixels = (pixels - dark_pixels) as f64;
        let contrast = (sum - dark_sum) as f64 / light_pixels - dark_sum as f64 / dark_pixels as f64;
        let variance = dark_pixels as f64 * light_pixels * contrast * contrast;
        if variance > best_variance {
            best_variance = variance;
            best_level = level;
        }
    }
    best_level
}

fn grey(share: f32) -> u8 {
    (share * f32::from(u8::MAX)) as u8
}

/// Whether the page's darkness is a screen's black or a blueprint's blue with lighter lines on it, and no dim photograph.
fn has_light_lines(greys: &Grid<u8>) -> bool {
    let lightest = greys.values().iter().copied().max().unwrap_or(0);
    lightest > 180 && 5 * greys.count(|grey| grey > 128) < greys.values().len()
}

/// Each pixel as a share of the paper around it, which is the page with every stroke closed over.
fn evened(greys: &Grid<u8>, ruler: Ruler) -> Grid<u8> {
    let reach = ruler.pixels(WIDEST_STROKE / 2.0);
    let paper = spread(spread(greys.clone(), reach, u8::max), reach, u8::min);
    let lightest = paper.values().iter().copied().max().unwrap_or(u8::MAX);
    let least = (DEEPEST_SHADE * f32::from(lightest)).max(1.0);
    let shares = greys
        .values()
        .iter()
        .zip(paper.values())
        .map(|(&own, &paper)| grey(f32::from(own) / f32::from(paper).max(least)));
    Grid::new(greys.rows(), greys.cols(), shares.collect())
}

/// The extreme that `pick` takes within `reach` rows and columns. Each pass triples the reach so far.
fn spread(mut greys: Grid<u8>, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Grid<u8> {
    let cols = greys.cols();
    let mut before = Vec::new();
    let mut pass = |line: &mut [u8], step: usize| {
        before.clear();
        before.extend_from_slice(line);
        for (own, &ahead) in line.iter_mut().zip(before.get(step..).unwrap_or_default()) {
            *own = pick(*own, ahead);
        }
        for (own, &behind) in line.get_mut(step..).unwrap_or_default().iter_mut().zip(&before) {
            *own = pick(*own, behind);
        }
    };
    let mut reached = 0;
    while reached < reach {
        let step = (2 * reached + 1).min(reach - reached);
        pass(greys.values_mut(), step * cols);
        for row in greys.values_mut().chunks_exact_mut(cols) {
            pass(row, step);
        }
        reached += step;
    }
    greys
}

/// The wide dark areas at the page's edge, such as the table under a photographed sheet.
fn surroundings(dark: &Mask, ruler: Ruler) -> Mask {
    let wide = dark.clone().opened(ruler.pixels(WIDEST_STROKE));
    if wide.area() == 0 {
        return wide;
    }
    let at_the_edge = Regions::of_strokes(&wide).keep(|_, region| {
        region.top == 0 || region.left == 0 || region.bottom == dark.rows() || region.right == dark.cols()
    });
    at_the_edge.grown(ruler.pixels(0.2))
}
