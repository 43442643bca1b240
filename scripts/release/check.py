#!/usr/bin/env python3
"""Unpacks a release's archive, and tries its game as a player would, short of the full screen.

    check.py ARCHIVE [RUNNER ...]

RUNNER is a program that runs another system's binary, such as `wine` or `qemu-aarch64`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

KILLS = 10


def expect(text: str, output: str) -> None:
    if text not in output:
        sys.exit(f"expected {text!r} in:\n{output}")


class OpenGame:
    """A game in plain mode that stays open."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def send(self, words: str) -> None:
        assert self.process.stdin
        print(words, file=self.process.stdin, flush=True)

    def type(self, words: str) -> str:
        """Returns all that is printed up to the end of the reply, which the error for an unknown word marks."""
        self.send(f"{words}\nover")
        reply = ""
        for line in self.process.stdout or []:
            if "`over`" in line:
                return reply
            reply += line
        sys.exit(f"the game ended after:\n{reply}")


@dataclass
class Salo:
    program: list[str]
    folder: Path

    def command(self, *args: str) -> list[str]:
        return [*self.program, "--data-dir", str(self.folder / "data"), *args]

    def run(self, *args: str, typed: str = "", exit_code: int = 0) -> str:
        done = subprocess.run(
            self.command(*args), input=typed, capture_output=True, encoding="utf-8", cwd=self.folder, check=False
        )
        if done.returncode != exit_code:
            sys.exit(f"salo {' '.join(args)} gave exit code {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    @contextmanager
    def play(self, level: str) -> Iterator[OpenGame]:
        """Opens `level`, and kills the game afterwards."""
        game = OpenGame(self.command("play", level, "--plain"))
        try:
            game.type("look")
            yield game
        finally:
            game.process.kill()
            game.process.wait()


def commands_work(salo: Salo) -> None:
    solution = json.loads(salo.run("solve", "two-buttons", "--json"))["solution"]
    expect("9 acts", salo.run("replay", "two-buttons", solution))
    expect("no such file", salo.run("show", "missing.ron", exit_code=2))
    expect("Walls", salo.run("show", salo.run("show", "walls", "--code").strip()))

    salo.run("generate", "--count", "2", "--seed", "1", "--out", "née rooms")
    salo.run("check", "née rooms")
    salo.run("pack", "export", "née rooms", "--name", "Gift", "--out", "gift.txt")
    salo.run("pack", "install", "gift.txt")
    expect("Gift: 2 levels", salo.run("pack", "list"))
    salo.run("pack", "remove", "Gift")
    expect("no packs", salo.run("pack", "list"))


def a_closed_pipe_is_a_quiet_end(salo: Salo) -> None:
    with subprocess.Popen(salo.command("levels", "--all"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        assert game.stdout and game.stderr
        game.stdout.close()
        complaint = game.stderr.read()
    if complaint or game.returncode != 0:
        sys.exit(f"exit code {game.returncode}: {complaint!r}")


def a_win_in_plain_mode_is_kept(salo: Salo) -> None:
    route = "right down right right right right up use\n"
    expect("Solved in 1 act", salo.run("play", "the-door", "--plain", typed=route))
    expect('"best":1,', salo.run("levels", "--json"))


def two_processes_share_a_slot(salo: Salo) -> None:
    with salo.play("two-buttons") as first, salo.play("two-buttons") as second:
        first.type("right right right save left left left left left left use color save load")
        second.type("up save")
        expect("Solved in 9 acts", first.type("right use save load up use"))


def saves_at_the_same_moment_all_succeed(salo: Salo) -> None:
    """Each save makes the other processes read the file that the next save replaces."""
    with ExitStack() as stack:
        games = [stack.enter_context(salo.play("two-buttons")) for _ in range(4)]
        for _ in range(25):
            for game in games:
                game.send("save")
            for game in games:
                expect("Saved", game.type(""))


def a_kill_loses_no_save_and_holds_no_lock(salo: Salo) -> None:
    with salo.play("two-buttons") as survivor:
        for kill in range(KILLS):
            with salo.play("two-buttons") as victim:
                # This is window 2 each time only if the last one's lock was freed.
                victim.type("up save")
                expect("saved by window 2", survivor.type("look"))
                victim.send("save " * 500)
                time.sleep(0.02 * kill)
            time.sleep(0.2)
            expect("Loaded", survivor.type("load"))
            expect("Saved", survivor.type("save"))
    if damaged := list(salo.folder.rglob("*.damaged-*")):
        sys.exit(f"a kill damaged {damaged}")


CHECKS: list[Callable[[Salo], None]] = [
    commands_work,
    a_closed_pipe_is_a_quiet_end,
    a_win_in_plain_mode_is_kept,
    two_processes_share_a_slot,
    saves_at_the_same_moment_all_succeed,
    a_kill_loses_no_save_and_holds_no_lock,
]


def main(archive: str, *runner: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        shutil.unpack_archive(archive, temporary)
        [program] = Path(temporary).glob("*/salo*")
        for check in CHECKS:
            folder = Path(temporary, check.__name__)
            folder.mkdir()
            check(Salo([*runner, str(program)], folder))
            print(f"ok: {check.__name__.replace('_', ' ')}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
