//! Agreement means something only if the inputs are legal, varied, tight and reproducible.

mod large;
mod small;
mod tight;

fn header(input: &str) -> Vec<u32> {
    input.lines().next().unwrap().split(' ').map(|word| word.parse().unwrap()).collect()
}
