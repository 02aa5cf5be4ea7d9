//! The pages of a PDF, as figures.

mod markup;
mod recorder;
mod repeats;

use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::words::counted;
use gridcover_base::{Parsed, WarningKind};
use hayro_interpret::hayro_syntax::object::dict::keys::USER_UNIT;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, RenderContent, TransformExt, interpret_page};
use kurbo::Rect;

use crate::layers::Layers;
use crate::sheet::{MOST_NESTING, Sheet, check_segments};
use markup::Markup;
use recorder::Recorder;
use repeats::repeated_segments;

const METRES_A_POINT: f64 = 0.0254 / 72.0;

pub(super) struct Document(Pdf);

impl Document {
    pub fn open(bytes: &[u8]) -> Result<Self, InputError> {
        let damaged = || InputError::new("the PDF is truncated or damaged", "export or copy it again");
        let pdf = Pdf::new(bytes.to_vec()).map_err(|error| {
            let is_encrypted =
                matches!(error, LoadPdfError::Decryption(_)) || memchr::memmem::find(bytes, b"/Encrypt").is_some();
            if is_encrypted {
                InputError::new("the PDF is encrypted", "save a copy with no password")
            } else {
                damaged()
            }
        })?;
        // The parser would make do with what is left of a page. A PDF may have end markers before its last.
        let after_the_end = memchr::memmem::rfind(bytes, b"%%EOF").map(|end| &bytes[end..]);
        if after_the_end.is_none_or(|rest| memchr::memmem::find(rest, b" obj").is_some()) {
            return Err(damaged());
        }
        Ok(Self(pdf))
    }

    pub fn pages(&self) -> usize {
        self.0.pages().len()
    }

    /// `number` counts from 1.
    pub fn page(&self, number: usize, wanted: Option<&[String]>, run: &Run) -> Result<Parsed<Sheet>, Error> {
        let page = self.0.pages().get(number.wrapping_sub(1)).ok_or_else(|| {
            let cause = format!("there is no page {number}: the PDF has {}", counted(self.pages(), "page"));
            InputError::new(cause, "count `page` from 1")
        })?;
        let repeated = repeated_segments(page).ok_or_else(|| {
            let cause = format!("a form of the PDF lies more than {MOST_NESTING} deep");
            InputError::new(cause, "export it again")
        })?;
        check_segments(repeated)?;

        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let points_a_unit = page.raw().get::<f64>(USER_UNIT).unwrap_or(1.0);
        let sheet = Sheet::new(bounds, Some(points_a_unit * METRES_A_POINT), Layers::new(wanted));
        let to_page = page.initial_transform(true).to_kurbo();
        let cache = InterpreterCache::new();
        let interpret = |render_content: RenderContent, recorder: &mut Recorder| {
            let settings = InterpreterSettings { render_content, ..InterpreterSettings::default() };
            interpret_page(page, &mut Context::new(to_page, bounds, &cache, self.0.xref(), settings), recorder);
        };
        let mut recorder = Recorder::new(sheet, run);
        interpret(RenderContent::PAGE, &mut recorder);
        let drawn = recorder.sheet.figures.len();
        interpret(RenderContent::ANNOTATIONS, &mut recorder);
        run.check()?;
        let mut sheet = recorder.sheet;
        let markup = Markup::of(page, to_page);
        markup.sort(&mut sheet.figures[drawn..]);
        sheet.layers.check()?;
        sheet.check()?;
        let mut parsed = Parsed::new(sheet, Vec::new());
        parsed.warnings.extend(WarningKind::Drawing, markup.doubt());
        Ok(parsed)
    }
}
