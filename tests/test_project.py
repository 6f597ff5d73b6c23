import ast
import re
import tomllib
from pathlib import Path

import pytest

import gruecam
from gruecam.cli.main import gruecam as command_line

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "render" / "gruecam"
MAY_IMPORT = {
    "episode": set(),
    "play": {"episode"},
    "cut": {"episode"},
    "draw": {"episode", "cut"},
    "encode": {"episode", "cut", "draw"},
    "publish": {"episode", "cut", "draw", "encode"},
}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gruecam"):
            yield from node.module.split(".")[1:2] or (alias.name for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    forbidden = {*MAY_IMPORT, "api", "charts", "pages", "cli"} - MAY_IMPORT[package] - {package}
    paths = list((SOURCE / package).rglob("*.py"))
    assert paths
    assert [(path.name, part) for path in paths for part in imported_parts(path) if part in forbidden] == []


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(SOURCE.parent).parts) for path in SOURCE.rglob("__init__.py")}
    assert found == {name for name in listed if not name.startswith("gruecam_")}


def test_every_public_name_imports_and_is_documented():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert all(callable(getattr(gruecam, name)) for name in gruecam.__all__)
    assert [name for name in gruecam.__all__ if f"`{name}" not in page] == []


def test_every_command_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in command_line.list_commands(None) if f"`{name}" not in page] == []


def test_links_between_pages_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
