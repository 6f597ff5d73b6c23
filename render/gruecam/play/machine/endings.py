"""Deaths, wins and the end of a game, as stories announce them."""

import re

_BANNER = re.compile(r"^[ \t]*\*{2,}[ \t]*(\w[^*\n]*)\*{2,}[ \t]*$", re.MULTILINE)
_DEATH = re.compile(r"\b(?:died?|dead|death|killed|slain|perished|drowned|eaten)\b", re.IGNORECASE)
_VICTORY = re.compile(
    r"\b(?:won|win|victor(?:y|ious)|triumph\w*|succeeded|congratulations)\b(?!['’])", re.IGNORECASE
)
_LAST_QUESTION = re.compile(
    r"\brestart\b.*\b(?:restore|quit)\b|\brestore\b.*\brestart\b", re.IGNORECASE | re.DOTALL
)
_QUESTION_LENGTH = 300


def announces_death(text: str) -> bool:
    return "**" in text and any(_DEATH.search(banner) for banner in _BANNER.findall(text))


def announces_victory(text: str) -> bool:
    return any(_VICTORY.search(banner) for banner in _BANNER.findall(text))


def offers_restart(text: str) -> bool:
    return bool(_LAST_QUESTION.search(text[-_QUESTION_LENGTH:]))
