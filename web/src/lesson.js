// What the Learn view shows of any recursion: the code, the call stack and the work saved.

import { box, fill, html } from "./dom.js";
import { grouped } from "./text.js";

/** @import { Scene } from "./board.js" */

/**
 * The search at one moment.
 * @typedef {object} Frame
 * @property {number} step
 * @property {boolean} isLast
 * @property {"yes" | "plain"} tone
 * @property {string} headline
 * @property {string} detail
 * @property {Scene} scene
 * @property {{call: string, note: string}[]} stack outermost first
 * @property {RegExp[]} lines the lines of code at work: each pattern is sought after the one before
 * @property {[label: string, value: number][]} figures
 */

/**
 * @typedef {object} Exercise
 * @property {HTMLElement} fields its settings
 * @property {HTMLElement} jumps its own ways to move through the search
 * @property {{file: string, from: RegExp}} source the example, and the line at which its recursion begins
 * @property {string} parameters what the call stack shows of each call
 * @property {() => string} command
 * @property {(step: number, signal: AbortSignal) => Promise<Frame>} frame a step past the end gives the last
 * @property {(signal: AbortSignal) => Promise<Totals>} totals
 */

/**
 * @typedef {object} Totals
 * @property {number} [steps] in the whole search, if it is short enough to run to its end
 * @property {[label: string, work: number | string][]} bars the work without the trick, then with it
 * @property {string} moral
 */

export class CodeListing {
  element = html("pre", { class: "code", tabindex: 0, role: "group", "aria-label": "Source code" });
  /** @type {HTMLElement[]} */
  #lines = [];
  #file = "";

  /**
   * Shows one function of an example.
   * @param {Exercise["source"]} source
   * @param {AbortSignal} signal
   */
  async load({ file, from }, signal) {
    if (file === this.#file) return;
    const lines = (await (await fetch(`/examples/${file}`, { signal })).text()).split(/\r?\n/);
    const first = lines.findIndex((line) => from.test(line));
    this.#lines = lines.slice(first, lines.indexOf("}", first) + 1).map(highlighted);
    this.#file = file;
    fill(this.element, ...this.#lines);
  }

  /** @param {RegExp[]} patterns */
  point(patterns) {
    let found = -1;
    for (const pattern of patterns) {
      const after = found;
      found = this.#lines.findIndex((line, index) => index > after && pattern.test(line.textContent));
    }
    this.#lines.forEach((line, index) => (line.ariaCurrent = index === found ? "step" : null));
  }
}

/** @param {string} line */
function highlighted(line) {
  const parts = line.split(/(\/\/.*|\b(?:fn|let|mut|if|else|for|in|return|continue|as)\b)/);
  const marked = parts.map((part, index) =>
    index % 2 ? html(part.startsWith("//") ? "i" : "b", {}, part) : part,
  );
  const element = html("code", {}, ...marked);
  element.style.setProperty("--indent", `${line.search(/\S|$/)}ch`);
  return element;
}

/**
 * The innermost call comes first, as in a debugger.
 * @param {Frame["stack"]} stack
 */
export function stackRows(stack) {
  const rows = stack.map(({ call, note }) => html("li", {}, html("code", {}, call), html("span", {}, note)));
  return rows.length ? rows.reverse() : [html("li", { class: "note" }, "No call is under way.")];
}

/** @param {Frame["figures"]} figures */
export function figureList(figures) {
  return figures.map(([label, value]) => box("", html("dt", {}, label), html("dd", {}, grouped(value))));
}

/** @param {Totals} totals */
export function savingBars({ bars, moral }) {
  const most = Math.max(1, ...bars.map(([, work]) => Number(work)));
  const rows = bars.map(([label, work]) => {
    const bar = box("bar");
    bar.style.width = `${(100 * Number(work)) / most}%`;
    return box("saving", html("span", {}, label), html("strong", {}, grouped(work)), bar);
  });
  return [...rows, html("p", { class: "note" }, moral)];
}

/**
 * How much of `whole` is gone when `left` remains, rounded down so that some is never called all.
 * @param {number} left
 * @param {number} whole
 */
export function shareSaved(left, whole) {
  return `${Math.min(left > 0 ? 9999 : 10_000, Math.floor(10_000 * (1 - left / whole))) / 100}%`;
}
