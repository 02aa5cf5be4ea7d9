//! Tells ink from paper, whatever the light and the floors' tints.

use gridcover_grid::Grid;

use super::mask::{Mask, Parts};
use super::{Ruler, THINNEST_WALL};

/// Whatever is evenly shaded over this many metres is a shadow or a tint. No wall is so thick.
const WIDEST_STROKE: f64 = 1.5;

const THICKEST_PARTITION: f64 = 0.4;

/// As shares of the paper's lightness: the deepest shadow, the palest wall and the palest stroke.
const DEEPEST_SHADE: f32 = 0.35;
const PALEST_WALL: f32 = 0.6;
const PALEST_STROKE: f32 = 0.88;

pub(super) struct Ink {
    /// What may be wall.
    pub dark: Mask,
    /// That, and the pale strokes that windows and doors are often drawn with.
    pub any: Mask,
}

impl Ink {
    /// A stroke is dark up to the grey `threshold`, or else up to a level that is found from the page.
    pub fn of(greys: &Grid<u8>, threshold: Option<u8>, ruler: Ruler) -> Self {
        let is_negative = 3 * greys.count(|grey| grey < 80) > 2 * greys.values().len() && has_light_lines(greys);
        let greys = evened(&if is_negative { greys.map(|grey| u8::MAX - grey) } else { greys.clone() }, ruler);
        let found = otsu_level(&greys).clamp(grey(0.4), grey(PALEST_WALL));
        let level = threshold.unwrap_or(found);
        let dark = greys.map(|own| own <= level);
        let any = greys.map(|own| own <= level.max(grey(PALEST_STROKE)));
        let table = surroundings(&dark, ruler);
        Self { dark: dark.without(&table), any: any.without(&table) }
    }

    /// The pale strokes that are as thick as a wall, and no wider.
    pub fn pale_bands(&self, ruler: Ruler) -> Mask {
        let thick = self.any.without(&self.dark).opened(ruler.pixels(THINNEST_WALL).max(3));
        thick.without(&thick.clone().opened(ruler.pixels(THICKEST_PARTITION)))
    }

    /// For a page with nothing on it but walls, of whatever shade.
    pub fn of_walls(greys: &Grid<u8>) -> Self {
        let any = greys.map(|own| own <= grey(PALEST_STROKE));
        Self { dark: any.clone(), any }
    }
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
    let at_the_edge = Parts::of_strokes(&wide)
        .keep(|_, part| part.top == 0 || part.left == 0 || part.bottom == dark.rows() || part.right == dark.cols());
    at_the_edge.grown(ruler.pixels(0.2))
}
