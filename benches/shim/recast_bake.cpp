// Bakes one Detour navmesh for a whole level, with watershed regions: what Recast's documentation advises for a
// static level, and the mesh on which Detour is fastest.

#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include "bake_input.h"

bool voxelise(rcContext& context, const Soup& soup, const BakeSettings& settings, const float* low, const float* high,
              rcCompactHeightfield& floors) {
    const auto [height, climb, radius] = VoxelAgent(settings);
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low, high, settings.cell_size, &width, &depth);

    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(soup.triangle_count, RC_NULL_AREA);
    rcMarkWalkableTriangles(&context, settings.max_slope_degrees, soup.vertices, soup.vertex_count, soup.indices,
                            soup.triangle_count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, width, depth, low, high, settings.cell_size, settings.cell_height) ||
        !rcRasterizeTriangles(&context, soup.vertices, soup.vertex_count, soup.indices, areas.data(),
                              soup.triangle_count, *solid, climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    return rcBuildCompactHeightfield(&context, height, climb, *solid, floors) &&
           rcErodeWalkableArea(&context, radius, floors);
}

namespace {

// The tuning that RecastDemo starts with.
constexpr float MAX_EDGE_METRES = 12.0F;
constexpr int MIN_REGION_CELLS = 8 * 8;
constexpr int MERGE_REGION_CELLS = 20 * 20;
constexpr float DETAIL_SPACING_CELLS = 6.0F;

bool make_polygons(rcContext& context, rcCompactHeightfield& floors, rcPolyMesh& polygons, rcPolyMeshDetail& detail) {
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const int max_edge = static_cast<int>(MAX_EDGE_METRES / floors.cs);
    return rcBuildDistanceField(&context, floors) &&
           rcBuildRegions(&context, floors, 0, MIN_REGION_CELLS, MERGE_REGION_CELLS) &&
           rcBuildContours(&context, floors, MAX_EDGE_ERROR_CELLS, max_edge, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, floors, DETAIL_SPACING_CELLS * floors.cs, floors.ch, detail);
}

dtNavMesh* make_navmesh(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const BakeSettings& settings) {
    const std::vector<unsigned short> flags(polygons.npolys, WALKABLE_FLAG);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = flags.data();
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = settings.agent_height;
    params.walkableRadius = settings.agent_radius;
    params.walkableClimb = settings.agent_climb;
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) {
        return nullptr;
    }
    Owned<dtNavMesh> navmesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (dtStatusFailed(navmesh->init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        return nullptr;
    }
    return navmesh.release();
}

} // namespace

// Three floats a vertex and three indices a triangle. Null if the bake fails or leaves nothing.
extern "C" dtNavMesh* shim_bake(const float* vertices, int vertex_count, const int* indices, int triangle_count,
                                const BakeSettings* settings) {
    rcContext context(false);
    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    float low[3];
    float high[3];
    rcCalcBounds(vertices, vertex_count, low, high);
    const Soup soup{vertices, vertex_count, indices, triangle_count};
    const bool is_baked =
        voxelise(context, soup, *settings, low, high, *floors) && make_polygons(context, *floors, *polygons, *detail);
    return is_baked ? make_navmesh(*polygons, *detail, *settings) : nullptr;
}

extern "C" void shim_navmesh_free(dtNavMesh* navmesh) {
    dtFreeNavMesh(navmesh);
}
