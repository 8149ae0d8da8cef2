#include <strata/animation.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/playback_app_service.h"
#include "application_layer/scene/rig_app_service.h"
#include "domain_layer/resource/material/material_value.h"
#include "domain_layer/structure/math/floats.h"

_Static_assert((int)STRATA_ANIMATION_LAYER_COUNT == (int)TRACK_LAYER_COUNT, "a layer is kept as it is given");

static const char FADE_RULE[] = "fade_seconds must be finite, and 0 or more";
static const char CLIP_RULE[] = "the clip's name must not be NULL";

static void describe_clip(size_t index, const ClipState *clip, void *clips)
{
    ((strata_clip_info *)clips)[index] = (strata_clip_info){.name = clip->name,
                                                            .duration_seconds = clip->track.duration,
                                                            .channel_count = clip->channel_count,
                                                            .time_seconds = clip->track.time,
                                                            .weight = clip->track.weight,
                                                            .speed = clip->track.speed,
                                                            .loop = clip->track.loop,
                                                            .playing = clip->playing,
                                                            .in_use = clip->in_use,
                                                            .in_phase = clip->track.in_phase,
                                                            .additive = clip->track.additive,
                                                            .layer = clip->track.layer};
}

strata_status strata_animation_list(strata_engine *engine, strata_node root, strata_clip_info *clips, size_t capacity,
                                    size_t *count)
{
    API_REQUIRE_LIST(engine, clips, capacity, count);
    return API_RUN(engine,
                   playback_app_service_list(engine->store, API_ID(root), capacity, describe_clip, clips, count));
}

strata_status strata_animation_play(strata_engine *engine, strata_node root, const strata_play_desc *desc)
{
    const strata_play_desc asked = desc ? *desc : (strata_play_desc){0};
    API_REQUIRE(engine, isfinite(asked.start_seconds) && isfinite(asked.speed),
                "the start and the speed must be finite");
    API_REQUIRE(engine, api_is_amount(asked.fade_seconds), FADE_RULE);
    API_REQUIRE(engine, asked.weight >= 0 && asked.weight <= 1, "the weight must be from 0 to 1");
    API_REQUIRE(engine, asked.layer < TRACK_LAYER_COUNT, "the layer must be from 0 to 31");
    const strata_root_motion_desc motion = asked.root_motion;
    API_REQUIRE(engine, motion.joint || !(motion.vertical || motion.turning || motion.in_place),
                "root motion needs the name of the joint that travels, such as the hips");
    API_REQUIRE(engine, !motion.joint || !asked.additive,
                "an additive clip cannot move the root: leave out one of the two");
    const PlayRequest request = {
        .name = asked.name,
        .clip = asked.clip,
        .start_seconds = asked.start_seconds,
        .fade_seconds = asked.fade_seconds,
        .speed = asked.speed == 0 ? 1 : asked.speed,
        .weight = asked.weight == 0 ? 1 : asked.weight,
        .loop = !asked.once,
        .paused = asked.paused,
        .together = asked.together,
        .in_phase = asked.in_phase,
        .additive = asked.additive,
        .layer = (uint8_t)asked.layer,
        .mask = asked.mask,
        .moving_joint = motion.joint,
        .root_motion = {.vertical = motion.vertical, .turning = motion.turning, .in_place = motion.in_place}};
    return API_RUN(engine, playback_app_service_play(engine->store, API_ID(root), &request));
}

strata_status strata_animation_stop(strata_engine *engine, strata_node root, double fade_seconds)
{
    API_REQUIRE(engine, api_is_amount(fade_seconds), FADE_RULE);
    return API_RUN(engine, playback_app_service_stop(engine->store, API_ID(root), NULL, fade_seconds));
}

strata_status strata_animation_stop_clip(strata_engine *engine, strata_node root, const char *clip, double fade_seconds)
{
    API_REQUIRE(engine, clip, CLIP_RULE);
    API_REQUIRE(engine, api_is_amount(fade_seconds), FADE_RULE);
    return API_RUN(engine, playback_app_service_stop(engine->store, API_ID(root), clip, fade_seconds));
}

static strata_status adjust(strata_engine *engine, strata_node root, PlayAdjustment adjustment)
{
    return API_RUN(engine, playback_app_service_adjust(engine->store, API_ID(root), &adjustment));
}

strata_status strata_animation_set_paused(strata_engine *engine, strata_node root, bool paused)
{
    return adjust(engine, root, (PlayAdjustment){.paused = &paused});
}

strata_status strata_animation_seek(strata_engine *engine, strata_node root, double seconds)
{
    API_REQUIRE(engine, isfinite(seconds), "the time must be finite");
    return adjust(engine, root, (PlayAdjustment){.seconds = &seconds});
}

strata_status strata_animation_set_speed(strata_engine *engine, strata_node root, float speed)
{
    API_REQUIRE(engine, isfinite(speed), "the speed must be finite");
    return adjust(engine, root, (PlayAdjustment){.speed = &speed});
}

strata_status strata_animation_set_loop(strata_engine *engine, strata_node root, bool loop)
{
    return adjust(engine, root, (PlayAdjustment){.loop = &loop});
}

strata_status strata_animation_set_clip_weight(strata_engine *engine, strata_node root, const char *clip, float weight,
                                               double fade_seconds)
{
    API_REQUIRE(engine, clip, CLIP_RULE);
    API_REQUIRE(engine, weight >= 0 && weight <= 1, "the weight must be from 0 to 1");
    API_REQUIRE(engine, api_is_amount(fade_seconds), FADE_RULE);
    return adjust(engine, root, (PlayAdjustment){.clip = clip, .weight = &weight, .fade_seconds = fade_seconds});
}

strata_status strata_animation_seek_clip(strata_engine *engine, strata_node root, const char *clip, double seconds)
{
    API_REQUIRE(engine, clip, CLIP_RULE);
    API_REQUIRE(engine, isfinite(seconds), "the time must be finite");
    return adjust(engine, root, (PlayAdjustment){.clip = clip, .seconds = &seconds});
}

strata_status strata_animation_set_clip_speed(strata_engine *engine, strata_node root, const char *clip, float speed)
{
    API_REQUIRE(engine, clip, CLIP_RULE);
    API_REQUIRE(engine, isfinite(speed), "the speed must be finite");
    return adjust(engine, root, (PlayAdjustment){.clip = clip, .speed = &speed});
}

strata_status strata_animation_set_clip_mask(strata_engine *engine, strata_node root, const char *clip,
                                             const char *joint, float factor)
{
    API_REQUIRE(engine, clip, CLIP_RULE);
    API_REQUIRE(engine, factor >= 0 && factor <= 1, "the factor must be from 0 to 1");
    return adjust(engine, root, (PlayAdjustment){.clip = clip, .mask_factor = &factor, .mask_joint = joint});
}

strata_status strata_animation_get_root_motion(strata_engine *engine, strata_node root, strata_root_motion *motion)
{
    Travel travel;
    API_REQUIRE(engine, motion, "motion must not be NULL");
    API_TRY(engine, playback_app_service_get_travel(engine->store, API_ID(root), &travel));
    *motion = (strata_root_motion){dvec3_to_api(travel.shift), degrees_from_radians(travel.yaw)};
    return STRATA_OK;
}

strata_status strata_animation_advance(strata_engine *engine, double seconds)
{
    API_REQUIRE(engine, api_is_amount(seconds), "the seconds must be finite, and 0 or more");
    const strata_status status = api_finish(engine, playback_app_service_advance(engine->store, seconds));
    return status == STRATA_OK ? api_finish(engine, playback_app_service_pose(engine->store)) : status;
}

strata_status strata_animation_any_playing(strata_engine *engine, bool *playing)
{
    API_REQUIRE(engine, playing, "playing must not be NULL");
    *playing = playback_app_service_any_playing(engine->store);
    return STRATA_OK;
}

static const struct {
    ChannelPath path;
    uint32_t width; /* 0 for any */
    uint32_t offset;
} channel_paths[] = {
    [STRATA_CHANNEL_TRANSLATION] = {CHANNEL_PATH_TRANSLATION, 3, 0},
    [STRATA_CHANNEL_ROTATION] = {CHANNEL_PATH_ROTATION, 4, 0},
    [STRATA_CHANNEL_SCALE] = {CHANNEL_PATH_SCALE, 3, 0},
    [STRATA_CHANNEL_WEIGHTS] = {CHANNEL_PATH_WEIGHTS, 0, 0},
    [STRATA_CHANNEL_VISIBLE] = {CHANNEL_PATH_VISIBLE, 1, 0},
    [STRATA_CHANNEL_LIGHT_COLOR] = {CHANNEL_PATH_LIGHT_COLOR, 3, 0},
    [STRATA_CHANNEL_LIGHT_INTENSITY] = {CHANNEL_PATH_LIGHT_INTENSITY, 1, 0},
    [STRATA_CHANNEL_FOVY_DEGREES] = {CHANNEL_PATH_CAMERA_YFOV, 1, 0},
    [STRATA_CHANNEL_BASE_COLOR] = {CHANNEL_PATH_MATERIAL, 4, offsetof(Material, base_color)},
    [STRATA_CHANNEL_EMISSIVE] = {CHANNEL_PATH_MATERIAL, 3, offsetof(Material, emissive)},
    [STRATA_CHANNEL_METALLIC] = {CHANNEL_PATH_MATERIAL, 1, offsetof(Material, metallic)},
    [STRATA_CHANNEL_ROUGHNESS] = {CHANNEL_PATH_MATERIAL, 1, offsetof(Material, roughness)},
    [STRATA_CHANNEL_TEXTURE_OFFSET] = {CHANNEL_PATH_MATERIAL, 2, offsetof(Material, textures[0].offset)},
};

static bool times_are_in_order(const float *times, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(times[i]) || times[i] < (i ? times[i - 1] : 0))
            return false;
    return true;
}

static size_t values_per_key(const strata_channel_desc *channel)
{
    return channel->interpolation == STRATA_INTERPOLATION_CUBIC ? 3 : 1;
}

static size_t width_of(const strata_channel_desc *channel)
{
    const size_t width = channel_paths[channel->path].width;
    return width ? width : channel->value_count / (channel->key_count * values_per_key(channel));
}

/* NULL if the channel is sound; else the rule that it breaks. */
static const char *fault_of(const strata_channel_desc *channel)
{
    if ((size_t)channel->path >= COUNT_OF(channel_paths) || (unsigned)channel->slot >= STRATA_TEXTURE_SLOT_COUNT ||
        (unsigned)channel->interpolation > STRATA_INTERPOLATION_CUBIC)
        return "its path, interpolation and slot must be values of their enumerations";
    if (!channel->times_seconds || !channel->values || !channel->key_count || !channel->value_count ||
        channel->key_count > UINT32_MAX || channel->value_count > UINT32_MAX)
        return "it needs times and values, and fewer than 2^32 of each";
    if (channel->interpolation == STRATA_INTERPOLATION_CUBIC &&
        (channel->key_count < 2 || channel->path == STRATA_CHANNEL_VISIBLE))
        return "a cubic spline needs at least 2 keys, and cannot drive visibility";
    if (channel->value_count != channel->key_count * values_per_key(channel) * width_of(channel))
        return "value_count must be key_count times the floats in one value of its path, and three times that if cubic";
    if (!times_are_in_order(channel->times_seconds, channel->key_count))
        return "its times must be finite, 0 or more, and in order";
    return floats_are_finite(channel->values, channel->value_count) ? NULL : "its values must be finite";
}

static ChannelSource channel_from_api(const strata_channel_desc *channel)
{
    const ChannelPath path = channel_paths[channel->path].path;
    const uint32_t slot = channel->path == STRATA_CHANNEL_TEXTURE_OFFSET ? (uint32_t)channel->slot : 0;
    return (ChannelSource){.target = path == CHANNEL_PATH_MATERIAL ? API_ID(channel->material) : API_ID(channel->node),
                           .path = path,
                           .offset = channel_paths[channel->path].offset + slot * (uint32_t)sizeof(MaterialTexture),
                           .interpolation = path == CHANNEL_PATH_VISIBLE ? INTERPOLATION_STEP
                                                                         : (Interpolation)channel->interpolation,
                           .key_count = (uint32_t)channel->key_count,
                           .width = (uint32_t)width_of(channel),
                           .times = channel->times_seconds,
                           .values = channel->values,
                           .unit = path == CHANNEL_PATH_CAMERA_YFOV ? (float)radians_from_degrees(1) : 1};
}

static Result add_clip(Store *store, Id root, const strata_clip_desc *desc)
{
    for (size_t i = 0; i < desc->channel_count; i++) {
        const char *fault = fault_of(&desc->channels[i]);
        if (fault)
            return FAIL(store, RESULT_INVALID_ARGUMENT, "channel %zu: %s", i, fault);
    }
    ChannelSource *channels = allocator_allocate(store_allocator(store), desc->channel_count, sizeof *channels);
    TRY(result_of_allocation(channels));
    for (size_t i = 0; i < desc->channel_count; i++)
        channels[i] = channel_from_api(&desc->channels[i]);
    const Result result = rig_app_service_add_clip(store, root, desc->name, channels, (uint32_t)desc->channel_count);
    allocator_free(store_allocator(store), channels);
    return result;
}

strata_status strata_animation_add_clip(strata_engine *engine, strata_node root, const strata_clip_desc *desc)
{
    API_REQUIRE(engine, desc && desc->channels && desc->channel_count && desc->channel_count <= UINT32_MAX,
                "a clip needs at least one channel");
    return API_RUN(engine, add_clip(engine->store, API_ID(root), desc));
}

strata_status strata_node_set_skin(strata_engine *engine, strata_node node, const strata_skin_desc *desc)
{
    if (!desc)
        return API_RUN(engine, rig_app_service_set_skin(engine->store, API_ID(node), NULL, 0, NULL));
    API_REQUIRE(engine, desc->joints && desc->joint_count && desc->joint_count <= UINT32_MAX,
                "a skin needs at least one joint");
    API_REQUIRE(engine, !desc->inverse_binds || floats_are_finite(desc->inverse_binds, 16 * desc->joint_count),
                "the inverse bind matrices must be finite");
    return API_RUN(engine, rig_app_service_set_skin(engine->store, API_ID(node), &desc->joints->id,
                                                    (uint32_t)desc->joint_count, desc->inverse_binds));
}

strata_status strata_node_list_joints(strata_engine *engine, strata_node node, strata_node *joints, size_t capacity,
                                      size_t *count)
{
    API_REQUIRE_LIST(engine, joints, capacity, count);
    return API_RUN(engine,
                   rig_app_service_list_joints(engine->store, API_ID(node), API_ID_LIST(joints, capacity, count)));
}

strata_status strata_node_set_morph_weights(strata_engine *engine, strata_node node, const float *weights, size_t count)
{
    API_REQUIRE(engine, (weights || !count) && count <= UINT32_MAX && floats_are_finite(weights, count),
                "the weights must be finite, and not NULL unless the count is 0");
    return API_RUN(engine, rig_app_service_set_weights(engine->store, API_ID(node), weights, (uint32_t)count));
}

strata_status strata_node_list_morph_weights(strata_engine *engine, strata_node node, float *weights, size_t capacity,
                                             size_t *count)
{
    API_REQUIRE_LIST(engine, weights, capacity, count);
    return API_RUN(engine, rig_app_service_list_weights(engine->store, API_ID(node), weights, capacity, count));
}
