//! Cuts up all the free-form elements of a file, side by side, and adds them to its model.

use super::build::{Builder, Outcome, TrimCurve};
use super::reader::Element;
use super::statement::Shape;
use crate::formats::common::error::{Fault, FaultLog};
use crate::formats::common::limits::FREEFORM_PIECES;
use crate::formats::obj::read::assemble::{Assembly, Event, Observer};
use crate::mesh::freeform::{Failure, MAX_ELEMENT_PIECES, Plan, Tolerance, TrimmedSurface};
use crate::model::Model;
use crate::parallel;

/// Elements are planned this many at a time, so that little work is done past the file's limit.
const BATCH: usize = 64;

/// `share` is the tolerance, as a share of the model's diagonal.
pub(crate) fn tessellate(assembly: &mut Assembly, model: &mut Model, share: f32, observe: Observer) {
    let Assembly { freeform, vertices, faults, .. } = assembly;
    freeform.finish(faults);
    if freeform.elements.is_empty() {
        return;
    }
    let size = model.bounds().map_or(0.0, |bounds| bounds.max().as_dvec3().distance(bounds.min().as_dvec3()));
    let tolerance = Tolerance::new(share.into(), size);
    let (trims, drawn): (Vec<&Element>, _) = freeform.elements.iter().partition(|it| it.shape == Shape::TrimCurve);
    let trim_curves: Vec<Option<TrimCurve>> = trims
        .into_iter()
        .map(|element| {
            let mut builder = Builder::new(element, model, &[]);
            let curve = (!element.is_damaged).then(|| builder.trim_curve())?;
            report(element, builder.repairs, curve, faults)
        })
        .collect();

    let drawn: Vec<&Element> = drawn.into_iter().filter(|element| !element.is_damaged).collect();
    let (mut room, mut meshes, mut lines, mut control_net) =
        (Some(FREEFORM_PIECES), Vec::new(), Vec::new(), Vec::new());
    for batch in drawn.chunks(BATCH) {
        let built = parallel::map(batch, |element| {
            let mut builder = Builder::new(element, model, &vertices.weights);
            let draft = room.map(|_| draft(element, &mut builder, &trim_curves, tolerance));
            (builder, draft)
        });
        let (mut builders, mut drafts): (Vec<_>, Vec<_>) = built.into_iter().unzip();
        // A surface that is sure to find no room is not planned.
        let mut likely_room = room;
        for draft in &mut drafts {
            if let Some(Ok(Draft::Surface(_, estimate))) = draft {
                likely_room = likely_room.and_then(|room| room.checked_sub(*estimate));
            }
            draft.take_if(|_| likely_room.is_none());
        }
        let planned = batch.iter().zip(&mut builders).zip(drafts);
        let mut plans: Vec<_> =
            parallel::map(planned, |((it, builder), draft)| Some(plan(it, builder, draft?, tolerance)));
        for plan in &mut plans {
            // Finding an element too large took as long as cutting one that just fits.
            let cost = |plan: &Planned| plan.as_ref().map_or_else(|(_, cost)| *cost, Plan::size);
            room = room.zip(plan.as_ref()).and_then(|(room, plan)| room.checked_sub(cost(plan)));
            plan.take_if(|_| room.is_none());
        }
        room = room.filter(|_| likely_room.is_some());
        let cut = |plan: Option<Planned>| match plan {
            Some(Ok(plan)) => plan.cut(tolerance).map_err(|failure| failure.to_string()),
            Some(Err((fault, _))) => Err(fault),
            None => Err(format!("would take the file past {FREEFORM_PIECES} free-form pieces at this tolerance")),
        };
        let outcomes = parallel::map(plans, cut);
        for ((element, builder), outcome) in batch.iter().zip(builders).zip(outcomes) {
            if let Some(mesh) = report(element, builder.repairs, outcome, faults) {
                meshes.push((element.place.attributes, mesh));
                lines.push(element.place.line);
                control_net.extend(builder.control_net);
            }
        }
    }
    model.control_net = control_net;
    let elements: Vec<_> = lines.into_iter().zip(model.add_meshes(meshes, tolerance)).collect();
    observe(Event::Tessellated { elements: &elements, vertices: model.positions.len() });
}

/// A plan; or a fault, and the pieces that it counts for.
type Planned = Result<Plan, (String, usize)>;

enum Draft {
    Curve,
    /// With about how many triangles it makes.
    Surface(Box<TrimmedSurface>, usize),
}

fn draft(
    element: &Element,
    builder: &mut Builder,
    trim_curves: &[Option<TrimCurve>],
    tolerance: Tolerance,
) -> Outcome<Draft> {
    if element.shape != Shape::Surface {
        return Ok(Draft::Curve);
    }
    let surface = builder.surface(trim_curves)?;
    let estimate = surface.estimate(tolerance).map_err(|failure| failure.to_string())?;
    Ok(Draft::Surface(surface.into(), estimate))
}

fn plan(element: &Element, builder: &mut Builder, draft: Outcome<Draft>, tolerance: Tolerance) -> Planned {
    let plan = draft.and_then(|draft| match draft {
        Draft::Surface(surface, _) => Ok(Plan::surface(*surface, tolerance)),
        Draft::Curve => builder.curve().map(|(curve, range)| Plan::curve(&curve, range, tolerance)),
    });
    let plan = plan.map_err(|fault| (fault, 0))?.map_err(|failure| {
        let is_large = matches!(failure, Failure::TooLarge | Failure::TooManyTrimPoints);
        (failure.to_string(), if is_large { MAX_ELEMENT_PIECES / 4 } else { 0 })
    })?;
    let gap = |at: usize| (element.loops[at].line, "has a loop that does not close; a straight line closes it".into());
    builder.repairs.extend(plan.open_loops().map(gap));
    Ok(plan)
}

fn report<T>(element: &Element, repairs: Vec<(u64, String)>, outcome: Outcome<T>, faults: &mut FaultLog) -> Option<T> {
    let noun = element.shape.noun();
    match &outcome {
        Ok(_) => repairs
            .iter()
            .for_each(|(line, repair)| faults.report(Fault::RepairedFreeform, *line, || format!("{noun} {repair}"))),
        Err(fault) => faults.report(Fault::SkippedFreeform, element.place.line, || format!("{noun} {fault}; skipped")),
    }
    outcome.ok()
}
