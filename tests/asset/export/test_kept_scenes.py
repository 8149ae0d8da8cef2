"""Random scenes as release 2.0 saved them. They are never saved anew: each later release must open them whole."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path


def read_glb(path):
    data = Path(path).read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    model = json.loads(data[20:end])
    binary = data[end + 8 :]
    model["bufferViews"] = [binary[it["byteOffset"] :][: it["byteLength"]] for it in model["bufferViews"]]
    return model


def differences(old, new, path=""):
    """A later release may add members, but not drop or change one."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, value in enumerate(old):
            yield from differences(value, new[index], f"{path}/{index}")
    elif old != new:
        yield path


class KeptScenes(unittest.TestCase):
    def test_all_that_a_file_held_is_there_when_its_scene_is_saved_again(self):
        for name in ("small.glb", "large.glb"):
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                kept, again = Path(__file__).with_name("saved_by_2_0") / name, Path(folder, name)
                subprocess.run([Path(os.environ["STRATA_BIN"], "save_scene"), kept, again], check=True)
                self.assertEqual(list(differences(read_glb(kept), read_glb(again))), [])
