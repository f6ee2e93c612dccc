//! Times a case on a fixed secret and on random ones, in random order, and asks whether the two differ: Reparaz,
//! Balasch and Verbauwhede, "Dude, is my code constant time?".
//!
//! The fixed secret is zero, which makes a scalar 0 and a point the identity. Those are where a shortcut is likeliest.

use crate::case::{Case, Ready, Reveals};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::time::Instant;

/// The paper's 4.5 is for one test. A run here has thousands, so this is its reference code's threshold for a leak.
const THRESHOLD: f64 = 10.0;
/// The operands that are prepared, half of them fixed.
const POOL: usize = 128;
/// A long pause hides a small difference, so the test is repeated on these fractions of the fastest times.
const CROPS: [f64; 5] = [0.3, 0.5, 0.75, 0.9, 0.99];
/// With a quarter of these, a busy machine hides the control that adds 2% to a pairing.
const LEAST_SAMPLES: usize = 2000;

pub fn check(case: &Case, seconds: f64) -> Option<Result<String, String>> {
    if case.reveals == Reveals::Address {
        return None;
    }
    let mut samples = measure(case, seconds);
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let fastest = |fraction: f64| {
        let cut = samples[(samples.len() as f64 * fraction) as usize].0;
        &samples[..samples.partition_point(|sample| sample.0 <= cut)]
    };
    let tests = CROPS.into_iter().filter_map(|fraction| welch(fastest(fraction)));
    let (t, gap) = tests.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, f64::NAN));
    let median = samples[samples.len() / 2].0;
    let remark = format!("|t| = {t:.1}, {gap:+.1} ns of {median:.0}, {} samples", samples.len());
    Some(if (t > THRESHOLD) == case.is_control() { Ok(remark) } else { Err(remark) })
}

/// Times in nanoseconds, each with whether its secret was random.
fn measure(case: &Case, seconds: f64) -> Vec<(f64, bool)> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let prepare = |_| {
        let (mut secret, is_random) = ([0; 64], rng.next_u32() % 2 == 1);
        if is_random {
            rng.fill_bytes(&mut secret);
        }
        ((case.prepare)(&secret), is_random)
    };
    let pool: Vec<(Box<dyn Ready>, bool)> = (0..POOL).map(prepare).collect();
    let (mut samples, start) = (Vec::new(), Instant::now());
    while samples.len() < LEAST_SAMPLES || start.elapsed().as_secs_f64() < seconds {
        // Where operands come from moves a time by a fraction of a nanosecond, which millions of samples would show. So
        // each round draws them into new places, and no address belongs to one class.
        let draws = (0..POOL).map(|_| &pool[rng.next_u32() as usize % POOL]);
        let round: Vec<_> = draws.map(|(ready, is_random)| (ready.copy(), *is_random)).collect();
        samples.extend(round.iter().map(|(ready, is_random)| (nanoseconds(ready.as_ref()), *is_random)));
    }
    samples
}

fn nanoseconds(ready: &dyn Ready) -> f64 {
    let mut elapsed = 0.0;
    let mut time = |operation: &mut dyn FnMut()| {
        let before = Instant::now();
        operation();
        elapsed = before.elapsed().as_nanos() as f64;
    };
    ready.run(&mut time, &mut |_, _| ());
    elapsed
}

/// The size of Welch's t, and by how much the random secrets were slower. It needs some spread in both classes.
fn welch(samples: &[(f64, bool)]) -> Option<(f64, f64)> {
    let [fixed, random] = [false, true].map(|class| {
        let times = || samples.iter().filter(|sample| sample.1 == class).map(|sample| sample.0);
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        (mean, times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
    });
    let gap = random.0 - fixed.0;
    Some(((gap / (fixed.1 + random.1).sqrt()).abs(), gap)).filter(|(t, _)| !t.is_nan())
}
