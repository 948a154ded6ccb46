//! What Throng's stored formats share: a container of versioned sections with a checksum, hashes of simulation state,
//! and a way to write a file that never leaves half of one.
//!
//! ```
//! use throng_store::{Reader, Section, Writer};
//!
//! const SCORES: Section = Section::new(*b"SCOR", 1);
//!
//! let mut writer = Writer::new();
//! writer.add(SCORES, &vec![3_u32, 1, 4])?;
//! let bytes = writer.finish();
//!
//! let scores: Vec<u32> = Reader::new(&bytes)?.read(SCORES)?;
//! assert_eq!(scores, [3, 1, 4]);
//! assert!(Reader::new(&bytes[..bytes.len() - 1]).is_err());
//! # Ok::<(), throng_store::StoreError>(())
//! ```
//!
//! # The container
//!
//! Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | `THRONG`, a zero and a line feed |
//! | 4 | the container's version, 1 |
//! | 8 | the length of the whole file |
//! | any | sections: a tag (4), a version (4), a length (8), and a record of that length in [postcard]'s encoding |
//! | 8 | the XXH3-64 of all the bytes before |

#![forbid(unsafe_code)]

mod atomic;
mod container;
mod error;
mod hash;
mod read;

pub use atomic::{AtomicFile, write_atomic};
pub use container::{Reader, Section, Writer};
pub use error::StoreError;
pub use hash::StateHasher;
#[doc(hidden)]
pub use read::read_file;
