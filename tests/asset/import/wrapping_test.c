/* Small files that state a size of 2^32 and a little, which a 32-bit size_t would take for the little. Each holds just
 * the bytes that the little needs, and is read with no limits. `tools/try 32-bit` runs these where they can fail. */
#include "tests/resource/image/ktx2_file.h"
#include "tests/support/model_fixture.h"

#include <stdlib.h>
#include <zlib.h>

#define WRAP (UINT64_C(1) << 32)

/* So a 64-bit program refuses what a 32-bit one cannot hold. */
static void *reallocate_little(void *memory, size_t size, void *user)
{
    (void)user;
    if (size)
        return size < 1 << 26 ? realloc(memory, size) : NULL;
    free(memory);
    return NULL;
}

static void set_up(void)
{
    engine = strata_engine_create(&(strata_engine_desc){.allocator = {.reallocate = reallocate_little}});
}

static void tear_down(void)
{
    strata_engine_destroy(engine);
}

/* `words` is NULL where nothing is wrong but the size, which is then past the address space or the allocator. */
static void assert_refused_with(strata_status status, const char *words)
{
    ck_assert_msg(words ? status == STRATA_ERROR_FORMAT
                        : status == STRATA_ERROR_LIMIT || status == STRATA_ERROR_OUT_OF_MEMORY,
                  "status %d: %s", status, strata_engine_last_error(engine));
    if (words)
        assert_error_says(words);
}

static strata_status load(strata_read_desc desc)
{
    desc.strict = true;
    memset(&desc.limits, 0xFF, sizeof desc.limits);
    strata_asset_load(engine, &desc);
    return strata_engine_status(engine);
}

#define GLTF(view, accessor)                                                                             \
    TRIANGLE_BUFFER "],'bufferViews':[{'buffer':0," view "}],'accessors':[{'componentType':5126,'type':" \
                    "'VEC3'," accessor "}]," TRIANGLE_NODE
#define WHOLE_VIEW "'byteLength':36"
#define THREE "'bufferView':0,'count':3"

/* 12 bytes times 2^30 + 3 are 3 x 2^32 + 36. */
static const struct {
    const char *members, *words;
} GLTFS[] = {
    {GLTF("'byteLength':4294967332", THREE), "4294967332"},
    {GLTF("'byteOffset':4294967296," WHOLE_VIEW, THREE), "4294967332"},
    {GLTF("'byteStride':4294967308," WHOLE_VIEW, THREE), "4294967308"},
    {GLTF(WHOLE_VIEW, "'byteOffset':4294967296," THREE), "4294967332"},
    {GLTF(WHOLE_VIEW, "'bufferView':0,'count':1073741827"), "12884901924"},
    {GLTF(WHOLE_VIEW, "'bufferView':0,'count':4294967299"), "4294967299"},
    {GLTF(WHOLE_VIEW, THREE ",'sparse':{'count':4294967297,'values':{'bufferView':0},"
                            "'indices':{'bufferView':0,'componentType':5121}}"),
     "4294967297"},
    {GLTF(WHOLE_VIEW, "'count':1073741827"), NULL},
#if STRATA_WITH_MESHOPT
    {GLTF(WHOLE_VIEW ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':36,'mode':'ATTRIBUTES',"
                     "'byteStride':12,'count':1073741827}}",
          THREE),
     NULL},
#endif
};

START_TEST(no_size_in_gltf_wraps)
{
    assert_refused_with(load(model_of(GLTFS[_i].members)), GLTFS[_i].words);
}
END_TEST

static File text_then_zeros(const char *text, size_t zero_count)
{
    File file = {0};
    put_bytes(&file, text, strlen(text));
    put(&file, 0, 8 * zero_count);
    return finished(file);
}

/* The chunk's end would be its own start. */
static File glb(void)
{
    File file = {0};
    put_bytes(&file, "glTF", 4);
    PUT_ALL(&file, 32, 2, 24, WRAP - 8);
    put_bytes(&file, "JSON{}  ", 8);
    return finished(file);
}

/* 50 bytes times 2^31 + 1. */
static File stl(void)
{
    File file = {0};
    put(&file, 0, (size_t)8 * 80);
    put(&file, WRAP / 2 + 1, 32);
    put(&file, 0, (size_t)8 * 50);
    return finished(file);
}

#define PLY(count) \
    "ply\nformat binary_little_endian 1.0\nelement vertex " count "\nproperty float x\nproperty float y\nend_header\n"

static File ply_of_wrapping_bytes(void)
{
    return text_then_zeros(PLY("536870913"), 8);
}

static File ply_of_wrapping_count(void)
{
    return text_then_zeros(PLY("4294967297"), 8);
}

static File obj(void)
{
    return text_then_zeros("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4294967299\n", 0);
}

/* Of version 4, with one splat, whose first stream is said to be packed into 2^32 bytes. */
static File spz(void)
{
    File file = {0};
    put_bytes(&file, "NGSP", 4);
    PUT_ALL(&file, 32, 4, 1, 5 << 24, 32, 0, 0, 0);
    PUT_ALL(&file, 64, WRAP, 9, 0, 1, 0, 3, 0, 3, 0, 4);
    return finished(file);
}

#if STRATA_WITH_ZIP
/* One stored file, whose size the directory gives in a field of Zip64. */
static File zip(void)
{
    static const char NAME[] = "a.obj", TEXT[] = "v 0 0 0\n";
    const size_t name_size = strlen(NAME), size = strlen(TEXT), directory = 30 + name_size + size;
    const uint64_t checksum = crc32(0, (const Bytef *)TEXT, (uInt)size);
    File file = {0};
    PUT_ALL(&file, 16, 0x4B50, 0x0403, 45, 0, 0, 0, 0);
    PUT_ALL(&file, 32, checksum, size, size, name_size);
    put_bytes(&file, NAME, name_size);
    put_bytes(&file, TEXT, size);
    PUT_ALL(&file, 16, 0x4B50, 0x0201, 45, 45, 0, 0, 0, 0);
    PUT_ALL(&file, 32, checksum, size, UINT32_MAX);
    PUT_ALL(&file, 16, name_size, 12, 0, 0, 0, 0, 0, 0, 0);
    put_bytes(&file, NAME, name_size);
    PUT_ALL(&file, 16, 1, 8);
    put(&file, WRAP + size, 64);
    PUT_ALL(&file, 16, 0x4B50, 0x0605, 0, 0, 1, 1);
    PUT_ALL(&file, 32, 46 + name_size + 12, directory);
    put(&file, 0, 16);
    return finished(file);
}
#endif

static const struct {
    File (*make)(void);
    const char *name, *words;
} MODELS[] = {
    {glb, "a.glb", "4294967288"},
    {stl, "a.stl", "2147483649"},
    {ply_of_wrapping_bytes, "a.ply", "536870913"},
    {ply_of_wrapping_count, "a.ply", "4294967297"},
    {obj, "a.obj", "4294967299"},
    {spz, "a.spz", "cut short of its stream 0"},
#if STRATA_WITH_ZIP
    {zip, "a.zip", NULL},
#endif
};

START_TEST(no_size_in_another_format_wraps)
{
    const File file = MODELS[_i].make();
    assert_refused_with(load((strata_read_desc){MODELS[_i].name, file.bytes, .size = file.size}), MODELS[_i].words);
}
END_TEST

enum { RGBA8 = 37, WIDE = (1 << 30) + 1 };

static File ktx2_of_wrapping_bytes(void)
{
    return ktx2(&(Ktx2){RGBA8, .width = WIDE, .height = 1, .level.size = 4});
}

static File ktx2_of_wrapping_offset(void)
{
    enum { AT_FIRST_LEVEL = 80 };
    File file = ktx2(&(Ktx2){RGBA8, .width = 1, .height = 1, .level.size = 4});
    file.bytes[AT_FIRST_LEVEL + 4] = 1;
    return file;
}

static File etc1s(void)
{
    return etc1s_file((Ktx2){.width = WIDE, .height = 1}, 0);
}

/* 2^15 pixels square are 2^32 bytes. */
static File png(void)
{
    static const uint8_t HEADER[] = {'I', 'H', 'D', 'R', 0, 0, 0x80, 0, 0, 0, 0x80, 0, 8, 6, 0, 0, 0};
    const uint64_t checksum = crc32(0, HEADER, sizeof HEADER);
    File file = {0};
    put_bytes(&file, "\x89PNG\r\n\x1a\n\0\0\0\x0d", 12);
    put_bytes(&file, HEADER, sizeof HEADER);
    PUT_ALL(&file, 8, checksum >> 24, checksum >> 16, checksum >> 8, checksum);
    return finished(file);
}

#if STRATA_WITH_STB
static File tga(void)
{
    File file = {0};
    PUT_ALL(&file, 16, 0, 2, 0, 0, 0, 0, 1 << 15, 1 << 15, 32);
    return finished(file);
}
#endif

static const struct {
    File (*make)(void);
    const char *words;
} IMAGES[] = {
    {ktx2_of_wrapping_bytes, "pixels"},
    {ktx2_of_wrapping_offset, "pixels"},
    {etc1s, NULL},
    {png, NULL},
#if STRATA_WITH_STB
    {tga, NULL},
#endif
};

START_TEST(no_size_in_an_image_wraps)
{
    const File file = IMAGES[_i].make();
    strata_image_create(engine, &(strata_image_desc){.bytes = file.bytes, .size = file.size, .max_pixels = UINT64_MAX});
    assert_refused_with(strata_engine_status(engine), IMAGES[_i].words);
}
END_TEST

static File radiance(void)
{
    return text_then_zeros("#?RADIANCE\n\n-Y 1 +X 1073741825\n", 4);
}

#if STRATA_WITH_OPENEXR
static File exr(void)
{
    File file = {0};
    PUT_ALL(&file, 32, 20000630, 2);
    put_bytes(&file, "dataWindow\0box2i", sizeof "dataWindow\0box2i");
    PUT_ALL(&file, 32, 16, 1, 1, 1 << 15, 1 << 15, 0);
    return finished(file);
}
#endif

static File (*const PANORAMAS[])(void) = {
    radiance,
#if STRATA_WITH_OPENEXR
    exr,
#endif
};

START_TEST(no_size_in_a_panorama_wraps)
{
    const File file = PANORAMAS[_i]();
    strata_environment_create(
        engine, &(strata_environment_desc){.bytes = file.bytes, .size = file.size, .max_pixels = UINT64_MAX});
    assert_refused_with(strata_engine_status(engine), NULL);
}
END_TEST

void wrapping_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, no_size_in_gltf_wraps, 0, COUNT_OF(GLTFS));
    tcase_add_loop_test(tests, no_size_in_another_format_wraps, 0, COUNT_OF(MODELS));
    tcase_add_loop_test(tests, no_size_in_an_image_wraps, 0, COUNT_OF(IMAGES));
    tcase_add_loop_test(tests, no_size_in_a_panorama_wraps, 0, COUNT_OF(PANORAMAS));
}
