//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use super::{Failure, note};

/// Drafts that an abrupt exit must remove, since it runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_drafts() {
    for draft in DRAFTS.lock().iter().flat_map(|drafts| drafts.iter()) {
        let _ = fs::remove_file(draft);
    }
}

#[derive(clap::Args)]
pub struct Destination {
    /// Write to FILE, whole or not at all. .json, .jsonl, .csv, .svg, .png and .gif name a format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Open before long work, so that a bad path is refused at once.
    pub fn open(&self) -> Result<Output, Failure> {
        self.file().map_or_else(Output::standard, Output::create)
    }

    pub fn write_whole(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut output = self.open()?;
        output.write_all(bytes)?;
        output.finish()
    }
}

/// A buffered writer whose errors name the destination. Dropped unfinished, it leaves no file.
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    name: String,
    draft: Option<Draft>,
}

struct Draft {
    path: TempPath,
    file: File,
    target: PathBuf,
}

impl Output {
    fn new(writer: impl Write + Send + 'static, name: String, draft: Option<Draft>) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, Box::new(writer)), name, draft }
    }

    #[cfg(unix)]
    fn standard() -> Result<Self, Failure> {
        use std::os::fd::AsFd;
        // Rust's own handle searches every write for line ends.
        let file = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        Ok(Self::new(file, "standard output".into(), None))
    }

    #[cfg(not(unix))]
    fn standard() -> Result<Self, Failure> {
        Ok(Self::new(io::stdout(), "standard output".into(), None))
    }

    pub fn create(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let (file, draft) = open_file(path).map_err(|error| named(&name, error))?;
        Ok(Self::new(file, name, draft))
    }

    /// Puts the finished file in place.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Some(draft) = self.draft else { return Ok(()) };
        Ok(draft.publish().map_err(|error| named(&self.name, error))?)
    }

    /// Ends early, keeping what was written, if anything, in `FILE.partial`.
    pub fn keep_partial(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Some(mut draft) = self.draft else { return Ok(()) };
        if draft.file.metadata()?.len() > 0 {
            draft.target.as_mut_os_string().push(".partial");
            let name = draft.target.display().to_string();
            draft.publish().map_err(|error| named(&name, error))?;
            note(format_args!("what was finished is in {name}"));
        }
        Ok(())
    }
}

impl Draft {
    fn publish(self) -> io::Result<()> {
        // Some file systems report a full disk only now.
        self.file.sync_data()?;
        Ok(self.path.persist(&self.target)?)
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and a folder fails here with the right message.
    if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
        return Ok((File::options().write(true).open(path)?, None));
    }
    let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().unwrap_or(Path::new("."));
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let (file, path) = tempfile::Builder::new().prefix(".gridwalk-").make_in(folder, create)?.into_parts();
    if let Some(facts) = existing {
        file.set_permissions(facts.permissions())?;
    }
    if let Ok(mut drafts) = DRAFTS.lock() {
        drafts.push(path.to_path_buf());
    }
    Ok((file.try_clone()?, Some(Draft { path, file, target })))
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| named(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| named(&self.name, error))
    }
}
