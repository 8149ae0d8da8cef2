#include <strata/export.h>

#include "api_layer/library/api_boundary.h"
#include "application_layer/asset/export_app_service.h"

static const char *broken_rule(const strata_export_desc *desc)
{
    if (!desc || !desc->path == !desc->write)
        return "the descriptor must give either a path or a write callback";
    if ((unsigned)desc->compression > STRATA_COMPRESSION_DRACO)
        return "the compression must be a strata_compression";
    return isfinite(desc->time_seconds) ? NULL : "time_seconds must be finite";
}

static ExportRequest request_from_api(const strata_export_desc *desc)
{
    return (ExportRequest){desc->path,    desc->write,          desc->progress,
                           desc->user,    (size_t)desc->format, desc->posed,
                           desc->strict,  desc->allow_loss,     (Compression)desc->compression,
                           desc->variant, desc->choose_scene,   desc->scene_index,
                           desc->clip,    desc->time_seconds,   NULL};
}

strata_status strata_scene_export(strata_engine *engine, strata_scene scene, const strata_export_desc *desc)
{
    const char *broken = broken_rule(desc);
    API_REQUIRE(engine, !broken, broken);
    const ExportRequest request = request_from_api(desc);
    return API_RUN(engine, export_app_service_save_scene(engine->store, API_ID(scene), &request));
}

strata_status strata_node_export(strata_engine *engine, strata_node node, const strata_export_desc *desc)
{
    const char *broken = broken_rule(desc);
    API_REQUIRE(engine, !broken, broken);
    const ExportRequest request = request_from_api(desc);
    return API_RUN(engine, export_app_service_save_subtree(engine->store, API_ID(node), &request));
}

strata_status strata_document_export(strata_engine *engine, const strata_document *document,
                                     const strata_export_desc *desc)
{
    const char *broken = broken_rule(desc);
    API_REQUIRE(engine, !broken, broken);
    const ExportRequest request = request_from_api(desc);
    return API_RUN(engine, export_app_service_save_document(engine->store, (const Blob *)document, &request));
}
