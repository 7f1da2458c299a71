//! A native window with its GL context, and the offscreen pictures that are drawn for it.

use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;

use super::error::no_driver;
use super::{Error, Options, Sampling, context};
use crate::gpu::{Device, Target};
use crate::legacy;

/// Fields drop in order, and the window must outlive its surface.
struct Native {
    context: PossiblyCurrentContext,
    surface: glutin::surface::Surface<WindowSurface>,
    window: Rc<winit::window::Window>,
}

/// Frames are drawn offscreen and copied to the window. That gives the same buffers and anti-aliasing on every
/// system, and lets an overlay change without the scene under it being drawn again.
pub(super) struct Surface {
    /// All of the window's size.
    targets: Vec<(Sampling, Rc<Target>)>,
    pub device: Rc<Device>,
    native: Rc<Native>,
}

impl Surface {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options) -> Result<Self, Error> {
        let [width, height] = options.size;
        let attributes = winit::window::Window::default_attributes().with_title(&options.title);
        let attributes = attributes.with_inner_size(LogicalSize::new(width.max(1), height.max(1)));
        let template = ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_depth_size(0).with_stencil_size(0);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, template.with_alpha_size(0), |configs| {
                // A window with an alpha channel would let the desktop show through.
                let plainest = configs.min_by_key(|it| (it.num_samples(), it.supports_transparency() == Some(true)));
                plainest.expect("glutin reports an error rather than an empty list")
            })
            .map_err(no_driver)?;
        let window = Rc::new(window.ok_or_else(|| no_driver("no window suits the driver"))?);
        let handle = window.window_handle().map_err(no_driver)?.as_raw();
        let surface_attributes = window.build_surface_attributes(Default::default()).map_err(no_driver)?;
        let display = config.display();
        // SAFETY: `Native` keeps the window for as long as the context and the surface.
        let (context, surface) = unsafe {
            let context =
                context::create(options.profile, Some(handle), |wanted| display.create_context(&config, wanted))?;
            (context, display.create_window_surface(&config, &surface_attributes).map_err(no_driver)?)
        };
        let context = context.make_current(&surface).map_err(no_driver)?;
        // Not every driver can wait for the display, and frames are right without it.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        let native = Rc::new(Native { context, surface, window });
        let owner = native.clone();
        let device = context::device(&display, move || owner.context.make_current(&owner.surface).is_ok())?;
        Ok(Self { targets: Vec::new(), device, native })
    }

    pub fn window(&self) -> &Rc<winit::window::Window> {
        &self.native.window
    }

    pub fn resize(&mut self) {
        self.targets.clear();
        self.native.window.resize_surface(&self.native.surface, &self.native.context);
    }

    pub fn target(&mut self, size: [u32; 2], sampling: Sampling) -> Result<Rc<Target>, legacy::Error> {
        if let Some((_, target)) = self.targets.iter().find(|(known, _)| *known == sampling) {
            return Ok(target.clone());
        }
        let target = Rc::new(Target::new(&self.device, size, sampling).map_err(legacy::Error::Driver)?);
        self.targets.push((sampling, target.clone()));
        Ok(target)
    }

    pub fn swap(&self) -> Result<(), legacy::Error> {
        self.native.window.pre_present_notify();
        self.native.surface.swap_buffers(&self.native.context).map_err(|error| legacy::Error::Driver(error.to_string()))
    }
}
