//! The `cezve` command.

mod cli;

use clap::Parser;
use std::process::ExitCode;

const LAUNCH_ERROR: u8 = 1;
const USAGE_ERROR: u8 = 2;

fn main() -> ExitCode {
    let status = cli::Cli::parse().execute().unwrap_or_else(|error| {
        eprintln!("cezve: {error:#}");
        if error.is::<cezve::UsageError>() { USAGE_ERROR } else { LAUNCH_ERROR }
    });
    status.into()
}
