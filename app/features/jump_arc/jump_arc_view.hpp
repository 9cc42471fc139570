// The edge that the user chose, and what can be reached from it as the scene changes.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/reach/jump_arc.hpp"

namespace pushback {

/// The edge nearest to the pointer on the screen, of the ground under it or just beside it.
std::optional<Edge> pick_edge(const Editor& editor, const Pointer& pointer);

class JumpArcView {
public:
    struct Measured {
        std::shared_ptr<const Scene> scene;
        std::size_t mover = 0;
        JumpReach reach;
    };

    /// The edge is one of the frame shown.
    void choose(Editor& editor, const Edge& edge);
    void clear();
    bool chosen() const { return anchor_.has_value(); }

    /// Takes a finished measure, and starts the next if the scene has changed. `wait` is for tests.
    void update(Editor& editor, bool wait = false);
    /// During a drag it is a moment behind the scene.
    const std::optional<Measured>& measured() const { return measured_; }

private:
    /// An edge in its object's own frame, so that it follows a move, a turn or a new size.
    struct Anchor {
        std::string object;
        Vec3 share{0}; ///< of the way across the shape's bounds
        Vec3 out{0};
        std::uint64_t generation = 0;
    };

    std::optional<Anchor> anchor_;
    std::optional<Measured> measured_;
    JobFor<Measured> job_;
};

void add_jump_arc_diagram(const JumpArcView::Measured& measured, Diagram& diagram);

} // namespace pushback
