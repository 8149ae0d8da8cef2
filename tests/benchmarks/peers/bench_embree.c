/* Embree's side of picking in a moving scene: an instance for each cube, in a scene that is tuned for change. */
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/world.h"

#include <embree3/rtcore.h>

static RTCDevice device;
static RTCScene scene;
static City city;

static RTCScene create_cube(void)
{
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    cube_corners(0, rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float),
                                            CUBE_CORNERS));
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof *indices,
                                                CUBE_INDICES / 3);
    for (int i = 0; i < CUBE_INDICES; i++)
        indices[i] = cube_indices[i];
    rtcCommitGeometry(mesh);
    RTCScene cube = rtcNewScene(device);
    rtcAttachGeometry(cube, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(cube);
    return cube;
}

static void place(size_t thing, size_t frame)
{
    const Place district = district_place(&city, thing / city.per_district), within = thing_place(&city, thing, frame);
    const float matrix[12] = {
        1, 0, 0, 0, 1, 0, 0, 0, 1, (float)(district.x + within.x), (float)within.y, (float)(district.z + within.z)};
    RTCGeometry instance = rtcGetGeometry(scene, (unsigned)thing);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, matrix);
    rtcCommitGeometry(instance);
}

static void build_city(size_t size)
{
    city = city_of(size);
    scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    RTCScene cube = create_cube();
    for (size_t i = 0; i < size; i++) {
        RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, cube);
        rtcAttachGeometryByID(scene, instance, (unsigned)i);
        rtcReleaseGeometry(instance);
        place(i, 0);
    }
    rtcReleaseScene(cube);
}

static void move_and_pick(size_t frame)
{
    for (size_t nth = 0; nth < city.count / 100; nth++)
        place(changing_thing(&city, nth, frame), frame);
    rtcCommitScene(scene);
    const Place origin = pick_origin(&city, frame);
    struct RTCRayHit query = {.ray = {.org_x = (float)origin.x,
                                      .org_y = (float)origin.y,
                                      .org_z = (float)origin.z,
                                      .dir_y = -1,
                                      .tfar = INFINITY,
                                      .mask = ~0U},
                              .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        give_up("the ray missed");
}

int main(int argc, char **argv)
{
    device = rtcNewDevice(NULL);
    time_workload(argc, argv, &(Workload){"picking", build_city, move_and_pick}, 1);
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
    return EXIT_SUCCESS;
}
