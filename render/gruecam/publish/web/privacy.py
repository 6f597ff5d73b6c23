"""Pages get published, so they name files without saying where those lie on the author's machine."""

import os
import re
from pathlib import Path

# A folder's name may hold anything, but a slash after a space or an opening quote starts another path.
_FOLDERS = re.compile(r"""(?<![^\s"'(\[=:])(?:~?/|[A-Za-z]:\\)(?:[^/\\\n]*[^/\\\s"'][/\\])+""")
_URL = re.compile(r"(\bhttps?://\S+)")


def public_path(path: Path) -> str:
    """`path` from the working folder if it lies within it, or else only its name."""
    here, whole = Path.cwd(), Path(os.path.abspath(path))  # noqa: PTH100 (links must keep their names)
    # Seen from / or /home, a relative path would tell as much as the whole one.
    if whole.is_relative_to(here) and here not in Path.home().parents:
        return whole.relative_to(here).as_posix()
    return path.name


def without_folders(text: str) -> str:
    """`text` with each absolute path in it cut down to its last part."""
    parts = _URL.split(text)
    parts[::2] = [_FOLDERS.sub("", part) for part in parts[::2]]
    return "".join(parts)
