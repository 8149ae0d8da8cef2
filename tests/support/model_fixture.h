/* Small glTF files for tests, with `engine` and `scene` of engine_fixture.h. */
#pragma once

#include "tests/support/engine_fixture.h"

/* A little of all that glTF can hold. */
#define EVERYTHING_GLTF SOURCE_FOLDER "/tests/fuzz/seeds/gltf/everything.gltf"
#define EVERYTHING_GLB SOURCE_FOLDER "/tests/fuzz/seeds/glb/everything.glb"

/* Accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), in view 0 of buffer 0. Each list is left open. */
#define TRIANGLE_BUFFER                                    \
    "'buffers':[{'byteLength':36,'uri':'data:application/" \
    "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}"
#define TRIANGLE_VIEW "'bufferViews':[{'buffer':0,'byteLength':36}"
#define TRIANGLE_ACCESSOR "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}"
#define TRIANGLE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0}]"

/* A file called model.gltf with these members, written with ' for ". It lasts until the next call. */
strata_read_desc model_of(const char *members);

typedef struct {
    char bytes[1 << 16];
    size_t size;
} SavedModel;

/* Where an export goes, to be read again. The bytes are followed by a zero. */
strata_export_desc saving_to(SavedModel *saved, strata_model_format format);

/* The material of part `part` of the node of this name. */
strata_material_desc material_of(strata_node root, const char *name, size_t part);
