// KHR_materials_unlit, and points and lines that have no normals to be lit by.

void main()
{
    vec4 base = base_color();
    write_color(base.rgb + material.emissive * EMISSIVE_MAP.rgb, base.a);
}
