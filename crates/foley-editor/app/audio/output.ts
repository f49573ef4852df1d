// The way to the speakers.

const contexts = new Map<number, AudioContext>();

/** It runs at the engine's rate, so that buffers join with no resampling. */
export function contextFor(hertz: number): AudioContext {
  const context = contexts.get(hertz) ?? contexts.set(hertz, new AudioContext({ sampleRate: hertz })).get(hertz)!;
  void context.resume();
  return context;
}

/** The time constant of a change of level, in seconds. It is too short to hear, and too long to click. */
export const EASING = 0.004;
