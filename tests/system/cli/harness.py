"""Runs the command, which the environment variable STRATA names, in a new folder for each test."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

STRATA = os.path.abspath(os.environ["STRATA"])
REPOSITORY = Path(__file__).resolve().parents[3]
# Unset, WAYLAND_DISPLAY would mean the usual socket of the session that runs the tests.
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, path, content):
        """`content` is a model from fixtures.py, text or bytes."""
        content = content.text() if hasattr(content, "text") else content
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self):
        return sorted(str(path) for path in Path().rglob("*") if path.is_file())

    def strata(self, *arguments, status=0, says=(), input=b""):
        done = subprocess.run([STRATA, *map(str, arguments)], input=input, capture_output=True, timeout=120,
                              env={**os.environ, **NO_DISPLAY})
        done.messages = done.stderr.decode()
        self.assertEqual(done.returncode, status, done.messages)
        for words in says:
            self.assertIn(words, done.messages)
        return done

    def text(self, *arguments, **expected):
        return self.strata(*arguments, **expected).stdout.decode()

    def json_lines(self, *arguments, **expected):
        return [json.loads(line) for line in self.text(*arguments, "--json", **expected).split("\n")[:-1]]

    def json(self, *arguments, **expected):
        (answer,) = self.json_lines(*arguments, **expected)
        return answer

    def picture(self, path):
        with Image.open(path) as picture:
            return picture.convert("RGBA")

    def render(self, model, *arguments, **expected):
        """64 pixels square, unless the arguments say otherwise."""
        self.strata("render", self.write("model.gltf", model), "-o", "out.png", "--size", 64, *arguments, **expected)
        return self.picture("out.png")

    def outline(self, model, *arguments):
        """The box of the pixels that the model covers: left, top, right, bottom."""
        return self.render(model, "--background", "transparent", *arguments).getchannel("A").getbbox()

    def assert_close(self, got, wanted, tolerance=1e-5):
        self.assertEqual(len(got), len(wanted))
        self.assertTrue(all(abs(a - b) <= tolerance for a, b in zip(got, wanted)), f"{got} is not {wanted}")
