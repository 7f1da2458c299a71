//! Why there is nowhere to draw.

pub use crate::legacy::Error;

pub(super) fn no_driver(cause: impl ToString) -> Error {
    Error::NoDriver(cause.to_string())
}

/// The first attempt that works, or an error with each distinct cause.
#[cfg(not(target_family = "wasm"))]
pub(super) fn first_working<T>(attempts: impl IntoIterator<Item = Result<T, Error>>) -> Result<T, Error> {
    let mut causes = Vec::new();
    for attempt in attempts {
        match attempt {
            Err(Error::NoDriver(cause)) if causes.contains(&cause) => {}
            Err(Error::NoDriver(cause)) => causes.push(cause),
            settled => return settled,
        }
    }
    Err(no_driver(if causes.is_empty() { "there is no device".into() } else { causes.join("; ") }))
}
