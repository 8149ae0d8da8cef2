#include "domain_layer/loop/render/layer_passes.h"

#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/gl/named_object/target_entity.h"
#include "domain_layer/gl/shading/shading_service.h"
#include "domain_layer/loop/clear_color/clear_color_value.h"
#include "domain_layer/loop/render/picture_pass.h"
#include "domain_layer/loop/render/view_entity.h"
#include "domain_layer/resource/material/alpha_value.h"

enum {
    EXACT_LAYERS = 4,
    BACKDROP_SIDE_LIMIT = 4096,
    /* Layers are peeled at 2 x 2 samples, so that edges between them are smooth too. A larger picture than this would
     * take too much memory for that, and its steps are fine already. */
    SUPERSAMPLED_PIXEL_LIMIT = 1 << 21,
    SPARE_PIXELS = 3 /* around the blended surfaces, for the composite's widest taps */
};

bool layer_passes_is_opaque(const Material *material, const Geometry *geometry)
{
    return !alpha_value_blends(material) && topology_corner_count(geometry->topology) == 3;
}

bool layer_passes_is_glass(const Material *material, const Geometry *geometry)
{
    (void)geometry;
    return shading_value_is_transmissive(material);
}

bool layer_passes_is_clear(const Material *material, const Geometry *geometry)
{
    return shading_value_is_transmissive(material) || shading_value_is_layered(material, geometry);
}

bool layer_passes_is_unpeeled(const Material *material, const Geometry *geometry)
{
    return !layer_passes_is_clear(material, geometry);
}

/* The latest pass that this function set up. There must be one. */
static const PassSetup *latest(const Preparation *p, Result (*set_up)(const Preparation *, PassSetup *))
{
    const PassSetup *pass = p->previous;
    while (pass->row->set_up != set_up)
        pass--;
    return pass;
}

static const PassSetup *latest_base(const Preparation *p)
{
    const PassSetup *pass = p->previous;
    while (pass->row->set_up != layer_passes_set_up_backdrop && pass->row->set_up != layer_passes_set_up_occluders)
        pass--;
    return pass;
}

static GpuAttachment color_of(const Preparation *p, const PassSetup *pass)
{
    return target_entity_desc(p->store, pass->target)->color;
}

static GpuAttachment depth_of(const Preparation *p, const PassSetup *pass)
{
    return target_entity_desc(p->store, pass->target)->depth;
}

/* A float keeps a fragment's depth exactly, so that the next peel knows the fragment again. */
static const GpuAttachment OWN_DEPTH = {.format = GPU_FORMAT_DEPTH32F};

/* Draws the same part of the same picture as the base pass. */
static Result draw_like(const Preparation *p, const PassSetup *base, GpuAttachment color, GpuAttachment depth,
                        PassSetup *pass)
{
    pass->viewport = base->viewport;
    pass->scissor = base->scissor;
    pass->is_whole_picture = base->is_whole_picture;
    pass->set = pass->set ? base->set : NULL;
    return view_entity_draw_to_textures(p->store, p->own, color, depth, pass);
}

/* A picture's first tile draws the backdrop for all, unless each of its frames has a light of its own. */
uint32_t layer_passes_count_backdrop(const Preparation *p)
{
    const View *view = p->view;
    return p->survey.glass_layers && ((view->tile_x == 0 && view->tile_y == 0) || view->refinement.frame_count);
}

uint32_t layer_passes_count_behind_glass(const Preparation *p)
{
    if (!layer_passes_count_backdrop(p))
        return 0;
    /* Refraction can reach a blended surface that lies beside the glass. */
    const uint32_t behind = p->survey.clear_layers - 1;
    return p->survey.blended_layers ? MIN(MAX(behind, 1), EXACT_LAYERS) : MIN(behind, EXACT_LAYERS - 1);
}

uint32_t layer_passes_count_nearest_glass(const Preparation *p)
{
    return layer_passes_count_behind_glass(p) > 0;
}

Result layer_passes_set_up_backdrop(const Preparation *p, PassSetup *pass)
{
    const GpuLimits *limits = device_entity_limits(p->store);
    const PixelRect size = picture_pass_size(p, (int32_t)MIN(BACKDROP_SIDE_LIMIT, limits->target_size));
    pass->viewport = (GpuRect){0, 0, size.width, size.height};
    pass->clear = clear_color_value_to_linear_gl(p->view->behind);
    pass->is_whole_picture = true;
    pass->faces_recede = p->survey.has_lines;
    pass->set = p->picture;
    TRY(shading_service_prepare_backdrop(p->store, p->view_number, (uint32_t)size.width, (uint32_t)size.height,
                                         &pass->copied_to));
    const GpuFormat format = target_entity_desc(p->store, pass->copied_to)->color.format;
    return view_entity_draw_to_textures(p->store, p->own, (GpuAttachment){.format = format}, OWN_DEPTH, pass);
}

/* Surfaces that cannot overlap need no ordering. */
uint32_t layer_passes_count_occluders(const Preparation *p)
{
    return p->survey.blended_layers > 1 && p->seen->visible.blended_runs.count;
}

uint32_t layer_passes_count_blended(const Preparation *p)
{
    return layer_passes_count_occluders(p) ? MIN(p->survey.blended_layers, EXACT_LAYERS) : 0;
}

uint32_t layer_passes_count_tail(const Preparation *p)
{
    return layer_passes_count_occluders(p) && p->survey.blended_layers > EXACT_LAYERS &&
           device_entity_limits(p->store)->half_targets;
}

static int32_t zoom_of(const Preparation *p)
{
    const PixelRect whole = p->view->viewport;
    const bool fits = (int64_t)whole.width * whole.height <= SUPERSAMPLED_PIXEL_LIMIT &&
                      2 * (uint32_t)MAX(whole.width, whole.height) <= device_entity_limits(p->store)->target_size;
    return fits && target_entity_desc(p->store, p->view->surface.target)->samples > 1 ? 2 : 1;
}

/* The pixels of the region that blended surfaces may touch, from its bottom left. */
static GpuRect blended_pixels(const Preparation *p)
{
    const GpuRect whole = view_value_area(p->view, p->view->viewport), own = view_value_area(p->view, p->region);
    const Box *area = &p->survey.blended_area;
    const double x = whole.x - own.x + whole.width / 2.0, y = whole.y - own.y + whole.height / 2.0;
    const int32_t left =
        (int32_t)scalar_clamp(x + area->min.x * whole.width / 2 - (double)SPARE_PIXELS, 0, own.width - 1);
    const int32_t bottom =
        (int32_t)scalar_clamp(y + area->min.y * whole.height / 2 - (double)SPARE_PIXELS, 0, own.height - 1);
    const int32_t right =
        (int32_t)scalar_clamp(x + area->max.x * whole.width / 2 + (double)SPARE_PIXELS, left, own.width - 1);
    const int32_t top =
        (int32_t)scalar_clamp(y + area->max.y * whole.height / 2 + (double)SPARE_PIXELS, bottom, own.height - 1);
    return (GpuRect){left, bottom, right + 1 - left, top + 1 - bottom};
}

Result layer_passes_set_up_occluders(const Preparation *p, PassSetup *pass)
{
    const int32_t zoom = zoom_of(p);
    const GpuRect part = blended_pixels(p);
    pass->viewport = (GpuRect){0, 0, zoom * p->region.width, zoom * p->region.height};
    pass->scissor = (GpuRect){zoom * part.x, zoom * part.y, zoom * part.width, zoom * part.height};
    pass->clear = (GpuClear){.color = true, .depth = true};
    pass->layers.stage = LAYER_STAGE_OCCLUDER;
    const GpuFormat format = p->view->output == SHADING_OUTPUT_RADIANCE ? GPU_FORMAT_RGBA32F
                             : view_defers_tone_map(p->view)            ? GPU_FORMAT_RGBA16F
                                                                        : GPU_FORMAT_RGBA8;
    return view_entity_draw_to_textures(p->store, p->own, (GpuAttachment){.format = format}, OWN_DEPTH, pass);
}

/* The parameters tell depth_peeling.glsl whether there was a peel before, and where the search begins if that found
 * nothing: at the back, as nothing is left; but beside the nearest glass, at the front. */
Result layer_passes_set_up_peel(const Preparation *p, PassSetup *pass)
{
    const PassSetup *base = latest_base(p);
    pass->layers = (PassLayers){LAYER_STAGE_PEEL,
                                {depth_of(p, base).texture, depth_of(p, p->previous).texture},
                                {{p->previous == base ? 0.0F : 1.0F, p->own->index == 0 ? 0.0F : 1.0F}}};
    pass->clear.depth = true;
    return draw_like(p, base, (GpuAttachment){0}, OWN_DEPTH, pass);
}

Result layer_passes_set_up_tail(const Preparation *p, PassSetup *pass)
{
    const PassSetup *base = latest_base(p);
    pass->layers = (PassLayers){LAYER_STAGE_TAIL, .inputs = {depth_of(p, base).texture}};
    pass->clear.color = true;
    return draw_like(p, base, (GpuAttachment){.format = GPU_FORMAT_RGBA16F}, depth_of(p, p->previous), pass);
}

Result layer_passes_set_up_tail_mean(const Preparation *p, PassSetup *pass)
{
    const PassSetup *base = latest_base(p);
    pass->input = color_of(p, p->previous).texture;
    return draw_like(p, base, color_of(p, base), (GpuAttachment){0}, pass);
}

/* The peels lie before, front to back. */
Result layer_passes_set_up_layer(const Preparation *p, PassSetup *pass)
{
    const PassSetup *base = latest_base(p), *peel = latest(p, layer_passes_set_up_peel) - p->own->index;
    pass->layers.stage = LAYER_STAGE_SHADE;
    pass->copied_to = base->copied_to;
    pass->glass_replaces = true;
    return draw_like(p, base, color_of(p, base), depth_of(p, peel), pass);
}

void layer_passes_composite(const Preparation *p, PassSetup *surfaces)
{
    const GpuRect at = surfaces->viewport;
    surfaces->glass_replaces = p->survey.glass_layers > 1;
    if (layer_passes_count_occluders(p))
        surfaces->layers = (PassLayers){LAYER_STAGE_COMPOSITE,
                                        {color_of(p, latest_base(p)).texture},
                                        {{(float)at.x, (float)at.y, 1 / (float)at.width, 1 / (float)at.height}}};
}
