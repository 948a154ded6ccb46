// Detour's tile cache, set up as RecastDemo's temporary obstacles are, but with layers that are not compressed and so
// cost no time to unpack.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include "bake_input.h"

namespace {

// RecastDemo's width of a tile, and the cells that a tile sees beyond the agent's radius.
constexpr int TILE_CELLS = 48;
constexpr int MARGIN_CELLS = 3;
constexpr int LAYERS_PER_TILE = 8;
constexpr int MAX_OBSTACLES = 128;
// A polygon's handle has this many bits for its tile and its number together.
constexpr int HANDLE_BITS = 22;
constexpr std::size_t ARENA_BYTES = 1 << 20;

// Hands out one block, which the tile cache resets for each tile.
struct Arena final : dtTileCacheAlloc {
    std::vector<std::max_align_t> block{ARENA_BYTES / sizeof(std::max_align_t)};
    std::size_t used = 0;

    void reset() override {
        used = 0;
    }
    void free(void*) override {}
    void* alloc(const size_t bytes) override {
        const std::size_t first = used;
        used += bytes / sizeof(std::max_align_t) + 1;
        return used <= block.size() ? &block[first] : nullptr;
    }
};

struct Copier final : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override {
        return size;
    }
    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int room,
                      int* written) override {
        *written = std::min(size, room);
        std::memcpy(to, from, *written);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                        int* written) override {
        return compress(from, size, to, room, written);
    }
};

struct Flagger final : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* params, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, params->polyCount, WALKABLE_FLAG);
    }
};

} // namespace

struct TileCache {
    Arena arena;
    Copier copier;
    Flagger flagger;
    dtNavMesh navmesh;
    dtTileCache cache;
    dtNavMeshQuery query;
    dtQueryFilter filter;

    bool init(const BakeSettings& settings, const float* origin, int tile_count) {
        dtTileCacheParams params{};
        dtVcopy(params.orig, origin);
        params.cs = settings.cell_size;
        params.ch = settings.cell_height;
        params.width = params.height = TILE_CELLS;
        params.walkableHeight = settings.agent_height;
        params.walkableRadius = settings.agent_radius;
        params.walkableClimb = settings.agent_climb;
        params.maxSimplificationError = MAX_EDGE_ERROR_CELLS;
        params.maxTiles = tile_count * LAYERS_PER_TILE;
        params.maxObstacles = MAX_OBSTACLES;

        dtNavMeshParams mesh{};
        dtVcopy(mesh.orig, origin);
        mesh.tileWidth = mesh.tileHeight = TILE_CELLS * settings.cell_size;
        mesh.maxTiles = static_cast<int>(dtNextPow2(params.maxTiles));
        mesh.maxPolys = (1 << HANDLE_BITS) / mesh.maxTiles;
        return dtStatusSucceed(cache.init(&params, &arena, &copier, &flagger)) &&
               dtStatusSucceed(navmesh.init(&mesh)) && dtStatusSucceed(query.init(&navmesh, 1));
    }

    bool add_layer(const rcHeightfieldLayer& layer, int column, int row, int number) {
        dtTileCacheLayerHeader header{};
        header.magic = DT_TILECACHE_MAGIC;
        header.version = DT_TILECACHE_VERSION;
        header.tx = column;
        header.ty = row;
        header.tlayer = number;
        dtVcopy(header.bmin, layer.bmin);
        dtVcopy(header.bmax, layer.bmax);
        header.width = layer.width;
        header.height = layer.height;
        header.minx = layer.minx;
        header.maxx = layer.maxx;
        header.miny = layer.miny;
        header.maxy = layer.maxy;
        header.hmin = layer.hmin;
        header.hmax = layer.hmax;
        unsigned char* data = nullptr;
        int size = 0;
        return dtStatusSucceed(
                   dtBuildTileCacheLayer(&copier, &header, layer.heights, layer.areas, layer.cons, &data, &size)) &&
               dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr));
    }

    // The box is that of the whole level.
    bool add_tile(const Soup& soup, const BakeSettings& settings, std::array<float, 3> low, std::array<float, 3> high,
                  int column, int row) {
        const VoxelAgent agent(settings);
        const int margin = agent.radius + MARGIN_CELLS;
        low[0] += static_cast<float>(column * TILE_CELLS - margin) * settings.cell_size;
        low[2] += static_cast<float>(row * TILE_CELLS - margin) * settings.cell_size;
        for (const int axis : {0, 2}) {
            high[axis] = low[axis] + static_cast<float>(TILE_CELLS + 2 * margin) * settings.cell_size;
        }

        rcContext context(false);
        const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        const Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        bool is_sound = voxelise(context, soup, settings, low.data(), high.data(), *floors) &&
                        rcBuildHeightfieldLayers(&context, *floors, margin, agent.height, *layers);
        for (int number = 0; is_sound && number < layers->nlayers; ++number) {
            is_sound = add_layer(layers->layers[number], column, row, number);
        }
        return is_sound && dtStatusSucceed(cache.buildNavMeshTilesAt(column, row, &navmesh));
    }

    // Each update rebuilds one tile.
    bool settle() {
        bool is_up_to_date = false;
        while (!is_up_to_date) {
            if (dtStatusFailed(cache.update(0.0F, &navmesh, &is_up_to_date))) {
                return false;
            }
        }
        return true;
    }
};

// Null on failure.
extern "C" TileCache* shim_tile_cache_new(const float* vertices, int vertex_count, const int* indices,
                                          int triangle_count, const BakeSettings* settings) {
    std::array<float, 3> low{};
    std::array<float, 3> high{};
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices, vertex_count, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), settings->cell_size, &width, &depth);
    const int columns = (width + TILE_CELLS - 1) / TILE_CELLS;
    const int rows = (depth + TILE_CELLS - 1) / TILE_CELLS;

    auto tiles = std::make_unique<TileCache>();
    const Soup soup{vertices, vertex_count, indices, triangle_count};
    bool is_sound = tiles->init(*settings, low.data(), columns * rows);
    for (int tile = 0; is_sound && tile < columns * rows; ++tile) {
        is_sound = tiles->add_tile(soup, *settings, low, high, tile % columns, tile / columns);
    }
    return is_sound ? tiles.release() : nullptr;
}

extern "C" void shim_tile_cache_free(TileCache* tiles) {
    delete tiles;
}

// Adds a box, and rebuilds the tiles under it. Returns its handle, or 0 on failure.
extern "C" dtObstacleRef shim_tile_cache_add(TileCache* tiles, const float* low, const float* high) {
    dtObstacleRef obstacle = 0;
    return dtStatusSucceed(tiles->cache.addBoxObstacle(low, high, &obstacle)) && tiles->settle() ? obstacle : 0;
}

extern "C" bool shim_tile_cache_remove(TileCache* tiles, dtObstacleRef obstacle) {
    return dtStatusSucceed(tiles->cache.removeObstacle(obstacle)) && tiles->settle();
}

// Whether some ground is within a distance of a point.
extern "C" bool shim_tile_cache_is_near(const TileCache* tiles, const float* point, float reach) {
    const float extents[3] = {reach, reach, reach};
    dtPolyRef polygon = 0;
    float nearest[3];
    tiles->query.findNearestPoly(point, extents, &tiles->filter, &polygon, nearest);
    return polygon != 0 && dtVdist(point, nearest) <= reach;
}
