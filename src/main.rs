use std::process::ExitCode;

fn main() -> ExitCode {
    triqui::run_cli()
}
