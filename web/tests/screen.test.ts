// The page's size, and how it fits a desktop and a phone.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page, test } from "@playwright/test";
import { Tab } from "./harness";

/** Returns how many more whole cells there is room for, across and down. Too large a terminal gives less than 0. */
function spareCells(page: Page): Promise<number[]> {
  return page.evaluate(() => {
    const [room, cells] = ["#game", ".xterm-screen"].map((name) => document.querySelector(name));
    const across = (room?.clientWidth ?? 0) / (cells?.clientWidth ?? 1);
    const down = (room?.clientHeight ?? 0) / (cells?.clientHeight ?? 1);
    return [Math.floor(terminal.cols * (across - 1)), Math.floor(terminal.rows * (down - 1))];
  });
}

test("the page is at most 1.5 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_500_000);
});

test("the game fills the window as that changes", async ({ context }) => {
  const tab = await Tab.open(context);
  await expect(tab.page.locator(".xterm-screen canvas").first()).toBeVisible();
  for (const size of [
    { width: 1900, height: 1000 },
    { width: 500, height: 400 },
  ]) {
    await tab.page.setViewportSize(size);
    await expect.poll(() => spareCells(tab.page)).toEqual([0, 0]);
    await tab.shows("? help");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });

  test("a tap walks, and the keys are buttons", async ({ context }) => {
    const tab = await Tab.open(context);
    await tab.drop("line.ron", 'Salo(format: 2, title: "Line", map: ["@......", "###+###"])');
    await tab.shows("Line");
    expect(await spareCells(tab.page)).toEqual([0, 0]);

    // The board is centered, so the cell above the door is just above the middle.
    const board = await tab.page.locator("#game").boundingBox();
    await tab.page.touchscreen.tap(195, (board?.height ?? 0) / 2 - 35);
    await tab.page.getByRole("button", { name: "↓" }).tap();
    await tab.page.getByRole("button", { name: "E use" }).tap();
    await tab.shows("Solved in 1 act");

    await tab.page.getByRole("button", { name: "Esc" }).tap();
    await tab.shows("Daily puzzle");
  });
});
