/* Reports of input, and the state of keys, the pointer and gamepads that they add up to. */
#pragma once

#include "domain_layer/structure/store.h"
#include "infrastructure_layer/data/input_record.h"
