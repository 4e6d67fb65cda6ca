"""Writes the module from which cffi knows the library's types and functions.
It also lists the command's options.

Usage: declare.py PREPROCESSED_HEADER INCLUDE_FOLDER OUTPUT DEBIAN_PACKAGES COMMAND
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import cffi

COMMANDS = ("run", "compare", "plan", "sweep", "report")


def own_lines(preprocessed: str, folder: str) -> str:
    """Without the system's headers, whose types cffi knows by itself."""
    lines, own = [], False
    for line in preprocessed.splitlines():
        if line.startswith("# "):
            own = folder in line
        elif own:
            lines.append(line)
    return "\n".join(lines)


def options_of(program: str, command: str) -> dict[str, bool]:
    """Each option, and whether it takes a value."""
    text = subprocess.check_output(
        [program, command, "--help"], env={**os.environ, "THRONG_MPI": "0"}, text=True
    )
    found = re.findall(r"^ {3,}--([a-z-]+)(=?)", text, re.MULTILINE)
    return {name: bool(equals) for name, equals in found}


def main(header: str, folder: str, output: str, packages: str, program: str) -> None:
    ffi = cffi.FFI()
    ffi.cdef(own_lines(Path(header).read_text("utf-8"), folder) + "void free(void *);")
    ffi.set_source("throng._declarations", None)
    ffi.emit_python_code(output + ".part")
    code = Path(output + ".part").read_text("utf-8")
    options = {command: options_of(program, command) for command in COMMANDS}
    Path(output).write_text(f"{code}\nPACKAGES = {packages!r}\nOPTIONS = {options!r}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
