// Labelled fields, each bound to one value in the address, with a place for its error beside it.

import { box, fill, html } from "./dom.js";
import { grouped, sentence } from "./text.js";

/**
 * @typedef {[value: string, label: string][]} Choices
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {HTMLElement} control
 * @property {HTMLElement} error
 * @property {(value: string) => void} show
 * @property {(value: string) => string} [fault] what is wrong with a value, or nothing
 */

/** @type {Choices} */
export const PIECES = [
  ["knight", "Knight"],
  ["king", "King"],
  ["wazir", "Wazir (up, down, left, right)"],
  ["camel", "Camel (1,3)"],
  ["zebra", "Zebra (2,3)"],
  ["giraffe", "Giraffe (1,4)"],
];

let fieldsMade = 0;

/** @template {Record<string, string>} Values */
export class Form {
  /** @type {Map<string, Field>} */
  #fields = new Map();
  #values;
  #change;

  /**
   * @param {Values} values
   * @param {(changes: Partial<Values>) => void} change called with what the user has changed
   */
  constructor(values, change) {
    this.#values = values;
    this.#change = change;
  }

  /** Shows the present values and clears old errors. Returns whether every visible field is valid. */
  refresh() {
    let valid = true;
    for (const [key, field] of this.#fields) {
      field.show(this.#values[key]);
      const fault = field.element.closest("[hidden]") ? "" : (field.fault?.(this.#values[key]) ?? "");
      setError(field, fault);
      valid &&= !fault;
    }
    return valid;
  }

  /**
   * Puts a message beside a field. Returns whether that field is on show.
   * @param {string} key
   * @param {string} message
   */
  showError(key, message) {
    const field = this.#fields.get(key);
    if (!field || field.element.closest("[hidden]")) return false;
    setError(field, sentence(message));
    field.element.closest("details")?.setAttribute("open", "");
    return true;
  }

  /**
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {number} min
   * @param {number} max
   */
  number(key, label, min, max) {
    const control = html("input", { type: "number", inputmode: "numeric", min, max });
    const fault = (/** @type {string} */ value) =>
      /^\d+$/.test(value) && min <= Number(value) && Number(value) <= max
        ? ""
        : `Enter a whole number from ${grouped(min)} to ${grouped(max)}.`;
    return this.#labelled(key, label, control, "change", { fault });
  }

  /**
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {string} placeholder
   */
  text(key, label, placeholder) {
    return this.#labelled(key, label, textInput(placeholder), "change");
  }

  /**
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {string} placeholder
   * @param {() => string} [otherwise] what to show while the value is empty
   */
  textArea(key, label, placeholder, otherwise = () => "") {
    const control = html("textarea", { rows: 7, wrap: "off", spellcheck: "false", placeholder });
    const show = (/** @type {string} */ value) => setValue(control, value || otherwise());
    return this.#labelled(key, label, control, "input", { show });
  }

  /**
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {Choices} choices
   */
  select(key, label, choices) {
    this.#keepTo(key, choices);
    return this.#labelled(key, label, selectOf(choices), "change");
  }

  /**
   * A list of named pieces, and a box for any other leaper.
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {Choices} choices
   */
  piece(key, label, choices) {
    const other = "0,3+2,2";
    const list = selectOf([...choices, [other, "Another leaper…"]]);
    const leaps = Object.assign(textInput("A,B or A,B+C,D"), { ariaLabel: "Leaps" });
    leaps.addEventListener("change", () => this.#emit(key, leaps.value));
    const show = (/** @type {string} */ value) => {
      leaps.hidden = choices.some(([name]) => name === value);
      list.value = leaps.hidden ? value : other;
      setValue(leaps, value);
    };
    const element = this.#labelled(key, label, list, "change", { show, control: leaps });
    list.after(leaps);
    return element;
  }

  /**
   * The value is "yes" or "no".
   * @param {keyof Values & string} key
   * @param {string} label
   */
  checkbox(key, label) {
    const control = html("input", { type: "checkbox" });
    control.addEventListener("change", () => this.#emit(key, control.checked ? "yes" : "no"));
    const element = box("field", html("label", { class: "tick" }, control, label));
    return this.#add(key, { element, control, show: (value) => (control.checked = value === "yes") });
  }

  /**
   * A row of buttons, of which one is down.
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {Choices} choices
   */
  choice(key, label, choices) {
    this.#keepTo(key, choices);
    const name = `choice-${++fieldsMade}`;
    const radios = choices.map(([value]) => html("input", { type: "radio", name, value }));
    const labels = choices.map(([, text], index) => html("label", {}, radios[index], html("span", {}, text)));
    const element = html("fieldset", { class: "field" }, html("legend", {}, label), box("choice", ...labels));
    for (const radio of radios) radio.addEventListener("change", () => this.#emit(key, radio.value));
    const show = (/** @type {string} */ value) => {
      for (const radio of radios) radio.checked = radio.value === value;
    };
    return this.#add(key, { element, control: element, show });
  }

  /**
   * @param {keyof Values & string} key
   * @param {string} label
   * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
   * @param {"input" | "change"} event
   * @param {Partial<Field>} [overrides]
   */
  #labelled(key, label, control, event, overrides) {
    control.id = `field-${++fieldsMade}`;
    control.addEventListener(event, () => this.#emit(key, control.value));
    const element = box("field", html("label", { for: control.id }, label), control);
    return this.#add(key, { element, control, show: (value) => setValue(control, value), ...overrides });
  }

  /**
   * @param {string} key
   * @param {Omit<Field, "error">} field
   */
  #add(key, field) {
    const error = html("p", { class: "error", id: `error-${++fieldsMade}`, role: "alert" });
    field.control.setAttribute("aria-describedby", error.id);
    field.element.append(error);
    this.#fields.set(key, { ...field, error });
    return field.element;
  }

  /**
   * An address may have been edited by hand.
   * @param {string} key
   * @param {Choices} choices
   */
  #keepTo(key, choices) {
    const isOffered = choices.some(([value]) => value === this.#values[key]);
    if (!isOffered) Object.assign(this.#values, { [key]: choices[0][0] });
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  #emit(key, value) {
    this.#change(/** @type {Partial<Values>} */ ({ [key]: value }));
  }
}

/**
 * The size, the piece and the closing of a tour problem.
 * @template {Record<"rows" | "cols" | "moves" | "closed", string>} Values
 * @param {Form<Values>} form
 * @param {number} longestSide
 */
export function boardFields(form, longestSide) {
  return [
    box("row", form.number("rows", "Rows", 1, longestSide), form.number("cols", "Columns", 1, longestSide)),
    form.piece("moves", "Piece", PIECES),
    form.checkbox("closed", "Closed: end one move from the start"),
  ];
}

/** @param {Choices} choices */
export function selectOf(choices) {
  return html("select", {}, ...choices.map(([value, label]) => html("option", { value }, label)));
}

/** @param {string} placeholder */
function textInput(placeholder) {
  return html("input", { type: "text", spellcheck: "false", autocapitalize: "off", placeholder });
}

/**
 * Writing the same value again would move the caret.
 * @param {{value: string}} control
 * @param {string} value
 */
function setValue(control, value) {
  if (control.value !== value) control.value = value;
}

/**
 * @param {Field} field
 * @param {string} message
 */
function setError({ control, error }, message) {
  fill(error, message);
  control.ariaInvalid = message ? "true" : null;
}
