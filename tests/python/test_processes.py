"""Workers, threads, signals, the window, the command, and the manual's examples."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import strata

COMMAND = Path(strata.__file__).with_name("strata")

WORKERS = """
import multiprocessing, strata

def draw(distance, scene=None):
    scene = scene or strata.Engine().scene()
    scene.add_mesh(scene.engine.plane())
    return scene.render(eye=(0, 0, distance), size=(3, 3), passes="depth")

def draw_inherited(distance):
    return draw(distance, inherited)

def run(method, work):
    with multiprocessing.get_context(method).Pool(1) as pool:
        try:
            print(round(pool.apply(work, [2]).depth[1, 1]))
        except strata.StateError as error:
            print("spawn" in str(error))

if __name__ == "__main__":
    inherited = strata.Engine().scene()
    inherited.add_mesh(inherited.engine.sphere(), position=(9, 0, 0), scale=0.1).bounds
    inherited.cast([(0, 0, 1)] * 50_000, (0, 0, -1))
    inherited.clear()
    run("fork", draw_inherited)
    draw(1, inherited)
    run("fork", draw_inherited)
    run("fork", draw)
    run("spawn", draw)
"""


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=300, **options).stdout


def test_workers_draw_unless_forked_from_a_parent_that_drew(tmp_path):
    (tmp_path / "workers.py").write_text(WORKERS)
    assert run(sys.executable, tmp_path / "workers.py").split() == ["2", "True", "True", "2"]


def test_threads_take_turns_at_one_engine(scene, square, front):
    scene.add_mesh(square)

    def depth_from(z):
        scene.add_node().destroy()
        return scene.render(**front | {"eye": (0, 0, z)}, passes="depth").depth[16, 24]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(depth_from, range(1, 25))) == pytest.approx(range(1, 25))


@contextmanager
def ctrl_c_within(function, handler=signal.default_int_handler):
    def interrupt():
        while (
            frame := sys._current_frames()[threading.main_thread().ident]
        ).f_code.co_name != "call" or frame.f_locals["function"] is not function:
            os.sched_yield()
        threading.Event().wait(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, handler)
    threading.Thread(target=interrupt, daemon=True).start()
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("closes", [False, True])
def test_a_long_call_lets_threads_run_and_hears_a_signal(engine, scene, square, front, closes):
    """The thread can send the signal during the capture only if the GIL is free. Unheard, the capture takes minutes."""
    node = scene.add_mesh(square)
    scene.lighting.refine_frames = 65536

    handler = (lambda *_: engine.close()) if closes else signal.default_int_handler
    raised = strata.StateError if closes else KeyboardInterrupt
    with ctrl_c_within(strata.raw.strata_capture_color, handler), pytest.raises(raised):
        scene.render(**front | {"size": (256, 256)})
    assert scene.nodes == [node]
    assert scene.render(**front, passes="depth").depth[16, 24] == pytest.approx(4)


def test_ctrl_c_ends_a_save_and_leaves_the_old_file(engine, scene, tmp_path):
    scene.add_mesh(engine.sphere(segments=1000))
    file = tmp_path / "ball.obj"
    file.write_text("the old file")
    with ctrl_c_within(strata.raw.strata_scene_export), pytest.raises(KeyboardInterrupt):
        scene.save(file, allow_loss=True)
    assert [it.read_text()[:99] for it in tmp_path.iterdir()] == ["the old file"]


def test_show_says_that_there_is_no_display(scene, square, monkeypatch):
    monkeypatch.setenv("DISPLAY", "")
    monkeypatch.setenv("WAYLAND_DISPLAY", "")
    scene.add_mesh(square)
    with pytest.raises(strata.Error, match="display"):
        scene.show()


@pytest.mark.skipif(not (shutil.which("xvfb-run") and shutil.which("xdotool")), reason="it needs Xvfb and xdotool")
def test_show_returns_when_its_window_is_closed(robot, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "")
    monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
    program = (
        "import strata, sys; scene = strata.Engine().scene(); scene.load(sys.argv[1]); scene.show(); print('closed')"
    )
    session = '"$@" & window=$(xdotool search --sync --onlyvisible --name scene); while xdotool windowfocus $window key ctrl+q; do sleep 0.2; done 2>/dev/null; wait $!'
    assert (
        run("xvfb-run", "--auto-servernum", "sh", "-c", session, "sh", sys.executable, "-c", program, robot)
        == "closed\n"
    )


@pytest.mark.skipif(not Path(sys.prefix, "bin/strata").exists(), reason="it needs the wheel to be installed")
def test_the_wheel_installs_the_command(robot, tmp_path):
    assert json.loads(run(Path(sys.prefix, "bin/strata"), "info", robot, "--json", cwd=tmp_path))["triangles"] > 0


def test_the_commands_cameras_and_annotations_match_the_packages(scene, robot, tmp_path):
    line = run(
        COMMAND,
        "render",
        robot,
        "--views",
        "1",
        "--size",
        "48x32",
        "--pass",
        "depth",
        "-o",
        "a.npy",
        "--json",
        "--coco",
        "coco.json",
        cwd=tmp_path,
    )
    camera = json.loads(line)["camera"]
    scene.load(robot)
    view = scene.render(
        extrinsics=camera["extrinsics"], intrinsics=camera["intrinsics"], size=(48, 32), passes=["depth", "id"]
    )
    np.testing.assert_allclose(view.depth, np.load(tmp_path / "a.npy"), atol=1e-3)
    coco = pytest.importorskip("pycocotools.coco").COCO(tmp_path / "coco.json")
    assert len(coco.anns) == len(view.objects()) > 1
    for note in coco.anns.values():
        np.testing.assert_array_equal(
            coco.annToMask(note),
            view.mask(scene[note["name"]])
            & (view.id == next(it.id for it in view.objects() if it.node.name == note["name"])),
        )


@pytest.fixture
def manual(repository, robot, tmp_path, monkeypatch):
    """Its blocks of code, and a folder with the files that they name."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(robot, "robot.gltf")
    return re.findall(r"^```(\w+)\n(.*?)^```", (repository / "docs/python.md").read_text(), re.MULTILINE | re.DOTALL)


def test_the_manuals_examples_run_in_turn(manual):
    names = {}
    examples = [code for language, code in manual if language == "python" and "__main__" not in code]
    for code in examples:
        exec(code, names)  # noqa: S102
    names["engine"].close()
    assert len(examples) > 4


@pytest.mark.skipif(not shutil.which("parallel"), reason="it needs GNU parallel")
def test_the_manuals_data_set_is_shared_out_by_parallel(manual, monkeypatch):
    [script] = [code for _, code in manual if "__main__" in code]
    [line] = [code for _, code in manual if code.startswith("parallel")]
    Path("views.py").write_text(script.replace("(256, 256)", "(32, 32)"))
    Path("models.txt").write_text("robot.gltf\n")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("PARALLEL_HOME", ".")
    run("sh", "-c", line)
    with np.load("set/robot.gltf.npz") as views:
        assert views["color"].shape == (24, 32, 32, 4)
        assert views["depth"].reshape(24, -1).max(axis=1).min() > 1


def test_an_engine_draws_on_the_device_that_it_names():
    with strata.Engine(device="software") as engine:
        assert re.search("llvmpipe|softpipe", engine.renderer)
    with strata.Engine(device="no such device") as engine, pytest.raises(strata.Error, match="no such device"):
        engine.scene().render(eye=(0, 0, 1), target=(0, 0, 0), size=(1, 1))
