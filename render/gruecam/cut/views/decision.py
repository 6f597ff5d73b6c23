"""The options, the verdict on them, and what came of the one not taken."""

from typing import NamedTuple

from gruecam.cut import wording
from gruecam.cut.cut import Cut
from gruecam.cut.instant import Instant
from gruecam.cut.timeline import Scene
from gruecam.episode.model import RunnerUp, Turn
from gruecam.phrases import Phrases, percent, signed
from gruecam.plain_text import one_line

MOST_OPTIONS = 6
SURE = 0.7
LEANING = 0.4
FADE_SECONDS = 0.2
SHORT_NOTE = 46


class Option(NamedTuple):
    action: str
    share: float | None
    tone: str | None
    played: bool


class DecisionView(NamedTuple):
    verdict: str
    tone: str
    detail: str = ""
    intent: str | None = None
    options: tuple[Option, ...] = ()
    option_count: int = 0
    race: float = 1
    """How far the bars have run."""
    ticked: bool = False
    """Whether the played option may be told from the others."""
    danger: float | None = None
    note: str = ""
    note_icon: str = "reasoning"
    edge_strength: float = 0
    note_lines: int = 0
    """Lines to keep free for the note, so that the bars do not move when it appears."""


class AsideView(NamedTuple):
    action: str
    response: str
    outcome: str
    tone: str
    icon: str | None
    strength: float


def decision_view(cut: Cut, now: Instant) -> DecisionView:
    say = cut.say
    if now.lapse is not None:
        return DecisionView(say("fast_forward"), "muted", note=_skipped(cut, now.scene), note_icon="skip")
    if now.turn == 0:
        return DecisionView(say("starting"), "muted", note=wording.billing(cut.episode, say), note_icon="end")
    turn, beats = cut.turn(now.turn), now.beats
    hesitates = now.turn in cut.hesitations
    count = len(turn.probabilities)
    if now.decided:
        verdict, tone, detail = _verdict(turn, hesitates, say)
    else:
        verdict, tone, detail = say("weighing"), "muted", say("options", n=count) if count else ""
    ticked = now.clock >= beats.typed
    departure = wording.departure(turn, say)
    note = departure or one_line(turn.reasoning or "")
    options = _options(turn, hesitates, tone if now.decided else None)
    if not options and not note and ticked:
        options = (Option(one_line(turn.action), None, None, True),)
    return DecisionView(
        verdict,
        tone,
        detail,
        turn.main_intent if now.decided else None,
        options,
        count,
        now.since(0, beats.verdict),
        ticked,
        turn.danger,
        note if now.decided else "",
        "override" if departure else "reasoning",
        now.since(beats.verdict, FADE_SECONDS) if hesitates or departure else 0,
        2 if departure or len(note) > SHORT_NOTE else int(bool(note)),
    )


def _verdict(turn: Turn, hesitates: bool, say: Phrases) -> tuple[str, str, str]:
    shares = [share for _, share in turn.ranked[:2]]
    if turn.override or turn.decided_by:
        verdict = "overruled" if turn.choice and turn.choice != turn.action else "covered"
        return say(verdict), "override", say("by", who=wording.decider(turn, say))
    if hesitates:
        return say("torn"), "accent", say("against", first=percent(shares[0]), second=percent(shares[1]))
    if len(shares) == 1:
        return say("only_move"), "confidence", ""
    if turn.confidence is None and not shares:
        return say("thinking" if turn.reasoning else "chosen"), "text", ""
    level = shares[0] if turn.confidence is None else turn.confidence
    detail = "" if turn.confidence is None else say("confident", share=percent(turn.confidence))
    verdict = "sure" if level >= SURE else "leaning" if level >= LEANING else "unsure"
    return say(verdict), "text" if verdict == "unsure" else "confidence", detail


def _options(turn: Turn, hesitates: bool, tone: str | None) -> tuple[Option, ...]:
    options = []
    for rank, (action, share) in enumerate(turn.ranked):
        played = action == turn.action
        if tone is None:
            own_tone = None
        elif played and tone == "override":
            own_tone = tone
        elif hesitates:
            own_tone = "accent" if rank < 2 else None
        else:
            own_tone = "confidence" if played else None
        if rank < MOST_OPTIONS or played:
            options.append(Option(one_line(action), share, own_tone, played))
    return tuple(options)


def _skipped(cut: Cut, scene: Scene) -> str:
    say, turns = cut.say, cut.episode.turns[scene.since : scene.turn]
    points = sum(turn.reward or 0 for turn in turns)
    rooms = sum(scene.since < room.found <= scene.turn for room in cut.atlas.rooms.values())
    deaths = sum(bool(turn.died) for turn in turns)
    counts = (("turns", len(turns)), ("points", points), ("new_rooms", rooms), ("deaths", deaths))
    return " · ".join(say(key, n=count, points=signed(count)) for key, count in counts if count)


def aside_view(cut: Cut, now: Instant) -> AsideView | None:
    """The road not taken, once the response has been read."""
    other = cut.turn(now.turn).runner_up if now.clock > now.beats.aside and now.beats.feinted else None
    if other is None:
        return None
    strength = now.since(now.beats.aside, FADE_SECONDS)
    return AsideView(one_line(other.action), one_line(other.response), *_outcome(other, cut.say), strength)


def _outcome(other: RunnerUp, say: Phrases) -> tuple[str, str, str | None]:
    if other.died:
        return say("would_die"), "danger", "death"
    if other.won:
        return say("would_win"), "points", "victory"
    if other.reward:
        return (
            say("would_score", points=signed(other.reward)),
            "points" if other.reward > 0 else "danger",
            None,
        )
    return say("road_not_taken"), "muted", None
