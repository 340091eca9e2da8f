// A board or grid on the page: cells to click or reach by keyboard, and a line over them.

import { box, fill, html, icon, svg } from "./dom.js";

/** @import { Cell } from "./text.js" */
/** @import { Icon } from "./dom.js" */

/**
 * How one cell appears.
 * @typedef {object} Look
 * @property {string} [text]
 * @property {number} [letters] the length of text to make room for, if not its own
 * @property {Icon} [icon] shown in place of the text
 * @property {string} [corner] small text in its corner
 * @property {Icon} [badge] shown in place of that
 * @property {string} [classes]
 * @property {number} [heat] its shade, from 0 to 1
 * @property {string} [label] what it holds, in words
 */

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {(cell: Cell) => Look} look
 * @property {Cell} [origin] the top left cell, where this is a window on a larger grid
 * @property {Cell[]} [path]
 * @property {number} [steps] the length at which the path takes its last shade
 * @property {boolean} [closed]
 * @property {{from: Cell, to: Cell, kind: string}} [move] a move to point out, which may leave the board
 */

const MOST_SHADES = 48;
/** Below this many pixels a cell has no room for a number. */
const SMALLEST_NUMBERED = 19;

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The line through a path, shaded from its first step to its last, in units of one cell.
 * @param {Pick<Scene, "path" | "steps" | "closed">} scene
 */
export function pathLines({ path = [], steps = path.length, closed = false }) {
  const points = (/** @type {Cell[]} */ cells) =>
    cells.map(([row, col]) => `${col + 0.5},${row + 0.5}`).join(" ");
  const lines = [];
  if (closed)
    lines.push(svg("polyline", { class: "closing", points: points([path[path.length - 1], path[0]]) }));
  const stretch = Math.ceil(steps / MOST_SHADES);
  for (let step = 0; step < path.length - 1; step += stretch) {
    const line = svg("polyline", { class: "walk", points: points(path.slice(step, step + stretch + 1)) });
    line.style.setProperty("--along", `${(100 * step) / Math.max(1, steps - 2)}%`);
    lines.push(line);
  }
  return lines;
}

/**
 * Finds the step, from 1, at which a path is on a cell.
 * @param {Cell[]} path
 */
export function stepFinder(path) {
  const steps = new Map(path.map((cell, index) => [`${cell}`, index + 1]));
  return (/** @type {Cell} */ cell) => steps.get(`${cell}`);
}

export class Board {
  #grid = html("div", { class: "cells", role: "grid" });
  #lines = svg("svg", { class: "lines", "aria-hidden": "true" });
  #rowNumbers = html("div", { class: "row-numbers", "aria-hidden": "true" });
  #colNumbers = html("div", { class: "col-numbers", "aria-hidden": "true" });
  element = box("board", this.#colNumbers, this.#rowNumbers, box("field-of-play", this.#grid, this.#lines));
  /** @type {{element: HTMLElement, drawn: string}[]} */
  #cells = [];
  #rows = 0;
  #cols = 0;
  /** @type {Cell} */
  #origin = [0, 0];
  #focused = 0;

  /**
   * @param {string} label
   * @param {(cell: Cell) => void} pick called on a click, a touch, Enter or Space
   */
  constructor(label, pick) {
    this.#grid.ariaLabel = label;
    this.#grid.addEventListener("click", ({ target }) => {
      const index = this.#cells.findIndex(({ element }) => element.contains(/** @type {Node} */ (target)));
      if (index < 0) return;
      this.#focus(index);
      pick(this.#cellAt(index));
    });
    this.#grid.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.metaKey) return;
      if (arrow) this.#moveFocus(arrow);
      else if (event.key === "Enter" || event.key === " ") pick(this.#cellAt(this.#focused));
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    new ResizeObserver(() => this.#measure()).observe(this.#grid);
  }

  /** Gives the keyboard back to the cell that last had it. */
  focus() {
    this.#focus(this.#focused);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { rows, cols, look, origin = [0, 0], move } = scene;
    if (rows !== this.#rows || cols !== this.#cols) this.#resize(rows, cols);
    this.#origin = origin;
    fill(this.#rowNumbers, ...axis(origin[0], rows, Math.max(rows, cols)));
    fill(this.#colNumbers, ...axis(origin[1], cols, Math.max(rows, cols)));
    this.#cells.forEach((slot, index) => {
      const cell = this.#cellAt(index);
      const wanted = look(cell);
      const drawn = JSON.stringify([cell, wanted]);
      if (drawn !== slot.drawn) paint(slot.element, cell, wanted);
      slot.drawn = drawn;
    });
    this.#lines.setAttribute("viewBox", `${origin[1]} ${origin[0]} ${cols} ${rows}`);
    fill(this.#lines, ...pathLines(scene), move && pointer(move, rows, cols));
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  #resize(rows, cols) {
    [this.#rows, this.#cols, this.#focused] = [rows, cols, 0];
    this.#cells = Array.from({ length: rows * cols }, (_, index) => ({
      element: html("div", { role: "gridcell", tabindex: index === 0 ? 0 : -1 }),
      drawn: "",
    }));
    const elements = this.#cells.map(({ element }) => element);
    const rowOf = (/** @type {number} */ row) => elements.slice(row * cols, (row + 1) * cols);
    fill(
      this.#grid,
      ...Array.from({ length: rows }, (_, row) => html("div", { role: "row" }, ...rowOf(row))),
    );
    this.element.style.setProperty("--rows", `${rows}`);
    this.element.style.setProperty("--cols", `${cols}`);
    this.#measure();
  }

  #measure() {
    const side = this.#grid.clientWidth / this.#cols;
    if (!(side > 0)) return;
    this.element.style.setProperty("--side", `${side}px`);
    this.element.classList.toggle("dense", side < SMALLEST_NUMBERED);
  }

  /**
   * @param {number} index
   * @returns {Cell}
   */
  #cellAt(index) {
    return [this.#origin[0] + Math.floor(index / this.#cols), this.#origin[1] + (index % this.#cols)];
  }

  /** @param {Cell} arrow */
  #moveFocus([down, right]) {
    const row = Math.floor(this.#focused / this.#cols) + down;
    const col = (this.#focused % this.#cols) + right;
    if (row >= 0 && row < this.#rows && col >= 0 && col < this.#cols) this.#focus(row * this.#cols + col);
  }

  /** @param {number} index */
  #focus(index) {
    this.#cells[this.#focused].element.tabIndex = -1;
    this.#focused = index;
    this.#cells[index].element.tabIndex = 0;
    this.#cells[index].element.focus();
  }
}

/**
 * @param {HTMLElement} element
 * @param {Cell} cell
 * @param {Look} look
 */
function paint(
  element,
  cell,
  { text, letters = text?.length, icon: picture, corner, badge, classes = "", heat, label = "empty" },
) {
  element.className = `cell ${(cell[0] + cell[1]) % 2 ? "dark" : ""} ${classes}`;
  element.title = element.ariaLabel = `${cell}: ${label}`;
  element.style.setProperty("--heat", heat === undefined ? null : `${Math.round(100 * heat)}%`);
  element.style.setProperty("--letters", letters ? `${letters}` : null);
  const content = picture ? icon(picture) : text;
  fill(
    element,
    content !== undefined && html("span", {}, content),
    (badge ?? corner) && html("small", {}, badge ? icon(badge) : corner),
  );
}

/**
 * @param {number} first
 * @param {number} count
 * @param {number} longerSide
 */
function axis(first, count, longerSide) {
  const every = longerSide > 40 ? 10 : longerSide > 16 ? 5 : 1;
  const numbers = Array.from({ length: count }, (_, index) => first + index);
  return numbers.map((number) => html("span", {}, number % every === 0 && `${number}`));
}

/**
 * An arrow along a move. One that leaves the board is cut short just past the edge.
 * @param {NonNullable<Scene["move"]>} move
 * @param {number} rows
 * @param {number} cols
 */
function pointer({ from, to, kind }, rows, cols) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(down, right);
  /** @type {(start: number, change: number, size: number) => number} */
  const share = (start, change, size) =>
    ((change > 0 ? size - 0.5 - start : start + 0.5) + 0.15) / Math.abs(change);
  const tip = Math.min(
    length - 0.33,
    length * share(from[0], down, rows),
    length * share(from[1], right, cols),
  );
  const degrees = (Math.atan2(down, right) * 180) / Math.PI;
  const transform = `translate(${from[1] + 0.5} ${from[0] + 0.5}) rotate(${degrees})`;
  return svg(
    "g",
    { class: `move ${kind}`, transform },
    svg("path", { class: "shaft", d: `M0 0H${tip - 0.15}` }),
    svg("path", { class: "head", d: `M${tip} 0l-.22 .12v-.24z` }),
  );
}
