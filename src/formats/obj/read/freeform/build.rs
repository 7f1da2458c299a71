//! Turns an element as written into splines, or says what is wrong with it.

use std::sync::Arc;

use glam::{DVec4, Vec3};

use super::knots::{Repair, fit, fit_grid};
use super::reader::Element;
use super::statement::{Shape, Type};
use crate::formats::common::limits::{BEZIER_POINTS, CONTROL_POINTS};
use crate::mesh::freeform::{Basis, Kind, Loop, MAX_DEGREE, Spline, Stretch, TrimmedSurface};
use crate::model::Model;

/// What is wrong, worded to follow the element's noun.
pub(super) type Outcome<T> = Result<T, String>;

/// A `curv2`, and whether its parameters had to be made up, so that no range can refer to them.
pub(super) type TrimCurve = (Arc<Spline>, bool);

pub(super) struct Builder<'a> {
    element: &'a Element,
    model: &'a Model,
    /// The index and weight of each `v` whose weight is not 1.
    weights: &'a [(usize, f64)],
    /// Each repair and its line, worded to follow the element's noun.
    pub repairs: Vec<(u64, String)>,
    pub control_net: Vec<[u32; 2]>,
    has_own_knots: bool,
}

impl<'a> Builder<'a> {
    pub fn new(element: &'a Element, model: &'a Model, weights: &'a [(usize, f64)]) -> Self {
        Self { element, model, weights, repairs: Vec::new(), control_net: Vec::new(), has_own_knots: true }
    }

    pub fn trim_curve(&mut self) -> Outcome<TrimCurve> {
        let bases = self.bases()?;
        Ok((self.shape(&bases)?.into(), !self.has_own_knots))
    }

    pub fn curve(&mut self) -> Outcome<(Spline, [f64; 2])> {
        let bases = self.bases()?;
        let curve = self.shape(&bases)?;
        let range = self.range(self.element.ranges.first(), curve.domain(0), self.element.place.line)?;
        Ok((curve, range))
    }

    /// `trim_curves` has `None` for each that is unusable.
    pub fn surface(&mut self, trim_curves: &[Option<TrimCurve>]) -> Outcome<TrimmedSurface> {
        let (element, model, bases) = (self.element, self.model, self.bases()?);
        let shape = self.shape(&bases)?;
        let mut range = |at| self.range(element.ranges.get(at), shape.domain(at), element.place.line);
        let ranges = [range(0)?, range(1)?].map(|[from, to]| [from.min(to), from.max(to)]);
        let texcoord = |at: usize| model.texcoords.get(at).map(|it| it.extend(0.0));
        let texcoords = self.attribute(&bases, 1, "texture coordinate", texcoord);
        let normals = self.attribute(&bases, 2, "normal", |at| model.normals.get(at).copied());

        let mut loops = Vec::new();
        for written in &element.loops {
            let mut stretches = Vec::<Stretch>::new();
            let has_length = written.stretches.iter().any(|(range, _)| range[0] != range[1]);
            for (range, index) in &written.stretches {
                if has_length && range[0] == range[1] {
                    let repair =
                        format!("has the empty parameter range {0} to {0} in a loop; it is left out", range[0]);
                    self.repairs.push((written.line, repair));
                    continue;
                }
                let found = resolve(*index, element.trim_curves_before).and_then(|at| trim_curves.get(at)?.as_ref());
                let (curve, is_made_up) = found.ok_or_else(|| {
                    format!("uses trimming curve {index} on line {}, which is missing or damaged", written.line)
                })?;
                if *is_made_up && stretches.last().is_some_and(|last| Arc::ptr_eq(&last.curve, curve)) {
                    continue;
                }
                let [low, high] = curve.domain(0);
                let whole = if range[0] > range[1] { [high, low] } else { [low, high] };
                let range = if *is_made_up { whole } else { self.range(Some(range), [low, high], written.line)? };
                stretches.push(Stretch { curve: curve.clone(), range });
            }
            loops.push(Loop { stretches, is_hole: written.is_hole });
        }
        Ok(TrimmedSurface { shape, texcoords, normals, ranges, loops })
    }

    fn bases(&mut self) -> Outcome<[Basis; 2]> {
        let Element { shape, controls, ranges, knots, .. } = self.element;
        if controls.len() > CONTROL_POINTS {
            return Err(format!("has more than {CONTROL_POINTS} control points"));
        }
        let stand_in = |at: usize| match ranges.get(at) {
            Some(&[from, to]) if from != to => [from.min(to), from.max(to)],
            _ => [0.0, 1.0],
        };
        let (count, [u, v]) = (controls.len(), [0, 1].map(|direction| knots[direction].len()));
        let fits = if *shape == Shape::Surface {
            let written = [self.written_basis(0)?, self.written_basis(1)?];
            fit_grid(&written, count, [stand_in(0), stand_in(1)]).ok_or_else(|| {
                let [p, q] = written.map(|basis| basis.degree);
                format!(
                    "has {count} control points, which do not fit degrees {p} and {q} with {u} and {v} 'parm' values"
                )
            })?
        } else {
            let written = self.written_basis(0)?;
            let fitted = fit(&written, count, stand_in(0)).ok_or_else(|| {
                format!("has {count} control points, which do not fit degree {} with {u} 'parm' values", written.degree)
            })?;
            [fitted, (Repair::None, Basis::constant())]
        };
        for (((repair, basis), name), given) in fits.iter().zip(["u", "v"]).zip([u, v]) {
            let remedy = match repair {
                Repair::None => continue,
                Repair::Ends => "the first and last are repeated as needed",
                Repair::Spread => "they are spread evenly over its range",
            };
            self.has_own_knots &= given >= 2 && *repair != Repair::Spread;
            let needed = basis.knots.len();
            let fault = if given == needed { "that span no range".into() } else { format!("where {needed} belong") };
            self.repair(format!("has {given} 'parm {name}' values {fault}; {remedy}"));
        }
        let bases = fits.map(|(_, basis)| basis);
        if bases.iter().any(|basis| basis.breaks().len() < 2) {
            return Err("has 'parm' values that span no range".into());
        }
        if bases.iter().map(|basis| (basis.breaks().len() - 1) * (basis.degree + 1)).product::<usize>() > BEZIER_POINTS
        {
            return Err(format!("has more than {BEZIER_POINTS} control points as Bézier segments"));
        }
        Ok(bases)
    }

    fn written_basis(&mut self, direction: usize) -> Outcome<Basis> {
        let (settings, name) = (&self.element.settings, ["u", "v"][direction]);
        let kind = settings.kind.ok_or("has no usable 'cstype' before it")?;
        let degree = match (settings.degrees.get(direction), settings.degrees.first()) {
            _ if kind == Type::Cardinal => 3,
            (Some(&degree), _) => degree,
            (None, Some(&degree)) => {
                self.repair("has a degree for u only; v gets the same".into());
                degree
            }
            (None, None) => return Err("has no usable 'deg' before it".into()),
        };
        if !(1..=MAX_DEGREE as i64).contains(&degree) {
            return Err(format!("has degree {degree}, which is not from 1 to {MAX_DEGREE}"));
        }
        let (degree, knots) = (degree as usize, self.element.knots[direction].clone());
        let kind = match kind {
            Type::Bezier => Kind::Bezier,
            Type::BSpline => Kind::BSpline,
            Type::Cardinal => Kind::Cardinal,
            Type::Taylor => Kind::Taylor,
            Type::Matrix => {
                let (coefficients, needed) = (settings.matrices[direction].clone(), (degree + 1).pow(2));
                if coefficients.len() != needed {
                    return Err(format!("has {} 'bmat {name}' values where {needed} belong", coefficients.len()));
                }
                let step = settings.steps.get(direction).or(settings.steps.first());
                let step = step.filter(|step| (1..=CONTROL_POINTS as i64).contains(step));
                Kind::Matrix { coefficients, step: *step.ok_or("has no usable 'step' before it")? as usize }
            }
        };
        if !knots.is_sorted() {
            return Err(format!("has 'parm {name}' values that fall"));
        }
        Ok(Basis { kind, degree, knots })
    }

    fn shape(&mut self, bases: &[Basis; 2]) -> Outcome<Spline> {
        let (element, model) = (self.element, self.model);
        let is_flat = element.shape == Shape::TrimCurve;
        let (list, before, noun) = match is_flat {
            true => (&model.parameters, element.place.counts[3], "parameter vertex"),
            false => (&model.positions, element.place.counts[0], "vertex"),
        };
        let find = |&(index, ..): &(i64, _, _)| {
            let found = resolve(index, before).filter(|&at| list.get(at).is_some_and(|point| !point.is_nan()));
            found.ok_or_else(|| format!("uses {noun} {index}, which is missing or damaged"))
        };
        let indices = element.controls.iter().map(find).collect::<Outcome<Vec<usize>>>()?;
        if !is_flat {
            let width = bases[0].control_count();
            let along = indices.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
            let edges = along.chain(indices.iter().zip(&indices[width..]));
            self.control_net = edges.map(|(&from, &to)| [from as u32, to as u32]).collect();
        }
        let control = |at: usize| {
            let point = list[at].as_dvec3();
            let weight = self.weights.binary_search_by_key(&at, |it| it.0).map_or(1.0, |found| self.weights[found].1);
            if is_flat { DVec4::new(point.x, point.y, 0.0, point.z) } else { (point + model.origin).extend(weight) }
        };
        Ok(Spline::new(bases, indices.into_iter().map(control), element.settings.is_rational))
    }

    /// The spline through the texture coordinates (list 1) or normals (2) of the control points. It has no weights.
    fn attribute(
        &mut self,
        bases: &[Basis; 2],
        list: usize,
        noun: &str,
        get: impl Fn(usize) -> Option<Vec3>,
    ) -> Option<Spline> {
        let indices = self.element.controls.iter().map(|&(_, texcoord, normal)| [texcoord, normal][list - 1]);
        indices.clone().flatten().find(|&index| index != 0)?;
        let value =
            |index: Option<i64>| get(resolve(index?, self.element.place.counts[list])?).filter(|it| !it.is_nan());
        let Some(values) = indices.map(value).collect::<Option<Vec<Vec3>>>() else {
            self.repair(format!("lacks a usable {noun} at some control point; it gets those of its own shape"));
            return None;
        };
        Some(Spline::new(bases, values.into_iter().map(|value| value.as_dvec3().extend(1.0)), false))
    }

    /// The part of a written range that is within a domain.
    fn range(&mut self, written: Option<&[f64; 2]>, domain: [f64; 2], line: u64) -> Outcome<[f64; 2]> {
        let Some(&[from, to]) = written else { return Ok(domain) };
        let [low, high] = domain;
        if from == to {
            self.repairs.push((line, format!("has the empty parameter range {from} to {to}; {low} to {high} is used")));
            return Ok(domain);
        }
        let within = [from, to].map(|end| end.clamp(low, high));
        if within[0] == within[1] {
            return Err(format!(
                "has the range {from} to {to} on line {line}, outside its parameters, {low} to {high}"
            ));
        }
        Ok(within)
    }

    fn repair(&mut self, message: String) {
        self.repairs.push((self.element.place.line, message));
    }
}

/// The place in a list of an index as written, when `before` entries precede the statement.
fn resolve(index: i64, before: usize) -> Option<usize> {
    usize::try_from(if index < 0 { before as i64 + index } else { index - 1 }).ok()
}
