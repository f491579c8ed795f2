//! Whose a submission is.

/// A course site whose way of naming files is known.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    D2L,
}

#[derive(Clone, Debug, Default)]
pub struct Student {
    /// As the download spells it. It may be a group's.
    pub name: String,
    /// The name was not UTF-8, so its letters outside ASCII may be wrong.
    pub is_name_garbled: bool,
    pub site: Option<Site>,
    /// The site's user or participant id.
    pub id: Option<String>,
    /// What her id might be instead, where a file's name can be read in several ways.
    pub other_ids: Vec<String>,
    /// The id may be some other number, such as a group's, so a gradebook's name must confirm it.
    pub is_id_doubtful: bool,
    pub is_late: bool,
}
