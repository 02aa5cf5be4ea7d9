//! The four ways to say how large a plan is.

use gridcover_drawing::PageSize;

use crate::format::length::{Length, percentages};
use crate::run::InputError;
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// The metres in one of the page's own units.
    PerUnit(f64),
    Width(Length),
    /// How many times larger the place is than its drawing on paper.
    Paper(f64),
    /// The distance between two points, each an x and a y in percent of the page, from its top left.
    Measure([[f64; 2]; 2], Length),
}

impl Scale {
    /// Reads a ratio such as `1:100`, or two lengths such as `1/4"=1'-0"`.
    pub fn of_paper(text: &str) -> Result<Self, InputError> {
        let refusal =
            || InputError::new(format!("{} is not a ratio", quoted(text)), "write it as in 1:100 or 1/4\"=1'-0\"");
        if let Some((drawn, real)) = text.split_once('=') {
            let metres = |text: &str| text.parse().ok().filter(|length: &Length| length.unit.is_some())?.in_metres();
            return metres(drawn).zip(metres(real)).map(|(drawn, real)| Self::Paper(real / drawn)).ok_or_else(refusal);
        }
        let (drawn, real) = text.split_once([':', '/']).unwrap_or(("1", text));
        let whole = |text: &str| text.trim().parse::<u32>().ok().filter(|&number| number > 0);
        match (whole(drawn), whole(real)) {
            (Some(drawn), Some(real)) => Ok(Self::Paper(f64::from(real) / f64::from(drawn))),
            _ => Err(refusal()),
        }
    }

    /// Reads a known dimension such as `10,20,35,20=4.2m`.
    pub fn of_measure(text: &str) -> Result<Self, InputError> {
        let refusal = || {
            let remedy =
                "give two points in percent of the page, from its top left, and their distance, as in 10,20,35,20=4.2m";
            InputError::new(format!("{} is not a known dimension", quoted(text)), remedy)
        };
        let (points, length) = text.split_once('=').ok_or_else(refusal)?;
        match percentages(points).as_deref() {
            Some(&[x1, y1, x2, y2]) if (x1, y1) != (x2, y2) => Ok(Self::Measure([[x1, y1], [x2, y2]], length.parse()?)),
            _ => Err(refusal()),
        }
    }

    /// Reads the name of a drawing's unit, such as `mm`.
    pub fn of_unit(name: &str) -> Result<Self, InputError> {
        let metres = Length::signed(&format!("1{name}")).filter(|one| one.amount == 1.0 && one.unit.is_some());
        let refusal = || InputError::new(format!("{} is not a unit", quoted(name)), "give mm, cm, m, in or ft");
        metres.and_then(Length::in_metres).map(Self::PerUnit).ok_or_else(refusal)
    }

    pub(in crate::format) fn metres_per_unit(self, page: PageSize) -> Result<f64, InputError> {
        let in_metres = |length: Length| {
            length.in_metres().ok_or_else(|| InputError::new("a length in cells gives no scale", "give it in metres"))
        };
        match self {
            Self::PerUnit(metres) => Ok(metres),
            Self::Width(width) => Ok(in_metres(width)? / page.width),
            Self::Paper(ratio) => page.paper_unit.map(|unit| ratio * unit).ok_or_else(|| {
                InputError::new("the file does not say how large it is on paper", "give `width` or `measure` instead")
            }),
            Self::Measure([[x1, y1], [x2, y2]], length) => {
                let units = libm::hypot((x2 - x1) * page.width, (y2 - y1) * page.height) / 100.0;
                Ok(in_metres(length)? / units)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_gives_the_scale_or_is_refused() {
        let page = PageSize { width: 600.0, height: 400.0, paper_unit: Some(0.001) };
        let metres = |scale: Result<Scale, InputError>| scale.and_then(|scale| scale.metres_per_unit(page)).ok();
        assert_eq!(metres(Scale::of_paper("1:100")), Some(0.1));
        assert_eq!(metres(Scale::of_measure("0,0,50,100=25m")), Some(0.05));
        assert_eq!(metres(Scale::of_unit("in")), Some(0.0254));
        for quarter_inch in ["1/4\"=1'-0\"", "1/4″ = 1′", "0.25in=1ft", "1 1/2”=6’"] {
            assert!((metres(Scale::of_paper(quarter_inch)).unwrap() - 0.048).abs() < 1e-12, "{quarter_inch}");
        }
        for wrong in ["", "1=48", "1/0\"=1'", "1:0", "1:1,000", "a:b"] {
            assert!(Scale::of_paper(wrong).is_err(), "{wrong}");
        }
        for wrong in ["1,2,3=4m", "5,5,5,5=4m", "0,0,0,101=4m", "0,0,9,9", "0,0,9,9=0m", "0,0,9,9=4cells"] {
            assert_eq!(metres(Scale::of_measure(wrong)), None, "{wrong}");
        }
        for wrong in ["", "px", "0m", "yard"] {
            assert!(Scale::of_unit(wrong).is_err(), "{wrong}");
        }
    }
}
