"""Checks the arrows between the crates, and that no crate's modules import in a circle."""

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


def first_names(tree: str) -> list[str]:
    """The first name of each path in `a::b` or `{a::{b, c}, d}`."""
    if not tree.startswith("{"):
        return re.findall(r"^\w+", tree)
    inner = tree[1 : tree.rindex("}")]
    while "{" in inner:
        inner = re.sub(r"\{[^{}]*\}", "", inner)
    return [name for path in inner.split(",") for name in first_names(path.strip())]


def code(path: Path) -> str:
    """A file without its comments and its tests."""
    return re.sub(r"//.*", "", re.split(r"mod tests \{", path.read_text())[0])


def circles(crate: str) -> list[str]:
    source = ROOT / crate / "src"
    root = source / ("main.rs" if crate == "." else "lib.rs")
    modules = re.findall(r"\bmod (\w+);", code(root))
    homes = {module: module for module in modules}
    for module, names in re.findall(r"(\w+)::(\{[^{}]*\}|\w+)", code(root)):
        if module in modules:
            homes |= {name: module for name in first_names(names) if name not in modules}

    imports: dict[str, set[str]] = {module: set() for module in modules}
    for path in source.rglob("*.rs"):
        parts = path.relative_to(source).with_suffix("").parts
        if parts[0] not in modules or "tests" in parts:
            continue
        is_top = parts[1:] in [(), ("mod",)]
        start = "(?:crate|super)" if is_top else "(?:crate|super::super)"
        for tree in re.findall(rf"\b{start}::(\{{[^;]*\}}(?=;)|\w+)", code(path)):
            imports[parts[0]] |= {homes.get(name, parts[0]) for name in first_names(tree)}
    try:
        graphlib.TopologicalSorter({it: used - {it} for it, used in imports.items()}).prepare()
    except graphlib.CycleError as error:
        return [f"in {crate}, {' is imported by '.join(error.args[1])}"]
    return []


def main() -> None:
    crates = sorted({crate for chain in CHAINS for crate in chain})
    problems = [problem for crate in crates for problem in wrong_arrows(crate) + circles(crate)]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
