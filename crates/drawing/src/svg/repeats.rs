//! How much an SVG's repeats add to it, counted before anything is expanded.
//!
//! Each element's size is worked out once, so this takes time in step with the file, however often its parts repeat.

use rustc_hash::FxHashMap;
use svgtypes::{PathParser, PointsParser};
use usvg::roxmltree::{Document, Node, NodeId};

use crate::sheet::{MOST_NESTING, SEGMENTS_A_LETTER};

/// An embedded picture takes about the memory of one curve for so many of its bytes.
const PICTURE_BYTES_A_SEGMENT: usize = 64;

/// The lines, curves and elements that uses, markers, clips, masks and filters add. `None` if elements lie too deep.
pub(super) fn repeated_segments(document: &Document) -> Option<usize> {
    let mut counter = Counter { by_id: FxHashMap::default(), sizes: FxHashMap::default() };
    let mut as_written = 0;
    for element in document.descendants() {
        as_written += own_size(element);
        if let Some(id) = element.attribute("id") {
            counter.by_id.entry(id).or_default().push(element);
        }
    }
    let mut expanded = counter.size(document.root(), 0)?;
    // Any shape might be styled by a sheet's rule.
    for sheet in document.descendants().filter(|element| element.has_tag_name("style")) {
        for text in sheet.children().filter_map(|child| child.text()) {
            expanded = expanded.saturating_add(counter.added_by(declarations(text), expanded, 0)?);
        }
    }
    Some(expanded.saturating_sub(as_written))
}

fn own_size(node: Node) -> usize {
    if !node.is_element() {
        let is_lettering = node.ancestors().take(4).any(|outer| outer.has_tag_name("text"));
        return node.text().filter(|_| is_lettering).map_or(0, |text| SEGMENTS_A_LETTER * text.trim().len());
    }
    let segments = node.attribute("d").map_or(0, |path| PathParser::from(path).take_while(Result::is_ok).count());
    let points = node.attribute("points").map_or(0, |points| PointsParser::from(points).count());
    1 + segments + points + href(node).map_or(0, str::len) / PICTURE_BYTES_A_SEGMENT
}

fn href<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element.attributes().find(|attribute| attribute.name() == "href").map(|attribute| attribute.value())
}

/// The properties of a style or a style sheet, with their values.
fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    css.split([';', '{', '}']).filter_map(|declaration| declaration.split_once(':'))
}

struct Counter<'a, 'input> {
    by_id: FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    sizes: FxHashMap<NodeId, usize>,
}

impl Counter<'_, '_> {
    /// With all that it holds and refers to.
    fn size(&mut self, node: Node, depth: usize) -> Option<usize> {
        if let Some(&size) = self.sizes.get(&node.id()) {
            return Some(size);
        }
        // A reference takes a step here that it does not take in the drawing.
        if depth > 4 * MOST_NESTING {
            return None;
        }
        // An element that refers to itself is drawn once.
        self.sizes.insert(node.id(), 0);
        let mut size = own_size(node);
        for child in node.children() {
            size = size.saturating_add(self.size(child, depth + 1)?);
        }
        if let Some(id) = href(node).filter(|_| !node.has_tag_name("a")).and_then(|link| link.trim().strip_prefix('#'))
        {
            size = size.saturating_add(self.size_of_id(id, depth)?);
        }
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        let properties = attributes.chain(declarations(node.attribute("style").unwrap_or_default()));
        size = size.saturating_add(self.added_by(properties, size, depth)?);
        self.sizes.insert(node.id(), size);
        Some(size)
    }

    /// The largest, if several elements have that id.
    fn size_of_id(&mut self, id: &str, depth: usize) -> Option<usize> {
        let mut largest = 0;
        for element in self.by_id.get(id).cloned().unwrap_or_default() {
            largest = largest.max(self.size(element, depth + 1)?);
        }
        Some(largest)
    }

    /// What `properties` add to shapes that have so many `vertices`.
    fn added_by<'p>(
        &mut self,
        properties: impl Iterator<Item = (&'p str, &'p str)>,
        vertices: usize,
        depth: usize,
    ) -> Option<usize> {
        let mut added = 0usize;
        for (property, value) in properties {
            let times = match property.trim() {
                "marker" | "marker-mid" => vertices,
                "marker-start" | "marker-end" | "clip-path" | "mask" | "filter" => 1,
                _ => continue,
            };
            let Some((_, link)) = value.split_once('#') else { continue };
            let id = link.split([')', '"', '\'']).next().unwrap_or_default().trim();
            added = added.saturating_add(self.size_of_id(id, depth)?.saturating_mul(times));
        }
        Some(added)
    }
}
