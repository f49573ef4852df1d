// Taking values to the C library, which is compiled to WebAssembly, and back.

/** Space is right-handed, and a listener at rest faces -Z with +X to its right. */
export type Vector = readonly [number, number, number];
/** What a file would hold: as an object, or as its text. */
export type Json = string | object;

/** A call was wrong, or something could not be opened. A refusal is not an error. */
export class FoleyError extends Error {
  override name = "FoleyError";
}

type Plain = "bool" | "u16" | "u32" | "i32" | "u64" | "handle" | "f32" | "f64" | "text" | "vector";
type Kind = Plain | { names: readonly string[] };

/** The fields of a struct, after its size. A flag that `tellsOf` a field says whether that is given. */
export type Layout = readonly { name: string; kind: Kind; usual?: number; tellsOf?: string }[];

/** An array is an `input` that the library reads, or an `output` that it fills. */
type Argument = readonly [Plain | Layout | "input" | "output", unknown];

export interface Exports {
  memory: WebAssembly.Memory;
  foley_web_allocate(bytes: number): number;
  foley_web_free(address: number): void;
  foley_message(): number;
}

const BYTES = { bool: 1, u16: 2, u32: 4, i32: 4, f32: 4, text: 4, u64: 8, handle: 8, f64: 8, vector: 24 };
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

function isLayout(kind: Kind | Layout | string): kind is Layout {
  return Array.isArray(kind);
}

/** Where each field is, by C's rules, and the size of them all. */
function arrange(layout: Layout): { offsets: number[]; size: number } {
  let [size, widest] = [4, 4];
  const offsets = layout.map(({ kind }) => {
    const bytes = typeof kind === "string" ? BYTES[kind] : 4;
    const alignment = Math.min(bytes, 8);
    const offset = Math.ceil(size / alignment) * alignment;
    [size, widest] = [offset + bytes, Math.max(widest, alignment)];
    return offset;
  });
  return { offsets, size: Math.ceil(size / widest) * widest };
}

export class Library {
  readonly #exports: Exports;
  /** The memory of the calls that are under way. */
  readonly #blocks: number[] = [];
  #view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));

  constructor(exports: Exports) {
    this.#exports = exports;
  }

  /** Any call can grow the memory, which empties each view of it. */
  get #memory(): DataView {
    const { buffer } = this.#exports.memory;
    return this.#view.buffer === buffer ? this.#view : (this.#view = new DataView(buffer));
  }

  #allocate(bytes: number, content?: Uint8Array): number {
    const address = this.#exports.foley_web_allocate(bytes) >>> 0;
    this.#blocks.push(address);
    if (content) new Uint8Array(this.#memory.buffer).set(content, address);
    return address;
  }

  #text(value: unknown): number {
    if (value === undefined || value === null) return 0;
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (text.includes("\0")) throw new FoleyError("a text cannot hold a zero");
    const bytes = encoder.encode(text);
    return this.#allocate(bytes.length + 1, bytes);
  }

  #write(address: number, kind: Kind, value: unknown): void {
    const number = kind === "text" ? this.#text(value) : (value as number);
    const memory = this.#memory;
    if (kind === "vector") {
      [0, 1, 2].forEach((axis) => memory.setFloat64(address + 8 * axis, (value as Vector)[axis], true));
    } else if (kind === "u64" || kind === "handle") memory.setBigUint64(address, BigInt(number), true);
    else if (kind === "f64") memory.setFloat64(address, number, true);
    else if (kind === "f32") memory.setFloat32(address, number, true);
    else if (kind === "u16") memory.setUint16(address, number, true);
    else if (kind === "bool") memory.setUint8(address, value ? 1 : 0);
    else memory.setUint32(address, number, true);
  }

  #readText(address: number): string {
    const bytes = new Uint8Array(this.#memory.buffer, address >>> 0);
    return address ? decoder.decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }

  #read(address: number, kind: Kind | Layout): unknown {
    const memory = this.#memory;
    if (isLayout(kind)) {
      const { offsets } = arrange(kind);
      return Object.fromEntries(kind.map((it, index) => [it.name, this.#read(address + offsets[index], it.kind)]));
    }
    switch (kind) {
      case "bool":
        return memory.getUint8(address) !== 0;
      case "u16":
        return memory.getUint16(address, true);
      case "u32":
        return memory.getUint32(address, true);
      case "i32":
        return memory.getInt32(address, true);
      case "u64":
        return Number(memory.getBigUint64(address, true));
      case "handle":
        return memory.getBigUint64(address, true);
      case "f32":
        return memory.getFloat32(address, true);
      case "f64":
        return memory.getFloat64(address, true);
      case "text":
        return this.#readText(memory.getUint32(address, true));
      case "vector":
        return [0, 1, 2].map((axis) => memory.getFloat64(address + 8 * axis, true));
      default:
        return kind.names[memory.getUint32(address, true)];
    }
  }

  #struct(layout: Layout, values: Record<string, unknown>): number {
    const unknown = Object.keys(values).find((key) => !layout.some((field) => field.name === key && !field.tellsOf));
    if (unknown !== undefined) throw new FoleyError(`there is no option ${JSON.stringify(unknown)}`);
    const { offsets, size } = arrange(layout);
    const address = this.#allocate(size);
    this.#write(address, "u32", size);
    layout.forEach(({ name, kind, usual, tellsOf }, index) => {
      const value = (tellsOf ? (values[tellsOf] ?? null) !== null : values[name]) ?? usual;
      if (value !== undefined) this.#write(address + offsets[index], kind, value);
    });
    return address;
  }

  /** An argument as the one or two numbers that the library takes. */
  #pass([kind, value]: Argument): unknown[] {
    if (isLayout(kind)) return [value ? this.#struct(kind, value as Record<string, unknown>) : 0];
    if (kind === "input" || kind === "output") {
      const { buffer, byteOffset, byteLength, length } = value as Float32Array | Uint8Array;
      return [this.#allocate(byteLength, new Uint8Array(buffer, byteOffset, byteLength)), BigInt(length)];
    }
    if (kind === "text") return [this.#text(value)];
    if (kind === "vector") {
      const address = this.#allocate(BYTES.vector);
      this.#write(address, kind, value);
      return [address];
    }
    return [kind === "u64" || kind === "handle" ? BigInt(value as number) : value];
  }

  /** Why the latest call that did not succeed ended so. */
  message(): string {
    return this.#readText(this.#exports.foley_message());
  }

  /** What a call gives through its last argument; `undefined` if it is refused. */
  give<T>(name: string, args: readonly Argument[], gives?: Kind | Layout): T | undefined {
    const earlier = this.#blocks.length;
    try {
      const passed = args.map((argument) => this.#pass(argument));
      const out = gives ? [isLayout(gives) ? this.#struct(gives, {}) : this.#allocate(BYTES.vector)] : [];
      const call = Reflect.get(this.#exports, name) as (...numbers: unknown[]) => number;
      const result = call(...passed.flat(), ...out);
      if (result < 0) throw new FoleyError(this.message());
      args.forEach(([kind, value], index) => {
        const samples = value as Float32Array;
        if (kind === "output") samples.set(new Float32Array(this.#memory.buffer, passed[index][0] as number, samples.length));
      });
      return result > 0 ? undefined : ((gives ? this.#read(out[0], gives) : true) as T);
    } finally {
      this.#blocks.splice(earlier).forEach((address) => this.#exports.foley_web_free(address));
    }
  }

  /** Whether it was done, rather than refused. */
  call(name: string, args: readonly Argument[]): boolean {
    return this.give(name, args) !== undefined;
  }

  /** The handle of an object that a call opens. Here a refusal throws too. */
  open(name: string, args: readonly Argument[]): bigint {
    const handle = this.give<bigint>(name, args, "handle");
    if (handle === undefined) throw new FoleyError(this.message());
    return handle;
  }
}
