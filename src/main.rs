//! The `voxel-workshop` program.

fn main() -> std::process::ExitCode {
    voxel_workshop::run_command_line()
}
