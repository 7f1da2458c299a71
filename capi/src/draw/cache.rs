//! Static buffers, found again by the content that they were made from.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};

use wavelist::glm::shared::plan::Plan;

use super::arrays::Baked;
use super::corners::Corners;
use crate::gl::{self, *};

/// The buffers of one context may hold this much, or one model if that is larger.
const MAX_BYTES: usize = 256 << 20;
const MAX_ENTRIES: usize = 4096;
/// Further contexts get no cache. To forget one would strand its buffers, which only that context can delete.
const MAX_CONTEXTS: usize = 64;

/// A model that has been seen to change is baked again only after this many draws of the same content. Baking costs
/// several draws' time, which an animation that is drawn a few times in each frame would never win back.
const DRAWS_BEFORE_REBAKING: u32 = 16;

/// A large model is streamed for its first draws, which are then quicker than GLM's, and no picture waits for baking.
const DRAWS_BEFORE_BAKING_DENSE: u32 = 4;

/// The cache of one context, or of several that share their buffers.
struct Store {
    /// A small buffer that holds `token`. A context is known by having it, since its address may be reused.
    marker: u32,
    token: u64,
    entries: HashMap<u128, Entry>,
    /// The vertex counts and modes of the models seen, which neither moving vertices nor hiding triangles changes.
    shapes: HashSet<[usize; 2]>,
    bytes: usize,
    clock: u64,
}

struct Entry {
    baked: Option<Baked>,
    /// How many more draws it takes until it is baked.
    wait: u32,
    last_used: u64,
}

/// Buffers with this plan's triangles in the current context, unless they are not worth making yet.
///
/// It changes the array buffer binding.
pub fn baked(corners: &Corners, plan: &Plan) -> Option<Baked> {
    /// The most recently used is last.
    static STORES: Mutex<Vec<Store>> = Mutex::new(Vec::new());

    let mut stores = STORES.lock().unwrap_or_else(PoisonError::into_inner);
    let mut store = match stores.iter().rposition(Store::is_current) {
        Some(found) => stores.remove(found),
        None if stores.len() < MAX_CONTEXTS => Store::new(),
        None => return None,
    };
    let baked = store.get(corners.fingerprint(plan), corners, plan);
    stores.push(store);
    baked
}

impl Store {
    fn new() -> Self {
        let (marker, token) = (gl::generate(glGenBuffers), RandomState::new().hash_one(()));
        gl::fill_buffer(marker, &[token], STATIC_DRAW);
        Self { marker, token, entries: HashMap::new(), shapes: HashSet::new(), bytes: 0, clock: 0 }
    }

    fn is_current(&self) -> bool {
        if glIsBuffer(self.marker) == 0 {
            return false;
        }
        let (mut size, mut token) = (0, 0_u64);
        glBindBuffer(ARRAY_BUFFER, self.marker);
        // SAFETY: each call writes one value of the size given.
        unsafe {
            glGetBufferParameteriv(ARRAY_BUFFER, BUFFER_SIZE, &mut size);
            if size == 8 {
                glGetBufferSubData(ARRAY_BUFFER, 0, 8, (&raw mut token).cast());
            }
        }
        token == self.token
    }

    fn get(&mut self, fingerprint: u128, corners: &Corners, plan: &Plan) -> Option<Baked> {
        self.clock += 1;
        if self.shapes.len() > MAX_ENTRIES {
            self.shapes.clear();
        }
        let shape = [corners.model.vertices.count as usize, corners.kind()];
        let wait = match self.shapes.insert(shape) {
            true if plan.is_dense() => DRAWS_BEFORE_BAKING_DENSE,
            true => 1,
            false => DRAWS_BEFORE_REBAKING,
        };
        let entry = self.entries.entry(fingerprint).or_insert(Entry { baked: None, wait, last_used: 0 });
        (entry.wait, entry.last_used) = (entry.wait.saturating_sub(1), self.clock);
        if entry.baked.is_none() && entry.wait == 0 {
            self.bytes += entry.baked.insert(Baked::new(corners, plan)).bytes;
        }
        let baked = entry.baked;
        self.evict();
        baked
    }

    /// Frees the least recently used entries until the rest fit, but never the one in use.
    fn evict(&mut self) {
        if self.bytes <= MAX_BYTES && self.entries.len() <= MAX_ENTRIES {
            return;
        }
        let mut by_age: Vec<(u64, u128)> = self.entries.iter().map(|(&key, entry)| (entry.last_used, key)).collect();
        by_age.sort_unstable();
        by_age.pop();
        for (_, key) in by_age {
            if self.bytes <= MAX_BYTES && self.entries.len() <= MAX_ENTRIES * 3 / 4 {
                break;
            }
            if let Some(baked) = self.entries.remove(&key).and_then(|entry| entry.baked) {
                gl::delete(glDeleteBuffers, &baked.buffers);
                self.bytes -= baked.bytes;
            }
        }
    }
}
