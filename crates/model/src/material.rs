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
        }
    }

    pub(crate) fn check(&self, texture_count: usize) -> Result<(), String> {
        if let Some(texture) = self.texture.filter(|&texture| texture >= texture_count) {
            return Err(format!("it uses texture {texture}, but there are {texture_count}"));
        }
        let cutoff = if let AlphaMode::Mask { cutoff } = self.alpha { cutoff } else { 0.0 };
        let numbers = [&self.base_color[..], &self.emissive, &[self.metallic, self.roughness, cutoff]];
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
