//! Groth16 proofs.

use crate::boundary::Bytes;
use crate::errors::{each, verdict, verdicts};
use crate::files::text;
use crate::status::*;
use crate::values::{Curve, CurveId, Point, Scalar};
use std::any::Any;
use towerline::internal::{Groth16File, OnCurve};
use towerline::protocols::groth16::{FileCurve, InputCount, PreparedKey, Proof, VerifyingKey};
use towerline::{bls12_381::Bls12_381, bn254::Bn254, generic};

/// A circuit's verifying key, with the work done that all verifications share.
pub struct Key {
    curve: CurveId,
    inputs: usize,
    prepared: Box<dyn Any + Send + Sync>,
}

impl Key {
    fn on<C: Curve>(key: &VerifyingKey<C>) -> Self {
        Self { curve: C::ID, inputs: key.inputs.len(), prepared: Box::new(key.prepare()) }
    }

    fn new(file: &Groth16File) -> Result<Self> {
        Ok(match OnCurve::read(|| file.key::<Bn254>(), || file.key::<Bls12_381>())? {
            OnCurve::Bn254(key) => Self::on(&key),
            OnCurve::Bls12_381(key) => Self::on(&key),
        })
    }

    fn prepared<C: Curve>(&self) -> &PreparedKey<C> {
        self.prepared.downcast_ref().expect("C was chosen by `self.curve`")
    }
}

/// A file that may be JSON, binary, or binary written as hex.
fn open(bytes: &[u8]) -> Groth16File {
    let Ok(text) = text(bytes) else { return Groth16File::Binary(bytes.into()) };
    let digits: String = text.split_whitespace().collect();
    match hex::decode(digits.strip_prefix("0x").or(digits.strip_prefix("0X")).unwrap_or(&digits)) {
        Ok(bytes) if !bytes.is_empty() => Groth16File::Binary(bytes),
        _ => Groth16File::Json(text),
    }
}

fn read_inputs<C: FileCurve>(bytes: &[u8]) -> Result<Vec<generic::Scalar<C>>> {
    Ok(open(bytes).inputs()?)
}

fn read_proof<C: FileCurve>(bytes: &[u8]) -> Result<Proof<C>> {
    Ok(open(bytes).proof()?)
}

/// Reads a verifying key on either curve, from a file of snarkjs, gnark or arkworks: JSON, binary, or binary in hex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn towerline_groth16_new(out: *mut *mut Key, file: *const u8, len: usize) -> Status {
    guard(|| {
        admit!(output(out), slice(file, len));
        out.hand_out(Key::new(&open(file))?)
    })
}

/// Frees a key, unless the pointer is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn towerline_groth16_free(key: *mut Key) {
    // SAFETY: `free` asks for the header's contract, which the caller upholds.
    unsafe { crate::boundary::free(key) }
}

/// Gives the key's curve, and its number of public inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn towerline_groth16_describe(
    curve: *mut CurveId,
    inputs: *mut usize,
    key: *const Key,
) -> Status {
    guard(|| {
        admit!(output(curve), output(inputs), value(key));
        let described = (key.curve, key.inputs);
        curve.write(described.0).and(inputs.write(described.1))
    })
}

/// Checks the proof (a, b, c) for `count` public inputs.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn towerline_groth16_verify(
    key: *const Key,
    inputs: *const Scalar,
    count: usize,
    a: *const Point,
    b: *const Point,
    c: *const Point,
) -> Status {
    guard(|| {
        admit!(value(key), slice(inputs, count), value(a), value(b), value(c));
        on_curve!(key.curve, |C| {
            let proof = Proof { a: a.affine()?, b: b.affine()?, c: c.affine()? };
            verdict(key.prepared::<C>().verify(&each("inputs", inputs, Scalar::get)?, &proof)?, "proof")
        })
    })
}

/// Checks a proof from two files, of the kinds that a key comes in: the public inputs, and the proof.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn towerline_groth16_verify_files(
    key: *const Key,
    inputs: *const u8,
    inputs_len: usize,
    proof: *const u8,
    proof_len: usize,
) -> Status {
    guard(|| {
        admit!(value(key), slice(inputs, inputs_len), slice(proof, proof_len));
        on_curve!(key.curve, |C| {
            let inputs = read_inputs(inputs).map_err(|error| error.at("public inputs"))?;
            let proof = read_proof(proof).map_err(|error| error.at("proof"))?;
            verdict(key.prepared::<C>().verify(&inputs, &proof)?, "proof")
        })
    })
}

/// Checks `count` proofs at once, from their files. Unless `valid` is null, it gets each one's result, also with
/// TOWERLINE_REJECTED.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn towerline_groth16_verify_batch(
    valid: *mut bool,
    key: *const Key,
    inputs: *const Bytes,
    proofs: *const Bytes,
    count: usize,
) -> Status {
    guard(|| {
        admit!(optional_array(valid, count), value(key), list(inputs, count), list(proofs, count));
        on_curve!(key.curve, |C| {
            let inputs = each("inputs", &inputs, |file| read_inputs(file))?;
            let items: Vec<_> = inputs.into_iter().zip(each("proofs", &proofs, |file| read_proof(file))?).collect();
            let named = |error: InputCount| Error::from(error).at(format_args!("inputs[{}]", error.index));
            match valid {
                None => verdict(key.prepared::<C>().verify_batch(&items).map_err(named)?, "batch"),
                Some(valid) => verdicts(valid, count, &key.prepared::<C>().invalid_in_batch(&items).map_err(named)?),
            }
        })
    })
}
