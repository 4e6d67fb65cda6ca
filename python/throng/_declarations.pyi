# The build writes this module from the C headers and the command's help.
from typing import Any

ffi: Any
PACKAGES: str
# Of each command: each option, and whether it takes a value.
OPTIONS: dict[str, dict[str, bool]]
