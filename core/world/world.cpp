// Builds and changes a world.
#include "core/geometry/flights.hpp"
#include "core/world/world_data.hpp"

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
const LooseEntry& loosen(WorldData& data, ColliderId id) {
    if (const LooseEntry* item = data.loose.find(id)) return *item;
    check_id(data, id);
    return data.loose.add({id, data.fixed->colliders[id], data.fixed->prepared[id]});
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
    const LooseEntry* item = data_->loose.find(id);
    return item && item->removed;
}

ColliderId World::add(Collider collider) {
    const auto id = static_cast<ColliderId>(data_->size);
    std::shared_ptr<const Prepared> prepared = prepare_loose(*data_, collider.shape);
    data_->loose.add({id, std::move(collider), std::move(prepared)});
    ++data_->size;
    return id;
}

void World::replace(ColliderId id, Collider collider) {
    data_->loose.change(loosen(*data_, id), [&](LooseEntry& item) {
        std::shared_ptr<const Prepared> prepared =
            collider.shape == item.collider.shape ? item.prepared : prepare_loose(*data_, collider.shape);
        item = {id, std::move(collider), std::move(prepared)};
    });
}

void World::remove(ColliderId id) {
    data_->loose.change(loosen(*data_, id), [](LooseEntry& item) { item.removed = true; });
}

void World::set_surface(ColliderId id, const Surface& surface) {
    const Surface to = surface; // it may be another collider's, which loosening moves in memory
    data_->loose.change(loosen(*data_, id), [&](LooseEntry& item) { item.collider.surface = to; });
}

void World::place(ColliderId id, const Pose& pose) {
    const Pose to = pose;
    data_->loose.change(loosen(*data_, id), [&](LooseEntry& item) { item.place(to); });
}

void World::move(ColliderId id, const Pose& pose) {
    const Pose to = pose;
    data_->loose.change(loosen(*data_, id), [&](LooseEntry& item) { item.move(to); });
}

void World::begin_step() {
    data_->loose.stop_all();
}

} // namespace pushback
