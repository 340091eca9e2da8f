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
  assert.equal(`${(await user.download("PDF")).subarray(0, 4)}`, "%PDF");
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

pageTest("the only tour is said to be so", "#/explore?rows=1&cols=3&moves=wazir", async (user) => {
  const first = await user.board();
  await user.press("Another tour");
  assert.notEqual(await user.board(), first);
  await user.open("#/explore?rows=1&cols=3&moves=wazir&from=0,0");
  await user.press("Another tour");
  assert.match(await user.verdict(), /only tour/);
});

pageTest(
  "a count from one start is told from the counts of all",
  "#/explore?rows=5&cols=5&ask=count&from=2,0",
  async (user) => {
    assert.match(await user.verdict(), /56 tours from 2,0.*all starts together there are 1,728/s);
  },
);

pageTest(
  "a long count keeps three digits in its cell",
  "#/explore?rows=3&cols=40&ask=count&closed=yes",
  async (user) => {
    const exact = Number((await user.label("0,0")).match(/: ([\d,]+)/)[1].replaceAll(",", ""));
    assert.ok(exact > 1e15);
    assert.equal((await user.board()).split(" ")[0], exact.toExponential(2).replace("+", ""));
  },
);

pageTest(
  "a running count shows its progress, and is cancelled",
  "#/explore?rows=8&cols=8&closed=yes",
  async (user, page) => {
    await user.field("Count").click();
    await page.getByRole("progressbar").waitFor();
    await user.press("Cancel");
    assert.match(await user.verdict(), /^Cancelled/);
    await user.tick("One tour");
    assert.match(await user.verdict(), /^A (closed )?tour/);
  },
);

pageTest(
  "a count that is too large promises nothing of the command",
  "#/explore?rows=100&cols=100&ask=count",
  async (user) => {
    assert.match(await user.verdict(), /^Not known.*gives up/s);
    assert.doesNotMatch(await user.verdict(), /no such limit|at least (.*) of memory, and the limit is \1/);
  },
);

pageTest("an unfinished walk gets no green tick", "#/explore?ask=check", async (user, page) => {
  await user.type("Tour to check", "1 4 7 -1\n-1 -1 2 5\n3 6 -1 8");
  assert.notEqual(await page.locator(".stage > .verdict").getAttribute("data-tone"), "yes");
  assert.match(await user.verdict(), /-1/);
  assert.doesNotMatch(await user.verdict(), /--|`/);
});

pageTest(
  "a faulty tour is drawn with its fault, whatever marks are ignored",
  "#/explore?ask=check&pins=99-0,0",
  async (user) => {
    const swapped = shell("gridwalk tour 8").replace(/\b(30|41)\b/g, (step) => 71 - step);
    await user.type("Tour to check", swapped);
    assert.match(await user.verdict(), /^Not a tour/);
    assert.equal(`${await user.board()}\n`, swapped);
    const labels = await user.page.getByRole("gridcell", { name: "at fault" }).allTextContents();
    assert.deepEqual(labels.sort(), ["29", "30"]);
  },
);

pageTest(
  "two clicks set or clear a wall or a link",
  "#/explore?rows=4&cols=4&moves=wazir&from=0,0",
  async (user, page) => {
    await user.tick("Wall");
    await user.click("0,0");
    assert.equal(await page.getByRole("gridcell", { name: "reachable" }).count(), 2);
    await user.click("0,1", "3,3", "3,2", "3,2", "3,3");
    await user.tick("Link");
    await user.click("1,1", "2,1");
    await user.useBookmark();
    assert.match(await user.command(), /--wall 0,0-0,1 --link 1,1-2,1$/);
    assert.equal(`${await user.board()}\n`, shell(await user.command()));
    assert.equal(await user.label("1,0"), "1,0: step 2");
    assert.deepEqual(
      [await page.locator(".board .wall").count(), await page.locator(".board .link").count()],
      [1, 1],
    );
    await user.select("Piece", "Knight");
    assert.match(await user.verdict(), /wall 0,0-0,1 is not a knight move/);
  },
);

pageTest(
  "a move that wraps is drawn out of one edge and in at the other",
  "#/explore?rows=1&cols=4&moves=wazir&from=0,0&to=0,1",
  async (user, page) => {
    assert.match(await user.verdict(), /^No tour/);
    await user.select("Wrap round", "Columns");
    assert.equal(await user.board(), "1 4 3 2 \n");
    assert.equal(`${await user.board()}\n`, shell(await user.command()));
    assert.match(
      await page.locator(".board .walk").first().getAttribute("d"),
      /^M0.5,0.5L0,0.5M3.5,0.5L4,0.5$/,
    );
  },
);

pageTest(
  "ordered numbers are passed in order, on hexagons",
  "#/explore?rows=4&cols=4&tool=pins&step=1",
  async (user) => {
    await user.select("Piece", "Hexagons");
    await user.select("Pins give", "Only an order");
    const cells = ["0,0", "3,3", "1,1", "3,0"];
    await user.click(...cells);
    const labels = await Promise.all(cells.map((cell) => user.label(cell)));
    const steps = labels.map((label, index) => Number(label.match(`step (\\d+), number ${index + 1}`)[1]));
    assert.deepEqual(steps, [1, ...steps.slice(1, 3).sort((a, b) => a - b), 16]);
    assert.equal(`${await user.board()}\n`, shell(await user.command()));
  },
);
