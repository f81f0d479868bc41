"""Runs what the manual shows: each page's `sh` and `python` blocks, in order."""

import re
import shlex

import pytest

from paris_tui.settings import Settings
from tests.support import ROOT, paris
from tests.worlds.mirror import mirror  # noqa: F401

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *kinds):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)
    return [(kind, code.replace("\\\n", "")) for kind, code in found if kind in kinds]


@pytest.mark.usefixtures("mirror")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh", "python")], ids=lambda p: p.name
)
def test_the_examples_run(page):
    names = {"__name__": "example"}
    for kind, code in blocks(page, "sh", "python"):
        if kind == "python":
            exec(code, names)
            continue
        for line in re.findall(r"^paris (.*)", code, re.MULTILINE):
            done = paris(*shlex.split(line, comments=True))
            assert done.returncode == 0, f"paris {line}\n{done.stderr}"


@each_page
def test_commands_that_are_only_shown_have_real_options(page):
    """These need a terminal, the reader's own file, or minutes."""
    import typer

    from paris_tui.cli.main import app

    commands = typer.main.get_command(app).commands
    for _, code in blocks(page, "console"):
        for line in re.findall(r"^\$ paris (.*)", code, re.MULTILINE):
            words = shlex.split(line, comments=True)
            command = commands[words[0] if words and words[0][0] != "-" else "play"]
            flags = {flag for parameter in command.params for flag in parameter.opts}
            assert {word for word in words if word.startswith("--")} <= flags, line


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_option_is_in_the_manual():
    manual = "".join(map(text, PAGES))
    assert [each.flag for each in Settings.options().values() if each.flag not in manual] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", text(ROOT / "README.md"), re.MULTILINE)
    assert command in text(ROOT / ".ci" / "run")
