//! Finding jumps, drops, vaults and ladders.
