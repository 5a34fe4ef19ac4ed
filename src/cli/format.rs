//! `--format`, for the subcommands that print plain lines or JSON.

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Plain lines
    #[default]
    Text,
    /// One JSON object a line
    Json,
}
