//! `towerline groth16`

use crate::input::content::Content;
use crate::input::limit::Limit;
use crate::input::{self, Source};
use crate::output::{Output, Verdict};
use anyhow::{Context, Result, anyhow};
use serde_json::json;
use towerline::internal::{Groth16File, OnCurve};
use towerline::protocols::groth16::{FileCurve, VerifyingKey};
use towerline::{bls12_381::Bls12_381, bn254::Bn254};

const EXAMPLES: &str = "Example:
  towerline groth16 verify examples/groth16/verification_key.json examples/groth16/public.json examples/groth16/proof.json";

/// Verify Groth16 proofs on BN254 and BLS12-381
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Groth16 {
    /// Verify a proof, from the files of snarkjs, gnark or arkworks. The key decides the curve
    #[command(after_help = EXAMPLES)]
    Verify {
        /// The verifying key, such as verification_key.json
        key: Source,
        /// The public inputs, such as public.json
        public: Source,
        /// The proof, such as proof.json
        proof: Source,
    },
}

fn read(source: &Source) -> Result<Groth16File> {
    Content::parse(source, Limit::LONG, |content| {
        let Some(text) = content.text else { return Ok(Groth16File::Binary(content.bytes)) };
        drop(content.bytes);
        let bytes = input::hex(&text).ok().filter(|bytes| !bytes.is_empty());
        Ok(bytes.map_or(Groth16File::Json(text), Groth16File::Binary))
    })
}

impl Groth16 {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let Self::Verify { key, public, proof } = self;
        let file = read(&key)?;
        let key = OnCurve::read(|| file.key::<Bn254>(), || file.key::<Bls12_381>()).with_context(|| key.to_string())?;
        drop(file);
        match key {
            OnCurve::Bn254(key) => verify(&key, &public, &proof, output),
            OnCurve::Bls12_381(key) => verify(&key, &public, &proof, output),
        }
    }
}

fn verify<C: FileCurve>(key: &VerifyingKey<C>, public: &Source, proof: &Source, output: Output) -> Result<Verdict> {
    let inputs = read(public)?.inputs().with_context(|| public.to_string())?;
    let decoded = read(proof)?.proof().map_err(|error| anyhow!("{proof}: {error} (the key is on {})", C::NAME))?;
    let valid = key.prepare().verify(&inputs, &decoded).with_context(|| public.to_string())?;
    output.verdict(valid, json!({"valid": valid, "curve": C::NAME, "public_inputs": inputs.len()}))
}
