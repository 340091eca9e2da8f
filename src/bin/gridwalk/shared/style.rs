//! Which format the user asked for.

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use gridwalk::write::{Format, PictureFormat};

use super::{Destination, Failure, Output};

/// The options that say where an answer goes and what it looks like.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// How to write the answer [default: by the extension of -o; grid on a terminal; else plain]
    #[arg(long, value_enum)]
    format: Option<Name>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Plain,
    Grid,
    Cells,
    Chess,
    Csv,
    Json,
    Svg,
    Png,
    Gif,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Text(Format),
    Picture(PictureFormat),
}

impl OutputArgs {
    /// The style that an option or the file's extension names.
    pub fn named_style(&self) -> Option<Style> {
        let by_extension = || self.destination.file().and_then(Style::of_file);
        self.format.or(self.json.then_some(Name::Json)).map(Style::from).or_else(by_extension)
    }

    /// The named style, or else `grid` on a terminal and `plain` elsewhere.
    pub fn style(&self) -> Style {
        let default = || if self.is_terminal() { Format::Grid } else { Format::Plain };
        self.named_style().unwrap_or_else(|| Style::Text(default()))
    }

    pub fn is_terminal(&self) -> bool {
        self.destination.file().is_none() && io::stdout().is_terminal()
    }

    pub fn open(&self) -> Result<Output, Failure> {
        if self.is_terminal()
            && matches!(self.style(), Style::Picture(PictureFormat::Png | PictureFormat::Gif))
        {
            return Err(Failure::input("an image cannot be written to a terminal: name a file with -o"));
        }
        self.destination.open()
    }
}

impl Style {
    /// The style that the extension of `file` names.
    pub fn of_file(file: &std::path::Path) -> Option<Self> {
        let name = match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" | "jsonl" => Name::Json,
            "csv" => Name::Csv,
            "svg" => Name::Svg,
            "png" => Name::Png,
            "gif" => Name::Gif,
            _ => return None,
        };
        Some(name.into())
    }
}

impl From<Name> for Style {
    fn from(name: Name) -> Self {
        match name {
            Name::Plain => Self::Text(Format::Plain),
            Name::Grid => Self::Text(Format::Grid),
            Name::Cells => Self::Text(Format::Cells),
            Name::Chess => Self::Text(Format::Chess),
            Name::Csv => Self::Text(Format::Csv),
            Name::Json => Self::Text(Format::Json),
            Name::Svg => Self::Picture(PictureFormat::Svg),
            Name::Png => Self::Picture(PictureFormat::Png),
            Name::Gif => Self::Picture(PictureFormat::Gif),
        }
    }
}
