"""tools/check_layers, run on trees of a few files."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/check_layers"
CAMERA, LIGHT = "domain_layer/scene/camera/", "domain_layer/scene/light/"
DATA, EXTERNAL = "infrastructure_layer/data/", "infrastructure_layer/external/"

ALLOWED = [
    ("api_layer/library/light_api.c", "application_layer/scene/light_app_service.h"),
    ("api_layer/cli/main.c", "<strata/strata.h>"),
    ("api_layer/cli/output/json.c", "<yajl/yajl_gen.h>"),
    ("application_layer/scene/light_app_service.c", LIGHT + "light_entity.h"),
    (LIGHT + "light_entity.c", "domain_layer/repo/light_repo.h"),
    (LIGHT + "light_entity.c", CAMERA + "camera_value.h"),
    (DATA + "store.c", LIGHT + "light_value.h"),
    ("domain_layer/gl/texture/texture_entity.c", "domain_layer/gl/named_object/gpu_port.h"),
    (EXTERNAL + "opengl/gl_buffer.c", "domain_layer/gl/named_object/gpu_port.h"),
    (EXTERNAL + "image/png.c", LIGHT + "light_value.h"),
    ("api_layer/cli/system/files.c", "<unistd.h>"),
    (EXTERNAL + "image/png.c", "<spng.h>"),
    (EXTERNAL + "image/png.c", "domain_layer/structure/container/result.h"),
]

REFUSED = [
    ("api_layer/library/light_api.c", LIGHT + "light_entity.h", "may not include entity"),
    ("api_layer/cli/main.c", "domain_layer/structure/container/array.h", "may not include kernel"),
    ("api_layer/cli/main.c", "<yajl/yajl_gen.h>", "only external/"),
    ("api_layer/include/strata/light.h", "<pthread.h>", "public headers include only"),
    ("demo/box.c", "application_layer/scene/light_app_service.h", "may not include application"),
    ("application_layer/scene/light_app_service.c", "domain_layer/repo/light_repo.h", "may not include repository"),
    ("application_layer/scene/light_app_service.c", "<strata/light.h>", "may not include public"),
    (LIGHT + "light_service.c", "domain_layer/repo/light_repo.h", "may not include repository"),
    (LIGHT + "light_entity.c", "domain_layer/repo/camera_repo.h", "not the repository of"),
    (LIGHT + "light_entity.c", LIGHT + "light_service.h", "may not include domain service"),
    (LIGHT + "light_entity.c", DATA + "store.h", "may not include persistent object"),
    (LIGHT + "light_value.h", DATA + "light_po.h", "may not include persistent object"),
    (LIGHT + "light_entity.h", "domain_layer/repo/light_repo.h", "would show the repository"),
    (LIGHT + "light_entity.c", EXTERNAL + "file/file.h", "may not include external"),
    (DATA + "light_po.h", EXTERNAL + "file/file.h", "may not include external"),
    (LIGHT + "light_entity.c", "domain_layer/resource/image/decoder_port.h", "private to resource/"),
    (LIGHT + "light_entity.c", "<time.h>", "only external/"),
    ("domain_layer/structure/workers/workers.c", "<pthread.h>", "only external/"),
    ("api_layer/cli/batch/worker.c", "<unistd.h>", "only external/"),
    (LIGHT + "light_value.h", CAMERA + "camera_value.h", "declares nothing"),
    (LIGHT + "light_service.c", CAMERA + "frustum.h", "private to scene/camera"),
    (CAMERA + "camera_entity.c", LIGHT + "light_value.h", "comes before"),
    ("domain_layer/gl/texture/texture_entity.c", "<glad/gl.h>", "only external/"),
    ("domain_layer/structure/math/box.c", LIGHT + "light_value.h", "may not include value"),
    (EXTERNAL + "image/png.c", LIGHT + "light_entity.h", "may not include entity"),
    (LIGHT + "light_service.c", '"light_entity.h"', "from the repository's root"),
    (LIGHT + "light_service.c", '"../camera/frustum.h"', "from the repository's root"),
    ("domain_layer/scene/sound/sound_entity.c", "<math.h>", "in no layer"),
]


def check(source, included):
    """Runs the tool on a tree in which `source` includes `included`: a path, or the text after #include."""
    files = {source: f"#include {included}\n"}
    if included[0] not in '<"':
        files = {source: f'#include "{included}"\n', included: ""}
    return check_tree(files)


def header(included):
    return f'#include "{included}"\nvoid declared(void);\n'


def check_tree(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return subprocess.run([sys.executable, TOOL, root], capture_output=True, text=True)


class CheckLayers(unittest.TestCase):
    def test_includes_that_keep_the_rules_pass(self):
        for source, included in ALLOWED:
            with self.subTest(source=source, included=included):
                done = check(source, included)
                self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_violation_fails_with_its_place_and_rule(self):
        for source, included, reason in REFUSED:
            with self.subTest(source=source, included=included):
                done = check(source, included)
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"{source}:1: ", done.stdout)
                self.assertIn(reason, done.stdout)

    def test_what_a_header_brings_in_is_held_to_the_same_rules(self):
        source, service = "api_layer/library/light_api.c", "application_layer/light_app_service.h"
        done = check_tree({source: header(service), service: header(LIGHT + "light_service.h"),
                           LIGHT + "light_service.h": ""})
        self.assertIn(f"{source}:1: {service}: it brings in {LIGHT}light_service.h", done.stdout)

    def test_a_po_shows_its_entity_no_later_context(self):
        entity, repository = CAMERA + "camera_entity.c", "domain_layer/repo/camera_repo.h"
        for value, status in (CAMERA + "camera_value.h", 0), (LIGHT + "light_value.h", 1):
            done = check_tree({entity: header(repository), repository: header(DATA + "camera_po.h"),
                               DATA + "camera_po.h": header(value), value: ""})
            self.assertEqual(done.returncode, status, done.stdout)

    def test_two_modules_may_not_include_each_other(self):
        done = check_tree({LIGHT + "a_value.c": header(LIGHT + "b_value.h"), LIGHT + "a_value.h": "",
                           LIGHT + "b_value.c": header(LIGHT + "a_value.h"), LIGHT + "b_value.h": ""})
        self.assertIn("in a circle", done.stdout)

    def test_the_system_and_opengl_are_named_only_outside_the_domain(self):
        for text, reason in ("#ifdef _WIN32\n#endif\n", "which system"), ("enum { GL_MINE };\n", "are OpenGL's"):
            self.assertIn(reason, check_tree({LIGHT + "light_value.c": text}).stdout)
            self.assertEqual(check_tree({EXTERNAL + "opengl/gl_state.c": text}).returncode, 0)

    def test_a_compilers_extension_stands_only_beside_its_plain_form(self):
        for text in "int f(void) __attribute__((pure));\n", "int n = __builtin_ctz(2);\n", "typeof(1) n;\n":
            self.assertIn("MSVC lacks this", check_tree({EXTERNAL + "image/png.c": text}).stdout)
            self.assertEqual(check_tree({"domain_layer/structure/compiler.h": text}).returncode, 0)
