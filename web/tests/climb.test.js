import assert from "node:assert/strict";
import { pageTest, shell } from "./browser.js";

const GRID = "Type, paste or drop a grid";

/** A 16-bit PGM whose values rise to the right and down. */
function slope(rows, cols) {
  const values = Buffer.alloc(2 * rows * cols);
  for (let cell = 0; cell < rows * cols; cell++)
    values.writeUInt16BE((cell % cols) + Math.floor(cell / cols), 2 * cell);
  return Buffer.concat([Buffer.from(`P5 ${cols} ${rows} 65535\n`), values]);
}

pageTest("the sample shows its path and table", "#/climb", async (user) => {
  assert.match(await user.verdict(), /3 moves.*2 → 4 → 9 → 11, from 0,0 to 2,3/s);
  await user.tick("Table");
  const output = shell(await user.command());
  assert.ok(output.endsWith((await user.board()).replaceAll(" \n", "\n")), output);
  assert.equal(`${await user.download("Text")}`, output);
  assert.match(`${await user.download("SVG")}`, /<svg/);
});

pageTest("typed text is read with its rules, and the address keeps it", "#/climb", async (user, page) => {
  await user.type(GRID, "a;b;c\n1,5;2;3\n6;5;4");
  assert.match(await page.getByRole("region", { name: "Input" }).innerText(), /Read 2 × 3 cells/);
  await user.select("Moves", "Wazir (up, down, left, right)");
  await user.tick("Go down: strictly decreasing values");
  await user.useBookmark();
  assert.match(await user.verdict(), /5 moves.*6 → 5 → 4 → 3 → 2 → 1.5/s);
  assert.match(shell(await user.command()), /^5\n/);
});

pageTest("a cell is edited, and large integers stay exact", "#/climb", async (user) => {
  await user.type(GRID, "[[1, 9007199254740992, 0]]");
  await user.click("0,2");
  await user.field("Value at 0,2").fill("many");
  await user.keys("Enter");
  assert.match(await user.errorOf("Value at 0,2"), /Enter a number/);
  await user.field("Value at 0,2").fill("9007199254740993");
  await user.keys("Enter");
  assert.match(await user.verdict(), /^2 moves/);
  await user.keys("ArrowLeft", "Enter", "Backspace", "Enter");
  assert.equal(await user.label("0,1"), "0,1: no data");
  assert.match(await user.verdict(), /^0 moves/);
});

pageTest("a dropped binary file is read, and a bookmark returns to it", "#/climb", async (user, page) => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "my slope.pgm"));
      return data;
    },
    [...slope(3, 5)],
  );
  await user.field(GRID).dispatchEvent("drop", { dataTransfer });
  await user.wait();
  await user.useBookmark();
  assert.match(await user.verdict(), /^4 moves/);
  assert.match(await user.command(), /^gridwalk climb 'my slope.pgm'/);
});

pageTest("a large file shows a part at a time, and survives a reload", "#/climb", async (user, page) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Open a file")]);
  await chooser.setFiles({
    name: "slope.pgm",
    mimeType: "image/x-portable-graymap",
    buffer: slope(200, 300),
  });
  await user.wait();
  await user.press("Show cells to the right");
  await user.addressSaved();
  await page.reload();
  await user.wait();
  assert.match(await user.verdict(), /^299 moves/);
  assert.match(await user.label("0,17"), /^0,17: 17, 282 moves from here/);
  await user.useBookmark();
  assert.match(await user.verdict(), /too large/);
});

pageTest("errors appear beside their field", "#/climb", async (user) => {
  await user.type("Start", "9,9");
  assert.match(await user.errorOf("Start"), /off the 4x4/);
  await user.type(GRID, "[[1,2],[3]]");
  assert.match(await user.errorOf(GRID), /row/i);
});
