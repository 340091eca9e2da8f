// Climb: the longest increasing path through a grid that is typed, pasted, dropped or edited.

import { Address } from "./address.js";
import { ask, LARGEST_BODY, Task } from "./api.js";
import { Board } from "./board.js";
import { button, card, CommandCard, DownloadCard, heading, Verdict } from "./controls.js";
import { box, fill, html } from "./dom.js";
import { Form, PIECES } from "./form.js";
import { gridText, Overview, SAMPLE_GRID, shading } from "./grid.js";
import { commandLine, counted, grouped, readCells, same, sentence, shortened } from "./text.js";

/** @import { Look } from "./board.js" */
/** @import { Values } from "./grid.js" */
/** @import { Cell } from "./text.js" */

/**
 * @typedef {object} Climbed
 * @property {Values} values
 * @property {(number | null)[][]} table
 * @property {Cell[]} path
 * @property {string} change
 * @property {string[]} notes how the file was read
 */

const DEFAULTS = {
  grid: SAMPLE_GRID,
  /** A file's name and its bytes in base64, which stand in for `grid` until the user edits it. */
  file: "",
  bytes: "",
  header: "",
  index: "",
  sheet: "",
  moves: "forward",
  from: "",
  down: "no",
  steepest: "no",
  show: "values",
  /** The top left cell of the part on show, for a large grid. */
  corner: "",
};
const NEW_SOURCE = { grid: "", file: "", bytes: "", header: "", index: "", sheet: "" };

const MOST_CELLS_AS_TEXT = 10_000;
const LONGEST_TEXT_IN_COMMAND = 20_000;
const NUMBER = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf)$/i;

/** @param {AbortSignal} closed */
export function climb(closed) {
  return new Climb(closed).elements;
}

class Climb {
  /** @type {Climbed | undefined} */
  #answer;
  /** @type {Cell | undefined} */
  #editing;
  #board = new Board("Grid", (cell) => this.#edit(cell));
  #overview = new Overview((cell) => this.#centreOn(cell));
  #verdict = new Verdict();
  #command = new CommandCard();
  #notes = html("p", { class: "note" });
  #cellLabel = html("label", { for: "cell-value" });
  #cellValue = html("input", {
    id: "cell-value",
    type: "text",
    placeholder: "no data",
    "aria-describedby": "cell-error",
  });
  #cellError = html("p", { id: "cell-error", class: "error", role: "alert" });
  #editor = box(
    "row centred",
    box("field", this.#cellLabel, this.#cellValue, this.#cellError),
    button("Set", () => this.#commit()),
  );
  #pan = box(
    "row centred",
    button("Show cells to the left", () => this.#shift(0, -1), { icon: "back", iconOnly: true }),
    button("Show cells above", () => this.#shift(-1, 0), { icon: "up", iconOnly: true }),
    button("Show cells below", () => this.#shift(1, 0), { icon: "down", iconOnly: true }),
    button("Show cells to the right", () => this.#shift(0, 1), { icon: "forward", iconOnly: true }),
  );
  #result = box(
    "stack",
    this.#overview.element,
    this.#board.element,
    this.#pan,
    this.#editor,
    html(
      "p",
      { class: "note centred" },
      "Pick a cell to change it. The table holds the most moves from each cell.",
    ),
  );

  /** @param {AbortSignal} closed */
  constructor(closed) {
    this.address = new Address("climb", DEFAULTS, closed);
    const { values } = this.address;
    if (this.address.lostSome) this.address.set(NEW_SOURCE);
    const form = (this.form = new Form(values, (changes) => this.#change(changes)));
    this.task = new Task(closed, (refusal) => {
      this.#result.hidden = true;
      this.#verdict.reporter(form)(refusal);
    });
    this.downloads = new DownloadCard(closed);
    const picker = html("input", { type: "file", hidden: true });
    picker.addEventListener("change", () => this.#open(picker.files?.[0]).then(() => (picker.value = "")));
    const fileAsText = () => {
      const cells = values.file ? this.#answer?.values : undefined;
      return cells && cells.length * cells[0].length <= MOST_CELLS_AS_TEXT ? gridText(cells) : "";
    };
    const input = card(
      "Input",
      form.textArea(
        "grid",
        "Type, paste or drop a grid",
        "Text, CSV, JSON, .xlsx, .npy, .asc, GeoTIFF, PNG or PGM",
        fileAsText,
      ),
      this.#notes,
      box(
        "row",
        button("Open a file", () => picker.click(), { icon: "upload" }),
        button("Random grid", () => this.#change({ grid: randomGrid(), corner: "" })),
        picker,
      ),
      html(
        "details",
        {},
        html("summary", {}, "How to read it"),
        box(
          "row",
          form.select("header", "First line", [
            ["", "Decide"],
            ["none", "Data"],
            ["names", "Names"],
            ["size", "The size"],
          ]),
          form.select("index", "First column", [
            ["", "Decide"],
            ["no", "Data"],
            ["yes", "Labels"],
          ]),
          form.text("sheet", "Sheet", "name"),
        ),
      ),
    );
    const rules = card(
      "Rules",
      box(
        "row",
        form.piece("moves", "Moves", [["forward", "Forward"], ...PIECES]),
        form.text("from", "Start", "left, any or 0,0"),
      ),
      form.checkbox("down", "Go down: strictly decreasing values"),
      form.checkbox("steepest", "Of the longest, take the steepest"),
    );
    const tabs = box(
      "tabs",
      form.choice("show", "Show", [
        ["values", "Values"],
        ["table", "Table"],
      ]),
    );
    this.elements = [
      heading("Climb", "The most moves through strictly increasing values."),
      box(
        "columns",
        box("stage card", tabs, this.#verdict.element, this.#result),
        box("side", input, rules, this.downloads.element, this.#command.element),
      ),
    ];
    this.#cellValue.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#commit();
      if (event.key === "Escape") this.#stopEditing();
    });
    this.#takeFiles(input, closed);
    this.#result.hidden = true;
    this.#refresh();
  }

  /**
   * A file may be dropped or pasted anywhere on the page.
   * @param {HTMLElement} target what lights up during a drag
   * @param {AbortSignal} signal
   */
  #takeFiles(target, signal) {
    /** @type {(event: Event, data: DataTransfer | null) => void} */
    const take = (event, data) => {
      target.classList.remove("drop-target");
      if (!data?.files.length) return;
      event.preventDefault();
      this.#open(data.files[0]);
    };
    const hover = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.add("drop-target");
    };
    // A spreadsheet copies its cells both as text and as a picture, and the text is what is meant.
    const paste = (/** @type {ClipboardEvent} */ event) =>
      event.clipboardData?.getData("text/plain") || take(event, event.clipboardData);
    document.addEventListener("dragover", hover, { signal });
    document.addEventListener("dragleave", () => target.classList.remove("drop-target"), { signal });
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    document.addEventListener("paste", paste, { signal });
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (!file) return;
    if (file.size > LARGEST_BODY) {
      this.form.showError("grid", `${file.name} is over the page's limit of 16 MiB: use gridwalk climb`);
      return;
    }
    await this.task.start(async (signal) => {
      const reader = new FileReader();
      await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(file));
      signal.throwIfAborted();
      if (reader.error) this.form.showError("grid", `${file.name} could not be read`);
      else
        this.#change({
          ...NEW_SOURCE,
          file: file.name,
          bytes: `${reader.result}`.split("base64,")[1] ?? "",
          corner: "",
        });
    });
  }

  /** @param {Partial<typeof DEFAULTS>} changes */
  #change(changes) {
    const leavesFile = "grid" in changes && this.address.values.file;
    this.address.set(leavesFile ? { ...NEW_SOURCE, ...changes } : changes);
    if ("show" in changes) this.#draw();
    else this.#refresh();
  }

  #refresh() {
    const { grid, file, bytes, header, index, sheet, moves, from, down, steepest } = this.address.values;
    const options = {
      moves: moves !== "forward" && moves,
      from,
      down: down === "yes",
      steepest: steepest === "yes",
    };
    const allOptions = { ...options, header, index, sheet, path: true, table: true };
    if (file || grid.length > LONGEST_TEXT_IN_COMMAND) {
      const name = (file || "grid.txt").replace(/^-/, "./-");
      this.#command.show(
        commandLine(["climb", name], allOptions),
        file ? "" : "Save the text as grid.txt first.",
      );
    } else {
      this.#command.show(commandLine(["climb"], allOptions, grid));
    }
    this.#editing = this.#answer = undefined;
    this.#editor.hidden = true;
    this.form.refresh();
    this.downloads.offer([]);
    fill(this.#notes, file && `Read from ${file}.`);
    if (!file && !grid.trim()) {
      this.task.stop();
      this.#result.hidden = true;
      const why = this.address.lostSome ? "This address was for a grid too large for it to hold." : "";
      this.#verdict.say("plain", "Type, paste or drop a grid", why);
      return;
    }
    const body = new Blob([file ? decoded(bytes) : grid]);
    const request = { route: "climb", body, query: { header, index, sheet, moves, from, down, steepest } };
    this.task.start(async (signal) => {
      if (body.size > LONGEST_TEXT_IN_COMMAND) this.#verdict.say("working", "Climbing…");
      /** @type {Climbed} */
      const answer = await ask(request, signal);
      this.#answer = answer;
      this.#describe(answer);
      this.#overview.draw(answer.values, answer.path);
      this.#draw();
      this.form.refresh();
      this.downloads.offer([
        { label: "Path", name: "climb", request, formats: ["svg", "png", "gif", "plain", "json"] },
      ]);
    });
  }

  /** @param {Climbed} answer */
  #describe({ values, path, change, notes }) {
    const along = path.map(([row, col]) => values[row][col]);
    const route = (along.length > 9 ? [...along.slice(0, 4), "…", ...along.slice(-3)] : along).join(" → ");
    const ends = `from ${path[0]} to ${path.at(-1)}`;
    const total = this.address.values.steepest === "yes" ? ` The total change is ${change}.` : "";
    const detail = path.length > 1 ? `${route}, ${ends}.${total}` : "No start has a move.";
    this.#verdict.say("yes", counted(path.length - 1, "move"), detail);
    const { file } = this.address.values;
    const size = `Read ${grouped(values.length)} × ${grouped(values[0].length)} cells${file && ` from ${file}`}.`;
    const long = this.address.isWhole ? [] : ["It is too large for a bookmark, but survives a reload."];
    fill(this.#notes, [size, ...notes.map(sentence), ...long].join(" "));
  }

  /**
   * The part of the grid that is on show. At first, it is around the start of the path.
   * @param {Climbed} answer
   */
  #part({ values, path }) {
    const side = innerWidth < 600 ? 8 : 12;
    const [rows, cols] = [Math.min(side, values.length), Math.min(side, values[0].length)];
    const [row, col] = readCells(this.address.values.corner)[0] ?? [
      path[0][0] - side / 2,
      path[0][1] - side / 2,
    ];
    /** @type {Cell} */
    const origin = [
      Math.max(0, Math.min(row, values.length - rows)),
      Math.max(0, Math.min(col, values[0].length - cols)),
    ];
    return { origin, rows, cols, isAll: rows === values.length && cols === values[0].length };
  }

  /** @param {Cell} cell */
  #centreOn([row, col]) {
    if (!this.#answer) return;
    const { rows, cols } = this.#part(this.#answer);
    this.address.set({ corner: `${Math.max(0, row - (rows >> 1))},${Math.max(0, col - (cols >> 1))}` });
    this.#draw();
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  #shift(down, right) {
    if (!this.#answer) return;
    const { origin, rows, cols } = this.#part(this.#answer);
    this.#centreOn([origin[0] + (rows >> 1) * (1 + down), origin[1] + (cols >> 1) * (1 + right)]);
  }

  #draw() {
    if (!this.#answer) return;
    const { values, table, path } = this.#answer;
    const part = this.#part(this.#answer);
    const showsTable = this.address.values.show === "table";
    const heatOf = shading(showsTable ? table : values);
    /** @type {(cell: Cell) => Look} */
    const look = (cell) => {
      const [value, moves] = [values[cell[0]][cell[1]], table[cell[0]][cell[1]]];
      const picked = same(cell, this.#editing) ? "picked" : "";
      if (value === null || moves === null) return { classes: `hole ${picked}`, label: "no data" };
      const step = path.findIndex((other) => same(cell, other)) + 1;
      const kind = step === 0 ? "" : step === 1 ? "first" : step === path.length ? "last" : "step";
      return {
        text: showsTable ? `${moves}` : shortened(value),
        heat: heatOf(showsTable ? moves : value),
        classes: `figure ${kind} ${picked}`,
        label: `${value}, ${counted(moves, "move")} from here${step ? `, step ${step} of the path` : ""}`,
      };
    };
    this.#result.hidden = false;
    this.#overview.element.hidden = this.#pan.hidden = part.isAll;
    this.#overview.frame(part);
    this.#board.draw({ ...part, look, path });
  }

  /** @param {Cell} cell */
  #edit(cell) {
    if (!this.#answer) return;
    this.#editing = cell;
    this.#editor.hidden = false;
    fill(this.#cellLabel, `Value at ${cell}`);
    this.#showCellError("");
    this.#cellValue.value = this.#answer.values[cell[0]][cell[1]] ?? "";
    this.#cellValue.focus();
    this.#cellValue.select();
    this.#draw();
  }

  #commit() {
    if (!this.#answer || !this.#editing) return;
    const value = this.#cellValue.value.trim();
    if (value && !NUMBER.test(value)) return this.#showCellError("Enter a number, or nothing for no data.");
    const [row, col] = this.#editing;
    const { values } = this.#answer;
    const grid = gridText(values.with(row, values[row].with(col, value || null)));
    // The new path may start elsewhere, and the edited cell should stay in sight.
    const { origin, isAll } = this.#part(this.#answer);
    this.#stopEditing();
    this.#change({ ...NEW_SOURCE, grid, corner: isAll ? "" : `${origin}` });
  }

  #stopEditing() {
    this.#editing = undefined;
    this.#editor.hidden = true;
    this.#board.focus();
    this.#draw();
  }

  /** @param {string} message */
  #showCellError(message) {
    fill(this.#cellError, message);
    this.#cellValue.ariaInvalid = message ? "true" : null;
  }
}

/**
 * An address may have been cut short, and the server then says what is wrong with the bytes.
 * @param {string} base64
 */
function decoded(base64) {
  const digits = base64.replace(/[^A-Za-z0-9+/]/g, "");
  const text = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** A slope with noise on it, so that paths are long enough to be worth finding. */
function randomGrid() {
  const row = () => Array.from({ length: 10 }, (_, col) => `${1 + 4 * col + Math.floor(Math.random() * 30)}`);
  return gridText(Array.from({ length: 7 }, row));
}
