//! Timing work, and printing one time as a ratio of another.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The most that ten times the input may cost: linear growth, and a fifth more.
pub const TENFOLD_GOAL: f64 = 12.0;

/// The time that `work` takes. Its result is dropped outside the timing.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed()
}

pub fn median_time<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    median((0..runs).map(|_| time(&mut work)).collect())
}

/// The medians of two kinds of work. They take turns, so that a slow spell of the machine falls on both.
pub fn median_times_by_turns<A, B>(
    mut first: impl FnMut() -> A,
    mut second: impl FnMut() -> B,
) -> (Duration, Duration) {
    const TURNS: usize = 21;

    let mut times_of_first = Vec::new();
    let mut times_of_second = Vec::new();
    for _ in 0..TURNS {
        times_of_first.push(time(&mut first));
        times_of_second.push(time(&mut second));
    }
    (median(times_of_first), median(times_of_second))
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// `goal` is the most that `measured` may be, as a multiple of `baseline`.
pub fn print_ratio(what: &str, measured: Duration, baseline: Duration, goal: f64) {
    let measured_ms = measured.as_secs_f64() * 1e3;
    let baseline_ms = baseline.as_secs_f64() * 1e3;
    let ratio = measured_ms / baseline_ms;
    println!("  {what:<66} {measured_ms:>9.3} ms / {baseline_ms:>9.3} ms = {ratio:>7.3}×  (goal ≤ {goal}×)");
}
