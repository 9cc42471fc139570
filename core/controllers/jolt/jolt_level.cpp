#include "core/controllers/jolt/jolt_level.hpp"

#include "core/geometry/flights.hpp"
#include "core/geometry/triangles.hpp"
#include "core/solver/surroundings.hpp"
#include "core/system/modules.hpp"
#include "core/world/world_data.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

namespace pushback {
namespace {

struct LoadedJolt {
    const JoltModule* module = nullptr;
    std::string error;
};

LoadedJolt load_jolt() {
    if (!has_modules())
        return {nullptr,
                "Method jolt is not available on this system. Use Pushback on Linux, or run Jolt in a "
                "program of your own with method link"};
    if (!runs_avx2_code()) return {nullptr, "Method jolt needs a processor with AVX2, and this one lacks it"};
    const LoadedSymbol entry = load_symbol("pushback_jolt", "pushback_jolt_module");
    if (entry.address == nullptr)
        return {nullptr, fmt::format("Method jolt needs a build with Jolt 5.5. Install micromamba, or set "
                                     "JOLT_PREFIX to where Jolt is, and use ./run again ({})",
                                     entry.error)};
    if (const JoltModule* module = reinterpret_cast<decltype(&pushback_jolt_module)>(entry.address)())
        return {module, ""};
    return {nullptr, "Method jolt found another Jolt than the one that it was built with"};
}

const LoadedJolt& loaded_jolt() {
    static const LoadedJolt loaded = load_jolt();
    return loaded;
}

/// What has no thickness becomes triangles, which a character meets from both sides.
JoltShape build_jolt_shape(const Entry& entry) {
    const auto make = jolt_module().make_shape;
    const Shape& shape = entry.collider.shape;
    if (shape.kind == ShapeKind::ramp) return make(plain_shape(shape, {}, 0).shape);
    const auto make_flat = [&](const Shape& flat) {
        return make(Shape::make_mesh(shape_triangles(flat, 0)));
    };
    if (shape.kind == ShapeKind::wall) return make_flat(shape);
    if (shape.kind != ShapeKind::floor && shape.kind != ShapeKind::hull) return make(shape);
    const Polytope& polytope = entry.prepared->polytope;
    if (polytope.flat) return make_flat(Shape::make_floor(polytope.vertices));
    if (polytope.normals.empty()) return nullptr;
    const JoltShape hull = make(shape);
    return hull ? hull : make(Shape::make_mesh(convex_hull(polytope.vertices)));
}

/// A mesh, a hull or a floor is built once, and kept as long as its source: through the runs of a drag too.
JoltShape kept_jolt_shape(const WorldData& data, ColliderId id) {
    const Entry entry = data.entry(id);
    if (entry.prepared == nullptr) return build_jolt_shape(entry);
    const LooseEntry* loose = data.loose.find(id);
    std::weak_ptr<const void> source = loose != nullptr ? loose->prepared : data.fixed->prepared[id];
    if (entry.is_mesh()) source = entry.collider.shape.mesh;

    static std::mutex mutex;
    static std::map<std::weak_ptr<const void>, JoltShape, std::owner_less<>> kept;
    const std::lock_guard lock(mutex);
    if (const auto found = kept.find(source); found != kept.end()) return found->second;
    if (entry.is_mesh() || kept.size() % 64 == 0) // not each time, since a level may have many thousands
        std::erase_if(kept, [](const auto& each) { return each.first.expired(); });
    return kept.emplace(source, build_jolt_shape(entry)).first->second;
}

JoltBody jolt_body(const WorldData& data, const Part& part, double share) {
    const Collider& collider = data.entry(part.collider).collider;
    const LooseEntry* loose = data.loose.find(part.collider);
    const bool moves = share == 0 && loose != nullptr && loose->moving;
    JoltBody body{part.collider, nullptr, moves ? loose->previous : collider.pose,
                  moves ? std::optional(collider.pose) : std::nullopt};
    if (collider.shape.kind != ShapeKind::stairs) {
        body.shape = kept_jolt_shape(data, part.collider);
        body.has_triangles = part.triangle >= 0;
        return body;
    }
    const PlainShape box = plain_shape(collider.shape, body.pose, part.triangle);
    body.shape = jolt_module().make_shape(box.shape);
    body.pose = box.pose;
    body.step = box.step;
    if (moves) body.next = plain_shape(collider.shape, collider.pose, box.step).pose;
    return body;
}

/// Jolt has no one-way surfaces. One is solid for a step that the mover begins on it or above it.
bool begins_above(const MoveContext& context, const JoltRequest& request, const Part& part) {
    const Convex mover = make_convex(context.body.shape, {Vec3(0), context.body.rotation}, nullptr);
    const Contact met = separate(mover, request.position, context.world.data().piece(part, 0));
    // Jolt itself lets a character sink a millimetre into its ground.
    const double slack = context.state.grounded() ? 2 * deepest_touch : 0;
    return met.distance >= -slack && (walkable(context.body.settings, met.normal) ||
                                      request.position.y - request.extent.y >= met.point.y - slack);
}

} // namespace

const std::string& jolt_unavailable() {
    return loaded_jolt().error;
}

const JoltModule& jolt_module() {
    if (loaded_jolt().module == nullptr) throw InputError(jolt_unavailable());
    return *loaded_jolt().module;
}

void gather_jolt_bodies(const MoveContext& context, const Aabb& region, JoltRequest& request) {
    const WorldData& data = context.world.data();
    // A game updates its characters first, and Jolt then moves the platforms. So they are given as they were.
    const double share = request.dt > 0 ? 0 : 1;
    std::vector<Part> parts;
    data.gather(region, context.body.filter, parts, share);
    context.result.candidates = static_cast<int>(parts.size());
    request.bodies.clear();
    request.passed_through.clear();
    for (const Part& part : parts) {
        const Collider& collider = context.world.collider(part.collider);
        if (collider.surface.one_way && !begins_above(context, request, part))
            request.passed_through.push_back(part);
        const JoltBody* last = request.bodies.empty() ? nullptr : &request.bodies.back();
        if (last == nullptr || last->id != part.collider || last->step >= 0)
            request.bodies.push_back(jolt_body(data, part, share));
    }
    std::erase_if(request.bodies, [](const JoltBody& body) { return !body.shape; });
    for (const Obstacle& other : context.request.obstacles) {
        const Pose pose{other.position, other.body->rotation};
        request.bodies.push_back({other.id, jolt_module().make_shape(other.body->shape), pose, pose});
    }
}

} // namespace pushback
