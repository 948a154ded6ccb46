use std::fmt;

/// Something that would make a character or a level look wrong. It prints as a sentence that says what to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// A character has no mesh, or only a flat one.
    NoHeight,
    /// A character's height is unlikely in metres.
    DoubtfulScale {
        /// In its own units.
        height: f32,
    },
    /// Skinned vertices had no weight.
    UnweightedVertices {
        /// How many.
        count: usize,
    },
    /// No clip is a walk or a run.
    NoGait,
    /// A clip that loops ends in another pose than it starts in.
    LoopGap {
        /// The clip's name, or its index if it has none.
        clip: String,
        /// The name, or else the node, of the joint whose skin jumps furthest.
        joint: String,
        /// How far, as a share of the character's height.
        gap: f32,
    },
    /// A clip that loops ends at another velocity than it starts at.
    LoopJolt {
        /// The clip's name, or its index if it has none.
        clip: String,
        /// The name, or else the node, of the joint whose skin changes velocity most.
        joint: String,
        /// By how much, in character heights a second.
        jolt: f32,
    },
    /// A level is so wide that its units are unlikely to be metres.
    DoubtfulWidth {
        /// In the units that it was read in.
        width: f32,
    },
    /// A level stands on edge, with its floors facing +Z.
    OnEdge,
    /// A level's floors face down.
    UpsideDown,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHeight => write!(formatter, "it has no mesh, or only a flat one, so it can only lend its clips"),
            Self::DoubtfulScale { height } => write!(
                formatter,
                "it is {height:.2} units tall, which is unlikely in metres; it is scaled to the agent, but clips and \
                 props from other files may not fit"
            ),
            Self::UnweightedVertices { count } => {
                write!(formatter, "{count} vertices have no weight and will stretch; paint weights on them")
            }
            Self::NoGait => write!(
                formatter,
                "no clip is named as a walk or a run, so it will borrow one or, unless it is a biped, glide"
            ),
            Self::LoopGap { clip, joint, gap } => write!(
                formatter,
                "clip {clip:?} jumps by {:.0}% of the height at {joint:?} when it loops; copy its first key to its end",
                gap * 100.0
            ),
            Self::LoopJolt { clip, joint, jolt } => write!(
                formatter,
                "clip {clip:?} jolts by {jolt:.1} heights a second at {joint:?} when it loops; match the tangents at \
                 its ends"
            ),
            Self::DoubtfulWidth { width } => write!(
                formatter,
                "it is {width:.0} units wide, which is unlikely in metres; if they are centimetres, scale it by 0.01"
            ),
            Self::OnEdge => write!(formatter, "it stands on edge and faces +Z; read it with Z as the up axis"),
            Self::UpsideDown => {
                write!(formatter, "its floors face down, so nothing can stand on them; flip their faces")
            }
        }
    }
}
