"""All that the notebooks use, for one import. So a cell that has that import can be run alone."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # the workbook's folder

from katas.doubles import FakeKeyboard, NullInputs, SpyGame, SpyInputs, frames_at
from notebooks import animation, charts
from notebooks.comparing import beside
from notebooks.jumper import Jumper, true_path
from notebooks.keyboards import ForgetfulKeyboard, ReadOnceInputs, WatchedInputs
from notebooks.simulation import (
    SIXTIETH_MS,
    ball_positions,
    frame_table,
    game_time,
    in_seconds,
    my_loop,
    noisy_frames,
    play,
    play_at_speeds,
    steady_frames,
    updates_so_far,
)
from solutions.full_loop import GameLoop
from solutions.k01_run_until_stopped.game_loop import GameLoop as Kata1Loop
from solutions.k02_draw_after_update.game_loop import GameLoop as Kata2Loop
from solutions.k03_pass_input_to_update.game_loop import GameLoop as Kata3Loop
from solutions.k04_catch_up_on_lag.game_loop import GameLoop as Kata4Loop
from solutions.k05_stale_previous_time.game_loop import GameLoop as Kata5Loop
from solutions.k06_explicit_polling.game_loop import GameLoop as Kata6Loop
from solutions.k07_carry_leftover_lag.game_loop import GameLoop as Kata7Loop
from solutions.k08_exact_sixty.game_loop import GameLoop as Kata8Loop
from solutions.k09_survive_a_stall.game_loop import GameLoop as Kata9Loop
from solutions.k10_draw_between_updates.game_loop import GameLoop as Kata10Loop
from solutions.k11_one_press_one_jump.game_loop import GameLoop as Kata11Loop
from solutions.k12_pace_the_frames.game_loop import GameLoop as Kata12Loop
from solutions.k13_steady_under_jitter.game_loop import GameLoop as Kata13Loop
