// A DetourCrowd that is set up as RecastDemo's crowd tool is, with its "high" avoidance quality.

#include <algorithm>
#include <memory>

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

namespace {

// RecastDemo's agent.
constexpr float MAX_ACCELERATION = 8.0F;
constexpr float NEIGHBOR_RANGE_RADII = 12.0F;
constexpr float SHORTCUT_RANGE_RADII = 30.0F;
constexpr unsigned char UPDATE_FLAGS =
    DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;

// How far a point may be from the mesh along each axis, in metres.
constexpr float REACH[3] = {2.0F, 4.0F, 2.0F};

void use_high_quality(dtCrowd& crowd) {
    dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
    sampling.velBias = 0.5F;
    sampling.adaptiveDivs = 7;
    sampling.adaptiveRings = 3;
    sampling.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &sampling);
}

dtPolyRef snap(const dtCrowd& crowd, const float* point, float* nearest) {
    dtPolyRef polygon = 0;
    crowd.getNavMeshQuery()->findNearestPoly(point, REACH, crowd.getFilter(0), &polygon, nearest);
    return polygon;
}

} // namespace

// Adds an agent for each trip: three floats of start and three of goal. The navmesh must outlive the result. Null on
// failure, or if a trip is off the mesh.
extern "C" dtCrowd* shim_crowd_new(dtNavMesh* navmesh, const float* trips, int count, float radius, float height,
                                   float speed) {
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd(dtAllocCrowd(), dtFreeCrowd);
    if (!crowd || !crowd->init(count, radius, navmesh)) {
        return nullptr;
    }
    use_high_quality(*crowd);

    dtCrowdAgentParams agent{};
    agent.radius = radius;
    agent.height = height;
    agent.maxSpeed = speed;
    agent.maxAcceleration = MAX_ACCELERATION;
    agent.collisionQueryRange = radius * NEIGHBOR_RANGE_RADII;
    agent.pathOptimizationRange = radius * SHORTCUT_RANGE_RADII;
    agent.updateFlags = UPDATE_FLAGS;

    for (int index = 0; index < count; ++index, trips += 6) {
        float start[3];
        float goal[3];
        const dtPolyRef goal_polygon = snap(*crowd, trips + 3, goal);
        if (snap(*crowd, trips, start) == 0 || crowd->addAgent(start, &agent) != index ||
            !crowd->requestMoveTarget(index, goal_polygon, goal)) {
            return nullptr;
        }
    }
    return crowd.release();
}

extern "C" void shim_crowd_free(dtCrowd* crowd) {
    dtFreeCrowd(crowd);
}

extern "C" void shim_crowd_step(dtCrowd* crowd, float dt) {
    crowd->update(dt, nullptr);
}

// Writes three floats for each agent.
extern "C" void shim_crowd_positions(dtCrowd* crowd, float* positions) {
    for (int index = 0; index < crowd->getAgentCount(); ++index) {
        positions = std::copy_n(crowd->getAgent(index)->npos, 3, positions);
    }
}
