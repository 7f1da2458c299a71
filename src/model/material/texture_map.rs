//! The images that a material names.

use glam::Vec2;

use crate::model::{Name, Tile, widened};
use crate::source::File;

/// What a texture map changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// `map_Kd`
    Diffuse,
    /// `map_Ks`
    Specular,
    /// `map_Ke`
    Emission,
    /// `map_d`
    Opacity,
    /// `bump` or `map_bump`
    Bump,
    /// `norm`
    Normal,
    /// `map_Ka`
    Ambient,
    /// `map_Ns`
    Shininess,
    /// `map_Tr`
    Transparency,
    /// `map_Tf`
    TransmissionFilter,
    /// `map_Pr`
    Roughness,
    /// `map_Pm`
    Metallic,
    /// `map_Ps`
    Sheen,
    /// `map_Pc`
    Clearcoat,
    /// `map_Pcr`
    ClearcoatRoughness,
    /// `map_ao`
    Occlusion,
    /// `map_RMA`, with one of the three in each channel.
    RoughnessMetallicOcclusion,
    /// `map_ORM`, with one of the three in each channel.
    OcclusionRoughnessMetallic,
    /// `refl`. A cube has six.
    Reflection,
    /// `disp`
    Displacement,
    /// `decal`
    Decal,
}

impl MapKind {
    /// Each kind's statements, the usual one first.
    const KEYWORDS: [(Self, &[&str]); 21] = [
        (Self::Diffuse, &["map_Kd"]),
        (Self::Specular, &["map_Ks"]),
        (Self::Emission, &["map_Ke", "map_emissive"]),
        (Self::Opacity, &["map_d", "map_opacity"]),
        (Self::Bump, &["map_Bump", "bump"]),
        (Self::Normal, &["norm", "map_norm", "map_normal", "map_Kn"]),
        (Self::Ambient, &["map_Ka"]),
        (Self::Shininess, &["map_Ns"]),
        (Self::Transparency, &["map_Tr"]),
        (Self::TransmissionFilter, &["map_Tf"]),
        (Self::Roughness, &["map_Pr"]),
        (Self::Metallic, &["map_Pm"]),
        (Self::Sheen, &["map_Ps"]),
        (Self::Clearcoat, &["map_Pc"]),
        (Self::ClearcoatRoughness, &["map_Pcr"]),
        (Self::Occlusion, &["map_ao"]),
        (Self::RoughnessMetallicOcclusion, &["map_RMA"]),
        (Self::OcclusionRoughnessMetallic, &["map_ORM"]),
        (Self::Reflection, &["refl", "map_refl"]),
        (Self::Displacement, &["disp", "map_disp"]),
        (Self::Decal, &["decal"]),
    ];
}

/// An image that a material names, with its options.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureMap {
    keyword: &'static str,
    kind: MapKind,
    pub(crate) file_name: Name,
    pub(crate) file: Option<File>,
    /// If the name is a pattern, the tiles that were found. `file` is then the first.
    pub(crate) tiles: Vec<(Tile, File)>,
    /// Each once, in the order given.
    pub(crate) options: Vec<(&'static str, OptionValue)>,
    /// The least alpha that is solid, with holes below it, as glTF has it. So 0 ignores the image's alpha.
    pub(crate) alpha_cutoff: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OptionValue {
    Numbers(Vec<f64>),
    Word(Name),
}

impl TextureMap {
    /// A map with no options, whose image is a file of any source, or [bytes](File::from_bytes).
    pub fn new(kind: MapKind, file: impl Into<File>) -> Self {
        let file = file.into();
        let file_name = file.path().file_name().unwrap_or_default().as_encoded_bytes().into();
        Self { file_name, file: Some(file), ..Self::of_kind(kind) }
    }

    /// A map with no file or options yet.
    pub(crate) fn of_kind(kind: MapKind) -> Self {
        let (keyword, file_name) = (MapKind::KEYWORDS[kind as usize].1[0], Name::default());
        Self { keyword, kind, file_name, file: None, tiles: Vec::new(), options: Vec::new(), alpha_cutoff: None }
    }

    /// A map with no file or options yet, if `keyword` is that of a map statement.
    pub(crate) fn for_keyword(keyword: &[u8]) -> Option<Self> {
        MapKind::KEYWORDS.into_iter().find_map(|(kind, known)| {
            let keyword = known.iter().find(|known| keyword.eq_ignore_ascii_case(known.as_bytes()))?;
            Some(Self { keyword, ..Self::of_kind(kind) })
        })
    }

    /// The map with this [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(mut self, scale: impl Into<Vec2>) -> Self {
        self.set_option("-s", OptionValue::Numbers(scale.into().to_array().map(widened).into()));
        self
    }

    /// The map, [clamped](Self::is_clamped) or not.
    #[must_use]
    pub fn with_clamp(mut self, is_clamped: bool) -> Self {
        self.set_option("-clamp", OptionValue::Word(if is_clamped { "on" } else { "off" }.as_bytes().into()));
        self
    }

    /// The statement that names it, such as `map_Kd`.
    pub fn keyword(&self) -> &str {
        self.keyword
    }

    /// What it is for, whether or not it is drawn.
    pub fn kind(&self) -> MapKind {
        self.kind
    }

    /// The file name as the library has it.
    pub fn file_name(&self) -> &Name {
        &self.file_name
    }

    /// The file, if it was found. For a name with `<UDIM>` in it, this is the first tile that is used.
    pub fn file(&self) -> Option<&File> {
        self.file.as_ref()
    }

    /// The file or, for a pattern, each tile.
    pub(crate) fn files(&self) -> impl Iterator<Item = &File> {
        self.file.iter().filter(|_| self.tiles.is_empty()).chain(self.tiles.iter().map(|(_, file)| file))
    }

    /// `-s`, which multiplies texture coordinates.
    pub fn scale(&self) -> Vec2 {
        self.numbers("-s", [1.0; 2]).into()
    }

    /// `-o`, which is added to texture coordinates after scaling.
    pub fn offset(&self) -> Vec2 {
        self.numbers("-o", [0.0; 2]).into()
    }

    /// `-clamp on`: the image does not repeat.
    pub fn is_clamped(&self) -> bool {
        self.word("-clamp").is_some_and(|word| word.eq_ignore_ascii_case(b"on") || word == b"1")
    }

    /// `-bm`, the strength of a bump map.
    pub fn bump_multiplier(&self) -> f32 {
        self.numbers("-bm", [1.0])[0]
    }

    /// `-mm`: a texel's value, from 0 to 1, is multiplied by the second number and added to the first.
    pub fn base_and_gain(&self) -> [f32; 2] {
        self.numbers("-mm", [0.0, 1.0])
    }

    /// `-imfchan`, the channel that a map of one value reads: `r`, `g`, `b`, `m` for alpha, `l` for brightness, or `z`.
    pub fn channel(&self) -> Option<char> {
        self.word("-imfchan")?.first().map(|letter| letter.to_ascii_lowercase().into())
    }

    pub(crate) fn set_option(&mut self, flag: &'static str, value: OptionValue) {
        self.options.retain(|(earlier, _)| *earlier != flag);
        self.options.push((flag, value));
    }

    fn option(&self, flag: &str) -> Option<&OptionValue> {
        self.options.iter().find(|(known, _)| *known == flag).map(|(_, value)| value)
    }

    fn numbers<const N: usize>(&self, flag: &str, mut values: [f32; N]) -> [f32; N] {
        if let Some(OptionValue::Numbers(given)) = self.option(flag) {
            for (value, &given) in values.iter_mut().zip(given) {
                *value = given as f32;
            }
        }
        values
    }

    fn word(&self, flag: &str) -> Option<&[u8]> {
        if let OptionValue::Word(word) = self.option(flag)? { Some(word.as_bytes()) } else { None }
    }
}
