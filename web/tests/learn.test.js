import assert from "node:assert/strict";
import { pageTest, shell } from "./browser.js";

const line = (page) => page.locator(".code [aria-current]").textContent();
const stack = (page) => page.locator(".stack-frames code").allTextContents();
const figures = (page) => page.locator(".figures dd").allTextContents();

pageTest(
  "stepping shows the move, the stack and the line, forwards and back",
  "#/learn",
  async (user, page) => {
    assert.match(await user.verdict(), /Step 1 goes on 2,0/);
    assert.match(await line(page), /= upcoming_move;/);
    await user.press("Step forward", 2);
    assert.match(await user.verdict(), /-2,2 is off the board.*Move 1 of 8 from 0,1/s);
    assert.deepEqual(await stack(page), ["(-2, 2, 3)", "(0, 1, 2)", "(2, 0, 1)"]);
    assert.match(await line(page), /return/);
    await user.keys("ArrowLeft");
    assert.deepEqual(await stack(page), ["(0, 1, 2)", "(2, 0, 1)"]);
    assert.equal(await user.label("0,1"), "0,1: step 2");
  },
);

pageTest("every step lights up a line of the example", "#/learn?size=3&from=0,0", async (user, page) => {
  const lit = new Set();
  while (await user.button("Step forward").isEnabled()) {
    await user.keys("ArrowRight");
    lit.add(await page.locator(".code code").evaluateAll((all) => all.findIndex((each) => each.ariaCurrent)));
    if (lit.size === 4) break;
  }
  assert.ok(lit.size === 4 && !lit.has(-1), [...lit].join());
});

pageTest("it jumps from tour to tour", "#/learn", async (user, page) => {
  const tours = shell("gridwalk list 5 --from 2,0").split(/(?<=\n)\n/);
  await user.press("Next tour", 3);
  await user.press("Previous tour");
  assert.equal(await user.board(), tours[1]);
  assert.match(await line(page), /display_board/);
  await user.press("Step forward");
  assert.match(await user.verdict(), /Step 25 is undone/);
  await user.press("Previous tour");
  assert.equal(await user.board(), tours[1]);
});

pageTest("it jumps to any call, and the address keeps the place", "#/learn", async (user, page) => {
  await user.field("Call number").fill("10,000,000");
  await user.keys("Enter");
  const before = await stack(page);
  await user.useBookmark();
  assert.equal((await figures(page))[0], "10,000,000");
  assert.deepEqual(await stack(page), before);
  await user.press("Go to the end");
  assert.match(await user.verdict(), /The search is over.*56 tours in 11,\d{3},\d{3} calls/s);
  await user.field("Call number").fill("soon");
  await user.press("Go");
  assert.match(await user.errorOf("Call number"), /number of a call/);
});

pageTest("it plays slowly, pauses, and plays to the end at speed", "#/learn", async (user, page) => {
  await user.button("Play").click();
  await page.getByText("off the board").first().waitFor();
  await user.press("Pause");
  assert.equal((await figures(page))[2], "0");
  await user.field("Speed").focus();
  await user.keys("End");
  await user.press("Play");
  assert.match(await user.verdict(), /The search is over/);
});

pageTest("the work that pruning removes is the engines' own", "#/learn", async (user, page) => {
  const placements = (engine) =>
    shell(`gridwalk list 5 --from 2,0 --threads 1 --stats ${engine} 2>&1`).match(/placements: (\d+)/)[1];
  const shown = await page.locator(".saving strong").allTextContents();
  assert.deepEqual(
    shown.map((text) => text.replaceAll(",", "")),
    [placements("--engine textbook"), placements("")],
  );
  await user.click("0,1");
  assert.match(await page.getByRole("region", { name: "Work" }).innerText(), /removes 100%.*colour/s);
  await user.type("Start", "9,9");
  assert.match(await user.errorOf("Start"), /off the 5x5 board/);
});

pageTest("the memo fills, is used, and empties on the way back", "#/learn", async (user, page) => {
  await user.tick("Most increasing moves");
  const working = shell(await user.command()).toLowerCase();
  while (!(await user.verdict()).includes("The memo has")) {
    assert.ok(working.includes((await user.verdict()).split("\n").at(-1).slice(0, -1).toLowerCase()));
    assert.equal(await page.locator(".code [aria-current]").count(), 1, await user.verdict());
    await user.press("Step forward");
  }
  assert.match(await line(page), /return known/);
  await user.press("Go to the end");
  assert.match(await user.verdict(), /The answer is 3 moves/);
  assert.equal(await user.label("0,0"), "0,0: 2, memo 3");
  await user.press("Go to the start");
  assert.equal(await user.label("0,0"), "0,0: 2");
  await user.press("Next memo entry");
  assert.equal((await figures(page))[1], "1");
});
