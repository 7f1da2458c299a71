//! Refining a large surface: the one job that takes seconds and that the user has not asked for.
//!
//! It can travel as bytes, for a host whose other threads share no memory with the viewer's.

use bytemuck::Pod;

use crate::bake::{self, Batch, Topology};

type Batches = Vec<Batch<'static>>;

/// A surface in the order that draws fastest, and then ever simpler ones. Each comes with its error.
pub type Refined = Vec<(f32, Batches)>;

/// Work that a host may do on the spot, or send away.
pub struct Errand {
    pub(crate) batches: Batches,
    pub(crate) finish: Box<dyn FnOnce(Refined) + Send>,
}

impl Errand {
    /// Does the work here.
    pub fn run(self) {
        (self.finish)(refine(&self.batches));
    }

    /// The bytes to send away, and what takes the [answer](Self::answer).
    pub fn into_question(self) -> (Vec<u8>, impl FnOnce(&[u8]) + Send) {
        (encode(&vec![(0.0, self.batches)]), |answer: &[u8]| (self.finish)(decode(answer)))
    }

    /// Does the work of a question that the same build has asked.
    pub fn answer(question: &[u8]) -> Vec<u8> {
        encode(&refine(&decode(question)[0].1))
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
    fn an_errand_gives_the_same_at_home_and_away() {
        for name in ["car", "crate"] {
            let model = crate::formats::loader::load(format!("media/{name}.obj")).unwrap().into_model();
            let batches: Batches =
                bake::bake(&model, &bake::Options::new()).into_iter().map(Batch::into_owned).collect();
            let expected = refine(&batches);
            let (sender, receiver) = std::sync::mpsc::channel();
            let errand = Errand { batches, finish: Box::new(move |refined| sender.send(refined).unwrap()) };
            let (question, finish) = errand.into_question();
            finish(&Errand::answer(&question));
            assert!(receiver.recv().unwrap() == expected && (name == "crate" || expected.len() > 1));
        }
    }
}
