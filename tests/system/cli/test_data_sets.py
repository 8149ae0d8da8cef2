"""strata render: depth, normals, ids and sequences."""
import math
import struct
from pathlib import Path

from PIL import Image

import fixtures
from harness import CommandTest

SIDE = ["--eye", "3,0,4", "--target", "0,0,0", "--size", 32]


def read_pfm(path):
    """Rows of floats, top row first."""
    kind, size, scale, data = Path(path).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    row = struct.Struct(("<" if float(scale) < 0 else ">") + f"{width * (3 if kind == b'PF' else 1)}f")
    return [row.unpack_from(data, y * row.size) for y in reversed(range(height))]


def pixel_ray(camera, x, y, size):
    """The ray through a pixel's centre, whose direction goes one metre along the view axis."""
    view, projection = camera["view"], camera["projection"]
    right, up, back = ([view[row + 4 * column] for column in range(3)] for row in range(3))
    u, v = ((2 * x + 1) / size - 1) / projection[0], (1 - (2 * y + 1) / size) / projection[5]
    across = [u * r + v * w for r, w in zip(right, up)]
    if camera["orthographic"]:
        return [e + a for e, a in zip(camera["eye"], across)], [-b for b in back]
    return camera["eye"], [a - b for a, b in zip(across, back)]


class Passes(CommandTest):
    def draw(self, output, *arguments):
        return self.json("render", self.write("a.gltf", fixtures.showcase()), "-o", output, *SIDE, *arguments)

    def test_depth_agrees_with_pick_in_both_projections(self):
        for projection in ([], ["--ortho"]):
            camera = self.draw("a.pfm", "--pass", "depth", *projection)["camera"]
            rays = [pixel_ray(camera, x, y, 32) for y in range(32) for x in range(32)]
            self.write("rays", "".join(",".join(map(str, origin + direction)) + "\n" for origin, direction in rays))
            distances = self.json("pick", "a.gltf", "--rays", "rays")["distances"]
            picked = [(distance or 0) / math.hypot(*direction) for distance, (_, direction) in zip(distances, rays)]
            self.assertTrue(100 < sum(map(bool, picked)) < 1000)
            self.assert_close([depth for row in read_pfm("a.pfm") for depth in row], picked, 2e-3)

    def test_a_depth_png_times_its_scale_is_metres(self):
        self.draw("a.pfm", "--pass", "depth")
        metres = [depth for row in read_pfm("a.pfm") for depth in row]
        for given in ([], ["--depth-scale", 0.001]):
            scale = self.draw("a.png", "--pass", "depth", *given)["depth_scale"]
            with Image.open("a.png") as picture:
                self.assert_close([step * scale for step in picture.getdata()], metres, 0.51 * scale)
        self.assertEqual(scale, 0.001)

    def test_a_depth_that_16_bits_cannot_hold_is_refused(self):
        self.strata("render", self.write("a.gltf", fixtures.square()), "-o", "a.png", *SIDE, "--pass", "depth",
                    "--depth-scale", 1e-6, status=1, says=["--depth-scale"])

    def test_normals_are_in_world_space(self):
        self.draw("a.png", "--pass", "normal")
        self.assertEqual({color for _, color in self.picture("a.png").getcolors()}, {(128, 128, 255, 255), (0, 0, 0, 255)})
        self.draw("a.pfm", "--pass", "normal")
        self.assert_close(read_pfm("a.pfm")[16][48:51], (0, 0, 1), 1e-3)

    def test_each_node_has_one_flat_colour_that_the_table_names(self):
        table = {entry["name"]: (*entry["color"], 255) for entry in self.draw("a.png", "--pass", "id")["ids"]}
        picture = self.picture("a.png")
        self.assertEqual({color for _, color in picture.getcolors()}, {table["Front"], table["Back"], (0, 0, 0, 255)})
        self.assertEqual(picture.getpixel((16, 16)), table["Front"])

    def test_json_names_the_files_and_carries_the_warnings(self):
        line = self.draw("a.png")
        self.assertEqual([line[key] for key in ("model", "output", "width", "height", "pass")], ["a.gltf", "a.png", 32, 32, "color"])
        self.assertIn("ACME_sparkle", line["warnings"][0])


class Sequences(CommandTest):
    def frames(self, model, *arguments):
        return self.json_lines("render", self.write("a.gltf", model), "-o", "f/{frame}.png", "--size", 48,
                               "--background", "transparent", *arguments)

    def assert_all_in_view(self, lines):
        for line in lines:
            left, top, right, bottom = self.picture(line["output"]).getchannel("A").getbbox()
            self.assertTrue(min(left, top) > 0 and max(right, bottom) < 48, line["output"])

    def test_frames_cover_the_animation_under_one_camera(self):
        lines = self.frames(fixtures.showcase(), "--frames", 4)
        self.assertEqual([(line["output"], line["time"]) for line in lines], [(f"f/000{k}.png", k / 2) for k in range(4)])
        self.assertEqual(lines[0]["camera"], lines[3]["camera"])
        self.assertEqual(len({Path(line["output"]).read_bytes() for line in lines}), 4)
        self.assert_all_in_view(lines)

    def test_fps_sets_the_step_and_alone_the_number_of_frames(self):
        self.assertEqual([line["time"] for line in self.frames(fixtures.showcase(), "--animation", "Up", "--fps", 4)], [0, 0.25, 0.5, 0.75])
        self.assertEqual([line["time"] for line in self.frames(fixtures.showcase(), "--fps", 2, "--frames", 2, "--time", 1)], [1, 1.5])

    def test_a_turntable_circles_at_one_distance(self):
        lines = self.frames(fixtures.cube(scale=[3, 1, 1]), "--turntable", "--frames", 4, "--azimuth", 0, "--elevation", 0)
        radius = lines[0]["camera"]["eye"][2]
        for line, eye in zip(lines, [(0, 0, radius), (radius, 0, 0), (0, 0, -radius), (-radius, 0, 0)], strict=True):
            self.assert_close(line["camera"]["eye"], eye, 1e-4)
        self.assert_all_in_view(lines)

    def test_a_webp_without_frame_numbers_is_one_animation(self):
        self.strata("render", self.write("a.gltf", fixtures.cube(scale=[3, 1, 2])), "-o", "a.webp", "--size", 48, "--turntable", "--frames", 5, "--fps", 10)
        with Image.open("a.webp") as animation:
            animation.load()
            self.assertEqual((animation.n_frames, animation.info["duration"]), (5, 100))

    def test_frames_of_a_still_model_point_to_the_turntable(self):
        self.strata("render", self.write("a.gltf", fixtures.cube()), "-o", "{frame}.png", "--frames", 2, status=1, says=["--turntable"])
