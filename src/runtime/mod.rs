//! The budget, and the only code in the library that knows of threads, clocks, memory maps and the
//! machine. With one thread, nothing here starts another, except for a [`Feed`] or a deep [`Stack`].

#[cfg(target_arch = "wasm32")]
mod browser;
mod budget;
mod clock;
mod machine;
mod pages;
mod pool;
mod stack;
mod threads;
mod work_dir;

pub use budget::{Budget, Progress};
pub(crate) use clock::Instant;
pub(crate) use pages::{Pages, prefer_huge_pages};
pub(crate) use pool::Pool;
pub(crate) use stack::Stack;
pub(crate) use threads::{Feed, alongside, locked};
pub(crate) use work_dir::WorkDir;
