#!/usr/bin/env python3
"""Records the real game in two terminals, as the animated picture in the README.

Usage: cargo build --release && scripts/record.py
It needs tmux, and plays in a temporary data directory.
"""

import html
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 44, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
BACKGROUND, TEXT = "#16181d", "#d8dee9"
COLORS = {1: "#e06c75", 2: "#8fc97a", 5: "#c678dd", 6: "#56b6c2", 9: "#ff6b6b", 12: "#61afef"}

# Which terminal, and its keys. This is the par solution of the first two-window room.
SCRIPT = [(0, "aaacddddddeqc"), (1, "v"), (0, "aaawqc"), (1, "eqc"), (0, "ve")]


def runs(line, style):
    """Yields (column, text, style) for one captured line. `style` carries over to the next line."""
    column = 0
    for codes, text in re.findall(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)", line):
        numbers = iter(int(code) for code in codes.split(";") if code)
        for number in numbers:
            if number == 0:
                style.clear()
            elif number == 38:
                next(numbers)
                style["color"] = next(numbers)
            elif number == 39:
                style.pop("color", None)
            elif 30 <= number <= 37 or 90 <= number <= 97:
                style["color"] = number - 30 if number < 90 else number - 82
            elif number in (1, 2, 3, 4, 7):
                style[number] = True
        # Words are placed one by one, so that the picture does not depend on the viewer's font.
        for word in re.finditer(r"░+|[^ ░]+(?: [^ ░]+)*", text):
            yield column + word.start(), word.group(), dict(style)
        column += len(text)


def draw_row(cells, left, y):
    parts = []
    for column, text, style in cells:
        x, width = left + column * CELL_WIDTH, len(text) * CELL_WIDTH
        color = COLORS.get(style.get("color"), TEXT)
        box = f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="%s"/>'
        if text.startswith("░"):
            parts.append(box % "#3b4048")
            continue
        if style.get(7):
            parts.append(box % color)
            color = BACKGROUND
        looks = {1: ' font-weight="bold"', 2: ' opacity=".55"', 3: ' font-style="italic"'}
        extra = "".join(attribute for code, attribute in looks.items() if style.get(code))
        parts.append(f'<text x="{x}" y="{y + 14}" textLength="{width}" fill="{color}"{extra}>{html.escape(text)}</text>')
    return "".join(parts)


def record(folder):
    """Gives a list of (seconds, rows), where each row is a piece of SVG."""

    def tmux(*arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/tmux", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def frame(seconds):
        time.sleep(0.3)
        rows = []
        for terminal in (0, 1):
            left, style = MARGIN + terminal * (COLUMNS * CELL_WIDTH + 2 * MARGIN), {}
            lines = tmux("capture-pane", "-p", "-e", "-t", f"t{terminal}").split("\n")[:ROWS]
            rows += [draw_row(runs(line, style), left, MARGIN + y * CELL_HEIGHT) for y, line in enumerate(lines)]
        return seconds, rows

    game = shlex.join(["env", "-u", "NO_COLOR", "LC_ALL=C.UTF-8", str(ROOT / "target/release/salo"), "--data-dir", folder])
    try:
        for terminal, arguments in enumerate(["play two-buttons", ""]):
            tmux("new-session", "-d", "-s", f"t{terminal}", "-x", str(COLUMNS), "-y", str(ROWS), f"{game} {arguments}")
            time.sleep(0.3)
        frames = [frame(2.5)]
        for terminal, keys in [(1, "e"), *SCRIPT]:
            for key in keys:
                tmux("send-keys", "-t", f"t{terminal}", key)
                frames.append(frame(0.2 if key in "wasd" else 1.1))
        return frames + [frame(4)]
    finally:
        tmux("kill-server")


def animate(frames):
    """Each distinct row is drawn once, and shown during the frames that have it."""
    total = sum(seconds for seconds, _ in frames)
    starts = [sum(seconds for seconds, _ in frames[:index]) / total for index in range(len(frames))]
    groups = []
    for row in dict.fromkeys(row for _, rows in frames for row in rows if row):
        states = ["visible" if row in rows else "hidden" for _, rows in frames]
        changes = [index for index, state in enumerate(states) if index == 0 or state != states[index - 1]]
        values = ";".join(states[index] for index in changes)
        times = ";".join(f"{starts[index]:.4f}" for index in changes)
        timing = f'values="{values}" keyTimes="{times}" dur="{total:.1f}s" calcMode="discrete" repeatCount="indefinite"'
        groups.append(f'<g visibility="{states[0]}"><animate attributeName="visibility" {timing}/>{row}</g>')
    pane, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    windows = [f'<rect x="{n * pane + 3}" width="{pane - 6}" height="{height}" rx="8" fill="{BACKGROUND}"/>' for n in (0, 1)]
    font = 'font-family="ui-monospace, DejaVu Sans Mono, Consolas, monospace" font-size="15"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * pane} {height}" {font}>', *windows, *groups, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        picture = animate(record(folder))
    if "Solved in 9 acts" not in picture:
        raise SystemExit("the recorded keys no longer win the room; update SCRIPT")
    (ROOT / "docs/two-terminals.svg").write_text(picture, encoding="utf-8")
