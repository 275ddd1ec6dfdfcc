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
const SETTINGS: &[&str] = &[
    "-DCMAKE_BUILD_TYPE=Release",
    "-DBUILD_SHARED_LIBS=ON",
    "-DGGML_BACKEND_DL=ON",
    "-DGGML_CPU_ALL_VARIANTS=ON",
    "-DGGML_NATIVE=OFF",
    "-DGGML_OPENMP=ON",
    "-DGGML_CCACHE=OFF",
    "-DLLAMA_BUILD_COMMON=OFF",
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_TOOLS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_BUILD_SERVER=OFF",
    "-DLLAMA_BUILD_APP=OFF",
    // Each backend finds libggml-base.so beside itself.
    "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
    "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON",
    "-DCMAKE_SHARED_LINKER_FLAGS=-s",
    "-DCMAKE_MODULE_LINKER_FLAGS=-s",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(variable("OUT_DIR"));
    let mut entries = String::new();
    if variable("CARGO_CFG_TARGET_OS") == "linux" && variable("CARGO_CFG_TARGET_ARCH") == "x86_64" {
        let build = out.join("build");
        run(Command::new("cmake").arg("-S").arg(source()).arg("-B").arg(&build).args(SETTINGS));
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
fn source() -> PathBuf {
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
