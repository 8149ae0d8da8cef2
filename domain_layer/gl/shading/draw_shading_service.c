/* The half of shading_service.h that concerns draws. */
#include "domain_layer/gl/shading/shading_service.h"

#include "domain_layer/gl/context/pipeline_entity.h"
#include "domain_layer/gl/named_object/binding_entity.h"
#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/gl/named_object/program_entity.h"
#include "domain_layer/gl/shader/shader_entity.h"
#include "domain_layer/gl/shading/program_source_value.h"
#include "domain_layer/gl/shading/shaded_material_entity.h"
#include "domain_layer/gl/shading/shaded_view_entity.h"
#include "domain_layer/gl/shading/shading_entity.h"
#include "domain_layer/gl/shading/user_shading_service.h"
#include "domain_layer/gl/shading/vertex/vertex_stage_service.h"
#include "domain_layer/gl/texture/texture_service.h"
#include "domain_layer/resource/geometry/geometry_value.h"
#include "domain_layer/resource/material/material_entity.h"

static Result build_program(Store *store, const ProgramKey *key, GpuNames shaping_glsl, ShadingProgram *program)
{
    const NamedShader *shader = key->shader ? shader_entity_of_serial(store, key->shader) : NULL;
    ShadingProgram built = {.uv = key->uv, .number = shading_entity_program_count(store)};
    ProgramSource source;
    program_source_value_compose(key, vertex_stage_service_sources(), built.number, shader ? shader->name : NULL,
                                 &source);
    program_source_value_extend_vertex(&source, shaping_glsl);
    TRACE(store, "Shading: building the program '%s'", source.name);
    TRY(shader ? user_shading_service_build(store, shader, key, &source, &built)
               : program_entity_create(store, &source.desc, &built.program));
    built.vertex = vertex_stage_service_locate(store, built.program);
    built.flat_color = program_entity_locate(store, built.program, "u_flat_color");
    built.layer_parameters = program_entity_locate(store, built.program, "u_layer_parameters");
    built.section_planes = program_entity_locate(store, built.program, "u_section_planes");
    built.section = program_entity_locate(store, built.program, "u_section");
    built.whole_picture = program_entity_locate(store, built.program, "u_whole_picture");
    const Result result = shading_entity_add_program(store, key, &built);
    if (result == RESULT_OK)
        *program = built;
    else
        named_object_entity_destroy(store, &built.program.object);
    return result;
}

static Result find_or_build_program(Store *store, ProgramKey key, GpuNames shaping_glsl, ShadingProgram *program)
{
    return shading_entity_find_program(store, &key, program) ? RESULT_OK
                                                             : build_program(store, &key, shaping_glsl, program);
}

static Result prepare_textures(Store *store, ShadedMaterial *shaded, const Material *material)
{
    for (uint32_t unit = 0; unit < shaded->shape.unit_count; unit++) {
        const TextureSlot slot = shaded->shape.slot_of_unit[unit];
        const MaterialTexture *texture = &material->textures[slot];
        const Id image = material_value_image(texture->image);
        SampledImage sampled;
        TRY(slot == TEXTURE_SLOT_BASE_COLOR && material->alpha_mode == ALPHA_MODE_MASK
                ? texture_service_prepare_cutout(store, image, &texture->sampler, &sampled)
                : texture_service_prepare(store, image, texture_slot_is_srgb(slot), &texture->sampler, &sampled));
        shaded->textures[unit] = sampled.texture;
        shaded->samplers[unit] = sampled.sampler;
    }
    return RESULT_OK;
}

static Result refresh_material(Store *store, ShadedMaterial *shaded)
{
    const Id id = shaded->id;
    const Material *material = material_entity_current(store, id);
    const char *name = id_is_none(id) ? "default" : blob_text(material_entity_find(store, id)->name);
    const GlslBinding *shader = NULL;
    if (material_value_shader(material))
        TRY(user_shading_service_prepare(store, material_instance_entity_source(store, id), &shader));
    TRY(shaded_material_entity_update(store, shaded, name, material, material_entity_revision(store, id), shader));
    TRY(prepare_textures(store, shaded, material));
    shaded_material_entity_mark_checked(store, shaded);
    return RESULT_OK;
}

/* The VERTEX_HAS_UV* bits of the channels whose sets the geometry has. */
static uint32_t fed_uv_channels(const Geometry *geometry, const UvChannels *uv)
{
    uint32_t fed = 0;
    for (uint32_t channel = 0; channel < UV_CHANNEL_COUNT; channel++)
        if (geometry_attribute(geometry, SEMANTIC_UV, uv->sets[channel]))
            fed |= (uint32_t)VERTEX_HAS_UV0 << channel;
    return fed;
}

Result shading_service_choose(Store *store, const ShadingRequest *request, Shading *shading)
{
    ShadedMaterial *material;
    TRY(shaded_material_entity_get(store, request->material, &material));
    if (!shaded_material_entity_is_checked(store, material))
        TRY(refresh_material(store, material));

    ViewShape view = shaded_view_entity_get(store, request->view)->shape;
    view.stage = request->stage;
    view.effects |= request->cut;
    const uint32_t vertex = request->vertex | fed_uv_channels(request->geometry, &material->shape.uv);
    const uint64_t variant_key = (uint64_t)request->output << 56 | (uint64_t)view.effects << 44 |
                                 (uint64_t)view.stage << 40 | (uint64_t)(view.tone_map + 1) << 32 | view.features |
                                 vertex;
    ProgramChoice *choice = &material->choices[MIN(request->output, SHADING_OUTPUT_RADIANCE)];
    if (choice->variant_key != variant_key || choice->shaping != request->shaping) {
        ProgramKey key = program_key_value_for_draw(&material->shape, vertex, view, request->output);
        key.shaping = request->shaping;
        TRY(find_or_build_program(store, key, request->shaping_glsl, &choice->program));
        choice->shaping = request->shaping;
        choice->variant_key = variant_key;
    }
    *shading = (Shading){choice->program, shaded_material_entity_key(request->material)};
    return RESULT_OK;
}

void shading_service_bind(Store *store, const Shading *shading)
{
    binding_entity_bind_program(store, shading->program.program);
    shaded_material_entity_bind(store, shading->material);
}

Result shading_service_choose_background(Store *store, uint32_t slot, ShadingOutput output, ShadingProgram *program)
{
    const ViewShape view = shaded_view_entity_get(store, slot)->shape;
    return find_or_build_program(store, program_key_value_for_background(view, output), (GpuNames){0}, program);
}

static void draw_at_far_plane(Store *store, const ShadingProgram *program, GpuTexture map, GpuBlend blend,
                              bool whole_picture)
{
    if (map.object)
        binding_entity_bind_texture(store, 0, map, (GpuSampler){0});
    binding_entity_bind_program(store, program->program);
    program_entity_set(store, program->whole_picture, GPU_VALUE_BOOL, 1, &(int32_t){whole_picture});
    pipeline_entity_set(store, &(GpuPipeline){.depth_test = GPU_DEPTH_LEQUAL, .blend = blend});
    pipeline_entity_draw_generated(store, TOPOLOGY_TRIANGLES, 3, 1);
}

void shading_service_draw_background(Store *store, uint32_t slot, const ShadingProgram *program, bool whole_picture)
{
    const GpuTexture panorama = shaded_view_entity_get(store, slot)->environment.background;
    draw_at_far_plane(store, program, panorama, GPU_BLEND_OFF, whole_picture);
}

Result shading_service_choose_ground(Store *store, uint32_t slot, ShadingOutput output, ShadingProgram *program)
{
    const ViewShape view = shaded_view_entity_get(store, slot)->shape;
    return find_or_build_program(store, program_key_value_for_ground(view, output), (GpuNames){0}, program);
}

void shading_service_draw_ground(Store *store, uint32_t slot, const ShadingProgram *program, bool whole_picture)
{
    const GpuTexture baked = shaded_view_entity_get(store, slot)->ground.shadow.texture;
    draw_at_far_plane(store, program, baked, GPU_BLEND_PREMULTIPLIED, whole_picture);
}
