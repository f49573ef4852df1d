// Opening an engine, and those of its calls that only a browser has.

import { CONFIG, type Config, Engine as Calls, NOTICE, type Notice } from "./calls.js";
import instantiate, { prepareOpen, updateWith } from "./engine/foley.js";
import { FoleyError, Library, type Vector } from "./library.js";

export type * from "./calls.js";
export { FoleyError, type Json, type Vector } from "./library.js";

/** How an engine starts. */
export interface Options extends Omit<Config, "device" | "recording" | "watches" | "avoidsRealTime"> {
  /** A node of your own to play into. Without one, the engine makes its own audio context. */
  destination?: AudioNode;
  /** Whether to keep a [recording](Engine.recording). */
  record?: boolean;
  /** The content banks to load, in place of all that the project names. */
  banks?: readonly string[];
  /** Where `foley_bg.wasm` is, or its bytes, if a bundler has not kept it beside the package's own files. */
  wasm?: string | URL | BufferSource;
}

/** How much of a sound is blocked on the straight way between two points, from 0 to 1. */
export type Occluder = (listener: Vector, source: Vector) => number;

let loading: Promise<Library> | undefined;

/** `undefined` if the server has no such file. */
async function download(url: URL): Promise<Uint8Array | undefined> {
  const refuse = (cause: unknown): never => {
    throw new FoleyError(`${url.href}: cannot be fetched: ${cause instanceof Error ? cause.message : String(cause)}`);
  };
  const response = await fetch(url).catch(refuse);
  // Some hosts answer 403 for what they lack, and some development servers answer with their page.
  if ([403, 404].includes(response.status) || response.headers.get("Content-Type")?.startsWith("text/html")) return;
  if (!response.ok) refuse(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer().catch(refuse));
}

async function downloadBank(url: URL): Promise<Uint8Array> {
  const bytes = await download(url);
  if (!bytes) throw new FoleyError(`${url.href}: cannot be fetched: the server has no such file`);
  return bytes;
}

/** Plays a project. Call `update` once a frame. A mistake throws. A refusal gives `false` or `undefined`. */
export class Engine extends Calls {
  readonly #initBank: URL;
  readonly #recording: Uint8Array<ArrayBuffer>[];
  /** The banks of languages that are loaded. */
  #languageBanks: string[] = [];
  #changeOfLanguage: Promise<unknown> = Promise.resolve();

  private constructor(library: Library, handle: bigint, initBank: URL, recording: Uint8Array<ArrayBuffer>[]) {
    super(library, handle);
    this.#initBank = initBank;
    this.#recording = recording;
  }

  /**
   * Fetches the init bank at `url` and the banks beside it, and starts the engine. Until the browser allows sound, which
   * it does at the player's first click or key, the engine runs on silently.
   */
  static async open(url: string | URL, options: Options = {}): Promise<Engine> {
    const { destination, record, banks, wasm, language, ...config } = options;
    loading ??= instantiate(wasm ? { module_or_path: wasm } : undefined).then(
      (exports) => new Library(exports),
      (error: unknown) => {
        loading = undefined;
        throw error;
      },
    );
    const initBank = new URL(url, globalThis.document?.baseURI);
    const [library, bytes] = await Promise.all([loading, downloadBank(initBank)]);
    const recording: Uint8Array<ArrayBuffer>[] = [];
    prepareOpen(destination, record ? (piece) => recording.push(piece) : undefined);
    const handle = library.open("foley_open_init_bank", [
      ["input", bytes],
      [CONFIG, config],
    ]);
    const engine = new Engine(library, handle, initBank, recording);
    try {
      const names = banks ?? engine.bankNames()?.split("\n") ?? [];
      // In this order whichever comes first, so that the same calls give the same samples.
      const files = await Promise.all(names.map((name) => downloadBank(engine.#bankUrl(name))));
      files.forEach((file) => engine.loadBankBytes(file));
      if (language) await engine.loadLanguage(language);
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  #bankUrl(name: string): URL {
    return new URL(`${encodeURIComponent(name)}.bank`, this.#initBank);
  }

  /** Fetches the bank called `name` from beside the init bank, and loads it. */
  async loadBank(name: string): Promise<void> {
    this.loadBankBytes(await downloadBank(this.#bankUrl(name)));
  }

  /** Fetches the recordings of a language, if it has any, and changes to it. What `pt-BR` lacks comes from `pt`. */
  loadLanguage(tag: string): Promise<void> {
    const change = async () => {
      const names = tag.split("-").map((_, index, parts) => `language-${parts.slice(0, index + 1).join("-")}`);
      const fresh = names.filter((name) => !this.#languageBanks.includes(name));
      const files = await Promise.all(fresh.map((name) => download(this.#bankUrl(name))));
      files.forEach((file) => file && this.loadBankBytes(file));
      this.setLanguage(tag);
      this.#languageBanks.filter((name) => !names.includes(name)).forEach((name) => this.unloadBank(name));
      this.#languageBanks = names.filter((name) => !fresh.includes(name) || files[fresh.indexOf(name)]);
    };
    // One at a time, so that the player's last choice is the one that holds.
    return (this.#changeOfLanguage = this.#changeOfLanguage.then(change, change));
  }

  /** Call it once a frame. It gives what has happened since. With `occluder`, it casts the rays of acoustic emitters. */
  update(occluder?: Occluder): Notice[] {
    const engine = ["handle", this.handle] as const;
    const count = occluder ? this.#updateWith(occluder) : this.library.give<number>("foley_update", [engine], "u32");
    const read = (index: number) => this.library.give<Notice>("foley_notice", [engine, ["u32", index]], NOTICE) ?? [];
    return [...Array(count).keys()].flatMap(read);
  }

  #updateWith(occluder: Occluder): number {
    // An error must not pass through the library, so it is thrown once that has returned.
    const errors: unknown[] = [];
    const count = updateWith(this.handle, ([x, y, z, toX, toY, toZ]) => {
      try {
        return occluder([x, y, z], [toX, toY, toZ]);
      } catch (error) {
        errors.push(error);
        return 0;
      }
    });
    if (errors.length > 0) throw errors[0];
    if (count < 0) throw new FoleyError(this.library.message());
    return count;
  }

  /** Why the latest call that was refused ended so. */
  message(): string {
    return this.library.message();
  }

  /** All that has been played up to the latest update, for `foley render` and the studio. It is whole after `close`. */
  recording(): Blob {
    return new Blob(this.#recording, { type: "application/json" });
  }
}
