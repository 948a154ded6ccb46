/// How a surface looks, after glTF's metallic-roughness model. The default is matt, opaque white.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// What its author called it; may be empty.
    pub name: String,
    /// Linear red, green, blue and alpha. Multiplies the texture and the vertex colours.
    pub base_color: [f32; 4],
    /// An index into the textures of the character or level.
    pub texture: Option<usize>,
    /// What alpha does.
    pub alpha: AlphaMode,
    /// Whether the backs of triangles are drawn too.
    pub double_sided: bool,
    /// Whether it takes the tint of the character that wears it.
    pub tinted: bool,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
    /// From 0 (paint, cloth, stone) to 1 (bare metal).
    pub metallic: f32,
    /// From 0 (a mirror) to 1 (matt).
    pub roughness: f32,
    /// The light that it gives off, in linear red, green and blue.
    pub emissive: [f32; 3],
    /// How much it reflects where it is not metal: 0 is nothing, 1 is glTF's 4%.
    pub specular: f32,
    /// Whether its flat faces show the level mirrored.
    pub mirror: bool,
    /// A linear texture of normals in tangent space, as in glTF. Tangents follow from the mesh's `uvs`.
    pub normal_texture: Option<usize>,
    /// Multiplies the x and y of the normal texture's normals.
    pub normal_scale: f32,
    /// A linear texture whose green multiplies `roughness` and whose blue multiplies `metallic`.
    pub metallic_roughness_texture: Option<usize>,
    /// An sRGB texture that multiplies `emissive`.
    pub emissive_texture: Option<usize>,
    /// A linear texture whose red is the share of ambient light that reaches the surface.
    pub occlusion_texture: Option<usize>,
    /// How much the occlusion texture counts, from 0 to 1.
    pub occlusion_strength: f32,
}

impl Material {
    /// A matt, opaque material of one linear colour.
    pub fn plain(base_color: [f32; 4]) -> Self {
        Self {
            name: String::new(),
            base_color,
            texture: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            tinted: false,
            unlit: false,
            metallic: 0.0,
            roughness: 1.0,
            emissive: [0.0; 3],
            specular: 0.0,
            mirror: false,
            normal_texture: None,
            normal_scale: 1.0,
            metallic_roughness_texture: None,
            emissive_texture: None,
            occlusion_texture: None,
            occlusion_strength: 1.0,
        }
    }

    /// Its textures: base colour, normal, metallic-roughness, emissive and occlusion.
    #[doc(hidden)]
    pub fn textures(&self) -> [Option<usize>; 5] {
        [
            self.texture,
            self.normal_texture,
            self.metallic_roughness_texture,
            self.emissive_texture,
            self.occlusion_texture,
        ]
    }

    /// The same as [`textures`](Self::textures), to renumber or clear.
    #[doc(hidden)]
    pub fn textures_mut(&mut self) -> [&mut Option<usize>; 5] {
        [
            &mut self.texture,
            &mut self.normal_texture,
            &mut self.metallic_roughness_texture,
            &mut self.emissive_texture,
            &mut self.occlusion_texture,
        ]
    }

    pub(crate) fn check(&self, texture_count: usize) -> Result<(), String> {
        if let Some(texture) = self.textures().into_iter().flatten().find(|&texture| texture >= texture_count) {
            return Err(format!("it uses texture {texture}, but there are {texture_count}"));
        }
        let cutoff = if let AlphaMode::Mask { cutoff } = self.alpha { cutoff } else { 0.0 };
        let factors =
            [self.metallic, self.roughness, self.specular, self.normal_scale, self.occlusion_strength, cutoff];
        let numbers = [&self.base_color[..], &self.emissive, &factors];
        if !numbers.into_iter().flatten().all(|number| number.is_finite()) {
            return Err("a colour or a factor is not a finite number".to_owned());
        }
        Ok(())
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::plain([1.0; 4])
    }
}

/// What a material's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// Cuts holes, as in leaves and fences.
    Mask {
        /// The alpha below which nothing is drawn.
        cutoff: f32,
    },
    /// Mixes the surface with what is behind it, as glass does.
    Blend,
}
