// Starts the real program and a real browser for a test file.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const root = path.join(import.meta.dirname, "../..");
const program = path.resolve(root, process.env.GRIDWALK ?? "target/debug/gridwalk");

function findBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, "put chromium on PATH, or its path in CHROMIUM");
  return found;
}

let server, browser, address, scratch;

before(async () => {
  assert.ok(existsSync(program), `${program} is missing: run cargo build, or set GRIDWALK`);
  scratch = mkdtempSync(path.join(tmpdir(), "gridwalk-"));
  server = spawn(program, ["serve", "--port", "0", "--timeout", "60"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  [address] = await once(createInterface(server.stdout), "line");
  browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  server?.kill();
  await browser?.close();
  if (scratch) rmSync(scratch, { recursive: true });
});

/** A test on a fresh page. It also fails on a script error, or on a request to anywhere else. */
export function pageTest(name, hash, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    const faults = [];
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(90_000);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
      page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
      const user = new User(page);
      await user.open(hash);
      await body(user, page);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

/** Runs shell text, in which `gridwalk` is the program, in a scratch folder. Returns its output. */
export function shell(text) {
  const script = `gridwalk() { "$PROGRAM" "$@"; }\n${text}`;
  const options = {
    cwd: scratch,
    env: { ...process.env, PROGRAM: program },
    stdio: "pipe",
    encoding: "utf8",
  };
  return execFileSync("sh", ["-c", script], options);
}

/** Does things as a user does, by role and label, and waits for the page to finish each. */
class User {
  constructor(page) {
    this.page = page;
  }

  async wait() {
    await this.page.waitForFunction(
      () => document.querySelector("h1") && !("working" in document.body.dataset),
    );
  }

  async open(hash) {
    await this.page.goto("about:blank");
    await this.page.goto(address + hash);
    await this.wait();
  }

  /** Opens the present address afresh, once the page has saved its state there. */
  async useBookmark() {
    await this.addressSaved();
    await this.open(new URL(this.page.url()).hash);
  }

  async addressSaved() {
    await this.page.waitForFunction(
      () => document.querySelector("nav [aria-current]").href === location.href,
    );
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  cell(cell) {
    return this.page.getByRole("gridcell", { name: new RegExp(`^${cell}:`) });
  }

  async press(name, times = 1) {
    for (let done = 0; done < times; done++) {
      await this.button(name).click();
      await this.wait();
    }
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait();
    }
  }

  async click(...cells) {
    for (const cell of cells) {
      await this.cell(cell).click();
      await this.wait();
    }
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).blur();
    await this.wait();
  }

  async tick(label) {
    await this.field(label).click();
    await this.wait();
  }

  async select(label, option) {
    await this.field(label).selectOption({ label: option });
    await this.wait();
  }

  async download(format, what) {
    if (what) await this.select("What to download", what);
    await this.select("Format", format);
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("Download")]);
    return readFileSync(await file.path());
  }

  verdict() {
    return this.page.getByRole("status").innerText();
  }

  command() {
    return this.page.locator(".command code").textContent();
  }

  label(cell) {
    return this.cell(cell).getAttribute("aria-label");
  }

  /** The message that a screen reader ties to a field. */
  async errorOf(label) {
    const id = await this.field(label).getAttribute("aria-describedby");
    return this.page.locator(`#${id}`).textContent();
  }

  /** The board as the program's plain format writes it, with `_` for a cell that shows nothing. */
  async board() {
    const rows = await this.page
      .getByRole("grid")
      .getByRole("row")
      .evaluateAll((all) =>
        all.map((row) =>
          [...row.children].map((cell) =>
            cell.matches(".hole") ? "#" : cell.querySelector("span")?.textContent || "_",
          ),
        ),
      );
    return rows.map((row) => `${row.join(" ")} \n`).join("");
  }
}
