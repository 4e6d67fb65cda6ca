"""What cmake --install and the .deb give. THRONG_BUILD is the folder of the build."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("THRONG_BUILD", ROOT / "build"))


def output(*command, cwd=None, **variables):
    env = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.fixture(scope="session")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    [package] = folder.glob("throng_*.deb")
    return package


@pytest.fixture(scope="session", params=["install", "deb"])
def prefix(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    if request.param == "install":
        output("cmake", "--install", BUILD, "--prefix", folder / "first")
        return (folder / "first").rename(folder / "moved")
    output("dpkg-deb", "--extract", request.getfixturevalue("deb"), folder)
    return folder / "usr"


@pytest.fixture
def libraries(prefix):
    [archive] = prefix.rglob("libthrong.a")
    return archive.parent


def is_shared(program):
    return "libthrong" in output("readelf", "--dynamic", program)


def test_the_command_runs_and_reports(prefix, tmp_path):
    throng = prefix / "bin/throng"
    summary = output(throng, "run", "circle", "--agents=50", "--json", cwd=tmp_path)
    assert json.loads(summary)["arrived"] == 50
    output(throng, "sweep", "circle", "--grid=agents=4,8", "--seeds=2", "--out=s", cwd=tmp_path)
    assert json.loads(output(throng, "report", "s", "--json", cwd=tmp_path))["figures"]


def test_no_build_file_or_search_path_names_the_checkout(prefix, libraries):
    texts = [path.read_text() for path in [*libraries.rglob("*.cmake"), *libraries.rglob("*.pc")]]
    texts.append(output("readelf", "--dynamic", prefix / "bin/throng", libraries / "libthrong.so"))
    assert len(texts) > 4
    assert not [text for text in texts if f"{ROOT}/" in text]


def test_the_libraries_export_what_the_headers_declare(prefix, libraries, tmp_path):
    include = prefix / "include"
    listing = tmp_path / "declared"
    output(
        "gcc", "-fsyntax-only", f"-I{include}", "-aux-info", listing, include / "throng/throng.h"
    )
    declared = set(re.findall(r"extern [^(]*\b(throng_\w+) \(", listing.read_text()))
    assert "throng_world_step" in declared
    for flag, name in ("--dynamic", "libthrong.so"), ("--extern-only", "libthrong.a"):
        symbols = output("nm", flag, "--defined-only", libraries / name)
        assert set(re.findall(r"^\w+ \w (\S+)$", symbols, re.MULTILINE)) == declared


@pytest.mark.parametrize("compiler", [("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11")])
def test_each_header_compiles_alone(prefix, compiler):
    headers = list(prefix.glob("include/throng/*.h"))
    assert len(headers) == len(list(ROOT.glob("engine/include/throng/*.h")))
    strict = "-Wall", "-Wextra", "-pedantic", "-Werror"
    output(*compiler, *strict, "-fsyntax-only", f"-I{prefix}/include", *headers)


@pytest.mark.parametrize(
    ("target", "language"), [("throng", "C"), ("throng_static", "C"), ("throng_static", "CXX")]
)
def test_find_package(prefix, tmp_path, target, language):
    [program], [project] = examples("install.md", "c"), examples("install.md", "cmake")
    source = "circle.c" if language == "C" else "circle.cc"
    project = project.replace("Circle C", f"Circle {language}").replace("circle.c", source)
    (tmp_path / source).write_text(program)
    (tmp_path / "CMakeLists.txt").write_text(project.replace("::throng)", f"::{target})"))
    output("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    output("cmake", "--build", tmp_path)
    assert re.fullmatch(r"[1-9]\d* agents, 0 under way\n", output(tmp_path / "circle"))
    assert is_shared(tmp_path / "circle") == (target == "throng")


@pytest.mark.parametrize(
    ("page", "expected"), [("install.md", "agents, 0 under way"), ("library.md", "2 arrived in")]
)
def test_pkg_config(libraries, tmp_path, page, expected):
    (tmp_path / "circle.c").write_text(examples(page, "c")[0])
    [commands] = [text for text in examples("install.md", "sh") if "pkg-config" in text]
    output("sh", "-ec", commands, cwd=tmp_path, PKG_CONFIG_PATH=libraries / "pkgconfig")
    assert expected in output(tmp_path / "circle", LD_LIBRARY_PATH=libraries)
    assert expected in output(tmp_path / "circle-static")
    assert is_shared(tmp_path / "circle")
    assert not is_shared(tmp_path / "circle-static")


def options_by_command(prefix):
    throng = prefix / "bin/throng"
    commands = re.findall(r"^  ([a-z]+)", output(throng, "--help"), re.MULTILINE)
    assert {"run", "sweep", "report"} < set(commands)
    pattern = re.compile(r"^(?:      |  -., )(--[a-z-]+)", re.MULTILINE)
    return {name: set(pattern.findall(output(throng, name, "--help"))) for name in commands}


def test_the_man_page_has_every_option(prefix):
    path = prefix / "share/man/man1/throng.1"
    page = output("sh", "-c", 'man --warnings --local-file "$0" 2>&1', path, LC_ALL="C")
    assert "warning:" not in page
    sections = dict(re.findall(r"^   ([a-z]+)\n((?:    .*\n|\n)+)", page, re.MULTILINE))
    for command, options in options_by_command(prefix).items():
        assert "--json" in options
        listed = re.findall(r"^ {7}(?:-., )?(--[a-z-]+)", sections[command], re.MULTILINE)
        assert options <= set(listed)


def test_completion(prefix, tmp_path):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _throng "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    file = prefix / "share/bash-completion/completions/throng"

    def complete(*words):
        return set(
            output("bash", "-c", script, file, prefix / "bin/throng", *words, cwd=tmp_path).split()
        )

    (tmp_path / "city.json").touch()
    for command, options in options_by_command(prefix).items():
        assert command in complete("")
        assert {word for word in complete(command, "--") if "benchmark_" not in word} == options
    assert complete("run", "ci") == {"circle", "city.json"}
    assert complete("run", "--agents", "ci") == set()
    assert complete("sweep", "--quick", "str") >= {"strong-scaling"}
    assert complete("compare", "--algorithms", "orca,hrvo-") == {"orca,hrvo-library"}
    assert complete("run", "--backend", "=", "s") == {"simd", "scalar"}


def test_the_deb_names_what_is_linked_and_what_is_loaded(deb):
    depends = output("dpkg-deb", "--field", deb, "Depends")
    for package in "libjansson", "libgomp", "libhdf5", "libplplot", "plplot-driver-cairo":
        assert package in depends
    assert "ffmpeg" in output("dpkg-deb", "--field", deb, "Recommends")
    assert "Inst throng" in output("apt-get", "--simulate", "install", deb)


def test_a_build_without_its_libraries_names_them(tmp_path):
    nowhere = f"-DCMAKE_FIND_ROOT_PATH={tmp_path}", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"
    done = subprocess.run(
        ["cmake", "-S", ROOT, "-B", tmp_path, *nowhere], capture_output=True, text=True, check=False
    )
    assert done.returncode != 0
    for package in "libjansson-dev", "libcsv-dev", "libyaml-dev", "libxxhash-dev":
        assert package in done.stderr
