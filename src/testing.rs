use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Arbitrary bytes, or `sample` with a few bytes changed, added or removed.
pub fn damaged(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(sample.as_bytes())];
    let mutated = prop::collection::vec((any::<Index>(), 0..3, byte), 1..5).prop_map(|edits| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, edit, byte) in edits {
            let place = place.index(bytes.len());
            match edit {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, byte),
                _ => drop(bytes.remove(place)),
            }
        }
        bytes
    });
    let arbitrary = || prop::collection::vec(any::<u8>(), 0..200);
    let utf16 = arbitrary().prop_map(|bytes| [&[0xff, 0xfe], &bytes[..]].concat());
    prop_oneof![4 => mutated, 1 => arbitrary(), 1 => utf16]
}

/// Hands out its bytes in reads of the given sizes, in rotation.
pub struct Chunked<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl<'a> Chunked<'a> {
    pub fn new(bytes: &'a [u8], sizes: &'a [usize]) -> Self {
        Chunked { bytes, sizes: sizes.iter().cycle() }
    }
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..size])
    }
}

#[cfg(feature = "grade")]
pub use programs::*;

/// Programs that are only functions.
#[cfg(feature = "grade")]
mod programs {
    use crate::grader::interface::{Ending, Run, RunError, Runs, SameAnswer};

    /// A program that always does the same for one input.
    pub struct Scripted<F>(pub F);

    impl<F: Fn(&str) -> Run> Runs for Scripted<F> {
        fn run(&mut self, input: &[u8]) -> Result<Run, RunError> {
            Ok(self.0(str::from_utf8(input).unwrap()))
        }

        fn prefetch(&mut self, _: &[&[u8]]) -> Result<(), RunError> {
            Ok(())
        }

        fn check_deterministic(&mut self, _: &[&[u8]], _: &SameAnswer) -> Result<(), RunError> {
            Ok(())
        }
    }

    pub fn printing(output: impl Into<String>) -> Run {
        Run { stdout: output.into().into_bytes(), ..Run::silent(Ending::Success) }
    }

    pub fn crash() -> Run {
        Run { stderr: b"IndexError: out of range".to_vec(), ..Run::silent(Ending::Status(1)) }
    }

    /// The judge's output.
    pub fn judged(playlist: &str) -> String {
        let mut output = Vec::new();
        crate::judge(playlist.as_bytes(), &mut output, crate::Wording::Statement).unwrap();
        String::from_utf8(output).unwrap()
    }
}
