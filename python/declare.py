"""Writes the module from which cffi knows the library's types and functions.

Usage: declare.py PREPROCESSED_HEADER INCLUDE_FOLDER OUTPUT DEBIAN_PACKAGES
"""

import sys
from pathlib import Path

import cffi


def own_lines(preprocessed: str, folder: str) -> str:
    """Without the system's headers, whose types cffi knows by itself."""
    lines, own = [], False
    for line in preprocessed.splitlines():
        if line.startswith("# "):
            own = folder in line
        elif own:
            lines.append(line)
    return "\n".join(lines)


def main(header: str, folder: str, output: str, packages: str) -> None:
    ffi = cffi.FFI()
    ffi.cdef(own_lines(Path(header).read_text("utf-8"), folder) + "void free(void *);")
    ffi.set_source("throng._declarations", None)
    ffi.emit_python_code(output + ".part")
    code = Path(output + ".part").read_text("utf-8")
    Path(output).write_text(f"{code}\nPACKAGES = {packages!r}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
