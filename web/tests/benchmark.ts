// Measures the page against its targets. `docs/performance.md` gives the method. A missed target is not an error.

import { type Browser, type Page, test } from "@playwright/test";
import type { Terminal } from "@xterm/xterm";

declare const terminal: Terminal;

const SIZES = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];

function report(name: string, times: number[], target: string): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.floor(share * (sorted.length - 1))] ?? 0).toFixed(1);
  console.log(`  ${name.padEnd(52)} ${`median ${at(0.5)}, p95 ${at(0.95)} ms`.padEnd(34)} ${target}`);
}

/** How long the game took to send the terminal a frame, and the terminal to draw it, in each of several tries. */
type Times = { answered: number[]; drawn: number[] };

/** Adds the times from the start of a first visit until its title screen. */
async function timeFirstVisit(browser: Browser, times: Times): Promise<void> {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const watch = (terminal: Terminal): void => {
      terminal.onWriteParsed(() => performance.mark("answered"));
      terminal.onRender(
        () => performance.getEntriesByName("answered").length > 0 && performance.mark("drawn"),
      );
    };
    Object.defineProperty(window, "terminal", { set: watch });
  });
  await page.goto("./");
  // Asking the page earlier would slow it.
  await page.waitForTimeout(3000);
  for (const name of ["answered", "drawn"] as const) {
    times[name].push(
      await page.evaluate((name) => performance.getEntriesByName(name)[0]?.startTime ?? Infinity, name),
    );
  }
  await page.close();
}

/** Returns the times from each key until the terminal has the game's answer, and until it has drawn that. */
async function timeKeys(page: Page, keys: string[]): Promise<Times> {
  const times = await page.evaluateHandle(() => {
    const times: Times = { answered: [], drawn: [] };
    let pressedAt = 0;
    let count = 0;
    const onKey = (): void => {
      pressedAt = performance.now();
      count += 1;
    };
    addEventListener("keydown", onKey, { capture: true });
    terminal.onWriteParsed(
      () => times.answered.length < count && times.answered.push(performance.now() - pressedAt),
    );
    terminal.onRender(
      () => times.drawn.length < times.answered.length && times.drawn.push(performance.now() - pressedAt),
    );
    return times;
  });
  for (const key of keys) {
    await page.keyboard.press(key);
    // Long enough for a step's animation to end, and uneven, so that keys fall anywhere between two screen refreshes.
    await page.waitForTimeout(250 + Math.random() * 17);
  }
  return times.jsonValue();
}

test("first visit", async ({ browser }) => {
  const times: Times = { answered: [], drawn: [] };
  for (let visit = 0; visit < 10; visit++) await timeFirstVisit(browser, times);
  report("A first visit: the game takes keys", times.answered, "");
  report("A first visit: the title screen is drawn", times.drawn, "1000 ms");
});

for (const size of SIZES) {
  test(`keys at ${size.width}x${size.height}`, async ({ page }) => {
    await page.setViewportSize(size);
    await page.goto("./");
    await page.waitForTimeout(2000);
    await page.keyboard.press("Enter");
    await page.waitForTimeout(2000);

    const steps = Array.from({ length: 60 }, (_, step) => (step % 2 ? "ArrowLeft" : "ArrowRight"));
    const { answered, drawn } = await timeKeys(page, steps);
    report(`A step at ${size.width}x${size.height}: answered`, answered, "");
    report(`A step at ${size.width}x${size.height}: drawn`, drawn, "16 ms");
  });
}
