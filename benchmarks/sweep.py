"""Plays random valid actions in every story of a folder, to find crashes, hangs and unknown status.

    python benchmarks/sweep.py SUITE [--turns 50] [--seed 1] [--limit 600]

SUITE is a folder of stories, such as `jericho-game-suite` of github.com/BYU-PCCL/z-machine-games. Each story
runs in a process of its own. Where Jericho has bindings, its walkthrough is also played in Jericho, and at
each state our room and score, which are found without them, are compared with Jericho's.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

FIELDS = ("room_id", "room", "dark", "score", "moves", "inventory")


def play(path: Path, turns: int, seed: int) -> dict:
    from gruecam.play.machine import Game, find_story

    game = Game(find_story(path), seed)
    chooser = random.Random(seed)
    known = set()
    start = time.process_time()
    for _ in range(turns):
        if game.done:
            game.restart(seed)
        action = chooser.choice(game.valid_actions())
        outcome = game.step(action.command)
        assert outcome == action.outcome, f"{action.command!r} did not do what its probe did"
        known |= {field for field in FIELDS if getattr(outcome.status, field) is not None}
    result = {"known": sorted(known), "ms": round(1000 * (time.process_time() - start) / max(turns, 1))}
    return result | (compare_with_bindings(game) if game.walkthrough else {})


def compare_with_bindings(game) -> dict:
    from jericho import FrotzEnv

    env = FrotzEnv(str(game.story.path))
    env.reset()
    rooms, scores = [], []
    for move in env.get_walkthrough()[:-1]:
        env.step(move)
        game.adopt(env.get_state())
        status = game.status
        if status.room_id is not None:
            # Jericho's location is whatever holds the player, which may be a bed or a boat.
            holders = [game.parent(env.player_obj_num)]
            while holders[-1] and len(holders) < 10:
                holders.append(game.parent(holders[-1]))
            rooms.append(status.room_id in holders)
        if status.score is not None:
            scores.append(status.score == env.get_score())
    return {
        "same": {name: [sum(same), len(same)] for name, same in (("room", rooms), ("score", scores)) if same}
    }


def isolated(path: Path, options: argparse.Namespace) -> dict:
    command = [sys.executable, __file__, path, "--turns", str(options.turns), "--seed", str(options.seed)]
    with TemporaryDirectory() as folder:
        child = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (options.limit, options.limit)),
        )
        if child.returncode:
            return {"failure": f"exit {child.returncode}: {child.stderr.strip()[-300:]}"}
        if strays := [stray.name for stray in Path(folder).iterdir()]:
            return {"failure": f"left {strays}"}
    # Jericho's own interpreter rings the terminal's bell.
    return json.loads(child.stdout.strip("\a"))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suite", type=lambda name: Path(name).absolute())
    parser.add_argument("--turns", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=int, default=600, help="CPU seconds after which a story has hung")
    options = parser.parse_args()
    if options.suite.is_file():
        print(json.dumps(play(options.suite, options.turns, options.seed)))
        return

    results = []
    for path in sorted(options.suite.glob("*.z[3458]")):
        results.append(result := isolated(path, options))
        if "failure" in result:
            print(f"{path.name:18} FAILED {result['failure']}", flush=True)
        else:
            unknown = ", ".join(field for field in FIELDS if field not in result["known"]) or "-"
            same = ", ".join(
                f"{name} {hits}/{total}" for name, (hits, total) in result.get("same", {}).items()
            )
            print(
                f"{path.name:18} {result['ms']:5} ms a turn; as Jericho: {same}; unknown: {unknown}",
                flush=True,
            )
    failures = sum("failure" in result for result in results)
    print(f"{len(results)} stories, {failures} failed")
    for field in FIELDS:
        print(f"{field} is known in {sum(field in result.get('known', ()) for result in results)}")
    for name in ("room", "score"):
        counts = [result["same"][name] for result in results if name in result.get("same", ())]
        hits, total = sum(hits for hits, _ in counts), sum(total for _, total in counts)
        print(f"{name} is Jericho's in {hits} of {total} walkthrough states")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
