// A whole path query on a Detour navmesh: both nearest points, the search, and string pulling.

#include <array>
#include <memory>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

namespace {

// Enough that no search is cut short. Detour clears a table of a quarter as many entries for each.
constexpr int MAX_NODES = 4096;
constexpr int MAX_CORRIDOR = 1024;
// How far a point may be from the mesh along each axis, in metres, as in RecastDemo.
constexpr float REACH[3] = {2.0F, 4.0F, 2.0F};

} // namespace

// Everything that is kept from one query to the next.
struct PathQuery {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::array<dtPolyRef, MAX_CORRIDOR> corridor{};
};

// The navmesh must outlive the result. Null on failure.
extern "C" PathQuery* shim_path_query_new(const dtNavMesh* navmesh) {
    auto scratch = std::make_unique<PathQuery>();
    return dtStatusSucceed(scratch->query.init(navmesh, MAX_NODES)) ? scratch.release() : nullptr;
}

extern "C" void shim_path_query_free(PathQuery* scratch) {
    delete scratch;
}

// Writes three floats for each point of the path, and returns how many there are: none unless it reaches the goal.
extern "C" int shim_find_path(PathQuery* scratch, const float* start, const float* goal, float* points,
                              int max_points) {
    const dtNavMeshQuery& query = scratch->query;
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    float from[3];
    float to[3];
    query.findNearestPoly(start, REACH, &scratch->filter, &first, from);
    query.findNearestPoly(goal, REACH, &scratch->filter, &last, to);
    if (first == 0 || last == 0) {
        return 0;
    }

    int polygon_count = 0;
    query.findPath(first, last, from, to, &scratch->filter, scratch->corridor.data(), &polygon_count, MAX_CORRIDOR);
    if (polygon_count == 0 || scratch->corridor[polygon_count - 1] != last) {
        return 0;
    }
    int point_count = 0;
    query.findStraightPath(from, to, scratch->corridor.data(), polygon_count, points, nullptr, nullptr, &point_count,
                           max_points);
    return point_count;
}
