// One face for 3D and 2D scenes, so that stepping, Why?, comparing and driving serve both.
#pragma once

#include "core/analysis/explain/explanation.hpp"
#include "pushback/presentation.hpp"

#include <functional>

namespace pushback {

/// The colour of a row or a track. Its words say the same, so colour is never the only signal.
enum class RowTone : std::uint8_t { plain, xz, y, result, fault, xyz, prepare };

/// One step, in words.
struct StepRow {
    Phrase heading; ///< a few letters, such as "XZ 2"
    RowTone tone = RowTone::plain;
    Phrase sentence;
    std::vector<Phrase> arithmetic;
    bool refusal = false;   ///< something was declined, or went wrong
    Phrase title = heading; ///< to stand before the sentence in a line of text
};

/// A row of the timeline that is on or off at each frame.
struct TrackInfo {
    Phrase name;
    RowTone tone = RowTone::plain;
};

/// The keyboard and a gamepad, as one pad.
struct PadState {
    double right = 0;    ///< -1 to 1: D and A, the arrows, or the left stick
    double forward = 0;  ///< -1 to 1: W or Up is 1, S or Down is -1
    bool jump = false;   ///< Space, or the pad's A
    bool run = false;    ///< Shift, or the pad's B
    bool crouch = false; ///< C, or the pad's X
    bool action = false; ///< J, or the pad's B
    bool second = false; ///< K
};

/// What a driver asks for in one frame.
struct Steering {
    PadState pad;
    glm::dvec2 stick{0};       ///< the pad's tilt along X and Z, as the camera sees it
    bool presses_jump = false; ///< jump went down since the last frame, even if it was down in that too
};

/// Where a frame leaves an actor.
struct Whereabouts {
    std::string place; ///< "(0.050, 0.910, 0.000)"
    std::optional<Phrase> footing;
};

struct ActorOutline {
    Shape shape;
    Pose pose;
};

/// An actor is something whose motion a run works out: a mover, or a fighter, a ball or a sprite that is
/// not scenery. Actors go by their index in actors().
class Space {
public:
    struct Traits {
        View view = View::perspective; ///< the main one
        bool solid = true;             ///< things turn, scale and fall, and are seen from several sides
        double margin = 0;             ///< room left round what is framed, in the space's unit
        Vec3 copy_offset{0};           ///< of a copy from its original
    };

    virtual ~Space() = default;
    virtual Traits traits() const = 0;
    /// With its unit: "0.146 m".
    virtual std::string length_text(double length) const = 0;

    /// Their ids, which belong to the scene.
    virtual std::vector<std::string_view> actors(const Scene& scene) const = 0;
    std::optional<std::size_t> find_actor(const Scene& scene, std::string_view id) const;
    /// Replaces `positions` with a point of each actor's path.
    virtual void locate(const Scene& scene, const Frame& frame, std::vector<Vec3>& positions) const = 0;
    virtual ActorOutline outline(const Scene& scene, std::size_t actor, const Vec3& position) const = 0;

    /// The steps that are listed for an actor. In 2D all share one list, since each test is of a pair.
    virtual int step_count(const FrameTrace& trace, std::size_t actor) const = 0;
    virtual std::vector<StepRow> step_rows(const Scene& scene, const FrameTrace& trace,
                                           std::size_t actor) const = 0;
    virtual Whereabouts whereabouts(const Scene& scene, const Frame& frame, std::size_t actor) const = 0;
    /// `trace` is that of the step into the simulation's frame.
    Explanation explain(const Simulation& simulation, const FrameTrace& trace, std::size_t actor) const;

    /// At most 32, besides those that every mover has.
    virtual std::vector<TrackInfo> tracks(const Scene& scene) const = 0;
    /// Bit n is set if track n is on at this frame.
    virtual std::uint32_t track_marks(const Scene& scene, const Frame& frame) const = 0;

    /// Which keys do what. None if there is no such actor, or it takes no input.
    virtual std::optional<Phrase> driving_keys(const Scene& scene, std::size_t actor) const = 0;
    /// Readies the actor to be driven, and drops its input from `frame` on.
    virtual void take_over(Scene& scene, std::size_t actor, int frame) const = 0;
    /// Writes the actor's input for the step from `frame` to the next. `edit` gives the scene to write in,
    /// and is called only if the input does not say so already, since a scene may be costly to copy.
    virtual void steer(const Scene& scene, std::size_t actor, int frame, const Steering& steering,
                       const std::function<Scene&()>& edit) const = 0;

private:
    virtual Explanation explain_step(const Simulation& simulation, const FrameTrace& trace,
                                     std::size_t actor) const = 0;
};

const Space& space_3d();
const Space& space_2d();

inline const Space& space_of(const Scene& scene) {
    return scene.flat.active() ? space_2d() : space_3d();
}

} // namespace pushback
