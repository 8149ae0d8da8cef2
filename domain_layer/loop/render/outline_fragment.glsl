#version 330 core
// Paints the pixels that lie outside a mask and near to it.

uniform sampler2D u_mask;
uniform vec4 u_color;
uniform vec4 u_place; // xy: from a pixel to its texel of the mask; z: how far to look; w: the outline's width

layout(location = 0) out vec4 o_color;

void main()
{
    ivec2 centre = ivec2(gl_FragCoord.xy + u_place.xy);
    if (texelFetch(u_mask, centre, 0).r > 0.5)
        discard;
    int reach = int(u_place.z);
    float cover = 0.0;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            cover = max(cover, texelFetch(u_mask, centre + ivec2(x, y), 0).r * (u_place.w + 1.0 - length(vec2(x, y))));
    o_color = vec4(u_color.rgb, u_color.a * min(cover, 1.0));
}
