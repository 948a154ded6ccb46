//! The parts of glTF's JSON that are read, as they are written: no index or count here can be trusted.
//!
//! The `gltf` crate's types refuse files that viewers show, such as one with a channel that has no target node.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Result, fault};

/// Declares JSON objects whose fields may all be left out.
macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$attribute])* pub(super) $field: $type,)*
        }
    )*};
}

/// The accessor of each attribute, by a name such as `POSITION`.
pub(super) type Attributes = BTreeMap<String, usize>;

objects! {
    Root {
        extensions_required: Vec<String>,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        animations: Vec<Animation>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        asset: Asset,
        extensions: Value,
    }
    Asset {
        version: String,
    }
    Scene {
        nodes: Vec<usize>,
    }
    Node {
        name: Option<String>,
        children: Vec<usize>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f32>>,
        extras: Value,
        extensions: NodeExtensions,
    }
    NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Option<Instancing>,
        #[serde(rename = "KHR_lights_punctual")]
        light: Option<Value>,
    }
    Light {
        #[serde(rename = "type")]
        kind: String,
        color: Option<[f32; 3]>,
        intensity: Option<f32>,
        range: Option<f32>,
        spot: Spot,
    }
    Spot {
        inner_cone_angle: f32,
        outer_cone_angle: Option<f32>,
    }
    Instancing {
        attributes: Attributes,
    }
    Skin {
        joints: Vec<usize>,
        inverse_bind_matrices: Option<usize>,
    }
}

objects! {
    Mesh {
        name: Option<String>,
        primitives: Vec<Primitive>,
        weights: Option<Vec<f32>>,
        extras: Value,
    }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        extras: Value,
        extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Draco>,
    }
    Draco {
        buffer_view: usize,
        attributes: BTreeMap<String, u32>,
    }
}

objects! {
    Animation {
        name: Option<String>,
        channels: Vec<Channel>,
        samplers: Vec<Keys>,
    }
    Channel {
        sampler: usize,
        target: Target,
    }
    Target {
        node: Option<usize>,
        path: String,
    }
    Keys {
        input: usize,
        output: usize,
        interpolation: Option<String>,
    }
}

objects! {
    Material {
        name: Option<String>,
        pbr_metallic_roughness: MetallicRoughness,
        emissive_factor: [f32; 3],
        emissive_texture: Option<TextureUse>,
        normal_texture: Option<TextureUse>,
        occlusion_texture: Option<TextureUse>,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extras: Value,
        extensions: MaterialExtensions,
    }
    MetallicRoughness {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<TextureUse>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
        metallic_roughness_texture: Option<TextureUse>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<Value>,
        #[serde(rename = "KHR_materials_transmission")]
        transmission: Value,
        #[serde(rename = "KHR_materials_emissive_strength")]
        emissive_strength: Value,
        #[serde(rename = "KHR_materials_specular")]
        specular: Value,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        specular_glossiness: Option<SpecularGlossiness>,
    }
    SpecularGlossiness {
        diffuse_factor: Option<[f32; 4]>,
        diffuse_texture: Option<TextureUse>,
    }
    TextureUse {
        index: usize,
        tex_coord: usize,
        scale: Option<f32>,
        strength: Option<f32>,
        extensions: TextureUseExtensions,
    }
    TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: Option<TextureTransform>,
    }
    TextureTransform {
        offset: [f32; 2],
        rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<usize>,
    }
    Texture {
        source: Option<usize>,
        sampler: Option<usize>,
        extensions: TextureExtensions,
    }
    TextureExtensions {
        #[serde(rename = "EXT_texture_webp")]
        webp: Option<OtherSource>,
    }
    OtherSource {
        source: usize,
    }
    Sampler {
        mag_filter: u32,
        wrap_s: u32,
        wrap_t: u32,
    }
    Image {
        uri: Option<String>,
        buffer_view: Option<usize>,
    }
}

objects! {
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")]
        shape: String,
        sparse: Option<Sparse>,
    }
    Sparse {
        count: usize,
        indices: SparseList,
        values: SparseList,
    }
    SparseList {
        buffer_view: usize,
        byte_offset: usize,
        component_type: u32,
    }
    BufferView {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
        extensions: BufferViewExtensions,
    }
    BufferViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Meshopt>,
    }
    Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    Buffer {
        uri: Option<String>,
    }
}

/// Follows an index from the file into one of its lists.
pub(super) fn item<'a, T>(list: &'a [T], kind: &str, index: usize) -> Result<&'a T> {
    list.get(index).ok_or_else(|| fault!("it uses {kind} {index}, but there are {}", list.len()))
}

/// A value under `throng` in an object's extras. Blender writes a flat custom property, `throng.solid`, more easily
/// than a nested one.
pub(super) fn extra<'a>(extras: &'a Value, name: &str) -> Option<&'a Value> {
    extras["throng"].get(name).or_else(|| extras.get(format!("throng.{name}")))
}

/// An [`extra`] that is on or off. Older versions of Blender have only numbers for that.
pub(super) fn switch(extras: &Value, name: &str) -> Option<bool> {
    let value = extra(extras, name)?;
    value.as_bool().or(value.as_f64().map(|number| number != 0.0))
}
