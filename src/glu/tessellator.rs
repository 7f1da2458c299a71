//! Fills any contours with triangles, by a constrained Delaunay triangulation.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use spade::handles::FixedVertexHandle;
use spade::{Point2, Triangulation};

use crate::legacy::{Block, Context, Error, Primitive, ensure};
use crate::mesh::geometry::regions::{Triangles, regions};

/// Each crossing costs a look at every edge.
const MAX_CROSSINGS: usize = 100_000;

/// Which places are inside, by how often the contours wind round them anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "GLU_TESS_WINDING_RULE")]
#[allow(missing_docs, reason = "each is the GLU constant of the same name")]
pub enum WindingRule {
    #[default]
    Odd,
    Nonzero,
    Positive,
    Negative,
    AbsGeqTwo,
}

/// Turns polygons that are concave, have holes or cross themselves into triangles.
///
/// ```
/// use wavelist::glam::DVec3;
/// use wavelist::glu::Tessellator;
///
/// // A bow tie, with a brightness at each corner.
/// let corners = [([0.0, 0.0], 0.0), ([2.0, 2.0], 1.0), ([2.0, 0.0], 1.0), ([0.0, 2.0], 0.0)];
/// let contour = corners.map(|([x, y], brightness)| (DVec3::new(x, y, 0.0), brightness));
/// let filled = Tessellator::new().tessellate([contour], |_, ends| ends.iter().map(|end| end.0 * end.1).sum())?;
/// assert_eq!(filled.triangles().len(), 2);
/// assert_eq!(filled.vertices()[4], (DVec3::new(1.0, 1.0, 0.0), 0.5));
/// # Ok::<(), wavelist::legacy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "gluNewTess", alias = "gluDeleteTess", alias = "gluTessProperty")]
#[must_use]
pub struct Tessellator {
    rule: WindingRule,
    normal: DVec3,
}

/// What is inside some contours. Each vertex has a position, and a `V` of the caller's.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "gluTessCallback")]
pub struct Tessellation<V> {
    vertices: Vec<(DVec3, V)>,
    triangles: Vec<[usize; 3]>,
    edge_flags: Vec<[bool; 3]>,
}

impl Tessellator {
    /// With the odd rule, in the plane that the contours lie in.
    pub fn new() -> Self {
        Self::default()
    }

    /// With another rule.
    pub fn winding_rule(self, rule: WindingRule) -> Self {
        Self { rule, ..self }
    }

    /// As seen against this direction. Without one, it is the side from which the contours' area is positive.
    #[doc(alias = "gluTessNormal")]
    pub fn normal(self, normal: impl Into<DVec3>) -> Self {
        Self { normal: normal.into(), ..self }
    }

    /// `combine` makes the data of a vertex where edges cross, from their four ends and weights that sum to 1.
    /// Of vertices in one place, the first is used.
    #[doc(alias = "gluTessBeginPolygon", alias = "gluTessEndPolygon", alias = "gluTessVertex")]
    #[doc(alias = "gluTessBeginContour", alias = "gluTessEndContour", alias = "GLU_TESS_COMBINE")]
    #[doc(alias = "gluBeginPolygon", alias = "gluNextContour", alias = "gluEndPolygon")]
    pub fn tessellate<V>(
        self,
        contours: impl IntoIterator<Item: IntoIterator<Item = (DVec3, V)>>,
        mut combine: impl FnMut(DVec3, [(&V, f32); 4]) -> V,
    ) -> Result<Tessellation<V>, Error> {
        let (mut vertices, mut edges) = (Vec::new(), Vec::new());
        for contour in contours {
            let first = vertices.len();
            vertices.extend(contour);
            edges.extend((first..vertices.len()).map(|at| [at, if at + 1 == vertices.len() { first } else { at + 1 }]));
        }
        let positions: Vec<DVec3> = vertices.iter().map(|vertex| vertex.0).collect();
        let places = flattened(&positions, &edges, self.normal);
        let mut mesh = Triangles::new();
        let insert = |place: &DVec2| mesh.insert(spade::mitigate_underflow(Point2::new(place.x, place.y)));
        let handles = places.iter().map(insert).collect::<Result<Vec<_>, _>>();
        let handles =
            handles.map_err(|_| Error::InvalidValue("a contour has a coordinate that is not finite, or huge"))?;
        let mut numbers = vec![0; mesh.num_vertices()];
        for (number, handle) in handles.iter().enumerate().rev() {
            numbers[handle.index()] = number;
        }
        for mut stops in stops_along(&edges, &places, &handles, &mut mesh)? {
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            stops.dedup_by_key(|stop| stop.1);
            for pair in stops.windows(2) {
                mesh.add_constraint_and_split(pair[0].1, pair[1].1, |place| place);
            }
        }
        // As in GLU's sweep, crossings come from the left, and each divides its edges for those after it.
        let crossings = mesh.vertices().skip(numbers.len());
        let mut crossings: Vec<_> = crossings.map(|it| (DVec2::from_array(it.position().into()), it.index())).collect();
        crossings.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.y.total_cmp(&b.0.y)));
        numbers.resize(mesh.num_vertices(), 0);
        let mut made: Vec<_> = edges.iter().map(|&[from, to]| vec![(0.0, from), (1.0, to)]).collect();
        for (place, handle) in crossings {
            numbers[handle] = vertices.len();
            let divided = |(edge, share): (usize, f64)| divide(&mut made[edge], share, vertices.len());
            let [[a, b], [c, d]] = edges_through(place, &places, &edges).map(divided);
            let ends = [a, b, c, d].map(|(end, weight)| (&vertices[end], weight / 2.0));
            let position = ends.iter().map(|(end, weight)| end.0 * weight).sum();
            let data = combine(position, ends.map(|(end, weight)| (&end.1, weight as f32)));
            vertices.push((position, data));
        }

        let kept = regions(&mesh).filter(|&(_, place)| self.keeps(winding(place, &places, &edges)));
        let faces: Vec<_> = kept.flat_map(|(faces, _)| faces).collect();
        let mut is_kept = vec![false; mesh.num_all_faces()];
        for face in faces.iter() {
            is_kept[face.index()] = true;
        }
        let (triangles, edge_flags) = faces
            .iter()
            .map(|face| {
                face.adjacent_edges().map(|edge| (numbers[edge.from().index()], !is_kept[edge.rev().face().index()]))
            })
            .map(|edges| (edges.map(|edge| edge.0), edges.map(|edge| edge.1)))
            .unzip();
        let mut filled = Tessellation { vertices, triangles, edge_flags };
        if edges.last().is_some_and(|&[_, first]| first == 0) {
            filled.prefer_fan(&places);
        }
        Ok(filled)
    }

    fn keeps(&self, winding: i32) -> bool {
        match self.rule {
            WindingRule::Odd => winding % 2 != 0,
            WindingRule::Nonzero => winding != 0,
            WindingRule::Positive => winding > 0,
            WindingRule::Negative => winding < 0,
            WindingRule::AbsGeqTwo => winding.abs() >= 2,
        }
    }
}

/// The positions without the coordinate that is nearest to the normal, so that the other two stay exact.
fn flattened(positions: &[DVec3], edges: &[[usize; 2]], given: DVec3) -> Vec<DVec2> {
    let Some(&origin) = positions.first() else { return Vec::new() };
    let areas = || edges.iter().map(|&[from, to]| (positions[from] - origin).cross(positions[to] - origin));
    let longest = |one: DVec3, other: DVec3| if other.length_squared() > one.length_squared() { other } else { one };
    // The areas of a figure of eight cancel, but any one of them gives its plane.
    let across = areas().fold(DVec3::ZERO, longest);
    let found = if areas().sum::<DVec3>().dot(across) < 0.0 { -across } else { across };
    let normal = if given == DVec3::ZERO { found } else { given };
    let axis = normal.abs().max_position();
    positions.iter().map(|it| DVec2::new(it[(axis + 1) % 3], it[(axis + 2) % 3] * normal[axis].signum())).collect()
}

/// For each edge, the vertices on it and how far along they are. Crossings are added to the mesh.
///
/// Left to itself, the mesh rounds each crossing anew, and goes astray where edges overlap or three meet.
fn stops_along(
    edges: &[[usize; 2]],
    places: &[DVec2],
    handles: &[FixedVertexHandle],
    mesh: &mut Triangles,
) -> Result<Vec<Vec<(f64, FixedVertexHandle)>>, Error> {
    const NEAR: f64 = 1e-10;
    let grain = NEAR * places.iter().map(|place| (place - places[0]).abs().max_element()).fold(0.0, f64::max);
    let key = |place: DVec2| ((place - places[0]) / grain).round().as_i64vec2().to_array();
    let mut known: BTreeMap<_, _> = places.iter().map(|&place| key(place)).zip(handles.iter().copied()).collect();
    let mut stops: Vec<_> = edges.iter().map(|&[from, to]| vec![(0.0, handles[from]), (1.0, handles[to])]).collect();
    let mut from_left: Vec<_> = edges.iter().map(|edge| edge.map(|end| places[end])).enumerate().collect();
    let left = |[from, to]: [DVec2; 2]| from.x.min(to.x);
    from_left.sort_by(|a, b| left(a.1).total_cmp(&left(b.1)));
    let mut meetings = 0;
    for (rank, &(one, [a, b])) in from_left.iter().enumerate() {
        for &(other, [c, d]) in from_left[rank + 1..].iter().take_while(|it| left(it.1) <= a.x.max(b.x)) {
            let shares = [d - c, b - a].map(|span| (c - a).perp_dot(span) / (b - a).perp_dot(d - c));
            if !shares.iter().all(|share| (-NEAR..=1.0 + NEAR).contains(share)) {
                continue;
            }
            meetings += 1;
            ensure(meetings <= edges.len() + MAX_CROSSINGS, "contours cross over 100,000 times")?;
            let place = a.lerp(b, shares[0]);
            let vertex = *known.entry(key(place)).or_insert_with(|| {
                mesh.insert(spade::mitigate_underflow(place.to_array().into())).unwrap_or(stops[one][0].1)
            });
            for (edge, share) in [one, other].into_iter().zip(shares) {
                stops[edge].push((share, vertex));
            }
        }
    }
    Ok(stops)
}

fn winding(place: DVec2, places: &[DVec2], edges: &[[usize; 2]]) -> i32 {
    let turn = |edge: &[usize; 2]| {
        let [from, to] = edge.map(|end| places[end] - place);
        let rise = i32::from(to.y > 0.0) - i32::from(from.y > 0.0);
        if from.perp_dot(to) * f64::from(rise) > 0.0 { rise } else { 0 }
    };
    edges.iter().map(turn).sum()
}

/// The two edges that are nearest to a place, and how far along each it is.
fn edges_through(place: DVec2, places: &[DVec2], edges: &[[usize; 2]]) -> [(usize, f64); 2] {
    let mut nearest = [(f64::INFINITY, (0, 0.0)); 2];
    for (edge, &[from, to]) in edges.iter().enumerate() {
        let span = places[to] - places[from];
        let share = ((place - places[from]).dot(span) / span.length_squared()).clamp(0.0, 1.0);
        let distance = place.distance(places[from] + span * share);
        if distance < nearest[1].0 {
            nearest[1] = (distance, (edge, share));
            nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    }
    nearest.map(|(_, found)| found)
}

/// Adds a vertex to those along an edge, and gives its two neighbours with their weights.
fn divide(stops: &mut Vec<(f64, usize)>, share: f64, vertex: usize) -> [(usize, f64); 2] {
    let at = stops.partition_point(|stop| stop.0 < share).clamp(1, stops.len() - 1);
    let [(low, before), (high, after)] = [stops[at - 1], stops[at]];
    stops.insert(at, (share, vertex));
    let weight = if high > low { (share - low) / (high - low) } else { 0.0 };
    [(before, 1.0 - weight), (after, weight)]
}

impl<V> Tessellation<V> {
    /// Cuts a single contour from its first vertex if it can be, as GLU does. The cuts show where colours vary.
    fn prefer_fan(&mut self, places: &[DVec2]) {
        let count = places.len();
        if self.vertices.len() != count || self.triangles.len() + 2 != count {
            return;
        }
        let turns = || places[1..].windows(2).map(|pair| (pair[0] - places[0]).perp_dot(pair[1] - places[0]));
        let is_clockwise = turns().all(|turn| turn < 0.0);
        if is_clockwise || turns().all(|turn| turn > 0.0) {
            let rim = |at: usize| if is_clockwise { count - at } else { at };
            self.triangles = (1..count - 1).map(|at| [0, rim(at), rim(at + 1)]).collect();
            self.edge_flags = (1..count - 1).map(|at| [at == 1, true, at + 2 == count]).collect();
        }
    }

    /// Those of the contours, in order, and then those where edges cross.
    pub fn vertices(&self) -> &[(DVec3, V)] {
        &self.vertices
    }

    /// Indices of vertices, anticlockwise round the normal.
    pub fn triangles(&self) -> &[[usize; 3]] {
        &self.triangles
    }

    /// For each triangle, whether the edge from each corner is on the boundary.
    #[doc(alias = "GLU_TESS_EDGE_FLAG")]
    pub fn edge_flags(&self) -> &[[bool; 3]] {
        &self.edge_flags
    }

    /// Loops of vertex indices that have the inside on their left.
    #[doc(alias = "GLU_TESS_BOUNDARY_ONLY")]
    pub fn boundaries(&self) -> Vec<Vec<usize>> {
        let mut onwards = BTreeMap::<usize, Vec<usize>>::new();
        for (corners, flags) in self.triangles.iter().zip(&self.edge_flags) {
            for at in (0..3).filter(|&at| flags[at]) {
                onwards.entry(corners[at]).or_default().push(corners[(at + 1) % 3]);
            }
        }
        let starts: Vec<usize> = onwards.iter().flat_map(|(&from, ends)| vec![from; ends.len()]).collect();
        let follow = |start: usize| {
            let first = onwards.get_mut(&start)?.pop()?;
            let next = |&from: &usize| onwards.get_mut(&from).filter(|_| from != start)?.pop();
            Some(std::iter::successors(Some(first), next).collect())
        };
        starts.into_iter().filter_map(follow).collect()
    }

    /// Draws the triangles, whose outline is then the boundary. `attributes` runs before each vertex.
    pub fn draw(&self, gl: &mut Context, mut attributes: impl FnMut(&mut Block, &V)) {
        let mut block = gl.begin(Primitive::Triangles);
        for (&corner, &flag) in self.triangles.as_flattened().iter().zip(self.edge_flags.as_flattened()) {
            let (position, data) = &self.vertices[corner];
            attributes(block.edge_flag(flag), data);
            block.vertex(position.as_vec3());
        }
        block.edge_flag(true);
    }
}
