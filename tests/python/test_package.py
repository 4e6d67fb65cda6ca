import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import throng

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall("```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("index", "expected"), [(0, "study/report.html"), (1, "2 [[")])
def test_the_manual(index, expected):
    assert len(EXAMPLES) == 2
    done = python("-Werror::UserWarning", "-c", EXAMPLES[index])
    assert expected in done.stdout, done.stderr
    assert done.returncode == 0, done.stderr


def test_python_may_end_with_worlds_at_work():
    code = """import sys, threading, throng
sys.kept = throng.World("crowd", agents=3000, threads=2); sys.kept.step()
busy = throng.World("crowd", agents=300)
threading.Thread(target=busy.step, args=[10**9], daemon=True).start()"""
    done = python("-c", code)
    assert (done.returncode, done.stderr) == (0, "")


def test_only_a_world_loads_numpy():
    code = """import sys, throng
throng.run("circle", agents=10, steps=1); print("numpy" in sys.modules, "World" in dir(throng))
from throng import *; print(World is throng.World, hasattr(throng, "Word"))"""
    assert python("-c", code).stdout == "False True\nTrue False\n"


def test_a_type_checker_sees_the_types():
    said = python("-m", "mypy", "-c", "import throng; throng.World().step('1')").stdout
    assert 'has incompatible type "str"; expected "int"' in said


@pytest.mark.parametrize("file", ["libthrong.so", "throng"])
def test_a_missing_system_library_is_named(file):
    shutil.copytree(Path(throng.__file__).parent, "throng")
    binary = Path("throng/_native", file)
    binary.write_bytes(binary.read_bytes().replace(b"libjansson.so", b"libjanssoX.so"))
    said = python("-c", "import throng; throng.run('circle')").stderr
    assert "libjanssoX.so" in said
    assert "libjansson-dev" in said


def test_the_benchmark_does_equal_work_in_c():
    program = Path(os.environ.get("THRONG_BUILD", ROOT / "build"), "throng-loop")
    done = python(
        ROOT / "python/benchmark/loop.py", "--agents=200", "--rounds=1", "--c-loop", program
    )
    assert "throng in C" in done.stdout, done.stderr
