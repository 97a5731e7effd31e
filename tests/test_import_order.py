"""A page travels one way, so each part of the package imports only from those before it."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "jobextract"
ORDER = """errors extras patterns record options languages sources segment values labeler fields pipeline
    labels export batch review adaptation learning cli""".split()
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imports(module):
    """Our modules that this one imports anywhere, even for types alone."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for name in node.names:
                inner = f"{node.module}.{name.name}"
                found.add(inner if inner.removeprefix("jobextract.") in MODULES else node.module)
        elif isinstance(node, ast.Import):
            found.update(name.name for name in node.names)
    return {name.removeprefix("jobextract.") for name in found if name.startswith("jobextract.")}


def part_of(module):
    return module.partition(".")[0]


def test_every_part_has_a_place():
    assert set(map(part_of, MODULES)) == set(ORDER)


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_from_those_before_it(part):
    allowed = [part] if part == "adaptation" else ORDER[: ORDER.index(part) + 1]
    modules = [module for module in MODULES if part_of(module) == part]
    assert not [
        (module, other) for module in modules for other in imports(module) if part_of(other) not in allowed
    ]


def test_no_modules_import_each_other_in_a_cycle():
    order = TopologicalSorter({module: imports(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)
