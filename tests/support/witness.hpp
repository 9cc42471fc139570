// What the oracle sees of a frame that Why? has explained, for its sentence to be held to. The trace says
// only where to look.
#pragma once

#include "core/analysis/explain/explanation.hpp"
#include "tests/support/oracle.hpp"

namespace pushback::test {

/// A `slot` is the place of a name or a number in the sentence.
class Witness {
public:
    /// `before` is a frame behind `now`. `now`, `traced` and `told` must outlive it.
    Witness(const Simulation& before, const Simulation& now, const Trace& traced, const Explanation& told,
            std::size_t mover);

    struct Solid {
        std::string name;
        Blob before;
        Pose was, is;
        bool is_mover = false;
        double travel = 0; ///< metres that its fastest point went in this frame
    };

    const Trace& trace;
    const Explanation& why;
    const SolverSettings& settings;
    const Character& character;
    Intent intent;
    double rate;
    double gravity; ///< m/s2, while it rises
    double standing_height;
    bool began_aloft;
    double skin;
    Vec3 asked;        ///< m/s, level
    double jostle = 0; ///< metres within which movers may share a push, in this frame
    Vec3 from;         ///< where the frame began, in the posture that it ends in
    Vec3 start;        ///< where its own move began, once it had been carried and pushed
    Vec3 to;
    Vec3 place;     ///< where the step that is explained met something, which the mover may have left since
    Vec3 landed{0}; ///< where its move would have ended, with nothing in the way
    Vec3 ground_travel{0}; ///< metres that what it ends on has gone, under its feet

    std::vector<Vec3> reactions; ///< where `near_walls` met walls. It may be sent further than their keep-off

    bool is_observed() const { return settings.method >= Method::jolt; }
    /// Method `near_walls` has a point at the knee and one at the centre, on an upright line.
    bool is_point() const { return settings.method == Method::near_walls; }
    std::array<Vec3, 2> points_at(const Vec3& at) const;
    /// Metres that those are kept from walls, and from the centre to the ends of the line.
    double keep_off() const { return std::max(body_.box.max.x, body_.box.max.z) + settings.skin; }
    double half_height() const { return body_.box.max.y + settings.skin; }

    bool says(std::string_view words) const { return why.sentence.pattern.find(words) != std::string::npos; }
    double number(std::size_t slot) const { return std::stod(why.sentence.values.at(slot)); }
    bool is_named(std::size_t slot, const Part& part) const;
    /// A number is this value, to the last of the digits that it is given with.
    bool gives(std::size_t slot, double value, double leeway = 1e-4) const;

    /// It takes up the speed that is asked at once, and nothing can have given it any other.
    bool eager() const;
    /// m/s across: of its own move, and as seen from the world.
    double speed() const { return glm::length((to - start) * Vec3(1, 0, 1)) * rate; }
    double world_speed() const { return glm::length((to - from) * Vec3(1, 0, 1)) * rate; }
    /// Where one more step would end with no input, if all else stood still.
    Vec3 next() const;

    Blob body_at(const Vec3& at) const { return moved_blob(body_, at); }
    /// What the method stands on the ground: the body, or the line of `near_walls`. Either is kept `skin`
    /// above it.
    Blob stander_at(const Vec3& at) const;
    /// The object, triangle or mover that is named, where it is now.
    const Blob& named(std::size_t slot) const { return blobs_.at(index_of(slot)); }
    /// An engine may name a mesh, and not its triangle.
    std::vector<Blob> all_named(std::size_t slot) const;
    const Solid& about(std::size_t slot) const { return solids_.at(index_of(slot)); }
    const std::vector<Blob>& blobs() const { return blobs_; }
    /// Of one of those.
    bool is_mover(const Blob& blob) const { return solids_.at(&blob - blobs_.data()).is_mover; }
    /// But for the one-way ones that it is passing through, or is under.
    const std::vector<Blob>& objects() const { return objects_; }
    /// How the mover lies against what is named, if that is within `beyond` of its skin. Another mover may
    /// have been anywhere on its way.
    std::optional<Touch> touch(std::size_t slot, const Vec3& at, double beyond = 2e-3) const;
    /// The same for its body, whatever the method takes it for.
    std::optional<Touch> body_touch(std::size_t slot) const;
    /// It is under the sole of a flat foot.
    bool is_perched_on(const Blob& blob, const Vec3& at) const;
    /// No level floor holds it up there.
    bool is_off_the_floor(const Vec3& at) const;
    /// Where it is, and which of these it touches, once it has come straight down from `place` onto them.
    std::pair<Vec3, std::vector<Touch>> let_down(const std::vector<Blob>& blobs) const;
    /// Metres that a speck can go from a point before it meets an object, up to `most`.
    double clear_for(const Vec3& point, const Vec3& direction, double most) const;

private:
    /// Whether a piece of a one-way object can hold it up in this frame. That object is `followed` if the
    /// mover begins or ends the frame on it.
    bool is_over(const Blob& blob, bool followed) const;
    bool names(std::size_t slot, const Solid& solid) const;
    std::size_t index_of(std::size_t slot) const;
    void add(const std::string& name, const Shape& shape, const Pose& before, const Pose& now, bool is_mover);

    const Simulation& now_;
    std::size_t mover_;
    Blob body_;                 ///< at the origin
    std::vector<Blob> blobs_;   ///< the objects first
    std::vector<Solid> solids_; ///< in the same order
    std::vector<Blob> objects_;
    std::vector<Blob> walls_; ///< those of them that are not one-way
};

} // namespace pushback::test
