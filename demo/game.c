/* Steer the robot to every coin before the time runs out, with the keyboard or a gamepad. */
#include "demo.h"

enum { COINS = 9, SECONDS = 15, METRES_PER_SECOND = 4 };

typedef struct {
    strata_node robot, coins[COINS];
    strata_snapshot start;
    double seconds_used;
    int score;
    bool walking;
} Game;

static double either(strata_engine *engine, strata_key arrow, strata_key letter)
{
    return strata_input_key_held(engine, arrow) || strata_input_key_held(engine, letter);
}

/* At most 1 long, so that a diagonal is no faster. */
static strata_dvec3 steering(strata_engine *engine, const strata_gamepad *pad)
{
    const strata_dvec3 stick = {pad->axes[STRATA_AXIS_LEFT_X], 0, pad->axes[STRATA_AXIS_LEFT_Y]};
    strata_dvec3 way = strata_dvec3_length(stick) > 0.2 ? stick : (strata_dvec3){0}; /* a stick never rests at 0 */
    way.x += either(engine, STRATA_KEY_RIGHT, STRATA_KEY_D) - either(engine, STRATA_KEY_LEFT, STRATA_KEY_A);
    way.z += either(engine, STRATA_KEY_DOWN, STRATA_KEY_S) - either(engine, STRATA_KEY_UP, STRATA_KEY_W);
    return strata_dvec3_length(way) > 1 ? strata_dvec3_normalize(way) : way;
}

static void walk(strata_engine *engine, Game *game, strata_dvec3 way, double seconds)
{
    strata_dvec3 at = {0}, coin = {0};
    strata_node_get_world_position(engine, game->robot, &at);
    at = strata_dvec3_add(at, strata_dvec3_scale(way, (double)METRES_PER_SECOND * seconds));
    if (strata_dvec3_length(at) < 6.5)
        strata_node_set_position(engine, game->robot, at);
    /* A model faces +Z, and looking turns -Z. */
    strata_node_set_rotation(engine, game->robot,
                             strata_quat_look(strata_dvec3_scale(way, -1), (strata_dvec3){0, 1, 0}));
    for (int i = 0; i < COINS; i++)
        if (strata_node_exists(engine, game->coins[i]) &&
            strata_node_get_world_position(engine, game->coins[i], &coin) == STRATA_OK &&
            strata_dvec3_distance(at, coin) < 1) {
            strata_node_destroy(engine, game->coins[i]);
            game->score++;
        }
}

static void add_bar(strata_engine *engine, strata_rect rect, strata_color color)
{
    strata_overlay_add_rect(engine, &(strata_overlay_rect_desc){.rect = rect, .color = color, .radius = 8});
}

static void draw_hud(strata_engine *engine, const Game *game, const char *message)
{
    const strata_color dim = {0.2F, 0.23F, 0.3F, 1}, gold = {1, 0.8F, 0, 1}, green = {0.2F, 0.8F, 0.4F, 1};
    add_bar(engine, (strata_rect){20, 20, 208, 16}, dim);
    if (game->seconds_used < (double)SECONDS)
        add_bar(engine, (strata_rect){20, 20, 208 * (float)(1 - game->seconds_used / (double)SECONDS), 16}, green);
    for (int i = 0; i < COINS; i++)
        add_bar(engine, (strata_rect){20 + 24 * (float)i, 46, 16, 16}, i < game->score ? gold : dim);

    strata_canvas_info canvas = {.scale = 1};
    strata_canvas_get_info(engine, &canvas);
    const float width = (float)canvas.width / canvas.scale, height = (float)canvas.height / canvas.scale;
    char score[32];
    snprintf(score, sizeof score, "%d / %d", game->score, COINS);
    strata_overlay_add_text(engine, score, width - 20, 14,
                            &(strata_text_style){.size = 30, .anchor = STRATA_ANCHOR_TOP_RIGHT});
    strata_overlay_add_text(
        engine, message, width / 2, height - 10,
        &(strata_text_style){.background = {0, 0, 0, 0.6F}, .padding = 6, .anchor = STRATA_ANCHOR_BOTTOM});
}

static void play(strata_engine *engine, double elapsed_seconds, void *user)
{
    Game *game = user;
    const double seconds = elapsed_seconds < 0.1 ? elapsed_seconds : 0.1; /* so a slow frame cannot jump a coin */
    strata_gamepad pad = {0};
    strata_input_get_gamepad(engine, 0, &pad);
    if (strata_input_key_pressed(engine, STRATA_KEY_R) || pad.pressed[STRATA_GAMEPAD_START]) {
        strata_snapshot_restore(engine, game->start); /* the coins' ids are good again */
        game->seconds_used = game->score = 0;
    }
    const char *ending = game->score == COINS                    ? "You win! R or Start plays again"
                         : game->seconds_used >= (double)SECONDS ? "Time is up. R or Start plays again"
                                                                 : NULL;
    const strata_dvec3 way = steering(engine, &pad);
    const bool walking = !ending && strata_dvec3_length(way) > 0;
    if (walking)
        walk(engine, game, way, seconds);
    if (walking || (!ending && game->seconds_used > 0)) /* the first step starts the clock */
        game->seconds_used += seconds;
    if (walking != game->walking)
        strata_animation_play(
            engine, game->robot,
            &(strata_play_desc){.name = walking ? "Walk" : "Wave", .speed = 1.8F, .fade_seconds = 0.2});
    game->walking = walking;
    draw_hud(engine, game, ending ? ending : "Arrows, WASD or the left stick steer. R restarts");
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Collect the coins");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.07F, 0.09F, 0.14F, 1});
    const strata_scene scene = strata_scene_create(engine, "game");
    const strata_geometry arena =
        strata_geometry_create_cylinder(engine, &(strata_cylinder_desc){.radius = 7, .segments = 96});
    strata_scene_add_mesh(engine, scene,
                          &(strata_mesh_desc){.geometry = arena,
                                              .material = demo_paint(engine, 0.03F, 0.09F, 0.18F),
                                              .position = {0, -0.5, 0}});
    strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 6, 11.5}, .target = {0, -0.2, 0.6}});

    Game game = {.robot = strata_asset_import(engine, scene, &(strata_read_desc){.path = DEMO_FOLDER "/robot.gltf"})};
    strata_node_set_variant(engine, game.robot, "Red");
    strata_animation_play(engine, game.robot, &(strata_play_desc){.name = "Wave"});

    strata_mesh_desc coin = {
        .geometry = strata_geometry_create_cylinder(engine, &(strata_cylinder_desc){.radius = 0.35F, .height = 0.1F}),
        .material = demo_paint(engine, 1, 0.65F, 0.03F)};
    for (int i = 0; i < COINS; i++) {
        /* A spiral that starts on the robot's right. */
        coin.position = strata_quat_rotate(strata_quat_from_euler(75 * i, 0, 0), (strata_dvec3){2 + 0.45 * i, 0.5, 0});
        coin.rotation = strata_quat_from_euler(10 * i - 40, 90, 0);
        game.coins[i] = strata_scene_add_mesh(engine, scene, &coin);
    }
    game.start = strata_snapshot_create(engine, scene);

    if (demo.picture) /* nobody is there to play */
        strata_input_send(engine, &(strata_input_event){.kind = STRATA_INPUT_KEY_DOWN, .code = STRATA_KEY_RIGHT});
    return demo_run(demo, play, &game);
}
