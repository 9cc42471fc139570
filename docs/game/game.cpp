// Plays a scene in fixed steps, as a game would, and prints where each mover ends.
#include <pushback/simulation.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: game SCENE\n", stderr);
        return 2;
    }
    try {
        pushback::Simulation simulation(pushback::load_scene(argv[1]));
        while (!simulation.finished()) {
            simulation.step();
            for (const pushback::Event& event : simulation.frame().events)
                if (event.kind == pushback::EventKind::crush)
                    std::fprintf(stderr, "%s is crushed by %s\n", event.subject.c_str(),
                                 event.source.c_str());
        }
        for (const pushback::MoverFrame& mover : simulation.frame().movers) {
            const pushback::Vec3& at = mover.state.position;
            std::printf("[%.17g, %.17g, %.17g]\n", at.x, at.y, at.z);
        }
    } catch (const pushback::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
