//! The records of what is drawn.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};
use throng_model::{AlphaMode, Level, Material, Mesh, Sampler, Texture, Wrap};

use super::convert;
use crate::FileError;

/// Of DEFLATE, from 0 to 10. Higher levels take several times as long, and save little on pictures.
const COMPRESSION: u8 = 2;

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct SurfacesRecord {
    meshes: Vec<MeshRecord>,
    materials: Vec<MaterialRecord>,
    textures: Vec<TextureRecord>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct MeshRecord {
    name: String,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
    triangles: Vec<[u32; 3]>,
    material: usize,
    solid: bool,
    occludes: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct MaterialRecord {
    name: String,
    base_color: [f32; 4],
    texture: Option<usize>,
    alpha: AlphaRecord,
    double_sided: bool,
    tinted: bool,
    unlit: bool,
    metallic: f32,
    roughness: f32,
    emissive: [f32; 3],
}

#[derive(PartialEq, Serialize, Deserialize)]
enum AlphaRecord {
    Opaque,
    Mask(f32),
    Blend,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct TextureRecord {
    size: [u32; 2],
    deflated_pixels: Vec<u8>,
    wrap: [WrapRecord; 2],
    pixelated: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum WrapRecord {
    Repeat,
    Mirror,
    Clamp,
}

impl SurfacesRecord {
    pub(super) fn of(level: &Level) -> Self {
        Self {
            meshes: level.meshes.iter().map(MeshRecord::of).collect(),
            materials: level.materials.iter().map(MaterialRecord::of).collect(),
            textures: level.textures.iter().map(TextureRecord::of).collect(),
        }
    }

    pub(super) fn restore(self) -> Result<Level, FileError> {
        let texture = |(index, record): (usize, &TextureRecord)| record.restore().ok_or(FileError::Texture(index));
        Ok(Level::new(
            self.meshes.into_iter().map(MeshRecord::restore).collect(),
            self.materials.into_iter().map(MaterialRecord::restore).collect(),
            self.textures.iter().enumerate().map(texture).collect::<Result<_, _>>()?,
        ))
    }
}

impl MeshRecord {
    fn of(mesh: &Mesh) -> Self {
        Self {
            name: mesh.name.clone(),
            positions: convert(&mesh.positions),
            normals: convert(&mesh.normals),
            uvs: mesh.uvs.clone(),
            colors: mesh.colors.clone(),
            triangles: mesh.triangles.clone(),
            material: mesh.material,
            solid: mesh.solid,
            occludes: mesh.occludes,
        }
    }

    fn restore(self) -> Mesh {
        let mut mesh = Mesh::default();
        (mesh.positions, mesh.normals) = (convert(&self.positions), convert(&self.normals));
        (mesh.name, mesh.uvs, mesh.colors, mesh.triangles) = (self.name, self.uvs, self.colors, self.triangles);
        (mesh.material, mesh.solid, mesh.occludes) = (self.material, self.solid, self.occludes);
        mesh
    }
}

impl MaterialRecord {
    fn of(material: &Material) -> Self {
        let Material { base_color, texture, double_sided, tinted, unlit, metallic, roughness, emissive, .. } =
            *material;
        let alpha = match material.alpha {
            AlphaMode::Opaque => AlphaRecord::Opaque,
            AlphaMode::Mask { cutoff } => AlphaRecord::Mask(cutoff),
            AlphaMode::Blend => AlphaRecord::Blend,
        };
        let name = material.name.clone();
        Self { name, base_color, texture, alpha, double_sided, tinted, unlit, metallic, roughness, emissive }
    }

    fn restore(self) -> Material {
        let mut material = Material::plain(self.base_color);
        material.alpha = match self.alpha {
            AlphaRecord::Opaque => AlphaMode::Opaque,
            AlphaRecord::Mask(cutoff) => AlphaMode::Mask { cutoff },
            AlphaRecord::Blend => AlphaMode::Blend,
        };
        (material.name, material.texture) = (self.name, self.texture);
        (material.double_sided, material.tinted, material.unlit) = (self.double_sided, self.tinted, self.unlit);
        (material.metallic, material.roughness, material.emissive) = (self.metallic, self.roughness, self.emissive);
        material
    }
}

impl TextureRecord {
    fn of(Texture { width, height, pixels, sampler }: &Texture) -> Self {
        let wrap = [sampler.wrap_u, sampler.wrap_v].map(|wrap| match wrap {
            Wrap::Repeat => WrapRecord::Repeat,
            Wrap::Mirror => WrapRecord::Mirror,
            Wrap::Clamp => WrapRecord::Clamp,
        });
        let deflated_pixels = compress_to_vec(pixels, COMPRESSION);
        Self { size: [*width, *height], deflated_pixels, wrap, pixelated: sampler.pixelated }
    }

    fn restore(&self) -> Option<Texture> {
        let [wrap_u, wrap_v] = self.wrap.map(|wrap| match wrap {
            WrapRecord::Repeat => Wrap::Repeat,
            WrapRecord::Mirror => Wrap::Mirror,
            WrapRecord::Clamp => Wrap::Clamp,
        });
        let [width, height] = self.size;
        let bytes = (width as usize).checked_mul(height as usize)?.checked_mul(4)?;
        let pixels = decompress_to_vec_with_limit(&self.deflated_pixels, bytes).ok()?;
        Some(Texture { width, height, pixels, sampler: Sampler { wrap_u, wrap_v, pixelated: self.pixelated } })
    }
}
