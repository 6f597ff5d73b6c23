"""Fills in what a log leaves unsaid but its other turns reveal."""

import re
from collections.abc import Sequence
from typing import Any

from gruecam.episode.model import End, Override, Turn

DEATH_BANNER = re.compile(r"\*{2,}\s*you (?:have died|are dead)\W*?\s*\*{2,}", re.IGNORECASE)
VICTORY_BANNER = re.compile(r"\*{2,}\s*you have won\W*?\s*\*{2,}", re.IGNORECASE)

_SEEN_NEXT_TURN = ("location", "location_id", "dark", "inventory", "score")


def completed(turns: Sequence[Turn], end: End | None) -> tuple[Turn, ...]:
    following = [*turns[1:], None]
    return tuple(
        _completed(turn, number, after, end)
        for number, (turn, after) in enumerate(zip(turns, following, strict=False), 1)
    )


def _completed(turn: Turn, number: int, following: Turn | None, end: End | None) -> Turn:
    known: dict[str, Any] = {"turn": number}
    for field in _SEEN_NEXT_TURN:
        if following and getattr(turn, f"{field}_after") is None:
            known[f"{field}_after"] = getattr(following, field)
    score_after = known.get("score_after", turn.score_after)
    if turn.reward is None and turn.score is not None and score_after is not None:
        known["reward"] = score_after - turn.score
    if turn.died is None:
        known["died"] = bool(DEATH_BANNER.search(turn.response))
    if turn.won is None:
        ends_in_victory = following is None and end is not None and end.reason == "victory"
        known["won"] = ends_in_victory or bool(VICTORY_BANNER.search(turn.response))
    if turn.overridden and turn.override is None:
        known["override"] = Override(reason="loop" if turn.tries.get(turn.choice or "") else "other")
    if "puzzle" in turn.intent:
        known["intent"] = {"solve" if name == "puzzle" else name: p for name, p in turn.intent.items()}
    return turn.model_copy(update=known)
