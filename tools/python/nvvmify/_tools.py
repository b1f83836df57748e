"""What the adapters share."""

import importlib
import re
from types import ModuleType

from ._errors import ToolkitError


def require(module: str, package: str, releases: tuple[str, ...]) -> ModuleType:
    """Imports a tool whose internals an adapter relies on, if it is of a release such as "3.6"."""
    wanted = f"nvvmify's adapter works with {package} {' and '.join(releases)}"
    try:
        tool = importlib.import_module(module)
    except ImportError as error:
        raise ToolkitError(f"{wanted}, which can't be imported: {error}") from error
    version = str(getattr(tool, "__version__", "an unknown version"))
    if ".".join(re.split(r"\D", version)[:2]) not in releases:
        raise ToolkitError(f"{wanted}, and this is {version}; install a supported version")
    return tool
