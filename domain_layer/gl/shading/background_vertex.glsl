// One triangle that covers the view, at the far plane.

out vec2 v_screen;

void main()
{
    v_screen = vec2((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1);
    gl_Position = vec4(v_screen, 1.0, 1.0);
}
