"""Small models and panoramas for the command's tests, built from numbers that the tests can reason about."""
import base64
import json
import struct

RED, GREEN, BLUE, WHITE = [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]
POINTS, LINES = 0, 1
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]


class Gltf:
    """A document with one scene, to which nodes are added as roots."""

    def __init__(self):
        self.blob = b""
        self.doc = {"asset": {"version": "2.0", "generator": "fixtures"}, "scene": 0, "scenes": [{"nodes": []}]}

    def add(self, collection, item):
        self.doc.setdefault(collection, []).append(item)
        return len(self.doc[collection]) - 1

    def use(self, extension):
        self.doc["extensionsUsed"] = sorted({extension, *self.doc.get("extensionsUsed", [])})
        return self

    def accessor(self, rows):
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)})
        self.blob += data
        columns = list(zip(*rows))
        return self.add("accessors", {"bufferView": view, "componentType": 5126, "count": len(rows),
                                      "type": ["SCALAR", "VEC2", "VEC3", "VEC4"][len(columns) - 1],
                                      "min": list(map(min, columns)), "max": list(map(max, columns))})

    def material(self, color, unlit=True, **more):
        if unlit:
            self.use("KHR_materials_unlit")
            more["extensions"] = {"KHR_materials_unlit": {}}
        return self.add("materials", {"pbrMetallicRoughness": {"baseColorFactor": [*color, 1], "metallicFactor": 0},
                                      **more})

    def mesh(self, positions, material=None, mode=4, uvs=None):
        primitive = {"attributes": {"POSITION": self.accessor(positions)}, "mode": mode}
        if uvs:
            primitive["attributes"]["TEXCOORD_0"] = self.accessor(uvs)
        if material is not None:
            primitive["material"] = material
        return self.add("meshes", {"primitives": [primitive]})

    def node(self, parent=None, **fields):
        index = self.add("nodes", fields)
        siblings = self.doc["scenes"][0]["nodes"] if parent is None else self.doc["nodes"][parent].setdefault("children", [])
        siblings.append(index)
        return index

    def square(self, color=RED, unlit=True, **fields):
        """From -1 to 1 in X and Y, facing +Z."""
        mesh = self.mesh([(x, y, 0) for x, y in SQUARE], self.material(color, unlit),
                         uvs=[((x + 1) / 2, (y + 1) / 2) for x, y in SQUARE])
        return self.node(mesh=mesh, **fields)

    def cube(self, color=RED, unlit=True, **fields):
        """From -1 to 1 on every axis."""
        corners = [(x * side, y, side) for side in (1, -1) for x, y in SQUARE]
        faces = [corner[turn:] + corner[:turn] for turn in range(3) for corner in corners]
        return self.node(mesh=self.mesh(faces, self.material(color, unlit)), **fields)

    def slide(self, node, name, end, seconds):
        """An animation that moves the node from the origin to `end`."""
        sampler = {"input": self.accessor([(0,), (seconds,)]), "output": self.accessor([(0, 0, 0), end])}
        self.add("animations", {"name": name, "samplers": [sampler],
                                "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}]})

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.blob).decode()
        return json.dumps({**self.doc, "buffers": [{"byteLength": len(self.blob), "uri": uri}]} if self.blob else self.doc)


def square(color=RED, unlit=True, **fields):
    model = Gltf()
    model.square(color, unlit, **fields)
    return model


def cube(color=RED, unlit=True, **fields):
    model = Gltf()
    model.cube(color, unlit, **fields)
    return model


def showcase():
    """A bit of everything: a tree, two scenes, two animations, a variant, a camera, a texture and a warning.

    The default scene has a red square, Front, at z = 0, and behind it a green one of half the size, Back, at z = -2.
    """
    model = Gltf().use("KHR_materials_variants").use("ACME_sparkle")
    rig = model.node(name="Rig")
    front = model.square(RED, name="Front", parent=rig)
    model.square(GREEN, name="Back", parent=rig, translation=[0, 0, -2], scale=[0.5, 0.5, 0.5])
    lens = model.add("cameras", {"type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 0.1, "zfar": 50}})
    model.node(name="Lens", camera=lens, translation=[0, 0, 4])
    model.slide(front, "Right", (4, 0, 0), 2)
    model.slide(front, "Up", (0, 3, 0), 1)
    spare = model.add("nodes", {"name": "Spare", "mesh": 0, "translation": [10, 0, 0]})
    model.add("scenes", {"name": "Store", "nodes": [spare]})
    model.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "Night"}]}}
    mapping = {"material": model.material(BLUE, name="Midnight"), "variants": [0]}
    model.doc["meshes"][0]["primitives"][0]["extensions"] = {"KHR_materials_variants": {"mappings": [mapping]}}
    white_pixels = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACAQAAAABazTCJAAAADElEQVQI12M4wHAAAAMEAYHFO6KpAAAAAElFTkSuQmCC"
    image = model.add("images", {"name": "Paper", "uri": "data:image/png;base64," + white_pixels})
    model.doc["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": model.add("textures", {"source": image})}
    return model


def panorama(radiance_of_column, width=16):
    """A Radiance file whose columns have the given colours, with components from 0 to 1."""
    row = b"".join(bytes([round(128 * value) for value in radiance_of_column(x / width)] + [129]) for x in range(width))
    return b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (width // 2, width) + row * (width // 2)
