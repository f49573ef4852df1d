// Requests to the studio's server, and what it answers.

export type Json = null | boolean | number | string | Json[] | Tree;
export type Tree = { [key: string]: Json | undefined };
export type Path = (string | number)[];
export type Point = [number, number, number];

export interface Problem {
  file: string;
  place: string;
  message: string;
  isError: boolean;
}

export interface Voice {
  instance: number;
  name: string;
  sound: string;
  place: string;
  bus: string;
  /** Why it is virtual. */
  reason: string | null;
  level: number;
  position: Point | null;
}

export interface Box {
  box?: [Point, Point];
  turn?: number | number[];
}

export interface World {
  listeners: [Point, Point][];
  emitters: [Point, boolean][];
  rooms: Record<string, Box & { boxes?: Box[] }>;
  portals: Record<string, { position?: Point; open?: number }>;
  paths: [Point, string[]][];
}

/** What an engine is doing. */
export interface Picture {
  seconds: number;
  voices: Voice[];
  refusals: { seconds: number; what: string; reason: string }[];
  parameters: [string, number][];
  /** Each one's name, its peak and its RMS. */
  buses: [string, number, number][];
  counts: Record<string, number>;
  load: [number, number] | null;
  map: World | null;
}

/** The server has understood, and said no. Any other failure means that it has gone. */
export class Refused extends Error {}

async function post(route: string, body: unknown): Promise<Response> {
  const response = await fetch(route, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body ?? null) });
  if (response.ok) return response;
  const { error } = await response.json();
  // A studio that has been started again on this port has another token.
  throw response.status === 403 ? new Error(error) : new Refused(error);
}

export async function ask<T = null>(route: string, body?: unknown): Promise<T> {
  return (await post(route, body)).json();
}

/** A head of JSON, and stereo samples, which are missing if there are none. */
export async function askSamples<T>(route: string, body: unknown): Promise<[T, AudioBuffer | undefined]> {
  const bytes = await (await post(route, body)).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  const floats = new Float32Array(bytes, 4 + length);
  if (floats.length === 0) return [head, undefined];
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: floats.length / 2, sampleRate: head.hertz });
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    for (let frame = 0; frame < samples.length; frame++) samples[frame] = floats[2 * frame + channel];
  }
  return [head, buffer];
}

export const sleep = (seconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, seconds * 1000));
