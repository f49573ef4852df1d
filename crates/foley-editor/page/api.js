// The server's requests, and the shapes of its answers.

/** @typedef {{ time: number, curve?: string }} Fade */
/** @typedef {{ start?: number, end?: number }} Cut */
/** @typedef {{ id: string, gain?: number, cut?: Cut }} Variation */
/**
 * @typedef {{ name?: string, role?: string, gain?: number, delaySec?: number, fadeIn?: Fade, fadeOut?: Fade,
 *   loop?: boolean, every?: { min: number, max: number }, variations: Variation[] }} Layer
 */
/** @typedef {{ format: number, name?: string, masterVolume?: number, layers: Layer[] }} Pack */
/** @typedef {{ place: string, message: string, isError: boolean }} Problem */
/** @typedef {{ pack: Pack | null, problems: Problem[], revision: string | null }} Inspected */
/** @typedef {{ name: string, events: string[], surfaces: string[] }} Profile */
/**
 * @typedef {{ name: string, packs: string[], profiles: Profile[], traces: string[],
 *   dimensions: { name: string, tags: string[] }[] }} Project
 */

export class Refused extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} route @param {object} body A file is sent as it is. */
export async function post(route, body) {
  const sent = fetch(route, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });
  const response = await sent.catch(() => {
    throw new Error("foley edit is not answering. Is it still running?");
  });
  if (!response.ok) throw new Refused(response.status, (await response.json()).error);
  return response;
}

/** @template T @param {string} route @param {object} body @returns {Promise<T>} */
export async function ask(route, body = {}) {
  return (await post(route, body)).json();
}

/** @param {Problem} problem */
export const describe = ({ place, message }) => (place ? `${place}: ${message}` : message);
