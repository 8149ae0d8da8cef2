"""Wrong usage, help, and the files that plug the command into a shell and a desktop."""
import configparser
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

import fixtures
from harness import REPOSITORY, CommandTest

COMMANDS = ["view", "render", "info", "pick", "convert", "bench", "formats"]
RENDER = "render a.glb -o a.png "

MISTAKES = {
    "rendr a.glb": "did you mean render?",
    "frobnicate": 'no command or file "frobnicate"',
    RENDER + "--backgorund 0,0,0": "did you mean --background?",
    RENDER + "--sise=4x4": "did you mean --size?",
    RENDER + "-size 4x4": "did you mean --size?",
    RENDER + "--xyzzy": "no option --xyzzy",
    RENDER + "-x": "no option -x",
    RENDER + "-qx": "no option -qx",
    RENDER + "--s 4": "no option --s",
    RENDER + "-j": "--jobs needs a value",
    RENDER + "--size": "--size needs a value: WxH",
    RENDER + "--ortho=1": "--ortho takes no value",
    RENDER + "--ray 0,0,0,0,0,1": "--ray is not an option of render",
    "--json": "needs a command",
    "info": "no model was named",
    "info a.glb b.glb": "takes one model",
    "render a.glb": "needs -o",
    "convert a.glb": "needs -o",
    "convert a.glb -o a.txt": ".gltf",
    "formats a.glb": "takes no model",
    "formats --size 4": "--size is not an option of formats",
    "pick a.glb": "either --ray or --rays",
    "pick a.glb --ray 0,0,0,0,0,0": "not zero",
    "pick a.glb --ray 0,0,0,0,1": "six numbers",
    RENDER + "--size 0x-5": "--size",
    RENDER + "--size 64x": "--size",
    RENDER + "--samples 2.5": "whole number from 1 to 64",
    RENDER + "--fovy 180": "--fovy",
    RENDER + "--time nan": "--time",
    RENDER + "--time 0,5": "--time",
    RENDER + "--eye 1,2": "three numbers",
    RENDER + "--eye 1-2-3": "three numbers",
    RENDER + "--background 255,0,0": "from 0 to 1",
    RENDER + "--pass color,shine": "color|depth|normal|id",
    RENDER + "--pass color,": "color|depth|normal|id",
    RENDER + "--pass color --pass depth": "need {pass}",
    RENDER + "--views 2": "{frame}",
    RENDER + "--views 1 --turntable": "leave out --frames",
    RENDER + "--views 1 --cameras a.json": "either --views or --cameras",
    RENDER + "--seed 1": "needs --views",
    RENDER + "--save-cameras a.json --ortho": "no orthographic camera",
    RENDER + "--coco '{frame}.json'": "only {model} and {path}",
    "render a.glb -o a.webp --turntable --coco a.json": "the file of each frame",
    "render a.glb b.glb -o '{model}.png' --save-cameras a.json": "would both write a.json",
    "render a.glb -o a.mp4": "--turntable",
    RENDER + "--max-memory 1X": "--max-memory",
    RENDER + "--env ''": "a file's name",
    RENDER + "--eye 1,2,3 --target 1,2,3": "same point",
    RENDER + "--eye 1,2,3 --azimuth 9": "leave out --azimuth",
    RENDER + "--camera 0 --ortho": "takes the view from the file",
    RENDER + "--near 2 --far 1": "less than --far",
    RENDER + "--pass id --caption x": "would spoil",
    RENDER + "--depth-scale 1": "needs --pass depth",
    RENDER + "--frames 2": "{frame}",
    "render a.glb -o a.bmp": ".png, .jpg, .webp, .pfm, .exr, .npy or .mp4",
    "render a.glb -o a.jpg --pass id": "--pass id",
    "render a.glb -o a.webp --size 16384x8": "at most 16383",
    "render a.glb -o a.pfm": "--pass color",
    "render a.glb -o a.jpg --background transparent": "transparent",
    "render a.glb -o - --json": "standard output",
    "render a.glb -o '{name}.png'": "{model}",
    "render a.glb b.glb -o a.png": "would both write a.png",
}


class Usage(CommandTest):
    def options(self, *command):
        return re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.text(*command, "--help"), re.M)

    def every_option(self):
        return {option for command in [[], *([name] for name in COMMANDS)] for option in self.options(*command)}

    def test_wrong_usage_names_the_cause_and_exits_with_2(self):
        for line, cause in MISTAKES.items():
            with self.subTest(line):
                self.assertEqual(self.strata(*shlex.split(line), status=2, says=[cause]).stdout, b"")
        self.assertEqual(self.files(), [])

    def test_options_are_spelt_by_gnus_conventions(self):
        self.write("-m.gltf", '{"asset": {"version": "2.0"}}')
        for output, line in {"a.glb": "convert ./-m.gltf -oa.glb", "b.glb": "-qo b.glb convert ./-m.gltf",
                             "c.glb": "convert --outp=c.glb -- -m.gltf", "-d.glb": "convert --output -d.glb ./-m.gltf"}.items():
            self.strata(*line.split())
            self.assertEqual(Path(output).read_bytes()[:4], b"glTF")

    def test_no_arguments_list_the_commands(self):
        self.strata(status=2, says=COMMANDS)

    def test_every_example_in_the_help_is_accepted(self):
        for command in COMMANDS:
            self.assertEqual(self.text("help", command), self.text(command, "-h"))
            examples = re.findall(r"^    strata (.*)", self.text(command, "--help"), re.M)
            self.assertTrue(examples)
            for example in examples:
                with self.subTest(example):
                    self.strata(*shlex.split(example), status=0 if command == "formats" else 1)

    def test_every_option_has_a_test_and_a_place_in_the_docs(self):
        tests = "".join(path.read_text() for path in (REPOSITORY / "tests/system").rglob("*.py"))
        docs = (REPOSITORY / "docs/command.md").read_text()
        for option in self.every_option():
            self.assertTrue(re.search(f'"{option}"', tests), f"no test passes {option}")
            self.assertTrue(re.search(f"{option}\\b", docs), f"the docs lack {option}")

    def test_the_version_names_the_renderer_and_the_codecs(self):
        self.assertRegex(self.text("--version"), r"^strata \d+\.\d+\.\d+\nRenderer: .*OpenGL [34]\.\d.*\nBuilt with: PNG")

    def test_a_listed_device_can_be_chosen(self):
        number, _, name = self.text("--devices").splitlines()[-1].split(None, 2)
        self.assertIn(f"Renderer: {name}, ", self.text("--version", "--device", number))
        self.assertIn("no GL device here is 'abacus'", self.text("--version", "--device", "abacus"))

    def test_opengl_es_can_be_chosen(self):
        self.assertIn("OpenGL ES", self.text("--version", "--gl", "es"))

    @unittest.skipUnless(shutil.which("man"), "it needs man")
    def test_the_manual_is_clean_roff_with_every_option(self):
        page = subprocess.run(["man", "--warnings", "-l", self.write("./strata.1", self.text("--manual"))],
                              capture_output=True, text=True, check=True)
        self.assertEqual(page.stderr, "")
        self.assertEqual({option for option in self.every_option() if option not in page.stdout}, set())

    def test_bash_completes_commands_options_values_and_models(self):
        self.write("completion", self.text("--completion"))
        for name in ("my car.glb", "my notes.txt", "mydir/x"):
            self.write(name, "")
        for line, offers in {"re": ["render"], "render --tu": ["--turntable"], "info --tu": [], "--ver": ["--version"],
                             "render --pass d": ["depth"], "render --size ''": [], "info my": ["my car.glb", "mydir"],
                             "render --root my": ["mydir"], "pick --rays 'my n'": ["my notes.txt"]}.items():
            script = (f'. ./completion; COMP_WORDS=(strata {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _strata; '
                      'for word in "${COMPREPLY[@]}"; do echo "$word"; done')
            got = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout
            self.assertEqual(sorted(got.splitlines()), offers, line)

    def test_the_thumbnailer_draws_a_cut_out_png_whatever_the_names(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(REPOSITORY / "packaging/strata.thumbnailer")
        fields = {"%i": self.write("-odd name.gltf", fixtures.cube()), "%o": "thumbnail", "%s": "48"}
        self.strata(*[fields.get(word, word) for word in entry["Thumbnailer Entry"]["Exec"].split()[1:]])
        self.assertEqual(Path("thumbnail").read_bytes()[:4], b"\x89PNG")
        picture = self.picture("thumbnail")
        self.assertEqual((picture.size, picture.getpixel((0, 0))[3], picture.getpixel((24, 24))[3]), ((48, 48), 0, 255))
