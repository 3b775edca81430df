"""Checks the arrows between the crates, and that no crate's modules import in a circle."""

import functools
import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# A crate may depend on any that follows it in a chain.
CHAINS = [
    [".", "reports", "studies", "tuner", "arena", "openings", "engine", "rules"],
    [".", "play", "engine", "rules"],
]


def wrong_arrows(crate: str) -> list[str]:
    allowed = {it for chain in CHAINS if crate in chain for it in chain[chain.index(crate) + 1 :]}
    used = re.findall(
        r"^kingrace-(\w+)\.workspace", (ROOT / crate / "Cargo.toml").read_text(), re.M
    )
    return [f"{crate} depends on {other}" for other in used if other not in allowed]


def paths(tree: str) -> list[list[str]]:
    """The names in each path of `a::b` or `a::{b::{c, d}, e}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        expanded = ",".join(group[1] + it.strip() for it in group[2].split(",") if it.strip())
        tree = tree[: group.start()] + expanded + tree[group.end() :]
    return [path.strip().split("::") for path in tree.split(",")]


def paths_from(starts: list[str], text: str) -> list[list[str]]:
    """The paths in `text` that begin with one of `starts`."""
    pattern = rf"(?<![\w:])(?:{'|'.join(starts)})(?:::\w+)*::(?:\{{[^;]*\}}(?=;)|\w+)"
    return [path for tree in re.findall(pattern, text) for path in paths(tree)]


def code(path: Path) -> str:
    """A file without its comments and its tests."""
    return re.sub(r"//.*", "", re.split(r"mod tests \{", path.read_text())[0])


@functools.cache
def homes(folder: Path) -> dict[str, str]:
    """The module of `folder` that each name leads to: its own name, or one that is re-exported."""
    roots = [folder / name for name in ["lib.rs", "main.rs", "mod.rs"]]
    text = next((code(root) for root in roots if root.exists()), "")
    modules = re.findall(r"\bmod (\w+);", text)
    exported = {path[-1]: path[0] for path in paths_from(modules, text)} if modules else {}
    return exported | {module: module for module in modules}


def home(source: Path, module: list[str], path: list[str]) -> list[str]:
    """The module that defines `path`, as `module` writes it."""
    found = module
    for name in path:
        if name in ["crate", "super"]:
            found = found[:-1] if name == "super" else []
            continue
        while inner := homes(source.joinpath(*found)).get(name):
            found = [*found, inner]
            if inner == name:
                break
        else:
            break
    return found


def circles(source: Path, folder: Path) -> list[str]:
    """A circle of imports among the modules of `folder`, if there is one."""
    parent = list(folder.relative_to(source).parts)
    depth = len(parent)
    imports: dict[str, set[str]] = {}
    for file in sorted(folder.rglob("*.rs")):
        module = [it for it in file.relative_to(source).with_suffix("").parts if it != "mod"]
        if len(module) == depth or "tests" in module:
            continue
        used = [home(source, module, path) for path in paths_from(["crate", "super"], code(file))]
        siblings = {it[depth] for it in used if it[:depth] == parent and len(it) > depth}
        imports.setdefault(module[depth], set()).update(siblings - {module[depth]})
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return [f"in {folder.relative_to(ROOT)}, {' is imported by '.join(error.args[1])}"]
    return []


def platform_code(source: Path) -> list[str]:
    """The files that ask which system they run on, though that is not their job."""
    allowed = ["arena/src/platform/", "engine/src/search/pages.rs"]
    asks = re.compile(r"cfg!?\((?!all\(test\b).*\b(unix|windows|target_os)\b")
    found = [file.relative_to(ROOT) for file in source.rglob("*.rs") if asks.search(code(file))]
    return [
        f"{file} belongs in arena/src/platform"
        for file in found
        if not file.as_posix().startswith(tuple(allowed))
    ]


def main() -> None:
    crates = sorted({crate for chain in CHAINS for crate in chain})
    problems = []
    for crate in crates:
        source = ROOT / crate / "src"
        problems += wrong_arrows(crate) + circles(source, source) + platform_code(source)
    arena = ROOT / "arena" / "src"
    for root in sorted(arena.rglob("mod.rs")):
        problems += circles(arena, root.parent)
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
