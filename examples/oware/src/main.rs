//! Every command of Plyworks, for Oware.

fn main() -> std::process::ExitCode {
    plyworks_cli::run(&plyworks::Registry::default().with(oware::ENTRY))
}
