// Another run, shown beside the scene's own.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/expect/logged_path.hpp"

namespace pushback {

struct GhostRun {
    struct Touched {
        ColliderId blocker = no_collider;
        ColliderId support = no_collider;
    };

    std::shared_ptr<const std::vector<LoggedPath>> paths;
    std::shared_ptr<const Scene> scene;                       ///< of a pinned run, or a rival's
    std::string file;                                         ///< of a logged one
    std::map<std::string, std::vector<std::size_t>> restarts; ///< by mover, as in PathLine
    std::vector<Touched> touches;                             ///< by frame, of a rival's one mover
    std::string failure;                                      ///< of a rival's controller

    std::optional<Parting> parting; ///< the earliest, over all the movers
    std::size_t parting_actor = 0;
    std::string parting_collider; ///< the id of what either run had just met there, if anything

    explicit operator bool() const { return paths != nullptr; }
};

/// Sets where the ghost is first over `tolerance` metres from the run shown.
void find_parting(GhostRun& ghost, const Playback& playback, double tolerance);
void draw_ghost_run(const GhostRun& ghost, const Playback& playback, const Color& color,
                    const std::string& label, Diagram& diagram);

} // namespace pushback
