// The one interface for whatever moves a mover. The four methods stand behind it, and so can a class of your
// own: put it in Mover::controller or Body::controller.
#pragma once

#include "pushback/solver.hpp"

#include <string>
#include <string_view>

namespace pushback {

/// How a controller finds what is in the way. It tells Why? and the audit which faults to look for.
enum class Detection : std::uint8_t {
    other,
    one_overlap_test, ///< tests each collider once, where the move lands
    overlap_tests,    ///< tests where the move lands until nothing pushes
    sweeps,           ///< casts along the move, so it never enters anything
    observed,         ///< someone else's code, of which only what it reports is known
    point_queries,    ///< asks what is near a point or on a line, and so never tests the mover's own shape
};

struct ControllerInfo {
    std::string name;
    /// The members of SolverSettings that it reads, such as "skin". The inspector shows only these, and those
    /// that shape the wanted move: acceleration, friction and air_control.
    std::vector<std::string> settings;
    Detection detection = Detection::other;
    /// False if a copy of its memory is not a checkpoint, as when that holds another process. A copy of a
    /// Simulation then catches up from frame 0, and the audit and Why?'s suggestions are not offered.
    bool copyable = true;
};

/// One mover in one step.
struct MoveContext {
    const World& world;
    const Body& body;
    const MoveRequest& request;
    MoverState& state;
    ControllerMemory& memory;
    MoveResult& result;
    Trace* trace;               ///< null when nobody is watching, which must change nothing
    Surroundings& surroundings; ///< internal

    /// Writes down a step that ends where the mover now is.
    void record(Step step) const;
};

/// One controller serves many movers on many threads, so what differs between them belongs in the context.
/// A step calls ride() for every mover, and then move() for each in turn.
class Controller {
public:
    explicit Controller(ControllerInfo info) : info_(std::move(info)) {}
    virtual ~Controller() = default;
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;

    const ControllerInfo& info() const { return info_; }
    /// Whether this member of SolverSettings can change a run.
    virtual bool reads(std::string_view setting) const;

    /// The mover has been put down. By default it is grounded if it stands on something.
    virtual void start(const MoveContext& context) const;
    /// Objects have moved. By default the one that it stands on carries it.
    virtual void ride(const MoveContext& context) const;
    /// Makes the move, which is in metres and has input, jump and gravity in it. It sets the position and the
    /// ground, and takes from the velocity what a floor or a ceiling stopped. If it throws InputError, a
    /// Simulation keeps the message in Frame::failure.
    virtual void move(const MoveContext& context, const Vec3& wanted) const = 0;
    /// The request's obstacles have been pushed into the mover. False if it has no room. By default it takes
    /// the shortest way out.
    virtual bool give_way(const MoveContext& context) const;

private:
    ControllerInfo info_;
};

/// The solver's own controllers: the first four of Method.
std::span<const Controller* const> method_controllers();

/// A Body's own controller, or else its method's. Throws std::invalid_argument if that is not one of those.
const Controller& controller_of(const std::shared_ptr<const Controller>& own, Method method);

inline const Controller& controller_of(const Body& body) {
    return controller_of(body.controller, body.settings.method);
}

/// The least normal.y of ground.
double least_ground_rise(const SolverSettings& settings);

/// Whether a surface with this normal is ground.
inline bool walkable(const SolverSettings& settings, const Vec3& normal) {
    return normal.y >= least_ground_rise(settings);
}

} // namespace pushback
