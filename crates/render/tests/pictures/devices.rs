//! Drawing with the user's own device and target.

use throng_math::Affine;
use throng_model::Texture;
use throng_render::{Batch, Gpu, RenderError};
use wgpu::{TextureFormat, TextureUsages};

use crate::characters::{on_stage, puppet, shift};
use crate::studio::*;

fn own_device(required_limits: wgpu::Limits) -> Option<Gpu> {
    gpu()?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Some(Gpu::from_device(device, queue))
}

fn own_target(gpu: &Gpu, width: u32, format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
    gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height: 64, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

fn first_texel(gpu: &Gpu, texture: &wgpu::Texture) -> Vec<u8> {
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer =
        gpu.device().create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false });
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, Default::default());
    gpu.queue().submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    buffer.get_mapped_range(..).unwrap().to_vec()
}

#[test]
fn a_target_gets_srgb_values_whether_or_not_its_format_encodes_them() {
    let Some(gpu) = own_device(wgpu::Limits::default()) else { return };
    let mut renderer = renderer_on(&gpu);
    renderer.set_level(&level([(square([0.0, 0.0, STAGE], 99.0), paint([1.0, 0.216, 0.0]))], vec![])).unwrap();
    for format in [TextureFormat::Bgra8Unorm, TextureFormat::Bgra8UnormSrgb] {
        let target = own_target(&gpu, 64, format, TextureUsages::RENDER_ATTACHMENT);
        renderer.draw(&frame(), &target).unwrap();
        assert_eq!(first_texel(&gpu, &target), [0, 128, 255, 255], "{format:?}");
    }
}

#[test]
fn an_unfit_target_is_an_error() {
    let Some(gpu) = gpu() else { return };
    let mut renderer = renderer_on(&gpu);
    let too_narrow = own_target(&gpu, 32, TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT);
    assert!(matches!(renderer.draw(&frame(), &too_narrow), Err(RenderError::Invalid(_))));
    let no_attachment = own_target(&gpu, 64, TextureFormat::Rgba8Unorm, TextureUsages::empty());
    assert!(matches!(renderer.draw(&frame(), &no_attachment), Err(RenderError::Device(_))));
    assert_eq!(outline(&shoot(&mut renderer, &frame())), None);
}

#[test]
fn a_crowd_past_the_buffer_limit_is_split_and_looks_the_same() {
    let Some(whole) = renderer() else { return };
    let seven_poses = wgpu::Limits { max_storage_buffer_binding_size: 1024, ..Default::default() };
    let split = renderer_on(&own_device(seven_poses).unwrap());
    let instances: Vec<_> = (0..30).map(|index| on_stage(index as f32 * 2.0 - 29.0, 0.0)).collect();
    let joints: Vec<_> =
        (0..30).flat_map(|index| [shift(0.0, index as f32), Affine::IDENTITY, Affine::IDENTITY]).collect();
    let [(expected, in_one), (picture, in_five)] = [whole, split].map(|mut renderer| {
        let id = renderer.add_character(&puppet([(square([0.0; 3], 2.0), paint(WHITE))], 3)).unwrap();
        renderer.capture(&frame().with_batches(&[Batch::new(id, &instances, &joints)])).unwrap()
    });
    assert_eq!(outline(&picture), Some([-30, -1, 30, 30]));
    assert_eq!(picture, expected);
    assert_eq!((in_five.characters, in_five.draw_calls), (30, in_one.draw_calls + 4));
}

#[test]
fn a_texture_past_the_limit_is_shrunk_and_a_level_past_it_refused() {
    let small = wgpu::Limits { max_texture_dimension_2d: 64, max_buffer_size: 1 << 20, ..Default::default() };
    let Some(gpu) = own_device(small) else { return };
    let mut renderer = renderer_on(&gpu);
    let mut wall = (square([0.0, 0.0, STAGE], 16.0), paint(WHITE));
    wall.1.texture = Some(0);
    let blue = || vec![Texture::new(300, 3, [0, 0, 255, 255].repeat(900))];
    renderer.set_level(&level([wall.clone()], blue())).unwrap();
    assert!(matches!(renderer.set_level(&level(vec![wall; 10_000], blue())), Err(RenderError::TooLarge { .. })));
    assert_color(&shoot(&mut renderer, &frame()), [0, 0], BLUE);
}

#[test]
fn a_lost_device_is_an_error_from_every_call() {
    let Some(gpu) = own_device(wgpu::Limits::default()) else { return };
    let mut renderer = renderer_on(&gpu);
    let wall = [(square([0.0, 0.0, STAGE], 16.0), paint(WHITE))];
    gpu.device().destroy();
    assert!(matches!(renderer.capture(&frame()), Err(RenderError::DeviceLost(_))));
    assert!(matches!(renderer.set_level(&level(wall.clone(), vec![])), Err(RenderError::DeviceLost(_))));
    assert!(matches!(renderer.add_character(&puppet(wall, 1)), Err(RenderError::DeviceLost(_))));
}

#[test]
fn placements_past_the_buffer_limit_are_split_too() {
    let small =
        wgpu::Limits { max_buffer_size: 1 << 16, max_storage_buffer_binding_size: 1 << 16, ..Default::default() };
    let Some(gpu) = own_device(small) else { return };
    let mut renderer = renderer_on(&gpu);
    let id = renderer.add_character(&puppet([(square([0.0; 3], 1.0), paint(WHITE))], 1)).unwrap();
    let instances: Vec<_> =
        (0..4096).map(|index| on_stage((index % 64) as f32 - 31.5, (index / 64) as f32 - 31.5)).collect();
    let picture =
        shoot(&mut renderer, &frame().with_batches(&[Batch::new(id, &instances, &vec![Affine::IDENTITY; 4096])]));
    assert!(picture.pixels.iter().all(|&byte| byte == 255));
}
