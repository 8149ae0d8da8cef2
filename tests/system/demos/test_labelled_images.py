"""The ctypes demo, on cubes whose boxes and depths can be worked out from the camera."""
import itertools
import json
import os
import struct
import subprocess
import sys
import unittest
from pathlib import Path

from harness import REPOSITORY, CommandTest

WIDTH, HEIGHT = 320, 240


def transform(matrix, point):
    return [sum(matrix[4 * column + row] * point[column] for column in range(4)) for row in range(4)]


def depth_of_cube(label, x, y):
    """Where the ray through a pixel's centre enters the unit cube, by the slab method."""
    view, projection = label["view"], label["projection"]
    ray = [(2 * (x + 0.5) / WIDTH - 1) / projection[0], (1 - 2 * (y + 0.5) / HEIGHT) / projection[5], -1]
    along = lambda axis, vector: sum(view[4 * axis + row] * vector[row] for row in range(3))
    return max(min((side + along(axis, view[12:])) / along(axis, ray) for side in (-0.5, 0.5)) for axis in range(3))


@unittest.skipUnless(os.environ.get("STRATA_LIBRARY"), "STRATA_LIBRARY does not name libstrata.so")
class LabelledImages(CommandTest):
    def generate(self, *arguments):
        return subprocess.run([sys.executable, REPOSITORY / "demo/labelled_images.py", os.environ["STRATA_LIBRARY"],
                               *arguments], env={**os.environ, "DISPLAY": ""}, capture_output=True, text=True, timeout=300)

    def test_boxes_depths_and_colours_are_those_of_the_cube(self):
        model = json.loads((REPOSITORY / "demo/robot.gltf").read_text())  # Its meshes are unit cubes.
        del model["animations"]
        model["nodes"] = [{"name": "Outer", "mesh": 0, "children": [1]}, {"name": "Inner", "mesh": 1, "scale": [0.5] * 3}]
        done = self.generate(self.write("cubes.gltf", json.dumps(model)), "out", "2")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(sorted(os.listdir("out")), [f"000{n}.{kind}" for n in "01" for kind in ("json", "pfm", "png")])
        labels = [json.loads(Path(f"out/000{n}.json").read_text()) for n in "01"]
        self.assertNotEqual(labels[0]["view"], labels[1]["view"])

        for n, label in enumerate(labels):
            corners = [transform(label["projection"], transform(label["view"], [*corner, 1]))
                       for corner in itertools.product((-0.5, 0.5), repeat=3)]
            xs, ys = zip(*(((1 + x / w) * WIDTH / 2, (1 - y / w) * HEIGHT / 2) for x, y, _, w in corners))
            self.assertEqual(list(label["boxes"]), ["cubes/Outer"])
            box = label["boxes"]["cubes/Outer"]
            # A sharp corner can pass between the centres of pixels.
            self.assert_close(box, (min(xs), min(ys), max(xs), max(ys)), 2)
            self.assert_close(self.picture(f"out/000{n}.png").convert("RGB").getbbox(), box, 2)

            kind, size, scale, data = Path(f"out/000{n}.pfm").read_bytes().split(b"\n", 3)
            self.assertEqual((kind, size, float(scale)), (b"Pf", b"320 240", -1))
            depths = struct.unpack(f"<{WIDTH * HEIGHT}f", data)
            places = (160, 120), (140, 100), (185, 150)
            self.assert_close([depths[(HEIGHT - 1 - y) * WIDTH + x] for x, y in places],  # PFM's rows run upward.
                              [depth_of_cube(label, x, y) for x, y in places], 2e-3)
            self.assertEqual(depths[0], 0)

    def test_a_missing_model_is_named_and_nothing_is_written(self):
        done = self.generate("missing.glb", "out")
        self.assertEqual(done.returncode, 1)
        self.assertIn("missing.glb", done.stderr)
        self.assertEqual(os.listdir(), [])
