//! Packs the library of substances, and tells the linker what a program for Windows needs.

use std::env;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The window holds the manual, and the compiler would not notice a new page or picture.
    #[cfg(feature = "gui")]
    println!("cargo::rerun-if-changed=docs");
    #[cfg(feature = "authoring")]
    pack_library()?;
    // `cfg!(windows)` would describe the computer that builds.
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        widen_stack();
        #[cfg(feature = "gui")]
        embed_icon();
    }
    Ok(())
}

/// Windows gives the main thread 1 MiB, which is less than a test has. Linux and macOS give it 8 MiB.
fn widen_stack() {
    const STACK_BYTES: usize = 8 * 1024 * 1024;

    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
}

/// Gives Explorer an icon and a name to show. The program works without them, so a failure is only a warning.
#[cfg(feature = "gui")]
fn embed_icon() {
    const ICON: &str = "src/app/icon.ico";
    const NAME: &str = "Voxel Workshop";

    println!("cargo::rerun-if-changed={ICON}");
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON);
    resource.set("ProductName", NAME);
    resource.set("FileDescription", NAME);
    if let Err(error) = resource.compile_for("voxel-workshop") {
        println!("cargo::warning=the program gets no icon, since rc.exe, llvm-rc or windres did not run: {error}");
    }
}

/// The library is text in the repository, and small in the program.
#[cfg(feature = "authoring")]
fn pack_library() -> std::io::Result<()> {
    use std::fs;
    use std::path::PathBuf;

    const LIBRARY: &str = "library/substances.ron";
    const COMPRESSION_LEVEL: u8 = 6;

    println!("cargo::rerun-if-changed={LIBRARY}");
    let packed = miniz_oxide::deflate::compress_to_vec(&fs::read(LIBRARY)?, COMPRESSION_LEVEL);
    let out_folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it for every build script"));
    fs::write(out_folder.join("library.deflate"), packed)
}
