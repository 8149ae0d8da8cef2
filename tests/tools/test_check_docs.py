"""tools/check_docs, on pages with one fault each. The environment variable STRATA names the command."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/check_docs"
SOUND = """# A heading, with `code`
See [above](#a-heading-with-code), `tools/check_docs` and `strata render --size WxH`.
```c
#include <strata/strata.h>
void stop(strata_engine *engine) { strata_engine_destroy(engine); }
```
```sh
build/bin/strata render a.glb -o a.png \\
    --size 8x8 2>log | cat   # a comment
strata info "$model" --json
```
"""
FAULTS = [
    ("strata_engine_destroy", "strata_engine_delete", "page.md:3: this C block does not compile"),
    ("#a-heading-with-code", "#another", "page.md:2: page.md has no heading #another"),
    ("#a-heading-with-code", "lost.md", "leads nowhere"),
    ("tools/check_docs", "tools/lost", "there is no tools/lost"),
    ("--size WxH", "--area WxH", "no option --area"),
    ("8x8", "8y8", "--size"),
    ("--json", "--jsno", "no option --jsno"),
]


def check(text, name="page.md"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text)
        return subprocess.run([sys.executable, TOOL, os.environ["STRATA"], f"{folder}/{name}"], capture_output=True, text=True)


class CheckDocs(unittest.TestCase):
    def test_a_sound_page_passes(self):
        done = check(SOUND)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_each_fault_is_named(self):
        for old, new, message in FAULTS:
            with self.subTest(new):
                done = check(SOUND.replace(old, new))
                self.assertEqual(done.returncode, 1)
                self.assertIn(message, done.stdout)

    def test_a_context_with_no_paragraph_is_named(self):
        done = check("# Contexts\n\n**`scene/light`** keeps a light.\n", "contexts.md")
        self.assertIn("the context scene/camera has no paragraph", done.stdout)
        self.assertNotIn("scene/light", done.stdout)
