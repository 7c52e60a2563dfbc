//! The floor under any whole run: a process that only reads its input, and prints the length.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let (mut buffer, mut length) = ([0; 8 << 10], 0);
    while let count @ 1.. = io::stdin().read(&mut buffer)? {
        length += count;
    }
    println!("{length}");
    Ok(())
}
