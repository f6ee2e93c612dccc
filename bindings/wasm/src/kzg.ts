// KZG commitments to Ethereum's blobs, and their cells.

import { type Contents, contents, type Encoded, encoded, indices, list, sameLength, split } from "./input.js";
import { type Argument, ask, check, Handle, make, NATIVE, Output, sized } from "./module.js";

const CELLS = 128;
const CELL_BYTES = 2048;
const POINT_BYTES = 48;

/** A blob's 128 cells, and the proof of each. */
export interface CellsAndProofs {
  cells: Uint8Array[];
  proofs: Uint8Array[];
}

function all(values: Record<string, Encoded>): Argument[] {
  return Object.entries(values).flatMap(([name, value]) => sized(encoded(name, value)));
}

/** The functions of EIP-4844 and EIP-7594, under their names. A check throws if its input is malformed. */
export class Kzg extends Handle {
  /**
   * Reads c-kzg's `trusted_setup.txt`, or the consensus specification's JSON. Without one it is Ethereum's setup, but
   * only for `verifyKzgProof`, `verifyBlobKzgProof`, its batch, and `computeCells`.
   */
  constructor(setup?: Contents) {
    const file = setup === undefined ? [] : sized(contents("setup", setup));
    super("kzg", setup === undefined ? "new_mainnet" : "new", ...file);
  }

  /** Whether the setup's secret is that of Ethereum's ceremony. */
  get isMainnet(): boolean {
    return ask("kzg_is_mainnet", this[NATIVE]);
  }

  blobToKzgCommitment(blob: Encoded): Uint8Array {
    return make(POINT_BYTES, "kzg_commit", POINT_BYTES, this[NATIVE], ...all({ blob }));
  }

  computeKzgProof(blob: Encoded, z: Encoded): { proof: Uint8Array; y: Uint8Array } {
    const y = new Output(32);
    return { proof: make(POINT_BYTES, "kzg_prove", POINT_BYTES, y, 32, this[NATIVE], ...all({ blob, z })), y: y.bytes };
  }

  computeBlobKzgProof(blob: Encoded, commitment: Encoded): Uint8Array {
    return make(POINT_BYTES, "kzg_prove_blob", POINT_BYTES, this[NATIVE], ...all({ blob, commitment }));
  }

  verifyKzgProof(commitment: Encoded, z: Encoded, y: Encoded, proof: Encoded): boolean {
    return check("kzg_verify", this[NATIVE], ...all({ commitment, z, y, proof }));
  }

  verifyBlobKzgProof(blob: Encoded, commitment: Encoded, proof: Encoded): boolean {
    return this.verifyBlobKzgProofBatch([blob], [commitment], [proof]);
  }

  verifyBlobKzgProofBatch(
    blobs: readonly Encoded[],
    commitments: readonly Encoded[],
    proofs: readonly Encoded[],
  ): boolean {
    const count = sameLength({ blobs, commitments, proofs });
    const lists = [
      list("blobs", blobs, encoded),
      list("commitments", commitments, encoded),
      list("proofs", proofs, encoded),
    ];
    return check("kzg_verify_blobs", this[NATIVE], ...lists, count);
  }

  #extend(name: string, proofs: Output | undefined, ...args: Argument[]): CellsAndProofs {
    const [length, proofBytes] = [CELLS * CELL_BYTES, proofs?.bytes ?? new Uint8Array()];
    const cells = make(length, name, length, proofs ?? 0, proofBytes.length, this[NATIVE], ...args);
    return { cells: split(cells, CELL_BYTES), proofs: split(proofBytes, POINT_BYTES) };
  }

  computeCells(blob: Encoded): Uint8Array[] {
    return this.#extend("kzg_compute_cells", undefined, ...all({ blob })).cells;
  }

  computeCellsAndKzgProofs(blob: Encoded): CellsAndProofs {
    return this.#extend("kzg_compute_cells", new Output(CELLS * POINT_BYTES), ...all({ blob }));
  }

  recoverCellsAndKzgProofs(cellIndices: readonly (number | bigint)[], cells: readonly Encoded[]): CellsAndProofs {
    const count = sameLength({ indices: cellIndices, cells });
    const known = [indices(cellIndices), list("cells", cells, encoded), count];
    return this.#extend("kzg_recover_cells", new Output(CELLS * POINT_BYTES), ...known);
  }

  verifyCellKzgProofBatch(
    commitments: readonly Encoded[],
    cellIndices: readonly (number | bigint)[],
    cells: readonly Encoded[],
    proofs: readonly Encoded[],
  ): boolean {
    const count = sameLength({ commitments, indices: cellIndices, cells, proofs });
    const owners = [list("commitments", commitments, encoded), indices(cellIndices)];
    return check(
      "kzg_verify_cells",
      this[NATIVE],
      ...owners,
      list("cells", cells, encoded),
      list("proofs", proofs, encoded),
      count,
    );
  }
}
