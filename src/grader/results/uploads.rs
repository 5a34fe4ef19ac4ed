//! The feedback that is uploaded to a platform.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::grader::build::is_plain_text;
use crate::grader::download::{FeedbackName, Submission, stem_and_extension};

/// Where a submission's feedback goes in the zip, and in what form.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Upload {
    pub name: String,
    is_zipped: bool,
}

impl Upload {
    /// Canvas gives feedback the name of the student's own file, so the content must fit that name.
    /// `None` if it can fit none of them.
    pub fn of(submission: &Submission) -> Option<Upload> {
        let named = |fits: fn(&str) -> bool| {
            let is_fit = |it: &&FeedbackName| it.becomes.as_deref().is_none_or(fits);
            submission.feedback_names.iter().find(is_fit).map(|it| &it.name)
        };
        let as_text =
            named(is_plain_text).map(|name| Upload { name: name.clone(), is_zipped: false });
        as_text.or_else(|| {
            let (stem, _) = stem_and_extension(named(|file| stem_and_extension(file).1 == "zip")?);
            Some(Upload { name: format!("{stem}.zip"), is_zipped: true })
        })
    }

    pub fn content(&self, feedback: Vec<u8>) -> io::Result<Vec<u8>> {
        if !self.is_zipped {
            return Ok(feedback);
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("feedback.txt", SimpleFileOptions::default())?;
        zip.write_all(&feedback)?;
        Ok(zip.finish()?.into_inner())
    }
}
