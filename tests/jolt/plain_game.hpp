// A game as Jolt's HelloWorld makes one: one PhysicsSystem with the whole level, updated in each frame.
// It reads a level and input from standard input, and prints the character's centre in each frame.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <iostream>

template <class T = float>
T next() {
    T value{};
    std::cin >> value;
    return value;
}

inline JPH::Vec3 next_vector() {
    return JPH::Vec3{next(), next(), next()};
}

inline JPH::ShapeRefC next_shape() {
    const auto kind = next<std::string>();
    if (kind == "box") return new JPH::BoxShape(next_vector());
    if (kind == "sphere") return new JPH::SphereShape(next());
    if (kind == "capsule") return new JPH::CapsuleShape{next(), next()};
    JPH::Array<JPH::Vec3> points(next<std::size_t>());
    for (JPH::Vec3& point : points)
        point = next_vector();
    if (kind == "hull") return JPH::ConvexHullShapeSettings(points).Create().Get();
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i < points.size(); i += 3)
        triangles.emplace_back(points[i], points[i + 1], points[i + 2]);
    return JPH::MeshShapeSettings(triangles).Create().Get();
}

template <class Character>
void play() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    JPH::TempAllocatorImpl allocator(10 << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    const JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::PhysicsSystem system;
    system.Init(1024, 0, 1024, 1024, layers, any_layer, any_pair);

    for (int count = next<int>(); count > 0; --count) {
        const JPH::ShapeRefC shape = next_shape();
        const JPH::Vec3 position = next_vector();
        JPH::BodyCreationSettings body(shape, position, JPH::Quat{next(), next(), next(), next()},
                                       JPH::EMotionType::Static, 0);
        body.mLinearVelocity = next_vector();
        body.mAngularVelocity = next_vector();
        if (!body.mLinearVelocity.IsNearZero() || !body.mAngularVelocity.IsNearZero())
            body.mMotionType = JPH::EMotionType::Kinematic;
        system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
    }
    system.OptimizeBroadPhase();

    const float dt = 1 / next();
    Character character(system, 0, next_vector());
    for (typename Character::Input in; std::cin >> in.x >> in.z >> in.jump >> in.run >> in.crouch;) {
        character.Update(in, allocator);
        system.Update(dt, 1, &allocator, &jobs);
        const JPH::RVec3 at = character.Centre();
        std::printf("%.9g %.9g %.9g %d\n", at.GetX(), at.GetY(), at.GetZ(), character.Grounded());
    }
}
