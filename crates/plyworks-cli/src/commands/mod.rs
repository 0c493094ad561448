//! One module for each command. They parse and print; the libraries do the work.

mod analyse;
#[cfg(feature = "arena")]
mod arena;
mod bench;
#[cfg(feature = "arena")]
mod bot;
mod completions;
mod games;
mod lab;
mod perft;
mod play;
mod puzzles;
mod replay;
mod search;
#[cfg(feature = "server")]
mod serve;
mod show;
mod solve;
mod solve_file;
mod tune;

use plyworks::Registry;

use crate::output::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the games, their options and heuristics, and the agents
    Games(games::Games),
    /// Play at the terminal, or watch computers play
    Play(play::Play),
    /// Play, analyse and watch the search in a browser
    #[cfg(feature = "server")]
    Serve(serve::Serve),
    /// Draw a position and list its legal moves
    Show(show::Show),
    /// Count the move sequences of an exact length
    Perft(perft::Perft),
    /// Choose a move
    Search(search::Search),
    /// Give the value of every move
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Find the exact value of a position
    Solve(solve::Solve),
    /// Draw the tree that a textbook search visits
    Tree(lab::tree::Draw),
    /// Show a heuristic's value feature by feature
    Explain(lab::explain::Explain),
    /// Write exam questions on alpha-beta, with their keys
    Questions(lab::questions::Write),
    /// Set and mark exercises in writing a search
    #[command(subcommand)]
    Exercise(lab::exercise::Exercise),
    /// Run an experiment and write its report
    #[cfg(feature = "arena")]
    Study(lab::study::Run),
    /// Play a series of games, rotating the seats
    #[cfg(feature = "arena")]
    Match(arena::series::Match),
    /// Run or resume a round-robin
    #[cfg(feature = "arena")]
    Ladder(arena::ladder::Ladder),
    /// Show or export the results in a match's or a ladder's database
    #[cfg(feature = "arena")]
    Standings(arena::ladder::Standings),
    /// Join the databases of a tournament's shards into one
    #[cfg(feature = "arena")]
    Merge(arena::ladder::Merge),
    /// Grade submissions on Gradescope, against a ladder's own players
    #[cfg(feature = "arena")]
    #[command(subcommand)]
    Gradescope(arena::class::Gradescope),
    /// Host a match for players who join over TCP
    #[cfg(feature = "arena")]
    Host(arena::series::Host),
    /// Write a starter submission
    #[cfg(feature = "arena")]
    NewBot(arena::starter::NewBot),
    /// Try a submission against random and greedy, and say what is wrong with it
    #[cfg(feature = "arena")]
    CheckBot(arena::submission::CheckBot),
    /// Be an engine for another referee
    #[cfg(feature = "arena")]
    Bot(bot::Bot),
    /// Read a game record, step through it or find its mistakes
    Replay(replay::Replay),
    /// Find positions in which only one move forces a win
    Puzzles(puzzles::Puzzles),
    /// Fit weights and parameters by self-play
    Tune(tune::Tune),
    /// Run fixed searches, and give a node signature and the speed for each game
    Bench(bench::Bench),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn run(command: Command, registry: &Registry) -> Result<(), Failure> {
    match command {
        Command::Games(args) => games::run(&args, registry),
        Command::Play(args) => play::run(&args, registry),
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(&args, registry),
        Command::Show(args) => show::run(&args, registry),
        Command::Perft(args) => perft::run(&args, registry),
        Command::Search(args) => search::run(&args, registry),
        Command::Analyse(args) => analyse::run(&args, registry),
        Command::Solve(args) => solve::run(&args, registry),
        Command::Tree(args) => args.run(registry),
        Command::Explain(args) => args.run(registry),
        Command::Questions(args) => args.run(registry),
        Command::Exercise(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Study(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Match(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Ladder(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Standings(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Merge(args) => args.run(),
        #[cfg(feature = "arena")]
        Command::Gradescope(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Host(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::NewBot(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::CheckBot(args) => args.run(registry),
        #[cfg(feature = "arena")]
        Command::Bot(args) => bot::run(&args, registry),
        Command::Replay(args) => replay::run(&args, registry),
        Command::Puzzles(args) => puzzles::run(&args, registry),
        Command::Tune(args) => tune::run(&args, registry),
        Command::Bench(args) => bench::run(&args, registry),
        Command::Completions { shell } => completions::run(shell, registry),
    }
}

/// The game that `spec` names, or else every game with its default options.
fn chosen_specs(spec: Option<&str>, registry: &Registry) -> Vec<String> {
    spec.map_or_else(
        || registry.entries().iter().map(|entry| entry.name.into()).collect(),
        |spec| vec![spec.into()],
    )
}
