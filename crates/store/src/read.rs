use std::path::Path;
use std::{fs, io};

/// Reads a file, but not a pipe or a device, which might never end.
pub fn read_file(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    if metadata.len() > most_bytes {
        return Err(io::Error::other(format!("{} bytes is past the limit of {most_bytes}", metadata.len())));
    }
    fs::read(path)
}
