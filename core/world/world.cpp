// Builds and changes a world.
#include "core/geometry/flights.hpp"
#include "core/geometry/maths/rotations.hpp"
#include "core/world/world_data.hpp"

#include <glm/gtc/quaternion.hpp>

#include <stdexcept>
#include <string>

namespace pushback {
namespace {

BoxTree triangle_tree(const TriangleMesh& mesh) {
    std::vector<BoxTree::Item> items;
    items.reserve(mesh.triangles.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        const Vec3& a = mesh.vertices.at(mesh.triangles[i][0]);
        const Vec3& b = mesh.vertices.at(mesh.triangles[i][1]);
        const Vec3& c = mesh.vertices.at(mesh.triangles[i][2]);
        if (has_area(a, b, c))
            items.push_back({FloatBox({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}), i});
    }
    return BoxTree(std::move(items));
}

BoxTree step_tree(const Shape& stairs) {
    std::vector<BoxTree::Item> items;
    for (const PlainShape& box : plain_shapes(stairs, {}))
        items.push_back({FloatBox(bounds(box.shape, box.pose)), static_cast<std::uint32_t>(box.step)});
    return BoxTree(std::move(items));
}

std::shared_ptr<const Prepared> prepare(const Shape& shape) {
    if (shape.kind == ShapeKind::stairs)
        return std::make_shared<const Prepared>(Prepared{{}, step_tree(shape), {}});
    if (shape.kind == ShapeKind::mesh)
        return std::make_shared<const Prepared>(
            Prepared{{}, shape.mesh ? triangle_tree(*shape.mesh) : BoxTree(), bounds(shape, {})});
    Polytope polytope = make_polytope(shape);
    if (polytope.vertices.empty()) return nullptr;
    return std::make_shared<const Prepared>(Prepared{std::move(polytope), {}, {}});
}

std::shared_ptr<const Prepared> prepare_fixed(FixedColliders& fixed, const Shape& shape) {
    if (shape.kind != ShapeKind::mesh) return prepare(shape);
    std::shared_ptr<const Prepared>& known = fixed.meshes[shape.mesh.get()];
    if (!known) known = prepare(shape);
    return known;
}

/// A mesh that the world already holds is not prepared again.
std::shared_ptr<const Prepared> prepare_loose(const WorldData& data, const Shape& shape) {
    if (shape.kind != ShapeKind::mesh) return prepare(shape);
    if (const auto known = data.fixed->meshes.find(shape.mesh.get()); known != data.fixed->meshes.end())
        return known->second;
    for (const LooseEntry& item : data.loose)
        if (item.entry().is_mesh() && item.collider.shape.mesh == shape.mesh) return item.prepared;
    return prepare(shape);
}

void check_id(const WorldData& data, ColliderId id) {
    if (id >= data.size) throw std::out_of_range("the world has no collider " + std::to_string(id));
}

/// The loose entry for a collider, made from its fixed one if need be.
LooseEntry& loosen(WorldData& data, ColliderId id) {
    check_id(data, id);
    const auto place = std::ranges::lower_bound(data.loose, id, {}, &LooseEntry::id);
    if (place != data.loose.end() && place->id == id) return *place;
    return *data.loose.insert(
        place, {id, data.fixed->colliders[id], data.fixed->prepared[id], data.fixed->boxes[id]});
}

/// Radians between two rotations, the short way.
double turn_between(const Quat& from, const Quat& to) {
    if (from == to) return 0;
    const Quat turn = to * glm::conjugate(from);
    return 2 * maths::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
}

} // namespace

bool Filter::accepts(ShapeKind kind, const Surface& surface) const {
    const Attributes bits = surface.attributes;
    const bool wall = kind == ShapeKind::wall;
    const bool floor = kind == ShapeKind::floor;
    const bool by_kind = wall    ? walls && (bits & wall_ignore) == 0
                         : floor ? floors && (bits & floor_ignore) == 0
                                 : others;
    if (!by_kind || (bits & ignore) != 0) return false;
    const bool by_change = (bits & attribute::dynamic) != 0
                               ? dynamics && (wall ? dynamic_walls : !floor || dynamic_floors)
                               : statics && (wall ? static_walls : !floor || static_floors);
    return by_change && (one_ways || !surface.one_way) && (bits & require) == require &&
           (groups == 0 || (groups >> (surface.group & 31) & 1U) != 0);
}

FloatBox Entry::box() const {
    Convex outline = convex(collider.pose);
    if (is_mesh()) {
        outline.core = Core::box;
        outline.half = (prepared->bounds.max - prepared->bounds.min) / 2.0;
        outline.center += outline.axes * (prepared->bounds.min + outline.half);
    }
    return FloatBox(outline.bounds());
}

Convex Entry::step(const Pose& pose, int index) const {
    const PlainShape box = plain_shape(collider.shape, pose, index);
    return make_convex(box.shape, box.pose, nullptr);
}

Pose LooseEntry::pose_at(double share) const {
    const Pose& now = collider.pose;
    if (!moving || share >= 1) return now;
    if (share <= 0) return previous;
    const Quat rotation = previous.rotation == now.rotation
                              ? now.rotation
                              : glm::normalize(maths::turn_between(previous.rotation, now.rotation, share));
    return {previous.position + (now.position - previous.position) * share, rotation};
}

double LooseEntry::travel_near(const Vec3& point, double radius) const {
    const Pose& now = collider.pose;
    const double shift = glm::distance(previous.position, now.position);
    return shift + turn_between(previous.rotation, now.rotation) *
                       (glm::distance(point, now.position) + radius + shift);
}

World::World() : World(std::vector<Collider>()) {}

World::World(std::vector<Collider> colliders, const CullingSettings& culling)
    : data_(std::make_unique<WorldData>()) {
    const auto fixed = std::make_shared<FixedColliders>();
    fixed->culling = culling;
    fixed->colliders = std::move(colliders);
    fixed->prepared.reserve(fixed->colliders.size());
    fixed->boxes.reserve(fixed->colliders.size());
    for (const Collider& collider : fixed->colliders)
        fixed->boxes.push_back(
            Entry{collider, fixed->prepared.emplace_back(prepare_fixed(*fixed, collider.shape)).get()}.box());
    if (culling.method == Culling::grid) fixed->grid = CellGrid(fixed->boxes, culling.cell_size);
    if (culling.method == Culling::tree) {
        std::vector<BoxTree::Item> items(fixed->boxes.size());
        for (ColliderId id = 0; id < items.size(); ++id)
            items[id] = {fixed->boxes[id], id};
        fixed->tree = BoxTree(std::move(items));
    }
    data_->size = fixed->colliders.size();
    data_->fixed = fixed;
}

World::World(const World& other) : data_(std::make_unique<WorldData>(*other.data_)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
    data_ = std::move(other.data_);
    return *this;
}

std::size_t World::size() const {
    return data_->size;
}
const CullingSettings& World::culling() const {
    return data_->fixed->culling;
}

const Collider& World::collider(ColliderId id) const {
    check_id(*data_, id);
    return data_->entry(id).collider;
}

bool World::removed(ColliderId id) const {
    const LooseEntry* item = data_->find_loose(id);
    return item && item->removed;
}

ColliderId World::add(Collider collider) {
    const auto id = static_cast<ColliderId>(data_->size);
    std::shared_ptr<const Prepared> prepared = prepare_loose(*data_, collider.shape);
    LooseEntry& item = data_->loose.emplace_back(LooseEntry{id, std::move(collider), std::move(prepared)});
    item.box = item.entry().box();
    ++data_->size;
    return id;
}

void World::replace(ColliderId id, Collider collider) {
    LooseEntry& item = loosen(*data_, id);
    std::shared_ptr<const Prepared> prepared =
        collider.shape == item.collider.shape ? item.prepared : prepare_loose(*data_, collider.shape);
    item = {id, std::move(collider), std::move(prepared)};
    item.box = item.entry().box();
}

void World::remove(ColliderId id) {
    loosen(*data_, id).removed = true;
}

void World::set_surface(ColliderId id, const Surface& surface) {
    loosen(*data_, id).collider.surface = surface;
}

void World::place(ColliderId id, const Pose& pose) {
    LooseEntry& item = loosen(*data_, id);
    item.collider.pose = pose;
    item.box = item.entry().box();
    item.moving = false;
}

void World::move(ColliderId id, const Pose& pose) {
    LooseEntry& item = loosen(*data_, id);
    if (!item.moving) {
        item.previous = item.collider.pose;
        item.path = item.box;
    }
    place(id, pose);
    item.moving = pose != item.previous;
    // A point that turns strays from the line between its two places by less than half its arc.
    const Aabb now = item.box.exact();
    const double arm = glm::length(glm::max(now.max - pose.position, pose.position - now.min));
    const double stray = arm * turn_between(item.previous.rotation, pose.rotation) / 2;
    item.path = FloatBox(grown(merged(item.path.exact(), now), Vec3(stray)));
}

void World::begin_step() {
    for (LooseEntry& item : data_->loose)
        item.moving = false;
}

} // namespace pushback
