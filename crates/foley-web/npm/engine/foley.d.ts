// What wasm-bindgen makes of the C library.

import type { Exports } from "../library.js";

export default function instantiate(options?: { module_or_path: string | URL | BufferSource }): Promise<Exports>;
export function prepareOpen(node: AudioNode | undefined, recorder: ((bytes: Uint8Array<ArrayBuffer>) => void) | undefined): void;
export function updateWith(engine: bigint, occluder: (ends: Float64Array) => number): number;
