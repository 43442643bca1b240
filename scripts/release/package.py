#!/usr/bin/env python3
"""Makes the files of a release, in target/downloads.

package.py TARGET     builds the game for a Rust target, and makes its archive
package.py page       builds the web page, and makes its archive
package.py checksums  lists the SHA-256 of every archive in SHA256SUMS
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOWNLOADS = ROOT / "target" / "downloads"
CHECKSUMS = DOWNLOADS / "SHA256SUMS"


def package_game(target: str, folder: Path) -> None:
    subprocess.run(["cargo", "build", "--locked", "--release", "--target", target], cwd=ROOT, check=True)
    target_dir = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    program = "salo.exe" if "windows" in target else "salo"

    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(target_dir / target / "release" / program, folder)
    for name in ["README.md", "CHANGELOG.md", "LICENSE"]:
        shutil.copy(ROOT / name, folder)
    (folder / "libraries.txt").write_text(list_libraries(target), encoding="utf-8")


def list_libraries(target: str) -> str:
    """Returns the name, the license and the source of each crate that is in the program."""
    command = ["cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro"]
    command += ["--prefix", "none", "--no-dedupe", "--format", "{p}  {l}  {r}"]
    _salo, *libraries = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    return "".join(f"{library}\n" for library in sorted(set(libraries)))


def package_page(folder: Path) -> None:
    subprocess.run([ROOT / "web" / "build"], check=True)
    shutil.copytree(ROOT / "web" / "dist", folder)
    shutil.copy(ROOT / "LICENSE", folder)


def make_archive(what: str) -> None:
    name = f"salo-{what}"
    kind = "zip" if what == "page" or "windows" in what else "gztar"
    with tempfile.TemporaryDirectory() as parent:
        if what == "page":
            package_page(Path(parent, name))
        else:
            package_game(what, Path(parent, name))
        print(shutil.make_archive(str(DOWNLOADS / name), kind, parent, name))


def write_checksums() -> None:
    """Writes the form that `sha256sum --check` reads."""
    archives = sorted(DOWNLOADS.glob("salo-*"))
    if not archives:
        sys.exit(f"{DOWNLOADS} has no archives")
    lines = [f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n" for archive in archives]
    CHECKSUMS.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["checksums"]:
            write_checksums()
        case [what] if not what.startswith("-"):
            make_archive(what)
        case _:
            sys.exit(__doc__)
