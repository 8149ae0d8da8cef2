#include "tests/support/engine_fixture.h"

static void send(strata_input_event event)
{
    assert_ok(strata_input_send(engine, &event));
}

static strata_pointer next_frame(void)
{
    strata_pointer pointer;
    assert_ok(strata_director_update(engine, 0.01));
    assert_ok(strata_input_get_pointer(engine, &pointer));
    return pointer;
}

/* As three digits: held, pressed, released. */
static int state_of(strata_key key)
{
    return 100 * strata_input_key_held(engine, key) + 10 * strata_input_key_pressed(engine, key) +
           strata_input_key_released(engine, key);
}

START_TEST(a_key_is_pressed_once_held_and_released_once)
{
    const strata_input_event down = {STRATA_INPUT_KEY_DOWN, .code = STRATA_KEY_A};
    send(down);
    ck_assert_int_eq(state_of(STRATA_KEY_A), 0);
    next_frame();
    ck_assert_int_eq(state_of(STRATA_KEY_A), 110);
    send(down);
    next_frame();
    ck_assert_int_eq(state_of(STRATA_KEY_A), 100);
    send((strata_input_event){STRATA_INPUT_FOCUS_LOST, .code = 0});
    next_frame();
    ck_assert_int_eq(state_of(STRATA_KEY_A), 1);
}
END_TEST

START_TEST(a_tap_between_two_frames_is_not_lost)
{
    send((strata_input_event){STRATA_INPUT_BUTTON_DOWN, .code = STRATA_BUTTON_RIGHT});
    send((strata_input_event){STRATA_INPUT_BUTTON_UP, .code = STRATA_BUTTON_RIGHT});
    next_frame();
    ck_assert(strata_input_button_pressed(engine, STRATA_BUTTON_RIGHT) &&
              strata_input_button_released(engine, STRATA_BUTTON_RIGHT));
    ck_assert(!strata_input_button_held(engine, STRATA_BUTTON_RIGHT));
}
END_TEST

START_TEST(movement_adds_up_but_the_jump_of_a_capture_is_none)
{
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 10, .y = 10});
    ck_assert_double_eq(next_frame().delta_x, 0);
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 15, .y = 10});
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 17, .y = 6});
    send((strata_input_event){STRATA_INPUT_WHEEL, .value = 1.5});
    strata_pointer pointer = next_frame();
    ck_assert(pointer.delta_x == 7 && pointer.delta_y == -4 && pointer.wheel == 1.5);
    assert_ok(strata_input_capture_pointer(engine, true));
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 500, .y = 500});
    pointer = next_frame();
    ck_assert(pointer.captured && pointer.delta_x == 0 && pointer.wheel == 0);
}
END_TEST

START_TEST(a_gamepad_reads_as_zero_once_it_is_gone)
{
    send((strata_input_event){STRATA_INPUT_GAMEPAD_CONNECT, .gamepad = 2});
    send((strata_input_event){STRATA_INPUT_GAMEPAD_DOWN, .gamepad = 2, .code = STRATA_GAMEPAD_X});
    send((strata_input_event){STRATA_INPUT_GAMEPAD_AXIS, .gamepad = 2, .code = STRATA_AXIS_LEFT_Y, .value = -0.5});
    next_frame();
    strata_gamepad pad;
    assert_ok(strata_input_get_gamepad(engine, 2, &pad));
    ck_assert(pad.connected && pad.held[STRATA_GAMEPAD_X] && pad.pressed[STRATA_GAMEPAD_X] &&
              pad.axes[STRATA_AXIS_LEFT_Y] == -0.5);
    send((strata_input_event){STRATA_INPUT_GAMEPAD_DISCONNECT, .gamepad = 2});
    next_frame();
    assert_ok(strata_input_get_gamepad(engine, 2, &pad));
    ck_assert(!pad.connected && !pad.held[STRATA_GAMEPAD_X] && pad.axes[STRATA_AXIS_LEFT_Y] == 0);
    ck_assert_int_eq(strata_input_get_gamepad(engine, 4, &pad), STRATA_ERROR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(events_come_in_order_with_their_modifiers_and_paths)
{
    char path[] = "é.glb";
    send((strata_input_event){STRATA_INPUT_KEY_DOWN, .code = STRATA_KEY_RIGHT_CONTROL});
    send((strata_input_event){STRATA_INPUT_DROP, .path = path});
    path[0] = '\0';
    next_frame();
    strata_input_event events[2];
    size_t count;
    assert_ok(strata_input_list_events(engine, events, 2, &count));
    ck_assert(count == 2 && events[1].modifiers == STRATA_MODIFIER_CONTROL);
    ck_assert_str_eq(events[1].path, "é.glb");
    ck_assert_int_eq(strata_input_send(engine, &(strata_input_event){STRATA_INPUT_KEY_DOWN, .code = 9999}),
                     STRATA_ERROR_INVALID_ARGUMENT);
}
END_TEST

void input_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_key_is_pressed_once_held_and_released_once);
    tcase_add_test(tests, a_tap_between_two_frames_is_not_lost);
    tcase_add_test(tests, movement_adds_up_but_the_jump_of_a_capture_is_none);
    tcase_add_test(tests, a_gamepad_reads_as_zero_once_it_is_gone);
    tcase_add_test(tests, events_come_in_order_with_their_modifiers_and_paths);
}
