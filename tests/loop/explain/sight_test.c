#include "tests/support/gl_drawing.h"

static strata_scene stage;
static strata_node group, subject;
static strata_material paint;

static void set_up(void)
{
    stage = strata_scene_create(gl_engine, "stage");
    strata_scene_add_camera(gl_engine, stage,
                            &(strata_camera_desc){"camera", .eye = {0, 0, 5}, .near_distance = 1, .far_distance = 50});
    group = strata_scene_add_node(gl_engine, stage, &(strata_node_desc){.name = "group"});
    paint = strata_material_create(gl_engine, NULL);
    subject = strata_scene_add_mesh(
        gl_engine, stage,
        &(strata_mesh_desc){"subject", group, strata_geometry_create_plane(gl_engine, NULL), .material = paint});
}

static strata_explanation expect(strata_sight sight, const char *words)
{
    strata_explanation answer;
    assert_gl_ok(strata_explain_node(gl_engine, subject, NULL, &answer));
    ck_assert_msg(answer.sight == sight && strstr(answer.text, words), "the answer is: %s", answer.text);
    return answer;
}

static const struct {
    strata_transform pose;
    strata_sight sight;
    const char *words;
} POSES[] = {
    {{.position = {0, 0, 0}}, STRATA_SIGHT_VISIBLE, "'subject' is visible, on 256 pixels"},
    {{.position = {0, 0, 9}}, STRATA_SIGHT_BEHIND_CAMERA, "behind the camera"},
    {{.position = {-9, 0, 0}}, STRATA_SIGHT_OUTSIDE_VIEW, "left plane"},
    {{.position = {9, 0, 0}}, STRATA_SIGHT_OUTSIDE_VIEW, "right plane"},
    {{.position = {0, -9, 0}}, STRATA_SIGHT_OUTSIDE_VIEW, "bottom plane"},
    {{.position = {0, 9, 0}}, STRATA_SIGHT_OUTSIDE_VIEW, "top plane"},
    {{.position = {0, 0, 4.5}}, STRATA_SIGHT_OUTSIDE_VIEW, "near plane"},
    {{.position = {0, 0, -60}}, STRATA_SIGHT_OUTSIDE_VIEW, "far plane"},
    {{.scale = {0.001F, 0.001F, 1}}, STRATA_SIGHT_TOO_SMALL, "smaller than one"},
    {{.rotation = {0, 1, 0, 0}}, STRATA_SIGHT_FACING_AWAY, "facing away"},
};

START_TEST(a_pose_that_hides_a_node_is_named)
{
    assert_gl_ok(strata_node_set_transform(gl_engine, subject, &POSES[_i].pose));
    expect(POSES[_i].sight, POSES[_i].words);
}
END_TEST

START_TEST(the_first_reason_is_given_and_the_ancestor_is_blamed)
{
    assert_gl_ok(strata_node_destroy(gl_engine, strata_scene_find_node(gl_engine, stage, "camera")));
    expect(STRATA_SIGHT_NO_CAMERA, "no camera");
    assert_gl_ok(strata_node_set_scale(gl_engine, group, (strata_vec3){0}));
    ck_assert_uint_eq(expect(STRATA_SIGHT_ZERO_SCALE, "ancestor 'group' has a zero scale").cause.id, group.id);
    assert_gl_ok(strata_node_remove_components(gl_engine, subject, STRATA_COMPONENT_MESH));
    expect(STRATA_SIGHT_NO_MESH, "no mesh");
    assert_gl_ok(strata_node_set_visible(gl_engine, group, false));
    ck_assert_uint_eq(expect(STRATA_SIGHT_HIDDEN, "ancestor 'group' is hidden").cause.id, group.id);
    assert_gl_ok(strata_scene_set_virtual(gl_engine, stage, true));
    expect(STRATA_SIGHT_SCENE_NOT_DRAWN, "scene 'stage', which is not drawn");
}
END_TEST

START_TEST(darkness_a_cover_and_transparency_are_named)
{
    assert_gl_ok(strata_scene_set_lighting(gl_engine, stage, &(strata_lighting){.studio = STRATA_STUDIO_NEVER}));
    expect(STRATA_SIGHT_UNLIT, "add a light");
    const strata_node wall = strata_scene_add_mesh(
        gl_engine, stage, &(strata_mesh_desc){"wall", .geometry = stage_create_square(NULL), .position = {0, 0, 1}});
    ck_assert_uint_eq(expect(STRATA_SIGHT_COVERED, "by 'wall'").cause.id, wall.id);
    strata_material_desc ghost = strata_material_default();
    ghost.alpha_mode = STRATA_ALPHA_BLEND;
    ghost.base_color.a = 0;
    assert_gl_ok(strata_material_set(gl_engine, paint, &ghost));
    expect(STRATA_SIGHT_TRANSPARENT, "fully transparent");
}
END_TEST

void sight_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_pose_that_hides_a_node_is_named, 0, sizeof POSES / sizeof *POSES);
    tcase_add_test(tests, the_first_reason_is_given_and_the_ancestor_is_blamed);
    tcase_add_test(tests, darkness_a_cover_and_transparency_are_named);
}
