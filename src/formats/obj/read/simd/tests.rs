//! The vector steps, for this processor and for any, against the same done a byte at a time.

use super::{Chunk, Shapes, vector};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[path = "words.rs"]
mod words;

#[test]
fn every_byte_is_held_to_its_limit() {
    for (place, byte) in (0..32).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
        for (expected, limit) in [(b'0', 9), (b'/', 0), (0, 255)] {
            let (mut text, mut patterns) = ([[b'7'; 16]; 2], [[[b'0'; 16], [9; 16]]; 2]);
            let [bytes, limits] = &mut patterns[place / 16];
            (text[place / 16][place % 16], bytes[place % 16], limits[place % 16]) = (byte, expected, limit);
            assert_eq!(
                [vector::fit(&text, &patterns), words::fit(&text, &patterns)],
                [byte ^ expected <= limit; 2],
                "{place} {byte}"
            );
        }
    }
}

#[test]
fn the_usual_lines_are_not_declined() {
    let faces = ["f 1 22 333", "f 1/2 3/4 5/6 7/8 ", "f 1//2 3//4 5//6\r", "f 12345678/2/3 4/5/6 7/8/9 1/2/3"];
    for line in ["v  -1.5 2 3.12345678", "v 1 2 3 0.5 0.5 1", "vn 0 -1 0", "vt\t0.5 1 0"].into_iter().chain(faces) {
        let (text, mut chunk) = (format!("# first\n{}{:256}", format!("{line}\n").repeat(3), ""), Chunk::default());
        let end = Shapes::default().read(text.as_bytes(), 8, &mut chunk);
        assert_eq!((chunk.line, text.len() - end), (3, 256), "{line}");
    }
}

#[test]
fn digits_have_their_value() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..10_000 {
        let values = [random.u32(..100_000_000), 99_999_999, random.u32(..1000), random.u32(..100_000_000)];
        let text = values.map(|value| u64::from_le_bytes(format!("{value:08}").as_bytes().try_into().unwrap()));
        let masks = [0x0f0f_0f0f_0f0f_0f0f, 0x0f0f_0f0f_0f0f_0f0f, 0x0f0f_0f0f_0f0f_0f0f, 0x0f0f_0f00_0000_0000];
        let expected = [values[0], values[1], values[2], values[3] % 1000];
        assert_eq!([vector::eight_digits(text, masks), words::eight_digits(text, masks)], [expected; 2]);
    }
}
