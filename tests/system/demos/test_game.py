"""Plays the game in a real window."""
import os

from desktop import WindowTest

GREEN, GOLD, DIM = (51, 204, 102), (255, 204, 0), (51, 59, 77)
BAR_END, FIRST_PIP, SECOND_PIP = (222, 28), (28, 54), (52, 54)


class Game(WindowTest):
    def see_hud(self, what, *colours):
        self.see(what, lambda picture: all(abs(got - wanted) <= 2
                                           for place, colour in zip((BAR_END, FIRST_PIP, SECOND_PIP), colours)
                                           for got, wanted in zip(picture.getpixel(place), colour)))

    def test_a_coin_scores_the_clock_runs_and_a_restart_brings_both_back(self):
        self.start(f"{os.environ['STRATA_BIN']}/game", title="Collect the coins")
        for key in ("Right", "d"):  # The second round scores only if the robot and the coin are back.
            self.see_hud("a full bar and no score", GREEN, DIM, DIM)
            self.xdotool("keydown", key)
            self.see_hud("a shorter bar and one coin", DIM, GOLD, DIM)
            self.xdotool("keyup", key)
            self.press("r")
        self.see_hud("a full bar and no score", GREEN, DIM, DIM)
