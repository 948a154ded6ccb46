//! The records of what is drawn.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};
use throng_model::{AlphaMode, DetailLevel, Level, Material, Mesh, Sampler, Texture, Wrap};

use super::convert;
use crate::FileError;

/// Of DEFLATE, from 0 to 10. Higher levels take several times as long, and save little on pictures.
const COMPRESSION: u8 = 2;

/// The most pixels in all textures, as in an import. DEFLATE packs a thousand bytes into one.
const MAX_PIXELS: u64 = 500_000_000;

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
    /// Triangles and an error each.
    detail_levels: Vec<(Vec<[u32; 3]>, f32)>,
    material: usize,
    solid: bool,
    occludes: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct MaterialRecord {
    name: String,
    base_color: [f32; 4],
    /// Base colour, normal, metallic-roughness, emissive and occlusion.
    textures: [Option<usize>; 5],
    alpha: AlphaRecord,
    double_sided: bool,
    tinted: bool,
    unlit: bool,
    metallic: f32,
    roughness: f32,
    emissive: [f32; 3],
    specular: f32,
    mirror: bool,
    normal_scale: f32,
    occlusion_strength: f32,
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
        let sizes = self.textures.iter().map(|record| u64::from(record.size[0]) * u64::from(record.size[1]));
        let pixels = sizes.fold(0, u64::saturating_add);
        if pixels > MAX_PIXELS {
            return Err(FileError::TooManyPixels { pixels, limit: MAX_PIXELS });
        }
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
            detail_levels: mesh.detail_levels.iter().map(|level| (level.triangles.clone(), level.error)).collect(),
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
        mesh.detail_levels =
            self.detail_levels.into_iter().map(|(triangles, error)| DetailLevel { triangles, error }).collect();
        mesh
    }
}

impl MaterialRecord {
    fn of(material: &Material) -> Self {
        let alpha = match material.alpha {
            AlphaMode::Opaque => AlphaRecord::Opaque,
            AlphaMode::Mask { cutoff } => AlphaRecord::Mask(cutoff),
            AlphaMode::Blend => AlphaRecord::Blend,
        };
        Self {
            name: material.name.clone(),
            base_color: material.base_color,
            textures: material.textures(),
            alpha,
            double_sided: material.double_sided,
            tinted: material.tinted,
            unlit: material.unlit,
            metallic: material.metallic,
            roughness: material.roughness,
            emissive: material.emissive,
            specular: material.specular,
            mirror: material.mirror,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
        }
    }

    fn restore(self) -> Material {
        let mut material = Material::plain(self.base_color);
        material.alpha = match self.alpha {
            AlphaRecord::Opaque => AlphaMode::Opaque,
            AlphaRecord::Mask(cutoff) => AlphaMode::Mask { cutoff },
            AlphaRecord::Blend => AlphaMode::Blend,
        };
        material.textures_mut().into_iter().zip(self.textures).for_each(|(slot, texture)| *slot = texture);
        (material.name, material.specular, material.mirror) = (self.name, self.specular, self.mirror);
        (material.normal_scale, material.occlusion_strength) = (self.normal_scale, self.occlusion_strength);
        (material.double_sided, material.tinted, material.unlit) = (self.double_sided, self.tinted, self.unlit);
        (material.metallic, material.roughness, material.emissive) = (self.metallic, self.roughness, self.emissive);
        material
    }
}

impl TextureRecord {
    fn of(Texture { width, height, pixels, sampler, .. }: &Texture) -> Self {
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
        let sampler = Sampler::default().with_wrap_u(wrap_u).with_wrap_v(wrap_v).with_pixelated(self.pixelated);
        Some(Texture::new(width, height, pixels).with_sampler(sampler))
    }
}
