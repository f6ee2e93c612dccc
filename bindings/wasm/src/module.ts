// Loads the module, and calls it. Its exports are the functions of towerline.h, and an allocator.

import { codeOf, TowerlineError } from "./error.js";

/** @internal The key of what stands for an object in the C interface: a struct, a number or a pointer. */
export const NATIVE: unique symbol = Symbol();

type Export = (...args: (number | bigint)[]) => number;

let loaded: { memory: WebAssembly.Memory; exports: Record<string, Export> } | undefined;
let loading: Promise<void> | undefined;
let view = new Uint8Array();

/** Where the module comes from: a URL, a response, its bytes, or a compiled `WebAssembly.Module`. */
export type Source = string | object;

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) {
    // Node cannot fetch a file. Bundlers leave this way of asking for its file system alone.
    type Files = { readFile(url: URL): Promise<Uint8Array> };
    const { process } = globalThis as { process?: { getBuiltinModule?(name: string): Files } };
    const files = String(source).startsWith("file:") && process?.getBuiltinModule?.("node:fs/promises");
    return compile(await (files ? files.readFile(new URL(source)) : fetch(source)));
  }
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`${source.url} gave the status ${source.status}`);
    return compile(await source.arrayBuffer());
  }
  return WebAssembly.compile(source as BufferSource);
}

async function instantiate(source: Source | Promise<Source>, file: string, needed: string): Promise<void> {
  const { memory, ...all } = (await WebAssembly.instantiate(await compile(await source))).exports;
  if (!(`towerline_${needed}` in all)) throw new Error(`this WebAssembly module is not ${file}`);
  const named = Object.entries(all).map(([name, value]) => [name.replace("towerline_", ""), value]);
  loaded = { memory: memory as WebAssembly.Memory, exports: Object.fromEntries(named) };
}

/** @internal Loads a module that has the `needed` function, unless one is loaded. Each entry point has its own. */
export function load(source: Source | Promise<Source>, file: string, needed: string): Promise<void> {
  loading ??= instantiate(source, file, needed).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

function invoke(name: string, ...args: (number | bigint)[]): number {
  if (!loaded) throw new Error("towerline is not loaded: await init() first");
  return (loaded.exports[name] as Export)(...args) >>> 0;
}

/** The module's memory. When that grows, old views of it become empty. */
function heap(): Uint8Array {
  if (view.length === 0 && loaded) view = new Uint8Array(loaded.memory.buffer);
  return view;
}

/** @internal The string at the start of these bytes, up to its zero. */
export function cString(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @internal Memory that a call writes. */
export class Output {
  bytes: Uint8Array<ArrayBuffer>;

  constructor(length: number) {
    this.bytes = new Uint8Array(length);
  }

  /** Its first 32 bits: a pointer, a length or a constant. */
  get word(): number {
    return new DataView(this.bytes.buffer).getUint32(0, true);
  }
}

/** @internal Numbers go as they are, and all else by pointer. An array is a struct or a list, of 32-bit words. */
export type Argument = number | bigint | Uint8Array | Output | readonly (number | Uint8Array)[];

/** @internal A pointer and a length. */
export function sized(bytes: Uint8Array): [Uint8Array, number] {
  return [bytes, bytes.length];
}

/** @internal The status of a function of the C interface. */
export function status(name: string, ...args: Argument[]): number {
  const blocks: { start: number; length: number; output: Output | undefined }[] = [];
  const place = (bytes: Uint8Array, output?: Output): number => {
    const start = bytes.length < 2 ** 31 ? invoke("allocate", bytes.length) : 0;
    if (start === 0) throw new RangeError(`WebAssembly has no memory for ${bytes.length} more bytes`);
    blocks.push({ start, length: bytes.length, output });
    heap().set(bytes, start);
    return start;
  };
  const pass = (argument: Argument): number | bigint => {
    if (typeof argument !== "object") return argument;
    if (argument instanceof Output) return place(argument.bytes, argument);
    if (argument instanceof Uint8Array) return place(argument);
    const words = new DataView(new ArrayBuffer(4 * argument.length));
    for (const [index, word] of argument.entries()) words.setUint32(4 * index, Number(pass(word)), true);
    return place(new Uint8Array(words.buffer));
  };
  try {
    return invoke(name, ...args.map(pass));
  } finally {
    for (const { start, length, output } of blocks) {
      output?.bytes.set(heap().subarray(start, start + length));
      // Any argument may be a secret.
      heap().fill(0, start, start + length);
      invoke("deallocate", start, length);
    }
  }
}

/** @internal Throws the last error, unless the status is 0. */
export function expectSuccess(status: number): void {
  if (status !== 0) throw new TowerlineError(codeOf(status), cString(heap().subarray(invoke("last_error"))));
}

/** @internal Calls a check, and returns whether it holds. */
export function check(name: string, ...args: Argument[]): boolean {
  const result = status(name, ...args);
  if (result !== 1) expectSuccess(result);
  return result === 0;
}

/** @internal Calls a function that starts with an output of `length` bytes, and returns those. */
export function make(length: number, name: string, ...args: Argument[]): Uint8Array<ArrayBuffer> {
  const out = new Output(length);
  expectSuccess(status(name, out, ...args));
  return out.bytes;
}

/** @internal Calls a function that starts with a buffer, its capacity and its length, and returns what it wrote. */
export function fill(capacity: number, name: string, ...args: Argument[]): Uint8Array {
  const length = new Output(4);
  return make(capacity, name, capacity, length, ...args).slice(0, length.word);
}

/** @internal Calls a function that starts with a flag to set. */
export function ask(name: string, ...args: Argument[]): boolean {
  return make(1, name, ...args)[0] === 1;
}

/** @internal Calls a check of a batch, and returns each item's result. */
export function checkEach(count: number, name: string, ...args: Argument[]): boolean[] {
  const valid = new Output(count);
  check(name, valid, ...args, count);
  return Array.from(valid.bytes, Boolean);
}

const abandoned = /* @__PURE__ */ new FinalizationRegistry((free: () => void) => free());

/** An object with memory inside the module, which is freed some time after the object is collected. */
export class Handle {
  #pointer: number;
  readonly #free: () => void;

  /** @internal */
  constructor(kind: string, create: string, ...args: Argument[]) {
    const pointer = new DataView(make(4, `${kind}_${create}`, ...args).buffer).getUint32(0, true);
    this.#pointer = pointer;
    this.#free = () => invoke(`${kind}_free`, pointer);
    abandoned.register(this, this.#free, this);
  }

  /** @internal */
  get [NATIVE](): number {
    if (this.#pointer === 0) throw new TowerlineError("INVALID_ARGUMENT", "this object has been freed");
    return this.#pointer;
  }

  /** Frees that memory now. The object is then of no use. */
  free(): void {
    if (abandoned.unregister(this)) this.#free();
    this.#pointer = 0;
  }
}
