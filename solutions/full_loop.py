"""The finished loop. To take it home, copy the one file that this imports."""

from solutions.k14_pause_and_slow_motion.game_loop import Game, GameLoop, Inputs, Lag, Pacer, Timer

__all__ = ["Game", "GameLoop", "Inputs", "Lag", "Pacer", "Timer"]
