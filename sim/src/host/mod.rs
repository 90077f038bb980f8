//! What the chip asks of its host: the program, its classes, the console, files and pins.

pub mod cache;
pub mod console;
mod error;
pub mod firmware;
mod folder;
pub mod gpio;
mod launch;
mod mailbox;
pub mod phases;
mod program;
mod progress;
pub mod services;
pub mod signals;
mod source;
pub mod store;
pub mod words;

pub use console::{Captured, Console, Input, StandardInput};
pub use error::UsageError;
pub use firmware::find_jdk;
pub use folder::write_in;
pub use gpio::InputChange;
pub use launch::options_from_environment;
pub use mailbox::{Mailbox, Stop};
pub use program::{Optimisation, Program};
pub use progress::show_progress;
pub use services::Entropy;
