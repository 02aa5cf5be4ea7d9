//! How wide text is. The figures are the PNG font's, so that a picture is laid out alike with that font and without.

use unicode_width::UnicodeWidthChar;

use crate::text::printable;

const UNITS_AN_EM: f32 = 2048.0;

/// Noto Sans's advances, for the ASCII characters from the space on.
const ADVANCES: [u16; 95] = [
    532, 551, 836, 1323, 1171, 1702, 1499, 461, 614, 614, 1128, 1171, 549, 659, 549, 762, 1171, 1171, 1171, 1171, 1171,
    1171, 1171, 1171, 1171, 1171, 549, 549, 1171, 1171, 1171, 889, 1841, 1309, 1331, 1294, 1495, 1139, 1063, 1491,
    1518, 694, 559, 1268, 1073, 1858, 1556, 1599, 1239, 1599, 1274, 1124, 1139, 1497, 1229, 1905, 1200, 1159, 1171,
    674, 762, 674, 1171, 909, 1188, 1149, 1260, 983, 1260, 1155, 705, 1260, 1266, 528, 528, 1094, 528, 1915, 1266,
    1239, 1260, 1260, 846, 981, 739, 1266, 1040, 1610, 1083, 1044, 963, 778, 1128, 778, 1171,
];

/// Any other character is taken to be this wide for each column that it has on a terminal.
const OTHER_ADVANCE: usize = 1280;

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let advance = |symbol: char| match symbol {
        ' '..='~' => usize::from(ADVANCES[symbol as usize - usize::from(b' ')]),
        _ => OTHER_ADVANCE * symbol.width().unwrap_or(1),
    };
    text.chars().map(advance).sum::<usize>() as f32 * size / UNITS_AN_EM
}

/// A user's name for something, as a label of at most `longest` characters.
pub(super) fn as_label(name: &str, longest: usize) -> String {
    let name = printable(name);
    if name.chars().count() <= longest { name } else { name.chars().take(longest - 1).chain(['…']).collect() }
}

/// Whether the font has every character: it has the Latin, Greek and Cyrillic letters, and the usual punctuation.
pub(super) fn is_drawable(text: &str) -> bool {
    text.chars().all(|symbol| {
        matches!(symbol, ' '..='~' | '\u{a0}'..='\u{36f}' | 'Ά' | 'Έ'..='Ί' | 'Ό' | 'Ύ'..='Ρ' | 'Σ'..='ώ' | 'ϐ'..='ԧ')
            || matches!(symbol, 'Ḁ'..='ẛ' | 'ẞ' | 'Ạ'..='ỹ' | '‒'..='•' | '…' | '€' | '№' | '™' | '←'..='↕' | '−')
    })
}

#[cfg(all(test, feature = "png"))]
mod tests {
    use ab_glyph::Font;

    use super::*;

    #[test]
    fn the_figures_are_the_fonts() {
        let font = crate::draw::raster::font();
        for symbol in ' '..='~' {
            assert_eq!(text_width(&symbol.to_string(), UNITS_AN_EM), font.h_advance_unscaled(font.glyph_id(symbol)));
        }
        for symbol in (' '..='\u{ffff}').filter(|symbol| is_drawable(&symbol.to_string())) {
            assert_ne!(font.glyph_id(symbol).0, 0, "{symbol}");
        }
    }
}
