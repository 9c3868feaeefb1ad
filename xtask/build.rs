//! Tells the commands which target they run on.

fn main() {
    println!("cargo::rustc-env=HOST={}", std::env::var("TARGET").expect("cargo sets TARGET"));
    println!("cargo::rerun-if-changed=build.rs");
}
