//! Runs the fuzzer's targets on each file in the folder that is its argument.

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name a folder of inputs"))?;
    let mut count = 0;
    for file in std::fs::read_dir(folder)? {
        hitpair_stress::run(&std::fs::read(file?.path())?);
        count += 1;
    }
    println!("Replayed {count} inputs");
    Ok(())
}
