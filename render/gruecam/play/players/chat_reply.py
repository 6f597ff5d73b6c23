"""Reads a pick, a reason and probabilities out of what a language model wrote."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

_THINKING = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_MARKUP = re.compile(r"[*`]")
_LEADING_NUMBER = re.compile(r"\W*(?:(?:answer|choice|command|number|option)\W+)*(\d{1,3})\b(?! is)", re.I)
_NEGATION = re.compile(r"\b(?:not|never|avoid|instead|rather)\b|n['’]t\b", re.IGNORECASE)
_ANNOUNCED_NUMBER = re.compile(
    r"(?:\b(?:answer|choice|choose|command|number|option|pick)(?: is)?\W{1,4}|#)(\d{1,3})\b", re.IGNORECASE
)
_PREAMBLE = re.compile(r"^(?:\s*\(.*?\))?[^\w\"“']*(?:(?:because|reason|why)\b\W*)?", re.IGNORECASE)
_JSON_REASON = re.compile(r'"(?:reason\w*|why|because|explanation)" ?: ?"(.*?)(?<!\\)"', re.IGNORECASE)
_SENTENCE = re.compile(r".*?[.!?](?=\s|$)|.*")
# Below this, the model was mostly about to write something other than a number.
LEAST_MASS = 0.5


class Candidate(BaseModel):
    token: str
    logprob: float | None = None


class Token(Candidate):
    top_logprobs: list[Candidate] | None = None


@dataclass(frozen=True)
class Pick:
    command: str
    reason: str
    # Whether it was picked by its number, the only token whose odds mean anything.
    numbered: bool


def spoken(text: str) -> str:
    return " ".join(_MARKUP.sub("", _THINKING.sub("", text)).split())


def pick_in(text: str, commands: Sequence[str]) -> Pick | None:
    """The one command that `text` picks. A reply that names several and settles on none picks nothing."""
    numbered = {str(number): command for number, command in enumerate(commands, 1)}
    if leading := _LEADING_NUMBER.match(text):
        rest = text[leading.end() :]
        # Where the number and the words disagree, the reason belongs to the words.
        named, rest = _opening_command(rest, commands)
        command = named or numbered.get(leading[1])
        return Pick(command, _reason(rest), command == numbered.get(leading[1])) if command else None
    named, rest = _opening_command(text, commands)
    if named:
        return Pick(named, _reason(rest), numbered=False)
    announced = {numbered.get(number) for number in _ANNOUNCED_NUMBER.findall(text)}
    # "in" and "out" are in most sentences, and are commands only when they stand alone.
    mentioned = {
        command
        for command in commands
        if command not in ("in", "out") and re.search(rf"\b{re.escape(command)}\b", text, re.IGNORECASE)
    }
    picked = announced or mentioned
    if len(picked) == 1 and not _NEGATION.search(text) and (command := picked.pop()):
        return Pick(command, _reason(text), numbered=False)
    return None


def probabilities_in(tokens: Sequence[Token], commands: Sequence[str], picked: str) -> dict[str, float]:
    """Each command's share of the odds at the token where the model wrote its number."""
    thinking = [index for index, token in enumerate(tokens) if "</think>" in token.token]
    answer = tokens[thinking[-1] + 1 :] if thinking else tokens
    numbered = {str(number): command for number, command in enumerate(commands, 1)}
    token = next((token for token in answer if token.token.strip().isdigit()), None)
    if token is None or numbered.get(token.token.strip()) != picked:
        return {}
    odds = dict.fromkeys(commands, 0.0)
    for candidate in token.top_logprobs or ():
        command = numbered.get(candidate.token.strip())
        if command and candidate.logprob is not None and candidate.logprob <= 1e-3:
            odds[command] += math.exp(candidate.logprob)
    total = sum(odds.values())
    if total < LEAST_MASS or not odds[picked]:
        return {}
    return {command: round(share / total, 4) for command, share in odds.items()}


def _opening_command(text: str, commands: Sequence[str]) -> tuple[str | None, str]:
    for command in sorted(commands, key=len, reverse=True):
        if match := re.match(rf"\W*{re.escape(command)}(?=\s*(?:$|[^\w\s]|because\b))", text, re.IGNORECASE):
            return command, text[match.end() :]
    if phrase := re.match(r"\W*(\w[\w ]{0,40}), because\b", text):
        words = set(phrase[1].lower().split())
        abridged = [command for command in commands if words <= set(command.split())]
        if len(abridged) == 1:
            return abridged[0], text[phrase.end(1) :]
    return None, text


def _reason(text: str) -> str:
    if field := _JSON_REASON.search(text):
        text = field[1].replace('\\"', '"')
    sentence = _SENTENCE.findall(_PREAMBLE.sub("", text))[0]
    return str(sentence[:1].upper() + sentence[1:])
