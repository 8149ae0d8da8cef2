/* A scene's list of effects, which needs no GL. tests/gl/shading/effect_test.c draws them. */
#include "tests/support/engine_fixture.h"

static const char SAME[] = "vec4 effect(vec2 uv) { return scene_color(uv); }";

static strata_material listed[STRATA_MAX_EFFECTS];

static strata_material add(const char *name)
{
    return strata_scene_add_effect(engine, scene, &(strata_effect_desc){name, .source = SAME});
}

static size_t list(strata_scene owner)
{
    size_t count;
    assert_ok(strata_scene_list_effects(engine, owner, listed, STRATA_MAX_EFFECTS, &count));
    return count;
}

START_TEST(effects_keep_their_order_and_a_new_order_is_undone)
{
    const strata_material ink = add("ink"), blur = add("blur");
    assert_ok(strata_history_checkpoint(engine, scene));
    assert_ok(strata_scene_set_effects(engine, scene, (strata_material[]){blur, ink}, 2));
    ck_assert(list(scene) == 2 && listed[0].id == blur.id && listed[1].id == ink.id);
    assert_ok(strata_history_undo(engine, scene));
    ck_assert(list(scene) == 2 && listed[0].id == ink.id && listed[1].id == blur.id);
}
END_TEST

START_TEST(an_effect_lives_while_any_scene_lists_it)
{
    const strata_material ink = add("ink");
    const strata_scene other = strata_scene_create(engine, "other");
    strata_effect_desc desc;
    assert_ok(strata_scene_set_effects(engine, other, &ink, 1));
    assert_ok(strata_material_release(engine, ink));
    assert_ok(strata_scene_set_effects(engine, scene, NULL, 0));
    assert_ok(strata_material_get_effect(engine, ink, &desc));
    ck_assert_str_eq(desc.source, SAME);
    assert_ok(strata_scene_set_effects(engine, other, NULL, 0));
    ck_assert_int_eq(strata_material_get_effect(engine, ink, &desc), STRATA_ERROR_INVALID_ID);
}
END_TEST

START_TEST(one_effect_too_many_is_refused_and_leaves_no_shader)
{
    strata_shader_sources sources;
    for (int i = 0; i < STRATA_MAX_EFFECTS; i++)
        add("ink");
    assert_not_made(add("blur"), "at most 16 effects");
    ck_assert_uint_eq(list(scene), STRATA_MAX_EFFECTS);
    ck_assert_int_eq(strata_shader_get(engine, "blur", &sources), STRATA_ERROR_NOT_FOUND);
}
END_TEST

void list_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, effects_keep_their_order_and_a_new_order_is_undone);
    tcase_add_test(tests, an_effect_lives_while_any_scene_lists_it);
    tcase_add_test(tests, one_effect_too_many_is_refused_and_leaves_no_shader);
}
