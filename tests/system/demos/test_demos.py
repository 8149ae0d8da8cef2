"""Every demo draws a picture with no display."""
import os
import subprocess

from harness import REPOSITORY, CommandTest


class Demos(CommandTest):
    def test_each_demo_draws_something_and_complains_of_nothing(self):
        demos = sorted(source.stem for source in REPOSITORY.glob("demo/*.c"))
        self.assertIn("three_triangles", demos)
        for demo in demos:
            with self.subTest(demo):
                done = subprocess.run([f"{os.environ['STRATA_BIN']}/{demo}", "-o", f"{demo}.png"], timeout=120,
                                      env={**os.environ, "DISPLAY": "", "WAYLAND_DISPLAY": ""}, capture_output=True, text=True)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                picture = self.picture(f"{demo}.png")
                area = picture.width * picture.height
                commonest, _ = max(picture.getcolors(area))
                self.assertLess(commonest, 0.99 * area, "the picture is all but blank")
