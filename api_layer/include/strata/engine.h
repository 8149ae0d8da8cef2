/**
 * @file engine.h
 * Making and ending an engine, and learning why a call failed.
 *
 * An engine needs no display or GPU until it is given a canvas: loading, posing, measuring and picking work without.
 * They work in a child of fork() too, in an engine that it inherited or in a new one. GL does not: see canvas.h.
 */
#ifndef STRATA_ENGINE_H
#define STRATA_ENGINE_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make an engine. */
typedef struct strata_engine_desc {
    strata_log_callback log;    /**< Takes each warning and failure, such as strata_log_to_stderr(). NULL: nobody. */
    void *user;                 /**< Handed to `log`. */
    strata_allocator allocator; /**< It must outlive the engine. */
    uint32_t thread_count;      /**< For rays, trees and decoding, yours included; at most 64. 0: one per processor. */
    bool debug;                 /**< Check more, at some cost, and warn of GL objects left alive at the end. */
} strata_engine_desc;

/** The parts that a build may leave out, each by the option STRATA_WITH_ of its name. */
typedef enum strata_feature {
    STRATA_FEATURE_JPEG,    /**< Reading and writing JPEG. */
    STRATA_FEATURE_WEBP,    /**< Reading and writing WebP. */
    STRATA_FEATURE_DRACO,   /**< Reading and writing KHR_draco_mesh_compression. */
    STRATA_FEATURE_MESHOPT, /**< Reading and writing EXT_meshopt_compression, and making levels of detail. */
    STRATA_FEATURE_TEXT,    /**< Fonts and text. */
    STRATA_FEATURE_ZSTD,    /**< Reading Zstandard, in KTX2 and SPZ. */
    STRATA_FEATURE_STB,     /**< Reading TGA and BMP. */
    STRATA_FEATURE_OPENEXR, /**< Reading OpenEXR. Every build writes it. */
    STRATA_FEATURE_ZIP,     /**< Reading 3MF and zipped models. */
    STRATA_FEATURE_ASSIMP   /**< Reading FBX, COLLADA and Assimp's other formats. */
} strata_feature;

/**
 * Makes an engine. `desc` may be NULL.
 * @return NULL when memory runs out, or when 4,095 engines are alive, which `log` is told. Every call refuses a NULL
 * engine.
 */
STRATA_API strata_engine *strata_engine_create(const strata_engine_desc *desc);

/** Frees the engine and all that it owns. It accepts NULL. From inside one of the engine's callbacks it is an error. */
STRATA_API void strata_engine_destroy(strata_engine *engine);

/** The first failure since the engine was made or strata_engine_clear_status(), so a short program checks once. */
STRATA_API strata_status strata_engine_status(const strata_engine *engine);

/** Why that first failure happened, or "". The text lasts until the status is cleared. */
STRATA_API const char *strata_engine_status_message(const strata_engine *engine);

/** Why the latest call that failed did, or "". The text lasts until the next failure. */
STRATA_API const char *strata_engine_last_error(const strata_engine *engine);

/** Forgets the failures so far. */
STRATA_API void strata_engine_clear_status(strata_engine *engine);

/** A strata_log_callback that prints to standard error, with control characters made harmless. */
STRATA_API void strata_log_to_stderr(strata_log_level level, const char *message, void *user);

/** A status in a few words, such as "out of memory". The text lasts for ever. */
STRATA_API const char *strata_status_describe(strata_status status);

/** The edit distance between two names, for a "did you mean": the fewest insertions, deletions, changes and swaps of
 * neighbouring bytes that turn one into the other. It reads the first 64 bytes of each, and ignores the case of ASCII
 * letters. NULL is the empty name. The engine's own messages rank names by it. */
STRATA_API size_t strata_name_distance(const char *a, const char *b);

/** The library's version, such as "2.0.0". The text lasts for ever. */
STRATA_API const char *strata_version(void);

/** Whether this build has the feature. */
STRATA_API bool strata_has_feature(strata_feature feature);

#ifdef __cplusplus
}
#endif

#endif
