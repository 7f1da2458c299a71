//! Drawing with no display, through EGL.

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use super::{Error, Options, Sampling};
use crate::gpu::{Device, Target};
use crate::image::Image;
use crate::legacy::{self, Context};

type Lookup = Box<dyn Fn(&CStr) -> *const c_void>;

/// A context that draws into a picture in memory. It needs a driver, but no X server and no GPU.
pub struct Headless {
    gl: Context,
    device: Rc<Device>,
    size: [u32; 2],
    lookup: Lookup,
}

impl Headless {
    /// A context on the first device that gives one, GPUs before software.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let (device, lookup) = open(options)?;
        let mut gl = Context::new(device.clone())?;
        let [width, height] = options.size;
        gl.viewport(0, 0, width, height);
        gl.scissor(0, 0, width, height);
        let mut headless = Self { gl, device, size: options.size, lookup };
        headless.set_sampling(options.sampling_for(&headless.gl))?;
        Ok(headless)
    }

    /// Starts a new picture with other anti-aliasing.
    pub fn set_sampling(&mut self, sampling: Sampling) -> Result<(), legacy::Error> {
        self.gl.flush()?;
        let target = Target::new(&self.device, self.size, sampling).map_err(legacy::Error::Driver);
        let replaced = target.map(|target| self.gl.target = Some(Rc::new(target)));
        self.gl.target.as_ref().inspect(|target| target.bind());
        replaced
    }

    /// The context to draw with.
    pub fn gl(&mut self) -> &mut Context {
        &mut self.gl
    }

    /// What has been drawn.
    pub fn picture(&mut self) -> Result<Image, legacy::Error> {
        self.gl.read_pixels(0, 0, self.size[0], self.size[1])
    }

    /// The address of an OpenGL function, for calls of your own. [`Context::flush`] makes the context ready for them.
    pub fn proc_address(&self, name: &CStr) -> *const c_void {
        (self.lookup)(name)
    }
}

#[cfg(not(target_vendor = "apple"))]
fn open(options: &Options) -> Result<(Rc<Device>, Lookup), Error> {
    use glutin::api::egl;
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::display::GlDisplay;

    use super::context;
    use super::error::no_driver;

    let open_on = |device: &egl::device::Device| -> Result<(Rc<Device>, Lookup), Error> {
        let template =
            ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: these calls are unsafe for the native handles that they can take, and none is given.
        let (display, context) = unsafe {
            let display = egl::display::Display::with_device(device, None).map_err(no_driver)?;
            let config = display.find_configs(template.build()).map_err(no_driver)?.next();
            let config = config.ok_or_else(|| no_driver("EGL offers no OpenGL configuration"))?;
            let context = context::create(options.profile, None, |wanted| display.create_context(&config, wanted))?;
            (display, context.make_current_surfaceless().map_err(no_driver)?)
        };
        let device = context::device(&display, move || context.make_current_surfaceless().is_ok())?;
        Ok((device, Box::new(move |name| display.get_proc_address(name))))
    };

    let mut devices: Vec<_> = egl::device::Device::query_devices().map_err(no_driver)?.collect();
    devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
    let mut failure = no_driver("EGL lists no device");
    for device in &devices {
        match open_on(device) {
            Ok(opened) => return Ok(opened),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

#[cfg(target_vendor = "apple")]
fn open(_: &Options) -> Result<(Rc<Device>, Lookup), Error> {
    Err(Error::NoDriver("drawing without a window needs EGL, which macOS lacks".into()))
}
