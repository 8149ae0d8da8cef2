/* The record of the input context: reports that wait for the next update, and the state that this frame sees. */
#pragma once

#include "domain_layer/structure/container/array.h"
#include "infrastructure_layer/data/input_record.h"

/* Each report owns its path. */
typedef ARRAY(InputRecord) InputList;

typedef struct InputPo {
    InputList waiting, frame;
    bool lost; /* a window's report found no memory */
    SwitchRecord keys[KEY_COUNT], buttons[BUTTON_COUNT];
    GamepadRecord gamepads[GAMEPAD_COUNT];
    PointerRecord pointer;
    bool pointer_placed; /* false until a first position, from which movement can be measured */
} InputPo;
