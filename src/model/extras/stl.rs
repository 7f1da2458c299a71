//! The header of an STL file, and the 16 bits after each triangle, which some programs use for a colour.

use glam::Vec3;

#[derive(Debug)]
pub struct StlExtras {
    /// That of a binary file, or the name of a text file's only solid.
    pub header: Vec<u8>,
    pub is_binary: bool,
    /// Those of each triangle, or none if all are zero.
    pub attributes: Vec<u16>,
    colors: Convention,
}

#[derive(Clone, Copy, Debug)]
enum Convention {
    /// Blue first, and the top bit is set if the colour counts.
    VisCam,
    /// The header has a colour for the whole. Facets have red first, and a clear top bit if theirs counts.
    Materialise(Vec3),
    /// That header, with a grey that nobody chose. Red first, and the top bit is set if the colour counts.
    MeshLab,
}

const TOP_BIT: u16 = 1 << 15;

impl StlExtras {
    pub fn of_text(name: &[u8]) -> Self {
        Self { header: name.into(), is_binary: false, attributes: Vec::new(), colors: Convention::VisCam }
    }

    pub fn new(header: Vec<u8>, mut attributes: Vec<u16>) -> Self {
        let after_key = memchr::memmem::find(&header, b"COLOR=").and_then(|at| header[at + 6..].first_chunk::<3>());
        let colors = match after_key {
            None => Convention::VisCam,
            Some([127, 127, 127]) => Convention::MeshLab,
            Some(color) => Convention::Materialise(Vec3::from(color.map(f32::from)) / 255.0),
        };
        if attributes.iter().all(|&attribute| attribute == 0) {
            attributes = Vec::new();
        }
        Self { header, is_binary: true, attributes, colors }
    }

    /// The colour of the triangle in this row.
    #[inline]
    pub fn color(&self, row: usize) -> Option<Vec3> {
        let attribute = self.attributes.get(row).copied();
        let own = |attribute: u16| Vec3::from([0, 5, 10].map(|shift| f32::from(attribute >> shift & 31) / 31.0));
        match self.colors {
            Convention::VisCam => attribute.filter(|it| it & TOP_BIT != 0).map(own).map(reversed),
            Convention::MeshLab => attribute.filter(|it| it & TOP_BIT != 0).map(own),
            Convention::Materialise(whole) => Some(attribute.filter(|it| it & TOP_BIT == 0).map_or(whole, own)),
        }
    }

    /// The attribute that gives a new triangle this colour.
    pub fn attribute_for(&self, color: Option<Vec3>) -> u16 {
        let packed = |color: Vec3| {
            let [low, middle, high] = (color * 31.0).round().to_array().map(|channel| channel as u16);
            low | middle << 5 | high << 10
        };
        match self.colors {
            _ if self.attributes.is_empty() => 0,
            Convention::VisCam => color.map_or(0, |color| TOP_BIT | packed(reversed(color))),
            Convention::MeshLab => color.map_or(0, |color| TOP_BIT | packed(color)),
            Convention::Materialise(whole) => color.filter(|&color| color != whole).map_or(TOP_BIT, packed),
        }
    }

    /// Whether any attribute says more than its triangle's colour.
    pub fn has_other_attributes(&self) -> bool {
        self.attributes.iter().enumerate().any(|(row, &attribute)| attribute != 0 && self.color(row).is_none())
    }
}

fn reversed(color: Vec3) -> Vec3 {
    Vec3::new(color.z, color.y, color.x)
}
