import assert from "node:assert/strict";
import { pageTest, shell } from "./browser.js";

pageTest(
  "clicks set the ends, holes and pins, and the command gives the same tour",
  "#/explore",
  async (user) => {
    await user.type("Rows", "4");
    await user.type("Columns", "5");
    await user.select("Piece", "King");
    await user.click("1,1");
    await user.tick("End");
    await user.click("3,4");
    await user.tick("Hole");
    await user.click("2,2", "0,4", "0,4");
    await user.tick("Pin");
    await user.type("Step to pin", "9");
    await user.click("0,3");
    await user.useBookmark();
    const labels = await Promise.all(["1,1", "3,4", "2,2", "0,3"].map((cell) => user.label(cell)));
    assert.deepEqual(labels, [
      "1,1: step 1, pinned",
      "3,4: step 19, pinned",
      "2,2: hole",
      "0,3: step 9, pinned",
    ]);
    assert.equal(`${await user.board()}\n`, shell(await user.command()));
  },
);

pageTest("another tour is the seeded command's", "#/explore?closed=yes", async (user) => {
  const first = await user.board();
  await user.press("Another tour");
  assert.notEqual(await user.board(), first);
  assert.equal(`${await user.board()}\n`, shell(await user.command()));
});

pageTest("a board with no tour gets the reason", "#/explore?rows=7&cols=7", async (user) => {
  await user.click("0,1");
  assert.match(await user.verdict(), /No tour.*colour/s);
});

pageTest("a tour downloads as the program writes it", "#/explore?rows=5&cols=6", async (user) => {
  const command = await user.command();
  assert.equal(`${await user.download("CSV")}`, shell(`${command} --format csv`));
  assert.equal(`${await user.download("SVG")}`, shell(`${command} --format svg`));
  assert.equal(`${(await user.download("PNG")).subarray(1, 4)}`, "PNG");
  assert.equal(`${(await user.download("GIF")).subarray(0, 3)}`, "GIF");
});

pageTest("all tours come in order, a page at a time", "#/explore?rows=5&cols=5&from=2,0", async (user) => {
  const all = shell("gridwalk list 5 --from 2,0");
  const tours = all.split(/(?<=\n)\n/);
  await user.tick("All tours");
  assert.match(await user.verdict(), /Tour 1 of 56/);
  await user.press("Next page");
  await user.press("Previous tour");
  assert.equal(await user.board(), tours[11]);
  await user.type("Tour number", "50");
  await user.press("Tour 56");
  await user.useBookmark();
  assert.equal(await user.board(), tours[55]);
  assert.ok(await user.button("Next tour").isDisabled());
  assert.equal(`${await user.download("Text", "This tour")}`, `${tours[55]}\n`);
  assert.equal(`${await user.download("Text", "All tours")}`, all);
  assert.match(`${await user.download("SVG", "This page")}`, /<svg/);
  await user.type("Tour number", "57");
  assert.match(await user.verdict(), /There is no tour 57/);
});

pageTest("counts show by start", "#/explore?rows=5&cols=5&ask=count", async (user) => {
  assert.match(await user.verdict(), /1,728 tours/);
  assert.match(await user.board(), /^304 0 56 0 304 \n.*\n56 0 64 0 56 \n/);
  assert.equal(`1728\n${await user.download("Text")}`, shell(await user.command()));
});

pageTest("a pasted tour is checked", "#/explore?ask=check", async (user) => {
  await user.type("Tour to check", "1 4 7 10\n12 9 2 5\n3 6 11 8");
  assert.match(await user.verdict(), /^A tour/);
  assert.equal(await user.board(), "1 4 7 10 \n12 9 2 5 \n3 6 11 8 \n");
  assert.equal(shell(await user.command()), "valid open\n");
  await user.tick("It must also fit this board's size and marks");
  assert.match(await user.verdict(), /^Not a tour/);
  await user.tick("It must also fit this board's size and marks");
  await user.type("Tour to check", "1 4 7 10\n12 9 2 5\n3 6 8 11");
  assert.match(await user.verdict(), /^Not a tour.*step/is);
});

pageTest("errors appear beside their field", "#/explore", async (user) => {
  await user.type("Rows", "0");
  assert.match(await user.errorOf("Rows"), /from 1 to 100/);
  await user.type("Rows", "5");
  await user.select("Piece", "Another leaper…");
  await user.type("Leaps", "rook");
  assert.equal(await user.errorOf("Rows"), "");
  assert.match(await user.errorOf("Leaps"), /"rook" names no moves/);
});
