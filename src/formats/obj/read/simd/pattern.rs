//! What the vector code of each processor compares a line with.

/// Sixteen bytes of a line, with `0` for each digit, and by how much each may differ from that under exclusive or.
pub type Pattern = [[u8; 16]; 2];
