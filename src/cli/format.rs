#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Plain lines
    Text,
    /// One JSON object a line
    Json,
}
