// The parts that every view has: buttons, cards, the verdict, the command and downloads.

import { download, Task } from "./api.js";
import { box, fill, html, icon } from "./dom.js";
import { selectOf } from "./form.js";
import { sentence } from "./text.js";

/** @import { Request } from "./api.js" */
/** @import { Child, Icon } from "./dom.js" */

/**
 * @param {string} label
 * @param {() => void} action
 * @param {{icon?: Icon, iconOnly?: boolean, look?: "primary" | "quiet"}} options
 */
export function button(label, action, { icon: picture, iconOnly = false, look } = {}) {
  const name = iconOnly && label;
  const attributes = { type: "button", class: look, "aria-label": name, title: name };
  const element = html("button", attributes, picture && icon(picture), !iconOnly && label);
  element.addEventListener("click", () => element.ariaDisabled !== "true" && action());
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.ariaDisabled = enabled ? null : "true";
}

/**
 * @param {string} title
 * @param {string} summary
 */
export function heading(title, summary) {
  return box("heading", html("h1", {}, title), html("p", {}, summary));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card", "aria-label": title }, html("h2", {}, title), ...children);
}

/**
 * Calls `action` on a key pressed anywhere but in a field.
 * @param {AbortSignal} closed
 * @param {(event: KeyboardEvent) => void} action
 */
export function onShortcut(closed, action) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const fields = "input:not([type=checkbox]), select, textarea";
    if (!(event.target instanceof Element && event.target.matches(fields))) action(event);
  };
  document.addEventListener("keydown", listener, { signal: closed });
}

/** The answer in words, which screen readers announce. */
export class Verdict {
  element = html("div", { class: "verdict", role: "status" });

  /**
   * @param {"yes" | "no" | "unknown" | "plain" | "working"} tone
   * @param {string} headline
   * @param {string} detail
   */
  say(tone, headline, detail = "") {
    this.element.dataset.tone = tone;
    const mark = tone !== "plain" && box("mark", tone !== "working" && icon(tone));
    fill(this.element, mark, box("words", html("strong", {}, headline), html("span", {}, detail)));
  }

  /**
   * Says why there is no answer.
   * @param {{status: string, reason?: string}} outcome
   */
  sayWhyNot({ status, reason = "" }) {
    if (status === "none") this.say("no", "No tour", sentence(reason));
    else this.say("unknown", "Not known", `${sentence(reason)} The command below has no such limit.`);
  }

  /** Says that the error is beside a field. */
  sayInvalid() {
    this.say("plain", "A setting needs mending", "The message is beside it.");
  }

  /**
   * A handler that shows a refusal beside its field, or else here.
   * @param {{showError: (key: string, message: string) => boolean}} form
   */
  reporter(form) {
    return (/** @type {{field: string, message: string}} */ { field, message }) => {
      if (form.showError(field, message)) this.sayInvalid();
      else this.say("unknown", "No answer", sentence(message));
    };
  }
}

/** The command that gives the same result. */
export class CommandCard {
  #code = html("code");
  #note = html("p", { class: "note" });
  #copy = button("Copy", () => this.#copyCommand(), { icon: "copy", look: "quiet" });
  element = card(
    "As a command",
    this.#copy,
    html("pre", { class: "command", tabindex: 0 }, this.#code),
    this.#note,
  );

  /**
   * @param {string} command
   * @param {string} note
   */
  show(command, note = "") {
    if (command !== this.#code.textContent) fill(this.#copy, icon("copy"), "Copy");
    // A line would otherwise break after an option's dashes.
    const parts = command.split(/( --[a-z-]+)/);
    fill(
      this.#code,
      ...parts.flatMap((part, index) => (index % 2 ? [" ", html("span", {}, part.trim())] : part)),
    );
    fill(this.#note, note);
  }

  #copyCommand() {
    navigator.clipboard.writeText(this.#code.textContent).then(
      () => fill(this.#copy, icon("yes"), "Copied"),
      () => getSelection()?.selectAllChildren(this.#code),
    );
  }
}

const FORMATS = {
  svg: { label: "SVG", extension: "svg" },
  png: { label: "PNG", extension: "png" },
  gif: { label: "GIF", extension: "gif" },
  plain: { label: "Text", extension: "txt" },
  grid: { label: "Aligned", extension: "txt" },
  cells: { label: "Cells", extension: "txt" },
  chess: { label: "Chess", extension: "txt" },
  csv: { label: "CSV", extension: "csv" },
  json: { label: "JSON", extension: "json" },
};

/**
 * @typedef {keyof typeof FORMATS} Format
 * @typedef {{label: string, name: string, request: Request, formats: Format[]}} Offer
 */

/** Lets the user save what is on show, as the program's own writers write it. */
export class DownloadCard {
  /** @type {Offer[]} */
  #offers = [];
  #what = Object.assign(selectOf([["", "Nothing yet"]]), { ariaLabel: "What to download" });
  #format = Object.assign(selectOf([["svg", "SVG"]]), { ariaLabel: "Format" });
  #error = html("p", { class: "error", role: "alert" });
  #button = button("Download", () => this.#save(), { icon: "download" });
  #task;
  element = card("Save", box("row downloads", this.#what, this.#format, this.#button), this.#error);

  /** @param {AbortSignal} closed */
  constructor(closed) {
    this.#task = new Task(closed, ({ message }) => fill(this.#error, sentence(message)));
    this.#what.addEventListener("change", () => this.#listFormats());
    this.offer([]);
  }

  /** @param {Offer[]} offers */
  offer(offers) {
    this.#offers = offers;
    this.#what.disabled = this.#format.disabled = offers.length === 0;
    enable(this.#button, offers.length > 0);
    fill(this.#error);
    // With nothing on offer the lists stay, so that the user's picks outlive a new question.
    if (offers.length === 0) return;
    setOptions(
      this.#what,
      offers.map(({ label }) => [label, label]),
    );
    this.#listFormats();
  }

  #listFormats() {
    const { formats } = this.#offers[this.#what.selectedIndex];
    setOptions(
      this.#format,
      formats.map((format) => [format, FORMATS[format].label]),
    );
  }

  #save() {
    const { request, name, formats } = this.#offers[this.#what.selectedIndex];
    const format = formats[this.#format.selectedIndex];
    fill(this.#error);
    this.#task.start((signal) => download(request, format, `${name}.${FORMATS[format].extension}`, signal));
  }
}

/**
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} choices
 */
function setOptions(select, choices) {
  const picked = select.value;
  fill(select, ...selectOf(choices).options);
  select.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === picked),
  );
}
