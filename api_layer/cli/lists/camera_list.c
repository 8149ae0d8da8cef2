#include "api_layer/cli/lists/camera_list.h"

#include "api_layer/cli/lists/json_walk.h"
#include "api_layer/cli/model/angle.h"
#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <strata/math.h>
#include <string.h>

enum { MOST_CAMERAS = 10000000 };

static const struct {
    const char *key;
    int number;
    double least, most;
} KEYS[] = {
    {"camera_angle_x", LENS_ANGLE_X, 1e-5, 3.14},
    {"camera_angle_y", LENS_ANGLE_Y, 1e-5, 3.14},
    {"fl_x", LENS_FOCAL_X, 1e-3, 1e9},
    {"fl_y", LENS_FOCAL_Y, 1e-3, 1e9},
    {"cx", LENS_CX, -1e9, 1e9},
    {"cy", LENS_CY, -1e9, 1e9},
    {"w", LENS_W, 1, 65535},
    {"h", LENS_H, 1, 65535},
    {"k1", LENS_DISTORTION, -1e9, 1e9},
    {"k2", LENS_DISTORTION, -1e9, 1e9},
    {"k3", LENS_DISTORTION, -1e9, 1e9},
    {"k4", LENS_DISTORTION, -1e9, 1e9},
    {"p1", LENS_DISTORTION, -1e9, 1e9},
    {"p2", LENS_DISTORTION, -1e9, 1e9},
};

typedef struct {
    const char *path;
    CameraList *list;
    Number shared[LENS_KEYS];
} Reader;

/* `place` is what comes before the key in a message. */
static bool read_lens_key(const Reader *reader, const char *place, const char *key, const JsonValue *value,
                          Number lens[LENS_KEYS])
{
    if (value->kind == JSON_NULL)
        return true;
    if (strcmp(key, "camera_model") == 0 && value->kind == JSON_TEXT &&
        (strstr(value->text, "FISHEYE") || strstr(value->text, "EQUIRECT") || strstr(value->text, "ORTHO")))
        return terminal_fail("%s: %s/camera_model: %s cannot be drawn; give pinhole cameras", reader->path, place,
                             value->text);
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        if (strcmp(key, KEYS[i].key) != 0)
            continue;
        if (value->kind != JSON_NUMBER || !(value->number >= KEYS[i].least && value->number <= KEYS[i].most))
            return terminal_fail("%s: %s/%s: needs a number%s from %g to %g%s", reader->path, place, key,
                                 KEYS[i].number <= LENS_ANGLE_Y ? " of radians" : "", KEYS[i].least, KEYS[i].most,
                                 value->kind == JSON_TEXT ? ", not text in quotes" : "");
        if (KEYS[i].number != LENS_DISTORTION || value->number != 0)
            lens[KEYS[i].number] = (Number){true, value->number};
    }
    return true;
}

/* `steps` lead from the frame's transform_matrix to the value. */
static bool read_matrix(const Reader *reader, const char *place, const JsonStep *steps, size_t depth,
                        const JsonValue *value, strata_dmat4 *matrix)
{
    const bool fits = value->kind == (depth == 2 ? JSON_NUMBER : JSON_ARRAY) && (!depth || steps[depth - 1].index < 4);
    if (!fits)
        return terminal_fail("%s: %s/transform_matrix: needs 3 or 4 rows of 4 numbers", reader->path, place);
    if (depth == 2)
        matrix->m[4 * steps[1].index + steps[0].index] = value->number;
    return true;
}

/* The numbers that its matrix must have start out as NaN. */
static bool add_frame(Reader *reader, const char *place, const JsonValue *value)
{
    CameraList *list = reader->list;
    if (value->kind != JSON_OBJECT)
        return terminal_fail("%s: %s: needs an object with a transform_matrix", reader->path, place);
    if (list->count == MOST_CAMERAS)
        return terminal_fail("%s: has more than %d frames; split it", reader->path, MOST_CAMERAS);
    list->cameras = memory_grow(list->cameras, list->count, sizeof *list->cameras);
    list->cameras[list->count++] =
        (ListedCamera){.world = {{NAN, NAN, NAN, 0, NAN, NAN, NAN, 0, NAN, NAN, NAN, 0, NAN, NAN, NAN, 1}}};
    return true;
}

static bool visit(const JsonStep *steps, size_t depth, const JsonValue *value, void *user)
{
    Reader *reader = user;
    if (depth == 1)
        return read_lens_key(reader, "", steps[0].key, value, reader->shared);
    if (depth == 0 || strcmp(steps[0].key, "frames") != 0)
        return true;
    char place[32];
    snprintf(place, sizeof place, "/frames/%zu", steps[1].index);
    if (depth == 2)
        return add_frame(reader, place, value);
    ListedCamera *camera = &reader->list->cameras[reader->list->count - 1];
    if (strcmp(steps[2].key, "transform_matrix") == 0)
        return read_matrix(reader, place, steps + 3, depth - 3, value, &camera->world);
    return depth > 3 || read_lens_key(reader, place, steps[2].key, value, camera->lens);
}

/* A scale is let pass, since a camera ignores it. */
static const char *fault_of_matrix(const double *m)
{
    for (size_t i = 0; i < 16; i++)
        if (!isfinite(m[i]))
            return "needs 3 or 4 rows of 4 numbers";
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-4)
        return "its last row must be 0, 0, 0, 1: list its rows, not its columns";
    strata_dvec3 axes[3];
    for (size_t i = 0; i < 3; i++)
        axes[i] = strata_dvec3_normalize((strata_dvec3){m[4 * i], m[4 * i + 1], m[4 * i + 2]});
    const double volume = strata_dvec3_dot(strata_dvec3_cross(axes[0], axes[1]), axes[2]);
    return volume > 0.999 ? NULL : "it must turn and move the camera, but it mirrors, shears or flattens it";
}

/* A frame takes from the top of the file what it lacks. But one that has a field of view has all of it. */
static void inherit(const Number shared[LENS_KEYS], Number lens[LENS_KEYS])
{
    const bool has_own = lens[LENS_ANGLE_X].given || lens[LENS_FOCAL_X].given;
    for (int i = has_own ? LENS_CX : 0; i < LENS_KEYS; i++)
        if (!lens[i].given)
            lens[i] = shared[i];
}

static bool complete(const Reader *reader, size_t frame, const Options *options)
{
    ListedCamera *camera = &reader->list->cameras[frame];
    const Number *lens = camera->lens;
    double *m = camera->world.m;
    const char *fault = fault_of_matrix(m);
    if (fault)
        return terminal_fail("%s: /frames/%zu/transform_matrix: %s", reader->path, frame, fault);
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    inherit(reader->shared, camera->lens);
    return lens[LENS_ANGLE_X].given || lens[LENS_ANGLE_Y].given || lens[LENS_FOCAL_X].given ||
           lens[LENS_FOCAL_Y].given || options->fovy.given ||
           terminal_fail("%s: /frames/%zu: has no field of view; add camera_angle_x or fl_x, or give --fovy",
                         reader->path, frame);
}

bool camera_list_read(Options *options, CameraList *list)
{
    Reader reader = {.path = options->cameras, .list = list};
    if (!json_walk(reader.path, visit, &reader))
        return false;
    if (!list->count)
        return terminal_fail("%s: has no cameras: it needs \"frames\", each with a transform_matrix", reader.path);
    bool distorts = false;
    for (size_t i = 0; i < list->count; i++) {
        if (!complete(&reader, i, options))
            return false;
        distorts |= list->cameras[i].lens[LENS_DISTORTION].given;
    }
    const Number *lens = list->cameras->lens;
    if (!options->size.given && lens[LENS_W].given && lens[LENS_H].given)
        options->size = (Size){true, (uint32_t)lround(lens[LENS_W].value), (uint32_t)lround(lens[LENS_H].value)};
    options->camera_list = list;
    if (distorts && (options->strict || !options->quiet))
        terminal_fail("%s: %slens distortion is not drawn, so the pictures match undistorted photographs", reader.path,
                      options->strict ? "" : "warning: ");
    return !(distorts && options->strict);
}

static double focal_length(Number pixels, Number radians, double side)
{
    return number_or(pixels, radians.given ? side / 2 / tan(radians.value / 2) : 0);
}

strata_lens camera_list_lens(const ListedCamera *camera, const Options *options)
{
    const Number *lens = camera->lens;
    const double width = number_or(lens[LENS_W], options->size.width),
                 height = number_or(lens[LENS_H], width * options->size.height / options->size.width);
    double fx = focal_length(lens[LENS_FOCAL_X], lens[LENS_ANGLE_X], width),
           fy = focal_length(lens[LENS_FOCAL_Y], lens[LENS_ANGLE_Y], height);
    if (options->fovy.given)
        fx = fy = height / 2 / tan(options->fovy.value * RADIANS_PER_DEGREE / 2);
    return (strata_lens){.projection = STRATA_PROJECTION_INTRINSICS,
                         .fx = (float)(fx > 0 ? fx : fy),
                         .fy = (float)(fy > 0 ? fy : fx),
                         .cx = (float)(number_or(lens[LENS_CX], width / 2) - 0.5),
                         .cy = (float)(number_or(lens[LENS_CY], height / 2) - 0.5),
                         .image_width = (float)width,
                         .image_height = (float)height};
}
