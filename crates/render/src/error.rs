use throng_math::OutOfRange;
use throng_model::ModelError;

/// Why something couldn't be loaded or drawn.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// This machine has nothing to draw with.
    #[error(
        "no usable graphics adapter was found; install a Vulkan, Metal or DirectX 12 driver (with no GPU, the Debian \
         packages mesa-vulkan-drivers and libvulkan1 draw in software). The search ended with: {0}"
    )]
    NoAdapter(String),
    /// The device is gone, with all that was loaded on it. Make a new [`Gpu`](crate::Gpu) and load again.
    #[error("the graphics device was lost ({0}); its driver may have been reset or updated, so start again")]
    DeviceLost(String),
    /// The device refused a command, or ran out of memory.
    #[error("the graphics device reported an error: {0}")]
    Device(String),
    /// A picture has no pixels, or more than the device can draw.
    #[error("can't draw a picture of {width}x{height}; each side must be from 1 to {limit} pixels")]
    PictureSize {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
        /// The longest side that the device draws.
        limit: u32,
    },
    /// Something that can't be split doesn't fit in one of the device's buffers.
    #[error("{what} take {bytes} bytes, but the graphics device holds at most {limit} in one buffer; use fewer")]
    TooLarge {
        /// What was being stored.
        what: &'static str,
        /// Its size.
        bytes: u64,
        /// The most that fits.
        limit: u64,
    },
    /// The parts of a level or a character don't agree with one another.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// A camera, a light, a pose or a target makes no sense.
    #[error("{0}")]
    Invalid(String),
}
