"""Films an agent playing a text adventure. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gruecam.api import film, frame, load, moments, thumbnail, video
    from gruecam.errors import GruecamError, GruecamWarning

# Each name is imported on first use, so that the command line starts at once.
_HOMES = {
    "api": ("film", "frame", "load", "moments", "thumbnail", "video"),
    "errors": ("GruecamError", "GruecamWarning"),
}
__all__ = ["GruecamError", "GruecamWarning", "film", "frame", "load", "moments", "thumbnail", "video"]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"gruecam.{module}"), name)
    raise AttributeError(f"module 'gruecam' has no attribute {name!r}")
