/* The calls of gl.h for buffers, programs, vertex arrays and drawing. */
#include <strata/gl.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_sampler.h"
#include "application_layer/gl/gl_draw_app_service.h"
#include "domain_layer/structure/math/floats.h"

/* GL 4.4 made this the least that a device may allow; earlier ones do not say what they allow. */
enum { LONGEST_STRIDE = 2048 };

static bool is_index_type(strata_index_type type)
{
    return (uint32_t)type <= STRATA_INDEX_UINT16 || type == STRATA_INDEX_UINT32;
}

strata_buffer strata_buffer_create(strata_engine *engine, const strata_buffer_desc *desc)
{
    if (!API_ACCEPTS(engine, desc && desc->name && desc->size > 0, "a buffer needs a name and a size") ||
        !API_ACCEPTS(engine, is_index_type(desc->index_type), "index_type must be a strata_index_type") ||
        !API_ACCEPTS(engine, !desc->index_type || desc->size % desc->index_type == 0,
                     "the size must be a whole number of indices"))
        return (strata_buffer){STRATA_INVALID_ID};
    const GpuBufferDesc buffer = {desc->name, desc->data, desc->size,
                                  desc->dynamic ? GPU_USAGE_DYNAMIC : GPU_USAGE_STATIC};
    Id made = {0};
    return (strata_buffer){API_CREATE(
        engine, made, gl_draw_app_service_create_buffer(engine->store, &buffer, (IndexType)desc->index_type, &made))};
}

strata_status strata_buffer_write(strata_engine *engine, strata_buffer buffer, size_t offset, const void *data,
                                  size_t size)
{
    API_REQUIRE(engine, data, "data must not be NULL");
    return API_RUN(engine, gl_draw_app_service_write_buffer(engine->store, API_ID(buffer), offset, data, size));
}

strata_program strata_program_create(strata_engine *engine, const strata_program_desc *desc)
{
    if (!API_ACCEPTS(engine, desc && desc->name && desc->vertex_source && desc->fragment_source,
                     "a program needs a name, a vertex source and a fragment source"))
        return (strata_program){STRATA_INVALID_ID};
    Id made = {0};
    return (strata_program){
        API_CREATE(engine, made,
                   gl_draw_app_service_create_program(engine->store, desc->name, desc->vertex_source,
                                                      desc->fragment_source, &made))};
}

strata_status strata_program_set_floats(strata_engine *engine, strata_program program, const char *uniform,
                                        const float *values, size_t count)
{
    API_REQUIRE(engine, uniform && values && count > 0 && count <= INT32_MAX, "a uniform needs a name and values");
    API_REQUIRE(engine, floats_are_finite(values, count), "the values must be finite");
    const Uniform value = {uniform, UNIFORM_KIND_FLOATS, (uint32_t)count, .floats = values};
    return API_RUN(engine, gl_draw_app_service_set_uniform(engine->store, API_ID(program), &value));
}

strata_status strata_program_set_ints(strata_engine *engine, strata_program program, const char *uniform,
                                      const int32_t *values, size_t count)
{
    API_REQUIRE(engine, uniform && values && count > 0 && count <= INT32_MAX, "a uniform needs a name and values");
    const Uniform value = {uniform, UNIFORM_KIND_INTS, (uint32_t)count, .ints = values};
    return API_RUN(engine, gl_draw_app_service_set_uniform(engine->store, API_ID(program), &value));
}

strata_status strata_program_set_texture(strata_engine *engine, strata_program program, const char *uniform,
                                         strata_texture texture)
{
    API_REQUIRE(engine, uniform, "the uniform's name must not be NULL");
    return API_RUN(engine, gl_draw_app_service_set_texture(engine->store, API_ID(program), uniform, API_ID(texture)));
}

strata_status strata_program_set_image(strata_engine *engine, strata_program program, const char *uniform,
                                       strata_image image, const strata_sampler *sampler)
{
    const strata_sampler asked = sampler ? *sampler : (strata_sampler){0};
    API_REQUIRE(engine, uniform, "the uniform's name must not be NULL");
    API_REQUIRE(engine, is_sampler(&asked), SAMPLER_RULE);
    const Uniform value = {uniform, UNIFORM_KIND_TEXTURE, .image = image.id, .sampler = sampler_from_api(&asked)};
    return API_RUN(engine, gl_draw_app_service_set_uniform(engine->store, API_ID(program), &value));
}

static bool attribute_from_api(const strata_buffer_attribute *asked, UserAttribute *attribute)
{
    if (!asked->name || asked->components < 1 || asked->components > 4 ||
        (uint32_t)asked->type >= COMPONENT_TYPE_COUNT || asked->stride > LONGEST_STRIDE)
        return false;
    const VertexFormat format = {(ComponentType)asked->type, (uint8_t)asked->components, asked->normalized};
    *attribute = (UserAttribute){asked->name,
                                 API_ID(asked->buffer),
                                 format,
                                 asked->offset,
                                 asked->stride ? (uint32_t)asked->stride : vertex_format_size(format),
                                 asked->per_instance};
    return true;
}

static bool layout_from_api(const strata_vertex_array_desc *desc, UserLayout *layout)
{
    *layout = (UserLayout){desc->name, API_ID(desc->program), API_ID(desc->indices),
                           .attribute_count = desc->attribute_count};
    for (size_t i = 0; i < desc->attribute_count; i++)
        if (!attribute_from_api(&desc->attributes[i], &layout->attributes[i]))
            return false;
    return true;
}

strata_vertex_array strata_vertex_array_create(strata_engine *engine, const strata_vertex_array_desc *desc)
{
    UserLayout layout;
    if (!API_ACCEPTS(engine, desc && desc->name, "a vertex array needs a name") ||
        !API_ACCEPTS(engine,
                     desc->attribute_count <= GPU_ATTRIBUTE_LIMIT && (desc->attributes || !desc->attribute_count),
                     "a layout is a list of at most 16 attributes") ||
        !API_ACCEPTS(
            engine, layout_from_api(desc, &layout),
            "each attribute needs a name, 1 to 4 components, a strata_number_type and a stride of at most 2048"))
        return (strata_vertex_array){STRATA_INVALID_ID};
    Id made = {0};
    return (strata_vertex_array){
        API_CREATE(engine, made, gl_draw_app_service_create_vertex_array(engine->store, &layout, &made))};
}

strata_status strata_gl_draw(strata_engine *engine, const strata_draw_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_REQUIRE(engine, (uint32_t)desc->topology < TOPOLOGY_COUNT, "the topology must be a strata_topology");
    API_REQUIRE(engine, (uint32_t)desc->blend <= STRATA_BLEND_ADD, "the blend must be a strata_blend");
    API_REQUIRE(engine, desc->instances <= INT32_MAX, "GL draws at most 2147483647 instances");
    const UserDraw draw = {.vertex_array = API_ID(desc->vertex_array),
                           .target = API_ID(desc->target),
                           .topology = (Topology)desc->topology,
                           .first = desc->first,
                           .count = desc->count,
                           .instances = desc->instances ? desc->instances : 1,
                           .pipeline = {.depth_test = desc->depth_test ? GPU_DEPTH_LEQUAL : GPU_DEPTH_OFF,
                                        .depth_write = desc->depth_test,
                                        .cull = desc->cull ? GPU_CULL_BACK : GPU_CULL_NONE,
                                        .blend = (GpuBlend)desc->blend}};
    return API_RUN(engine, gl_draw_app_service_draw(engine->store, &draw));
}

strata_status strata_gl_draw_range(strata_engine *engine, const strata_draw_desc *desc, uint32_t first, uint32_t count,
                                   uint32_t instances)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    strata_draw_desc counted = *desc;
    counted.first = first;
    counted.count = count;
    counted.instances = instances;
    return count && instances ? strata_gl_draw(engine, &counted) : STRATA_OK;
}

strata_status strata_target_clear(strata_engine *engine, strata_target target, strata_color color)
{
    const GpuClear clear = {.color = true, .depth = true, .rgba = {color.r, color.g, color.b, color.a}};
    API_REQUIRE(engine, floats_are_finite(clear.rgba, COUNT_OF(clear.rgba)), "the colour must be finite");
    return API_RUN(engine, gl_draw_app_service_clear(engine->store, API_ID(target), &clear));
}
