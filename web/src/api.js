// Talking to the server. docs/serve.md describes the routes.

import { html } from "./dom.js";

export const LARGEST_BODY = 16 * 2 ** 20;

/** A request that was refused, with the name of the field at fault if there is one. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [field]
   */
  constructor(message, field = "") {
    super(message);
    this.field = field;
  }
}

/**
 * @typedef {object} Request
 * @property {string} route
 * @property {object} body bytes to send as they are, or else a value to send as JSON
 * @property {Record<string, string>} [query]
 */

/**
 * @param {Request} request
 * @param {AbortSignal} signal aborting it closes the connection, which stops the server's work
 */
async function post({ route, body, query }, signal) {
  const address = `/api/${route}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const payload = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  // The server would refuse it too, but a browser that is still sending hides the answer.
  if (payload.size > LARGEST_BODY) throw new Refusal("the page takes at most 16 MiB: use the command line");
  const response = await fetch(address, { method: "POST", body: payload, signal }).catch(() => {
    throw new Refusal("the server does not answer: check that gridwalk serve is still running");
  });
  if (response.ok) return response;
  const { error, field } = await response.json();
  throw new Refusal(error, field);
}

/**
 * @template Answer
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function ask(request, signal) {
  const answer = await (await post(request, signal)).json();
  signal.throwIfAborted();
  return answer;
}

/**
 * Saves the answer to a request as a file.
 * @param {Request} request
 * @param {string} format
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function download(request, format, name, signal) {
  const response = await post({ ...request, query: { ...request.query, format } }, signal);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let tasksRunning = 0;

/** @param {number} change */
function countTasks(change) {
  tasksRunning += change;
  document.body.toggleAttribute("data-working", tasksRunning > 0);
}

/** Work of which only the latest matters: starting it again stops the earlier run. */
export class Task {
  #run = new AbortController();
  #closed;
  #report;

  /**
   * @param {AbortSignal} closed
   * @param {(refusal: Refusal) => void} report
   */
  constructor(closed, report) {
    this.#closed = closed;
    this.#report = report;
    closed.addEventListener("abort", () => this.stop());
  }

  stop() {
    this.#run.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async start(work) {
    this.stop();
    if (this.#closed.aborted) return;
    const { signal } = (this.#run = new AbortController());
    countTasks(1);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#report(error);
    } finally {
      countTasks(-1);
    }
  }
}
