//! `upstar serve`: the explorer's page, and its questions.

pub mod answers;
mod files;
mod process;
mod routes;

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::time::Duration;

use clap::Args;
use tokio::net::TcpListener;

use super::Finished;
use super::flags::{bytes, seconds};
use super::output::stdout;
use super::reading::Reading;

/// The flags that the process for each question is given.
#[derive(Args, Clone)]
pub struct QuestionFlags {
    /// For one question
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    time_limit: Duration,
    /// For one question, such as 512M or 16G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "1G")]
    memory_limit: usize,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8314)]
    port: u16,
    #[command(flatten)]
    flags: QuestionFlags,
}

pub fn run(Arguments { port, flags }: &Arguments, itself: &[OsString]) -> Finished {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, *port))
                .await
                .map_err(|cause| {
                    io::Error::other(format!("port {port}: {cause}; choose another with --port"))
                })?;
            writeln!(
                stdout(),
                "Open http://{}/ in a browser. Ctrl-C stops the server.",
                listener.local_addr()?
            )?;
            axum::serve(listener, routes::routes(flags, itself)).await?;
            Ok(true)
        })
}
