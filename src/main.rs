//! The `tfredact` command.

/// glibc's allocator hands each chunk's memory back to the kernel, which keeps threads waiting.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tfredact::run_command_line()
}
