// The four questions of the Explore view.

import { ask } from "./api.js";
import { pathLines } from "./board.js";
import { button, enable } from "./controls.js";
import { box, fill, html, svg } from "./dom.js";
import { boardFile, problemCommand, ruleOptions, sizeOf } from "./problem.js";
import { brief, commandLine, counted, grouped, sentence } from "./text.js";

/** @import { Format } from "./controls.js" */
/** @import { Explore } from "./explore.js" */
/** @import { Outcome, Problem } from "./problem.js" */
/** @import { Cell } from "./text.js" */

/**
 * @typedef {object} Question
 * @property {HTMLElement} element its own controls, under the board
 * @property {(problem: Problem, signal: AbortSignal, shown: () => void) => Promise<void>} answer
 *   calls `shown` if it goes on working after it has shown something
 */

/** @typedef {{path: Cell[], closed: boolean}} Tour */

/** @type {Format[]} */
const TEXT_FORMATS = ["plain", "grid", "cells", "chess", "csv", "json"];
/** @type {Format[]} */
const TOUR_FORMATS = ["svg", "png", "gif", ...TEXT_FORMATS];
const PAGE = 12;
const LAST_NUMBER = 1e12;

/** @param {Tour} tour */
function describe({ path, closed }) {
  const ends = `from ${path[0]} to ${path.at(-1)}`;
  return `${counted(path.length, "step")} ${ends}${closed ? ", one move from the start" : ""}.`;
}

/**
 * @param {Explore} view
 * @returns {Question}
 */
export function oneTour(view) {
  const nextSeed = () => view.change({ seed: `${(parseInt(view.values.seed) || 0) + 1}` });
  const another = button("Another tour", nextSeed);
  return {
    element: box("row centred", another),
    async answer(problem, signal) {
      const seed = /^\d{1,15}$/.test(view.values.seed) ? Number(view.values.seed) : undefined;
      const request = { route: "tour", body: { problem, seed } };
      view.command.show(problemCommand("tour", problem, { seed: seed ?? false }));
      /** @type {Outcome<Tour>} */
      const outcome = await ask(request, signal);
      enable(another, outcome.status !== "none");
      view.draw(problem, outcome.status === "found" ? outcome.path : []);
      if (outcome.status !== "found") return view.verdict.sayWhyNot(outcome);
      view.verdict.say("yes", outcome.closed ? "A closed tour" : "A tour", describe(outcome));
      view.downloads.offer([
        { label: "This tour", name: `tour-${sizeOf(problem)}`, request, formats: TOUR_FORMATS },
      ]);
    },
  };
}

/**
 * @param {Explore} view
 * @returns {Question}
 */
export function allTours(view) {
  /** @type {{key: string, outcome: Outcome<{tours: Tour[], more: boolean, stopped?: string}>} | undefined} */
  let page;
  /** @type {{key: string, count?: string} | undefined} */
  let total;
  const go = (/** @type {number} */ number) => view.change({ number: `${number}` });
  const skipped = () => Math.floor((+view.values.number - 1) / PAGE) * PAGE;
  const earlier = button("Previous page", () => go(skipped() - PAGE + 1), {
    icon: "backPage",
    iconOnly: true,
  });
  const previous = button("Previous tour", () => go(+view.values.number - 1), {
    icon: "back",
    iconOnly: true,
  });
  const next = button("Next tour", () => go(+view.values.number + 1), { icon: "forward", iconOnly: true });
  const later = button("Next page", () => go(skipped() + PAGE + 1), { icon: "forwardPage", iconOnly: true });
  const sheet = html("div", { class: "sheet", role: "group", "aria-label": "Tours on this page" });
  const numberField = view.form.number("number", "Tour number", 1, LAST_NUMBER);

  /** @type {(problem: Problem, tour: Tour, number: number) => HTMLElement} */
  const thumbnail = ({ rows, cols }, { path }, number) => {
    const element = button(grouped(number), () => go(number));
    element.ariaLabel = `Tour ${number}`;
    element.prepend(svg("svg", { class: "lines", viewBox: `0 0 ${cols} ${rows}` }, ...pathLines({ path })));
    return element;
  };

  return {
    element: box("stack", box("row centred", earlier, previous, numberField, next, later), sheet),
    async answer(problem, signal, shown) {
      const [number, skip] = [+view.values.number, skipped()];
      const listing = (/** @type {object} */ range) => ({ route: "list", body: { problem, ...range } });
      const pageRequest = listing({ skip, limit: PAGE });
      const key = JSON.stringify(pageRequest);
      view.command.show(
        problemCommand("list", problem, { limit: number }),
        "Prints the list as far as this tour number.",
      );
      for (const control of [earlier, previous]) enable(control, control === earlier ? skip > 0 : number > 1);
      if (page?.key !== key) {
        fill(sheet);
        page = { key, outcome: await ask(pageRequest, signal) };
      }
      const { outcome } = page;
      const { tours = [], more = false, stopped = "" } = outcome.status === "found" ? outcome : {};
      const tour = tours[number - skip - 1];
      if (!sheet.hasChildNodes())
        fill(sheet, ...tours.map((each, index) => thumbnail(problem, each, skip + index + 1)));
      [...sheet.children].forEach((each, index) => (each.ariaPressed = `${tours[index] === tour}`));
      enable(next, more || number < skip + tours.length);
      enable(later, more);
      view.draw(problem, tour?.path);
      shown();
      if (outcome.status !== "found") return view.verdict.sayWhyNot(outcome);
      if (!tour && stopped) return view.verdict.sayWhyNot({ status: "unknown", reason: stopped });

      const name = `tours-${sizeOf(problem)}`;
      const say = () => {
        const count = total?.key === JSON.stringify(problem) ? total.count : undefined;
        if (tour)
          view.verdict.say(
            "yes",
            `Tour ${grouped(number)}${count ? ` of ${grouped(count)}` : ""}`,
            describe(tour),
          );
        else
          view.verdict.say(
            "plain",
            `There is no tour ${grouped(number)}`,
            count ? `The list ends at ${grouped(count)}.` : "",
          );
      };
      say();
      if (tour) {
        view.downloads.offer([
          {
            label: "This tour",
            name: `${name}-${number}`,
            request: listing({ skip: number - 1, limit: 1 }),
            formats: TOUR_FORMATS,
          },
          {
            label: "This page",
            name: `${name}-from-${skip + 1}`,
            request: pageRequest,
            formats: ["svg", "png", ...TEXT_FORMATS],
          },
          { label: "All tours", name, request: listing({}), formats: TEXT_FORMATS },
        ]);
      }
      if (total?.key === JSON.stringify(problem)) return;
      // The total is a nicety, so it gets only a moment.
      /** @type {Outcome<{count: string}>} */
      const counting = await ask({ route: "count", body: { problem }, query: { timeout: "1" } }, signal);
      total = {
        key: JSON.stringify(problem),
        count: counting.status === "found" ? counting.count : undefined,
      };
      say();
    },
  };
}

/**
 * @param {Explore} view
 * @returns {Question}
 */
export function countTours(view) {
  const element = box("stack");
  return {
    element,
    async answer(problem, signal, shown) {
      const anyStart = { ...problem, from: undefined };
      const request = { route: "count", body: { problem } };
      const byStart = { route: "count", body: { problem: anyStart, by_start: true } };
      view.command.show(
        `${problemCommand("count", problem)}\n${problemCommand("count", anyStart, { "by-start": true })}`,
      );
      fill(element);
      /** @type {Outcome<{count: string}>} */
      const total = await ask(request, signal);
      view.draw(problem);
      shown();
      if (total.status === "unknown") return view.verdict.sayWhyNot(total);
      const headline = counted(total.status === "found" ? total.count : 0, "tour");
      view.verdict.say("working", headline, "Counting from each start…");

      /** @type {Outcome<{by_start: (string | null)[][]}>} */
      const starts = await ask(byStart, signal);
      const name = `count-${sizeOf(problem)}`;
      const totalOffer = {
        label: "The total",
        name,
        request,
        formats: /** @type {Format[]} */ (["plain", "json"]),
      };
      const detail =
        starts.status === "found"
          ? "Each cell shows how many tours start there."
          : `The counts by start are not known: ${starts.reason}.`;
      if (total.status === "found") view.verdict.say("yes", headline, detail);
      else view.verdict.say("no", headline, sentence(total.reason));
      if (starts.status !== "found") return view.downloads.offer([totalOffer]);

      const counts = starts.by_start;
      const most = counts
        .flat()
        .reduce((best, count) => (BigInt(count ?? 0) > best ? BigInt(count ?? 0) : best), 1n);
      const letters = Math.max(...counts.flat().map((count) => brief(count ?? "").length));
      view.draw(problem, [], ([row, col]) => {
        const count = counts[row][col] ?? "0";
        const heat = Number((BigInt(count) * 100n) / most) / 100;
        return { text: brief(count), letters, classes: "figure", heat, label: counted(count, "tour") };
      });
      if (brief(`${most}`) !== `${most}`) fill(element, exactCounts(counts));
      view.downloads.offer([
        {
          label: "By start",
          name: `${name}-by-start`,
          request: byStart,
          formats: ["svg", "png", "plain", "csv", "json"],
        },
        totalOffer,
      ]);
    },
  };
}

/** @param {(string | null)[][]} counts */
function exactCounts(counts) {
  const rows = counts.map((row) =>
    html("tr", {}, ...row.map((count) => html("td", {}, count ? grouped(count) : "#"))),
  );
  const table = html("div", { class: "scrolls", tabindex: 0 }, html("table", {}, ...rows));
  return html("details", {}, html("summary", {}, "Every digit"), table);
}

/**
 * @typedef {object} Checked
 * @property {{valid: boolean, line: string}[]} verdicts
 * @property {{rows: number, cols: number, holes: Cell[]} & Tour | null} first the first tour, if it is valid
 */

/**
 * @param {Explore} view
 * @returns {Question}
 */
export function checkTour(view) {
  const list = html("ol", { class: "reasons scrolls" });
  const example = "Step numbers in rows, a list of cells, or chess squares:\n\n1 4 7 10\n12 9 2 5\n3 6 11 8";
  return {
    element: box(
      "stack",
      view.form.textArea("text", "Tour to check", example),
      view.form.checkbox("hold", "It must also fit this board's size and marks"),
      list,
    ),
    async answer(problem, signal) {
      const { text, hold } = view.values;
      const holds = hold === "yes";
      const file = boardFile(problem);
      const options = {
        ...ruleOptions(holds ? problem : { ...problem, from: undefined, to: undefined }),
        undirected: false,
      };
      const command = commandLine(
        ["check"],
        { ...options, board: holds && (file ? "board.txt" : sizeOf(problem)) },
        text,
      );
      view.command.show(holds && file ? `cat > board.txt <<'END'\n${file}\nEND\n${command}` : command);
      fill(list);
      if (!text.trim()) {
        view.draw(problem);
        return view.verdict.say("plain", "Paste a tour below", "Most ways of writing one are understood.");
      }
      const request = { route: "check", body: { problem, text, hold: holds } };
      /** @type {Checked} */
      const { verdicts, first } = await ask(request, signal);
      const faulty = verdicts.filter(({ valid }) => !valid).length;
      if (verdicts.length === 1) {
        view.verdict.say(faulty ? "no" : "yes", faulty ? "Not a tour" : "A tour", sentence(verdicts[0].line));
      } else {
        const headline = `${grouped(verdicts.length - faulty)} of ${grouped(verdicts.length)} are tours`;
        view.verdict.say(faulty ? "no" : "yes", headline, first ? "The board shows the first." : "");
        const items = verdicts.map(({ line }, index) => html("li", { value: index + 1 }, line));
        fill(list, ...items.filter((_, index) => !faulty || !verdicts[index].valid).slice(0, 100));
      }
      if (!first) return view.draw(problem);
      view.takesMarks = holds;
      view.draw(holds ? problem : { ...first, moves: problem.moves, pins: [] }, first.path);
      view.downloads.offer([
        { label: "This tour", name: `tour-${first.rows}x${first.cols}`, request, formats: TOUR_FORMATS },
      ]);
    },
  };
}
