"""tools/interface, on a small header and edits to it."""
import runpy
import shutil
import tempfile
import unittest
from pathlib import Path

TOOL = runpy.run_path(str(Path(__file__).resolve().parents[2] / "tools/interface"))
HEADER = """
#define STRATA_SIDES 4
typedef enum strata_mode { STRATA_FAST, STRATA_FINE = 5, STRATA_FINEST } strata_mode;
typedef struct strata_desc { int width; float depth; } strata_desc;
typedef void (*strata_callback)(void *user);
int strata_draw(const strata_desc *desc, double seconds);
"""


def facts(header, soname):
    with tempfile.TemporaryDirectory() as include:
        Path(include, "strata").mkdir()
        Path(include, "strata/strata.h").write_text(header)
        return {f"soname {soname}", *TOOL["header_facts"](include)}


def breaks(old, new, soname=1):
    return "\n".join(TOOL["breaks"](facts(HEADER, 1), facts(HEADER.replace(old, new), soname)))


@unittest.skipUnless(shutil.which("clang"), "the tool reads headers with clang, which .ci/run installs")
class Interface(unittest.TestCase):
    def test_additions_and_renamed_parameters_pass(self):
        for old, new in [("seconds);", "time); void strata_wait(void); struct strata_new { int a; };"),
                         ("STRATA_FINEST", "STRATA_FINEST, STRATA_EXACT")]:
            self.assertEqual(breaks(old, new), "")

    def test_a_change_or_a_loss_is_named(self):
        for old, new, named in [("strata_draw", "strata_paint", "strata_draw"), ("double seconds", "float seconds", "strata_draw"),
                                ("int width; float depth;", "float depth; int width;", "width"), ("= 5", "= 6", "STRATA_FINEST"),
                                ("void *user", "int user", "strata_callback"), ("SIDES 4", "SIDES 5", "STRATA_SIDES")]:
            self.assertIn(named, breaks(old, new))

    def test_a_struct_may_grow_only_under_a_new_soname(self):
        self.assertIn("STRATA_SOVERSION", breaks("depth;", "depth; int more;"))
        self.assertEqual(breaks("depth;", "depth; int more;", soname=2), "")
