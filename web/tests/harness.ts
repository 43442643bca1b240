// Plays the built page as a person would, and reads its screen.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type BrowserContext, expect, type Page, test } from "@playwright/test";
import type { Terminal } from "@xterm/xterm";

declare global {
  const terminal: Terminal;
}

const KEY_NAMES: Record<string, string> = {
  up: "ArrowUp",
  down: "ArrowDown",
  left: "ArrowLeft",
  right: "ArrowRight",
  enter: "Enter",
  esc: "Escape",
  tab: "Tab",
};

export const WIN_THE_DOOR = "right down right right right right up e";

/** Runs the terminal game, which `cargo build` or `cargo test` has made, in a data directory of this test's own. */
export function salo(...args: string[]): string {
  const dataDir = ["--data-dir", test.info().outputPath("data")];
  return execFileSync("../target/debug/salo", [...dataDir, ...args], { encoding: "utf8" }).trim();
}

/** Returns the link to a level, which is a built-in id or a file. */
export function linkTo(level: string): string {
  return `#${salo("show", level, "--code")}`;
}

export class Tab {
  constructor(readonly page: Page) {}

  static async open(context: BrowserContext, link = ""): Promise<Tab> {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(`./${link}`);
    await expect.poll(() => tab.screen()).toMatch(/\S/);
    return tab;
  }

  /** Returns the text on the screen, with each run of white space as one space. */
  screen(): Promise<string> {
    return this.page.evaluate(() => {
      if (!("terminal" in window)) return "";
      const lines = Array.from({ length: terminal.rows }, (_, row) => terminal.buffer.active.getLine(row));
      const text = lines.map((line) => line?.translateToString()).join(" ");
      return text.replace(/\s+/g, " ");
    });
  }

  async shows(text: string): Promise<void> {
    await expect.poll(() => this.screen()).toContain(text);
  }

  /** Presses keys, whose names are separated by spaces. */
  async press(keys: string): Promise<void> {
    for (const key of keys.split(" ")) await this.page.keyboard.press(KEY_NAMES[key] ?? key);
  }

  /** Moves down a menu to the row that starts with `label`, and chooses it. */
  async choose(label: string): Promise<void> {
    await this.shows(label);
    const selected = async (): Promise<string> => (await this.screen()).match(/> .{1,40}/g)?.join() ?? "";
    for (let row = await selected(); !row.includes(`> ${label}`); row = await selected()) {
      await this.press("down");
      await expect.poll(selected, { intervals: [10] }).not.toBe(row);
    }
    await this.press("enter");
  }

  /** Opens a built-in room from the title screen, by finding it in the list of rooms. */
  async enterRoom(title: string): Promise<void> {
    await this.press("m m /");
    await this.page.keyboard.type(title);
    await this.press("enter");
    await this.shows("0 acts");
  }

  /** Opens the list of rooms by way of the map, and expects it to have this count, such as "1/133". */
  async listsAsSolved(count: string): Promise<void> {
    await this.press("m m");
    await this.shows(`${count} solved`);
  }

  async drop(name: string, contents: string | Buffer): Promise<void> {
    const bytes = [...Buffer.from(contents)];
    const makeTransfer = (file: { name: string; bytes: number[] }): DataTransfer => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    };
    const dataTransfer = await this.page.evaluateHandle(makeTransfer, { name, bytes });
    await this.page.dispatchEvent("#game", "drop", { dataTransfer });
  }

  async paste(text: string): Promise<void> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** Returns the name and the text of the file that `action` downloads. */
  async download(action: () => Promise<void>): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }
}
