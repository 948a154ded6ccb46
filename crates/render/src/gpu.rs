use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use crate::RenderError;

/// A graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Why the device was lost, once it has been.
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the fastest adapter, for drawing pictures with no display. `WGPU_BACKEND` narrows the search.
    pub fn headless() -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::open(&instance, None).map(|(gpu, _)| gpu)
    }

    /// What the adapter calls itself.
    pub fn adapter_name(&self) -> String {
        self.device.adapter_info().name
    }

    /// Whether it draws on the CPU, where every pixel and sample is dear.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(Self, wgpu::Adapter), RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, compatible_surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|cause| RenderError::NoAdapter(cause.to_string()))?;

        let unfit = |cause: &dyn Display| RenderError::NoAdapter(format!("{}: {cause}", adapter.get_info().name));
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
            return Err(unfit(&"its vertex shaders can't read storage buffers, which skinning needs"));
        }
        let required_limits = limits_within(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { label: Some("throng"), required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| unfit(&cause))?;
        Ok((Self::watching(device, queue), adapter))
    }

    pub(crate) fn watching(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let loss = Arc::new(OnceLock::new());
        let report = Arc::clone(&loss);
        device.set_device_lost_callback(move |reason, message| {
            report.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Self { device, queue, loss }
    }

    /// Runs commands, and returns as errors what wgpu would otherwise panic over or keep quiet about.
    pub(crate) fn checked<T>(&self, commands: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};

        self.check_alive()?;
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let outcome = commands();
        let errors = scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop()));
        let gravest = errors.fold(None, Option::or);
        self.check_alive()?;
        gravest.map_or(outcome, |error| Err(RenderError::Device(error.to_string())))
    }

    /// A bind group whose bindings are numbered in order.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn check_alive(&self) -> Result<(), RenderError> {
        self.loss.get().map_or(Ok(()), |cause| Err(RenderError::DeviceLost(cause.clone())))
    }
}

/// WebGPU's defaults, or less where an older adapter has less, which is mostly of things that drawing doesn't use.
/// Larger pictures and levels are welcome where it takes them.
fn limits_within(offered: wgpu::Limits) -> wgpu::Limits {
    let modest = wgpu::Limits::default().or_worse_values_from(&offered);
    wgpu::Limits { max_buffer_size: offered.max_buffer_size, ..modest.using_resolution(offered) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_adapter_is_asked_for_no_more_than_it_has() {
        let old = wgpu::Limits::downlevel_defaults();
        assert!(limits_within(old.clone()).check_limits(&old));
    }
}
