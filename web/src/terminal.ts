// The terminal in which the game draws, kept as large as its element.

import "@xterm/xterm/css/xterm.css";
import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";

const FONT_PIXELS = { least: 6, most: 16 };
/** In a small window the font shrinks, until the terminal has about this many cells. */
const WANTED = { columns: 62, rows: 26 };
/** The size of a cell in a typical monospace font, as a multiple of the font's size. */
const CELL = { width: 0.6, height: 1.2 };

export function openTerminal(element: HTMLElement): Terminal {
  const terminal = new Terminal({
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
    fontSize: fontSizeFor(element),
    scrollback: 0,
    drawBoldTextInBrightColors: false,
    allowProposedApi: true,
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.attachCustomKeyEventHandler((event) => !isForBrowser(event));
  terminal.open(element);
  useWebgl(terminal);

  const fitAddon = new FitAddon();
  terminal.loadAddon(fitAddon);
  const fit = (): void => {
    terminal.options.fontSize = fontSizeFor(element);
    fitAddon.fit();
  };
  fit();
  new ResizeObserver(fit).observe(element);
  terminal.focus();
  return terminal;
}

function fontSizeFor({ clientWidth, clientHeight }: HTMLElement): number {
  const widest = clientWidth / WANTED.columns / CELL.width;
  const tallest = clientHeight / WANTED.rows / CELL.height;
  return Math.max(Math.min(FONT_PIXELS.most, widest, tallest), FONT_PIXELS.least);
}

/** Only the WebGL renderer draws blocks with no gaps between them. Without it, xterm.js uses the font's. */
function useWebgl(terminal: Terminal): void {
  // It sizes its canvas by this if it can, but a browser that emulates a phone gives CSS pixels there. On a screen this
  // sharp, the size that it works out for itself is exact enough.
  if (devicePixelRatio >= 2)
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  try {
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => webgl.dispose());
    terminal.loadAddon(webgl);
  } catch (error) {
    console.warn("Salo is drawn without WebGL.", error);
  }
}

/** Whether a key copies, pastes, reloads, zooms or the like. A terminal would keep it for itself. */
function isForBrowser({ key, ctrlKey, altKey }: KeyboardEvent): boolean {
  const isWithControl = ctrlKey && !altKey && /^([cvrl0-9=+-]|Tab)$/i.test(key);
  return isWithControl || key === "F11" || key === "F12";
}
