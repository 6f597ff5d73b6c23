"""Reads where the player is, and with what, from a story's memory."""

import re
from collections.abc import Callable

from gruecam.play.machine.image import Memory
from gruecam.play.machine.records import Status
from gruecam.play.machine.study import Study

_DARKNESS = re.compile(
    r"pitch[ -](?:black|dark)|too dark to see|(?:total|complete|utter)(?:ly)? dark"
    r"|^darkness$|can't see a thing",
    re.IGNORECASE | re.MULTILINE,
)
# Darkness replaces a room's description, so it is told early; a mention further on is of somewhere else.
_DARKNESS_WITHIN = 60


def player_in(study: Study, memory: Memory) -> int | None:
    gauges = study.gauges
    holders = [study.image.variable(memory, number) for number in gauges.player]
    if gauges.first_player in holders or not holders:
        return gauges.first_player
    likeliest = max(holders, key=holders.count)
    return likeliest if likeliest in study.objects.ids else gauges.first_player


def room_in(study: Study, memory: Memory, player: int | None) -> int | None:
    image, gauges = study.image, study.gauges
    if gauges.location is not None and not image.is_inform:
        room = image.variable(memory, gauges.location)
        return room if room in study.objects.ids else None
    above = study.objects.ancestors(memory, player or 0)
    return next((thing for thing in reversed(above) if thing != gauges.room_holder), None)


def score_in(study: Study, memory: Memory) -> int | None:
    if study.gauges.score is None:
        return None
    score = study.image.variable(memory, study.gauges.score)
    return score - 0x10000 if score >= 0x8000 else score


def read_status(
    study: Study, memory: Memory, fields: tuple[str, ...], look: Callable[[], str | None]
) -> Status:
    """`fields` are the status line's; `look` describes the room, where the story would take that command."""
    image, gauges, names = study.image, study.gauges, study.objects.names
    player = player_in(study, memory)
    room = room_in(study, memory, player)
    name = names.get(room or 0) or None

    dark: bool | None
    if image.is_inform and gauges.location is not None and room:
        # Without light, Inform's location is an object that stands for darkness.
        location = image.variable(memory, gauges.location)
        dark = location != room and location not in study.objects.ancestors(memory, player or 0)
    else:
        view = look()
        dark = None if view is None else bool(_DARKNESS.search(view[:_DARKNESS_WITHIN]))
    if gauges.status_names_room and fields and not dark and not (name and name in fields[0]):
        name = fields[0]

    held = None
    if player:
        held = tuple([thing for thing in study.objects.children(memory, player) if names[thing]])
    return Status(
        room_id=room,
        room=name,
        dark=dark,
        score=score_in(study, memory),
        moves=None if gauges.moves is None else image.variable(memory, gauges.moves),
        inventory=None if held is None else tuple([names[thing] for thing in held]),
        held=held,
    )
