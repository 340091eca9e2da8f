//! A FILE argument, or standard input, as bytes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Deref;
use std::path::Path;

use memmap2::Mmap;

use super::{Failure, note};

/// A smaller file is quicker to read than to map.
const MAP_FROM: u64 = 1 << 20;
/// The limit for commands whose input has no smaller natural one.
pub const LARGEST_STREAM: u64 = 16 << 30;

/// The whole of an input.
pub struct Input {
    /// What to call it in a message.
    pub name: String,
    bytes: Bytes,
}

enum Bytes {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl Deref for Input {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Read(bytes) => bytes,
            Bytes::Mapped(map) => map,
        }
    }
}

impl Input {
    /// Lets the system take back the memory behind `part`, if this is a mapped file. It stays readable.
    pub fn release(&self, part: &[u8]) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = &self.bytes {
            let offset = part.as_ptr().addr().wrapping_sub(map.as_ptr().addr());
            if offset < map.len() && part.len() <= map.len() - offset {
                // SAFETY: the range is inside a read-only map of a file, whose pages come back unchanged.
                let _ = unsafe {
                    map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, offset, part.len())
                };
            }
        }
    }
}

/// Reads `file`, or standard input for none or `-`. A terminal is told that `wanted` is awaited.
/// More than `limit` bytes are refused, unless they are in a file that can be mapped.
pub fn read(file: Option<&Path>, wanted: &str, limit: u64) -> Result<Input, Failure> {
    let file = file.filter(|&path| path != "-");
    let name = file.map_or("standard input".into(), |path| path.display().to_string());
    let bytes = match file {
        Some(path) => File::open(path).and_then(|file| from_file(&file, limit)),
        None => {
            if io::stdin().is_terminal() {
                note(format_args!("waiting for {wanted} on standard input; end with Ctrl-D"));
            }
            from_standard_input(limit)
        }
    };
    match bytes {
        Ok(bytes) => Ok(Input { name, bytes }),
        Err(error) => Err(Failure::input(format!("cannot read {name}: {error}"))),
    }
}

#[cfg(unix)]
fn from_standard_input(limit: u64) -> io::Result<Bytes> {
    use std::os::fd::AsFd;
    from_file(&io::stdin().as_fd().try_clone_to_owned()?.into(), limit)
}

#[cfg(not(unix))]
fn from_standard_input(limit: u64) -> io::Result<Bytes> {
    from_stream(io::stdin().lock(), limit)
}

fn from_file(mut file: &File, limit: u64) -> io::Result<Bytes> {
    use std::io::Seek;
    let facts = file.metadata()?;
    if facts.is_file() && facts.len() >= MAP_FROM && file.stream_position()? == 0 {
        // SAFETY: the map is only read. As with any program that maps its input, the file must
        // not be rewritten meanwhile; gridwalk's own output replaces files and never rewrites them.
        if let Ok(map) = unsafe { Mmap::map(file) } {
            return Ok(Bytes::Mapped(map));
        }
    }
    from_stream(file, limit)
}

fn from_stream(stream: impl Read, limit: u64) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is longer than the limit of {limit} bytes")));
    }
    Ok(Bytes::Read(bytes))
}
