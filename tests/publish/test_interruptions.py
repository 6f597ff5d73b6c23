import os
import signal
import subprocess

import psutil
import pytest

from support.posts import BATCH, QUICK, QUICK_ARGUMENTS, game, keys, listed, quick_batch, wait_for


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda n: n.name)
def test_a_stopped_batch_leaves_no_child_and_is_picked_up_where_it_stopped(tmp_path, number):
    short, long, out = game(tmp_path / "short.jsonl"), game(tmp_path / "long.jsonl", 900), tmp_path / "posts"
    command = [*BATCH, short, long, "--for", "youtube", "--from", "1", "-o", out, "-j2", *QUICK_ARGUMENTS]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as run:
        wait_for(lambda: listed(out) or run.poll() is not None)
        children = psutil.Process(run.pid).children(recursive=True)
        assert len(children) >= 4, "two workers, one of which has two of its own"
        # A terminal sends Ctrl-C to the whole group, and `kill` signals one process.
        (os.killpg if number == signal.SIGINT else os.kill)(run.pid, number)
        assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode
    wait_for(lambda: not any(map(is_running, children)), 5)
    assert not (out / "long").exists()
    assert number == signal.SIGKILL or not list(out.glob(".gruecam-*"))

    rest = quick_batch([short, game(long)], out, platforms="youtube", first=1, **QUICK)
    assert (keys(rest.kept), keys(rest.made)) == (["short/youtube"], ["long/youtube"])
    assert not list(out.glob(".gruecam-*"))
