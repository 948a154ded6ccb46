//! One rig's clips on another.
