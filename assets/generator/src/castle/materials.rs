//! What the level is made of: a few materials, and the brushes that colour them.

use serde_json::{Value, json};

use crate::color::{Srgb, WHITE};
use crate::gltf;

/// In linear red, green and blue.
pub(super) const FIRELIGHT: [f64; 3] = [1.0, 0.42, 0.1];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Material {
    Stone,
    Cobbles,
    Planks,
    RoofTiles,
    HalfTimber,
    /// Vertex colour alone.
    Plain,
    Water,
    Flame,
    /// One painted map of all the ground.
    Land,
}

/// How a texture lies on a face. Its rows are always level.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mapping {
    /// It repeats after this distance, and lines up from face to face.
    Tiled(f32),
    /// It repeats after about this distance, stretched so that each face holds whole tiles.
    Fitted(f32),
}

impl Material {
    pub(super) const ALL: [Self; 9] = [
        Self::Stone,
        Self::Cobbles,
        Self::Planks,
        Self::RoofTiles,
        Self::HalfTimber,
        Self::Plain,
        Self::Water,
        Self::Flame,
        Self::Land,
    ];

    pub(super) fn mapping(self) -> Option<Mapping> {
        match self {
            Self::Stone => Some(Mapping::Tiled(4.0)),
            Self::Cobbles | Self::Planks | Self::RoofTiles => Some(Mapping::Tiled(3.0)),
            Self::Water => Some(Mapping::Tiled(9.0)),
            Self::HalfTimber => Some(Mapping::Fitted(3.0)),
            Self::Plain | Self::Flame | Self::Land => None,
        }
    }

    /// The greatest distance between vertices, which is how sharp the light baked into them can be.
    pub(super) fn vertex_spacing(self) -> f32 {
        match self {
            Self::Cobbles => 1.5,
            Self::Stone => 4.6,
            _ => 6.0,
        }
    }

    /// As glTF has it, less the textures.
    pub(super) fn description(self) -> Value {
        let roughness = match self {
            Self::Water => 0.08,
            Self::RoofTiles => 0.6,
            _ => 0.95,
        };
        let mut description = gltf::material(&format!("{self:?}"), roughness);
        match self {
            Self::Water => description["extras"] = json!({ "throng": { "mirror": true } }),
            Self::Flame => {
                description["emissiveFactor"] = json!(FIRELIGHT);
                description["extensions"] = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 5 } });
            }
            _ => {}
        }
        description
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Walked on and collided with.
    Solid,
    /// Only drawn.
    Scenery,
    /// Only drawn, and too slight to be taken to hide anything.
    Trim,
    /// Solid, but not drawn.
    Barrier,
    /// Moves when a door does.
    Leaf(Door),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Door {
    pub name: &'static str,
    /// How it starts.
    pub is_open: bool,
    /// Whether it blocks sight while it is shut.
    pub occludes: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Brush {
    pub material: Material,
    /// Multiplies the material's texture.
    pub color: Srgb,
    pub role: Role,
}

impl Brush {
    pub(super) const fn new(material: Material, color: Srgb) -> Self {
        Self { material, color, role: Role::Solid }
    }

    pub(super) const fn plain(color: Srgb) -> Self {
        Self::new(Material::Plain, color)
    }

    pub(super) const fn scenery(self) -> Self {
        self.with_role(Role::Scenery)
    }

    pub(super) const fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

pub(super) const MASONRY: Brush = Brush::new(Material::Stone, Srgb(0xfcf4e6));
pub(super) const DRESSED_STONE: Brush = Brush::new(Material::Stone, WHITE);
pub(super) const DAMP_STONE: Brush = Brush::new(Material::Stone, Srgb(0xb9bbab));
pub(super) const COBBLES: Brush = Brush::new(Material::Cobbles, WHITE);
pub(super) const PLANKS: Brush = Brush::new(Material::Planks, WHITE);
pub(super) const DARK_PLANKS: Brush = Brush::new(Material::Planks, Srgb(0xd4bca8));
pub(super) const SLATES: Brush = Brush::new(Material::RoofTiles, Srgb(0x5a80bc));
pub(super) const CLAY_TILES: Brush = Brush::new(Material::RoofTiles, Srgb(0xcf7450));
pub(super) const SHINGLES: Brush = Brush::new(Material::RoofTiles, Srgb(0xa8825c));
pub(super) const WATER: Brush = Brush::new(Material::Water, WHITE).scenery();
pub(super) const FLAME: Brush = Brush::new(Material::Flame, Srgb(0x000000)).scenery();
pub(super) const BARRIER: Brush = Brush::plain(WHITE).with_role(Role::Barrier);
pub(super) const TIMBER: Brush = Brush::plain(Srgb(0x65482f));
pub(super) const IRON: Brush = Brush::plain(Srgb(0x3a3a3e));
pub(super) const DARKNESS: Brush = Brush::plain(Srgb(0x23262e));
pub(super) const LINEN: Brush = Brush::plain(Srgb(0xf0e6d0));
pub(super) const CRIMSON: Brush = Brush::plain(Srgb(0xb82e2e));
pub(super) const GOLD: Brush = Brush::plain(Srgb(0xecbe48));
