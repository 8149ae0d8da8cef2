/* One engine's whole state: a PO (persistent object, a plain record) per context. Only repositories include this.
 * It points to the POs, so that a context sees no record but its own. Each is valid when zeroed. */
#pragma once

#include "domain_layer/structure/store.h"

struct Store {
    StoreKernel kernel;
    struct ResourcePo *resource;
    struct MeshPo *mesh;
    struct SceneGraphPo *scene_graph;
    struct CameraPo *camera;
    struct HistoryPo *history;
    struct MaterialPo *material;
    struct AnimationPo *animation;
    struct PosePo *pose;
    struct PickingPo *picking;
    struct TextPo *text;
    struct OverlayPo *overlay;
    struct CanvasPo *canvas;
    struct InputPo *input;
    struct NamedObjectPo *named_object;
    struct ContextPo *context;
    struct VboManagerPo *vbo_manager;
    struct ShaderPo *shader;
    struct TexturePo *texture;
    struct ShadingPo *shading;
    struct OverlayGlPo *overlay_gl;
    struct ClearColorPo *clear_color;
    struct BatchPo *batch;
    struct RenderPo *render;
    struct CapturePo *capture;
    struct DirectorPo *director;
};
