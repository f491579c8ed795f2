//! The mistakes that have names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    Order,
    Shortest,
    EarlyCheese,
    NoStart,
    NoAmpersand,
    NoMessage,
    Transposed,
    FixedSize,
    FixedStart,
    SamplesOnly,
    LeftWall,
    TurnOnly,
    SwappedStart,
    OldCell,
    Endless,
    FixedFile,
}

/// A mistake, and how to say it.
pub struct Finding {
    pub mistake: Mistake,
    /// A whole clause, beginning with a small letter.
    pub clause: String,
}

impl Mistake {
    pub(super) fn said(self, clause: impl Into<String>) -> Finding {
        Finding { mistake: self, clause: clause.into() }
    }
}
