//! Refining a large surface: the one job that takes seconds and that the user has not asked for.
//!
//! It can travel as bytes, for a host whose other threads share no memory with the viewer's.

use bytemuck::Pod;

use crate::bake::{self, Batch, Topology};

type Batches = Vec<Batch<'static>>;

/// A surface in the order that draws fastest, and then ever simpler ones. Each comes with its error.
pub type Refined = Vec<(f32, Batches)>;

/// The reordering and simplifying of a large mesh, which [`Host::delegate`](crate::viewer::Host::delegate) is given.
///
/// A host either [runs](Self::run) it, or sends it [as bytes](Self::into_request) to a worker that shares no memory
/// with the viewer, such as a Web Worker.
pub struct WorkerJob {
    pub(super) batches: Batches,
    pub(super) finish: Box<dyn FnOnce(Refined) + Send>,
}

impl WorkerJob {
    /// Does the work on this thread, and hands the result to the viewer.
    pub fn run(self) {
        (self.finish)(refine(&self.batches));
    }

    /// The bytes to send to a worker, and the function that hands its [response](Self::respond) to the viewer.
    pub fn into_request(self) -> (Vec<u8>, impl FnOnce(&[u8]) + Send) {
        (encode(&vec![(0.0, self.batches)]), |response: &[u8]| (self.finish)(decode(response)))
    }

    /// Does the work of a request, in the worker, and gives the response.
    ///
    /// # Panics
    ///
    /// If the bytes are not a request from the same build of this library. The format is private.
    pub fn respond(request: &[u8]) -> Vec<u8> {
        encode(&refine(&decode(request)[0].1))
    }
}

fn refine(batches: &[Batch]) -> Refined {
    let batches: Batches = batches.iter().map(Batch::reordered).collect();
    let levels = bake::levels(&batches).into_iter().map(|level| (level.error(), level.batches));
    [(0.0, batches)].into_iter().chain(levels).collect()
}

fn encode(levels: &Refined) -> Vec<u8> {
    fn put<T: Pod>(bytes: &mut Vec<u8>, values: &[T]) {
        bytes.extend(size_of_val(values).to_ne_bytes());
        bytes.extend_from_slice(bytemuck::cast_slice(values));
    }

    let mut bytes = Vec::new();
    for (error, batches) in levels {
        put(&mut bytes, &[*error]);
        put(&mut bytes, &[batches.len()]);
        for batch in batches {
            put(&mut bytes, &[batch.topology as u8, batch.implicit_flat_normals.into(), batch.is_back_to_back.into()]);
            put(&mut bytes, batch.material.as_slice());
            put(&mut bytes, &batch.positions);
            put(&mut bytes, &batch.normals);
            put(&mut bytes, &batch.texcoords);
            put(&mut bytes, &batch.colors);
            put(&mut bytes, &batch.tangents);
            put(&mut bytes, &batch.indices);
            put(&mut bytes, &batch.inner_edges);
        }
    }
    bytes
}

fn decode(mut bytes: &[u8]) -> Refined {
    fn take<T: Pod>(bytes: &mut &[u8]) -> Vec<T> {
        let mut next = |length| bytes.split_off(..length).expect("`encode` wrote these bytes");
        let length = bytemuck::pod_read_unaligned(next(size_of::<usize>()));
        bytemuck::pod_collect_to_vec(next(length))
    }

    fn batch(bytes: &mut &[u8]) -> Batch<'static> {
        let flags: Vec<u8> = take(bytes);
        Batch {
            topology: [Topology::Points, Topology::Lines, Topology::Triangles][usize::from(flags[0])],
            implicit_flat_normals: flags[1] != 0,
            is_back_to_back: flags[2] != 0,
            material: take(bytes).pop(),
            positions: take(bytes).into(),
            normals: take(bytes),
            texcoords: take(bytes),
            colors: take(bytes),
            tangents: take(bytes),
            indices: take(bytes).into(),
            inner_edges: take(bytes),
        }
    }

    let mut levels = Vec::new();
    while !bytes.is_empty() {
        let (error, count): (f32, usize) = (take(&mut bytes)[0], take(&mut bytes)[0]);
        levels.push((error, (0..count).map(|_| batch(&mut bytes)).collect()));
    }
    levels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_gives_the_same_when_it_travels_as_bytes() {
        for name in ["car", "crate"] {
            let model = crate::formats::loader::load(format!("media/{name}.obj")).unwrap().into_model();
            let batches: Batches =
                bake::bake(&model, &bake::Options::new()).into_iter().map(Batch::into_owned).collect();
            let expected = refine(&batches);
            let (sender, receiver) = std::sync::mpsc::channel();
            let job = WorkerJob { batches, finish: Box::new(move |refined| sender.send(refined).unwrap()) };
            let (request, finish) = job.into_request();
            finish(&WorkerJob::respond(&request));
            assert!(receiver.recv().unwrap() == expected && (name == "crate" || expected.len() > 1));
        }
    }
}
