// The second exercise: the most increasing moves, by depth-first search with a memo.

import { ask } from "./api.js";
import { button } from "./controls.js";
import { box } from "./dom.js";
import { shareSaved } from "./lesson.js";
import { commandLine, counted, same, sentence, shortened } from "./text.js";

/** @import { Look } from "./board.js" */
/** @import { Values } from "./grid.js" */
/** @import { Learn } from "./learn.js" */
/** @import { Exercise, Frame } from "./lesson.js" */
/** @import { Cell } from "./text.js" */

/**
 * @typedef {{action: keyof typeof ACTIONS, cell: Cell, to?: Cell, answer?: number, text: string}} Event
 * @typedef {{values: Values, events: Event[], path: Cell[], calls_without_memo: string}} Trace
 */

const ACTIONS = {
  call: { headline: "A call begins", line: /let mut best/ },
  take: { headline: "The move is taken", line: /best\.max/ },
  known: { headline: "The memo has the answer", line: /return known/ },
  refused: { headline: "The move is refused", line: /> grid\[row\]\[col\]/ },
  off_grid: { headline: "The move leaves the grid", line: /continue/ },
  return: { headline: "The memo gains an answer", line: /= Some\(best\)/ },
};

/**
 * @param {Learn} view
 * @returns {Exercise}
 */
export function climbExercise(view) {
  const { form, values } = view;
  /** @type {{grid: string, trace: Trace} | undefined} */
  let known;
  const trace = async (/** @type {AbortSignal} */ signal) => {
    const { grid } = values;
    if (known?.grid !== grid)
      known = { grid, trace: await ask({ route: "learn/climb", body: new Blob([grid]) }, signal) };
    return known.trace;
  };
  const next = (/** @type {Event["action"]} */ action) => () =>
    view.seek(async (step, signal) => {
      const whole = await trace(signal);
      const found = whole.events.findIndex((event, index) => index > step && event.action === action);
      return describe(whole, found < 0 ? Infinity : found);
    });
  return {
    fields: form.textArea("grid", "Grid", "[[1, 2], [3, 4]]"),
    jumps: box(
      "row centred",
      button("Next memo entry", next("return")),
      button("Next use of the memo", next("known")),
    ),
    source: { file: "max_moves.rs", from: /fn moves_from/ },
    parameters: "(row, col)",
    command: () => commandLine(["climb"], { explain: true }, values.grid),
    frame: async (step, signal) => describe(await trace(signal), step),
    async totals(signal) {
      const { events, calls_without_memo: paths } = await trace(signal);
      const solved = events.filter(({ action }) => action === "call").length;
      return {
        steps: events.length + 1,
        bars: [
          ["Without the memo", paths],
          ["With the memo", solved],
        ],
        moral: `Cells worked out in the whole search. The memo saves ${shareSaved(solved, Number(paths))} of them.`,
      };
    },
  };
}

/**
 * The frame after the last event shows the answer.
 * @param {Trace} trace
 * @param {number} wanted
 * @returns {Frame}
 */
function describe({ values, events, path }, wanted) {
  const step = Math.min(wanted, events.length);
  const event = events.at(step);
  /** @type {Map<string, number>} */
  const memo = new Map();
  /** @type {{cell: Cell, best: number}[]} */
  const calls = [];
  let [made, recalled] = [0, 0];
  /** @param {number} answer */
  const consider = (answer) => {
    const caller = calls.at(-1);
    if (caller) caller.best = Math.max(caller.best, 1 + answer);
  };
  for (const each of events.slice(0, step + 1)) {
    if (each.action === "call") {
      calls.push({ cell: each.cell, best: 0 });
      made++;
    } else if (each.action === "known") {
      consider(memo.get(`${each.to}`) ?? 0);
      recalled++;
    } else if (each.action === "return") {
      memo.set(`${each.cell}`, each.answer ?? 0);
      // The call that is returning stays on the stack for its own frame.
      if (each === event) break;
      calls.pop();
      consider(each.answer ?? 0);
    }
  }

  const walk = event ? calls.map(({ cell }) => cell) : path;
  const isRefused = event?.action === "refused" || event?.action === "off_grid";
  /** @type {(cell: Cell) => Look} */
  const look = (cell) => {
    const [value, answer] = [values[cell[0]][cell[1]], memo.get(`${cell}`)];
    if (value === null) return { classes: "hole", label: "no data" };
    const depth = walk.findIndex((other) => same(cell, other)) + 1;
    const place = depth === 0 ? "" : depth === walk.length ? "last" : depth === 1 ? "first" : "step";
    const tried = same(cell, event?.to) ? (isRefused ? "tried" : "recalled") : "";
    const label = answer === undefined ? value : `${value}, memo ${answer}`;
    const classes = `figure ${place} ${tried} ${answer === undefined ? "" : "memo"}`;
    return { text: shortened(value), corner: answer?.toString(), classes, label };
  };
  const move = event?.to && { from: event.cell, to: event.to, kind: isRefused ? "refused" : "" };
  return {
    step,
    isLast: !event,
    tone: event ? "plain" : "yes",
    headline: event ? ACTIONS[event.action].headline : `The answer is ${counted(path.length - 1, "move")}`,
    detail: event ? sentence(event.text) : "It is the greatest memo entry in the first column.",
    scene: { rows: values.length, cols: values[0].length, look, path: walk, move },
    stack: calls.map(({ cell, best }) => ({ call: `(${cell[0]}, ${cell[1]})`, note: `best = ${best}` })),
    lines: event ? [ACTIONS[event.action].line] : [],
    figures: [
      ["Cells begun", made],
      ["In the memo", memo.size],
      ["Memo uses", recalled],
    ],
  };
}
