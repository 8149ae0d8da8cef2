#include "tests/asset/export/scene_description.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 512, FEW = 16 };

typedef struct {
    strata_engine *engine;
    FILE *out;
    uint64_t ids[2 * MOST];
    size_t id_count;
} Describing;

/* 0 for no id. */
static size_t number_of(Describing *d, uint64_t id)
{
    size_t i = 0;
    while (i < d->id_count && d->ids[i] != id)
        i++;
    d->ids[i] = id;
    d->id_count += i == d->id_count;
    return i;
}

static void put_bytes(Describing *d, const char *what, const void *bytes, size_t size)
{
    fprintf(d->out, "%s ", what);
    for (size_t i = 0; i < size; i++)
        fprintf(d->out, "%02x", ((const uint8_t *)bytes)[i]);
    fputc('\n', d->out);
}

static void put_floats(Describing *d, const char *what, const void *floats, size_t size)
{
    fprintf(d->out, "%s", what);
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        fprintf(d->out, " %.9g", value + 0.0);
    }
    fputc('\n', d->out);
}

/* The floats from one field of a struct up to another. */
#define PUT_FLOATS(d, record, first, end) \
    put_floats(d, #first, &(record).first, (size_t)((const char *)&(record).end - (const char *)&(record).first))

static void put_transform(Describing *d, const strata_transform *t)
{
    fprintf(d->out, "position %.17g %.17g %.17g\n", t->position.x, t->position.y, t->position.z);
    put_floats(d, "rotation", &t->rotation, sizeof t->rotation);
    put_floats(d, "scale", &t->scale, sizeof t->scale);
}

static void put_attributes(Describing *d, const strata_attribute *attributes, size_t count, size_t vertices)
{
    static const size_t SIZES[] = {4, 2, 1, 1, 2, 2, 4, 4};
    for (const strata_attribute *a = attributes; a < attributes + count; a++) {
        fprintf(d->out, "attribute %s %u %d %d\n", a->name, a->components, a->type, a->normalized);
        for (size_t i = 0; i < vertices; i++)
            put_bytes(d, a->name, (const char *)a->data + i * a->stride, a->components * SIZES[a->type]);
    }
}

static void put_shaping(Describing *d, strata_geometry geometry)
{
    strata_facing facing;
    strata_stroke stroke;
    strata_lod levels[STRATA_MAX_LODS];
    size_t count;
    strata_geometry_get_facing(d->engine, geometry, &facing);
    strata_geometry_get_stroke(d->engine, geometry, &stroke);
    strata_geometry_list_lods(d->engine, geometry, levels, STRATA_MAX_LODS, &count);
    fprintf(d->out, "facing %d\n", facing);
    put_bytes(d, "stroke", &stroke, sizeof stroke);
    for (size_t i = 0; i < count; i++) {
        fprintf(d->out, "below %.9g\n", levels[i].below_pixels);
        put_bytes(d, "level", levels[i].indices, levels[i].index_count * sizeof(uint32_t));
    }
}

static void put_geometry(Describing *d, strata_geometry geometry)
{
    strata_geometry_info info;
    strata_attribute attributes[FEW];
    size_t count;
    strata_geometry_get_info(d->engine, geometry, &info);
    fprintf(d->out, "geometry %zu '%s' %d %zu %.9g\n", number_of(d, geometry.id), info.name, info.topology,
            info.vertex_count, info.point_size);
    put_shaping(d, geometry);
    put_bytes(d, "indices", info.indices, info.index_count * info.index_type);
    strata_geometry_list_attributes(d->engine, geometry, attributes, FEW, &count);
    put_attributes(d, attributes, count, info.vertex_count);
    for (size_t i = 0; i < info.morph_target_count; i++) {
        const char *name;
        strata_geometry_get_morph_target(d->engine, geometry, i, &name, attributes, FEW, &count);
        fprintf(d->out, "target '%s'\n", name);
        put_attributes(d, attributes, count, info.vertex_count);
    }
}

static void put_texture(Describing *d, const strata_material_texture *texture)
{
    strata_image_info info;
    uint8_t pixels[4 * FEW];
    strata_image_get_info(d->engine, texture->image, &info);
    ck_assert_int_eq(strata_image_get_pixels(d->engine, texture->image, NULL, pixels, sizeof pixels), STRATA_OK);
    fprintf(d->out, "image %zu '%s' set %u\n", number_of(d, texture->image.id), info.name, texture->uv_set);
    put_bytes(d, "pixels", pixels, 4 * (size_t)info.width * info.height);
    put_bytes(d, "sampler", &texture->sampler, sizeof texture->sampler);
    PUT_FLOATS(d, *texture, offset, scale[2]);
}

static void put_shader(Describing *d, strata_material material, const char *shader, float margin)
{
    strata_shader_sources sources;
    strata_uniform uniforms[FEW];
    size_t count;
    ck_assert_int_eq(strata_shader_get(d->engine, shader, &sources), STRATA_OK);
    ck_assert_int_eq(strata_material_list_uniforms(d->engine, material, uniforms, FEW, &count), STRATA_OK);
    fprintf(d->out, "shader '%s' %.9g %s\n", shader, margin, sources.hooks ? sources.hooks : sources.fragment);
    for (size_t i = 0; i < count; i++)
        put_floats(d, uniforms[i].name, uniforms[i].floats, uniforms[i].floats ? uniforms[i].count * sizeof(float) : 0);
}

static void put_material(Describing *d, strata_material material)
{
    strata_material_desc m;
    strata_glsl_material_desc glsl;
    fprintf(d->out, "material %zu\n", number_of(d, material.id));
    if (!material.id)
        return;
    if (strata_material_get_glsl(d->engine, material, &glsl) == STRATA_OK) {
        fprintf(d->out, "glsl '%s' '%s' %d %d\n", glsl.shader, glsl.name, glsl.alpha_mode, glsl.double_sided);
        put_floats(d, "colors", glsl.colors, sizeof glsl.colors);
        put_shader(d, material, glsl.shader, glsl.margin);
        return;
    }
    ck_assert_int_eq(strata_material_get(d->engine, material, &m), STRATA_OK);
    fprintf(d->out, "'%s' %d %.9g %d %d\n", m.name, m.alpha_mode, m.alpha_cutoff, m.double_sided, m.unlit);
    if (m.hooks)
        put_shader(d, material, m.hooks, m.margin);
    PUT_FLOATS(d, m, base_color, alpha_mode);
    PUT_FLOATS(d, m, ior, anisotropy_rotation_degrees);
    put_floats(d, "anisotropy rotation", &m.anisotropy_rotation_degrees, sizeof(float));
    for (size_t slot = 0; slot < STRATA_TEXTURE_SLOT_COUNT; slot++)
        if (m.textures[slot].image.id) {
            fprintf(d->out, "slot %zu\n", slot);
            put_texture(d, &m.textures[slot]);
        }
}

static void put_nodes(Describing *d, const char *what, const strata_node *nodes, size_t count)
{
    fprintf(d->out, "%s", what);
    for (size_t i = 0; i < count; i++)
        fprintf(d->out, " %zu", number_of(d, nodes[i].id));
    fputc('\n', d->out);
}

/* Asking for an emitter that is not there fails, which is not the test's own failure. */
static void put_emitter(Describing *d, strata_node node)
{
    strata_emitter_desc e;
    const bool was_sound = strata_engine_status(d->engine) == STRATA_OK;
    if (strata_node_get_emitter(d->engine, node, &e) == STRATA_OK) {
        put_bytes(d, "emitter", &e, offsetof(strata_emitter_desc, local) + 1);
        put_bytes(d, "looks", e.sizes,
                  offsetof(strata_emitter_desc, random_frame) + 1 - offsetof(strata_emitter_desc, sizes));
    } else if (was_sound) {
        strata_engine_clear_status(d->engine);
    }
}

static void put_mesh(Describing *d, strata_node node)
{
    strata_mesh_part parts[FEW];
    strata_transform instances[FEW];
    strata_node joints[FEW];
    float weights[FEW];
    size_t count;
    strata_node_get_mesh(d->engine, node, parts, FEW, &count);
    for (size_t i = 0; i < count; i++) {
        put_geometry(d, parts[i].geometry);
        put_material(d, parts[i].material);
    }
    strata_node_list_instances(d->engine, node, instances, FEW, &count);
    for (size_t i = 0; i < count; i++)
        put_transform(d, &instances[i]);
    strata_instance_values values[FEW];
    strata_node_list_instance_values(d->engine, node, values, FEW, &count);
    put_floats(d, "values", values, count * sizeof *values);
    put_emitter(d, node);
    strata_node_list_joints(d->engine, node, joints, FEW, &count);
    put_nodes(d, "joints", joints, count);
    strata_node_list_morph_weights(d->engine, node, weights, FEW, &count);
    put_floats(d, "weights", weights, count * sizeof *weights);
}

static void put_model(Describing *d, strata_node node)
{
    strata_clip_info clips[FEW];
    strata_node nodes[MOST];
    const char *variants[FEW], *shown;
    size_t count;
    strata_animation_list(d->engine, node, clips, FEW, &count);
    for (size_t i = 0; i < count; i++) {
        strata_marker markers[FEW];
        size_t marker_count = 0;
        fprintf(d->out, "clip '%s' %.9g %zu\n", clips[i].name, clips[i].duration_seconds, clips[i].channel_count);
        strata_animation_list_markers(d->engine, node, clips[i].name, markers, FEW, &marker_count);
        for (size_t k = 0; k < marker_count; k++)
            fprintf(d->out, "marker '%s' %.9g\n", markers[k].name, markers[k].time_seconds);
    }
    strata_node_list_imported(d->engine, node, nodes, MOST, &count);
    put_nodes(d, "imported", nodes, count);
    strata_node_list_variants(d->engine, node, variants, FEW, &count);
    strata_node_get_variant(d->engine, node, &shown);
    for (size_t i = 0; i < count; i++)
        fprintf(d->out, "variant '%s' %d\n", variants[i], shown && strcmp(shown, variants[i]) == 0);
}

static void put_label(Describing *d, strata_node node)
{
    strata_label_desc l;
    ck_assert_int_eq(strata_node_get_label(d->engine, node, &l), STRATA_OK);
    fprintf(d->out, "label %u %.9g %d %d %d %d %u %d\n", l.style.max_lines, l.style.line_spacing, l.style.align,
            l.style.direction, l.style.anchor, l.on_top, l.priority, l.may_overlap);
    PUT_FLOATS(d, l.style, size, max_lines);
    PUT_FLOATS(d, l, offset, on_top);
}

static void put_section(Describing *d, const strata_section *section)
{
    fprintf(d->out, "section %d\n", section->no_caps);
    put_floats(d, "cap", &section->cap_color, sizeof section->cap_color);
    for (const strata_section_plane *p = section->planes; p < section->planes + section->plane_count; p++)
        fprintf(d->out, "plane %.17g %.17g %.17g %.17g\n", p->normal.x, p->normal.y, p->normal.z, p->distance);
}

static void put_node(Describing *d, strata_node node, strata_node root)
{
    strata_node_info info;
    strata_transform transform;
    strata_dmat4 matrix;
    strata_lens lens;
    strata_light light;
    const char *extras, *label;
    strata_node_get_info(d->engine, node, &info);
    strata_node_get_extras(d->engine, node, &extras);
    strata_node_get_label_text(d->engine, node, &label);
    fprintf(d->out, "node %zu '%s' in %zu has %u %d '%s' '%s'\n", number_of(d, node.id), info.name,
            info.parent.id == root.id ? 0 : number_of(d, info.parent.id), info.components, info.visible, extras,
            label ? label : "no label");
    fprintf(d->out, "layers %u\n", info.layers);
    strata_node_get_transform(d->engine, node, &transform);
    strata_node_get_matrix(d->engine, node, &matrix);
    put_transform(d, &transform);
    fprintf(d->out, "shear %.17g %.17g %.17g\n", matrix.m[4] + 0, matrix.m[8] + 0, matrix.m[9] + 0);
    if (strata_node_get_camera(d->engine, node, &lens) == STRATA_OK)
        put_bytes(d, "lens", &lens, sizeof lens);
    if (strata_node_get_light(d->engine, node, &light) == STRATA_OK) {
        fprintf(d->out, "light %d %d %u\n", light.kind, light.no_shadows, light.layers);
        PUT_FLOATS(d, light, color, no_shadows);
    }
    if (label)
        put_label(d, node);
    strata_section section;
    ck_assert_int_eq(strata_node_get_section(d->engine, node, &section), STRATA_OK);
    put_section(d, &section);
    put_mesh(d, node);
    put_model(d, node);
}

static void put_effects(const Describing *d, strata_scene described)
{
    strata_material effects[STRATA_MAX_EFFECTS];
    size_t count;
    strata_scene_list_effects(d->engine, described, effects, STRATA_MAX_EFFECTS, &count);
    for (size_t i = 0; i < count; i++) {
        strata_effect_desc e;
        ck_assert_int_eq(strata_material_get_effect(d->engine, effects[i], &e), STRATA_OK);
        fprintf(d->out, "effect '%s' %d %.9g %s\n", e.name, e.before_tone_map, e.radius_pixels, e.source);
    }
}

char *scene_description(strata_engine *owner, strata_scene described, strata_node root)
{
    static Describing d;
    static strata_node nodes[MOST];
    size_t count;
    d = (Describing){owner, tmpfile(), .id_count = 1};
    ck_assert_ptr_nonnull(d.out);
    strata_scene_list_nodes(owner, described, 0, nodes, MOST, &count);
    ck_assert_uint_le(count, MOST);
    for (size_t i = 0; i < count; i++)
        if (nodes[i].id != root.id)
            put_node(&d, nodes[i], root);

    strata_scene_info info;
    strata_lighting l;
    strata_scene_get_info(owner, described, &info);
    strata_scene_get_lighting(owner, described, &l);
    put_nodes(&d, "active camera", &info.camera, 1);
    fprintf(d.out, "lighting %d %d %.9g %.9g %d %.9g %.9g %d %d\n", l.environment.id != 0, l.studio, l.intensity,
            l.rotation_degrees, l.background, l.background_blur, l.exposure, l.tone_map, l.no_shadows);
    fprintf(d.out, "effects %d %d %.9g %d %d %.17g %u %.9g\n", l.auto_exposure, l.ambient_occlusion,
            l.ambient_occlusion_radius, l.ground, l.ground_is_fixed, l.ground_height, l.refine_frames, l.bloom);
    fprintf(d.out, "air %d %d %.17g\n", l.sky.kind, l.sky.hidden, l.fog.height_metres);
    PUT_FLOATS(&d, l.sky, sun_direction, hidden);
    PUT_FLOATS(&d, l.fog, density, falloff_metres);
    put_floats(&d, "falloff", &l.fog.falloff_metres, sizeof(float));
    strata_section section;
    ck_assert_int_eq(strata_scene_get_section(owner, described, &section), STRATA_OK);
    put_section(&d, &section);
    put_effects(&d, described);
    const size_t size = (size_t)ftell(d.out);
    char *text = calloc(size + 1, 1);
    ck_assert(text && fseek(d.out, 0, SEEK_SET) == 0 && fread(text, 1, size, d.out) == size);
    fclose(d.out);
    strata_engine_clear_status(owner);
    return text;
}

void assert_same_description(const char *got, const char *wanted)
{
    size_t line = 0;
    for (size_t i = 0; got[i] == wanted[i]; i++) {
        if (!got[i])
            return;
        line = got[i] == '\n' ? i + 1 : line;
    }
    ck_abort_msg("'%.*s' should be '%.*s'", (int)strcspn(got + line, "\n"), got + line,
                 (int)strcspn(wanted + line, "\n"), wanted + line);
}
