// What the shims that bake have in common.

#pragma once

#include <cmath>
#include <memory>

// Mirrors `Settings` in recast.rs. Lengths are in metres.
struct BakeSettings {
    float agent_radius;
    float agent_height;
    float agent_climb;
    float max_slope_degrees;
    float cell_size;
    float cell_height;
};

// The agent, in whole voxels.
struct VoxelAgent {
    // Keeps a length that is a whole number of cells from being rounded to the next.
    static constexpr float ROUNDING_SLACK = 1e-3F;

    int height;
    int climb;
    int radius;

    explicit VoxelAgent(const BakeSettings& settings)
        : height(static_cast<int>(std::ceil(settings.agent_height / settings.cell_height - ROUNDING_SLACK))),
          climb(static_cast<int>(std::floor(settings.agent_climb / settings.cell_height + ROUNDING_SLACK))),
          radius(static_cast<int>(std::ceil(settings.agent_radius / settings.cell_size - ROUNDING_SLACK))) {}
};

// Three floats a vertex and three indices a triangle.
struct Soup {
    const float* vertices;
    int vertex_count;
    const int* indices;
    int triangle_count;
};

// As in RecastDemo.
constexpr float MAX_EDGE_ERROR_CELLS = 1.3F;
// The default query filter passes any polygon that has a flag.
constexpr unsigned short WALKABLE_FLAG = 1;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct rcCompactHeightfield;
class rcContext;

// Finds the floors within a box of whole cells, and erodes them. In recast_bake.cpp.
bool voxelise(rcContext& context, const Soup& soup, const BakeSettings& settings, const float* low, const float* high,
              rcCompactHeightfield& floors);
