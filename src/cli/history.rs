//! Where the history is.

use std::{env, path::PathBuf};

use etcetera::BaseStrategy;

use super::CommandError;
use crate::play::HistoryFile;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The history file [default: $TRIQUI_HISTORY, else triqui/history.txt in your data folder]
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,
}

impl Args {
    pub fn file(&self) -> Result<HistoryFile, CommandError> {
        let from_env = || env::var_os("TRIQUI_HISTORY").filter(|path| !path.is_empty());
        let in_data_folder = || {
            Some(
                etcetera::choose_base_strategy()
                    .ok()?
                    .data_dir()
                    .join("triqui")
                    .join("history.txt"),
            )
        };
        let path =
            self.history.clone().or_else(|| from_env().map(PathBuf::from)).or_else(in_data_folder);
        path.map(HistoryFile)
            .ok_or_else(|| CommandError::trouble("no home folder: give --history FILE"))
    }
}
