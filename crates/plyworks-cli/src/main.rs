//! The `plyworks` program.

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&plyworks::registry())
}
