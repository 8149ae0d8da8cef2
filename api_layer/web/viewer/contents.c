/* Reads a model, and tells the page what it holds, a row at a time. Text crosses as text, so nothing needs escaping. */
#include "api_layer/web/viewer/exhibit.h"

#include <stdlib.h>

// clang-format off
EM_JS(void, strata_viewer_tell, (const char *list, const char *text, double number), {
    Module["onRow"](UTF8ToString(list), UTF8ToString(text), number);
})
// clang-format on

/* Declares `items` and `count`, and fills them by one of the library's listing calls, or returns false. */
#define LIST_ALL(Item, list, ...)                   \
    size_t count = 0;                               \
    list(__VA_ARGS__, NULL, 0, &count);             \
    Item *items = calloc(count + 1, sizeof *items); \
    if (!items)                                     \
        return false;                               \
    list(__VA_ARGS__, items, count, &count)

/* With `files_only`, just enough is read to list the files that the model names. `root` may be NULL. */
EMSCRIPTEN_KEEPALIVE strata_document *contents_read(const char *path, const char *root, bool files_only)
{
    return strata_document_read(
        &(strata_read_desc){.path = path, .root_folder = root, .allow_missing = true, .files_only = files_only});
}

EMSCRIPTEN_KEEPALIVE bool contents_tell_files(const strata_document *document)
{
    LIST_ALL(const char *, strata_document_list_files, document);
    for (size_t i = 0; i < count; i++)
        strata_viewer_tell("files", items[i], 0);
    free(items);
    return true;
}

static bool tell_warnings(const strata_document *document)
{
    LIST_ALL(const char *, strata_document_list_warnings, document);
    for (size_t i = 0; i < count; i++)
        strata_viewer_tell("warnings", items[i], 0);
    free(items);
    return true;
}

static bool tell_images(const strata_document *document)
{
    LIST_ALL(strata_document_image, strata_document_list_images, document);
    for (size_t i = 0; i < count; i++)
        strata_viewer_tell("images", *items[i].uri ? items[i].uri : items[i].name, items[i].lacked);
    free(items);
    return true;
}

static bool tell_extensions(const strata_document *document)
{
    LIST_ALL(strata_document_extension, strata_document_list_extensions, document);
    for (size_t i = 0; i < count; i++)
        strata_viewer_tell("extensions", items[i].name, 0);
    free(items);
    return true;
}

static bool tell_clips(const Exhibit *exhibit)
{
    LIST_ALL(strata_clip_info, strata_animation_list, exhibit->engine, exhibit->nodes[0]);
    for (size_t i = 0; i < count; i++)
        strata_viewer_tell("clips", items[i].name, items[i].duration_seconds);
    free(items);
    return true;
}

static void tell_nodes(const Exhibit *exhibit)
{
    for (size_t entry = 0; entry < exhibit->node_count; entry++) {
        strata_node_info info = {.name = ""};
        strata_node_get_info(exhibit->engine, exhibit->nodes[entry], &info);
        strata_viewer_tell("nodes", info.name, exhibit_find_entry(exhibit, info.parent));
        if (info.components & STRATA_COMPONENT_CAMERA)
            strata_viewer_tell("cameras", info.name, (double)entry);
    }
}

static void tell_facts(const Exhibit *exhibit)
{
    strata_document_info info = {0};
    strata_measure measure = {0};
    size_t materials = 0;
    strata_document_get_info(exhibit->document, &info);
    strata_document_list_materials(exhibit->document, NULL, 0, &materials);
    strata_scene_measure(exhibit->engine, exhibit->scene, &measure);
    const strata_dvec3 size = measure.bounds.min.x > measure.bounds.max.x
                                  ? (strata_dvec3){0}
                                  : strata_dvec3_subtract(measure.bounds.max, measure.bounds.min);
    const strata_dvec3 low = measure.bounds.min.x > measure.bounds.max.x ? (strata_dvec3){0} : measure.bounds.min;
    strata_viewer_tell("center", "", low.x + size.x / 2);
    strata_viewer_tell("center", "", low.y + size.y / 2);
    strata_viewer_tell("center", "", low.z + size.z / 2);
    strata_viewer_tell("texts", info.generator, 0);
    strata_viewer_tell("texts", info.copyright, 0);
    strata_viewer_tell("numbers", "triangles", (double)measure.triangles);
    strata_viewer_tell("numbers", "vertices", (double)measure.vertices);
    strata_viewer_tell("numbers", "meshes", (double)measure.meshes);
    strata_viewer_tell("numbers", "materials", (double)materials);
    strata_viewer_tell("numbers", "width", size.x);
    strata_viewer_tell("numbers", "height", size.y);
    strata_viewer_tell("numbers", "depth", size.z);
}

EMSCRIPTEN_KEEPALIVE bool contents_tell(const Exhibit *exhibit)
{
    tell_nodes(exhibit);
    tell_facts(exhibit);
    for (size_t i = 0; i < exhibit->variant_count; i++)
        strata_viewer_tell("variants", exhibit->variants[i], 0);
    return tell_clips(exhibit) && tell_warnings(exhibit->document) && tell_images(exhibit->document) &&
           tell_extensions(exhibit->document);
}
