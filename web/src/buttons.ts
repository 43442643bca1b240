// The buttons that take the place of the key row on a phone, and the phone's own keyboard.

import type { TabFrame } from "../generated/salo";
import * as elements from "./elements";

export class Buttons {
  /** The labels and actions that are on show, as JSON. */
  private shown = "";
  private wasTyping = false;

  /** `input` is the terminal's hidden text field, and `press` is given the action of a button that is tapped. */
  constructor(
    private readonly input: HTMLTextAreaElement,
    private readonly press: (action: string) => void,
  ) {
    this.input.inputMode = "none";
    // A tap on a button must leave the focus in the terminal.
    elements.buttons.onmousedown = (event) => event.preventDefault();
  }

  update({ buttons, isTyping }: TabFrame): void {
    if (isTyping !== this.wasTyping) this.showKeyboard(isTyping);
    this.wasTyping = isTyping;

    // Replacing a button that a finger is on would lose the tap.
    if (JSON.stringify(buttons) === this.shown) return;
    this.shown = JSON.stringify(buttons);
    const all = buttons.map(({ label, action }) => makeButton(label, () => this.press(action)));
    // The keyboard's button follows the four arrows, and so fills their row.
    all.splice(
      4,
      0,
      makeButton("type", () => this.showKeyboard(this.input.inputMode === "none" || this.wasTyping)),
    );
    elements.buttons.replaceChildren(...all);
  }

  private showKeyboard(isWanted: boolean): void {
    this.input.inputMode = isWanted ? "text" : "none";
    this.input.blur();
    this.input.focus();
  }
}

function makeButton(label: string, onTap: () => void): HTMLButtonElement {
  const button = document.createElement("button");
  button.textContent = label;
  button.onclick = onTap;
  return button;
}
