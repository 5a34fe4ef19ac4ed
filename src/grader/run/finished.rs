//! A finished run: what it printed, and how it ended.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// It exited with a status other than 0.
    Status(i32),
    /// A signal or a limit ended it, as described.
    Killed(String),
    /// The system would not start the executable, for this reason.
    NotStarted(String),
    Timeout,
    /// It printed more than 1 MiB on one stream.
    Flood,
}

impl Ending {
    /// Whether the program stopped with an error, rather than with a stray exit status alone.
    pub fn is_a_crash(&self, has_error_text: bool) -> bool {
        match self {
            Ending::Killed(_) | Ending::NotStarted(_) => true,
            Ending::Status(_) => has_error_text,
            Ending::Success | Ending::Timeout | Ending::Flood => false,
        }
    }
}

/// Words that follow "it".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Success => f.write_str("ends with exit status 0"),
            Ending::Status(code) => write!(f, "ends with exit status {code}"),
            Ending::Killed(how) => write!(f, "crashes ({how})"),
            Ending::NotStarted(why) => write!(f, "cannot be started ({why:.200})"),
            Ending::Timeout => f.write_str("runs out of time"),
            Ending::Flood => f.write_str("prints over 1 MiB"),
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Standard output without the teacher's private paths, if it has any.
    pub redacted: Option<Vec<u8>>,
    /// It is never compared, so this machine's paths are already taken out.
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn silent(ending: Ending) -> Run {
        Run { ending, stdout: Vec::new(), redacted: None, stderr: Vec::new() }
    }

    /// Standard output as a report may show it.
    pub fn redacted_stdout(&self) -> &[u8] {
        self.redacted.as_ref().unwrap_or(&self.stdout)
    }

    pub fn has_crashed(&self) -> bool {
        self.ending.is_a_crash(!self.stderr.trim_ascii().is_empty())
    }
}
