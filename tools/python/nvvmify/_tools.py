"""What the adapters share."""

import importlib
import re

from ._errors import ToolkitError


def require(module: str, package: str, releases: tuple[str, ...]) -> None:
    """Refuses a tool whose internals an adapter relies on, unless it is of one of `releases`."""
    wanted = f"nvvmify's adapter works with {package} {' and '.join(releases)}"
    try:
        tool = importlib.import_module(module)
    except ImportError as error:
        raise ToolkitError(f"{wanted}, which can't be imported: {error}") from error
    version = str(getattr(tool, "__version__", "an unknown version"))
    if ".".join(re.split(r"\D", version)[:2]) not in releases:
        raise ToolkitError(f"{wanted}, and this is {version}; install a supported version")
