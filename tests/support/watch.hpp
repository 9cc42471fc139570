// The referee's view of one mover. It sees the scene, and where everything is in each frame.
#pragma once

#include "tests/support/promises.hpp"
#include "tests/support/surveyor.hpp"

#include <deque>

namespace pushback::test {

/// Times an object's own speed. A wedge may squeeze a mover out at three times that, as it carries it.
inline constexpr double hardest_push = 4;

/// A piece of a moving object, or another mover.
struct Passer {
    const Blob* blob = nullptr;
    double travel = 0; ///< metres that it may have gone in this step
    double shove = 0;  ///< metres that it may push a mover, in this step alone
    double gift = 0;   ///< m/s that it may give a mover, which keeps that in the air
};

/// Each judgement is what the mover did wrong in this frame, or empty.
class Watch {
public:
    /// The scene and the blobs of its still objects must outlive it. The `fixed` ones are those that are
    /// solid.
    Watch(const Scene& scene, std::size_t index, const std::vector<Blob>& fixed,
          const std::vector<Blob>& one_ways);

    Blob body_at(const Vec3& at) const { return survey_.body_at(at); }

    /// Takes in the input of the step into `frame`, and where that ended.
    void follow(int frame, const Vec3& position);
    /// `others` are the moving objects and the other movers, and none of them has gone further than `travel`.
    std::string judge_depth(const std::vector<Blob>& others, double travel, PromiseReport& report);
    /// It can have come here, round the fixed blobs, as far as its own speed and such a push would take it.
    std::string judge_passage(double travel);
    /// It does not sink into a one-way face that it was over.
    std::string judge_one_ways() const;
    std::string judge_trace(const Trace& trace) const;
    /// Speed and height are always bounded. The rest holds where no passer can have had a part in the move.
    std::string judge_motion(const std::vector<Passer>& passers, PromiseReport& report);
    /// Metres that it may try to go in this step, and so push another mover.
    double longest_try() const;
    /// m/s that objects may have given it, and that it may pass on to one who stands on it.
    double given() const { return given_; }

private:
    /// Metres.
    static constexpr double allowed_depth = 1e-3;

    static Vec3 level_part(const Vec3& v) { return {v.x, 0, v.z}; }

    /// Beside where it was, or up a step from there. Something fast may leave no time to get out.
    bool has_way_out(const std::vector<Blob>& others, double travel) const;
    /// Half-way between this frame's two ends, it is then less than allowed_depth inside anything.
    bool too_short_to_pass(const Vec3& from, const Vec3& to) const;
    const std::vector<Blob>& fixed_within(double reach) const;

    void note_company(const std::vector<Passer>& passers);
    bool left_alone() const { return company_.empty() && given_ == 0; }

    std::string judge_speed(bool stood) const;
    /// Only a jump, or something to stand on, gives height.
    std::string judge_height(bool stood) const;
    /// The top of a blob that the mover may have touched in this frame. It is very low for any other.
    double top_near(const Blob& blob, double across) const;
    /// Its body is, or its flat foot.
    bool is_within(double reach, const std::vector<Blob>& blobs) const;
    /// Metres that it may have been moved aside, to rise past something overhead.
    double longest_nudge() const;
    /// Along one wall, on a level floor, it loses only the speed that goes into the wall, at any angle.
    std::string judge_glide();
    /// How often it has turned back under this input, without getting anywhere.
    int turns_back() const;
    std::string judge_rest();

    const Scene& scene_;
    const Mover& mover_;
    const SolverSettings& settings_;
    const std::vector<Blob>& fixed_;
    const std::vector<Blob>& one_ways_;
    std::vector<Blob> near_; ///< the fixed blobs round `near_centre_`
    Vec3 near_centre_{1e99};
    Surveyor survey_;

    Vec3 at_;
    Vec3 last_{0};
    std::deque<Vec3> recent_; ///< since the input last changed

    std::optional<std::vector<Touch>> touches_; ///< of the fixed blobs, where it is
    bool stands_ = false;
    bool crushed_ = false;
    double gap_ = 0;       ///< metres from anything, up to its skin
    double clearance_ = 0; ///< the lesser of that in this frame and the last
    double stride_ = 0;    ///< metres of the last move
    double rebound_ = 0;   ///< metres a frame that bouncing may give
    double aloft_ = 0;     ///< seconds since it stood
    double launch_ = 0;    ///< m/s that may be left of a jump
    int held_ = 0;         ///< frames
    int held_before_jump_ = 0;
    std::optional<Vec3> wall_; ///< along the one that it touches
    Vec3 moved_{0};            ///< in the last frame
    int glided_ = 0;           ///< frames

    std::vector<Blob> company_; ///< the passers that it may have met in this step
    double shoved_ = 0;         ///< metres that they may have pushed it
    double given_ = 0;          ///< m/s that objects may have given it since it stood alone
    int settled_ = 0;           ///< frames that it has stood alone

    std::size_t next_key_ = 0;
    Vec3 asked_{0};
    double jump_ = 0;    ///< asked for in this step
    double fastest_ = 0; ///< m/s that it may still be going at
};

} // namespace pushback::test
