//! Gathers free-form statements, in file order, into elements that know all that was set for them.

use std::sync::Arc;

use super::statement::{Shape, Statement, Type};
use crate::formats::common::error::{Fault, FaultLog};
use crate::formats::common::number::WrittenCorner;
use crate::model::Attributes;

/// What `cstype`, `deg`, `step` and `bmat` have set. A damaged statement unsets its part.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub kind: Option<Type>,
    pub is_rational: bool,
    pub degrees: Vec<i64>,
    pub steps: Vec<i64>,
    pub matrices: [Arc<[f64]>; 2],
}

/// Where in the file a statement stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub line: u64,
    /// How many `v`, `vt`, `vn` and `vp` come before it.
    pub counts: [usize; 4],
    pub attributes: Attributes,
}

#[derive(Debug)]
pub(super) struct WrittenLoop {
    pub line: u64,
    pub is_hole: bool,
    pub stretches: Vec<([f64; 2], i64)>,
}

#[derive(Debug)]
pub(super) struct Element {
    pub shape: Shape,
    pub place: Place,
    pub settings: Settings,
    pub ranges: Vec<[f64; 2]>,
    pub controls: Vec<WrittenCorner>,
    pub knots: [Vec<f64>; 2],
    pub loops: Vec<WrittenLoop>,
    /// How many `curv2` come before it.
    pub trim_curves_before: usize,
    /// It has had its warning. It still takes its number, if it is a `curv2`.
    pub is_damaged: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Reader {
    pub(super) elements: Vec<Element>,
    settings: Settings,
    trim_curves: usize,
    /// Whether the last element still takes statements.
    is_open: bool,
}

impl Shape {
    pub(super) fn noun(self) -> &'static str {
        ["curve", "trimming curve", "surface"][self as usize]
    }
}

impl Reader {
    pub fn first_line(&self) -> Option<u64> {
        self.elements.first().map(|element| element.place.line)
    }

    pub fn read(&mut self, statement: Statement, place: Place, faults: &mut FaultLog) {
        let open = self.elements.last_mut().filter(|_| self.is_open);
        match (statement, open) {
            (Statement::Type { kind, is_rational }, _) => {
                (self.settings.kind, self.settings.is_rational) = (Some(kind), is_rational)
            }
            (Statement::Degrees(degrees), _) => self.settings.degrees = degrees,
            (Statement::Steps(steps), _) => self.settings.steps = steps,
            (Statement::Matrix(direction, values), _) => self.settings.matrices[direction] = values.into(),
            (Statement::Start { shape, ranges, controls }, _) => {
                let element = self.start(shape, place, faults);
                (element.ranges, element.controls) = (ranges, controls);
            }
            (Statement::Superseded { shape, kind, controls }, _) => {
                let element = self.start(shape, place, faults);
                let (first, last) = match (kind, shape) {
                    (Type::BSpline, _) => (-3, 4),
                    (_, Shape::Curve) => (0, controls.len() as i32 - 3),
                    _ => (0, 1),
                };
                element.settings = Settings { kind: Some(kind), degrees: vec![3, 3], ..Settings::default() };
                element.knots = [(); 2].map(|()| (first..=last).map(f64::from).collect());
                (element.controls, self.is_open) = (controls, false);
            }
            (Statement::Knots(direction, knots), Some(element)) => element.knots[direction] = knots,
            (Statement::Loop { is_hole, stretches }, Some(element)) if element.shape == Shape::Surface => {
                element.loops.push(WrittenLoop { line: place.line, is_hole, stretches });
            }
            (Statement::Knots(..) | Statement::Loop { .. }, _) => {
                let message = "this statement is outside any curve or surface that could take it; skipped";
                faults.report(Fault::SkippedFreeform, place.line, || message.into());
            }
            (Statement::End, _) => self.is_open = false,
            (Statement::Damaged { keyword, fault }, open) => {
                let mut skipped = "skipped";
                match (keyword, open) {
                    ("cstype", _) => self.settings.kind = None,
                    ("deg", _) => self.settings.degrees.clear(),
                    ("step", _) => self.settings.steps.clear(),
                    ("bmat", _) => self.settings.matrices = Default::default(),
                    ("curv", _) => self.start(Shape::Curve, place, faults).is_damaged = true,
                    ("curv2", _) => self.start(Shape::TrimCurve, place, faults).is_damaged = true,
                    ("surf", _) => self.start(Shape::Surface, place, faults).is_damaged = true,
                    ("parm" | "trim" | "hole", Some(element)) => {
                        (element.is_damaged, skipped) = (true, "its element is skipped");
                    }
                    _ => {}
                }
                faults.report(Fault::SkippedFreeform, place.line, || format!("'{keyword}' {fault}; {skipped}"));
            }
        }
    }

    fn start(&mut self, shape: Shape, place: Place, faults: &mut FaultLog) -> &mut Element {
        self.finish(faults);
        let (settings, trim_curves_before) = (self.settings.clone(), self.trim_curves);
        self.trim_curves += usize::from(shape == Shape::TrimCurve);
        self.is_open = true;
        let (ranges, controls, knots, loops, is_damaged) = Default::default();
        self.elements.push_mut(Element {
            shape,
            place,
            settings,
            ranges,
            controls,
            knots,
            loops,
            trim_curves_before,
            is_damaged,
        })
    }

    /// Ends an element that is still open.
    pub(super) fn finish(&mut self, faults: &mut FaultLog) {
        if let Some(element) = self.elements.last().filter(|element| self.is_open && !element.is_damaged) {
            faults.report(Fault::RepairedFreeform, element.place.line, || {
                format!(
                    "{} has no 'end'; it is taken to end at the next element or with the file",
                    element.shape.noun()
                )
            });
        }
        self.is_open = false;
    }
}
