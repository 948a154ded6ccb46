use std::fmt;

use super::names;

/// Words that say nothing about the motion.
const FILLERS: [&str; 19] = [
    "loop",
    "cycle",
    "fwd",
    "forward",
    "forwards",
    "front",
    "f",
    "root",
    "anim",
    "animation",
    "action",
    "armature",
    "in",
    "place",
    "inplace",
    "normal",
    "default",
    "a",
    "rm",
];

/// Words that make a clip something else than standing or going straight ahead.
const SPOILERS: [&str; 45] = [
    "back",
    "backward",
    "backwards",
    "bwd",
    "reverse",
    "left",
    "right",
    "side",
    "strafe",
    "turn",
    "to",
    "start",
    "stop",
    "end",
    "enter",
    "exit",
    "jump",
    "jumping",
    "fall",
    "falling",
    "crouch",
    "crouched",
    "crouching",
    "crawl",
    "sit",
    "sitting",
    "lie",
    "lying",
    "swim",
    "swimming",
    "climb",
    "roll",
    "slide",
    "wall",
    "up",
    "hit",
    "react",
    "attack",
    "punch",
    "kick",
    "shoot",
    "death",
    "die",
    "dying",
    "pose",
];

/// A part that a clip plays in a character's locomotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Standing.
    Idle,
    /// Going at an easy pace.
    Walk,
    /// Going fast.
    Run,
}

impl Role {
    /// All of them, slowest first.
    pub const ALL: &[Self] = &[Self::Idle, Self::Walk, Self::Run];

    /// The role called `idle`, `walk` or `run`, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.to_string().eq_ignore_ascii_case(name))
    }

    /// The words that mean it, the surest first.
    fn synonyms(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Idle => &[&["idle", "idling"], &["stand", "standing", "wait", "breathing", "survey"]],
            Self::Walk => &[&["walk", "walking", "walkcycle"], &["march", "stroll", "trot", "move"]],
            Self::Run => &[&["run", "running", "runcycle"], &["jog", "jogging", "gallop"], &["sprint", "canter"]],
        }
    }

    /// The index of the name that fits best: the one with the fewest other words, then the surest, then the first.
    pub(super) fn best_of(self, clip_names: &[&str]) -> Option<usize> {
        let words: Vec<_> = clip_names.iter().map(|name| names::words(name)).collect();
        // A word in every clip's name, such as the character's own, tells none of them apart.
        let is_shared = |word: &String| words.len() > 1 && words.iter().all(|words| words.contains(word));
        let shared: Vec<&String> = words.first()?.iter().filter(|word| is_shared(word)).collect();

        let misfit = |name: &str| {
            // Blender adds the layer after the action's name: `Armature|Walk|BaseLayer`.
            let mut parts = name.rsplit('|').map(names::words);
            parts.find_map(|words| Some((self.synonyms().iter().position(|it| names::has_any(&words, it))?, words)))
        };
        let ranked = clip_names.iter().enumerate().filter_map(|(index, name)| {
            let (doubt, mut words) = misfit(name)?;
            words.retain(|word| !shared.contains(&word) && !self.synonyms()[doubt].contains(&word.as_str()));
            words.retain(|word| !is_filler(word));
            (!names::has_any(&words, &SPOILERS)).then_some((words.len(), doubt, index))
        });
        ranked.min().map(|(.., index)| index)
    }
}

/// Whether a clip's name says some words, in their order, and nothing else that matters.
pub(super) fn says_only(clip_name: &str, phrase: &str) -> bool {
    /// Words that tell one whole take of an action from another.
    const TAKES: [&str; 3] = ["full", "long", "short"];

    let mut words = names::words(names::unprefixed(clip_name));
    words.retain(|word| !is_filler(word) && !TAKES.contains(&word.as_str()));
    words == names::words(phrase)
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word) || word.starts_with(char::is_numeric)
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["idle", "walk", "run"][*self as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(names: &str) -> [&str; 3] {
        let names: Vec<&str> = names.split(", ").collect();
        [Role::Idle, Role::Walk, Role::Run].map(|role| role.best_of(&names).map_or("-", |index| names[index]))
    }

    #[test]
    fn the_plainest_name_wins() {
        let pack = "2H_Melee_Idle, Idle, Jump_Idle, Running_A, Running_B, Walking_Backwards, Walking_A, Walking_B";
        assert_eq!(found(pack), ["Idle", "Walking_A", "Running_A"]);
        let loops = "Crouch_Idle_Loop, Idle_Loop, Sprint_Loop, Jog_Fwd_Loop, Walk_Formal_Loop, Walk_Loop";
        assert_eq!(found(loops), ["Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop"]);
        assert_eq!(found("Run_Gun, Sprint, Standing, Idle"), ["Idle", "-", "Sprint"]);
    }

    #[test]
    fn prefixes_suffixes_and_case_are_seen_through() {
        let animal = "Rig|Gallop_Jump, Rig|Gallop, Rig|Idle_2_HeadLow, Rig|Idle, Rig|Walk|BaseLayer";
        assert_eq!(found(animal), ["Rig|Idle", "Rig|Walk|BaseLayer", "Rig|Gallop"]);
        assert_eq!(found("idle_root.001, RUN2, zombieWalk"), ["idle_root.001", "zombieWalk", "RUN2"]);
        assert_eq!(found("NPCIdle, NPCWalk, NPCRunBack"), ["NPCIdle", "NPCWalk", "-"]);
        assert_eq!(found("SideKick_Idle, SideKick_Run"), ["SideKick_Idle", "-", "SideKick_Run"]);
    }

    #[test]
    fn a_part_of_an_action_is_not_the_action() {
        assert!(["Rig|Jump", "Jump_Full_Long", "jump_fwd.001"].iter().all(|name| says_only(name, "jump")));
        assert!(!["Jump_Start", "WalkJump", "JumpDown", ""].iter().any(|name| says_only(name, "jump")));
        assert!(says_only("JumpDown", "jump down"));
    }

    #[test]
    fn lookalikes_are_not_taken() {
        assert_eq!(found("Drunk, Sidewalk, Walk_Back, RunToStop, Sit_Idle, StandUp"), ["-"; 3]);
    }
}
