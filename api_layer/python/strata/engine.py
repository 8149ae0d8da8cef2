"""The engine, which owns scenes and makes what they share."""

from __future__ import annotations

import ctypes
import os
import weakref
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _trimesh, raw
from ._caller import Caller, hearing_signals
from ._values import Text, array, choice, decode, encode, fill, pointer, to_c
from .resources import Asset, Environment, Geometry, Image, Material, rgba_of
from .scene import Scene

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from . import _fields


_GL = {"any": raw.STRATA_CANVAS_API_ANY, "desktop": raw.STRATA_CANVAS_API_DESKTOP, "es": raw.STRATA_CANVAS_API_ES}


def _set_file(desc: Any, source: object) -> bool:
    """Points a descriptor at a path, or at a file's bytes, which the caller keeps. False if the source is neither."""
    if isinstance(source, (str, os.PathLike)):
        desc.path = encode(os.fsdecode(source), "the path")
    elif isinstance(source, bytes):
        desc.bytes, desc.size = ctypes.cast(ctypes.c_char_p(source), ctypes.c_void_p).value, len(source)
    else:
        return False
    return True


class Engine(Caller):
    """Owns scenes and what they share. It needs no display, and starts GL only when it first draws.

    `threads` serve reading and rays; 0 is one for each processor. Threads of your own take turns at an engine, and run
    side by side on several. `device` is "gpu", "software", a number of `strata --devices`, or part of a name.
    """

    def __init__(
        self, *, threads: int = 0, gl: Literal["any", "desktop", "es"] = "any", device: str | None = None
    ) -> None:
        self._api = choice(_GL, gl, "gl")
        self._device = encode(device, "device")
        self._has_canvas = False
        self._scenes: weakref.WeakValueDictionary[int, Scene] = weakref.WeakValueDictionary()
        self._unseen: tuple[raw.strata_scene, raw.strata_geometry] | None = None
        super().__init__(raw.strata_engine_desc(thread_count=to_c(ctypes.c_uint32, threads, "threads")))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def scene(self, name: str | None = None) -> Scene:
        """A new, empty scene."""
        made = self.call(raw.strata_scene_create, encode(name, "name"))
        scene = self._scenes[made.id] = Scene._held(self, made.id, raw.strata_scene_destroy, made)
        return scene

    def advance(self, seconds: float) -> None:
        """Lets time pass for every clip that is playing."""
        self.call(raw.strata_director_update, to_c(ctypes.c_double, seconds, "seconds"))

    @property
    def renderer(self) -> str:
        """The name of the GPU or the software renderer. Asking starts GL."""
        self._start_gl()
        return decode(self._get(raw.strata_canvas_get_device, raw.strata_device_info).renderer)

    def asset(self, source: Text | bytes, /, **options: Unpack[_fields.ReadDescOptions]) -> Asset:
        """Reads a model of any format, from a path or from a file's bytes. `options` are those of strata_read_desc."""
        desc = fill(raw.strata_read_desc(), options)
        if not _set_file(desc, source):
            raise TypeError(f"a model is read from a path or from bytes, not {type(source).__name__}")
        with hearing_signals() as desc.progress:
            made = self.call(raw.strata_asset_load, desc)
            return Asset._held(self, made.id, raw.strata_asset_release, made)

    def material(self, **settings: Unpack[_fields.MaterialDescOptions]) -> Material:
        """A white dielectric of roughness 0.5, but for `settings`, such as `textures={"base_color": image}`."""
        made = self.call(raw.strata_material_create, fill(raw.strata_material_default(), settings))
        return Material._held(self, made.id, raw.strata_material_release, made)

    def image(self, source: Text | bytes | ArrayLike, /) -> Image:
        """From a path, a file's bytes, a picture of Pillow's, or grey, RGB or RGBA bytes with rows from the top."""
        desc = raw.strata_image_desc()
        if not _set_file(desc, source):
            rgba = rgba_of(source)
            desc.height, desc.width, desc.rgba = len(rgba), rgba.shape[1], pointer(rgba)
        made = self.call(raw.strata_image_create, desc)
        return Image._held(self, made.id, raw.strata_image_release, made)

    def environment(self, source: Text | bytes | ArrayLike, /) -> Environment:
        """From an equirectangular panorama: an .hdr or .exr file, or linear radiance as (height, width, 3)."""
        desc = raw.strata_environment_desc()
        if not _set_file(desc, source):
            rgb = array(source, "the panorama", np.float32, (None, None, 3))
            desc.height, desc.width, desc.pixels = len(rgb), rgb.shape[1], pointer(rgb)
        made = self.call(raw.strata_environment_create, desc)
        return Environment._held(self, made.id, raw.strata_environment_release, made)

    def geometry(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        smooth: bool = False,
        point_size: float = 1,
    ) -> Geometry:
        """Triangles if `faces` is (m, 3), lines if it is (m, 2), and with none a cloud of points.

        `colors` are sRGB, one for each vertex: floats up to 1, or whole numbers up to 255. Without `normals`, triangles
        are flat unless `smooth`. `point_size` is in pixels.
        """
        desc, _alive = _arrays.geometry_desc(vertices, faces, normals, colors, uvs)
        geometry = self._geometry(raw.strata_geometry_create, desc, {"point_size": point_size})
        if smooth and normals is None and desc.topology == raw.STRATA_TOPOLOGY_TRIANGLES:
            geometry.compute_normals()
        return geometry

    def box(self, **options: Unpack[_fields.BoxDescOptions]) -> Geometry:
        return self._geometry(raw.strata_geometry_create_box, raw.strata_box_desc(), options)

    def sphere(self, **options: Unpack[_fields.SphereDescOptions]) -> Geometry:
        return self._geometry(raw.strata_geometry_create_sphere, raw.strata_sphere_desc(), options)

    def plane(self, **options: Unpack[_fields.PlaneDescOptions]) -> Geometry:
        """An upright rectangle that faces +Z."""
        return self._geometry(raw.strata_geometry_create_plane, raw.strata_plane_desc(), options)

    def ground(self, **options: Unpack[_fields.GroundDescOptions]) -> Geometry:
        """A level rectangle that faces +Y."""
        return self._geometry(raw.strata_geometry_create_ground, raw.strata_ground_desc(), options)

    def cylinder(self, **options: Unpack[_fields.CylinderDescOptions]) -> Geometry:
        return self._geometry(raw.strata_geometry_create_cylinder, raw.strata_cylinder_desc(), options)

    def cone(self, **options: Unpack[_fields.ConeDescOptions]) -> Geometry:
        return self._geometry(raw.strata_geometry_create_cone, raw.strata_cone_desc(), options)

    def torus(self, **options: Unpack[_fields.TorusDescOptions]) -> Geometry:
        return self._geometry(raw.strata_geometry_create_torus, raw.strata_torus_desc(), options)

    def _geometry(self, create: Any, desc: raw.Struct, options: Any) -> Geometry:
        made = self.call(create, fill(desc, options))
        return Geometry._held(self, made.id, raw.strata_geometry_release, made)

    def _part(self, source: Any, arrays: dict[str, Any], material: Material | None) -> tuple[Geometry, Material]:
        """What Scene.add_mesh draws. `arrays` are the arguments of `geometry` that it was given."""
        if _trimesh.is_geometry(source):
            arrays = _trimesh.arrays_of(source) | arrays
            material = material or _trimesh.material_of(self, source)
        elif not isinstance(source, Geometry):
            arrays = {"vertices": source} | arrays
        elif arrays:
            raise TypeError(f"{', '.join(arrays)} cannot be given with a Geometry, which has its own")
        geometry = self.geometry(**arrays) if arrays else source
        return geometry, material or self._plain_material(geometry)

    def _plain_material(self, geometry: Geometry) -> Material:
        """Each mesh that is given none gets its own, so that changing it changes no other."""
        with self._lock:
            attributes = self._list(raw.strata_geometry_list_attributes, raw.strata_attribute, geometry.raw)
            names = {it.name for it in attributes}
        is_surface = geometry._info().topology < raw.STRATA_TOPOLOGY_LINES
        shade = 1.0 if b"a_color" in names else 0.5
        return self.material(
            base_color=(shade,) * 3, double_sided=True, unlit=not is_surface and b"a_normal" not in names
        )

    def _unseen_scene(self) -> raw.strata_scene:
        scene = self.call(raw.strata_scene_create, None)
        self.call(raw.strata_scene_set_virtual, scene, True)
        return scene

    def _add_unseen(self, desc: raw.strata_mesh_desc) -> raw.strata_node:
        """A node that only keeps its geometry or material alive."""
        with self._lock:
            self._unseen = self._unseen or (self._unseen_scene(), self.call(raw.strata_geometry_create_triangle))
            scene, triangle = self._unseen
            desc.geometry = desc.geometry if desc.geometry.id else triangle
            return self.call(raw.strata_scene_add_mesh, scene, desc)

    def _start_gl(self) -> None:
        if not self._has_canvas:
            desc = raw.strata_canvas_desc(kind=raw.STRATA_CANVAS_HEADLESS, width=1, height=1, samples=1, api=self._api)
            desc.device = self._device
            self.call(raw.strata_canvas_set, desc)
            self._has_canvas = True
