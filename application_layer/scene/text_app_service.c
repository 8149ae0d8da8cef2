#include "application_layer/scene/text_app_service.h"

#include "domain_layer/gl/overlay/overlay_pass_service.h"
#include "domain_layer/resource/resource/resource_entity.h"
#include "domain_layer/scene/text/font_entity.h"
#include "domain_layer/scene/text/label_entity.h"
#include "domain_layer/scene/text/layout_service.h"

Result text_app_service_create_font(Store *store, const FontRequest *request, Id *font)
{
    return font_entity_create(store, request, font);
}

Result text_app_service_release_font(Store *store, Id font)
{
    return resource_entity_release(store, font, ID_FONT);
}

Result text_app_service_measure(Store *store, const char *text, const TextStyle *style, TextBox *box)
{
    StyledText styled;
    TRY(layout_service_style_text(store, text, style, &styled));
    *box = styled_text_box(&styled);
    return RESULT_OK;
}

Result text_app_service_set_label(Store *store, Id node, const char *text, const Label *label)
{
    Node bearer;
    TRY(node_entity_resolve(store, node, &bearer));
    Label laid_out = *label;
    TRY(layout_service_style_text(store, text, &label->text.style, &laid_out.text));
    overlay_pass_service_install(store);
    return label_entity_set(store, bearer, &laid_out, text);
}

Result text_app_service_get_label(Store *store, Id node, const Label **label)
{
    Node bearer;
    TRY(node_entity_resolve(store, node, &bearer));
    *label = label_entity_get(bearer.scene, bearer.slot);
    return RESULT_OK;
}

Result text_app_service_remove_label(Store *store, Id node)
{
    Node bearer;
    TRY(node_entity_resolve(store, node, &bearer));
    return component_entity_remove(store, bearer.scene, COLUMN_LABEL, bearer.slot);
}
