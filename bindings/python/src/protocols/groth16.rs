//! Groth16 verification, from the files of snarkjs, gnark and arkworks.

use crate::arguments::{Items, Record, Source, columns, to_int};
use crate::error::{self, Result};
use crate::scalar::Operand;
use crate::value::abridged;
use pyo3::prelude::*;
use std::hash::{Hash, Hasher};
use towerline::DecodeError;
use towerline::generic::{Curve, Scalar};
use towerline::internal::OnCurve;
use towerline::protocols::groth16::{self, FileCurve, PreparedKey};
use towerline::{bls12_381::Bls12_381, bn254::Bn254};

/// Runs `body` on the value, whichever its curve.
macro_rules! either {
    ($value:expr, |$inner:ident| $body:expr) => {
        match $value {
            OnCurve::Bn254($inner) => $body,
            OnCurve::Bls12_381($inner) => $body,
        }
    };
}

fn curve_name<A, B>(value: &OnCurve<A, B>) -> &'static str {
    if matches!(value, OnCurve::Bn254(_)) { Bn254::NAME } else { Bls12_381::NAME }
}

/// The file that a key or a proof came from. Its pickle holds that, and so is checked by the same reader.
struct Origin {
    format: &'static str,
    bytes: Vec<u8>,
}

/// Gives a class its three readers, its curve and its pickle. `$finish` makes the class's value from the library's.
macro_rules! readers {
    ($class:ident, $json:literal, $finish:expr) => {
        readers!(@each $class, $finish, from_json, "json", $json, |source| source.text());
        readers!(@each $class, $finish, from_gnark, "gnark",
            "Reads what gnark's WriteTo or WriteRawTo writes, as bytes or a Path.", |source| source.bytes);
        readers!(@each $class, $finish, from_arkworks, "arkworks",
            "Reads what ark-groth16 serializes, compressed or not, as bytes or a Path.", |source| source.bytes);

        impl PartialEq for $class {
            fn eq(&self, other: &Self) -> bool {
                self.value == other.value
            }
        }

        impl Hash for $class {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.first_point().hash(state);
            }
        }

        value!(
            $class,
            pickle = |this| (concat!("groth16.", stringify!($class)), this.origin.format, &this.origin.bytes[..]),
            repr = |this| {
                format!("<{} on {}: {}>", stringify!($class), curve_name(&this.value), abridged(&this.first_point()))
            },
        );

        #[pymethods]
        impl $class {
            /// The curve, which is bn254 or bls12-381.
            #[getter]
            fn curve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                py.import("towerline")?.getattr(curve_name(&self.value).replace('-', "_"))
            }
        }
    };
    (@each $class:ident, $finish:expr, $reader:ident, $format:literal, $doc:literal, |$source:ident| $input:expr) => {
        #[pymethods]
        impl $class {
            #[doc = $doc]
            ///
            /// The file decides the curve. Raises FormatError, with the field and the cause.
            #[staticmethod]
            fn $reader(py: Python<'_>, source: Source) -> Result<Self> {
                let $source = &source;
                let input = &$input;
                let value = py.detach(|| {
                    let bn254 = || groth16::$class::$reader(input).map($finish);
                    OnCurve::read(bn254, || groth16::$class::$reader(input).map($finish))
                });
                let value = value.map_err(|error| source.refuse(error))?;
                Ok(Self { value, origin: Origin { format: $format, bytes: source.bytes } })
            }
        }
    };
}

/// A proof. Anyone can turn a valid one into another, so it must not serve to identify what it proves.
#[pyclass(frozen, eq, hash, module = "towerline.groth16")]
pub struct Proof {
    value: OnCurve<groth16::Proof<Bn254>, groth16::Proof<Bls12_381>>,
    origin: Origin,
}

readers!(Proof, "Reads snarkjs' proof.json or gnark's JSON: a Path, text, bytes or a dict.", std::convert::identity);

impl Proof {
    fn first_point(&self) -> Vec<u8> {
        either!(&self.value, |proof| proof.a.encode().into())
    }
}

struct Key<C: Curve> {
    key: groth16::VerifyingKey<C>,
    prepared: PreparedKey<C>,
}

impl<C: Curve> PartialEq for Key<C> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

type Statement<C> = (Vec<Scalar<C>>, groth16::Proof<C>);

/// The library's proof, if it is on this curve.
trait OwnProof: FileCurve {
    fn own(proof: &Proof) -> Option<groth16::Proof<Self>>;
}

impl OwnProof for Bn254 {
    fn own(proof: &Proof) -> Option<groth16::Proof<Self>> {
        if let OnCurve::Bn254(proof) = proof.value { Some(proof) } else { None }
    }
}

impl OwnProof for Bls12_381 {
    fn own(proof: &Proof) -> Option<groth16::Proof<Self>> {
        if let OnCurve::Bls12_381(proof) = proof.value { Some(proof) } else { None }
    }
}

impl<C: OwnProof> Key<C> {
    fn new(key: groth16::VerifyingKey<C>) -> Box<Self> {
        Box::new(Self { prepared: key.prepare(), key })
    }

    /// `index` is the statement's position in a batch.
    fn statement(&self, inputs: &Bound<'_, PyAny>, proof: &Proof, index: Option<usize>) -> Result<Statement<C>> {
        let place = index.map_or(String::new(), |index| format!("item at index {index}: "));
        let other_curve =
            |what, found: &str| error::mismatch(format!("{place}the key is on {}, and {what} on {found}", C::NAME));
        let input = |(at, operand): (usize, &Operand<'_>)| {
            let scalar = match operand {
                Operand::Scalar(scalar) if scalar.get().curve.name() != C::NAME => {
                    return Err(other_curve("an input", scalar.get().curve.name()));
                }
                Operand::Scalar(scalar) => Scalar::decode(&scalar.get().value.encode()),
                Operand::Integer(integer) => {
                    integer.fixed(32).ok_or(DecodeError::ScalarTooLarge).and_then(|bytes| Scalar::decode(&bytes))
                }
            };
            scalar.map_err(|_| error::malformed(format!("{place}input {at} is not from 0 to r - 1"), index))
        };
        let inputs: Vec<_> = inputs.extract::<Items<_>>()?.0.iter().enumerate().map(input).collect::<Result<_>>()?;
        let (expected, found) = (self.key.inputs.len(), inputs.len());
        if expected != found {
            return Err(error::plain(format!("{place}{}", groth16::InputCount { index: 0, expected, found })));
        }
        Ok((inputs, C::own(proof).ok_or_else(|| other_curve("the proof", curve_name(&proof.value)))?))
    }

    fn statements(&self, items: Items<Record<'_, 2>>) -> Result<Vec<Statement<C>>> {
        let [inputs, proofs] = columns(items);
        let statement = |index: usize| {
            self.statement(&inputs[index], proofs[index].cast::<Proof>().map_err(PyErr::from)?.get(), Some(index))
        };
        (0..inputs.len()).map(statement).collect()
    }
}

/// A circuit's verifying key, prepared once for all its proofs.
#[pyclass(frozen, eq, hash, module = "towerline.groth16")]
pub struct VerifyingKey {
    value: OnCurve<Box<Key<Bn254>>, Box<Key<Bls12_381>>>,
    origin: Origin,
}

readers!(
    VerifyingKey,
    "Reads snarkjs' verification_key.json or gnark's JSON: a Path, text, bytes or a dict.",
    Key::new
);

impl VerifyingKey {
    fn first_point(&self) -> Vec<u8> {
        either!(&self.value, |key| key.key.constant.encode().into())
    }
}

#[pymethods]
impl VerifyingKey {
    /// The number of public inputs.
    #[getter]
    fn input_count(&self) -> usize {
        either!(&self.value, |key| key.key.inputs.len())
    }

    /// Whether the proof is valid for these public inputs. Inputs are never reduced: r or more is a DecodeError.
    fn verify(&self, py: Python<'_>, inputs: &Bound<'_, PyAny>, proof: &Proof) -> Result<bool> {
        either!(&self.value, |key| {
            let (inputs, proof) = key.statement(inputs, proof, None)?;
            Ok(py.detach(|| key.prepared.verify(&inputs, &proof))?)
        })
    }

    /// Whether `verify` accepts every item (inputs, proof), which is so for an empty batch.
    fn verify_batch(&self, py: Python<'_>, items: Items<Record<'_, 2>>) -> Result<bool> {
        either!(&self.value, |key| {
            let statements = key.statements(items)?;
            Ok(py.detach(|| key.prepared.verify_batch(&statements))?)
        })
    }

    /// The indices of the items that `verify` rejects. If there are none, it costs as much as `verify_batch`.
    fn invalid_in_batch(&self, py: Python<'_>, items: Items<Record<'_, 2>>) -> Result<Vec<usize>> {
        either!(&self.value, |key| {
            let statements = key.statements(items)?;
            Ok(py.detach(|| key.prepared.invalid_in_batch(&statements))?)
        })
    }
}

fn integers<'py>(
    py: Python<'py>,
    inputs: OnCurve<Vec<Scalar<Bn254>>, Vec<Scalar<Bls12_381>>>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    Ok(either!(inputs, |inputs| inputs.iter().map(|input| to_int(py, &input.encode())).collect::<PyResult<_>>())?)
}

/// Reads snarkjs' public.json: a Path, text, bytes or a list. Raises FormatError.
#[pyfunction]
pub fn inputs_from_json(py: Python<'_>, source: Source) -> Result<Vec<Bound<'_, PyAny>>> {
    let text = source.text();
    let inputs = OnCurve::read(|| groth16::inputs_from_json(&text), || groth16::inputs_from_json(&text));
    integers(py, inputs.map_err(|error| source.refuse(error))?)
}

/// Reads the public part of a witness, as gnark's MarshalBinary writes it: bytes or a Path. Raises FormatError.
#[pyfunction]
pub fn inputs_from_gnark(py: Python<'_>, source: Source) -> Result<Vec<Bound<'_, PyAny>>> {
    let bytes = &source.bytes;
    let inputs = OnCurve::read(|| groth16::inputs_from_gnark(bytes), || groth16::inputs_from_gnark(bytes));
    integers(py, inputs.map_err(|error| source.refuse(error))?)
}
