#!/usr/bin/env python3
"""Records the real game in two terminals, as the animated picture in the README.

Usage: cargo build --release && scripts/record.py
It needs tmux, and plays in a temporary data directory.
"""

import html
import itertools
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
BACKGROUND, TEXT = "#16181d", "#d8dee9"

# It only shows the rules, so that the picture gives away no room of the game.
ROOM = """Salo(
    title: "Hello",
    note: "Red things are saved. Blue things are not.",
    map: [
        "#########",
        "#A..#..B#",
        "#..@ao..+",
        "#...#...#",
        "#########",
    ],
    switches: {'A': (kind: Lever, color: Red), 'B': (kind: Lever, color: Blue)},
    walls: {'a': (switch: 'A', color: Red, on: true)},
    crates: {'o': Red},
)"""

# Which terminal, and its keys. Each saves, and the other loads.
SCRIPT = [(0, "waesdddc"), (1, "vwdec"), (0, "v"), (1, "sde")]


def color(numbers):
    """Reads what follows a 38 or a 48."""
    if next(numbers) == 2:
        channels = [next(numbers) for _ in range(3)]
    elif (index := next(numbers)) >= 232:
        channels = [8 + 10 * (index - 232)] * 3
    else:
        channels = [(0, 95, 135, 175, 215, 255)[(index - 16) // step % 6] for step in (36, 6, 1)]
    return "#%02x%02x%02x" % tuple(channels)


def cells(line, style):
    """Yields (glyph, style) for each cell of a captured line. `style` carries over to the next line."""
    for codes, text in re.findall(r"(?:\x1b\[([\d;]*)m)?([^\x1b]*)", line):
        numbers = iter(int(code) for code in codes.split(";") if code)
        for number in numbers:
            if number == 0:
                style.clear()
            elif number in (38, 48):
                style[number] = color(numbers)
            elif number in (39, 49):
                style.pop(number - 1, None)
            elif number in (1, 3):
                style[number] = True
        yield from ((glyph, dict(style)) for glyph in text)


def draw_row(cells, left, y):
    """Gives the row in pieces, so that those which do not change are stored once."""
    boxes, words, half = {}, [], CELL_HEIGHT // 2
    for lower in (0, 1):
        pixels = [style.get(38, TEXT) if lower and glyph == "▄" else style.get(48) for glyph, style in cells]
        x = left
        for fill, run in itertools.groupby(pixels):
            width = len(list(run)) * CELL_WIDTH
            if fill:
                boxes[fill] = boxes.get(fill, "") + f"M{x} {y + lower * half}h{width}v{half}h-{width}z"
            x += width
    x = left
    for (ink, is_bold, is_italic), run in itertools.groupby(cells, lambda cell: (cell[1].get(38, TEXT), 1 in cell[1], 3 in cell[1])):
        text = "".join(glyph for glyph, _ in run).replace("▄", " ")
        # Words are placed one by one, so that the picture does not depend on the viewer's font.
        for word in re.finditer(r"[^ ]+(?: [^ ]+)*", text):
            place = f'x="{x + word.start() * CELL_WIDTH}" y="{y + 14}" textLength="{len(word[0]) * CELL_WIDTH}"'
            looks = ' font-weight="bold"' * is_bold + ' font-style="italic"' * is_italic
            words.append(f'<text {place} fill="{ink}"{looks}>{html.escape(word[0])}</text>')
        x += len(text) * CELL_WIDTH
    return [f'<path fill="{fill}" d="{path}"/>' for fill, path in boxes.items()] + words


def record(folder):
    """Gives a list of (seconds, pieces of SVG)."""

    def tmux(*arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/tmux", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def frame(seconds, after=0.35):
        time.sleep(after)
        pieces = []
        for terminal in (0, 1):
            left, style = MARGIN + terminal * (COLUMNS * CELL_WIDTH + 2 * MARGIN), {}
            lines = tmux("capture-pane", "-p", "-e", "-N", "-t", f"t{terminal}").split("\n")[:ROWS]
            for y, line in enumerate(lines):
                pieces += draw_row(list(cells(line, style)), left, MARGIN + y * CELL_HEIGHT)
        return seconds, pieces

    game = shlex.join(["env", "-u", "NO_COLOR", "LC_ALL=C.UTF-8", "COLORTERM=truecolor", str(ROOT / "target/release/salo"), "--data-dir", folder])
    room = Path(folder) / "hello.ron"
    room.write_text(ROOM)
    try:
        for terminal, arguments in enumerate([shlex.join(["play", str(room)]), ""]):
            tmux("new-session", "-d", "-s", f"t{terminal}", "-x", str(COLUMNS), "-y", str(ROWS), f"{game} {arguments}")
            time.sleep(0.3)
        frames = [frame(2.5)]
        for terminal, keys in [(1, "e"), *SCRIPT]:
            for key in keys:
                tmux("send-keys", "-t", f"t{terminal}", key)
                if key == "c":
                    frames += [frame(0.08, after=0.05) for _ in range(3)]
                frames.append(frame(0.2 if key in "wasd" else 1.1))
        return frames + [frame(4, after=1)]
    finally:
        tmux("kill-server")


def animate(frames):
    """Each distinct piece is drawn once, and shown during the frames that have it. Words go over all the grounds."""
    total = sum(seconds for seconds, _ in frames)
    starts = [sum(seconds for seconds, _ in frames[:index]) / total for index in range(len(frames))]
    shown, alike, groups = [set(pieces) for _, pieces in frames], {}, []
    for piece in sorted(set().union(*shown)):
        states = tuple("visible" if piece in pieces else "hidden" for pieces in shown)
        alike.setdefault((piece.startswith("<text"), states), []).append(piece)
    for (_, states), pieces in sorted(alike.items()):
        changes = [index for index, state in enumerate(states) if index == 0 or state != states[index - 1]]
        values = ";".join(states[index] for index in changes)
        times = ";".join(f"{starts[index]:.4f}" for index in changes)
        timing = f'values="{values}" keyTimes="{times}" dur="{total:.1f}s" calcMode="discrete" repeatCount="indefinite"'
        groups.append(f'<g visibility="{states[0]}"><animate attributeName="visibility" {timing}/>{"".join(pieces)}</g>')
    pane, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    windows = [f'<rect x="{n * pane + 3}" width="{pane - 6}" height="{height}" rx="8" fill="{BACKGROUND}"/>' for n in (0, 1)]
    font = 'font-family="ui-monospace, DejaVu Sans Mono, Consolas, monospace" font-size="15" shape-rendering="crispEdges"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * pane} {height}" {font}>', *windows, *groups, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        picture = animate(record(folder))
    if "Solved in" not in picture:
        raise SystemExit("the recorded keys no longer win the room; update SCRIPT")
    (ROOT / "docs/two-terminals.svg").write_text(picture, encoding="utf-8")
