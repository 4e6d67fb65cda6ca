"""The manual's examples work, and its links lead somewhere."""

import contextlib
import os
import re
import shlex
import signal
import subprocess

import pytest

from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = [page for page in PAGES if page.stem.startswith(("quick-start", "guide-"))]
# They stand for the reader's own files.
PLACEHOLDERS = re.compile(r"\bmy-|\bmine\b|\bSCENARIO\b|\ba/config|\btasks/a\.scen|\$")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            words = [] if PLACEHOLDERS.search(line) else shlex.split(line, comments=True)
            if words and words[0] in ("throng", "build/throng") and "&&" not in words:
                yield words[1:]


@pytest.fixture
def checkout(throng):
    (throng.folder / "scenarios").symlink_to(ROOT / "scenarios")
    return throng


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.stem)
def test_a_guide_runs_from_start_to_end(checkout, page):
    script = "".join(blocks(page, "sh"))
    assert "throng report" in script
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=checkout.folder,
        env=os.environ | {"PATH": f"{checkout.path.parent}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert list(checkout.folder.glob("*/report.html"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page not in GUIDES and any(commands(page))], ids=lambda page: page.stem
)
def test_each_command_of_a_page_is_accepted(checkout, page):
    """Some take minutes, so each is stopped after the time in which bad input is refused."""
    for words in commands(page):
        with subprocess.Popen(
            [checkout.path, *words], cwd=checkout.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as child:
            for patience in (60 if words[0] == "report" else 1, 1):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(patience)
                child.send_signal(signal.SIGTERM)
            errors = child.communicate()[1]
        assert child.returncode in (0, 130, -signal.SIGTERM), f"{words}: {errors}"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("scenarios", ["run", "--steps", "1"]),
        ("objects", ["run", "--steps", "1"]),
        ("swarming", ["run", "--steps", "1"]),
        ("compare", ["compare", "--steps", "1"]),
        ("soccer", ["run", "--set", "matches=1"]),
        ("planning", ["plan", "scenarios/planning/yard.json", "--changes"]),
        ("coordination", ["coordinate"]),
        ("sweeps", ["sweep", "--quick", "--out", "results"]),
    ],
)
def test_each_file_of_a_page_is_accepted(checkout, name, words):
    files = blocks(ROOT / "docs" / f"{name}.md", "json")
    assert files
    for text in files:
        (checkout.folder / "example.json").write_text(text)
        checkout(*words, "example.json")


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken
