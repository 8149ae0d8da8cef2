"""strata.exe, the demos and the zip, under tools/with_wine."""

import itertools
import json
import os
import re
import subprocess
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import fixtures
import test_view
from harness import CommandTest

BUILD = Path(os.environ["STRATA_BIN"]).parent
SMALL = ("--size", 32, "--samples", 1)


def endless():
    model = fixtures.cube()
    model.slide(0, "Ages", (1, 0, 0), 1e6)
    return model


class Command(CommandTest):
    def test_names_in_any_script_are_read_written_and_printed(self):
        model = self.write("Möbel/椅子 🪑.gltf", fixtures.square())
        self.strata("render", model.replace("/", "\\"), "-o", "Bilder\\{model}.png", *SMALL, "--azimuth", 0)
        self.assertEqual(self.picture("Bilder/椅子 🪑.png").getpixel((16, 16)), (255, 0, 0, 255))
        self.strata("info", "нет.gltf", status=1, says=["нет.gltf"])

    def test_a_picture_passes_through_a_pipe_unchanged(self):
        self.strata("render", self.write("a.gltf", fixtures.showcase()), "-o", "a.png", *SMALL)
        self.assertEqual(self.strata("render", "a.gltf", "-o", "-", *SMALL).stdout, Path("a.png").read_bytes())

    def test_a_save_replaces_the_old_file_and_leaves_no_draft(self):
        self.write("b.glb", "old")
        self.strata("convert", self.write("a.gltf", fixtures.cube()), "-o", "b.glb")
        self.assertEqual(self.files(), ["a.gltf", "b.glb"])
        self.assertEqual(Path("b.glb").read_bytes()[:4], b"glTF")

    def test_outputs_whose_names_windows_does_not_tell_apart_are_refused(self):
        model = self.write("a.gltf", fixtures.cube())
        for names in (
            ("--save-cameras", "NEW\\\u00c4.PNG"),
            ("--coco", "new/ä.png. "),
            ("--coco", "b.json", "--save-cameras", "B.json"),
        ):
            self.strata("render", model, "-o", "new/ä.png", *names, *SMALL, status=1, says=["written twice"])
        spaced = self.write("A .gltf", fixtures.cube())
        self.strata("render", model, spaced, "-o", "{model}", "--format", "png", status=2, says=["would both write"])
        self.assertEqual(self.files(), [spaced, model])

    def test_a_path_may_be_longer_than_260_letters(self):
        """The folders are shorter, since Wine cannot say where one of over 260 lies."""
        deep = "/".join(["ä" * 100] * 2)
        model = self.write(f"{deep}/{'m' * 100}.gltf", fixtures.cube())
        self.strata("render", model, "-o", model.upper(), "--format", "png", status=1, says=["is the model"])
        cameras = f"{deep}/new/{'c' * 100}.json"
        self.strata("render", deep, "-o", deep + "/out/{frame}.png", "--views", 1, "--save-cameras", cameras, *SMALL)
        self.assertEqual(json.loads(Path(cameras).read_text())["frames"][0]["file_path"], "../out/0000.png")
        self.strata("render", model, "-o", "{frame}.png", "--cameras", cameras, *SMALL)
        self.assertEqual(self.files(), ["0000.png", model, cameras, f"{deep}/out/0000.png"])

    def test_a_device_is_written_to_directly(self):
        self.strata("render", self.write("a.gltf", fixtures.cube()), "-o", "a.png", "--coco", "NUL", *SMALL)
        self.assertEqual(self.files(), ["a.gltf", "a.png"])

    def test_a_batch_outlasts_a_bad_model_and_a_timeout(self):
        self.write("in/a.gltf", endless())
        self.write("in/b.gltf", "broken")
        self.write("in/c.gltf", fixtures.showcase())
        options = ("-o", "{model}/{frame}.png", "--fps", 1, "--timeout", 10, "--jobs", 2, *SMALL)
        self.strata("render", "in/*.gltf", *options, status=1, says=["a.gltf: timed out", "b.gltf", "1 done"])
        self.assertEqual(sorted(os.listdir("c")), ["0000.png", "0001.png"])

    def test_the_zip_needs_only_windows_own_libraries_and_its_demos_draw(self):
        (package,) = BUILD.glob("*.zip")
        with zipfile.ZipFile(package) as archive:
            archive.extractall()
        os.chdir(f"{package.stem}/bin")
        programs = ("strata.exe", "strata.dll", "three_triangles.exe")
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *programs], text=True)
        needed = {line.split()[-1].lower() for line in headers.splitlines() if "DLL Name" in line}
        own = {"advapi32", "dwrite", "gdi32", "kernel32", "msvcrt", "opengl32", "shell32", "strata", "user32"}
        self.assertLessEqual(needed, {f"{name}.dll" for name in own})
        # Windows unwinds the stack, for longjmp too, by a table of each function's range. No two may overlap.
        table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", "strata.dll"], text=True)
        ranges = re.findall(r"(?m)^ \w{16}:\t(\w{16}) (\w{16}) \w{16}$", table)
        self.assertGreater(len(ranges), 1000)
        self.assertEqual(sum(end > start for (_, end), (start, _) in itertools.pairwise(ranges)), 0)
        subprocess.run(["wine", "three_triangles.exe", "-o", "out.png"], check=True)
        colours = {colour[:3] for _, colour in self.picture("out.png").getcolors(1 << 16)}
        self.assertLessEqual({(255, 0, 0), (0, 0, 255)}, colours)


class Video(CommandTest):
    def setUp(self):
        super().setUp()
        os.mkdir("my tools")
        source = Path(__file__).with_name("ffmpeg_stand_in.c")
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", "-municode", source, "-o", "my tools/ffmpeg.exe"], check=True)
        self.enterContext(mock.patch.dict(os.environ, WINEPATH="Z:" + os.path.abspath("my tools").replace("/", "\\")))

    def test_ffmpeg_gets_its_arguments_whole_and_each_frame_unchanged(self):
        turn = ("render", self.write("a.gltf", fixtures.showcase()), "--turntable", "--frames", 2, *SMALL)
        self.strata(*turn, "-o", "{frame}.png")
        self.strata(*turn, "-o", "Filme & 映画/a.mp4")
        text, frames = Path("Filme & 映画/a.mp4").read_bytes().split(b"\n\n", 1)
        self.assertEqual(frames, self.picture("0000.png").tobytes() + self.picture("0001.png").tobytes())
        arguments = text.decode().split("\n")
        self.assertEqual(arguments[arguments.index("-video_size") + 1], "32x32")
        self.assertEqual(arguments[-1], f"file:Z:{os.getcwd()}/Filme & 映画/.strata-0.part")

    def test_an_ffmpeg_in_the_working_folder_is_not_run(self):
        os.rename("my tools/ffmpeg.exe", "ffmpeg.exe")
        model = self.write("a.gltf", fixtures.cube())
        self.strata(
            "render", model, "-o", "a.mp4", "--turntable", "--frames", 2, *SMALL, status=1, says=["not on the PATH"]
        )

    def test_a_video_that_times_out_leaves_no_draft(self):
        model = self.write("a.gltf", endless())
        self.strata(
            "render", model, "-o", "out/a.mp4", "--fps", 1, "--timeout", 8, *SMALL, status=1, says=["timed out"]
        )
        self.assertEqual([*Path().glob("out/*")], [])


class Viewer(test_view.Viewer):
    """All of the viewer's tests, on the display that Wine has."""

    @classmethod
    def setUpClass(cls):
        cls.display = os.environ["STRATA_WINE_DISPLAY"]
        cls.environment = {**os.environ, "DISPLAY": cls.display}

    def test_a_click_lands_where_the_pointer_is_after_the_window_has_moved_under_it(self):
        self.xdotool("mousemove", 300, 200)
        self.view(fixtures.square(scale=[0.1, 0.1, 0.1]), "--eye", "0,0,4", "--target", "0,0,0", "--fovy", 45)
        self.xdotool("click", 1)
        self.wait("the square's path", lambda: "selected" in Path("stdout").read_text())

    @unittest.skip("Windows always has a display")
    def test_with_no_display_it_says_what_to_do(self):
        pass
