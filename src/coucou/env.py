"""Coucou as a PettingZoo AEC environment, running the same engine as a real table."""

from random import Random
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from coucou.chance import shuffled
from coucou.game import engine
from coucou.game.cards import Rank
from coucou.game.engine import State
from coucou.game.errors import CoucouError, IllegalMove, quoted
from coucou.game.events import Move
from coucou.game.rules import Rules
from coucou.game.single_deal import for_single_deals
from coucou.game.variants import find_variant, with_house_rules
from coucou.game.view import View

try:
    from gymnasium.spaces import Box, Discrete
    from pettingzoo import AECEnv
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "coucou.env needs the extra 'pettingzoo':"
        " in Coucou's source folder, run: pip install '.[pettingzoo]'",
        name=missing.name,
    ) from missing

__all__ = ["env"]

Observation = NDArray[np.float32]

_MOVES = (Move.KEEP, Move.SWAP)
_LETTERS = "ksr-"
_CARD_SLOTS = 4
_RANKS = len(Rank)


def env(
    rules: str = "coucou",
    players: int = 5,
    episode: Literal["deal", "game"] = "deal",
    *,
    render_mode: Literal["ansi", "human"] | None = None,
    **house_rules: str | int | bool,
) -> "CoucouEnv":
    """Actions are 0 to keep and 1 to swap. Any other keyword is a house rule.

    An episode is one deal, with a reward of -1 for paying, or a game, whose winners share 1.
    """
    if type(players) is not int:
        raise CoucouError(f"players must be a whole number, not {quoted(players)}")
    if episode not in ("deal", "game"):
        raise CoucouError(f"episode must be 'deal' or 'game', not {quoted(episode)}")
    if render_mode not in (None, "ansi", "human"):
        raise CoucouError(f"render_mode must be 'ansi' or 'human', not {quoted(render_mode)}")
    chosen = with_house_rules(find_variant(rules), house_rules)
    if episode == "deal":
        chosen = for_single_deals(chosen, players)
    chosen.check_players(players)
    return CoucouEnv(chosen, players, whole_game=episode == "game", render_mode=render_mode)


class CoucouEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """`player_N` has seat N. In a single deal that is also its position: the dealer is last."""

    _state: State

    def __init__(
        self, rules: Rules, players: int, *, whole_game: bool, render_mode: str | None
    ) -> None:
        self.metadata = {
            "name": "coucou_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        shape = (_observation_size(players),)
        self.observation_spaces = {agent: Box(0, 1, shape, np.float32) for agent in self._seats}
        self.action_spaces = {agent: Discrete(len(_MOVES)) for agent in self._seats}
        self._rules = rules
        self._whole_game = whole_game
        self._random = Random()
        self.reset()

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._went_out_in: dict[int, State] = {}
        players = len(self.agents)
        dealer = self._random.randrange(players) if self._whole_game else players - 1
        self._deal(engine.start(self._rules, players, dealer))
        self._select_agent()

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise IllegalMove("the episode is over: call reset()")
        if self.terminations[self.agent_selection]:
            self._retire(action)
        elif action not in (0, 1):
            raise CoucouError(f"an action is 0 (keep) or 1 (swap), not {quoted(action)}")
        else:
            self._state, _ = engine.play(self._state, _MOVES[bool(action)])
            if self._state.turn is None:
                self._settle()
            if self.render_mode == "human":
                self.render()
        self._select_agent()

    def view(self, agent: str) -> View:
        """What `observe` encodes, in the form that bots take."""
        seat = self._seats[agent]
        return engine.view(self._went_out_in.get(seat, self._state), seat)

    def observe(self, agent: str) -> Observation:
        return _encode(self.view(agent))

    def render(self) -> str | None:
        """What a watcher knows: no card is shown."""
        if self.render_mode is None:
            return None
        view = self.view(self.agent_selection)
        text = f"order {view.order}, chips {self._state.chips}, history {view.history!r}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self, state: State) -> None:
        self._state, _ = engine.deal(state, shuffled(state, self._random))

    def _settle(self) -> None:
        state = self._state
        assert state.deal and state.deal.showdown
        losers = state.deal.showdown.losers
        if not self._whole_game:
            self._end_episode(losers, reward=-1.0)
        elif state.won:
            self._end_episode(state.won.winners, reward=1 / len(state.won.winners))
        else:
            for seat in losers:
                if state.chips[seat] == 0:
                    self._went_out_in[seat] = state
                    self.terminations[self.possible_agents[seat]] = True
            self._deal(state)

    def _end_episode(self, seats: tuple[int, ...], reward: float) -> None:
        self.terminations = dict.fromkeys(self.agents, True)
        for seat in seats:
            self.rewards[self.possible_agents[seat]] = reward
        self._accumulate_rewards()

    def _retire(self, action: int | None) -> None:
        if action is not None:
            raise IllegalMove(f"{self.agent_selection} has terminated, so its action must be None")
        self._was_dead_step(None)

    def _select_agent(self) -> None:
        """Those who have terminated come first, to collect their rewards."""
        for agent, terminated in self.terminations.items():
            if terminated:
                self.agent_selection = agent
                return
        if self._state.turn:
            self.agent_selection = self.possible_agents[self._state.turn.seat]


def _observation_size(players: int) -> int:
    return _CARD_SLOTS * _RANKS + players * (len(_LETTERS) + 2)


def _encode(view: View) -> Observation:
    """Four one-hot cards, then by position: where the seat is, the chips and the history."""
    players = len(view.chips)
    observation = np.zeros(_observation_size(players), np.float32)
    discards = sorted(view.discards, key=lambda card: -card.rank)
    for slot, card in enumerate((view.card, view.gave, *discards)):
        if card is not None:
            observation[slot * _RANKS + card.rank - 1] = 1
    start = _CARD_SLOTS * _RANKS
    observation[start + view.position] = 1
    for index, seat in enumerate(view.order, start + players):
        observation[index] = view.chips[seat] / view.rules.chips
    start += 2 * players
    for position, letter in enumerate(view.history):
        observation[start + position * len(_LETTERS) + _LETTERS.index(letter)] = 1
    return observation
