"""Fills in what a log leaves unsaid but its other turns reveal."""

import re
from collections.abc import Sequence
from typing import Any

from gruecam.episode.model import End, Override, Turn

DEATH_BANNER = re.compile(r"\*\*\s*you (?:have died|are dead)\W{0,20}?\*\*", re.IGNORECASE)
VICTORY_BANNER = re.compile(r"\*\*\s*you have won\W{0,20}?\*\*", re.IGNORECASE)

_BEFORE_AND_AFTER = [
    (field, f"{field}_after") for field in ("location", "location_id", "dark", "inventory", "score")
]


def completed(turns: Sequence[Turn], end: End | None) -> tuple[Turn, ...]:
    neighbours = zip(turns, [None, *turns], [*turns[1:], None], strict=False)
    return tuple(
        _completed(turn, number, previous, following, end)
        for number, (turn, previous, following) in enumerate(neighbours, 1)
    )


def intent_name(logged: str) -> str:
    name = logged.lower()
    return "solve" if name == "puzzle" else name


def _completed(
    turn: Turn, number: int, previous: Turn | None, following: Turn | None, end: End | None
) -> Turn:
    known: dict[str, Any] = {"turn": number}
    for before, after in _BEFORE_AND_AFTER:
        if following and getattr(turn, after) is None:
            known[after] = getattr(following, before)
        if previous and getattr(turn, before) is None:
            known[before] = getattr(previous, after)
    score, score_after = known.get("score", turn.score), known.get("score_after", turn.score_after)
    if turn.reward is None and score is not None and score_after is not None:
        known["reward"] = score_after - score
    if turn.died is None:
        known["died"] = bool(DEATH_BANNER.search(turn.response))
    if turn.won is None:
        ends_in_victory = following is None and end is not None and end.reason == "victory"
        known["won"] = ends_in_victory or bool(VICTORY_BANNER.search(turn.response))
    if turn.overridden and turn.override is None:
        known["override"] = Override(reason="loop" if turn.tries.get(turn.choice or "") else "other")
    if turn.intent:
        known["intent"] = {intent_name(name): share for name, share in turn.intent.items()}
    return turn.model_copy(update=known)
