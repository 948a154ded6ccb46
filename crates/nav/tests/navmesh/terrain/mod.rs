//! Regions and chokes.
