#include <strata/engine.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/lifecycle_app_service.h"
#include "domain_layer/structure/diagnostics/name_list.h"

#include <stdio.h>

static const char NO_ENGINE[] = "the engine is NULL";
static const char TOO_MANY_ENGINES[] = "a process can have 4,095 engines at a time: destroy one, or use its scenes";
_Static_assert(ID_TAG_COUNT == 4095, "the message and the header give the limit");

static void log_warning(const char *text, void *context)
{
    const strata_engine *engine = context;
    engine->log(STRATA_LOG_WARNING, text, engine->log_user);
}

strata_engine *strata_engine_create(const strata_engine_desc *desc)
{
    const strata_engine_desc asked = desc ? *desc : (strata_engine_desc){0};
    const Allocator allocator = allocator_from_api(asked.allocator);
    strata_engine *engine = allocator_allocate_zeroed(&allocator, 1, sizeof *engine);
    Store *store = NULL;
    const Result result = engine ? store_create(&allocator, &store) : RESULT_OUT_OF_MEMORY;
    if (result == RESULT_LIMIT && asked.log)
        asked.log(STRATA_LOG_ERROR, TOO_MANY_ENGINES, asked.user);
    if (result != RESULT_OK) {
        allocator_free(&allocator, engine);
        return NULL;
    }
    engine->store = store;
    engine->log = asked.log;
    engine->log_user = asked.user;
    store_workers(store)->thread_count = asked.thread_count;
    *store_diagnostics(store) =
        (Diagnostics){.on_warning = asked.log ? log_warning : NULL, .warning_context = engine, .debug = asked.debug};
    return engine;
}

void strata_engine_destroy(strata_engine *engine)
{
    if (!API_ACCEPTS(engine, !engine->callback_depth,
                     "an engine cannot be destroyed from its own callback: stop it first"))
        return;
    const Allocator allocator = *store_allocator(engine->store);
    lifecycle_app_service_shut_down(engine->store);
    observer_list_free(&engine->observers, &allocator);
    allocator_free(&allocator, engine);
}

strata_status strata_engine_status(const strata_engine *engine)
{
    return engine ? engine->first_status : STRATA_ERROR_INVALID_ARGUMENT;
}

const char *strata_engine_status_message(const strata_engine *engine)
{
    return engine ? engine->first_message : NO_ENGINE;
}

const char *strata_engine_last_error(const strata_engine *engine)
{
    return engine ? engine->last_message : NO_ENGINE;
}

void strata_engine_clear_status(strata_engine *engine)
{
    if (!engine)
        return;
    engine->first_status = STRATA_OK;
    engine->first_message[0] = engine->last_message[0] = '\0';
}

void strata_log_to_stderr(strata_log_level level, const char *message, void *user)
{
    (void)user;
    /* A line is written in one call where it fits, so that those of two threads do not mix. */
    char line[4096];
    size_t length = (size_t)snprintf(line, sizeof line, "strata: %s", level == STRATA_LOG_WARNING ? "warning: " : "");
    /* A message may quote a name from a file. C1 controls are C2 80 to C2 9F in UTF-8. */
    for (const unsigned char *at = (const unsigned char *)(message ? message : ""); *at; at++) {
        const bool is_c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        if (is_c1 || *at == 0x7F || (*at < ' ' && *at != '\n'))
            length += (size_t)snprintf(line + length, sizeof line - length, "\\u%04x", is_c1 ? *++at : *at);
        else
            line[length++] = (char)*at;
        if (sizeof line - length < sizeof "\\u0000") {
            fwrite(line, 1, length, stderr);
            length = 0;
        }
    }
    line[length++] = '\n';
    fwrite(line, 1, length, stderr);
}

const char *strata_status_describe(strata_status status)
{
    return result_describe((Result)status);
}

size_t strata_name_distance(const char *a, const char *b)
{
    return name_distance(a ? a : "", b ? b : "");
}

const char *strata_version(void)
{
    return STRATA_VERSION;
}

bool strata_has_feature(strata_feature feature)
{
    static const bool BUILT[] = {
        [STRATA_FEATURE_JPEG] = STRATA_WITH_JPEG,   [STRATA_FEATURE_WEBP] = STRATA_WITH_WEBP,
        [STRATA_FEATURE_DRACO] = STRATA_WITH_DRACO, [STRATA_FEATURE_MESHOPT] = STRATA_WITH_MESHOPT,
        [STRATA_FEATURE_TEXT] = STRATA_WITH_TEXT,   [STRATA_FEATURE_ZSTD] = STRATA_WITH_ZSTD,
        [STRATA_FEATURE_STB] = STRATA_WITH_STB,     [STRATA_FEATURE_OPENEXR] = STRATA_WITH_OPENEXR,
        [STRATA_FEATURE_ZIP] = STRATA_WITH_ZIP,     [STRATA_FEATURE_ASSIMP] = STRATA_WITH_ASSIMP,
    };
    return (size_t)feature < COUNT_OF(BUILT) && BUILT[feature];
}
