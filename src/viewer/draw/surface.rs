//! The fronts and backs of a model's faces.

use crate::legacy::{Attribs, Capability, Context, Error, Face, Fog, FogMode};
use crate::render::CompiledModel;
use crate::viewer::view::choices::BackFaces;

const BACK_FACE_TINT: [f32; 4] = [1.0, 0.15, 0.6, 1.0];

/// Which of the faces are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Solid,
    Translucent,
}

/// `offset` has the faces step back, so that lines on them show. A model that `is_dense` is drawn in one go if it can be.
pub fn draw(
    gl: &mut Context,
    model: &CompiledModel,
    pass: Pass,
    back_faces: BackFaces,
    offset: f32,
    is_dense: bool,
) -> Result<(), Error> {
    let (both, fronts, backs) = (None, Some(Face::Back), Some(Face::Front));
    let culls: &[_] = match (back_faces, pass) {
        (BackFaces::Culled, _) => &[fronts],
        (BackFaces::Lit, _) if is_dense || pass == Pass::Translucent => &[both],
        (_, Pass::Solid) => &[fronts, backs],
        (_, Pass::Translucent) => &[backs, fronts],
    };
    for &culled in culls {
        // A back yields to a front in the same place, however the two are cut into triangles.
        let [factor, units] = if culled == backs { [offset + 0.1, offset + 8.0] } else { [offset; 2] };
        gl.push_attrib(Attribs::FOG | Attribs::POLYGON);
        gl.set_enabled(Capability::PolygonOffsetFill, units > 0.0);
        gl.polygon_offset(factor, units);
        gl.set_enabled(Capability::CullFace, culled.is_some());
        gl.cull_face(culled.unwrap_or(Face::Back));
        if culled == backs && back_faces == BackFaces::Tinted {
            // Fog that is equally thick at every depth tints any material, textured or not.
            gl.enable(Capability::Fog);
            let settings = [Fog::Mode(FogMode::Linear), Fog::Start(-6e5), Fog::End(4e5), Fog::Color(BACK_FACE_TINT)];
            for setting in settings {
                gl.fog(setting);
            }
        }
        gl.call_list(if pass == Pass::Solid { model.solid() } else { model.translucent() }).and(gl.pop_attrib())?;
    }
    Ok(())
}
