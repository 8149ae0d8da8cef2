#include "api_layer/cli/options/option_table.h"

enum {
    VIEW = 1 << COMMAND_VIEW,
    RENDER = 1 << COMMAND_RENDER,
    INFO = 1 << COMMAND_INFO,
    PICK = 1 << COMMAND_PICK,
    CONVERT = 1 << COMMAND_CONVERT,
    BENCH = 1 << COMMAND_BENCH,
    FORMATS = 1 << COMMAND_FORMATS,
    ALONE = 1 << COMMAND_NONE,
    DRAWING = VIEW | RENDER | BENCH,
    ALL = DRAWING | INFO | PICK | CONVERT
};

const char *const PASS_NAMES[] = {"color",     "depth",    "normal",   "id",        "radiance", "albedo",
                                  "roughness", "metallic", "emissive", "occlusion", "uv"};

#define INTO(member) .field = offsetof(Options, member)
#define LIMIT(member) VALUE_AMOUNT, INTO(member), 1, 1e18

/* clang-format off */
const OptionSpec OPTION_TABLE[] = {
    {.help = "Output"},
    {"output", "FILE", "The file to write. For render, - is standard output, and {model}, {path}, {frame} and {pass} "
     "expand. So does {variant}, which without --variant draws each of them.",
     RENDER | CONVERT | BENCH, VALUE_FILE, INTO(output), .letter = 'o'},
    {"json", NULL, "Print the result as JSON; render prints one line per picture.",
     RENDER | INFO | PICK | BENCH | FORMATS, VALUE_NONE, INTO(json)},
    {"nodes", NULL, "List every node, not just the top of the tree.", INFO, VALUE_NONE, INTO(nodes)},
    {"quiet", NULL, "Print no warnings and no progress.", ALL, VALUE_NONE, INTO(quiet), .letter = 'q'},

    {.help = "Rays"},
    {"ray", "ox,oy,oz,dx,dy,dz", "List every hit of this ray, given as origin and direction.",
     PICK, VALUE_RAY, INTO(ray)},
    {"rays", "FILE", "Find the nearest hit of each ray in FILE, one a line or a table; - is standard input.",
     PICK, VALUE_FILE, INTO(rays)},
    {"tolerance", "METRES", "Also hit lines and points that are this close to the ray.",
     PICK, VALUE_NUMBER, INTO(tolerance), 0, 1e30},

    {.help = "Model"},
    {"up", "x|y|z|-x|-y|-z", "The file's axis that is up (what it states; else z for STL and 3MF, and y).",
     ALL, VALUE_CHOICE, INTO(up)},
    {"unit", "mm|cm|m|in|ft", "The file's unit (what it states; else m).", ALL, VALUE_CHOICE, INTO(unit)},
    {"normalize", NULL, "Centre the model, and scale its longest side to 1.", ALL, VALUE_NONE, INTO(normalize)},
    {"section", "nx,ny,nz,d", "Remove each point p with n.p > d, and cap closed solids. It may be repeated.",
     ALL, VALUE_PLANE, INTO(section)},
    {"scene", "N|NAME", "One of the file's scenes, instead of its default.", ALL, VALUE_TEXT, INTO(scene)},
    {"variant", "N|NAME", "One of the file's material variants.", ALL, VALUE_TEXT, INTO(variant)},
    {"animation", "N|NAME", "The animation that poses the model.", ALL, VALUE_TEXT, INTO(animation)},
    {"time", "SECONDS", "The moment in the animation (0). Alone, it means the first animation.",
     ALL, VALUE_NUMBER, INTO(time), -1e30, 1e30},
    {"allow-missing", NULL,
     "Go on without an image that is missing or cannot be decoded, as view, info and pick do.",
     ALL, VALUE_NONE, INTO(allow_missing)},
    {"allow-shaders", NULL,
     "Run the GLSL in a saved scene, if you trust its author. Otherwise it counts as missing.",
     ALL, VALUE_NONE, INTO(allow_shaders)},
    {"watch", NULL, "Load the model again whenever it is saved.", VIEW, VALUE_NONE, INTO(watch)},

    {.help = "Converting"},
    {"compress", "meshopt|draco|none", "How vertices are stored (as the model has them).",
     CONVERT, VALUE_CHOICE, INTO(compress)},
    {"allow-loss", NULL, "Write the file though something in the model cannot be kept, and name each loss.",
     CONVERT, VALUE_NONE, INTO(allow_loss)},

    {.help = "Picture"},
    {"size", "WxH", "The size in pixels (512x512). One number gives a square.",
     DRAWING, VALUE_SIZE, INTO(size), 1, 65535},
    {"samples", "N", "Samples per pixel (4); 1 turns anti-aliasing off.", DRAWING, VALUE_COUNT, INTO(samples), 1, 64},
    {"background", "r,g,b", "The background in sRGB, from 0 to 1; or #rrggbb, or transparent.",
     DRAWING, VALUE_COLOR, INTO(background)},
    {"pass", "color|depth|normal|id|radiance|albedo|roughness|metallic|emissive|occlusion|uv",
     "What the picture holds (color). Several, between commas or in several options, give a file each.",
     RENDER, VALUE_CHOICES, INTO(passes)},
    {"depth-scale", "METRES", "The depth of one step in a 16-bit PNG (fitted to the model).",
     RENDER, VALUE_NUMBER, INTO(depth_scale), 1e-30, 1e30},
    {"format", "png|jpeg|webp|pfm|exr|npy|mp4", "The file's format (from its suffix; png on standard output).",
     RENDER, VALUE_CHOICE, INTO(format)},
    {"quality", "N", "The quality of JPEG, WebP and MP4, up to 100 (90).", RENDER, VALUE_COUNT, INTO(quality), 1, 100},
    {"caption", "TEXT", "Write TEXT on the picture; it expands as -o does.",
     RENDER, VALUE_TEXT, INTO(caption)},

    {.help = "Camera: what is left out is fitted to the model"},
    {"azimuth", "DEGREES", "Look from this side: 0 is the front (+Z) and 90 is +X.",
     DRAWING, VALUE_NUMBER, INTO(azimuth), -1e6, 1e6},
    {"elevation", "DEGREES", "Look from this far above the horizon, -90 to 90.",
     DRAWING, VALUE_NUMBER, INTO(elevation), -90, 90},
    {"ortho", NULL, "Use an orthographic projection.", DRAWING, VALUE_NONE, INTO(ortho)},
    {"margin", "FRACTION", "The part of the picture that stays free on each side (0.06; 0.14 with --best).",
     DRAWING, VALUE_NUMBER, INTO(margin), 0, 0.45},
    {"eye", "x,y,z", "Where the camera is.", DRAWING, VALUE_POINT, INTO(eye)},
    {"target", "x,y,z", "What it looks at.", DRAWING, VALUE_POINT, INTO(target)},
    {"fovy", "DEGREES", "The vertical field of view (30).", DRAWING, VALUE_NUMBER, INTO(fovy), 0.001, 179},
    {"near", "METRES", "The distance of the near plane.", DRAWING, VALUE_NUMBER, INTO(near_plane), 1e-30, 1e30},
    {"far", "METRES", "The distance of the far plane.", DRAWING, VALUE_NUMBER, INTO(far_plane), 1e-30, 1e30},
    {"camera", "N|NAME", "Look through one of the file's cameras.", DRAWING, VALUE_TEXT, INTO(camera)},

    {.help = "Light"},
    {"env", "FILE", "Light the model with this .hdr or .exr panorama, instead of the built-in studio.",
     DRAWING, VALUE_FILE, INTO(env)},
    {"env-rotation", "DEGREES", "Turn the environment about the vertical axis.",
     DRAWING, VALUE_NUMBER, INTO(env_rotation), -1e6, 1e6},
    {"env-intensity", "FACTOR", "Scale the environment's light (1).",
     DRAWING, VALUE_NUMBER, INTO(env_intensity), 0, 1e9},
    {"show-env", NULL, "Draw the environment as the background.", DRAWING, VALUE_NONE, INTO(show_env)},
    {"sky", "x,y,z", "Light by a sky, and show it. Its sun lies in this direction.", DRAWING, VALUE_POINT, INTO(sky)},
    {"fog", "DENSITY[,r,g,b]", "Fog of this density for each metre, in an sRGB colour (the background's).",
     DRAWING, VALUE_FOG, INTO(fog)},
    {"exposure", "FACTOR", "Scale all light before tone mapping (1, or less if the model's own lights would white it out).",
     DRAWING, VALUE_NUMBER, INTO(exposure), 1e-9, 1e9},
    {"tonemap", "neutral|aces|agx|none", "The tone mapper (neutral, but unlit colours stay as they are stored).",
     DRAWING, VALUE_CHOICE, INTO(tonemap)},
    {"no-shadows", NULL, "Draw no shadows.", DRAWING, VALUE_NONE, INTO(no_shadows)},
    {"ao", NULL, "Darken corners and crevices by ambient occlusion, as view does.", DRAWING, VALUE_NONE, INTO(ao)},
    {"no-ao", NULL, "Draw no ambient occlusion.", DRAWING, VALUE_NONE, INTO(no_ao)},
    {"ground", NULL, "Stand the model on an unseen floor, which shows only its shadow.",
     DRAWING, VALUE_NONE, INTO(ground)},
    {"refine", "N", "Average N frames, for the environment's true, soft shadows and for smooth edges.",
     DRAWING, VALUE_COUNT, INTO(refine), 1, 65536},
    {"bloom", NULL, "Let what is brighter than white glow.", DRAWING, VALUE_NONE, INTO(bloom)},
    {"best", NULL, "The settings for a shop's picture: ground, refinement and bloom.", DRAWING, VALUE_NONE, INTO(best)},

    {.help = "Sequences"},
    {"frames", "N", "How many frames to draw. For render, they cover the animation or one turn.",
     RENDER | BENCH, VALUE_COUNT, INTO(frames), 1, 1e7},
    {"turntable", NULL, "Circle the model once (in 36 frames).", RENDER | BENCH, VALUE_NONE, INTO(turntable)},
    {"fps", "N", "Frames per second (as many as fit the animation; 12 for a turntable).",
     RENDER, VALUE_NUMBER, INTO(fps), 0.01, 1000},

    {.help = "Data sets"},
    {"views", "N", "Draw from N cameras, spread evenly around the model.", RENDER, VALUE_COUNT, INTO(views), 1, 1e7},
    {"seed", "S", "Which cameras --views takes (0).", RENDER, VALUE_NUMBER, INTO(seed), 0, 1e15},
    {"cameras", "FILE", "Draw from each camera of a NeRF transforms.json.", RENDER, VALUE_FILE, INTO(cameras)},
    {"save-cameras", "FILE", "Write the frames' cameras as a NeRF transforms.json.",
     RENDER, VALUE_FILE, INTO(save_cameras)},
    {"coco", "FILE", "Write each object's mask and box as COCO annotations.", RENDER, VALUE_FILE, INTO(coco)},

    {.help = "Many models"},
    {"files-from", "FILE", "Also take the models that FILE lists, one a line; - is standard input.",
     RENDER, VALUE_FILE, INTO(files_from)},
    {"jobs", "N", "Draw in N worker processes (1).", RENDER, VALUE_COUNT, INTO(jobs), 1, 256, 'j'},
    {"timeout", "SECONDS", "Give up on a model after this long.", RENDER, VALUE_NUMBER, INTO(timeout), 0.001, 1e6},
    {"skip-existing", NULL, "Keep the pictures that exist, to resume a run.", RENDER, VALUE_NONE, INTO(skip_existing)},

    {.help = "Explanations"},
    {"explain", "NODE", "Say why the node with this name, path or number is seen or not.",
     RENDER, VALUE_TEXT, INTO(explain)},
    {"trace", NULL, "Print the frame's way through the engine's layers.", RENDER, VALUE_NONE, INTO(trace)},

    {.help = "Untrusted files: amounts may end in K, M, G or T, which are powers of 1024"},
    {"strict", NULL, "Treat a warning as an error.", ALL, VALUE_NONE, INTO(strict)},
    {"root", "DIR", "Let a model read any file under DIR and none outside it, with links resolved (its own folder, "
     "less what is hidden there).",
     ALL, VALUE_FOLDER, INTO(root)},
    {"confine", NULL, "Keep each model to its own folder, as by default, even with a wider --root.",
     ALL, VALUE_NONE, INTO(confine)},
    {"max-file-bytes", "N", "The limit on the size of each file.", ALL, LIMIT(max_file_bytes)},
    {"max-json-depth", "N", "The limit on the nesting of JSON.", ALL, LIMIT(max_json_depth)},
    {"max-nodes", "N", "The limit on nodes.", ALL, LIMIT(max_nodes)},
    {"max-vertices", "N", "The limit on vertices.", ALL, LIMIT(max_vertices)},
    {"max-pixels", "N", "The limit on decoded pixels.", ALL, LIMIT(max_pixels)},
    {"max-decompressed-bytes", "N", "The limit on what compressed meshes grow to.", ALL, LIMIT(max_decompressed_bytes)},
    {"max-instances", "N", "The limit on mesh parts, for each node and instance.", ALL, LIMIT(max_instances)},
    {"max-memory", "N", "The limit on the bytes for reading, drawing and picking a model.", ALL, LIMIT(max_memory)},

    {.help = "General"},
    {"threads", "N", "Use N threads (one per core).", ALL, VALUE_COUNT, INTO(threads), 1, 64},
    {"gl", "desktop|es", "Draw with OpenGL or with OpenGL ES (as STRATA_GL says, or else the first that works).",
     DRAWING | ALONE, VALUE_CHOICE, INTO(gl)},
    {"device", "NAME", "Draw with gpu, software, or a number or part of a name from --devices (as STRATA_DEVICE says).",
     RENDER | BENCH | ALONE, VALUE_TEXT, INTO(device)},
    {"devices", NULL, "List the GL devices.", ALONE, VALUE_NONE, INTO(devices)},
    {"help", NULL, "Print help, with examples.", ALL | FORMATS | ALONE, VALUE_NONE, INTO(help), .letter = 'h'},
    {"version", NULL, "Print the version, the GL renderer and the codecs built in.",
     ALL | FORMATS | ALONE, VALUE_NONE, INTO(version)},
    {"manual", NULL, "Print the manual page, as roff.", ALONE, VALUE_NONE, INTO(manual)},
    {"completion", NULL, "Print the completion script for bash.", ALONE, VALUE_NONE, INTO(completion)},
};

const CommandSpec COMMAND_TABLE[COMMAND_NONE] = {
    [COMMAND_VIEW] = {"view", "MODEL", "Show a model in a window, where H lists the controls", {
        {"Look at a model", "strata car.glb"},
        {"Follow a file while you edit it", "strata view car.gltf --watch --env studio.hdr"}}},
    [COMMAND_RENDER] = {"render", "MODEL|FOLDER... -o OUT", "Draw pictures, with no display", {
        {"A picture, framed and lit", "strata render car.glb -o car.png"},
        {"From the side, cut out", "strata render car.glb -o side.png --azimuth 90 --ortho --background transparent"},
        {"One turn as an animated picture", "strata render car.glb -o turn.webp --turntable --frames 48"},
        {"Depth, with the camera's matrices", "strata render car.glb -o depth.pfm --pass depth --json"},
        {"A data set", "strata render car.glb -o '{pass}/{frame}.png' --pass color,depth --views 50 --coco coco.json"},
        {"Every model under a folder", "strata render models -o 'thumbs/{path}.jpg' --jobs 4 --timeout 60"},
        {"Why a node is missing", "strata render car.glb --explain Wheel"}}},
    [COMMAND_INFO] = {"info", "MODEL", "Describe a model: counts, bounds, nodes, materials, animations", {
        {"A summary", "strata info car.glb"},
        {"Exact bounds in a pose", "strata info fox.glb --animation Run --time 0.4 --json"}}},
    [COMMAND_PICK] = {"pick", "MODEL --ray RAY|--rays FILE", "Cast rays at a model", {
        {"Every hit, straight down from 10 m", "strata pick car.glb --ray 0,10,0,0,-1,0"},
        {"The nearest hit of many rays", "strata pick terrain.glb --rays rays.txt --json"}}},
    [COMMAND_CONVERT] = {"convert", "MODEL -o OUT", "Write a model again, in the format that the suffix of OUT names", {
        {"Pack a model and its textures into one file", "strata convert car.gltf -o car.glb"},
        {"Compress its vertices", "strata convert car.glb -o small.glb --compress meshopt"},
        {"Its textures are in a folder beside its own", "strata convert models/car.gltf -o car.glb --root ."}}},
    [COMMAND_BENCH] = {"bench", "MODEL", "Time the frames of a model, with no display", {
        {"The median of 200 animated frames", "strata bench fox.glb --frames 200 --animation 0 --json"}}},
    [COMMAND_FORMATS] = {"formats", "", "List the model formats that this build reads and writes", {
        {"Each with its suffixes", "strata formats"}}},
};
/* clang-format on */

const size_t OPTION_COUNT = sizeof OPTION_TABLE / sizeof *OPTION_TABLE;
_Static_assert(sizeof OPTION_TABLE / sizeof *OPTION_TABLE < MOST_OPTIONS, "raise MOST_OPTIONS");
