"""Nodes: the named places of a scene, which may carry a mesh, a camera or a light."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, raw
from ._caller import hearing_signals
from ._fields import LensFields, LightFields
from ._values import Floats, Handle, Text, array, decode, encode, fill, from_c, frozen, pointer, to_c
from .clip import Clip
from .errors import Error, NotFoundError, StateError
from .resources import Geometry, Material

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._fields import ExportDescOptions
    from .engine import Engine


@dataclass(frozen=True, eq=False)
class Measure:
    """What is drawn, as it is posed. `bounds` is the lowest and the highest corner in the world, or None."""

    bounds: Floats | None
    triangles: int
    lines: int
    points: int
    vertices: int
    meshes: int
    splats: int

    @classmethod
    def _of(cls, function: Any, handle: Handle) -> Measure:
        it = handle.engine._get(function, raw.strata_measure, handle.raw)
        bounds = frozen(list(from_c(handle.engine, it.bounds).values())) if it.bounds.min.x <= it.bounds.max.x else None
        return cls(bounds, it.triangles, it.lines, it.points, it.vertices, it.meshes, it.splats)


class Node(Handle):
    """Its vectors and matrices are read as copies that refuse a write: assign a whole new one."""

    __slots__ = ("_scene",)
    _kind = raw.strata_node

    def __init__(self, engine: Engine, id: int, scene: Handle | None = None) -> None:
        super().__init__(engine, id)
        self._scene = scene  # which it keeps alive

    @classmethod
    def _lent(cls, engine: Engine, id: int) -> Node:
        node = Node(engine, id)
        info = node._info() if node.exists else raw.strata_node_info()
        is_camera, is_light = (
            info.components & raw.STRATA_COMPONENT_CAMERA,
            info.components & raw.STRATA_COMPONENT_LIGHT,
        )
        return (Camera if is_camera else Light if is_light else Node)(engine, id, engine._scenes.get(info.scene.id))

    def _info(self) -> raw.strata_node_info:
        return self.engine._get(raw.strata_node_get_info, raw.strata_node_info, self.raw)

    def _nodes(self, function: Any, *arguments: Any) -> list[Node]:
        return [
            Node._lent(self.engine, it.id) for it in self.engine._list(function, raw.strata_node, self.raw, *arguments)
        ]

    def _value(self, function: Any, struct: Any) -> Any:
        return from_c(self.engine, self.engine._get(function, struct, self.raw))

    def _set(self, function: Any, ctype: Any, value: object, name: str) -> None:
        self.engine.call(function, self.raw, to_c(ctype, value, name))

    def _transform(self, part: str) -> Floats:
        value: Floats = self._value(raw.strata_node_get_transform, raw.strata_transform)[part]
        return value

    def __repr__(self) -> str:
        try:
            return f"<strata.{type(self).__name__} {self.path!r}>"
        except Error:
            return f"<strata.{type(self).__name__}, stale>"

    @property
    def exists(self) -> bool:
        """False once it has been destroyed or undone, or its engine closed."""
        with self.engine._lock:
            return not self.engine.closed and self.engine.call(raw.strata_node_exists, self.raw)

    @property
    def name(self) -> str:
        return decode(self._info().name)

    @name.setter
    def name(self, name: str) -> None:
        self._set(raw.strata_node_set_name, ctypes.c_char_p, name, "name")

    @property
    def path(self) -> str:
        """The names from its root down, as in "car/wheel"."""
        length = ctypes.c_size_t()
        self.engine.call(raw.strata_node_get_path, self.raw, None, 0, length)
        text = ctypes.create_string_buffer(length.value + 1)
        self.engine.call(raw.strata_node_get_path, self.raw, text, len(text), length)
        return decode(text.value)

    @property
    def visible(self) -> bool:
        """What is hidden, with all below it, is not drawn, hit or measured."""
        return self._info().visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._set(raw.strata_node_set_visible, ctypes.c_bool, visible, "visible")

    @property
    def extras(self) -> Any:
        """A copy of glTF's `extras`, which are saved with it: anything that JSON holds, or None."""
        return json.loads(self.engine._text(raw.strata_node_get_extras, self.raw) or "null")

    @extras.setter
    def extras(self, extras: Any) -> None:
        self._set(raw.strata_node_set_extras, ctypes.c_char_p, None if extras is None else json.dumps(extras), "extras")

    # The graph.

    @property
    def parent(self) -> Node | None:
        """Setting it keeps the node's own transform."""
        parent: Node | None = from_c(self.engine, self._info().parent)
        return parent

    @parent.setter
    def parent(self, parent: Node | None) -> None:
        self.reparent(parent, keep_world=False)

    def reparent(self, parent: Node | None, *, keep_world: bool = True) -> None:
        keep = raw.STRATA_KEEP_WORLD if keep_world else raw.STRATA_KEEP_LOCAL
        self.engine.call(raw.strata_node_set_parent, self.raw, to_c(raw.strata_node, parent, "parent"), keep)

    @property
    def children(self) -> list[Node]:
        return self._nodes(raw.strata_node_list_children)

    def walk(self) -> Iterator[Node]:
        """Itself and all below it, parents first."""
        return iter(self._nodes(raw.strata_node_list_subtree, 0))

    def __getitem__(self, name: str) -> Node:
        """The node below it at this path, or else the first of this name."""
        text = encode(name, "name")
        found = self.engine.call(raw.strata_node_find_path, self.raw, text)
        return Node._lent(self.engine, found.id or self.engine.call(raw.strata_node_require, self.raw, text).id)

    def clone(self, parent: Node | None = None) -> Node:
        """Copies it and all below it, under `parent` or as a root. Geometries and materials are shared."""
        made = self.engine.call(raw.strata_node_clone, self.raw, to_c(raw.strata_node, parent, "parent"))
        return Node._lent(self.engine, made.id)

    def destroy(self) -> None:
        """Removes it and all below it."""
        self.engine.call(raw.strata_node_destroy, self.raw)

    def save(self, file: Text, /, **options: Unpack[ExportDescOptions]) -> None:
        """Saves it and all below it, as `Scene.save` does."""
        desc = fill(raw.strata_export_desc(), {**options, "path": file})
        with hearing_signals() as desc.progress:
            self.engine.call(raw.strata_node_export, self.raw, desc)

    # Where it is.

    @property
    def position(self) -> Floats:
        """Within its parent, as are `rotation`, `scale` and `matrix`."""
        return self._transform("position")

    @position.setter
    def position(self, position: ArrayLike) -> None:
        self._set(raw.strata_node_set_position, raw.strata_dvec3, position, "position")

    @property
    def rotation(self) -> Floats:
        """A quaternion: x, y, z, w."""
        return self._transform("rotation")

    @rotation.setter
    def rotation(self, rotation: ArrayLike) -> None:
        self._set(raw.strata_node_set_rotation, raw.strata_quat, rotation, "rotation")

    @property
    def scale(self) -> Floats:
        """It may be set from one number."""
        return self._transform("scale")

    @scale.setter
    def scale(self, scale: ArrayLike) -> None:
        factors = array(scale, "scale", np.float64, (3,), ())
        self._set(raw.strata_node_set_scale, raw.strata_vec3, np.broadcast_to(factors, 3), "scale")

    @property
    def matrix(self) -> Floats:
        """4 x 4, with the translation in its last column."""
        matrix: Floats = self._value(raw.strata_node_get_matrix, raw.strata_dmat4)
        return matrix

    @matrix.setter
    def matrix(self, matrix: ArrayLike) -> None:
        self._set(raw.strata_node_set_matrix, raw.strata_dmat4, matrix, "matrix")

    @property
    def world_matrix(self) -> Floats:
        """From its space to the world's, as it is drawn now."""
        matrix: Floats = self._value(raw.strata_node_get_world_matrix, raw.strata_dmat4)
        return matrix

    def look_at(self, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> None:
        """Turns its -Z, the way that cameras and lights face, to a place in the world."""
        aim = to_c(raw.strata_dvec3, target, "target"), to_c(raw.strata_vec3, up, "up")
        self.engine.call(raw.strata_node_look_at, self.raw, *aim)

    def measure(self) -> Measure:
        """Of itself and all below it."""
        return Measure._of(raw.strata_node_measure, self)

    @property
    def bounds(self) -> Floats | None:
        return self.measure().bounds

    def normalize(self) -> None:
        """Centres what it draws on the world's origin, and scales the longest side to 1."""
        bounds = self.bounds
        if bounds is None:
            raise StateError(f"{self.path} draws nothing, so it has no size")
        fit = np.eye(4)
        fit[:3, 3] = -bounds.mean(axis=0)
        fit[:3] /= (bounds[1] - bounds[0]).max() or 1
        above = parent.world_matrix if (parent := self.parent) else np.eye(4)
        matrix = np.linalg.solve(above, fit @ above) @ self.matrix
        matrix[3] = 0, 0, 0, 1
        self.matrix = matrix

    # What it draws.

    def _parts(self) -> Any:
        return self.engine._list(raw.strata_node_get_mesh, raw.strata_mesh_part, self.raw)

    @property
    def parts(self) -> list[tuple[Geometry, Material | None]]:
        """Those of its own mesh. No material is glTF's default."""
        return [(from_c(self.engine, it.geometry), from_c(self.engine, it.material)) for it in self._parts()]

    @property
    def geometry(self) -> Geometry | None:
        """That of its mesh's first part."""
        return next((from_c(self.engine, it.geometry) for it in self._parts()), None)

    @property
    def material(self) -> Material | None:
        """That of its mesh's first part. Setting it sets that of every part of every mesh at or below it."""
        return next((from_c(self.engine, it.material) for it in self._parts()), None)

    @material.setter
    def material(self, material: Material | None) -> None:
        chosen = to_c(raw.strata_material, material, "material")
        for node in self._nodes(raw.strata_node_list_subtree, raw.STRATA_COMPONENT_MESH):
            for part in range(len(node._parts())):
                self.engine.call(raw.strata_node_set_material, node.raw, part, chosen)

    def set_instances(
        self,
        positions: ArrayLike,
        rotations: ArrayLike = (0, 0, 0, 1),
        scales: ArrayLike = 1,
        colors: ArrayLike | None = None,
    ) -> None:
        """Draws its mesh at each of (n, 3) places within it, which is cheaper than a node for each.

        `colors` are sRGB, as a mesh's are, and multiply the base colour.
        """
        transforms, count = _arrays.transforms(positions, rotations, scales)
        tints = np.ones((count, 4), np.float32)
        if colors is not None and count:
            linear = _arrays.linear_colors(colors, count)
            tints[:, : linear.shape[1]] = linear
        self.engine.call(raw.strata_node_set_instances, self.raw, transforms, count)
        if count and not np.all(np.asarray(scales)):  # Only this call keeps a scale of 0.
            self.engine.call(raw.strata_node_update_instances, self.raw, 0, count, transforms)
        if colors is not None and count:
            self.engine.call(
                raw.strata_node_update_instance_colors, self.raw, 0, count, pointer(tints, raw.strata_color)
            )

    def remove_instances(self) -> None:
        """Draws its mesh once again."""
        self.engine.call(raw.strata_node_remove_instances, self.raw)

    @property
    def morph_weights(self) -> Floats:
        return frozen(self.engine._list(raw.strata_node_list_morph_weights, ctypes.c_float, self.raw)[:])

    @morph_weights.setter
    def morph_weights(self, weights: ArrayLike) -> None:
        values = array(weights, "morph_weights", np.float32, (None,))
        self.engine.call(raw.strata_node_set_morph_weights, self.raw, pointer(values), len(values))

    @property
    def variants(self) -> list[str]:
        """The material variants of the model whose root it is."""
        with self.engine._lock:
            return [decode(it) for it in self.engine._list(raw.strata_node_list_variants, ctypes.c_char_p, self.raw)]

    @property
    def variant(self) -> str | None:
        return self.engine._text(raw.strata_node_get_variant, self.raw)

    @variant.setter
    def variant(self, name: str | None) -> None:
        self._set(raw.strata_node_set_variant, ctypes.c_char_p, name, "variant")

    # Animation.

    @property
    def clips(self) -> list[Clip]:
        """Those of a model are on its root."""
        with self.engine._lock:
            listed = self.engine._list(raw.strata_animation_list, raw.strata_clip_info, self.raw)
            return [Clip(self, index, decode(it.name), it.duration_seconds) for index, it in enumerate(listed)]

    def clip(self, name: str) -> Clip:
        clips = self.clips
        for clip in clips:
            if clip.name == str(name):
                return clip
        raise NotFoundError(f"{self.path} has no clip {name!r}; it has {[clip.name for clip in clips]}")

    def add_clip(
        self,
        name: str,
        times: ArrayLike,
        *,
        position: ArrayLike | None = None,
        rotation: ArrayLike | None = None,
        scale: ArrayLike | None = None,
    ) -> Clip:
        """A clip that moves this node in a line from key to key. Each array has a row for each of the times."""
        seconds = array(times, "times", np.float32, (None,))
        channels = []
        for label, keys, path, width in (
            ("position", position, raw.STRATA_CHANNEL_TRANSLATION, 3),
            ("rotation", rotation, raw.STRATA_CHANNEL_ROTATION, 4),
            ("scale", scale, raw.STRATA_CHANNEL_SCALE, 3),
        ):
            if keys is not None:
                channels.append((path, array(keys, label, np.float32, (len(seconds), width))))
        descs = (raw.strata_channel_desc * len(channels))()
        for desc, (path, values) in zip(descs, channels, strict=True):
            desc.path, desc.times_seconds, desc.key_count = path, pointer(seconds), len(seconds)
            desc.values, desc.value_count = pointer(values), values.size
        clip = raw.strata_clip_desc(name=encode(name, "name"), channels=descs, channel_count=len(descs))
        self.engine.call(raw.strata_animation_add_clip, self.raw, clip)
        return self.clips[-1]

    def stop_clips(self, fade_seconds: float = 0) -> None:
        """Brings back the pose that you set."""
        self._set(raw.strata_animation_stop, ctypes.c_double, fade_seconds, "fade_seconds")


class Light(Node, LightFields):
    """A node that shines down its -Z, in glTF's units."""

    __slots__ = ()
    _calls = raw.strata_node_get_light, raw.strata_node_set_light

    @property
    def _owner(self) -> Handle:
        return self


class Lens(LensFields):
    """A camera's lens. Its `projection` says which attributes count."""

    __slots__ = ("_camera",)
    _calls = raw.strata_node_get_camera, raw.strata_node_set_camera

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    @property
    def _owner(self) -> Handle:
        return self._camera


class Camera(Node):
    """A node that looks down its -Z, with +Y up."""

    __slots__ = ()

    @property
    def lens(self) -> Lens:
        return Lens(self)

    def frame(self, subject: Node | None = None, size: tuple[int, int] = (1, 1)) -> None:
        """Moves, without turning, so that a node or the whole scene fills a picture of this shape."""
        arguments = to_c(raw.strata_node, subject, "subject"), to_c(raw.strata_vec2, size, "size")
        self.engine.call(raw.strata_camera_frame, self.raw, *arguments)
