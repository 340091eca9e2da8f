// Shows the view that the address names.

import { viewInAddress } from "./address.js";
import { climb } from "./climb.js";
import { button } from "./controls.js";
import { explore } from "./explore.js";
import { learn } from "./learn.js";
import { play } from "./play.js";

/**
 * A view makes its elements, and stops its timers and requests when `closed` fires.
 * @typedef {(closed: AbortSignal) => Node[]} View
 */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ learn, play, explore, climb }));

let shown = new AbortController();

function showView() {
  shown.abort();
  shown = new AbortController();
  const name = VIEWS.has(viewInAddress()) ? viewInAddress() : "learn";
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("data-view") === name;
    link.ariaCurrent = isCurrent ? "page" : null;
    if (isCurrent) document.title = `${link.textContent} · gridwalk`;
  }
  document.querySelector("main")?.replaceChildren(...(VIEWS.get(name) ?? learn)(shown.signal));
}

/** The theme follows the system until the user picks the other one. */
function themeButton() {
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // A browser that blocks storage still switches, but does not remember.
    }
  };
  withStorage((storage) => (root.dataset.theme = storage.getItem("theme") ?? ""));
  const toggle = () => {
    const other = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    const theme = other === system() ? "" : other;
    root.dataset.theme = theme;
    withStorage((storage) => storage.setItem("theme", theme));
  };
  return button("Switch between light and dark", toggle, { icon: "theme", iconOnly: true, look: "quiet" });
}

document.querySelector("header")?.append(themeButton());
addEventListener("hashchange", showView);
showView();
