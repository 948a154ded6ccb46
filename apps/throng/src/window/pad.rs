/// What the player asks of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pad {
    /// From -1 for left to 1 for right.
    pub(crate) run: f32,
    /// Whether the jump key is down.
    pub(crate) jump_held: bool,
    /// Whether it has been pressed. The game clears this, so a press counts once however frames and ticks fall.
    pub(crate) jump_pressed: bool,
    /// Whether a new game has been asked for. The game clears this too.
    pub(crate) restart: bool,
}
