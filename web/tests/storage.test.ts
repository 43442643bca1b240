// What the browser keeps, and what happens when it will not.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { linkTo, salo, Tab, WIN_THE_DOOR } from "./harness";

test("a reload resumes the room, with its moves to undo", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.enterRoom("Two Buttons");
  await tab.press("right right right e c");
  await tab.shows("2 acts");

  await tab.page.reload();
  await tab.shows("2 acts");
  await tab.press("z");
  await tab.shows("1 act");
});

test("progress and a parked window outlast the browser", async ({
  playwright,
  launchOptions,
  baseURL,
}, info) => {
  const launch = () =>
    playwright.chromium.launchPersistentContext(info.outputPath("profile"), { ...launchOptions, baseURL });
  const before = await launch();
  const tab = await Tab.open(before);
  await tab.press(`enter ${WIN_THE_DOOR}`);
  await tab.shows("Solved in 1 act");
  await tab.press("enter c");
  await tab.shows("1 act · par 2");
  await before.close();

  const after = await launch();
  const later = await Tab.open(after);
  await later.choose("Continue 1-2 Walls");
  await later.shows("1 act · par 2");
  await later.listsAsSolved("1/133");
  await after.close();
});

test("what release 4 stored in a browser still opens", async ({ context }) => {
  const blank = await context.newPage();
  await blank.goto("licenses.txt");
  const records: { path: string; change: number; bytes?: string }[] = JSON.parse(
    readFileSync("../saves/v4/browser.json", "utf8"),
  );
  await blank.evaluate((records) => {
    const request = indexedDB.open("salo", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files", { keyPath: "path" });
      for (const { bytes, ...record } of records) {
        const decoded =
          bytes === undefined ? undefined : Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0));
        store.put({ ...record, bytes: decoded });
      }
    };
    return new Promise((opened) => request.addEventListener("success", opened));
  }, records);

  const tab = await Tab.open(context);
  await tab.choose("Continue 1-2 Walls");
  await tab.shows("1 act · par 2");
  await tab.listsAsSolved("1/133");
});

test("the page says so if site data is blocked, and still plays", async ({
  playwright,
  launchOptions,
  baseURL,
}, info) => {
  const profile = info.outputPath("profile");
  const blocked = { profile: { default_content_setting_values: { cookies: 2 } } };
  mkdirSync(`${profile}/Default`, { recursive: true });
  writeFileSync(`${profile}/Default/Preferences`, JSON.stringify(blocked));
  const context = await playwright.chromium.launchPersistentContext(profile, { ...launchOptions, baseURL });

  const tab = await Tab.open(context);
  await tab.press(`enter ${WIN_THE_DOOR}`);
  await tab.shows("Solved in 1 act");
  await expect(tab.page.getByRole("alert")).toContainText("refuses to store your game");
  await context.close();
});

test("the page says so if it cannot open its database, and still plays", async ({ context }) => {
  // A database from a later release cannot be opened.
  const blank = await context.newPage();
  await blank.goto("licenses.txt");
  await blank.evaluate(
    () => new Promise((opened) => indexedDB.open("salo", 99).addEventListener("success", opened)),
  );

  const tab = await Tab.open(context);
  await tab.press(`enter ${WIN_THE_DOOR}`);
  await tab.shows("Solved in 1 act");
  await expect(tab.page.getByRole("alert")).toContainText("refuses to store your game");
});

test("the page says so while storage is full, and then stores what it could not", async ({
  context,
  page,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(baseURL ?? "").origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const tab = await Tab.open(context);
  await tab.press(`enter ${WIN_THE_DOOR}`);
  await expect(tab.page.getByRole("alert")).toContainText("storage is full");

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.press("enter");
  await expect(tab.page.getByRole("alert")).toBeHidden();
  await tab.page.reload();
  await tab.shows("1-2 Walls");
  await tab.listsAsSolved("1/133");
});

test("downloaded progress is read by the terminal game, and by another copy", async ({
  context,
  browser,
}, info) => {
  const tab = await Tab.open(context, linkTo("the-door"));
  await tab.press(`${WIN_THE_DOOR} esc`);
  await tab.choose("Files");
  const { name, text } = await tab.download(() => tab.choose("Download your progress"));

  const profile = info.outputPath("data/profiles/default");
  mkdirSync(profile, { recursive: true });
  writeFileSync(`${profile}/${name}`, text);
  expect(JSON.parse(salo("levels", "--json"))[0]).toMatchObject({ id: "the-door", best: 1 });

  const elsewhere = await Tab.open(await browser.newContext());
  await elsewhere.drop(name, text);
  await elsewhere.shows("are added to yours");
  await elsewhere.listsAsSolved("1/133");
  await elsewhere.page.context().close();
});
