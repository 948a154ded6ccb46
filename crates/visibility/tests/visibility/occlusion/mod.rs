//! A software z-buffer.
