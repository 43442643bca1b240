fn main() -> std::process::ExitCode {
    salo::run()
}
