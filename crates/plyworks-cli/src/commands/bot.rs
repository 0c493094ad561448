//! `plyworks bot`.

use plyworks::{Error, Registry};
use plyworks_arena::{Protocol, connect, serve_bot};

use crate::args::Chance;
use crate::output::{Failure, note};

#[derive(clap::Args)]
pub struct Bot {
    /// Who chooses the moves
    #[arg(default_value = "engine")]
    agent: String,
    /// What the referee speaks
    #[arg(long, value_name = "ugi|gomocup|mkagent|kgp", default_value = "ugi")]
    protocol: Protocol,
    /// The game to play unless the referee names one
    #[arg(long)]
    game: Option<String>,
    /// Join the match that is hosted at this address, instead of using standard input and output
    /// [with kgp: $KGP_HOST:$KGP_PORT, or 127.0.0.1:2671]
    #[arg(long, value_name = "ADDRESS")]
    connect: Option<String>,
    /// The hosted match's token
    #[arg(long, env = "PLYWORKS_TOKEN", hide_env_values = true)]
    token: Option<String>,
    #[command(flatten)]
    chance: Chance,
}

pub fn run(args: &Bot, registry: &Registry) -> Result<(), Failure> {
    let (games, agent) = ((registry, args.game.as_deref()), (args.agent.as_str(), args.chance.seed()?));
    let variable = |name, usual: &str| std::env::var(name).unwrap_or(usual.into());
    let kgp_server = || format!("{}:{}", variable("KGP_HOST", "127.0.0.1"), variable("KGP_PORT", "2671"));
    let Some(address) = &args.connect.clone().or((args.protocol == Protocol::Kgp).then(kgp_server)) else {
        return Ok(serve_bot(args.protocol, games, agent, std::io::stdin(), &mut std::io::stdout())?);
    };
    if !matches!(args.protocol, Protocol::Ugi | Protocol::Kgp) {
        return Err(Error::input("a hosted match speaks only ugi or kgp").into());
    }
    let mut socket = connect(address, args.token.as_deref().filter(|_| args.protocol == Protocol::Ugi))?;
    note(&format!("Connected to {}. Seed: {}", socket.peer_addr()?, agent.1));
    Ok(serve_bot(args.protocol, games, agent, socket.try_clone()?, &mut socket)?)
}
