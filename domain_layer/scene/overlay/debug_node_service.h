/* Debug drawing of a node and all below it, as it is posed. Hidden meshes are left out. Each call queues lines; one
 * that fails may have queued some. */
#pragma once

#include "domain_layer/scene/overlay/debug_shape_service.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

/* `length` is that of axes and normals, in metres; 0 chooses one. */
Result debug_node_service_draw(const DebugPen *pen, Node top, DebugSubject subject, double length);
