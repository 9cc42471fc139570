// Runs a scene in fixed steps. A run is a pure function of its scene.
#pragma once

#include "pushback/scene.hpp"

namespace pushback {

enum class EventKind : std::uint8_t {
    crush,
    trap_enter,
    trap_stay,
    trap_leave,
    zone,
    sight,
    sight_lost,
    hit,
    push,      ///< a fighter begins to be pushed
    sent_home, ///< a sprite
    respawn,   ///< where it fell into the pit that is the source, or out of the level
};

struct Event {
    EventKind kind = EventKind::crush;
    std::string subject; ///< the id of the mover, sprite or fighter that it happened to
    std::string source;  ///< the id of what caused it
    std::string other;   ///< a second cause, such as the other collider of a crush
    Vec3 position{0};

    bool operator==(const Event&) const = default;
};

struct MoverFrame {
    MoverState state;
    MoveResult result; ///< of the step that led here
    double speed = 0;  ///< horizontal distance from the frame before, times the rate
    double turned = 0; ///< degrees about Y that the ground has turned it since frame 0
    CharacterState character = {};

    bool operator==(const MoverFrame&) const = default;
};

/// Which of a watcher's targets HazardFrame::looks lists. All of them cost the square of the number of
/// movers.
enum class Looks : std::uint8_t { all, in_range };

/// A run that could not go on: a script with an error, an engine that is missing or has crashed, or a mover
/// with far too much round it.
struct ControllerFailure {
    int frame = 0; ///< the first that it did not reach
    std::string message;

    bool operator==(const ControllerFailure&) const = default;
};

/// Frame 0 is the state before any step.
struct Frame {
    int number = 0;
    std::vector<MoverFrame> movers; ///< in the scene's order
    std::vector<Event> events;      ///< of the step that led here
    HazardFrame hazard;
    Frame2d flat;
    std::optional<ControllerFailure> failure = std::nullopt; ///< from then on, nothing moves

    bool operator==(const Frame&) const = default;
};

/// Everything that the step into one frame did.
struct FrameTrace {
    std::vector<Trace> movers; ///< in the scene's order
    Trace2d flat;
};

/// A copy is a checkpoint: it shares the scene and the static world, and goes on to the same bits.
class Simulation {
public:
    explicit Simulation(Scene scene);
    explicit Simulation(std::shared_ptr<const Scene> scene);
    Simulation(std::shared_ptr<const Scene> scene, Looks looks);
    /// Starts an edited scene at frame 0, keeping `earlier`'s world if only a few objects differ.
    Simulation(std::shared_ptr<const Scene> scene, const Simulation& earlier);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    const Scene& scene() const;
    const Frame& frame() const;
    /// As it stands in this frame, with moving objects where they now are.
    const World& world() const;
    /// As it is in this frame: crouched, or turned by the ground.
    const Body& body(std::size_t mover) const;
    const ControllerMemory& memory(std::size_t mover) const;
    bool finished() const { return frame().number >= scene().settings.frames; }

    /// Advances one frame. It may go on past the scene's last.
    void step(FrameTrace* trace = nullptr);
    void run_to(int frame);

    /// Goes on from this frame with a scene that differs only in later input, or in its length.
    /// This is how live play is recorded. Throws std::invalid_argument if it has other objects or movers.
    void continue_with(std::shared_ptr<const Scene> scene);

private:
    struct State;
    friend struct Restart;
    explicit Simulation(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// The id of the object or mover that a trace or a state names; empty for none.
std::string collider_name(const Scene& scene, ColliderId id);

} // namespace pushback
