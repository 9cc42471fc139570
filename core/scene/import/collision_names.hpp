// The names by which artists tell Godot and Unreal what collides.
#pragma once

#include "core/scene/import/model.hpp"

namespace pushback {

/// What the name of an object asks for. `parent` is the mark of the node above it.
CollisionMark collision_mark(std::string_view name, CollisionMark parent = CollisionMark::none);

/// For each piece, whether the marks of them all let it collide.
std::vector<bool> marked_to_collide(const std::vector<Model::Piece>& pieces);

/// Leaves out the pieces that do not collide, and makes hulls of the convex ones. A model with no marks stays
/// as it is.
void apply_collision_marks(Model& model);

} // namespace pushback
