/* Saves a scene, or a document, as a file. */
#pragma once

#include "domain_layer/asset/export/export_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

/* `top` is a subtree, or with ROOT_SLOT a whole scene. */
Result export_service_save_scene(Store *store, Node top, const ExportRequest *request);
Result export_service_save_document(Store *store, const Document *document, const ExportRequest *request);
