"""Valid actions: gruecam against Jericho's `get_valid_actions`, along Jericho's walkthroughs.

    python benchmarks/valid_actions.py SUITE/zork1.z5 [MORE...] [--timed 40] [--misses]

SUITE is `jericho-game-suite` of github.com/BYU-PCCL/z-machine-games. Jericho's side needs spaCy's
`en_core_web_sm` on the import path (conda-forge: spacy-model-en_core_web_sm); `--timed 0` does without.

A walkthrough move counts as offered if, played in Jericho, some offered command leaves the same objects,
attributes, watched bytes and score, by Jericho's own reckoning. Moves that change none of those, or only what
passing a turn changes, are not counted. Both sides are timed in CPU time on the same evenly spaced states.
"""

import argparse
import importlib.util
import time
from pathlib import Path
from statistics import mean

import numpy as np
from jericho import FrotzEnv, ZObject

from gruecam.play.machine import Game, find_story

OBJECT = np.dtype(ZObject)


def world(env: FrotzEnv) -> tuple[object, ...]:
    """What Jericho's state hash covers, without the order of siblings."""
    objects = np.frombuffer(env.get_world_objects(clean=True), OBJECT)
    return (
        objects["parent"].tobytes(),
        objects["_attr"].tobytes(),
        env._get_special_ram().tobytes(),
        env.get_score(),
    )


def effect(env: FrotzEnv, state: tuple, command: str) -> tuple[object, ...]:
    env.set_state(state)
    env.step(command)
    return world(env)


def timed(function, *args, **kwargs):
    start = time.process_time()
    result = function(*args, **kwargs)
    return result, time.process_time() - start


def compare(path: Path, timed_states: int, most_states: int | None, show_misses: bool) -> None:
    env = FrotzEnv(str(path))
    env.reset()
    moves = env.get_walkthrough()
    game = Game(find_story(path), 1)
    _, study_time = timed(game.valid_actions)
    if timed_states:
        env.get_valid_actions(use_parallel=False)  # Loads spaCy.

    def spread(count: int) -> set[int]:
        return {index * len(moves) // count for index in range(count)}

    to_time = spread(timed_states)
    to_check = spread(most_states or len(moves))
    ours, theirs, offered, theirs_offered, sizes = [], [], [], [], []
    for index, move in enumerate(moves):
        state = env.get_state()
        if index in to_check or index in to_time:
            idle = [world(env), effect(env, state, "look"), effect(env, state, "inventory")]
            wanted = effect(env, state, move)
            game.adopt(state)
            actions, seconds = timed(game.valid_actions)
            commands = [action.command for action in actions]
            sizes.append(len(commands))
            if wanted not in idle:
                offered.append(any(effect(env, state, command) == wanted for command in commands))
                if show_misses and not offered[-1]:
                    print(f"  {index}: {move!r} -> {game.peek(move).text[:90]!r}")
            if index in to_time:
                env.set_state(state)
                commands, their_seconds = timed(env.get_valid_actions, use_parallel=False)
                ours.append(seconds)
                theirs.append(their_seconds)
                if wanted not in idle:
                    theirs_offered.append(any(effect(env, state, command) == wanted for command in commands))
        env.set_state(state)
        env.step(move)

    line = f"{path.stem:14} offered {sum(offered)}/{len(offered)} = {mean(offered or [0]):.1%}"
    line += f", {mean(sizes):.0f} options a state, first call {study_time:.2f} s"
    if ours:
        line += (
            f"; on {len(ours)} states {1000 * mean(ours):.1f} ms against {1000 * mean(theirs):.0f} ms"
            f" = {sum(theirs) / sum(ours):.0f}x, Jericho offered {sum(theirs_offered)}/{len(theirs_offered)}"
        )
    print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stories", nargs="+", type=Path)
    parser.add_argument("--timed", type=int, default=40, help="states on which to time both sides")
    parser.add_argument("--states", type=int, help="states on which to check the next move (default: all)")
    parser.add_argument("--misses", action="store_true", help="list the moves that were not offered")
    options = parser.parse_args()
    # Without its model, Jericho would try to download one.
    if options.timed and not importlib.util.find_spec("en_core_web_sm"):
        parser.error("en_core_web_sm cannot be imported; install it, or pass --timed 0")
    for path in options.stories:
        compare(path, options.timed, options.states, options.misses)


if __name__ == "__main__":
    main()
