//! `plyworks serve`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::Results;
use plyworks_files::shown;
use plyworks_web::Server;

use crate::output::{Failure, say};

#[derive(clap::Args)]
pub struct Serve {
    /// The port of 127.0.0.1 to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value = "8470", allow_negative_numbers = true)]
    port: u16,
    /// Show this ladder, given by its TOML file or its database; repeat it for several
    #[arg(long = "ladder", value_name = "FILE")]
    ladders: Vec<PathBuf>,
}

pub fn run(args: &Serve, registry: &Registry) -> Result<(), Failure> {
    let database = |file: &PathBuf| match file.extension() {
        _ if !file.is_file() => Err(Error::input(format!("there is no file {}", shown(file)))),
        Some(extension) if extension.eq_ignore_ascii_case("toml") => Ok(file.with_extension("db")),
        _ => Results::open(file).map(|_| file.clone()),
    };
    let ladders = args.ladders.iter().map(database).collect::<Result<_, _>>()?;
    let server = Server::bind(args.port)?;
    say!("Open http://{}/ in a browser. Ctrl-C stops the server.", server.address())?;
    Ok(server.run(registry, ladders)?)
}
