#include <strata/text.h>

#include "api_layer/library/api_text_style.h"
#include "application_layer/scene/text_app_service.h"

strata_font strata_font_create(strata_engine *engine, const strata_font_desc *desc)
{
    const strata_font_desc given = desc ? *desc : (strata_font_desc){0};
    if (!API_ACCEPTS(engine, !given.family || !given.path, "give a family or a path, not both") ||
        !API_ACCEPTS(engine, given.path ? !given.bold && !given.italic : !given.index,
                     "bold and italic choose within a family, and index within a file: give those that apply") ||
        !API_ACCEPTS(engine, given.index <= UINT16_MAX, "the index must be below 65536"))
        return (strata_font){STRATA_INVALID_ID};
    const FontRequest request = {given.family, given.path, given.index, given.bold, given.italic};
    Id font;
    return (strata_font){API_CREATE(engine, font, text_app_service_create_font(engine->store, &request, &font))};
}

strata_status strata_font_release(strata_engine *engine, strata_font font)
{
    return API_RUN(engine, text_app_service_release_font(engine->store, API_ID(font)));
}

strata_status strata_text_measure(strata_engine *engine, const char *text, const strata_text_style *style,
                                  strata_text_metrics *metrics)
{
    const char *broken = api_text_broken_rule(text, style);
    API_REQUIRE(engine, !broken, broken);
    API_REQUIRE(engine, metrics, "metrics must not be NULL");
    const TextStyle resolved = text_style_from_api(style, ANCHOR_TOP_LEFT);
    TextBox box;
    const Result result = text_app_service_measure(engine->store, text, &resolved, &box);
    if (result == RESULT_OK)
        *metrics = (strata_text_metrics){box.width, box.height, box.baseline, box.line_count, box.truncated};
    return api_finish(engine, result);
}

strata_status strata_node_set_label(strata_engine *engine, strata_node node, const strata_label_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    const char *broken = api_text_broken_rule(desc->text, &desc->style);
    API_REQUIRE(engine, !broken, broken);
    API_REQUIRE(engine, vec3_is_finite(vec3_from_api(desc->offset)), "the offset must be finite");
    API_REQUIRE(engine, api_is_amount(desc->size_metres), "size_metres must be finite and not negative");
    const Label label = {.text.style = text_style_from_api(&desc->style, ANCHOR_BOTTOM),
                         .offset = vec3_from_api(desc->offset),
                         .size_metres = desc->size_metres,
                         .on_top = desc->on_top,
                         .priority = desc->priority,
                         .may_overlap = desc->may_overlap};
    return API_RUN(engine, text_app_service_set_label(engine->store, API_ID(node), desc->text, &label));
}

strata_status strata_node_get_label(strata_engine *engine, strata_node node, strata_label_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    const Label *label;
    API_TRY(engine, text_app_service_get_label(engine->store, API_ID(node), &label));
    API_REQUIRE(engine, label, "this node has no label: give it one with strata_node_set_label");
    const TextStyle *style = &label->text.style;
    *desc = (strata_label_desc){.text = label->source,
                                .style = {.font = {style->font.bits},
                                          .size = style->size,
                                          .color = color_to_api(style->color),
                                          .outline = color_to_api(style->outline),
                                          .background = color_to_api(style->background),
                                          .padding = style->padding,
                                          .max_width = style->max_width,
                                          .max_lines = style->max_lines,
                                          .line_spacing = style->line_spacing,
                                          .align = (strata_text_align)style->align,
                                          .direction = (strata_text_direction)style->direction,
                                          .anchor = (strata_anchor)style->anchor},
                                .offset = vec3_to_api(label->offset),
                                .size_metres = label->size_metres,
                                .on_top = label->on_top,
                                .priority = label->priority,
                                .may_overlap = label->may_overlap};
    return STRATA_OK;
}

strata_status strata_node_get_label_text(strata_engine *engine, strata_node node, const char **text)
{
    API_REQUIRE(engine, text, "text must not be NULL");
    const Label *label;
    API_TRY(engine, text_app_service_get_label(engine->store, API_ID(node), &label));
    *text = label ? label->source : NULL;
    return STRATA_OK;
}

strata_status strata_node_remove_label(strata_engine *engine, strata_node node)
{
    return API_RUN(engine, text_app_service_remove_label(engine->store, API_ID(node)));
}
