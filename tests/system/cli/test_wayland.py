"""The viewer under Weston, with no X server in its reach. Weston's own screen is a window on Xvfb, since its headless
back end has no keyboard or pointer. The model is a red square on a desktop of blue."""

import os
import subprocess
import unittest
from pathlib import Path

import fixtures
from desktop import PATIENCE_SECONDS, WindowTest, area_of, centre, width
from harness import STRATA

SCREENSHOTS = os.environ.get("STRATA_WAYLAND_SCREENSHOTS")
SCREEN = 900, 600
SETTINGS = """
[core]
idle-time=0
[shell]
background-color=0xff0000ff
panel-position=none
startup-animation=none
[input-method]
path=
"""


def red(picture):
    """The compass has a paler red."""
    return area_of(picture.point(lambda value: value if value in (0, 255) else 128), "R")


@unittest.skipUnless(SCREENSHOTS, "tools/try wayland runs these")
class Wayland(WindowTest):
    def launch(self, command, environment):
        for log in "stdout", "stderr":
            Path(log).unlink(missing_ok=True)  # Weston keeps writing to its own.
        with open("stdout", "w") as out, open("stderr", "w") as errors:
            self.program = subprocess.Popen(list(map(str, command)), env=environment, stdout=out, stderr=errors)
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.terminate)

    def view(self, *options, scale=1):
        """Opens a window of 400 by 240 units, and gives the box of the square once it shows."""
        session = {**self.environment, "XDG_RUNTIME_DIR": os.getcwd()}
        weston = ["weston", "--backend=x11-backend.so", "--use-pixman", "--socket=trial", f"--scale={scale}"]
        weston += [f"--config={Path(self.write('weston.ini', SETTINGS)).resolve()}"]
        self.launch([*weston, f"--width={SCREEN[0] // scale}", f"--height={SCREEN[1] // scale}"], session)
        self.see("the desktop", lambda picture: area_of(picture, "B"))
        self.xdotool("mousemove", 0, 0, "search", "--onlyvisible", "--class", "weston", "windowfocus")

        session |= {"DISPLAY": "", "WAYLAND_DISPLAY": "trial", "XDG_SESSION_TYPE": "wayland", "WAYLAND_DEBUG": "client"}
        viewer = [STRATA, self.write("model.gltf", fixtures.square(name="Square")), "--size", "400x240", "--samples", 1]
        self.launch([*viewer, "--azimuth", 0, "--elevation", 0, "--margin", 0.25, *options], session)
        return self.see_square("the model", lambda box: abs(width(box) - scale * 120) <= 2)

    def see_square(self, what, condition):
        picture = self.see(what, lambda picture: red(picture) and condition(red(picture)))
        picture.save(Path(SCREENSHOTS, f"{self._testMethodName}.png"))
        return red(picture)

    def test_the_model_shows_and_follows_the_pointer_and_the_keys(self):
        first = self.view()
        self.drag(centre(first), 100, 0)
        self.see_square("the square from aside", lambda box: width(box) < 0.9 * width(first))
        self.press("Return")
        self.see_square("the first view", lambda box: box == first)
        self.press("ctrl+q")
        self.assertEqual(self.program.wait(PATIENCE_SECONDS), 0)

    def test_on_a_screen_of_twice_the_scale_it_has_every_pixel_and_a_click_lands(self):
        left, top, _, _ = self.view(scale=2)
        self.assertIn("set_buffer_scale(2)", Path("stderr").read_text())
        self.xdotool("mousemove", left - 20, top - 20)  # GLFW 3.4 does not say where the pointer enters.
        self.click((left + 4, top + 4))
        self.wait("the selection", lambda: "selected Square" in Path("stdout").read_text())

    def test_it_fills_the_screen_and_comes_back(self):
        first = self.view()
        self.press("F11")
        self.see_square("half the screen's height", lambda box: abs(width(box) - SCREEN[1] / 2) <= 2)
        self.press("F11")
        self.see_square("the first size", lambda box: width(box) == width(first))

    def test_the_desktop_does_not_show_through_a_transparent_background(self):
        left, top, _, _ = self.view("--background", "transparent")
        self.assertEqual(self.screen().getpixel((left - 20, top + 20)), (0, 0, 0))

    def test_colours_are_not_encoded_twice(self):
        left, top, _, _ = self.view("--background", "#406080")
        self.assertEqual(self.screen().getpixel((left - 20, top + 20)), (0x40, 0x60, 0x80))

    def test_it_draws_with_opengl_es(self):
        self.view("--gl", "es")

    @unittest.skipIf(os.environ.get("STRATA_OLD_GLFW"), "GLFW 3.3 cannot set an app id")
    def test_its_app_id_is_the_name_of_its_desktop_file(self):
        self.view()
        self.assertIn('set_app_id("strata")', Path("stderr").read_text())
