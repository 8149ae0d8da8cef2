// KHR_lights_punctual: what one directional, point or spot light adds.

vec3 shine(Light light, Layers layers)
{
    vec3 to_light = -light.direction.xyz;
    float strength = 1.0;
    if (light.direction.w < 0.5) {
        vec3 offset = light.position.xyz - v_position;
        float squared = max(dot(offset, offset), 1e-12);
        to_light = offset * inversesqrt(squared);
        float spent = squared * light.color.w * light.color.w;
        float cone = saturate(dot(light.direction.xyz, -to_light) * light.shape.x + light.shape.y);
        strength = saturate(1.0 - spent * spent) * cone * cone * step(squared, light.position.w) / squared;
    }
    if (strength <= 0.0)
        return vec3(0.0);
#ifdef SHADOWS
    strength *= light_passing(light, layers.surface.plain_normal, to_light);
#endif
    // A light exactly opposite the eye would have no halfway vector.
    return light.color.rgb * strength * reflect_direct(layers, to_light * 0.99999);
}
