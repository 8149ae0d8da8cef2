/* The record of the named_object context. */
#pragma once

typedef struct NamedObjectPo {
    char unused;
} NamedObjectPo;
