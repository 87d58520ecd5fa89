"""Every line in the docs that calls the project from a shell is one that it understands."""

import importlib.util
import re
import shlex
import subprocess

import pytest
from typer.main import get_command

from bot.cli import app
from tests.docs.pages import PAGES, ROOT, quoted

# On its own, after variables, by its path, or as what a container runs.
OUR_CLI = re.compile(r"(?:(?:\w+=\S+ )*|.*/bin/|docker (?:run|exec) .* )roundkeeper ([a-z].*)")
LINES = sorted({line.split(" #")[0] for page in PAGES for line in quoted(page)})


def parse(arguments):
    """Raises on an unknown subcommand, a wrong option or a missing argument, and runs nothing."""
    name, *rest = shlex.split(re.sub(r"\b(NUMBER|\w*ID)\b", "1", arguments))
    subcommand = get_command(app).commands[name]
    if rest:  # else it is only named
        subcommand.make_context(name, rest)


@pytest.mark.parametrize("line", [line for line in LINES if OUR_CLI.fullmatch(line)])
def test_the_command_line_parses_it(line):
    parse(OUR_CLI.fullmatch(line)[1])


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("make ")])
def test_the_makefile_has_it(line):
    _, target, *variables = shlex.split(line)
    assert f" {target}" in re.search(r"^\.PHONY:.*", (ROOT / "Makefile").read_text(), re.M)[0]
    plan = subprocess.run(
        ["make", "--dry-run", target, "ARGS=", *variables], cwd=ROOT, capture_output=True, text=True, check=True
    )
    for arguments in re.findall(r"/bin/roundkeeper (.*)", plan.stdout):
        parse(arguments)


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith(("python -m ", "pytest "))])
def test_what_python_is_asked_to_run_exists(line):
    words = line.split()
    assert (ROOT / words[1]).exists() if words[0] == "pytest" else importlib.util.find_spec(words[2])


def test_a_stale_line_is_caught():
    with pytest.raises(KeyError):
        parse("serve")
    with pytest.raises(Exception, match="No such option"):
        parse("backup --to FILE")
