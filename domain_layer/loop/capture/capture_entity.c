#include "domain_layer/loop/capture/capture_entity.h"

#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/gl/named_object/picture_entity.h"
#include "domain_layer/repo/capture_repo.h"

Result capture_entity_picture(Store *store, const GlPictureDesc *desc, GlTarget *picture)
{
    CapturePo *po = capture_repo_get(store);
    const GlPictureDesc *had = &po->desc;
    if (had->width != desc->width || had->height != desc->height || had->samples != desc->samples ||
        had->color != desc->color) {
        named_object_entity_destroy(store, &po->picture.object);
        po->desc = (GlPictureDesc){0};
        TRY(picture_entity_create(store, desc, &po->picture));
        po->desc = *desc;
    }
    *picture = po->picture;
    return RESULT_OK;
}
