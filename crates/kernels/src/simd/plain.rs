//! Vectors as arrays, so that tests can run any width on any CPU. Inlining their operations would only slow the build.

use super::Simd;
use core::array::from_fn;

/// A vector unit of W lanes and R registers in plain Rust. Like WebAssembly's, it has no fused product.
#[derive(Clone, Copy, Debug)]
pub struct Plain<const W: usize, const R: usize>;

impl<const W: usize, const R: usize> Simd for Plain<W, R> {
    type Vector = [f64; W];
    const WIDTH: usize = W;
    const REGISTERS: usize = R;

    #[inline(never)]
    fn run<T>(self, f: impl FnOnce() -> T) -> T {
        f()
    }
    #[inline(never)]
    fn splat(self, x: f64) -> [f64; W] {
        [x; W]
    }
    #[inline(never)]
    fn load(self, from: &[f64], index: usize) -> [f64; W] {
        from.as_chunks().0[index]
    }
    #[inline(never)]
    fn store(self, to: &mut [f64], index: usize, a: [f64; W]) {
        to.as_chunks_mut().0[index] = a;
    }
    #[inline(never)]
    fn add(self, a: [f64; W], b: [f64; W]) -> [f64; W] {
        from_fn(|i| a[i] + b[i])
    }
    #[inline(never)]
    fn sub(self, a: [f64; W], b: [f64; W]) -> [f64; W] {
        from_fn(|i| a[i] - b[i])
    }
    #[inline(never)]
    fn mul(self, a: [f64; W], b: [f64; W]) -> [f64; W] {
        from_fn(|i| a[i] * b[i])
    }
    fn sum(self, a: [f64; W]) -> f64 {
        a.iter().sum()
    }
}
