//! What towerline's own tools need of its inside: the laboratory, the bindings, the benchmarks, the tests and `xtask`.
//!
//! **Nothing here is covered by the promise of stability.** It may change in any release.

pub use crate::engine::{Engine, pin};
pub use towerline_kernels::cpu::features as cpu_features;

/// Fields, and the traits that formulas are written against.
pub mod field {
    pub use crate::field::*;
    pub use crate::tower::formulas::cubic_adjugate;
}

/// Declarations, and what is derived from them.
#[cfg(feature = "dynamic")]
pub mod curves {
    pub use crate::curves::count::{Count, count};
    pub use crate::curves::derive::{Derived, Sizes, derive};
    pub use crate::curves::{declarations::ALL, parameters::Parameters, parameters::integer, spec::Spec};
}

#[cfg(feature = "groth16")]
pub use crate::protocols::groth16::guess::{Groth16File, OnCurve};
#[cfg(feature = "kzg")]
pub use crate::protocols::kzg::challenges::*;
