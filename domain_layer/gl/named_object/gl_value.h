/* The handles, descriptors and pipeline state that everything drawn is described with. */
#pragma once

#include "domain_layer/structure/store.h"
#include "infrastructure_layer/data/gl_record.h"
