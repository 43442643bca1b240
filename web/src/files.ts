// The ways in and out of the page: files, the clipboard, and a dialog for a text.

import * as elements from "./elements";
import type { ToWorker } from "./messages";

/** One byte more than `MAX_PACK_BYTES`. The game can then refuse a huge file without all of it being read. */
const MAX_FILE_BYTES = (64 << 20) + 1;

/** Sends the game each file that is dropped, pasted or chosen. */
export function listenForFiles(send: (message: ToWorker) => void, warn: (text: string) => void): void {
  const open = async (files: FileList | null | undefined): Promise<void> => {
    for (const file of [...(files ?? [])]) {
      try {
        const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
        send({ kind: "file", name: file.name, bytes });
      } catch {
        warn(`${file.name} cannot be read. If it is a folder, open a file in it, or export it as a pack.`);
      }
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files);
  });
  addEventListener("paste", (event) => open(event.clipboardData?.files), { capture: true });
  elements.fileInput.onchange = () => open(elements.fileInput.files);
}

export function chooseFile(): void {
  // The browser reports only a change, so forget the last file in case it is chosen again.
  elements.fileInput.value = "";
  elements.fileInput.click();
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  // With a text type, a browser may add `.txt` to the name.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
}

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showText("This browser did not let Salo copy. Copy it from here.", text);
    elements.dialogText.select();
  }
}

/** Shows `text` in a dialog. With `save`, the player can edit it. */
export function showText(title: string, text: string, save?: (text: string) => void): void {
  const { dialog, dialogTitle, dialogText, dialogSave } = elements;
  dialogTitle.textContent = title;
  dialogText.value = text;
  dialogText.readOnly = !save;
  dialogSave.hidden = !save;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "save" && save?.(dialogText.value);
  dialog.showModal();
}
