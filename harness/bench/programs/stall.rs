// Waits for the reply to a query that it never flushed.
use std::io::{stdin, stdout, BufWriter, Write};
use std::time::UNIX_EPOCH;

fn main() {
    let mut line = String::new();
    let mut out = BufWriter::new(stdout());
    stdin().read_line(&mut line).unwrap();
    writeln!(out, "1").unwrap();
    eprintln!("stalled at {}", UNIX_EPOCH.elapsed().unwrap().as_millis());
    stdin().read_line(&mut line).unwrap();
}
