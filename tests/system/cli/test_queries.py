"""strata info, pick, convert and bench, and what all commands share: choosing, confining and limiting a model."""
import os
import subprocess
from pathlib import Path

import fixtures
from harness import STRATA, CommandTest

DOWN_Z = "0.25,-0.125,5,0,0,-2"


class QueryTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.gltf", fixtures.showcase())

    def bounds(self, *arguments):
        box = self.json("info", *arguments)["bounds"]
        return box["min"] + box["max"]


class Info(QueryTest):
    def test_json_describes_the_file(self):
        info = self.json("info", "a.gltf")
        self.assertEqual([info[key] for key in ("triangles", "lines", "points", "node_count")], [4, 0, 0, 4])
        self.assertEqual(info["bounds"], {"min": [-1, -1, -2], "max": [1, 1, 0]})
        self.assertEqual(info["animations"], [{"name": "Right", "duration": 2}, {"name": "Up", "duration": 1}])
        self.assertEqual([material["name"] for material in info["materials"]][2], "Midnight")
        self.assertEqual([(image["name"], image["width"]) for image in info["textures"]], [("Paper", 2)])
        self.assertIn({"name": "ACME_sparkle", "required": False, "supported": False}, info["extensions"])
        self.assertIn("ACME_sparkle", info["warnings"][0])

    def test_a_person_gets_the_same(self):
        text = self.text("info", "a.gltf")
        for word in ("4 triangles", "Rig", "Front", "Right", "Midnight", "Paper", "Night", "Store", "Lens", "ACME_sparkle"):
            self.assertIn(word, text)

    def test_nodes_are_a_flat_list_with_parents(self):
        nodes = self.json("info", "a.gltf", "--nodes")["nodes"]
        self.assertEqual([(node["name"], node["parent"]) for node in nodes], [("Rig", None), ("Front", 0), ("Back", 0), ("Lens", None)])

    def test_a_person_sees_the_top_of_a_deep_tree_unless_asking_for_all(self):
        model, parent = fixtures.Gltf(), None
        for depth in range(5000):
            parent = model.node(parent, name=f"link{depth}")
        self.assertNotIn("link99", self.text("info", self.write("deep.gltf", model)))
        everything = self.text("info", "deep.gltf", "--nodes")
        self.assertIn("link4999", everything)
        self.assertLess(len(everything), 5000 * 120)

    def test_names_stay_text(self):
        name = 'a "b" \\ %s%n \x1b[2J\n\u009b模型'
        path = self.write(os.fsdecode(b"caf\xe9.gltf"), fixtures.cube(name=name))
        info = self.json("info", path, "--nodes")
        self.assertEqual((info["file"], info["nodes"][0]["name"]), ("caf\ufffd.gltf", name))
        self.assertIn('a "b" \\ %s%n \\x1b[2J\\x0a\\xc2\\x9b模型', self.text("info", path))

    def test_output_that_cannot_be_written_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([STRATA, "info", "a.gltf"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("standard output", done.stderr)


class Choosing(QueryTest):
    def test_an_animation_is_taken_by_name_or_number_and_clamps(self):
        self.assert_close(self.bounds("a.gltf", "--animation", "Up", "--time", 0.5), [-1, -0.5, -2, 1, 2.5, 0])
        self.assert_close(self.bounds("a.gltf", "--animation", 1, "--time", 9), [-1, -0.5, -2, 1, 4, 0])
        self.assert_close(self.bounds("a.gltf", "--time", 1), [-0.5, -1, -2, 3, 1, 0])

    def test_a_scene_is_taken_by_name_or_number(self):
        for scene in ("Store", 1):
            self.assert_close(self.bounds("a.gltf", "--scene", scene), [9, -1, 0, 11, 1, 0])

    def test_a_wrong_choice_lists_what_there_is(self):
        for option, there_is in {"--animation": '1 "Up"', "--scene": '1 "Store"', "--variant": '0 "Night"'}.items():
            self.strata("info", "a.gltf", option, 7, status=1, says=["a.gltf", option, there_is])
        self.strata("info", self.write("b.gltf", fixtures.cube()), "--animation", 0, status=1, says=["has none"])

    def test_warnings_can_be_silenced_or_made_errors(self):
        self.strata("info", "a.gltf", says=["strata: warning: a.gltf: "])
        self.assertEqual(self.strata("info", "a.gltf", "-q").messages, "")
        self.strata("info", "a.gltf", "--strict", "--quiet", status=1, says=["ACME_sparkle"])

    def test_reads_can_be_confined(self):
        model = fixtures.cube()
        self.write("all/secret.bin", model.blob)
        self.write("all/upload/b.gltf", model.text("../secret.bin"))
        self.strata("info", "all/upload/b.gltf", "--root", "all")
        self.strata("info", "all/upload/b.gltf", "--root", "all/upload", status=1, says=["secret.bin"])
        self.strata("info", "all/upload/b.gltf", "--confine", status=1, says=["secret.bin"])
        self.strata("info", "a.gltf", "--confine")
        self.strata("info", "a.gltf", "--confine", "--root", "all", status=1, says=["a.gltf"])

    def test_each_limit_refuses_and_names_its_flag(self):
        model = fixtures.showcase().use("EXT_mesh_gpu_instancing").use("EXT_meshopt_compression")
        model.doc["nodes"][2]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
        self.write("b.gltf", model)
        for flag in ("--max-file-bytes", "--max-json-depth", "--max-nodes", "--max-vertices", "--max-pixels", "--max-instances", "--max-memory"):
            self.strata("render", "b.gltf", "-o", "b.png", flag, 2, status=1, says=[flag])
            self.strata("info", "b.gltf", flag, "16M")
        packed = {"buffer": 0, "byteLength": 72, "byteStride": 12, "count": 6, "mode": "ATTRIBUTES"}
        model.doc["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": packed}
        self.strata("info", self.write("c.gltf", model), "--max-decompressed-bytes", 2, status=1, says=["--max-decompressed-bytes"])


class Pick(QueryTest):
    def test_one_ray_gives_every_hit_nearest_first(self):
        front, back = self.json("pick", "a.gltf", "--ray", DOWN_Z)["hits"]
        self.assertEqual([front[key] for key in ("node", "name", "path", "primitive")], [1, "Front", "Rig/Front", 0])
        self.assert_close([front["distance"], back["distance"]], [5, 7])
        self.assert_close(front["point"] + front["normal"] + front["uv"], [0.25, -0.125, 0, 0, 0, 1, 0.625, 0.4375])
        self.assertRegex(self.text("pick", "a.gltf", "--ray", DOWN_Z), r"(?s)5 m.*Rig/Front.*7 m.*Rig/Back")

    def test_a_miss_is_no_failure(self):
        self.assertEqual(self.json("pick", "a.gltf", "--ray", "9,9,9,1,0,0"), {"hits": []})
        self.assertEqual(self.text("pick", "a.gltf", "--ray", "9,9,9,1,0,0"), "No hit.\n")

    def test_a_line_is_hit_within_the_tolerance(self):
        model = fixtures.Gltf()
        model.node(mesh=model.mesh([(-1, 0, 0), (1, 0, 0)], mode=fixtures.LINES))
        self.write("line.gltf", model)
        counts = [len(self.json("pick", "line.gltf", "--ray", DOWN_Z, "--tolerance", metres)["hits"]) for metres in (0.1, 0.2)]
        self.assertEqual(counts, [0, 1])

    def test_a_file_of_rays_gives_the_nearest_of_each(self):
        self.write("rays.csv", f"\ufeff# down, away, up\r\n{DOWN_Z}\r\n\r\n9 9 9 1 0 0\r\n0.25, 0, -3, 0, 0, 1")
        for threads in (1, 3):
            answer = self.json("pick", "a.gltf", "--rays", "rays.csv", "--threads", threads)
            self.assertEqual(answer["distances"], [5, None, 1])
        self.assertGreater(min(answer["build_ms"], answer["cast_ms"]), 0)
        self.assertEqual(self.text("pick", "a.gltf", "--rays", "-", input=Path("rays.csv").read_bytes()), "5\nmiss\n1\n")
        self.assertEqual(self.json("pick", "a.gltf", "--rays", "-")["distances"], [])

    def test_a_bad_ray_is_named_by_its_line(self):
        self.strata("pick", "a.gltf", "--rays", self.write("rays", f"{DOWN_Z}\n\n1,2,3\n"), status=1, says=["rays: line 3"])


class Convert(QueryTest):
    def test_a_converted_model_gives_the_same_answers(self):
        for name, start in {"b.glb": b"glTF", "b.gltf": b"{"}.items():
            self.strata("convert", "a.gltf", "-o", name)
            self.assertTrue(Path(name).read_bytes().startswith(start))
            for arguments in ([], ["--animation", "Up", "--time", 0.5]):
                self.assertEqual(self.bounds(name, *arguments), self.bounds("a.gltf", *arguments))
            self.assertEqual(self.json("info", name, "--nodes")["nodes"], self.json("info", "a.gltf", "--nodes")["nodes"])

    def test_a_failure_leaves_the_old_file(self):
        self.strata("convert", "a.gltf", "-o", self.write("old.glb", "old"), "--strict", status=1)
        self.assertEqual(Path("old.glb").read_text(), "old")


class Bench(QueryTest):
    def test_it_reports_time_draws_and_what_is_in_view(self):
        answer = self.json("bench", "a.gltf", "--frames", 3, "--size", 32, "--no-shadows")
        self.assertEqual((answer["frames"], answer["draw_calls"], answer["visible"]), (3, 2, 2))
        self.assertGreater(answer["frame_ms"], 0)
        self.assertEqual(answer["frame_ms"], float(f"{answer['frame_ms']:.4g}"))
        self.assertIn("2 draw calls", self.text("bench", "a.gltf", "--frames", 3, "--size", 32, "--no-shadows", "--turntable"))

    def test_time_advances_a_sixtieth_a_frame_and_wraps(self):
        view = ["--animation", "Up", "--size", 64, "--eye", "0,0,4", "--target", "0,0,0", "--fovy", 90]
        self.strata("bench", "a.gltf", "--frames", 90, "-o", "last.png", *view)
        self.assertEqual(self.picture("last.png").tobytes(), self.render(fixtures.showcase(), "--time", 0.5, *view).tobytes())
