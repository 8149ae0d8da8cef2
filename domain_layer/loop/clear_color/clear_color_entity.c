#include "domain_layer/loop/clear_color/clear_color_entity.h"

#include "domain_layer/repo/clear_color_repo.h"

Color clear_color_entity_get(const Store *store)
{
    const ClearColorPo *po = clear_color_repo_get(store);
    return po->chosen ? po->color : (Color){0, 0, 0, 1};
}

void clear_color_entity_set(Store *store, Color color)
{
    *clear_color_repo_get(store) = (ClearColorPo){color, .chosen = true};
}
