// What passes between method `jolt` and the module that holds Jolt. The module is built for AVX2, so it is
// loaded only when it is asked for, and can call nothing of Pushback's.
#pragma once

#include "pushback/solver.hpp"

namespace pushback {

/// A JPH::Shape. It never changes, so threads may share it.
using JoltShape = std::shared_ptr<const void>;

struct JoltBody {
    ColliderId id = no_collider;
    JoltShape shape;
    Pose pose;                  ///< as the step begins
    std::optional<Pose> next;   ///< as it ends, for a kinematic body
    bool has_triangles = false; ///< contacts with it name one
    int step = -1;              ///< stairs have a body for each
};

/// One step of one character, among the bodies near it.
struct JoltRequest {
    const Body& mover;
    Vec3 position{0};
    Vec3 extent{0}; ///< half the size of the mover's bounds
    /// From the last JoltOutcome. If it is empty, the character is put down at `position`.
    std::string_view saved;
    std::vector<JoltBody> bodies;
    std::vector<Part> passed_through; ///< in order
    ColliderId carrier = no_collider; ///< the ground whose velocity is added
    Vec3 velocity{0};                 ///< m/s
    double gravity = 0;               ///< m/s2 downwards
    double dt = 0;                    ///< seconds; with 0 it only finds its ground
};

struct JoltContact {
    Part part;
    Vec3 point{0};
    Vec3 normal{0}; ///< towards the character
};

struct JoltOutcome {
    std::string saved; ///< by CharacterVirtual::SaveState
    Vec3 position{0};  ///< of the shape's centre
    Vec3 carried{0};   ///< m/s that the carrier added
    Ground ground = Ground::air;
    JoltContact support;
    Vec3 ground_velocity{0};
    std::vector<JoltContact> contacts; ///< in the order that the listener heard of them
    bool under_ceiling = false;
    double depth = 0; ///< of the deepest contact that it keeps, padding included
};

struct JoltModule {
    /// Of a sphere, a capsule, a box, a hull or a mesh. Null for a hull that Jolt refuses, and for a mesh in
    /// which it finds no triangle with area. Throws std::runtime_error with Jolt's words for any other
    /// refusal.
    JoltShape (*make_shape)(const Shape& shape);
    /// Depends on nothing but the request.
    JoltOutcome (*update)(const JoltRequest& request);
};

/// The module's one symbol. It gives null if the Jolt that was loaded is not the one that it was built with.
extern "C" [[gnu::visibility("default")]] const JoltModule* pushback_jolt_module();

} // namespace pushback
