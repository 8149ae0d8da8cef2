"""glTF files that grow in one direction each, for showing that loading costs no more than the file's size."""
import base64
import json
from array import array

FLOAT = 5126


def triangle_document(more_floats=()):
    """One mesh, whose accessor 0 is a triangle. Buffer view 1 holds `more_floats`."""
    data = array("f", [0, 0, 0, 1, 0, 0, 0, 1, 0, *more_floats]).tobytes()
    views = [{"buffer": 0, "byteLength": 36}]
    if more_floats:
        views.append({"buffer": 0, "byteOffset": 36, "byteLength": len(data) - 36})
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
        "bufferViews": views,
        "accessors": [{"bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [1, 1, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
    }


def many_nodes(count, name=lambda i: f"node {i}"):
    document = triangle_document()
    document["nodes"] = [{"name": name(i), "mesh": 0, "translation": [i % 1000, 0, i // 1000]} for i in range(count)]
    return document


def equal_names(count):
    return many_nodes(count, name=lambda i: "Cube")


def many_accessors(count):
    document = triangle_document([value for i in range(count) for value in (0, 0, i, 1, 0, i, 0, 1, i)])
    document["accessors"] = [{"bufferView": 1, "byteOffset": 36 * i, "componentType": FLOAT, "type": "VEC3", "count": 3,
                              "min": [0, 0, i], "max": [1, 1, i]} for i in range(count)]
    document["meshes"] = [{"primitives": [{"attributes": {"POSITION": i}}]} for i in range(count)]
    document["nodes"] = [{"mesh": i} for i in range(count)]
    return document


def many_keys(count):
    document = triangle_document([*range(count), *(i % 7 for i in range(3 * count))])
    document["accessors"] += [
        {"bufferView": 1, "componentType": FLOAT, "type": "SCALAR", "count": count, "min": [0], "max": [count - 1]},
        {"bufferView": 1, "byteOffset": 4 * count, "componentType": FLOAT, "type": "VEC3", "count": count}]
    document["animations"] = [{"samplers": [{"input": 1, "output": 2}],
                               "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]
    return document


def write(document, path):
    document["scenes"] = [{"nodes": list(range(len(document["nodes"])))}]
    path.write_text(json.dumps(document, separators=(",", ":")))
