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
    NotShortest,
    ThroughWall,
    StopsShort,
    OffByOne,
    MissedRoute,
    FalseRoute,
    RightWall,
    Slow,
    WaitsForInput,
    WrongPath,
    MessageTypo,
    MisplacedAmpersand,
    MissingRows,
    StopsEarly,
}
