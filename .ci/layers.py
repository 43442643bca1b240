#!/usr/bin/env python3
"""Holds src/ to the table of layers in docs/code-map.md, and finds import cycles. Tests may use anything."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# What only one part may know, and the derive by which any part lets a value go to a search worker of the page.
OWNERS = {r"ratatui|crossterm": "ui", r"clap\w*": "cli", r"fs|notify|same_file|tempfile|zip|tar": "store", r"serde|ron|postcard": "format|web", r"wasm_bindgen|tsify": "web"}
DERIVE_FOR_WORKERS = '#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]'
# The only modules that may do each of these. All other code is handed the time and a way to run jobs.
EDGES = {
    r"(Instant|SystemTime|Timestamp|ZonedDateTime)::now|Clock::SYSTEM": r"clock|cli::.*|web::game|plain|ui::(event_loop|messages|terminal.*)|play::context|store::files::disk.*",
    r"thread::(spawn|scope)": r"threads|plain|ui::terminal.*",
    r"\bfs::": r"store::files::disk.*|store::archive",
}


def paths_in(text):
    """Every `a::b` path in the text, with `a::{b, c}` written out."""
    while group := re.search(r"([\w:]+)::\{([^{}]*)\}", text):
        inner = ", ".join(f"{group[1]}::{name.strip()}" for name in group[2].split(",") if name.strip())
        text = text[: group.start()] + inner + text[group.end() :]
    return [path.split("::") for path in re.findall(r"\w+(?:::\w+)+", text)]


def target(module, path):
    """The module that `path` leads into from `module`."""
    at = () if path[0] == "crate" else module
    for name in path[path[0] == "crate" :]:
        if name == "super":
            at = at[:-1]
        elif (*at, name) in modules:
            at = (*at, name)
        else:
            break
    return at


rows = re.findall(r"^\| (\d+) \| (.*?) \|", (ROOT / "docs/code-map.md").read_text(), re.M)
layers = {part: int(layer) for layer, parts in rows for part in re.findall(r"`(\w+)", parts)}
modules = {}
for file in (ROOT / "src").rglob("*.rs"):
    module = tuple(part for part in file.relative_to(ROOT / "src").with_suffix("").parts if part != "mod")
    if not {"tests", "testing", "lib", "main"} & set(module):
        modules[module] = re.sub(r"//.*", "", file.read_text().split("\nmod tests {")[0]).replace(DERIVE_FOR_WORKERS, "")

faults = {f"{part} is in only one of src/ and the code map" for part in {module[0] for module in modules} ^ set(layers)}
siblings = graphlib.TopologicalSorter()
for module, text in modules.items():
    name = "::".join(module)
    for call, allowed in EDGES.items():
        if (found := re.search(call, text)) and not re.fullmatch(allowed, name):
            faults.add(f"{name} uses {found[0]}, which only these modules may: {allowed}")
    for path in paths_in(text):
        for crates, owner in OWNERS.items():
            if re.fullmatch(crates, path[path[0] == "std"]) and not re.fullmatch(owner, module[0]):
                faults.add(f"{name} uses {'::'.join(path[:2])}, which only {owner} may")
        other = target(module, path)
        # A parent and its child may use each other. Any other use counts between the two siblings that hold them.
        fork = next((depth for depth, (one, two) in enumerate(zip(module, other)) if one != two), None)
        if fork == 0 and layers.get(other[0], 0) >= layers.get(module[0], 0):
            faults.add(f"{name} uses {other[0]}, which is not below it")
        if fork is not None:
            siblings.add("::".join(module[: fork + 1]), "::".join(other[: fork + 1]))
try:
    siblings.prepare()
except graphlib.CycleError as cycle:
    faults.add("import cycle: " + " <- ".join(cycle.args[1]))
sys.exit("\n".join(sorted(faults)) or None)
