//! Builds the C++ shim round Recast and Detour, if that peer is asked for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "recast")]
    recast::build_shim();
}

#[cfg(feature = "recast")]
mod recast {
    use std::fs;
    use std::path::{Path, PathBuf};

    const INCLUDE_FOLDERS: [&str; 3] = [
        "/usr/include/recastnavigation",
        "/usr/local/include/recastnavigation",
        "/opt/homebrew/include/recastnavigation",
    ];

    pub(super) fn build_shim() {
        println!("cargo::rerun-if-changed=shim");
        let Some(headers) = INCLUDE_FOLDERS.iter().map(Path::new).find(|folder| folder.join("Recast.h").exists())
        else {
            println!("cargo::error=Recast is not installed. On Debian or Ubuntu: sudo apt install librecast-dev g++");
            return;
        };

        let files = fs::read_dir("shim").expect("the shim is in the package").flatten().map(|entry| entry.path());
        let mut sources: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|end| end == "cpp")).collect();
        sources.sort();
        cc::Build::new().cpp(true).std("c++17").flag("-isystem").flag(headers).files(sources).compile("shim");

        println!("cargo::rustc-link-search={}", headers.join("../../lib").display());
        for library in ["DetourCrowd", "DetourTileCache", "Detour", "Recast"] {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}
