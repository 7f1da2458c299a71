//! Every C symbol that has been released. Names here are only ever added.

use crate::support::*;

const DIALECT_NAMES: &str = "robins glut37 devernay carean";
const FUNCTIONS: &str = "read_obj write_obj delete unitize dimensions scale reverse_winding facet_normals \
    vertex_normals linear_texture spheremap_texture weld neighbors draw list read_ppm load_texture find_group \
    add_group find_material weld_vectors read_obj_with load_texture_with";

#[test]
fn both_libraries_still_define_every_symbol() {
    for library in ["--dynamic $PREFIX/lib/libwavelist_glm.so", "$PREFIX/lib/libwavelist_glm.a"] {
        let defined = Folder::new().run(&format!("nm --defined-only {library} | grep ' T wavelist_glm_'")).stdout;
        for dialect in DIALECT_NAMES.split(' ') {
            for function in FUNCTIONS.split(' ') {
                let symbol = format!("wavelist_glm_{dialect}_{function}");
                assert!(defined.contains(&format!(" {symbol}\n")), "{symbol} is not in {library}");
            }
        }
    }
}
