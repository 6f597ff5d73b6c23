"""The scout's score, rooms and CPU time, beside the random player's.

    python benchmarks/scout.py [STORY...] [--seeds 5] [--steps 300] [--players scout,random]

A STORY is a file or a name, as for `gruecam play`. A player is random, scout or one of the scout's styles.
Figures are means over seeds 1 to N. Rooms are those stood in, told apart by id.
"""

import argparse
from statistics import mean
from time import process_time

from gruecam.play.loop import turns
from gruecam.play.machine import Game, find_story
from gruecam.play.players.random import RandomPlayer
from gruecam.play.scout import Scout


def play(story, name, seed, steps):
    started = process_time()
    game = Game(story, seed)
    style = "balanced" if name == "scout" else name
    played = list(turns(game, RandomPlayer() if name == "random" else Scout(game, seed, style), steps))
    rooms = {room for turn in played for room in (turn.location_id, turn.location_id_after)} - {None}
    return {
        "score": played[-1].score_after,
        "rooms": len(rooms),
        "turns": len(played),
        "deaths": sum(bool(turn.died) for turn in played),
        "wins": bool(played[-1].won),
        "CPU s": process_time() - started,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stories", nargs="*", default=[None])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--players", default="scout,random")
    chosen = parser.parse_args()
    for story in map(find_story, chosen.stories):
        for name in chosen.players.split(","):
            games = [play(story, name, seed, chosen.steps) for seed in range(1, chosen.seeds + 1)]
            known = [key for key in games[0] if all(game[key] is not None for game in games)]
            means = "  ".join(f"{key} {mean(game[key] for game in games):.1f}" for key in known)
            scores = " ".join(str(game["score"]) for game in games)
            print(f"{story.path.name:<18}{name:<10}{means}  (scores {scores})", flush=True)


if __name__ == "__main__":
    main()
