# The build writes this module from the C headers.
from typing import Any

ffi: Any
PACKAGES: str
