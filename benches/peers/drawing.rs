//! Frames through `legacy`, beside the driver's own display lists and `glBegin` in the same context.
#![allow(unsafe_code, reason = "the peer is raw OpenGL")]

use std::cell::{Cell, RefCell};
use std::path::Path;

use anyhow::{Context as _, Ok, Result, ensure};
use wavelist::bake::{self, Batch, Topology, bake, levels};
use wavelist::glam::camera::rh::proj::opengl;
use wavelist::glam::{Mat4, Vec3};
use wavelist::glow;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Capability, Context, DisplayList, Light, LightModel, MatrixMode, Primitive};
use wavelist::material::MaterialImages;
use wavelist::model::{Model, Normals};
use wavelist::render::{CompiledModel, Paint};
use wavelist::window::{Headless, Options, Sampling};

use crate::entry_points::{self as old, EntryPoints};
use crate::measure::{medians, name, row, timed};

/// The viewer's lens, from about the distance at which it frames a model that fits a unit sphere.
const FIELD_OF_VIEW: f32 = 30_f32.to_radians();
const DISTANCE: f32 = 3.2;

/// A context in which both sides draw with one light, from one camera.
struct Stage {
    headless: RefCell<Headless>,
    real: EntryPoints,
    modelview: Cell<Mat4>,
}

fn projection() -> Mat4 {
    opengl::perspective(FIELD_OF_VIEW, 16.0 / 9.0, 1.0, 6.0)
}

impl Stage {
    fn new(sampling: Sampling) -> Result<Self> {
        let mut headless = Headless::new(&Options::new())?;
        headless.set_sampling(sampling)?;
        let (real, gl) = (EntryPoints::load(&|name| headless.proc_address(name)), headless.gl());
        [Capability::DepthTest, Capability::Lighting, Capability::Normalize].into_iter().for_each(|it| gl.enable(it));
        gl.enable(Light::L0);
        gl.light_model(LightModel::TwoSide(true));
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_matrix(projection());
        gl.matrix_mode(MatrixMode::Modelview);
        gl.flush()?;
        // SAFETY: the flush has made the context current.
        unsafe {
            [old::LIGHTING, old::LIGHT0, old::NORMALIZE].into_iter().for_each(|it| (real.Enable)(it));
            (real.LightModelfv)(old::LIGHT_MODEL_TWO_SIDE, &1.0);
            (real.MatrixMode)(old::PROJECTION);
            (real.LoadMatrixf)(&projection().to_cols_array());
            (real.MatrixMode)(old::MODELVIEW);
        }
        Ok(Self { headless: headless.into(), real, modelview: Mat4::from_translation(Vec3::NEG_Z * DISTANCE).into() })
    }

    /// The time of a whole frame.
    fn frame(&self, draw: impl FnOnce(&mut Context) -> Result<()>) -> Result<f64> {
        let mut headless = self.headless.borrow_mut();
        let gl = headless.gl();
        timed(|| {
            gl.clear(Buffers::COLOR | Buffers::DEPTH);
            gl.load_matrix(self.modelview.get());
            draw(gl)?;
            Ok(gl.finish()?)
        })
    }

    fn real_frame(&self, draw: impl FnOnce(&EntryPoints)) -> Result<f64> {
        self.frame(|gl| {
            gl.flush()?;
            // SAFETY: the flush has made the context current.
            unsafe { (self.real.LoadMatrixf)(&self.modelview.get().to_cols_array()) };
            draw(&self.real);
            Ok(())
        })
    }

    fn compile(&self, model: &Model, batches: &[Batch]) -> Result<DisplayList> {
        let (mut headless, images) = (self.headless.borrow_mut(), MaterialImages::default());
        Ok(CompiledModel::from_batches(headless.gl(), model, batches, &images, Paint::Current)?.whole().clone())
    }

    /// Makes the batch the driver's list 1.
    fn compile_real(&self, batch: &Batch) -> Result<f64> {
        // SAFETY: `real_frame` makes the context current.
        self.real_frame(|real| unsafe {
            (real.NewList)(1, old::COMPILE);
            (real.Begin)(glow::TRIANGLES);
            for &index in batch.indices() {
                (real.Normal3fv)(batch.normals()[index as usize].as_ref());
                (real.Vertex3fv)(batch.positions()[index as usize].as_ref());
            }
            (real.End)();
            (real.EndList)();
        })
    }

    fn call_real(&self) -> Result<f64> {
        // SAFETY: `real_frame` makes the context current.
        self.real_frame(|real| unsafe { (real.CallList)(1) })
    }

    fn call(&self, list: &DisplayList) -> Result<f64> {
        self.frame(|gl| Ok(gl.call_list(list)?))
    }

    fn picture(&self) -> Result<Image> {
        Ok(self.headless.borrow_mut().picture()?)
    }
}

/// A ratio means nothing unless both sides drew the same thing.
fn ensure_alike(one: &Image, other: &Image) -> Result<()> {
    let pairs = || one.pixels().iter().zip(other.pixels());
    let drawn = pairs().filter(|(one, _)| one[3] > 0).count();
    let differing = pairs().filter(|(one, other)| one[0].abs_diff(other[0]) > 40).count();
    ensure!(differing < drawn / 20, "the two sides differ in {differing} of {drawn} pixels");
    Ok(())
}

pub fn frames(file: &Path) -> Result<()> {
    let mut model = wavelist::obj::load(file)?.into_model();
    model.unitize();
    model.scale(2.0 / model.dimensions().length());
    let (stage, draft_stage) = (Stage::new(Sampling::Multi(4))?, Stage::new(Sampling::Multi(1))?);
    eprintln!("Drawing on {}", stage.headless.borrow_mut().gl().renderer());
    let pixel = 2.0 * (DISTANCE - 1.0) * (FIELD_OF_VIEW / 2.0).tan() / 720.0;
    for (shading, normals) in [("flat", Normals::Flat), ("smooth", Normals::smooth(Normals::DEFAULT_CREASE))] {
        let options = bake::Options::new().normals(normals).split_by_material(false).texcoords(false).colors(false);
        let plain = bake(&model, &options).into_iter().find(|batch| batch.topology() == Topology::Triangles);
        let plain = [plain.context("the model has no faces")?];
        stage.compile_real(&plain[0])?;
        let still = stage.compile(&model, &plain)?;
        let expected = stage.call_real().and_then(|_| stage.picture())?;
        ensure_alike(&expected, &stage.call(&still).and_then(|_| stage.picture())?)?;

        // What the viewer draws while the model moves.
        let full = [bake(&model, &options.implicit_flat_normals(true))[0].reordered()];
        let levels = levels(&full);
        let level = levels.iter().rfind(|level| level.error() <= pixel).map_or(&full[..], |level| level.batches());
        let draft = draft_stage.compile(&model, level)?;

        let mut turn_and_call_real = || {
            let turned = stage.modelview.get() * Mat4::from_rotation_y(0.1);
            [&stage, &draft_stage].iter().for_each(|stage| stage.modelview.set(turned));
            stage.call_real()
        };
        let [real, still, draft] =
            medians(11, [&mut turn_and_call_real, &mut || stage.call(&still), &mut || draft_stage.call(&draft)])?;
        let (name, triangles) = (name(file), level[0].indices().len() / 3);
        row(&format!("Still frame of `{name}`, {shading}"), "ms", still, ("`glCallList`", real));
        let less_work = format!("A draft of {triangles} triangles, with one sample");
        row(&less_work, "ms", draft, ("our still frame", still));
    }
    Ok(())
}

pub fn blocks() -> Result<()> {
    let stage = Stage::new(Sampling::Multi(1))?;
    let corner = |block: usize, step: Vec3| {
        Vec3::new((block % 400) as f32 - 200.0, (block / 400) as f32 - 125.0, 0.0) * 0.006 + step * 0.005
    };
    let quads: Vec<[Vec3; 4]> = (0..100_000)
        .map(|block| [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y].map(|step| corner(block, step)))
        .collect();
    let mut ours = || {
        stage.frame(|gl| {
            for &[a, b, c, d] in &quads {
                gl.begin(Primitive::Quads).normal(Vec3::Z).vertex(a).vertex(b).vertex(c).vertex(d);
            }
            Ok(())
        })
    };
    let mut real = || {
        // SAFETY: `real_frame` makes the context current.
        stage.real_frame(|real| unsafe {
            for quad in &quads {
                (real.Begin)(glow::QUADS);
                (real.Normal3fv)(Vec3::Z.as_ref());
                quad.iter().for_each(|corner| (real.Vertex3fv)(corner.as_ref()));
                (real.End)();
            }
        })
    };
    ensure_alike(&real().and_then(|_| stage.picture())?, &ours().and_then(|_| stage.picture())?)?;
    let [ours, real] = medians(31, [&mut ours, &mut real])?;
    row("100,000 blocks of one quad", "ms", ours, ("`glBegin`", real));
    Ok(())
}
