//! The one splitter from text to rows of fields. Boards, tours and grids all use it.
//!
//! - [`Text`] has lines, and says which are gaps, comments, prose, rows or lists.
//! - [`Table`] finds what divides the fields of a row, and sets a frame aside.
//! - [`Layout`] says which rows and columns are titles, labels or a size.
//! - [`List`] reads rows in brackets.
//!
//! Nothing is copied: a line or a field is a [`Span`] of the text, found again when it is needed.

mod index;
mod layout;
mod list;
mod outline;
mod size;
mod table;
mod text;
pub(super) mod value;

pub(super) use layout::{Index, Layout};
pub(super) use list::{List, Reached, Sink};
pub(super) use outline::{Axis, Outline};
pub(super) use size::Size;
pub(super) use table::{BAR, Part, SPACES, Table, is_bar, is_joint};
pub(crate) use text::decoded;
pub(super) use text::{FACTS, Kind, Span, Text, column_name, is_void, line_lengths, shown};
