//! The `upstar` command.

fn main() -> std::process::ExitCode {
    let itself = std::env::current_exe().map_or("upstar".into(), std::ffi::OsString::from);
    upstar::command::main(std::env::args_os(), &[itself]).into()
}
