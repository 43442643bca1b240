// A second tab is a second terminal.

import { expect, test } from "@playwright/test";
import { linkTo, Tab } from "./harness";

test("two tabs win two-buttons", async ({ context }) => {
  const first = await Tab.open(context);
  await first.enterRoom("Two Buttons");
  const second = await Tab.open(context);
  await second.choose("Join");
  await first.shows("Another tab has this room open");

  await first.press("right right right c left left left left left left e q c v");
  await first.shows("4 acts");
  await second.press("up c");
  await first.shows("Window 2 saved");
  await first.press("right e c v up e");

  await first.shows("Solved in 9 acts");
  await second.shows("Your other tab opened the door");
});

test("a tab that ends without a word frees its window", async ({ context }) => {
  const first = await Tab.open(context, linkTo("two-buttons"));
  await context.addInitScript(() =>
    addEventListener("pagehide", (event) => event.stopImmediatePropagation()),
  );
  const second = await Tab.open(context, linkTo("two-buttons"));
  await second.press("up c");
  await first.shows("Window 2 saved");

  await second.page.close();
  await first.shows("Window 2 left");
});

test("a tab whose worker is ended comes back to its room", async ({ context, browser }) => {
  const tab = await Tab.open(context, linkTo("two-buttons"));
  await tab.press("c");
  await tab.shows("1 act");

  const devtools = await browser.newBrowserCDPSession();
  const { targetInfos } = await devtools.send("Target.getTargets");
  const workers = targetInfos.filter(({ type }) => type === "shared_worker");
  const reloaded = tab.page.waitForEvent("load");
  for (const { targetId } of workers) await devtools.send("Target.closeTarget", { targetId });
  await reloaded;
  await tab.shows("Two Buttons");
});

test("with no SharedWorker, one tab plays with panes and a second waits", async ({ context }) => {
  await context.addInitScript(() => Reflect.deleteProperty(window, "SharedWorker"));
  const first = await Tab.open(context, linkTo("two-buttons"));

  const second = new Tab(await context.newPage());
  await second.page.goto("./");
  await expect(second.page.getByRole("alert")).toContainText("open in another tab");
  await second.page.locator(".xterm").click();
  await second.press("enter right right");

  await first.press("right right right c left left left left left left e q c v n up c tab right e c v up e");
  await first.shows("Solved in 9 acts");
  expect(await second.screen()).toBe(" ");

  await first.page.close();
  await second.shows("> Continue Two Buttons");
  await second.press("down");
  await second.shows("> Salo rooms");
  await expect(second.page.getByRole("alert")).toBeHidden();
});
