/// Why stored data could not be read or written. The caller knows the file's name, and should add it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The bytes are some other kind of file.
    #[error("not a Throng file")]
    Foreign,
    /// The end is missing.
    #[error("the file is cut short after {length} bytes; copy or make it again")]
    Truncated {
        /// How many bytes there are.
        length: usize,
    },
    /// The bytes are not those that were written.
    #[error("the file is damaged: its checksum is wrong; copy or make it again")]
    Damaged,
    /// The container, or a section, has a version other than the one that was asked for.
    #[error(
        "{part} has version {found}, but this release reads version {supported}; use the release that wrote it, or a newer one"
    )]
    Version {
        /// The container or the section.
        part: String,
        /// The version in the file.
        found: u32,
        /// The version asked for.
        supported: u32,
    },
    /// No section has this tag.
    #[error("the file has no {0} section")]
    Missing(String),
    /// A record doesn't fit its type, or its tag is used twice.
    #[error("section {tag} is malformed: {cause}")]
    Malformed {
        /// The section's tag.
        tag: String,
        /// What is wrong with it.
        cause: String,
    },
}
