// The elements of `index.html`.

function find<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

export const warning = find("#warning");
export const screen = find("#game");
export const buttons = find("#buttons");
export const fileInput = find<HTMLInputElement>("#file");
export const dialog = find<HTMLDialogElement>("dialog");
export const dialogTitle = find("dialog label");
export const dialogText = find<HTMLTextAreaElement>("#text");
export const dialogSave = find("#save");
