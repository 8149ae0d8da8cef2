"""What an output may replace, what it holds, and what an interrupted save leaves."""

import json
import math
import os
import signal
import subprocess
from pathlib import Path

import fixtures
from harness import STRATA, CommandTest
from PIL import Image

SMALL = ["--size", 16]


def naming(*uris):
    """A square whose material uses the first image, and no other."""
    model = fixtures.square(fixtures.WHITE)
    for uri in uris:
        model.add("images", {"uri": uri})
    texture = model.add("textures", {"source": 0})
    model.doc["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": texture}
    return model


class Inputs(CommandTest):
    def paint(self, *names):
        for name in names:
            Image.new("RGB", (2, 2), "red").save(name)

    def refused(self, *arguments, says, status=1):
        """The run fails, and every file that was there is as it was."""
        before = {name: Path(name).read_bytes() for name in self.files()}
        self.strata(*arguments, *SMALL, status=status, says=says)
        self.assertEqual({name: Path(name).read_bytes() for name in before}, before)

    def test_no_name_for_a_texture_gets_a_picture_onto_it(self):
        self.paint("chair.png", "unused.png")
        self.write("chair.gltf", naming("chair.png", "unused.png"))
        os.symlink("chair.png", "soft.png")
        os.link("chair.png", "hard.png")
        for output in ("chair.png", "unused.png", "soft.png", "hard.png", "new/../chair.png", Path.cwd() / "chair.png"):
            for command in ("render", "bench"):
                with self.subTest(output=output, command=command):
                    self.refused(command, "chair.gltf", "-o", output, says=["a part of the model chair.gltf"])

    def test_the_model_its_buffers_and_the_files_of_options_are_spared(self):
        model = fixtures.square()
        text = model.text("data.bin").replace(
            '"uri": "data.bin"}', '"uri": "data.bin"}, {"byteLength": 1, "uri": "spare.bin"}'
        )
        self.write("list.txt", self.write("a.gltf", text))
        self.write("data.bin", model.blob)
        self.write("spare.bin", "x")
        self.write("sky.hdr", fixtures.panorama(lambda _: fixtures.WHITE))
        for output in self.files():
            with self.subTest(output):
                arguments = ["--files-from", "list.txt", "--env", "sky.hdr", "--format", "png", "-o", output]
                self.refused("render", *arguments, says=[f"{output} is not written"])

    def test_a_sequence_is_refused_before_its_first_frame(self):
        self.paint("0002.png")
        self.write("a.gltf", naming("0002.png"))
        self.refused("render", "a.gltf", "-o", "{frame}.png", "--turntable", "--frames", 3, says=["0002.png"])
        self.assertEqual(self.files(), ["0002.png", "a.gltf"])

    def test_a_batch_spares_the_textures_of_earlier_and_later_models(self):
        self.paint("a.png", "c.png")
        self.write("a.gltf", fixtures.cube())
        self.write("b.gltf", naming("a.png", "c.png"))
        self.write("c.gltf", fixtures.cube())
        for options in ([], ["--jobs", 3], ["--skip-existing"]):
            with self.subTest(options):
                Path("b.png").unlink(missing_ok=True)
                self.refused("render", ".", "-o", "{model}.png", *options, says=["1 done", "2 failed", "b.gltf"])

    def test_a_model_that_fails_to_load_keeps_its_textures(self):
        self.paint("a.png")
        self.write("a.gltf", fixtures.cube())
        unknown = naming("a.png").use("ACME_magic")
        unknown.doc["extensionsRequired"] = ["ACME_magic"]
        for name, model in {
            "b.gltf": unknown,
            "c.gltf": naming("lost.png", "a.png"),
            "in/d.gltf": naming("../a.png"),
        }.items():
            with self.subTest(name):
                self.refused(
                    "render", "a.gltf", self.write(name, model), "-o", "{model}.png", says=["a.png is not written"]
                )

    def test_a_picture_does_not_become_a_texture_that_was_missing(self):
        models = [self.write("a.gltf", fixtures.cube()), self.write("b.gltf", naming("a.png"))]
        self.refused("render", *models, "-o", "{model}.png", says=["a missing part of the model b.gltf", "2 failed"])
        self.refused("render", "b.gltf", "-o", "a.png", "--allow-missing", says=["a.png is not written"])
        self.assertEqual(self.files(), models)

    def test_a_texture_is_no_finished_picture_to_skip(self):
        self.paint("a.png")
        self.write("a.gltf", naming("a.png"))
        self.refused("render", "a.gltf", "-o", "a.png", "--skip-existing", says=["a.png is not written"])

    def test_an_old_picture_is_replaced(self):
        models = [self.write(name, fixtures.cube()) for name in ("a.gltf", "b.gltf", "./a.gltf")]
        self.paint("a.png")
        self.strata("render", *models, "-o", "{model}.png", *SMALL, says=["2 done"])
        self.assertEqual(self.picture("a.png").size, (16, 16))

    def test_two_outputs_do_not_meet_through_a_link(self):
        models = [self.write(name, fixtures.cube()) for name in ("a.gltf", "b.gltf")]
        os.symlink("a.png", "b.png")
        os.symlink("0000.png", "0002.png")
        self.refused("render", *models, "-o", "{model}.png", status=2, says=["both write"])
        self.refused("render", *models, "-o", "{model}/../x.png", status=2, says=["both write"])
        self.refused("render", "a.gltf", "-o", "{frame}.png", "--turntable", says=["frames 0 and 2"])
        self.assertEqual(self.files(), models)

    def test_no_later_frame_replaces_another_models(self):
        models = [self.write(name, fixtures.cube()) for name in ("a.gltf", "b.gltf")]
        for jobs in (1, 2):
            os.mkdir(str(jobs))
            os.symlink("a0001.png", f"{jobs}/b0002.png")
            self.strata(
                "render",
                *models,
                "-o",
                f"{jobs}/{{model}}{{frame}}.png",
                "--turntable",
                "--frames",
                3,
                *SMALL,
                "--jobs",
                jobs,
                status=1,
                says=["would both write", "1 done", "1 failed"],
            )
            self.assertEqual(len(list(Path(str(jobs)).glob("?0000.png"))), 1)


class Pictures(CommandTest):
    def test_a_picture_holds_no_path(self):
        model = Path(self.write("secret/secret.gltf", fixtures.cube())).resolve()
        forms = {
            "a.png": [],
            "a.jpg": [],
            "a.webp": ["--turntable"],
            "b.png": ["--pass", "depth"],
            "a.pfm": ["--pass", "depth"],
        }
        for name, options in forms.items():
            self.strata("render", model, "-o", model.parent / name, *SMALL, *options)
            self.assertNotIn(b"secret", (model.parent / name).read_bytes())
        for name, keys in {"a.png": [], "b.png": ["depth_scale"]}.items():
            with Image.open(model.parent / name) as picture:
                self.assertEqual(list(picture.text), keys)

    def test_the_folders_of_an_output_are_made(self):
        for command in ("render", "bench"):
            self.strata(command, self.write("a.gltf", fixtures.cube()), "-o", f"{command}/deep/a.png", *SMALL)
        self.assertEqual(self.files(), ["a.gltf", "bench/deep/a.png", "render/deep/a.png"])

    def test_a_frame_that_cannot_be_saved_is_the_last_and_gets_no_line(self):
        self.write("in.gltf", fixtures.square().text())
        os.makedirs("out/0002.png")
        arguments = "render", "in.gltf", "--turntable", "-o", "out/{frame}.png", "--json", "--size", "16"
        done = subprocess.run([STRATA, *arguments], capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr.count("0002.png")), (1, 1))
        self.assertEqual([json.loads(line).get("frame") for line in done.stdout.splitlines()][:3], [0, 1])
        self.assertEqual(sorted(os.listdir("out")), ["0000.png", "0001.png", "0002.png"])

    def test_an_empty_picture_says_so_and_a_filled_one_does_not(self):
        behind, filled = (["--eye", f"0,0,{z}", "--target", "0,0,0", "--fovy", 20] for z in (-1, 1))
        for options in ([], ["--caption", "Hello"], ["--show-env"], ["--pass", "id"], ["--pass", "depth"]):
            with self.subTest(options):
                self.render(fixtures.square(), *behind, *options, says=["is empty"])
                self.render(fixtures.square(), *filled, *options, "--strict")
        self.render(fixtures.square(), *behind, "--strict", status=1, says=["is empty"])

    def test_a_folder_names_what_it_passed_over(self):
        for name in ("a.gltf", "b.VRM", "c.step", ".d.gltf", *(f"{k}.jpg" for k in range(5))):
            self.write("in/" + name, fixtures.cube())
        os.symlink("..", "in/up")
        says = [
            "2 done",
            "1 .step: in/c.step",
            "5 .jpg: in/0.jpg, in/1.jpg, in/2.jpg and 2 more",
            "in/.d.gltf",
            "in/up",
        ]
        self.strata("render", "in", "-o", "{model}.png", *SMALL, says=says)


class Interrupts(CommandTest):
    def stop_in_the_save(self, output, arguments, below):
        """Gives a run that is stopped while its partial file is `below` that size, or None if it was too quick."""
        process = subprocess.Popen(
            ["env", "--default-signal", STRATA, *arguments, "-o", self.write(output, "the old file")],
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while len(os.listdir("out")) == 1:
            if process.poll() is not None:
                self.assertEqual(process.returncode, 0)
                return None
        process.send_signal(signal.SIGSTOP)
        if process.poll() is None:
            os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if any(part.stat().st_size < below for part in Path("out").glob(".*.part")):
            return process
        process.send_signal(signal.SIGCONT)
        process.wait()
        return None

    def interrupt(self, ending, name, arguments, below=math.inf):
        """Gives what is left of the output, which must be alone in its folder."""
        process = next(filter(None, (self.stop_in_the_save(f"out/{name}", arguments, below) for _ in range(100))))
        process.send_signal(ending)
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(120), -ending)
        self.assertEqual(os.listdir("out"), [name])
        return Path("out", name).read_bytes()

    def test_an_interrupted_convert_leaves_the_old_file_and_nothing_else(self):
        model = fixtures.square()
        model.mesh([(0, 0, 0)], mode=fixtures.POINTS)
        model.node(mesh=1)
        model.doc["accessors"][-1]["count"] = 4_000_000
        model.doc["bufferViews"][-1]["byteLength"] = 48_000_000
        model.blob += bytes(48_000_000)
        self.write("data.bin", model.blob)
        self.write("in.gltf", model.text("data.bin"))
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(ending.name):
                left = self.interrupt(ending, "a.glb", ["convert", "in.gltf"], below=len(model.blob))
                self.assertEqual(left[:99], b"the old file")

    def test_a_picture_that_the_second_thread_is_saving_is_left_old_or_whole(self):
        self.write("in.gltf", fixtures.square().text())
        left = self.interrupt(signal.SIGINT, "a.npy", ["render", "in.gltf", "--pass", "normal", "--size", "1200"])
        self.assertTrue(left == b"the old file" or len(left) > 1200 * 1200 * 12)
