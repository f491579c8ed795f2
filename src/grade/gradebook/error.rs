//! Why a gradebook can't be filled.

#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error("it is a spreadsheet's own file, not CSV")]
    NotText,
    #[error("its UTF-16 text is damaged")]
    DamagedText,
    #[error("no row has a heading that says who the students are")]
    NoHeadings,
    #[error("line {0} opens a quotation mark that is never closed")]
    OpenQuote(usize),
    #[error("no column is called {wanted}")]
    NoColumn { wanted: String, columns: String },
    #[error("{wanted} could be {columns}")]
    SeveralColumns { wanted: String, columns: String },
    #[error("the column {0} is not one for marks")]
    NotForMarks(String),
}

impl GradebookError {
    pub fn hint(&self) -> String {
        match self {
            Self::NotText | Self::DamagedText | Self::OpenQuote(_) => {
                "export the gradebook from the site again, as CSV".to_owned()
            }
            Self::NoHeadings => {
                "it needs a column called Student, Name, Full name, ID, Identifier \
                                 or Username, or both First name and Last name"
                    .to_owned()
            }
            Self::NoColumn { columns, .. } => format!("its columns are {columns}"),
            Self::SeveralColumns { .. } => "give --column more of the heading".to_owned(),
            Self::NotForMarks(_) => "give --column the assignment's heading".to_owned(),
        }
    }
}
