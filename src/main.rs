//! The `lightsout` command. All of it lives in the library's `cli` module.

fn main() -> std::process::ExitCode {
    lightsout::cli::main()
}
