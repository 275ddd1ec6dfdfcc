//! Builds llama.cpp's backends for several generations of x86 processor, to be embedded.
//!
//! The library that is linked in is built for one set of instructions, and its threads spin while
//! they wait. Shared libraries beside the program would not survive `cargo install`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// AVX-512 with VNNI, AVX-VNNI and AVX2.
const BACKENDS: [&str; 3] = ["ggml-cpu-icelake", "ggml-cpu-alderlake", "ggml-cpu-haswell"];

fn main() {
    println!("cargo::rerun-if-changed=backends");
    let out = PathBuf::from(variable("OUT_DIR"));
    let mut entries = String::new();
    if variable("CARGO_CFG_TARGET_OS") == "linux" && variable("CARGO_CFG_TARGET_ARCH") == "x86_64" {
        let build = out.join("backends");
        run(Command::new("cmake").args(["-S", "backends", "-B"]).arg(&build).args([
            "-DCMAKE_BUILD_TYPE=Release".to_owned(),
            format!("-DLLAMA_SOURCE={}", source()),
            format!("-DBACKENDS={}", BACKENDS.join(";")),
        ]));
        let jobs = ["--parallel", &variable("NUM_JOBS"), "--target"];
        run(Command::new("cmake").arg("--build").arg(&build).args(jobs).args(BACKENDS));
        for library in BACKENDS.iter().chain(&["ggml-base"]) {
            let name = format!("lib{library}.so");
            let path = build.join("bin").join(&name);
            entries += &format!("({name:?}, include_bytes!({path:?})),");
        }
    }
    fs::write(out.join("libraries.rs"), format!("&[{entries}]")).expect("a writable folder");
}

/// The source that llama-cpp-sys-2 built, so that both halves are of one version.
fn source() -> String {
    let cache = Path::new(&variable("DEP_LLAMA_ROOT")).join("build/CMakeCache.txt");
    let cache = fs::read_to_string(cache).expect("llama-cpp-sys-2's CMake cache");
    let source = cache.lines().find_map(|line| line.strip_prefix("CMAKE_HOME_DIRECTORY:INTERNAL="));
    source.expect("the cache to name its source").into()
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("Cargo did not set {name}"))
}

fn run(command: &mut Command) {
    let status = command.status().expect("cmake to be installed");
    assert!(status.success(), "{command:?} failed");
}
