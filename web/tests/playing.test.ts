// Every part of the game, and each kind of search that runs in a worker.

import { readFileSync } from "node:fs";
import { type BrowserContext, test } from "@playwright/test";
import { linkTo, Tab } from "./harness";

/** Opens the game for a player who has won the main path, and all but one room of the ninth world. */
async function openNearlyDone(context: BrowserContext): Promise<Tab> {
  const tab = await Tab.open(context);
  await tab.drop("progress.ron", readFileSync("tests/nearly-done.ron"));
  await tab.shows("are added to yours");
  return tab;
}

test("hints come in both games", async ({ context }) => {
  const tab = await Tab.open(context, linkTo("two-buttons"));
  await tab.press("t t");
  await tab.shows("9 acts to go");

  await tab.press("esc");
  await tab.choose("Windup Wizards");
  await tab.press("enter t t t");
  await tab.shows("Hint 3 of 3");
});

test("keys are answered during a search, and a later search is not held up by it", async ({ context }) => {
  const tab = await Tab.open(context, linkTo("../tests/cases/open/three-windows.ron"));
  await tab.press("t t");
  await tab.shows("thinking...");
  await tab.press("c");
  await tab.shows("1 act");

  await tab.page.goto(`./${linkTo("walls")}`);
  await tab.shows("Walls");
  await tab.press("t t");
  await tab.shows("2 acts to go");
});

test("the solver finds a solution to watch", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.drop("short.ron", 'Salo(format: 2, title: "Short", map: ["#@.+"])');
  await tab.shows("Short");
  await tab.press("o y");
  await tab.shows("Solved in 1 act");
});

test("an endless puzzle is generated", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.choose("Endless");
  await tab.choose("Salo · Easy");
  await tab.shows("0 acts");
});

for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test(`the daily puzzle is that of the date in ${timezoneId}`, async ({ browser }) => {
    const tab = await Tab.open(await browser.newContext({ timezoneId }));
    const today = new Date().toLocaleDateString("en-CA", { timeZone: timezoneId });
    await tab.choose("Daily puzzle");
    await tab.shows(`Today's puzzles: ${today}`);
    await tab.choose("Salo ·");
    await tab.shows("0 acts");
    await tab.page.context().close();
  });
}

test("the editor proves a par, and its level outlasts a reload", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.choose("Editor");
  await tab.choose("New Salo level");
  await tab.shows("par 1");
  await tab.press("] right e");
  await tab.shows("par 2");
  await tab.press("c");
  await tab.shows("Saved");

  await tab.page.reload();
  await tab.choose("My levels");
  await tab.press("enter");
  await tab.shows("0 acts · par 2");
});

test("the ending leads to one more door, which is opened by editing its file", async ({ context }) => {
  const tab = await openNearlyDone(context);
  await tab.choose("Salo rooms");
  await tab.press("e");
  await tab.shows("The last door opens");
  await tab.press("e e e e c");
  await tab.shows("Saved to one-more-door.ron (press I)");

  await tab.press("i");
  const file = tab.page.getByLabel("one-more-door.ron");
  await file.fill((await file.inputValue()).replace("(2, 2)", "(7, 2)").replace("off", "on"));
  await tab.page.getByRole("button", { name: "Save" }).click();
  await tab.shows("has been edited");
  await tab.press("v right e");
  await tab.shows("It did not know about you");
});

test("the ninth world leads to the true ending", async ({ context }) => {
  const tab = await openNearlyDone(context);
  await tab.enterRoom("Egg Timer");
  await tab.press("0 right right down e c m m / h a r d enter v right e left left down down");
  await tab.press("right right right right e");
  await tab.shows("12 of 12");
  await tab.press("enter");
  await tab.shows("The true end");
});
