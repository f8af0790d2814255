"""Moves a CPU-second through PettingZoo's usual loop: `coucou.env` against unwrapped Leduc."""

from functools import partial
from random import Random

from pettingzoo.classic.rlcard_envs import leduc_holdem

from benchmarks.solver.timing import medians, timed
from coucou.env import env

EPISODES = 2_000


def rates(rounds):
    """For single deals, whole games and Leduc."""
    runners = (
        partial(_rate, env(episode="deal"), _keep_or_swap, EPISODES),
        partial(_rate, env(episode="game"), _keep_or_swap, EPISODES // 20),
        partial(_rate, leduc_holdem.raw_env(), _unmasked, EPISODES),
    )
    return medians(runners, rounds)


def _rate(environment, legal_actions, episodes):
    environment.reset(seed=1)
    spent, moves = timed(_play_at_random, environment, legal_actions, episodes)
    return moves / spent


def _play_at_random(environment, legal_actions, episodes):
    """Resets and the last steps of terminated agents are timed, but are not moves."""
    choose, moves = Random(1).choice, 0
    for _ in range(episodes):
        environment.reset()
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(choose(legal_actions(observation)))
                moves += 1
    return moves


def _keep_or_swap(_):
    return 0, 1


def _unmasked(observation):
    return observation["action_mask"].nonzero()[0].tolist()
