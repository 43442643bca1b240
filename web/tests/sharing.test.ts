// Links, and files that are dropped, pasted or downloaded.

import { cpSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { linkTo, salo, Tab } from "./harness";

function exportPack(): string {
  // An export leaves a record in the pack's folder, so this exports a copy.
  const folder = test.info().outputPath("First steps");
  cpSync("../levels/salo/01-first-steps", folder, { recursive: true });
  return salo("pack", "export", folder, "--out", "-");
}

test("a link opens its room, and G copies it from the page's own address", async ({ context, baseURL }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const link = linkTo("out-of-step");
  const tab = await Tab.open(context, link);
  await tab.shows("Out of Step");

  await tab.press("g");
  await expect.poll(() => tab.page.evaluate(() => navigator.clipboard.readText())).toBe(baseURL + link);
  expect(salo("show", baseURL + link)).toContain("Out of Step");

  await tab.page.goto(`./${linkTo("walls")}`);
  await tab.shows("Walls");
});

test("a link that is cut short says so", async ({ context }) => {
  const tab = await Tab.open(context, linkTo("out-of-step").slice(0, -9));
  await tab.shows("The share code is damaged");
});

test("if the browser will not copy, the link is offered in a dialog", async ({ context, baseURL }) => {
  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  const tab = await Tab.open(context, linkTo("walls"));
  await tab.press("g");
  await expect(tab.page.getByLabel("Copy it from here")).toHaveValue(baseURL + linkTo("walls"));
});

test("a pack is dropped, and its export is one that the terminal game checks", async ({ context }, info) => {
  const tab = await Tab.open(context);
  const asNotepadSavesIt = Buffer.from(`\ufeff${exportPack().replaceAll("\n", "\r\n")}`, "utf16le");
  await tab.drop("pack.txt", asNotepadSavesIt);
  await tab.shows("Install this pack?");
  await tab.press("y");
  await tab.shows("The Door");

  await tab.press("p enter");
  await tab.choose("Export");
  await tab.shows("the name that your friend sees");
  const { name, text } = await tab.download(() => tab.press("enter enter"));
  writeFileSync(info.outputPath(name), text);
  expect(salo("check", info.outputPath(name))).toContain("The Door");
});

test("a pack is pasted, or chosen under Files", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.paste(exportPack());
  await tab.shows("Install this pack?");
  await tab.press("y esc");

  await tab.choose("Files");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.choose("Open a level")]);
  await chooser.setFiles({ name: "pack.txt", mimeType: "text/plain", buffer: Buffer.from(exportPack()) });
  await tab.shows("You already have it");
});

test("a bad file gets the terminal game's message", async ({ context }) => {
  const tab = await Tab.open(context);
  await tab.drop("bad.ron", 'Salo(format: 2, title: "Bad", map: ["#@?+"])');
  await tab.shows("bad.ron:1:40:");
});

test("a level's text is never HTML", async ({ context }) => {
  const title = "<img src=x onerror=alert(1)>";
  const tab = await Tab.open(context);
  await tab.drop("<b>.ron", `Salo(format: 2, title: "${title}", note: "<script>", map: ["#@+"])`);
  await tab.shows(title);
  await expect(tab.page.locator("body img, body script, body b")).toHaveCount(0);
});
