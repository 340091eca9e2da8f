// A view's state lives in the address, as `#/explore?rows=6&closed=yes`.

/** A longer value is kept in the history entry instead, where it survives a reload but not a bookmark. */
const LONGEST_VALUE = 100_000;
/** Browsers refuse to rewrite the address many times a second. */
const PAUSE_MS = 200;

/** The long values of each view that has been left, for when its link is followed again. */
const longValues = new Map();

export function viewInAddress() {
  return location.hash.match(/^#\/(\w+)/)?.[1] ?? "";
}

/** @template {Record<string, string>} Values */
export class Address {
  #view;
  #defaults;
  #closed;
  #savedAt = -Infinity;
  #timer = 0;

  /**
   * @param {string} view
   * @param {Values} defaults what the address leaves out
   * @param {AbortSignal} closed
   */
  constructor(view, defaults, closed) {
    this.#view = view;
    this.#defaults = defaults;
    this.#closed = closed;
    const given = new URLSearchParams(location.hash.replace(/^[^?]*/, ""));
    const long = (given.has("long") && (history.state ?? longValues.get(view))) || {};
    const entries = Object.entries(defaults).map(([key, usual]) => [
      key,
      given.get(key) ?? long[key] ?? usual,
    ]);
    this.values = /** @type {Values} */ (Object.fromEntries(entries));
    /** Whether the address was made for a state too long for it, which is not here. */
    this.lostSome = given.has("long") && Object.keys(long).length === 0;
    this.set({});
  }

  /** Whether a bookmark would hold the whole state. */
  get isWhole() {
    return Object.values(this.values).every((value) => value.length <= LONGEST_VALUE);
  }

  /** @param {Partial<Values>} changes */
  set(changes) {
    Object.assign(this.values, changes);
    const query = new URLSearchParams();
    /** @type {Record<string, string>} */
    const long = {};
    for (const [key, value] of Object.entries(this.values)) {
      if (value.length > LONGEST_VALUE) long[key] = value;
      else if (value !== this.#defaults[key]) query.set(key, value);
    }
    if (!this.isWhole) query.set("long", "yes");
    const hash = `#/${this.#view}${query.size ? "?" : ""}${String(query).replaceAll("%2C", ",")}`;
    longValues.set(this.#view, long);
    document.querySelector(`nav [data-view="${this.#view}"]`)?.setAttribute("href", hash);

    const save = () => {
      if (this.#closed.aborted) return;
      this.#savedAt = performance.now();
      try {
        history.replaceState(long, "", hash);
      } catch {
        // A browser may limit the size of a history entry.
        history.replaceState(null, "", hash);
      }
    };
    const wait = this.#savedAt + PAUSE_MS - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(save, wait);
    else save();
  }
}
