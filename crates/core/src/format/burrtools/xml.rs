//! The elements of a BurrTools file, with errors that name their lines.

use roxmltree::Node;

use crate::run::InputError;

pub(super) const SAVE_AGAIN: &str = "save the puzzle again from BurrTools";
pub(super) const COMPLETE_IT: &str = "complete the problem in BurrTools";

pub(super) fn error_at(node: Node, cause: &str, remedy: &str) -> InputError {
    let line = node.document().text_pos_at(node.range().start).row;
    InputError::new(format!("{cause}, at line {line} of the XML"), remedy)
}

pub(super) fn children<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub(super) fn child<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> Result<Node<'a, 'x>, InputError> {
    let missing = || error_at(node, &format!("<{}> has no <{tag}>", node.tag_name().name()), COMPLETE_IT);
    children(node, tag).next().ok_or_else(missing)
}

pub(super) fn number_in(node: Node, attribute: &str) -> Result<usize, InputError> {
    let number = node.attribute(attribute).and_then(|text| text.trim().parse::<u32>().ok());
    let cause = format!("<{}> has no whole number for its {attribute}", node.tag_name().name());
    number.map(|number| number as usize).ok_or_else(|| error_at(node, &cause, SAVE_AGAIN))
}
