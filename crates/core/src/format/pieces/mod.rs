//! Piece lists and pieces files.

mod drawing;
#[cfg(test)]
mod tests;

use super::Parsed;
use super::foreign::read_text;
use super::text::{Line, is_blank, lines, quoted};
use crate::run::InputError;
use crate::tiles::family::{Family, Scope};
use crate::tiles::names::{known_names, members_of, name_of, pieces_called};
use crate::tiles::shape::Shape;
use crate::tiles::{Copies, Lattice, Moves, Pieces};
use drawing::{drawn, is_drawing, is_misdrawn, row_width};

const MINUS_SIGNS: [char; 3] = ['-', '–', '−'];
const PENTOMINO_LETTERS: &str = "FILNPTUVWXYZ";

/// Adds to `pieces` a list such as `L3,T4:2,XXX/X..:0-1,pentominoes:1`.
///
/// An entry is a name, a set or a drawing with `/` between rows and `|` between layers, and then perhaps `:COPIES` or
/// `:MIN-MAX`. After `-`, it is taken out of the pieces so far.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::tiles::{Moves, Pieces};
///
/// let one_sided = gridcover::format::read_piece_list("pentominoes:1", Pieces::new(Moves::Rotate))?;
/// assert_eq!(one_sided.iter().len(), 18);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_piece_list(list: &str, pieces: Pieces) -> Result<Pieces, InputError> {
    read_piece_list_in(Scope::default(), list, pieces)
}

/// The same for a list that may name the families which depend on the board.
pub(crate) fn read_piece_list_in(scope: Scope, list: &str, mut pieces: Pieces) -> Result<Pieces, InputError> {
    let line = Line { number: 1, text: list };
    let entries: Vec<(&str, Copies)> = list.split(',').map(|entry| heading(line, entry)).collect::<Result<_, _>>()?;
    // A lone X draws the monomino, but among the other letters it names the pentomino.
    let has_letters = entries.iter().any(|(name, _)| pentomino(name).is_some() && !is_drawing(name));
    for (name, copies) in entries {
        pieces = match name.strip_prefix(MINUS_SIGNS) {
            Some(_) if copies != Copies::UNLIMITED => {
                let cause = "a piece is taken out whole, so it has no number of copies";
                return Err(line.error(line.offset_of(name), cause, "write it as in pentominoes:1,-X5"));
            }
            Some(name) => match take_out(scope, pieces.clone(), line, name) {
                Err(_) if scope.is_checked => pieces,
                left => left?,
            },
            None => {
                let shapes = listed_shapes(scope, &pieces, line, name, has_letters)?;
                add(pieces, shapes, copies, line, name)?
            }
        };
    }
    Ok(pieces)
}

/// Whether some entry of `list` takes a piece out.
pub(crate) fn takes_out(list: &str) -> bool {
    list.split(',').any(|entry| entry.trim_start_matches(is_blank).starts_with(MINUS_SIGNS))
}

/// The name of the pentomino that a bare letter stands for.
fn pentomino(name: &str) -> Option<String> {
    (name.len() == 1 && PENTOMINO_LETTERS.contains(&name.to_uppercase())).then(|| format!("{name}5"))
}

/// What an entry of a list stands for. `name` is a part of `line`.
fn listed_shapes(
    scope: Scope,
    pieces: &Pieces,
    line: Line,
    name: &str,
    is_x_a_letter: bool,
) -> Result<Named, InputError> {
    let is_letter = is_x_a_letter && pentomino(name).is_some();
    if is_letter || !is_drawing(&name.replace('/', "")) {
        return known_shapes(scope, pieces, line, name);
    }
    let shape = drawn(&[(line, name)], pieces.lattice())?;
    Ok(vec![(name_of(&shape, pieces.moves()), shape)])
}

fn take_out(scope: Scope, mut pieces: Pieces, line: Line, name: &str) -> Result<Pieces, InputError> {
    let has_monomino = pieces.iter().any(|piece| piece.size() == 1);
    for (own_name, shape) in listed_shapes(scope, &pieces, line, name, !has_monomino).or_else(|error| {
        let own = pieces.iter().find(|piece| piece.name().eq_ignore_ascii_case(name));
        own.map(|piece| vec![(name.to_owned(), piece.shape.clone())]).ok_or(error)
    })? {
        let cause = format!("{} cannot be taken out, since it is not among the pieces before it", quoted(&own_name));
        let missing = || line.error(line.offset_of(name), cause, "write it as in pentominoes:1,-X5");
        pieces.kinds.remove(pieces.kind_of(&shape).ok_or_else(missing)?);
    }
    Ok(pieces)
}

/// Adds to `pieces` those of a pieces file: blocks between blank lines, each a line `NAME` or
/// `NAME:COPIES` and then its drawing. A known name needs no drawing.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::tiles::{Moves, Pieces};
///
/// let file = b"hook:2\nXXX\nX..\n\ndomino\n";
/// let pieces = gridcover::format::read_pieces_file(file, Pieces::new(Moves::All))?.into_value();
/// assert!(pieces.iter().map(|piece| piece.name()).eq(["hook", "domino"]));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_pieces_file(bytes: &[u8], pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
    read_pieces_file_in(Scope::default(), bytes, pieces)
}

/// The same for a file that may name the families which depend on the board.
pub(crate) fn read_pieces_file_in(scope: Scope, bytes: &[u8], pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
    read_text(bytes, |text| pieces_file(scope, text, pieces))
}

fn pieces_file(scope: Scope, text: &str, mut pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
    let all: Vec<Line> = lines(text).filter(|line| !line.is_fence()).collect();
    let mut notes = Vec::new();
    let mut is_first = true;
    let mut follows_a_named_drawing = false;
    for mut block in all.split(|line| line.text.chars().all(is_blank)) {
        while let [first, rest @ ..] = block {
            // A name such as X is also a drawing. It is the name if it heads its block and something follows.
            let is_lone_name =
                first.text.trim_matches(is_blank) == "X" && rest.first().is_some_and(|next| row_width(next.text) > 1);
            let is_named = !is_drawing(first.text) || is_lone_name;
            let after = if is_named { rest } else { block };
            let rows;
            (rows, block) =
                after.split_at(after.iter().take_while(|line| is_drawing(line.text) || is_misdrawn(line.text)).count());
            let parsed = if is_named { heading(*first, first.text) } else { Ok((first.text, Copies::UNLIMITED)) };
            let is_unknown = !parsed.as_ref().is_ok_and(|(name, _)| is_known(name, pieces.lattice()));
            if rows.is_empty() && is_unknown && (is_comment(first.text) || (is_first && is_title(first.text))) {
                notes.push(first.skipped());
                continue;
            }
            let (name, copies) = parsed?;
            if pieces.lattice().is_solid() && follows_a_named_drawing && !is_named {
                let remedy = "put a solid's layers side by side, with '|' between them, or give this piece a name";
                return Err(first.error(0, "this may be another piece, or the next layer of the one above", remedy));
            }
            follows_a_named_drawing = is_named && !rows.is_empty();
            let shapes = if rows.is_empty() {
                known_shapes(scope, &pieces, *first, name)?
            } else {
                let shape = drawn(&Vec::from_iter(rows.iter().map(|&line| (line, line.text))), pieces.lattice())?;
                vec![(if is_named { name.to_owned() } else { name_of(&shape, pieces.moves()) }, shape)]
            };
            pieces = add(pieces, shapes, copies, *first, name)?;
            is_first = false;
        }
    }
    if is_first {
        return Err(InputError::new(
            "the file is empty of pieces",
            "give each piece a line with its name, and then its drawing",
        ));
    }
    Ok(Parsed::new(pieces, notes))
}

fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start_matches(is_blank).starts_with(mark))
}

/// A single word above the first piece is more likely a misspelt name than a title.
fn is_title(line: &str) -> bool {
    line.split(':').next().is_some_and(|name| name.split_whitespace().count() > 1 || !name.is_ascii())
}

fn is_known(name: &str, lattice: Lattice) -> bool {
    known_names(lattice).any(|known| known.eq_ignore_ascii_case(name))
        || Family::named(name, Scope::default()).is_some()
}

/// Splits `NAME:COPIES`, which is a part of `line`.
fn heading<'a>(line: Line, entry: &'a str) -> Result<(&'a str, Copies), InputError> {
    let Some((name, range)) = entry.rsplit_once(':') else {
        return Ok((entry.trim_matches(is_blank), Copies::UNLIMITED));
    };
    let number = |text: &str| text.trim_matches(is_blank).parse::<u32>().ok().map(|number| number as usize);
    let (min, max) = range.split_once(['-', '–']).unwrap_or((range, range));
    let copies = number(min).zip(number(max)).and_then(|(min, max)| Copies::between(min, max)).ok_or_else(|| {
        line.error(
            line.offset_of(range),
            format!("{} is not a number of copies", quoted(range)),
            "write it as in T4:2 or T4:0-2",
        )
    })?;
    Ok((name.trim_matches(is_blank), copies))
}

/// Shapes, each with its name.
type Named = Vec<(String, Shape)>;

/// An error points at `source`, a part of `line`.
fn add(mut pieces: Pieces, shapes: Named, copies: Copies, line: Line, source: &str) -> Result<Pieces, InputError> {
    for (name, shape) in shapes {
        let added = pieces.with_shape(&name, shape, copies);
        pieces = added.map_err(|error| error.at(line.number, line.text, line.offset_of(source)))?;
    }
    Ok(pieces)
}

fn known_shapes(scope: Scope, pieces: &Pieces, line: Line, name: &str) -> Result<Named, InputError> {
    let lattice = pieces.lattice();
    let in_full = pentomino(name).unwrap_or_else(|| name.to_owned());
    if let Some(shapes) = pieces_called(&in_full, lattice, pieces.moves()) {
        return Ok(shapes);
    }
    if let Some(family) = Family::named(name, scope) {
        let members = family.and_then(|family| members_of(family, scope.room, lattice, pieces.moves()));
        return members.map_err(|error| error.at(line.number, line.text, line.offset_of(name)));
    }
    let refusal = |cause: String, remedy: String| Err(line.error(line.offset_of(name), cause, remedy));
    let is_home = |&home: &Lattice| pieces_called(&in_full, home, Moves::All).is_some();
    if let Some(home) = Lattice::ALL.into_iter().find(is_home) {
        let cause = match home {
            Lattice::Cube if !lattice.is_solid() => format!("{} is solid, but the board is flat", quoted(name)),
            _ => format!("{} is of the {} lattice, not the {} one", quoted(name), home.name(), lattice.name()),
        };
        return refusal(cause, format!("give `lattice={}`, or other pieces", home.name()));
    }
    let families = Family::NAMES.into_iter().filter(|_| lattice == Lattice::Square);
    let names: Vec<&str> = known_names(lattice).chain(families).collect();
    let cause =
        if name.is_empty() { "a piece is missing".to_owned() } else { format!("unknown piece {}", quoted(name)) };
    if name
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        return refusal(cause, "give a file as `pieces_file`".to_owned());
    }
    refusal(cause, format!("draw it with 'X' and '.', or use one of {}", names.join(", ")))
}
