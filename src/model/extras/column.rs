//! One property of a PLY element, with its values.

use crate::model::Name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    /// In the order of the variants, with the usual name first.
    const NAMES: [(Self, [&str; 2]); 10] = [
        (Self::I8, ["char", "int8"]),
        (Self::U8, ["uchar", "uint8"]),
        (Self::I16, ["short", "int16"]),
        (Self::U16, ["ushort", "uint16"]),
        (Self::I32, ["int", "int32"]),
        (Self::U32, ["uint", "uint32"]),
        (Self::I64, ["int64", "int64"]),
        (Self::U64, ["uint64", "uint64"]),
        (Self::F32, ["float", "float32"]),
        (Self::F64, ["double", "float64"]),
    ];

    pub fn named(word: &[u8]) -> Option<Self> {
        let is_word = |name: &&str| word.eq_ignore_ascii_case(name.as_bytes());
        Self::NAMES.into_iter().find(|(_, names)| names.iter().any(is_word)).map(|(kind, _)| kind)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1[0]
    }

    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub fn is_integer(self) -> bool {
        !matches!(self, Self::F32 | Self::F64)
    }

    /// Whether the value survives being written as this type. A float may round a fraction, but no whole number.
    pub fn holds(self, value: f64) -> bool {
        let back = self.decode(&self.encode(value));
        back == value || (!self.is_integer() && (value.is_nan() || value.abs() < f64::from(1 << f32::MANTISSA_DIGITS)))
    }

    /// The first [`size`](Self::size) bytes are the value, with the least first.
    #[inline]
    pub fn encode(self, value: f64) -> [u8; 8] {
        match self {
            Self::F32 => u64::from((value as f32).to_bits()).to_le_bytes(),
            Self::F64 => value.to_le_bytes(),
            Self::U64 => (value as u64).to_le_bytes(),
            _ => (value as i64).to_le_bytes(),
        }
    }

    #[inline]
    pub fn append(self, value: f64, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.encode(value)[..self.size()]);
    }

    fn decode(self, bytes: &[u8]) -> f64 {
        let mut padded = [0; 8];
        padded[..self.size()].copy_from_slice(&bytes[..self.size()]);
        let bits = u64::from_le_bytes(padded);
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::I32 => (bits as i32).into(),
            Self::I64 => bits as i64 as f64,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => bits as f64,
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }
}

/// What a property is to the model. The numbers say which axis or end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Position(usize),
    Normal(usize),
    Texcoord(usize),
    /// `range` has the values for black and for white.
    Color {
        channel: usize,
        range: [f64; 2],
    },
    Indices,
    CornerTexcoords,
    TextureNumber,
    End(usize),
    Other,
}

#[derive(Debug)]
pub struct Column {
    pub name: Name,
    /// For a list, the type of its length.
    pub length: Option<Scalar>,
    pub kind: Scalar,
    pub role: Role,
    /// The values, each with its least byte first. There are none where the model has them in full.
    bytes: Vec<u8>,
    /// For a list, the number of values up to the end of each row.
    ends: Vec<usize>,
}

impl Column {
    pub fn new(name: &[u8], length: Option<Scalar>, kind: Scalar, role: Role) -> Self {
        Self { name: name.into(), length, kind, role, bytes: Vec::new(), ends: Vec::new() }
    }

    #[inline]
    pub fn push_bytes(&mut self, bytes: &[u8], is_big_endian: bool) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        if is_big_endian {
            self.bytes[start..].reverse();
        }
    }

    /// Text can have a value that its type cannot, and the column then becomes one of doubles.
    pub fn push_text(&mut self, word: &[u8], value: f64) {
        let text = || str::from_utf8(word).unwrap_or_default().trim();
        let whole = match self.kind {
            Scalar::I64 => text().parse().map(i64::to_le_bytes).ok(),
            Scalar::U64 => text().parse().map(u64::to_le_bytes).ok(),
            _ => None,
        };
        if let Some(bytes) = whole {
            return self.bytes.extend(bytes);
        }
        if !self.kind.holds(value) {
            let values = self.bytes.chunks(self.kind.size()).map(|bytes| self.kind.decode(bytes));
            (self.bytes, self.kind) = (values.flat_map(f64::to_le_bytes).collect(), Scalar::F64);
        }
        self.kind.append(value, &mut self.bytes);
    }

    #[inline]
    pub fn end_row(&mut self, length: f64) {
        if let Some(kind) = self.length {
            self.ends.push(self.bytes.len() / self.kind.size());
            self.length = Some(if kind.holds(length) { kind } else { Scalar::U32 });
        }
    }

    /// The values of a row; `None` if they were not kept.
    #[inline]
    pub fn bytes(&self, row: usize) -> Option<&[u8]> {
        let values = match self.length {
            None => row..row + 1,
            Some(_) => *row.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?..*self.ends.get(row)?,
        };
        self.bytes.get(values.start * self.kind.size()..values.end * self.kind.size())
    }

    /// The value at this place of a row's list, or at 0 if it is no list.
    #[inline]
    pub fn value(&self, row: usize, place: usize) -> Option<f64> {
        Some(self.kind.decode(self.bytes(row)?.chunks(self.kind.size()).nth(place)?))
    }
}
