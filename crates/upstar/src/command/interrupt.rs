//! Ctrl-C, for a command that has something to print before it ends.

use std::io::Write;

use signal_hook::consts::SIGINT;

use crate::Interrupt;

/// The status that a shell gives a command which Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C raises. A second one ends the process at once.
pub fn watch() -> Interrupt {
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    // Without a handler Ctrl-C simply ends the process, which is no reason not to start.
    _ = ctrlc::set_handler(move || {
        if raised.is_raised() {
            die();
        }
        raised.raise();
    });
    interrupt
}

/// Ends the process as Ctrl-C does, after its output, so that a shell's loop ends too.
pub fn end_as_interrupted() -> ! {
    _ = std::io::stdout().flush();
    die()
}

fn die() -> ! {
    _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    std::process::exit(INTERRUPTED)
}
