//! Packs the library of substances, so that it is text in the repository and small in the program.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // The window holds the manual, and the compiler would not notice a new page or picture.
    #[cfg(feature = "gui")]
    println!("cargo::rerun-if-changed=docs");
    #[cfg(feature = "authoring")]
    pack_library()?;
    Ok(())
}

#[cfg(feature = "authoring")]
fn pack_library() -> std::io::Result<()> {
    use std::path::PathBuf;
    use std::{env, fs};

    const LIBRARY: &str = "library/substances.ron";
    const COMPRESSION_LEVEL: u8 = 6;

    println!("cargo::rerun-if-changed={LIBRARY}");
    let packed = miniz_oxide::deflate::compress_to_vec(&fs::read(LIBRARY)?, COMPRESSION_LEVEL);
    let out_folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it for every build script"));
    fs::write(out_folder.join("library.deflate"), packed)
}
