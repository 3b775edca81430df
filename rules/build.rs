//! Tells the code whether it is being optimised.

fn main() {
    // Without optimisation, each inlined copy of a function keeps stack slots of its own, and one
    // frame of the move generator would fill a thread's stack.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
