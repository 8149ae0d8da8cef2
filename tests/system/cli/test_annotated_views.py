"""strata render: several passes of many views, their cameras and annotations, variants and videos."""

import ast
import itertools
import json
import math
import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path
from unittest import mock

import fixtures
from harness import CommandTest

# A metre at z = 0 is 4 pixels.
FRONT = ["--eye", "0,0,4", "--target", "0,0,0", "--fovy", 90, "--size", "48x32", "--samples", 1]
AT_Z_3 = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 3], [0, 0, 0, 1]]


def read_npy(path):
    """Its shape, and its numbers in order."""
    data = Path(path).read_bytes()
    start = 10 + int.from_bytes(data[8:10], "little")
    assert data[:8] == b"\x93NUMPY\1\0"
    assert start % 64 == 0
    header = ast.literal_eval(data[10:start].decode())
    code = {"<f4": "f", "<u4": "I", "<u1": "B"}[header["descr"]]
    return header["shape"], struct.unpack(f"<{math.prod(header['shape'])}{code}", data[start:])


def mask_of(segmentation):
    """The (x, y) of each pixel, from COCO's compressed runs."""
    runs, groups = [], []
    for code in segmentation["counts"].encode():
        groups.append(code - 48)
        if not groups[-1] & 32:
            number = sum((group & 31) << 5 * i for i, group in enumerate(groups))
            number -= (groups[-1] >> 4) << 5 * len(groups)
            runs.append(number + (runs[-2] if len(runs) > 2 else 0))
            groups = []
    height, width = segmentation["size"]
    ends = list(itertools.accumulate(runs))
    assert ends[-1] == width * height
    return {divmod(i, height) for start, end in zip(ends[::2], ends[1::2], strict=False) for i in range(start, end)}


def crowd():
    """Two instances of a square of 2 m, and a third square that hides half of the second."""
    model = fixtures.Gltf()
    places = {"attributes": {"TRANSLATION": model.accessor([(-4, 2, 0), (2, 0, 0)])}}
    model.use("EXT_mesh_gpu_instancing").square(name="Pair", extensions={"EXT_mesh_gpu_instancing": places})
    model.square(name='Lid "A"\t', translation=[3, 0, 0.001])
    return model


class Passes(CommandTest):
    def test_each_pass_has_its_own_file_and_shape(self):
        passes = {"color": (4,), "depth": (), "id": (), "radiance": (4,), "albedo": (3,), "roughness": (), "uv": (2,)}
        model = self.write("a.gltf", fixtures.square((0.5, 0.25, 0)))
        lines = self.json_lines(
            "render", model, "-o", "{pass}.npy", *FRONT, "--pass", "depth, color", "--pass", ",".join(passes)
        )
        self.assertEqual([line["output"] for line in lines[:3]], ["depth.npy", "color.npy", "id.npy"])
        self.assertEqual({name: read_npy(name + ".npy")[0][2:] for name in passes}, passes)
        middle = 16 * 48 + 24
        self.assert_close(read_npy("albedo.npy")[1][3 * middle :][:3], (0.5, 0.25, 0))
        self.assertEqual(read_npy("id.npy")[1][middle], lines[2]["ids"][0]["id"])
        self.strata("render", model, "-o", "{pass}.png", *FRONT, "--pass", "albedo")
        self.assertEqual(self.picture("albedo.png").getpixel((24, 16)), (188, 137, 0, 255))

    def test_openexr_reads_back_what_is_written(self):
        self.strata(
            "render",
            self.write("a.gltf", crowd()),
            "-o",
            "{pass}.exr",
            *FRONT,
            "--pass",
            "color,depth",
            "--background",
            "0,0,1",
        )
        sky = self.render(fixtures.square(), "--env", "color.exr", "--show-env", "--tonemap", "none", "--eye", "0,-9,1")
        self.assert_close(sky.getpixel((0, 0)), (0, 0, 255, 255), 3)
        last_lines = struct.unpack("<" + "ii48f" * 32, Path("depth.exr").read_bytes()[-32 * 200 :])
        self.assert_close(last_lines[8 * 50 :][:2] + last_lines[8 * 50 + 2 + 3 :][:2], (8, 192, 0, 4))

    def test_no_variant_gets_a_name_that_windows_would_change_or_take_for_a_device(self):
        names = {"nul": "_nul", "Aux .b": "_Aux .b", "COM1": "_COM1", "lpt²": "_lpt²", "Mk. II.": "Mk. II_"}
        names |= {name: name for name in ("COM", "Con1", "COM10", "Null")}
        model = fixtures.square()
        model.use("KHR_materials_variants")
        model.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": name} for name in names]}}
        lines = self.json_lines("render", self.write("a.gltf", model), "-o", "{variant}.png", *FRONT)
        self.assertEqual([line["output"] for line in lines], [f"{name}.png" for name in names.values()])

    def test_variant_in_the_name_draws_each_variant_under_a_safe_name(self):
        model = fixtures.square()
        blue = model.material(fixtures.BLUE)
        extension = "KHR_materials_variants"
        model.use(extension)
        model.doc["extensions"] = {extension: {"variants": [{"name": "../{pass}"}, {"name": "Sea"}]}}
        model.doc["meshes"][0]["primitives"][0]["extensions"] = {
            extension: {"mappings": [{"material": blue, "variants": [1]}]}
        }
        lines = self.json_lines("render", self.write("a.gltf", model), "-o", "all/{variant}.png", *FRONT)
        self.assertEqual(
            [(line["variant"], line["output"]) for line in lines],
            [("../{pass}", "all/_._{pass}.png"), ("Sea", "all/Sea.png")],
        )
        self.assertEqual([self.picture(line["output"]).getpixel((24, 16))[2] for line in lines], [0, 255])
        self.assertEqual(
            self.json("render", "a.gltf", "-o", "{variant}.png", *FRONT, "--variant", 1)["output"], "Sea.png"
        )
        self.assertEqual(
            self.json("render", self.write("b.gltf", crowd()), "-o", "{variant}.png", *FRONT)["output"], "default.png"
        )


class Annotations(CommandTest):
    def test_json_gives_the_box_and_pixels_of_each_instance_and_opencvs_camera(self):
        line = self.json("render", self.write("a.gltf", crowd()), "-o", "a.png", *FRONT)
        self.assertEqual(
            {(it["node"], it["instance"]): (it["box"], it["pixels"]) for it in line["objects"]},
            {(0, 0): ([4, 4, 8, 8], 64), (0, 1): ([28, 12, 4, 8], 32), (1, 0): ([32, 12, 8, 8], 64)},
        )
        self.assertEqual(len({it["id"] for it in line["objects"]}), 3)
        self.assert_close([*itertools.chain(*line["camera"]["intrinsics"])], [16, 0, 23.5, 0, 16, 15.5, 0, 0, 1])
        self.assert_close(
            [*itertools.chain(*line["camera"]["extrinsics"])], [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 4, 0, 0, 0, 1]
        )

    def test_one_coco_file_gathers_the_masks_of_every_worker_and_of_kept_pictures(self):
        run = [
            "render",
            self.write("b.gltf", fixtures.square(scale=[9, 9, 9])),
            self.write("a.gltf", crowd()),
            *FRONT,
            "-o",
            "set/{model}.npy",
            "--pass",
            "id",
            "--coco",
            "notes/coco.json",
            "--jobs",
            2,
            "--skip-existing",
        ]
        self.strata(*run)
        coco = json.loads(Path("notes/coco.json").read_text())
        self.assertEqual(
            [(it["id"], it["file_name"]) for it in coco["images"]], [(1, "../set/a.npy"), (2, "../set/b.npy")]
        )
        names = {it["id"]: it["name"] for it in coco["categories"]}
        self.assertEqual(
            [(it["id"], it["image_id"], names[it["category_id"]]) for it in coco["annotations"]],
            [(1, 1, "Pair"), (2, 1, 'Lid "A"\t'), (3, 1, "Pair"), (4, 2, "b")],
        )
        for note in coco["annotations"]:
            ids = read_npy("set/" + "_ab"[note["image_id"]] + ".npy")[1]
            own = {(i % 48, i // 48) for i, found in enumerate(ids) if found == note["object_id"]}
            self.assertEqual((mask_of(note["segmentation"]), note["area"]), (own, len(own)))
        self.strata(*run)
        self.assertEqual(json.loads(Path("notes/coco.json").read_text()), coco)

    def test_annotations_replace_no_input_and_no_picture(self):
        model = self.write("a.gltf", crowd())
        self.strata("render", model, "-o", "a.png", "--coco", "./a.gltf", status=1, says=["is the model"])
        self.strata("render", model, "-o", "a.png", "--save-cameras", "./a.png", status=1, says=["written twice"])
        self.assertEqual(self.files(), ["a.gltf"])


class Cameras(CommandTest):
    def views(self, *arguments, **expected):
        model = self.write("a.gltf", fixtures.cube(scale=[30, 10, 20], translation=[500, 0, 0]))
        return self.json_lines(
            "render", model, "-o", "v/{frame}.png", "--pass", "id", "--normalize", *arguments, **expected
        )

    def test_views_surround_the_whole_model_from_one_distance_and_come_back_from_their_file(self):
        lines = self.views("--views", 24, "--seed", 7, "--size", "32x48", "--save-cameras", "transforms.json")
        eyes = [line["camera"]["eye"] for line in lines]
        self.assertEqual(len({tuple(x > 0 for x in eye) for eye in eyes}), 8)
        self.assert_close([math.hypot(*eye) for eye in eyes], [math.hypot(*eyes[0])] * 24)
        for x, y, width, height in (line["objects"][0]["box"] for line in lines):
            self.assertTrue(x > 0 and y > 0 and x + width < 32 and y + height < 48 and width + height > 20)
        self.assertEqual(json.loads(Path("transforms.json").read_text())["frames"][3]["file_path"], "v/0003.png")
        for line, again in zip(lines, self.views("--cameras", "transforms.json"), strict=True):
            for key in ("intrinsics", "extrinsics"):
                self.assert_close(
                    [*itertools.chain(*again["camera"][key])], [*itertools.chain(*line["camera"][key])], 1e-4
                )
        self.assertEqual(self.views("--views", 1, "--seed", 7, "--size", "32x48")[0]["camera"], lines[0]["camera"])

    def test_a_frame_has_the_lens_of_the_file_unless_it_has_its_own(self):
        frames = [
            {"transform_matrix": AT_Z_3[:3]},
            {"camera_angle_x": math.pi / 2, "cx": 10, "transform_matrix": AT_Z_3},
        ]
        text = json.dumps({"frames": frames, "fl_x": 50, "fl_y": 60, "cx": 21, "w": 40.0, "h": 20, "k1": 0}, indent=1)
        first, second = self.views("--cameras", self.write("t.json", "\ufeff" + text.replace("\n", "\r\n")), "--strict")
        self.assert_close([*itertools.chain(*first["camera"]["intrinsics"][:2])], [50, 0, 20.5, 0, 60, 9.5], 1e-4)
        self.assert_close([*itertools.chain(*second["camera"]["intrinsics"][:2])], [20, 0, 9.5, 0, 20, 9.5], 1e-4)

    def test_a_faulty_camera_file_is_refused_by_its_place(self):
        def one(matrix=AT_Z_3, **top):
            return json.dumps({"camera_angle_x": 1, **top, "frames": [{"transform_matrix": matrix}]})

        for text, cause in {
            "{\n\n]": "line 3",
            "[" * 99: "nested",
            "{}": "has no cameras",
            '{"frames": [1]}': "/frames/0: needs an object",
            one(AT_Z_3[:2]): "3 or 4 rows",
            one([0] * 16): "3 or 4 rows",
            one([*zip(*AT_Z_3, strict=True)]): "not its columns",
            one([[-1, 0, 0, 0], *AT_Z_3[1:]]): "mirrors",
            one(camera_angle_x=40): "radians",
            one(camera_angle_x=None): "--fovy",
            one(camera_model="OPENCV_FISHEYE"): "pinhole",
            one(k1=0.1): "distortion",
        }.items():
            with self.subTest(cause):
                self.views("--cameras", self.write("t.json", text), "--strict", status=1, says=["t.json: ", cause])

    def test_normalize_serves_every_command(self):
        model = self.write("a.gltf", fixtures.cube(scale=[4, 1, 2], translation=[500, 0, 7]))
        self.strata("convert", model, "-o", "b.glb", "--normalize")
        for bounds in (self.json("info", model, "--normalize")["bounds"], self.json("info", "b.glb")["bounds"]):
            self.assert_close(bounds["min"] + bounds["max"], [-0.5, -0.125, -0.25, 0.5, 0.125, 0.25])
        self.strata("convert", model, "-o", model, "--normalize", status=1, says=["its size"])


class Video(CommandTest):
    def record(self, **expected):
        self.strata(
            "render",
            self.write("a.gltf", fixtures.cube()),
            "--output=-a:b.mp4",
            "--size",
            "33x32",
            "--samples",
            1,
            "--turntable",
            "--frames",
            3,
            "--background",
            "0.2,0.4,0.8",
            **expected,
        )

    @unittest.skipUnless(shutil.which("ffmpeg"), "it needs ffmpeg")
    def test_a_sequence_keeps_its_frames_and_colours(self):
        self.record()
        self.assertEqual(self.files(), ["-a:b.mp4", "a.gltf"])
        decode = ["ffmpeg", "-v", "error", "-i", "./-a:b.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        frames = subprocess.run(decode, capture_output=True, check=True).stdout
        self.assertEqual(len(frames), 3 * 34 * 32 * 3)
        self.assert_close(frames[33 * 3 :][:3], (51, 102, 204), 6)

    def test_without_a_working_ffmpeg_the_old_file_stays(self):
        self.write("-a:b.mp4", "old")
        with mock.patch.dict(os.environ, PATH=str(Path("bin").resolve())):
            self.record(status=1, says=["needs the program ffmpeg"])
            Path(self.write("bin/ffmpeg", "#!/bin/sh\nexit 1\n")).chmod(0o755)
            self.record(status=1, says=["ffmpeg failed"])
        self.assertEqual((self.files(), Path("-a:b.mp4").read_text()), (["-a:b.mp4", "a.gltf", "bin/ffmpeg"], "old"))
