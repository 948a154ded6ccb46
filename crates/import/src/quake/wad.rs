//! Archives of textures: Quake's WAD2, whose palette is the game's, and Half-Life's WAD3, where each has its own.

use std::collections::BTreeMap;

use throng_model::Texture;

use crate::error::{Result, fault};
use crate::limits;

pub(super) const PALETTE_BYTES: usize = 256 * 3;
const ENTRY_BYTES: usize = 32;
/// In a texture whose name starts with a brace, this colour is a hole.
const HOLE: u8 = 255;

pub(super) struct Wad {
    bytes: Vec<u8>,
    /// Where each lump starts, by its name in lower case.
    lumps: BTreeMap<String, usize>,
}

impl Wad {
    pub(super) fn open(bytes: Vec<u8>) -> Result<Self> {
        if !bytes.starts_with(b"WAD2") && !bytes.starts_with(b"WAD3") {
            return Err(fault!("it is not a WAD2 or WAD3 archive"));
        }
        let directory = || bytes.get(word(&bytes, 8)?..)?.get(..word(&bytes, 4)?.checked_mul(ENTRY_BYTES)?);
        let directory = directory().ok_or_else(|| fault!("it is cut short"))?;
        let lumps = directory.chunks_exact(ENTRY_BYTES).filter_map(|entry| {
            let name = entry[16..].split(|&byte| byte == 0).next()?;
            Some((String::from_utf8_lossy(name).to_ascii_lowercase(), word(entry, 0)?))
        });
        Ok(Self { lumps: lumps.collect(), bytes })
    }

    pub(super) fn palette(&self) -> Option<&[u8]> {
        self.lump("palette")?.get(..PALETTE_BYTES)
    }

    /// `None` if it isn't there, is damaged, or needs the game's palette and has none.
    pub(super) fn texture(&self, name: &str, game_palette: Option<&[u8]>) -> Option<Texture> {
        let lump = self.lump(name)?;
        let (width, height) = (word(lump, 16)?, word(lump, 20)?);
        limits::TEXTURE_SIDE.check([width.max(height)]).ok()?;
        let indices = lump.get(word(lump, 24)?..)?.get(..width * height).filter(|indices| !indices.is_empty())?;
        // Its own palette follows the smallest mip level and a count of two bytes.
        let own_palette = || lump.get(word(lump, 36)?..)?.get(width * height / 64 + 2..);
        let palette = if self.bytes.starts_with(b"WAD3") { own_palette() } else { game_palette };
        let colors = palette?.get(..PALETTE_BYTES)?.as_chunks::<3>().0;
        let pixels = indices.iter().flat_map(|&index| {
            let [red, green, blue] = colors[usize::from(index)];
            if index == HOLE && name.starts_with('{') { [0; 4] } else { [red, green, blue, u8::MAX] }
        });
        Some(Texture::new(width as u32, height as u32, pixels.collect()))
    }

    fn lump(&self, name: &str) -> Option<&[u8]> {
        self.bytes.get(*self.lumps.get(name)?..)
    }
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
