#!/usr/bin/env python3
"""Mends assets/daily-*.txt, the daily puzzles: scripts/dailies.py SALO FOLDER

Run it when a test says that a room of the main path has the acts of a daily puzzle. It replaces only such days, so
that players keep the rest. To remake every day, empty the files first, which takes about ten minutes.
SALO is a release binary. The generator's levels stay in FOLDER for the next run.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

WEEKS = 104

# From Monday to Sunday: how many levels to choose from, and how to generate them.
RECIPES = {
    "salo": [
        (600, "--with crate --par 6..8"),
        (260, "--with plate --allow lever,button,timer,blue,crate --par 8..10"),
        (280, "--with paint --par 7..11"),
        (1000, "--sides 2 --par 7..11"),
        (500, "--windows 2 --par 9..13"),
        (260, "--sides 2 --with crate --par 8..12"),
        (450, "--sides 3 --allow lever,button,timer,blue,plate --par 10..14"),
    ],
    "windup": [
        (WEEKS, "--size 4x3 --pieces 2..3 --par 4..5"),
        (WEEKS, "--size 4x3 --pieces 3..3 --par 5..6 --allow attract,repel"),
        (WEEKS, "--size 4x4 --pieces 3..3 --par 6..7 --allow attract,repel,knob"),
        (WEEKS, "--size 4x4 --pieces 3..4 --par 7..8 --allow attract,repel,jump,knob,support"),
        (WEEKS, "--size 4x4 --pieces 3..4 --par 8..9 --allow attract,repel,jump,rotate,support,team_stack"),
        (WEEKS, "--size 5x4 --pieces 4..4 --par 8..10 --allow attract,repel,jump,convert,destruct,support,team_stack"),
        (
            WEEKS,
            "--size 5x5 --pieces 4..5 --par 9..11"
            " --allow attract,repel,jump,rotate,battery,passthrough,knob,support,team_stack,no_stop",
        ),
    ],
}

binary, folder = sys.argv[1], Path(sys.argv[2])


def salo(*arguments):
    command = [binary, "--data-dir", folder / "data", "--json", *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def generated(game, weekday):
    count, flags = RECIPES[game][weekday]
    listing = folder / f"{game}-{weekday}.json"
    if not listing.exists():
        flags = f"--game {game} --seed {weekday} --count {count} {flags}".split()
        listing.write_text(json.dumps(salo("generate", "--out", listing.with_suffix(""), *flags)))
    return json.loads(listing.read_text())


def plot(level, solution):
    """The kinds of a solution's acts, in order, as src/games/salo/plot.rs has them."""
    moves, acts = re.findall(r"[@so]\d|\S", solution), []
    steps = "lurd" if "crates:" in salo("show", level)["ron"] else ""
    for count, move in enumerate(moves, 1):
        if move in "LURD":
            acts.append("use")
        elif move[0] == "o":
            acts.append("load")
        elif move[0] in "s" + steps:
            after = salo("replay", level, " ".join(moves[:count]))
            if after["acts"] > len(acts):
                acts.append(after["color"] + " save" if move[0] == "s" else "push")
    return tuple(acts)


def own_solution(level):
    return re.search(r'solution: "(.*)"', salo("show", level)["ron"])[1]


def main_path_plots():
    rooms = [room["id"] for room in salo("levels") if room["game"] == "salo" and room["path"] == "main"]
    return {plot(room, way) for room in rooms for way in [own_solution(room), *salo("explain", room)["ways"]]}


def take(game, code, taken):
    """Adds the level to `taken`, and returns whether it was new there. A Salo level counts by its plot."""
    acts = plot(code, own_solution(code)) if game == "salo" else code
    is_new = acts not in taken
    taken.add(acts)
    return is_new


def new_codes(game, weekday, taken):
    """Yields the codes of the generator's levels that are not taken."""
    for level in generated(game, weekday):
        code = salo("show", level["file"])["code"]
        if take(game, code, taken):
            yield code
    sys.exit(f"{game}, weekday {weekday}: too few levels are new; choose from more")


folder.mkdir(parents=True, exist_ok=True)
for game in RECIPES:
    path = Path(__file__).parent.parent / "assets" / f"daily-{game}.txt"
    taken = main_path_plots() if game == "salo" else set()
    kept = {day: code for day, code in enumerate(path.read_text().split()) if take(game, code, taken)}
    spares = [new_codes(game, weekday, taken) for weekday in range(7)]
    path.write_text("".join((kept.get(day) or next(spares[day % 7])) + "\n" for day in range(WEEKS * 7)))
