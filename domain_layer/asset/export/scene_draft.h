/* Turns a scene, or a subtree, into a document. */
#pragma once

#include "domain_layer/asset/import/document_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

typedef Result DocumentUse(const Document *document, void *context);

/* The document lasts only while `use` runs. With `posed`, it has what clips and controllers show now. */
Result scene_draft_use(Store *store, Node top, bool posed, DocumentUse *use, void *context);
