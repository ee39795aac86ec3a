"""What users keep from a release: pickles, and policies that rely on observations and action numbers."""

import hashlib
import json
import pickle
from pathlib import Path

import pytest

from support import load

RELEASED = Path(__file__).parent / "released"
DIGESTS = json.loads((RELEASED / "observations.json").read_text())


def digest_of_observations(name):
    """Covers the actions' names, and each seat's observation and mask at three points of a match."""
    game, digest = load(name), hashlib.sha256()
    digest.update(" ".join(map(game.action_name, range(game.action_count))).encode())
    for steps in (0, 4, 25):
        match = game.play(*["random"] * len(game.players), seed=1, max_steps=steps)
        for player in game.players:
            observation, mask = match.observe(player)
            digest.update(repr((observation.dtype.name, observation.tolist(), mask.tolist())).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", DIGESTS)
def test_a_trained_policy_sees_what_it_always_did(name):
    assert digest_of_observations(name) == DIGESTS[name]


def test_a_stored_pickle_opens():
    match = pickle.loads((RELEASED / "match.pickle").read_bytes())
    assert (match.game.title, match.game.params, match.seed) == ("Lane", {"bonus": 3}, 5)
    assert match.history == [{"r": "RIGHT", "g": "LEFT"}, {"r": None, "g": "LEFT"}]
    assert match.winners == ["g"] and match["pos"] == {"r": (0, 1), "g": (0, 3)}
