"""Reads an episode from a file."""

from pathlib import Path

from gruecam.episode.complete import completed
from gruecam.episode.json_lines import json_lines
from gruecam.episode.limits import MAX_MEGABYTES
from gruecam.episode.model import Episode, Run
from gruecam.episode.records import read_records
from gruecam.errors import file_error
from gruecam.text_files import read_text


def read_episode(path: Path | str) -> Episode:
    path = Path(path)
    records = read_records(json_lines(read_text(path, MAX_MEGABYTES), path), path)
    if not records.turns:
        raise file_error(path, "holds no turns")
    return Episode(records.run or Run(), completed(records.turns, records.end), records.end, path)
