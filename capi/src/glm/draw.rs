//! `glmDraw`, through the program's own OpenGL.
//!
//! It makes GLM's own calls, `glBegin` and all, and keeps nothing between them. So it works in any context and render
//! mode and inside a display list, and follows every edit that a program makes to its model.

use wavelist::glm::Mode;
use wavelist::glm::algorithms::{self, DrawCommand, VertexCall};

use crate::glm::gl::*;
use crate::glm::model::Model;

/// Draws all groups, or the one that is named.
pub fn draw(model: &Model, mode: Mode, only_group: Option<&[u8]>) {
    algorithms::draw(model, mode, only_group, |command| execute(model, command));
}

fn execute(model: &Model, command: DrawCommand<Model>) {
    match command {
        DrawCommand::ColorMaterial(true) => glEnable(COLOR_MATERIAL),
        DrawCommand::ColorMaterial(false) => glDisable(COLOR_MATERIAL),
        DrawCommand::Texturing(true) => {
            glEnable(TEXTURE_2D);
            glTexEnvi(TEXTURE_ENV, TEXTURE_ENV_MODE, MODULATE);
        }
        DrawCommand::Texturing(false) => glDisable(TEXTURE_2D),
        DrawCommand::TwoSided(is_on) => glLightModeli(LIGHT_MODEL_TWO_SIDE, is_on.into()),
        DrawCommand::Blending(true) => {
            glEnable(BLEND);
            glBlendFunc(SRC_ALPHA, ONE);
            glDepthMask(0);
        }
        DrawCommand::Blending(false) => {
            glDepthMask(1);
            glDisable(BLEND);
        }
        DrawCommand::Material(material) => {
            glMaterialfv(FRONT_AND_BACK, AMBIENT, &material.ambient);
            glMaterialfv(FRONT_AND_BACK, DIFFUSE, &material.diffuse);
            glMaterialfv(FRONT_AND_BACK, SPECULAR, &material.specular);
            glMaterialf(FRONT_AND_BACK, SHININESS, material.shininess);
        }
        DrawCommand::Color(color) => glColor3fv(&color),
        DrawCommand::PushTranslation([x, y, z]) => {
            glPushMatrix();
            glTranslatef(x, y, z);
        }
        DrawCommand::PopMatrix => glPopMatrix(),
        DrawCommand::BindTexture(index) => {
            glBindTexture(TEXTURE_2D, model.textures().get(index as usize).map_or(0, |texture| texture.id));
        }
        DrawCommand::Triangles(triangles) => {
            glBegin(TRIANGLES);
            triangles.send(|call| match call {
                VertexCall::Normal(normal) => glNormal3fv(normal),
                VertexCall::TexCoord(texcoord) => glTexCoord2fv(&texcoord),
                VertexCall::Vertex(position) => glVertex3fv(position),
            });
            glEnd();
        }
    }
}
