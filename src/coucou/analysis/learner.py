"""How the exact solver moves a strategy towards an equilibrium."""

import numpy as np

from coucou.analysis.multisets import Floats
from coucou.analysis.sweep import KEEP, REACH, SWAP

_FIRST_STEP = 100.0
_LONGER = 1.3
_SHORTER = 0.6
_NOISE = 1e-12


class Learner:
    """Optimistic gradient play, in which each situation has a step length of its own.

    The gradient is what a swap saves, given that the situation has come up. A step grows while
    one move stays better, so that a move which is barely better does not win at a crawl, and
    shrinks when the better move changes. Optimism, a look one step further, damps the cycles
    around a mixed equilibrium.
    """

    def __init__(self, must_swap: Floats, may_choose: Floats) -> None:
        self.may_choose = may_choose
        self.swap = must_swap.astype(float)
        self._memory = np.array([self.swap, np.full_like(self.swap, _FIRST_STEP), 0 * self.swap])

    def improve(self, context: int, rows: slice, stakes: Floats) -> bool:
        """Returns whether the strategy there is still on the move."""
        swap = self.swap[context, rows]
        centre, step, last_saved = self._memory[:, context, rows]
        saved = (stakes[KEEP] - stakes[SWAP]) / (stakes[REACH] + np.finfo(float).tiny)
        saved *= self.may_choose[context, rows] * (np.abs(saved) > _NOISE)
        can_gain = saved * ((saved > 0) - swap) > 0
        agreement = saved * last_saved
        step[can_gain & (agreement > 0)] *= _LONGER
        step[agreement < 0] *= _SHORTER
        last_saved[:] = saved
        move = step * saved
        centre[:] = (centre + move).clip(0, 1)
        before = swap.copy()
        swap[:] = (centre + move).clip(0, 1)
        return bool((can_gain | (swap != before)).any())
