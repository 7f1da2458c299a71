//! Properties of the parser that need its insides: the leaf parsers, and the chunk size.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::chunk::Chunk;
use super::statement::{any_statement, parse_chunk};
use crate::formats::common::number::{index, number};
use crate::formats::loader::Loader;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Everything about a load, as text, since NaN would defeat `==`.
fn outcome(text: &[u8], chunk_bytes: usize) -> String {
    let mut loader = Loader::new().library("a.mtl", b"newmtl red\nKd 1 0 0");
    loader.chunk_bytes = chunk_bytes;
    format!("{:?}", loader.parse(text))
}

fn statement() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => "v( -?[0-9]{1,2}\\.[0-9]{1,6}){3}",
        2 => "v 5000000\\.[0-9]{2} 400000\\.[0-9]{2} 7",
        1 => "v( [0-9x]){1,7}",
        2 => "v[tnp]( 0\\.[0-9]){1,3}",
        4 => "f( -?[0-9]){2,5}",
        4 => "[flp]( -?[1-6]/(-?[0-3])?(/-?[0-3])?){1,4}",
        2 => "f 1 \\\\ ?(\n|\r\n|\r)2\\\\(\n|\r\n)? 3",
        2 => "(g|o|usemtl)( (red|blue|#1)){0,2}",
        1 => "s (off|[0-2])|mtllib a\\.mtl|#MRGB ff102030|# note \\\\|junk|\\\\| |",
    ]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn chunk_size_never_changes_a_parse(
        lines in prop::collection::vec((statement(), "\n|\r\n|\r"), 1..60),
        chunk_bytes in 1..200_usize,
    ) {
        let text: String = lines.into_iter().map(|(line, ending)| line + &ending).collect();
        prop_assert_eq!(outcome(text.as_bytes(), chunk_bytes), outcome(text.as_bytes(), 1 << 16));
    }

    #[test]
    fn chunk_size_never_changes_a_far_model(
        lines in prop::collection::vec("v 5000000\\.[0-9]{3} 400000\\.[0-9]{3} (7|nan)\n", 1..20),
        chunk_bytes in 1..100_usize,
    ) {
        let text = lines.concat();
        prop_assert_eq!(outcome(text.as_bytes(), chunk_bytes), outcome(text.as_bytes(), 1 << 16));
    }
}

fn assert_same_bits_as_std(text: &str) {
    // The padding lets the eight-bytes-at-once path run; without it the general one does.
    for padded in [text.to_owned(), format!("{text}{:40}", "")] {
        let (rest, value) = number(padded.as_bytes()).unwrap();
        assert_eq!(rest.len(), padded.len() - text.len());
        assert_eq!((value as f32).to_bits(), text.parse::<f32>().unwrap().to_bits(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn numbers_have_the_bits_of_str_parse(text in "[-+]?[0-9]{1,9}(\\.[0-9]{0,18})?([eE][-+]?[0-4]?[0-9])?") {
        assert_same_bits_as_std(&text);
    }

    #[test]
    fn plain_decimals_have_the_bits_of_str_parse(text in "-?[0-9]{1,7}\\.[0-9]{1,8}") {
        assert_same_bits_as_std(&text);
    }

    #[test]
    fn whole_vertices_have_the_bits_of_str_parse(texts in prop::array::uniform3("-?[0-9]{0,8}\\.[0-9]{1,9}")) {
        let mut chunk = Chunk::default();
        parse_chunk(format!("# a heading\nv {}\n{:300}", texts.join(" "), "").as_bytes(), &mut chunk, &mut Default::default());
        let expected = texts.map(|text| text.parse::<f32>().unwrap().to_bits());
        prop_assert_eq!(chunk.vertices.positions[0].to_array().map(f32::to_bits), expected);
    }

    #[test]
    fn simd_readers_change_nothing(
        line in prop_oneof![
            "v[nt]?( -?[0-9]{1,8}\\.[0-9]{0,9}){2,4}",
            "v[nt]?( -?[0-9]{1,2}\\.5){2}[ .-]{0,2}[0-9][0-9.e -]{0,6}",
            "f( [0-9]{1,9}){2,5}",
            "f( [0-9]{1,9}/[0-9]{0,9}(/[0-9]{0,9})?){3,4}",
            "f( [0-9]{1,8}/[0-9]{1,8}/[0-9]{1,8}){2,9}|f( [0-9]{1,8}//[0-9]{1,8}){2,9}|f( [0-9]{1,8}/[0-9]{1,8}){2,9}",
            "f [0-9 /-]{0,12}",
            "v([ \t]{1,2}-?[0-9]{1,2}(\\.[0-9]{0,3})?){3}(( [01](\\.[0-9])?){3})?",
        ],
        ending in "\n|\r\n| \n| # note\n|x\n|\0\n|\t1\n",
        changes in prop::collection::vec((any::<prop::sample::Index>(), "[0-9]|[0-9]|[ ./:\n-]"), 0..4),
    ) {
        // Lines that are nearly the same, to meet a shape that is known.
        let (mut line, mut text) = (line + &ending, "f 1/1 2/2 3/3\n".to_owned());
        for (place, byte) in changes {
            text += &line;
            let place = place.index(line.len());
            line.replace_range(place..=place, &byte);
        }
        text += &format!("{line}\n{:300}", "");
        let (mut quick, mut narrow, mut rest) = (Chunk::default(), Chunk::default(), text.as_bytes());
        parse_chunk(rest, &mut quick, &mut Default::default());
        while !rest.is_empty() {
            narrow.line += 1;
            rest = any_statement(rest, &mut narrow);
        }
        prop_assert_eq!(format!("{quick:?}"), format!("{narrow:?}"));
    }

    #[test]
    fn numbers_next_to_a_tie_round_once(bits in 0..0x7f00_0000_u32, last in "|1") {
        let tie = f64::from(f32::from_bits(bits)).midpoint(f32::from_bits(bits + 1).into());
        assert_same_bits_as_std(&format!("{tie:.160}{last}"));
        assert_same_bits_as_std(&format!("{tie:e}"));
    }

    #[test]
    fn indices_have_the_value_of_str_parse(text in "-?[0-9]{1,12}", after in "[ /\n]") {
        let padded = format!("{text}{after}{:40}", "");
        prop_assert_eq!(index(padded.as_bytes()).unwrap().1, text.parse::<i64>().unwrap());
    }
}
