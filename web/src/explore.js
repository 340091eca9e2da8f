// Explore: set up a problem by clicking, and ask it one of four questions.

import { Address } from "./address.js";
import { Task } from "./api.js";
import { Board, stepFinder } from "./board.js";
import { button, card, CommandCard, DownloadCard, enable, heading, Verdict } from "./controls.js";
import { box } from "./dom.js";
import { boardFields, Form } from "./form.js";
import { readPins, writePins } from "./problem.js";
import { allTours, checkTour, countTours, oneTour } from "./questions.js";
import { readCells, same } from "./text.js";

/** @import { Look } from "./board.js" */
/** @import { Problem } from "./problem.js" */
/** @import { Cell } from "./text.js" */

const DEFAULTS = {
  ask: "tour",
  rows: "6",
  cols: "6",
  moves: "knight",
  closed: "no",
  undirected: "no",
  from: "",
  to: "",
  holes: "",
  pins: "",
  tool: "from",
  step: "2",
  seed: "",
  number: "1",
  text: "",
  hold: "no",
};
const NO_MARKS = { from: "", to: "", holes: "", pins: "" };
const LONGEST_SIDE = 100;

/** @typedef {typeof DEFAULTS} Values */

/** @param {AbortSignal} closed */
export function explore(closed) {
  return new Explore(closed).elements;
}

export class Explore {
  board = new Board("Board", (cell) => this.#mark(cell));
  verdict = new Verdict();
  command = new CommandCard();
  /** Whether the board shows the problem, rather than a pasted tour. */
  takesMarks = true;
  #clear = button("Clear marks", () => this.change(NO_MARKS));

  /** @param {AbortSignal} closed */
  constructor(closed) {
    this.address = new Address("explore", DEFAULTS, closed);
    /** @type {Values} */
    this.values = this.address.values;
    /** @type {Form<Values>} */
    this.form = new Form(this.values, (changes) => this.change(changes));
    const { form } = this;
    const report = this.verdict.reporter(form);
    this.task = new Task(closed, ({ field, message }) =>
      report({ field: field === "holes" || field === "pins" ? "tool" : field, message }),
    );
    this.downloads = new DownloadCard(closed);
    /** @type {Record<string, import("./questions.js").Question>} */
    this.questions = {
      tour: oneTour(this),
      list: allTours(this),
      count: countTours(this),
      check: checkTour(this),
    };
    this.stepField = form.number("step", "Step to pin", 1, LONGEST_SIDE ** 2);
    this.elements = [
      heading("Explore", "Shape a board by clicking it, then ask about its tours."),
      box(
        "columns",
        box(
          "stage card",
          box(
            "tabs",
            form.choice("ask", "Question", [
              ["tour", "One tour"],
              ["list", "All tours"],
              ["count", "Count"],
              ["check", "Check"],
            ]),
          ),
          // The reasons vary in length, and must not move the board between two clicks.
          this.board.element,
          this.verdict.element,
          ...Object.values(this.questions).map(({ element }) => element),
        ),
        box(
          "side",
          card(
            "Marks",
            form.choice("tool", "A click on the board sets or clears", [
              ["from", "Start"],
              ["to", "End"],
              ["holes", "Hole"],
              ["pins", "Pin"],
            ]),
            box("row", this.stepField, this.#clear),
          ),
          card(
            "Board",
            ...boardFields(form, LONGEST_SIDE),
            form.checkbox("undirected", "A tour and its reverse are one"),
          ),
          this.downloads.element,
          this.command.element,
        ),
      ),
    ];
    this.#refresh();
  }

  /** @param {Partial<Values>} changes */
  change(changes) {
    const keepsProblem = Object.keys(changes).every((key) => ["ask", "tool", "step", "number"].includes(key));
    this.address.set(keepsProblem ? changes : { number: "1", ...changes });
    this.#refresh();
  }

  /**
   * The problem as it is set. Marks that a smaller board has lost are left out.
   * @returns {Problem}
   */
  problem() {
    const { values } = this;
    const [rows, cols] = [+values.rows, +values.cols];
    const isOnBoard = (/** @type {Cell} */ [row, col]) => row < rows && col < cols;
    return {
      rows,
      cols,
      moves: values.moves,
      closed: values.closed === "yes",
      undirected: values.undirected === "yes",
      from: readCells(values.from).find(isOnBoard),
      to: readCells(values.to).find(isOnBoard),
      holes: readCells(values.holes).filter(isOnBoard),
      pins: readPins(values.pins).filter(([, cell]) => isOnBoard(cell)),
    };
  }

  /**
   * Draws a problem's marks, with a tour or some other figure over them.
   * @param {Problem} problem
   * @param {Cell[]} path
   * @param {(cell: Cell) => Look} [figure]
   */
  draw(problem, path = [], figure) {
    const { rows, cols, from, to } = problem;
    const stepAt = stepFinder(path);
    const holes = new Set(problem.holes.map(String));
    const pins = new Map(problem.pins.map(([step, cell]) => [`${cell}`, step]));
    if (from) pins.set(`${from}`, 1);
    if (to) pins.set(`${to}`, rows * cols - holes.size);
    /** @type {(cell: Cell) => Look} */
    const look = (cell) => {
      if (holes.has(`${cell}`)) return { classes: "hole", label: "hole" };
      const pin = pins.get(`${cell}`);
      const step = stepAt(cell) ?? pin;
      const isLast = step === path.length || same(cell, to);
      const kind = step === 1 ? "first" : isLast ? "last" : "step";
      /** @type {Look} */
      const own = figure?.(cell) ?? (step ? { text: `${step}`, classes: kind, label: `step ${step}` } : {});
      return pin ? { ...own, classes: `${own.classes} pinned`, label: `${own.label}, pinned` } : own;
    };
    this.board.draw({ rows, cols, look, path, closed: problem.closed && path.length > 2 });
  }

  /** @param {Cell} cell */
  #mark(cell) {
    if (!this.takesMarks || !this.form.refresh()) return;
    const { tool, step } = this.values;
    const problem = this.problem();
    const others = (/** @type {Cell[]} */ cells) => cells.filter((other) => !same(cell, other)).join(" ");
    const otherPins = problem.pins.filter(([, other]) => !same(cell, other));
    const cleared = {
      from: others(problem.from ? [problem.from] : []),
      to: others(problem.to ? [problem.to] : []),
      holes: others(problem.holes),
      pins: writePins(otherPins),
    };
    if (tool === "pins" && otherPins.length === problem.pins.length) {
      const pins = writePins([...otherPins.filter(([other]) => other !== +step), [+step, cell]]);
      this.change({ ...cleared, pins });
    } else if (tool === "holes" && !problem.holes.some((hole) => same(cell, hole))) {
      this.change({ ...cleared, holes: `${cleared.holes} ${cell}`.trim() });
    } else if ((tool === "from" || tool === "to") && !same(cell, problem[tool])) {
      this.change({ ...cleared, [tool]: `${cell}` });
    } else {
      this.change(cleared);
    }
  }

  #refresh() {
    const { values } = this;
    for (const [name, { element }] of Object.entries(this.questions)) element.hidden = name !== values.ask;
    this.stepField.hidden = values.tool !== "pins";
    enable(this.#clear, Boolean(values.from || values.to || values.holes || values.pins));
    this.downloads.offer([]);
    this.takesMarks = true;
    if (!this.form.refresh()) {
      this.task.stop();
      this.verdict.sayInvalid();
      return;
    }
    this.task.start(async (signal) => {
      const problem = this.problem();
      // A quick answer replaces the old one without a flash of empty board between them.
      const waiting = setTimeout(() => {
        if (signal.aborted) return;
        this.draw(problem);
        this.verdict.say("working", "Working…");
      }, 150);
      try {
        await this.questions[values.ask].answer(problem, signal, () => clearTimeout(waiting));
      } catch (error) {
        if (!signal.aborted) this.draw(problem);
        throw error;
      } finally {
        clearTimeout(waiting);
      }
    });
  }
}
