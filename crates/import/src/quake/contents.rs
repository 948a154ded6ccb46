//! What a brush is, from its textures, its flags and its entity.

use super::entity::Entity;
use super::parse::Side;

/// Content flags of Quake 2, most of which Quake 3 kept.
const WINDOW: u32 = 0x2;
const LAVA: u32 = 0x8;
const SLIME: u32 = 0x10;
const WATER: u32 = 0x20;
const MIST: u32 = 0x40;
const AREA_PORTAL: u32 = 0x8000;
const CLIP: u32 = 0x1_0000 | 0x2_0000;
const ORIGIN: u32 = 0x100_0000;
const DETAIL: u32 = 0x800_0000;
const LADDER: u32 = 0x2000_0000;
/// What that bit means in Quake 3.
const SEE_THROUGH: u32 = LADDER;

/// Surface flags of Quake 2.
const SKY: u32 = 0x4;
const TRANSLUCENT: u32 = 0x10 | 0x20;
const NO_DRAW: u32 = 0x80;
const HINT: u32 = 0x100;
const SKIP: u32 = 0x200;

/// Below this, an entity's `alpha` is a mapper's way to hide it.
const FAINTEST_ALPHA: f64 = 0.01;

/// What a solid does. Where the faces of two lie together, those of the one that is later here are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contents {
    /// Only marks its place, as a ladder does.
    Marker,
    Hint,
    Liquid,
    /// Only drawn.
    Illusion,
    Door,
    /// Only blocks movement.
    Clip,
    /// Solid and drawn, but hides nothing for sure: it is see-through, or the game may move it.
    Fixture,
    /// Solid and opaque, but no part of the rooms' shape.
    Detail,
    Structure,
}

/// What a face's texture and flags say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    Plain,
    Sky,
    /// With holes, as a fence has.
    CutOut,
    Glass,
    /// With its type of ground, which a teleporter's shimmer lacks.
    Liquid(Option<&'static str>),
    Skip,
    Clip,
    Hint,
    /// Of a brush that only a compiler or the game's rules use.
    Tool,
}

/// A texture's name without its folders, in lower case.
pub(super) fn short_name(texture: &str) -> String {
    texture.rsplit(['/', '\\']).next().unwrap_or(texture).to_ascii_lowercase()
}

impl Surface {
    pub(super) fn of(side: &Side<'_>, is_quake_3: bool) -> Self {
        // Quake 3 leaves these flags to its shaders, and what maps hold in their place means nothing.
        let flags = if is_quake_3 { 0 } else { side.surface_flags };
        let by_name = Self::named(side.texture, is_quake_3);
        let see_through = if is_quake_3 && by_name == Self::Plain { SEE_THROUGH } else { 0 };
        let by_flags = [
            (side.content_flags & (ORIGIN | AREA_PORTAL), Self::Tool),
            (side.content_flags & CLIP, Self::Clip),
            (side.content_flags & LAVA, Self::Liquid(Some("lava"))),
            (side.content_flags & SLIME, Self::Liquid(Some("slime"))),
            (side.content_flags & WATER, Self::Liquid(Some("water"))),
            (flags & HINT, Self::Hint),
            (flags & SKY, Self::Sky),
            (flags & (NO_DRAW | SKIP), Self::Skip),
            (flags & TRANSLUCENT | side.content_flags & (WINDOW | see_through), Self::Glass),
        ];
        let by_flags = by_flags.into_iter().find(|&(set, _)| set != 0).map(|(_, surface)| surface);
        by_flags.filter(|_| by_name != Self::Tool).unwrap_or(by_name)
    }

    pub(super) fn named(texture: &str, is_quake_3: bool) -> Self {
        let (path, name) = (texture.to_ascii_lowercase(), short_name(texture));
        let is_liquid = name.starts_with(['*', '!']) || path.starts_with("liquids/");
        let holds = |word: &str| name.contains(word);
        match name.as_str() {
            "clip" | "playerclip" | "monsterclip" | "fullclip" | "full_clip" | "weapclip" | "botclip" => Self::Clip,
            "trigger" | "aaatrigger" | "origin" | "areaportal" => Self::Tool,
            "hint" => Self::Hint,
            "hintskip" => Self::Tool,
            "skip" | "nodraw" if is_quake_3 => Self::Tool,
            "skip" | "nodraw" | "null" | "caulk" => Self::Skip,
            _ if is_liquid && holds("tele") => Self::Liquid(None),
            _ if is_liquid => Self::Liquid(["lava", "slime"].into_iter().find(|word| holds(word)).or(Some("water"))),
            _ if path.starts_with("common/") && holds("clip") => Self::Clip,
            _ if path.starts_with("common/") && holds("caulk") => Self::Skip,
            _ if path.starts_with("common/") && !holds("black") && !holds("white") => Self::Tool,
            _ if name.starts_with("sky") || path.starts_with("skies/") => Self::Sky,
            _ if name.starts_with('{') => Self::CutOut,
            _ => Self::Plain,
        }
    }
}

impl Contents {
    /// The most that an entity's brushes can be. `None` if they are no part of the level.
    pub(super) fn allowed_by(entity: &Entity<'_>) -> Option<Self> {
        let class = entity.class();
        let contents = match class.as_str() {
            "worldspawn" | "func_group" => return Some(Self::Structure),
            "func_areaportal" | "func_viscluster" | "func_episodegate" | "func_illusionary_visblocker" => return None,
            "func_ladder" | "trigger_ladder" => return Some(Self::Marker),
            _ if class.starts_with("trigger_") => return None,
            "func_water" => Self::Liquid,
            "func_illusionary" | "func_detail_illusionary" => Self::Illusion,
            "func_detail" | "func_detail_wall" => Self::Detail,
            "func_wall" | "func_static" if entity.get("targetname").is_none() => Self::Detail,
            _ if class.starts_with("func_door") => Self::Door,
            _ => Self::Fixture,
        };
        match alpha_of(entity) {
            Some(alpha) if alpha < FAINTEST_ALPHA => (contents > Self::Door).then_some(Self::Clip),
            Some(_) => Some(contents.min(Self::Fixture)),
            None => Some(contents),
        }
    }

    /// What a brush is, in an entity that allows so much. `None` if it is no part of the level.
    pub(super) fn of(sides: &[Side<'_>], surfaces: &[Surface], allowed: Self) -> Option<Self> {
        let has_flag = |flag: u32| sides.iter().any(|side| side.content_flags & flag != 0);
        let first = surfaces.iter().copied().find(|&surface| surface != Surface::Skip && surface != Surface::Tool);
        let is_fixed = allowed >= Self::Detail;
        let contents = match first {
            _ if allowed == Self::Marker => Self::Marker,
            _ if surfaces.contains(&Surface::Hint) => Self::Hint,
            None if surfaces.contains(&Surface::Tool) => return is_ladder(sides, false).then_some(Self::Marker),
            Some(Surface::Clip) => return (allowed > Self::Door).then_some(Self::Clip),
            None if allowed < Self::Structure || has_flag(DETAIL) => {
                return (allowed > Self::Door).then_some(Self::Clip);
            }
            Some(Surface::Liquid(_)) if is_fixed || allowed == Self::Illusion => Self::Liquid,
            _ if has_flag(MIST) => Self::Illusion,
            _ if surfaces.iter().any(|it| matches!(it, Surface::CutOut | Surface::Glass)) => Self::Fixture,
            _ if has_flag(DETAIL) => Self::Detail,
            _ => Self::Structure,
        };
        Some(contents.min(allowed))
    }

    pub(super) fn is_opaque(self) -> bool {
        self >= Self::Detail
    }

    pub(super) fn is_solid(self) -> bool {
        self >= Self::Clip
    }
}

/// How much of an entity shows, if it is see-through. The game takes 0 for "not set".
pub(super) fn alpha_of(entity: &Entity<'_>) -> Option<f64> {
    entity.number("alpha").filter(|&alpha| alpha > 0.0 && alpha < 1.0)
}

pub(super) fn is_ladder(sides: &[Side<'_>], by_name_alone: bool) -> bool {
    let flag = if by_name_alone { 0 } else { LADDER };
    sides.iter().any(|side| side.content_flags & flag != 0 || side.texture.starts_with("common/ladder"))
}
