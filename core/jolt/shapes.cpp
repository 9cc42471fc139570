#include "core/jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <stdexcept>

namespace pushback {
namespace {

JPH::ShapeRefC hull_shape(const std::vector<Vec3>& points) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = JPH::cDefaultConvexRadius;
    for (const Vec3& point : points)
        settings.mPoints.push_back(to_jolt(point));
    const JPH::Shape::ShapeResult made = settings.Create();
    return made.IsValid() ? made.Get() : nullptr;
}

JPH::ShapeRefC mesh_shape(const TriangleMesh& mesh) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Vec3& v : mesh.vertices)
        vertices.emplace_back(to_jolt(v.x), to_jolt(v.y), to_jolt(v.z));
    for (const auto& [a, b, c] : mesh.triangles)
        triangles.emplace_back(a, b, c, 0, static_cast<JPH::uint32>(triangles.size()));
    JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
    // Dropping a sliver can shrink the bounds, and with them the grid that decides what is a sliver.
    for (std::size_t before = mesh.triangles.size(); settings.mIndexedTriangles.size() < before;) {
        before = settings.mIndexedTriangles.size();
        settings.Sanitize();
    }
    if (settings.mIndexedTriangles.empty()) return nullptr;
    settings.mPerTriangleUserData = true;
    const JPH::Shape::ShapeResult made = settings.Create();
    if (made.HasError()) throw std::runtime_error(made.GetError().c_str());
    return made.Get();
}

/// Boxes and hulls keep Jolt's rounded edges. On a sharp one, the last bit would decide whether it is ground.
JPH::ShapeRefC any_shape(const Shape& shape) {
    if (shape.kind == ShapeKind::mesh) return mesh_shape(*shape.mesh);
    if (shape.kind == ShapeKind::hull) return hull_shape(shape.points);
    if (shape.kind == ShapeKind::box) return new JPH::BoxShape(to_jolt(shape.size / 2.0));
    if (shape.kind == ShapeKind::capsule && shape.height > 2 * shape.radius)
        return new JPH::CapsuleShape(to_jolt(shape.height / 2 - shape.radius), to_jolt(shape.radius));
    return new JPH::SphereShape(to_jolt(shape.radius));
}

} // namespace

JoltShape make_jolt_shape(const Shape& shape) {
    const auto holder = std::make_shared<JPH::ShapeRefC>(any_shape(shape));
    return {holder, holder->GetPtr()};
}

} // namespace pushback
