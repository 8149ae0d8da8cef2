/**
 * @file gl.h
 * Dropping down to GL, safely: buffers, programs, vertex arrays, textures and render targets, each with a name.
 *
 * All of it needs a canvas. Draw in a pass of your own (see graphics.h), or at any other time into a render target.
 * Names need not be unique: finding gives the newest, so a name in a scope hides the same name outside it. Unlike other
 * finders these fail on a miss, with a message that lists the names that exist, the closest first.
 *
 * These objects live only in GL. After STRATA_ERROR_CONTEXT_LOST their ids are stale: make them again.
 *
 * As in GL, v = 0 is a texture's first row and the bottom of a render target.
 */
#ifndef STRATA_GL_H
#define STRATA_GL_H

#include <strata/base.h>
#include <strata/geometry.h>
#include <strata/image.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Vertices or indices in the GPU's memory. */
typedef struct strata_buffer {
    uint64_t id; /**< Zero is "none". */
} strata_buffer;

/** Linked GLSL, with a value for each of its uniforms. */
typedef struct strata_program {
    uint64_t id; /**< Zero is "none". */
} strata_program;

/** Buffers, linked by name to the inputs of one program. */
typedef struct strata_vertex_array {
    uint64_t id; /**< Zero is "none". */
} strata_vertex_array;

/** Pixels in the GPU's memory, with the way that they are read. */
typedef struct strata_texture {
    uint64_t id; /**< Zero is "none". */
} strata_texture;

/** Something to draw into, whose contents are textures. */
typedef struct strata_target {
    uint64_t id; /**< Zero is "none", which stands for the canvas where a target is optional. */
} strata_target;

/** The owner of every object that is made between its beginning and its end. */
typedef struct strata_scope {
    uint64_t id; /**< Zero is "none". */
} strata_scope;

/** A buffer. */
typedef struct strata_buffer_desc {
    const char *name;             /**< Required. */
    const void *data;             /**< `size` bytes, or NULL for zeros. */
    size_t size;                  /**< In bytes, at least 1. It never changes. */
    strata_index_type index_type; /**< What it holds, if indices. 0: vertices. */
    bool dynamic;                 /**< It will be written often. */
} strata_buffer_desc;

/** A program, in either of the spellings that shader.h describes. The engine sets none of its uniforms. */
typedef struct strata_program_desc {
    const char *name;            /**< Required. */
    const char *vertex_source;   /**< Required. */
    const char *fragment_source; /**< Required. */
} strata_program_desc;

/** Where one named input's values lie. */
typedef struct strata_buffer_attribute {
    const char *name;        /**< As the program declares it. */
    strata_buffer buffer;    /**< Of vertices. */
    uint32_t components;     /**< Numbers in one value: 1 to 4. */
    strata_number_type type; /**< Of each number. */
    bool normalized;         /**< Integers stand for 0 to 1, or -1 to 1 if they are signed. */
    size_t offset;           /**< Of the first value, in bytes. */
    size_t stride;           /**< Bytes from one value to the next, at most 2048. 0: they are packed. */
    bool per_instance;       /**< There is a value for each instance, not for each vertex. */
} strata_buffer_attribute;

/** A vertex array. */
typedef struct strata_vertex_array_desc {
    const char *name;                          /**< Required. */
    strata_program program;                    /**< Each of its inputs needs an attribute; others are ignored. */
    const strata_buffer_attribute *attributes; /**< The layout. A program that works from gl_VertexID needs none. */
    size_t attribute_count;                    /**< At most 16. */
    strata_buffer indices;                     /**< A buffer of indices, or zero to draw vertices in order. */
} strata_vertex_array_desc;

/** What a pixel of a texture or a render target holds, and how you pass one. */
typedef enum strata_texture_format {
    STRATA_TEXTURE_FORMAT_RGBA8,   /**< Four bytes, which shaders read as 0 to 1. */
    STRATA_TEXTURE_FORMAT_SRGBA8,  /**< The same, with colour decoded from sRGB when it is read. */
    STRATA_TEXTURE_FORMAT_R8,      /**< One byte. */
    STRATA_TEXTURE_FORMAT_RGBA16F, /**< Four floats, stored in half precision. */
    STRATA_TEXTURE_FORMAT_RGBA32F, /**< Four floats. */
    STRATA_TEXTURE_FORMAT_R32F     /**< One float. */
} strata_texture_format;

/** A texture. */
typedef struct strata_texture_desc {
    const char *name;             /**< Required. */
    uint32_t width;               /**< At least 1. */
    uint32_t height;              /**< At least 1. */
    strata_texture_format format; /**< Of each pixel. */
    const void *pixels;           /**< In packed rows, or NULL for zeros. */
    strata_sampler sampler;       /**< Any mipmaps that it asks for are kept up to date. */
} strata_texture_desc;

/** A render target. It starts out transparent black, and its textures are smooth and clamped. */
typedef struct strata_target_desc {
    const char *name;             /**< Required. Its textures are called "NAME color" and "NAME depth". */
    uint32_t width;               /**< In pixels. 0: the canvas's, as it is now. */
    uint32_t height;              /**< Likewise. */
    strata_texture_format format; /**< Of its colour. */
    uint32_t samples;             /**< Per pixel, resolved whenever it is read; up to what the device has. 0: 1. */
    bool no_depth;                /**< Leave out the depth buffer, which a scene needs. */
} strata_target_desc;

/** What a render target is. */
typedef struct strata_target_info {
    uint32_t width;       /**< In pixels. */
    uint32_t height;      /**< In pixels. */
    uint32_t samples;     /**< Per pixel. */
    strata_texture color; /**< Its colour. The target owns it, and it survives a resize. */
    strata_texture depth; /**< Likewise its depth, 0 to 1 in red; zero if it has none. */
} strata_target_info;

/** How a draw's colour joins what is there. */
typedef enum strata_blend {
    STRATA_BLEND_NONE,          /**< It replaces it. */
    STRATA_BLEND_ALPHA,         /**< It lies over it, with straight alpha. */
    STRATA_BLEND_PREMULTIPLIED, /**< It lies over it, and is multiplied by its alpha already, as a target's is. */
    STRATA_BLEND_ADD            /**< It is added to it. */
} strata_blend;

/** One draw, over the whole of its target. */
typedef struct strata_draw_desc {
    strata_vertex_array vertex_array; /**< It is drawn with the program that it is linked to. */
    strata_target target;             /**< Zero: the canvas. */
    strata_topology topology;         /**< 0: triangles. */
    uint32_t first;                   /**< The first index, or without indices the first vertex. */
    uint32_t count;                   /**< How many. 0: all the rest. */
    uint32_t instances;               /**< 0: 1. */
    bool depth_test;                  /**< Hide what is behind the target's depth, and write depth. */
    bool cull;                        /**< Leave out back faces. */
    strata_blend blend;               /**< 0: none. */
} strata_draw_desc;

/** A kind of GL object. */
typedef enum strata_object_kind {
    STRATA_OBJECT_BUFFER,       /**< A buffer. */
    STRATA_OBJECT_VERTEX_ARRAY, /**< A vertex array. */
    STRATA_OBJECT_PROGRAM,      /**< A program. */
    STRATA_OBJECT_TEXTURE,      /**< A texture. */
    STRATA_OBJECT_TARGET,       /**< A render target. */
    STRATA_OBJECT_SAMPLER       /**< One of the engine's samplers. */
} strata_object_kind;

/** One GL object. */
typedef struct strata_object_info {
    strata_object_kind kind; /**< What it is. */
    uint64_t id;             /**< Its id if it is yours, and zero if it is the engine's. */
    const char *name;        /**< Also its label in GL debuggers. It lasts as long as the object. */
    size_t bytes;            /**< Of the GPU's memory that it asked for. */
} strata_object_info;

/** What is bound, yours or the engine's, by name; NULL where nothing is. The names last as long as their objects. */
typedef struct strata_bindings {
    const char *target;        /**< The render target; "canvas" for the canvas. */
    const char *program;       /**< The program. */
    const char *vertex_array;  /**< The vertex array. */
    const char *vertex_buffer; /**< The first buffer that it reads vertices from. */
    const char *index_buffer;  /**< The buffer that it reads indices from. */
    const char *textures[16];  /**< By texture unit. A program's samplers take the units from 0 on. */
} strata_bindings;

/** Makes a buffer. Fails when GL has no memory for it. */
STRATA_API strata_buffer strata_buffer_create(strata_engine *engine, const strata_buffer_desc *desc);

/** Finds one of your buffers. */
STRATA_API strata_buffer strata_buffer_find(strata_engine *engine, const char *name);

/** Overwrites `size` bytes from `offset` on. Fails if they run past the end. */
STRATA_API strata_status strata_buffer_write(strata_engine *engine, strata_buffer buffer, size_t offset,
                                             const void *data, size_t size);

/** Frees a buffer. Drawing a vertex array that read it is then an error. */
STRATA_API strata_status strata_buffer_destroy(strata_engine *engine, strata_buffer buffer);

/** Compiles and links a program. An error gives its name, the stage and the line in your source. */
STRATA_API strata_program strata_program_create(strata_engine *engine, const strata_program_desc *desc);

/** Finds one of your programs. */
STRATA_API strata_program strata_program_find(strata_engine *engine, const char *name);

/**
 * Sets a uniform of type `float`, `vec` or `mat` (column-major), or the start of an array of them, from `count` floats.
 * @return An error that lists the program's uniforms, when this one is unknown, inactive or of another type.
 */
STRATA_API strata_status strata_program_set_floats(strata_engine *engine, strata_program program, const char *uniform,
                                                   const float *values, size_t count);

/** As strata_program_set_floats(), for `int`, `uint`, their vectors, and `bool`. */
STRATA_API strata_status strata_program_set_ints(strata_engine *engine, strata_program program, const char *uniform,
                                                 const int32_t *values, size_t count);

/** As strata_program_set_floats(), for a `sampler2D`. */
STRATA_API strata_status strata_program_set_texture(strata_engine *engine, strata_program program, const char *uniform,
                                                    strata_texture texture);

/** The same with an image, which the program keeps alive and reads with no sRGB decoding. `sampler` may be NULL. */
STRATA_API strata_status strata_program_set_image(strata_engine *engine, strata_program program, const char *uniform,
                                                  strata_image image, const strata_sampler *sampler);

/** Frees a program. Drawing a vertex array that was linked to it is then an error. */
STRATA_API strata_status strata_program_destroy(strata_engine *engine, strata_program program);

/** Links a layout to a program. Fails, listing the layout's names, when the program reads one that it lacks. */
STRATA_API strata_vertex_array strata_vertex_array_create(strata_engine *engine, const strata_vertex_array_desc *desc);

/** Finds one of your vertex arrays. */
STRATA_API strata_vertex_array strata_vertex_array_find(strata_engine *engine, const char *name);

/** Frees a vertex array, but not its buffers or its program. */
STRATA_API strata_status strata_vertex_array_destroy(strata_engine *engine, strata_vertex_array vertex_array);

/** Makes a texture. Fails above the device's size, or when GL has no memory for it. */
STRATA_API strata_texture strata_texture_create(strata_engine *engine, const strata_texture_desc *desc);

/** Finds one of your textures, or of your render targets'. */
STRATA_API strata_texture strata_texture_find(strata_engine *engine, const char *name);

/**
 * Overwrites a region, whose `y` counts from the first row, with `size` bytes in packed rows. NULL is the whole.
 * @return An error when the region reaches outside, `size` is too small, or the texture is a render target's.
 */
STRATA_API strata_status strata_texture_write(strata_engine *engine, strata_texture texture,
                                              const strata_image_region *region, const void *pixels, size_t size);

/** Frees a texture. Fails for a render target's. */
STRATA_API strata_status strata_texture_destroy(strata_engine *engine, strata_texture texture);

/** Makes a render target. Fails above the device's size, or when GL has no memory for it. */
STRATA_API strata_target strata_target_create(strata_engine *engine, const strata_target_desc *desc);

/** Finds one of your render targets. */
STRATA_API strata_target strata_target_find(strata_engine *engine, const char *name);

/** Gives a render target's size and textures. */
STRATA_API strata_status strata_target_get_info(strata_engine *engine, strata_target target, strata_target_info *info);

/** Gives a render target another size, which clears it; 0 is the canvas's. The size that it has costs nothing. */
STRATA_API strata_status strata_target_resize(strata_engine *engine, strata_target target, uint32_t width,
                                              uint32_t height);

/** Fills a render target, or with zero the canvas, with a colour as it is given, and resets its depth. */
STRATA_API strata_status strata_target_clear(strata_engine *engine, strata_target target, strata_color color);

/** Copies out a render target's colour in its own format, top row first. Fails if `capacity` bytes are too few. */
STRATA_API strata_status strata_target_read_pixels(strata_engine *engine, strata_target target, void *pixels,
                                                   size_t capacity);

/**
 * Makes an image that shows the target, the right way up, wherever it is drawn: in a material or on the screen. It has
 * the target's present size, and once the target has gone it keeps what it last showed. Only the GPU has its pixels, so
 * it reads back as blank, and saving a scene that uses it is a loss. Release it with strata_image_release().
 */
STRATA_API strata_image strata_target_create_image(strata_engine *engine, strata_target target);

/** Frees a render target and its textures. */
STRATA_API strata_status strata_target_destroy(strata_engine *engine, strata_target target);

/**
 * Binds a vertex array, its program, that program's textures and the target, and draws.
 * @return An error when the draw or one of its indices would read past a buffer's end, something that it needs has
 * been destroyed, a sampler has nothing to read, or it would read the target that it writes.
 */
STRATA_API strata_status strata_gl_draw(strata_engine *engine, const strata_draw_desc *desc);

/** The same with these in place of the descriptor's. Here a `count` or `instances` of zero draws nothing. */
STRATA_API strata_status strata_gl_draw_range(strata_engine *engine, const strata_draw_desc *desc, uint32_t first,
                                              uint32_t count, uint32_t instances);

/** Lists every GL object, the engine's too. There are none without a canvas. */
STRATA_API strata_status strata_gl_list_objects(strata_engine *engine, strata_object_info *objects, size_t capacity,
                                                size_t *count);

/** Says what is bound now. In a host's context, that is what the engine last bound. */
STRATA_API strata_status strata_gl_get_bindings(strata_engine *engine, strata_bindings *bindings);

/** Begins a scope. Scopes nest. */
STRATA_API strata_scope strata_scope_begin(strata_engine *engine);

/** Ends a scope, and any inside it that are still open: frees what was made in it, and binds what was bound before. */
STRATA_API strata_status strata_scope_end(strata_engine *engine, strata_scope scope);

/** Work to be done inside a scope. */
typedef strata_status (*strata_scope_callback)(strata_engine *engine, void *user);

/** Runs `work` in a scope that ends however it returns, so its error paths need no clean-up. Gives its status. */
STRATA_API strata_status strata_scope_run(strata_engine *engine, strata_scope_callback work, void *user);

#ifdef __cplusplus
}
#endif

#endif
