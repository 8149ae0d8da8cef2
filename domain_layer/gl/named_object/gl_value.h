/* The handles, descriptors and pipeline state that everything drawn is described with. */
#ifndef STRATA_GL_VALUE_H
#define STRATA_GL_VALUE_H

#include "domain_layer/structure/container/result.h"
#include "infrastructure_layer/data/gl_record.h"

typedef struct Store Store;

#endif
