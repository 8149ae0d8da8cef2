"""The zip as a user gets it: unpacked outside the checkout, and run under tools/with_wine."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

import fixtures
from harness import REPOSITORY, CommandTest
from PIL import ImageChops, ImageStat

MODELS = REPOSITORY.parent / "shared/conformance/models"
COMPILER = "x86_64-w64-mingw32-gcc-posix"


class Zip(CommandTest):
    @classmethod
    def setUpClass(cls):
        (package,) = Path(os.environ["STRATA_BIN"]).parent.glob("*.zip")
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()), "Meine Programme 程序")
        with zipfile.ZipFile(package) as archive:
            archive.extractall(folder)
        cls.root = folder / package.stem

    def wine(self, program, *arguments, folder=None):
        done = subprocess.run(["wine", program, *map(str, arguments)], capture_output=True, cwd=folder, check=False)
        self.assertEqual((done.returncode, done.stderr.decode()), (0, ""))
        return done.stdout

    def command(self, *arguments):
        return self.wine(self.root / "bin/strata.exe", *arguments)

    def drawn(self, path):
        picture = self.picture(path)
        area = picture.width * picture.height
        self.assertLess(max(picture.getcolors(area))[0], 0.99 * area, "the picture is all but blank")
        return picture.convert("RGB")

    def difference(self, a, b):
        """The mean of the channel that differs most, from 0 to 255."""
        return max(ImageStat.Stat(ImageChops.difference(self.drawn(a), self.drawn(b))).mean)

    def test_each_demo_draws_something_and_complains_of_nothing(self):
        demos = sorted(source.stem for source in REPOSITORY.glob("demo/*.c"))
        self.assertIn("three_triangles", demos)
        for demo in demos:
            with self.subTest(demo):
                self.wine(f"{demo}.exe", "-o", os.path.abspath(f"{demo}.png"), folder=self.root / "bin")
                self.drawn(f"{demo}.png")

    def test_a_program_reads_draco_through_the_dll_and_through_the_static_library(self):
        self.command("convert", self.write("a.gltf", fixtures.cube()), "-o", "draco.glb", "--compress", "draco", "-q")
        self.assertIn(b"KHR_draco_mesh_compression", Path("draco.glb").read_bytes())
        source = Path(__file__).with_name("draw_model.c")
        os.symlink(self.root, "sdk")
        environment = {**os.environ, "PKG_CONFIG_LIBDIR": "sdk/lib/pkgconfig"}
        flags = subprocess.check_output(["pkg-config", "--static", "--cflags", "--libs", "strata"], env=environment)
        subprocess.run([COMPILER, source, "-static", *shlex.split(flags.decode()), "-o", "static.exe"], check=True)
        subprocess.run([COMPILER, source, "-Isdk/include", "-Lsdk/lib", "-lstrata", "-o", "sdk/bin/a.exe"], check=True)
        self.assertIn(b"strata.dll", Path("sdk/bin/a.exe").read_bytes())
        self.wine("static.exe", "draco.glb", "static.png")
        self.wine("sdk/bin/a.exe", "draco.glb", "shared.png")
        self.assertEqual(self.drawn("static.png").getpixel((64, 64)), self.drawn("shared.png").getpixel((64, 64)))
        red, green, blue = self.drawn("static.png").getpixel((64, 64))
        self.assertTrue(red > 200 and green < 60 and blue < 60)

    def test_a_caption_finds_the_systems_fonts_for_each_script(self):
        """A missing character is the same box, whichever it is."""
        model = self.write("a.gltf", fixtures.square())
        for first, second in "AB", "ДЖ", "椅子":
            for letter in first, second:
                self.command("render", model, "-o", f"{letter}.png", "--size", 128, "--caption", letter, "-q")
            self.assertGreater(self.difference(f"{first}.png", f"{second}.png"), 0)

    @unittest.skipUnless(MODELS.is_dir(), "it needs the models in ../shared")
    def test_real_models_are_described_converted_and_drawn_in_a_batch(self):
        for name in "CesiumMan", "CesiumManDraco":
            shutil.copytree(MODELS / name, f"Модели/{name}")
        (plain,) = Path("Модели/CesiumMan").glob("*.gl*")
        draco = Path("Модели/CesiumManDraco/CesiumMan.gltf")
        self.command("convert", draco, "-o", "Модели\\変換.glb", "--compress", "meshopt", "-q")
        counts = {json.loads(self.command("info", path, "--json"))["triangles"] for path in (plain, "Модели/変換.glb")}
        self.assertEqual(len(counts), 1)
        self.command("render", "Модели", "-o", "{path}.png", "--size", 128, "--jobs", 2, "--timeout", 300, "-q")
        for other in draco, Path("Модели/変換.glb"):
            self.assertLess(self.difference(plain.with_suffix(".png"), other.with_suffix(".png")), 1)
