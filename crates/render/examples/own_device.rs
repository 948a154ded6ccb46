//! Draws into a texture of your own, on a wgpu device of your own, as a game with its own window or passes would.

#![expect(clippy::print_stdout, reason = "an example")]

use std::error::Error;

use throng_math::{Point3, Vector3};
use throng_model::{Level, Material, Mesh};
use throng_render::{Camera, Frame, Gpu, Lamp, RenderSettings, Renderer, View};

const SIZE: [u32; 2] = [320, 180];

fn main() -> Result<(), Box<dyn Error>> {
    // Any device will do: it needs no features, and WebGPU's default limits.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    // In a window, this is the surface's current texture.
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("my target"),
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Bgra8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });

    let mut renderer = Renderer::new(&Gpu::from_device(device.clone(), queue), RenderSettings::default())?;
    let corners = vec![Point3::new(-9.0, 0.0, 9.0), Point3::new(9.0, 0.0, 9.0), Point3::new(0.0, 0.0, -9.0)];
    let grass = Material::plain([0.1, 0.5, 0.1, 1.0]);
    renderer.set_level(&Level::new(vec![Mesh::new(corners, vec![[0, 1, 2]])], vec![grass], Vec::new()))?;

    let view = View::new(&Camera::isometric(Point3::origin(), 20.0), SIZE)?;
    let lamps = [Lamp::new(Point3::origin() + Vector3::y(), [2.0, 1.0, 0.3], 6.0)];
    let drawn = renderer.draw(&Frame::new(view).with_lamps(&lamps), &target)?;

    // The frame has been submitted. Passes of your own may follow it, on the same queue.
    device.poll(wgpu::PollType::wait_indefinitely())?;
    println!("{} drew {drawn:?}", adapter.get_info().name);
    Ok(())
}
