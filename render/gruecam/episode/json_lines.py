"""One JSON object per line, as harnesses write them and as people save them."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json

from gruecam.episode.limits import MAX_LINE
from gruecam.errors import GruecamWarning, file_error

_FILLED_LINE = re.compile(r"\S.*")


class Line(NamedTuple):
    number: int
    fields: dict[str, Any]
    """With keys in lower case, and without nulls."""


def json_lines(text: str, path: Path) -> Iterator[Line]:
    """Every whole record. A last line that was cut off is dropped with a warning."""
    # A crash can leave a tail of zero bytes where the last write should have gone.
    last = len(text.rstrip("\0 \t\n"))
    number, counted, found = 1, 0, False
    for match in _FILLED_LINE.finditer(text, 0, last):
        number += text.count("\n", counted, match.start())
        counted = match.end()
        if match.end() - match.start() > MAX_LINE:
            raise file_error(path, f"longer than the limit of {MAX_LINE:,} characters a line", number)
        try:
            fields = from_json(match[0])
        except ValueError as error:
            if found and match.end() == last and str(error).startswith("EOF"):
                message = f"{path}, line {number}: this last line is cut off; every whole turn is kept"
                warnings.warn(message, GruecamWarning, stacklevel=2)
                return
            raise file_error(path, _cause(match[0], error), number) from error
        if not isinstance(fields, dict):
            raise file_error(path, "each line must be one JSON object, in { }", number)
        found = True
        known = {key.lower(): value for key, value in fields.items() if value is not None}
        yield Line(number, known)


def _cause(line: str, error: ValueError) -> str:
    if line.strip() in ("{", "["):
        return "this JSON is spread over several lines; write one object a line, as `jq -c` does"
    if str(error).startswith("EOF"):
        return "this line stops before its JSON is complete"
    if str(error).startswith("recursion"):
        return "values are nested more than 200 deep"
    return f"not valid JSON: {str(error).replace('line 1 ', '')}"
