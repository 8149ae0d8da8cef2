"""Scenes: filling them, and drawing, casting at and saving what they hold."""

from __future__ import annotations

import ctypes
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike

from . import _trimesh, hits, raw, view
from ._caller import hearing_signals
from ._fields import LightingFields
from ._values import Floats, Handle, Text, decode, encode, fill, from_c, to_c
from ._viewpoint import Viewpoint
from .errors import Error, NotFoundError, error_of
from .history import History, Snapshot
from .node import Camera, Light, Measure, Node
from .resources import Asset, Material, Resource

if TYPE_CHECKING:
    from typing import TypedDict

    from typing_extensions import Unpack

    from ._fields import ExportDescOptions, LightDescOptions, ReadDescOptions

    class Placement(TypedDict, total=False):
        name: str | None
        parent: Node | None
        position: ArrayLike
        rotation: ArrayLike
        scale: ArrayLike
        matrix: ArrayLike

    class LoadOptions(Placement, ReadDescOptions, total=False):
        scene_index: int

    class ViewpointOptions(TypedDict, total=False):
        eye: ArrayLike | None
        target: ArrayLike | None
        up: ArrayLike | None
        pose: ArrayLike | None
        extrinsics: ArrayLike | None
        fovy: float | None
        intrinsics: ArrayLike | None
        orthographic_height: float | None
        near: float | None
        far: float | None


_PLACEMENT = ("name", "parent", "position", "rotation", "scale", "matrix")


@contextmanager
def _placed(node: Node, placement: Any) -> Iterator[Node]:
    """Finishes a new node, or removes it, so that a call that fails has added nothing."""
    try:
        for name, value in placement.items():
            if name not in _PLACEMENT:
                raise TypeError(f"there is no setting {name!r}; there are {', '.join(_PLACEMENT)}")
            if name == "matrix" and placement.keys() & {"position", "rotation", "scale"}:
                raise TypeError("give either matrix, or position, rotation and scale")
            if value is not None:
                setattr(node, name, value)
        yield node
    except BaseException:
        node.destroy()
        raise


class Lighting(LightingFields):
    """How a scene is lit from afar and turned into pixels. With no light and no environment, a studio lights it."""

    __slots__ = ("_scene",)
    _calls = raw.strata_scene_get_lighting, raw.strata_scene_set_lighting

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @property
    def _owner(self) -> Handle:
        return self._scene


class Scene(Resource):
    """A tree of nodes, which lives while Python holds it, one of its nodes or a snapshot of it.

    Where a node is added, it takes `name`, `parent`, and `matrix` or `position`, `rotation`, `scale`.
    """

    __slots__ = ()
    _kind = raw.strata_scene

    def _info(self) -> raw.strata_scene_info:
        return self.engine._get(raw.strata_scene_get_info, raw.strata_scene_info, self.raw)

    def _ids(self, components: int) -> list[int]:
        return [it.id for it in self.engine._list(raw.strata_scene_list_nodes, raw.strata_node, self.raw, components)]

    def _new(self, made: raw.strata_node, placement: Any) -> Node:
        with _placed(Node(self.engine, made.id, self), placement) as node:
            return node

    @property
    def name(self) -> str:
        return decode(self._info().name)

    @property
    def lighting(self) -> Lighting:
        return Lighting(self)

    @property
    def history(self) -> History:
        return History(self)

    def snapshot(self) -> Snapshot:
        made = self.engine.call(raw.strata_snapshot_create, self.raw)
        snapshot = Snapshot._held(self.engine, made.id, raw.strata_snapshot_destroy, made)
        snapshot._scene = self
        return snapshot

    def clear(self) -> None:
        """Removes every node, and brings back the default lighting."""
        self.engine.call(raw.strata_scene_reset, self.raw)

    def destroy(self) -> None:
        self.engine.call(raw.strata_scene_destroy, self.raw)

    # What it holds.

    @property
    def nodes(self) -> list[Node]:
        """All of them, parents first."""
        return [Node._lent(self.engine, id) for id in self._ids(0)]

    @property
    def roots(self) -> list[Node]:
        listed = self.engine._list(raw.strata_scene_list_roots, raw.strata_node, self.raw)
        return [Node._lent(self.engine, it.id) for it in listed]

    @property
    def meshes(self) -> list[Node]:
        return [Node._lent(self.engine, id) for id in self._ids(raw.STRATA_COMPONENT_MESH)]

    @property
    def lights(self) -> list[Light]:
        return [Light(self.engine, id, self) for id in self._ids(raw.STRATA_COMPONENT_LIGHT)]

    @property
    def cameras(self) -> list[Camera]:
        return [Camera(self.engine, id, self) for id in self._ids(raw.STRATA_COMPONENT_CAMERA)]

    @property
    def camera(self) -> Camera | None:
        """The active one: that which you set, or else the first that you added, or else a model's."""
        camera: Camera | None = from_c(self.engine, self._info().camera)
        return camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self.engine.call(raw.strata_camera_activate, to_c(raw.strata_node, camera, "camera"))

    def find(self, name: str) -> Node | None:
        """The node at a path such as "car/wheel", or else the oldest of this name."""
        text = encode(name, "name")
        found = self.engine.call(raw.strata_scene_find_path, self.raw, text)
        node: Node | None = from_c(
            self.engine, found if found.id else self.engine.call(raw.strata_scene_find_node, self.raw, text)
        )
        return node

    def __getitem__(self, name: str) -> Node:
        if node := self.find(name):
            return node
        raise NotFoundError(f"the scene has no node {name!r}")

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def measure(self) -> Measure:
        return Measure._of(raw.strata_scene_measure, self)

    @property
    def bounds(self) -> Floats | None:
        """The lowest and the highest corner of what is drawn, or None if nothing is."""
        return self.measure().bounds

    # Adding to it.

    def load(self, source: Text | bytes, /, **options: Unpack[LoadOptions]) -> Node:
        """Reads a model and places it, as `engine.asset` and `place` do. Gives its root."""
        reading: dict[str, Any] = dict(options)
        placement = {name: reading.pop(name) for name in (*_PLACEMENT, "scene_index") if name in reading}
        return self.place(self.engine.asset(source, **reading), **placement)

    def place(self, asset: Asset, /, *, scene_index: int | None = None, **placement: Unpack[Placement]) -> Node:
        """Adds a copy of a model, or of one of its file's scenes, and gives its root."""
        desc = fill(raw.strata_place_desc(choose_scene=scene_index is not None), {"scene_index": scene_index or 0})
        return self._new(
            self.engine.call(raw.strata_asset_place, to_c(raw.strata_asset, asset, "asset"), self.raw, desc), placement
        )

    def add_node(self, **placement: Unpack[Placement]) -> Node:
        """A node that draws nothing, to group others."""
        return self._new(self.engine.call(raw.strata_scene_add_node, self.raw, None), placement)

    def add_mesh(
        self,
        source: object,
        /,
        faces: ArrayLike | None = None,
        *,
        material: Material | None = None,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        smooth: bool | None = None,
        point_size: float | None = None,
        **placement: Unpack[Placement],
    ) -> Node:
        """Draws a Geometry, a mesh, cloud or scene of trimesh's, or vertices with the rest of `engine.geometry`'s arguments.

        With no material it is double-sided, and grey unless it has colours; points and lines are then unlit.
        """
        given = {
            "faces": faces,
            "normals": normals,
            "colors": colors,
            "uvs": uvs,
            "smooth": smooth,
            "point_size": point_size,
        }
        arrays = {name: value for name, value in given.items() if value is not None}
        if _trimesh.is_scene(source):
            parts = _trimesh.parts_of(self.engine, source, arrays, material)
            with _placed(self.add_node(), placement) as root:
                for name, matrix, geometry, look in parts:
                    self.add_mesh(geometry, material=look, name=name, parent=root, matrix=matrix)
                return root
        geometry, material = self.engine._part(source, arrays, material)
        desc = fill(raw.strata_mesh_desc(), {"geometry": geometry, "material": material})
        return self._new(self.engine.call(raw.strata_scene_add_mesh, self.raw, desc), placement)

    def add_light(
        self,
        shape: Literal["directional", "point", "spot", "hemispheric"] = "directional",
        /,
        **settings: Unpack[LightDescOptions],
    ) -> Light:
        """`intensity` is in lux for a directional light, and in candela for a point or a spot. `direction` aims it."""
        desc = fill(raw.strata_light_desc(), {"kind": shape, **settings})
        light = Light(self.engine, self.engine.call(raw.strata_scene_add_light, self.raw, desc).id, self)
        if "intensity" in settings and not desc.intensity:  # To the descriptor, zero is the default.
            light.intensity = 0
        return light

    def add_camera(
        self,
        *,
        name: str | None = None,
        parent: Node | None = None,
        size: tuple[int, int] | None = None,
        **viewpoint: Unpack[ViewpointOptions],
    ) -> Camera:
        """A camera that stays, placed within `parent` as `render` places its own. `size` is that of `intrinsics`."""
        return Viewpoint(**viewpoint).add_camera(
            self, None if size is None else view.size_of(size), name=name, parent=parent
        )

    # What comes of it.

    def render(
        self,
        camera: Camera | None = None,
        *,
        size: tuple[int, int] = (512, 512),
        passes: Iterable[str] = ("color",),
        samples: int = 4,
        background: ArrayLike = (0, 0, 0, 0),
        **viewpoint: Unpack[ViewpointOptions],
    ) -> view.View:
        """Draws the passes of one view, `size` being its width and height. `background` is sRGB, from 0 to 1.

        The view is that of `camera`, or is placed by one of
          eye, target, up      places in the world. `target` is by default the scene's centre
          pose                 4 x 4, from the camera to the world, as in OpenGL and NeRF
          extrinsics           4 x 4, from the world to the camera, as in OpenCV
        with the lens of one of
          fovy                 in degrees: 45
          intrinsics           3 x 3, as in OpenCV
          orthographic_height  in metres
        and `near` and `far`. With none of these it is the active camera's, or if there is none it frames the scene.
        """
        size, described = view.size_of(size), Viewpoint(**viewpoint)
        if camera is not None and not isinstance(camera, Node):
            raise TypeError(f"camera needs a strata.Camera, not {type(camera).__name__}")
        if camera and described.given():
            raise TypeError(f"give either camera or {described.given()[0]}")
        with self.engine._lock:
            if kept := None if described.given() else camera or self.camera:
                return view.capture(self, kept, size, passes, samples, background)
            passing = described.add_camera(self, size)
            try:
                return view.capture(self, passing, size, passes, samples, background)
            finally:
                passing.destroy()

    def cast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        details: bool = True,
        max_distance: float | None = None,
        tolerance: float = 0,
        ignored: Node | None = None,
        front_faces_only: bool = False,
    ) -> hits.Hits:
        """The nearest hit of each ray. Each array is (n, 3), or (3,) for all the rays.

        Without `details` only distances are found, which is quicker. Lines and points are hit within `tolerance`.
        """
        desc = raw.strata_pick_desc(scene=self.raw)
        fill(desc, {"tolerance": tolerance, "ignored": ignored, "front_faces_only": front_faces_only})
        if max_distance is not None and max_distance != float("inf"):
            desc.max_distance = to_c(ctypes.c_double, max_distance, "max_distance")
            if not desc.max_distance:
                raise ValueError("max_distance must be above 0")
        return hits.cast(self.engine, desc, origins, directions, details)

    def save(self, file: Text, /, **options: Unpack[ExportDescOptions]) -> None:
        """Writes .glb, .gltf, .obj, .ply or .stl, whole or not at all. It fails rather than lose anything, unless `allow_loss`."""
        desc = fill(raw.strata_export_desc(), {**options, "path": file})
        with hearing_signals() as desc.progress:
            self.engine.call(raw.strata_scene_export, self.raw, desc)

    def show(self) -> None:
        """Opens a copy of the scene, as it is posed, in the viewer, and returns when that is closed.

        The viewer is another process, so this one needs no main thread for it, and can still fork.
        """
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "scene.glb")
            self.save(file, posed=True, allow_loss=True)
            command: list[str | Path] = [Path(__file__).with_name("strata"), "view", "--allow-shaders", file]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        if done.returncode:
            cause = decode(done.stderr).strip().removeprefix("strata: ")
            raise error_of(raw.STRATA_ERROR_CANVAS, cause or f"the viewer ended with status {done.returncode}")

    def _repr_png_(self) -> bytes | None:
        """For Jupyter."""
        try:
            return self.render(size=(480, 360))._repr_png_() if self.bounds is not None else None
        except Error:
            return None
