#include "core/analysis/reach/targets.hpp"

#include "core/analysis/reach/standing.hpp"
#include "core/analysis/reach/tops.hpp"
#include "core/simulation/character/pits.hpp"

#include <algorithm>
#include <tuple>

namespace pushback {
namespace {

constexpr std::size_t most_targets = 10;

/// A straight way from the edge to a top.
struct Approach {
    Vec3 from{0};
    Vec3 to{0};
    double gap = 0; ///< metres from the edge to the nearest of the top

    Vec3 way() const { return glm::normalize(horizontal(to - from)); }
};

struct Destination {
    Top top;
    std::vector<Approach> approaches; ///< the shortest first
};

Vec3 towards_point(const Vec3& from, const Vec3& to, double most) {
    return glm::mix(from, to, most / std::max(glm::distance(from, to), most));
}

/// To the top's nearest point, and to one further in. There are none if it is behind the edge, or covered.
std::vector<Approach> approaches_to(const World& world, const Jumper& jumper, const JumpReach& reach,
                                    const Top& top) {
    const Edge& edge = reach.edge;
    // Measured from just beyond the edge, so that what lies under or over it is straight ahead.
    const Vec3 lead = edge.out * 0.05;
    std::optional<Approach> nearest;
    double least = HUGE_VAL;
    Vec3 middle(0);
    for (const auto& face : top.faces)
        middle += (face[0] + face[1] + face[2]) / (3.0 * static_cast<double>(top.faces.size()));
    // A run-up along the very side of the ground would fall off it.
    const std::array ends{towards_point(reach.ends[0], edge.point, 0.05),
                          towards_point(reach.ends[1], edge.point, 0.05)};
    const Vec3 opposite = nearest_on_segment(middle, ends[0], ends[1]);
    // From the chosen point, unless elsewhere on the edge is really nearer: by these many metres.
    const std::tuple<Vec3, Vec3, double> stretches[] = {
        {edge.point, edge.point, 0}, {opposite, opposite, 0.01}, {ends[0], ends[1], 0.02}};
    for (const auto& face : top.faces) {
        const Vec3 centre = (face[0] + face[1] + face[2]) / 3.0;
        if (std::ranges::none_of(face,
                                 [&](const Vec3& v) { return glm::dot(v - edge.point, edge.out) > 0.1; }))
            continue;
        for (const auto& [left, right, handicap] : stretches) {
            const auto [here, there] =
                nearest_segment_triangle(horizontal(left + lead), horizontal(right + lead),
                                         horizontal(face[0]), horizontal(face[1]), horizontal(face[2]));
            const double cost = glm::distance(here, there) + handicap;
            if (cost >= least) continue;
            least = cost;
            const Vec3 from = nearest_on_segment(here - lead + up * edge.point.y, left, right);
            const Vec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
            const Vec3 to = there + up * (glm::dot(face[0] - there, normal) / normal.y);
            nearest = {from, towards_point(to, centre, 0.002), glm::length(horizontal(to - from))};
        }
    }
    if (!nearest) return {};
    Approach further = *nearest;
    further.to = towards_point(further.to, middle, 1.5);
    std::vector<Approach> approaches;
    for (const Approach& approach : {*nearest, further}) {
        const Vec3 centre = approach.to + up * foot_depth(jumper.body);
        const auto hit = world.cast_line(centre, approach.to - up * 0.1, jumper.body.filter);
        const bool bare = hit && hit->time > 0 && top.holds({hit->collider, hit->contact.triangle});
        if (bare && glm::dot(approach.way(), edge.out) > 0.2 &&
            !pit_entered(jumper.pits, centre + up, centre))
            approaches.push_back(approach);
    }
    return approaches;
}

/// Tries the presses that a player might, the easiest first.
class JumpSearch {
public:
    JumpSearch(const World& world, const Jumper& jumper, const Top& top, const Approach& approach)
        : world_(world), jumper_(jumper), top_(top), approach_(approach), width_(half_width(jumper.body)) {
        for (const auto& face : top.faces)
            lowest_ = std::min({lowest_, face[0].y, face[1].y, face[2].y});
        // A round foot may yet catch the rim from a little below.
        lowest_ -= width_ + jumper.body.settings.step_height;
    }

    std::optional<Flight> run() {
        constexpr double creeping = 0.4;
        if (!try_gait(1, false) && !try_gait(1, true) && overshot_) try_gait(creeping, false);
        return std::move(found_);
    }
    ColliderId obstacle() const { return obstacle_; }

private:
    enum class Ending : std::uint8_t { landed, overshot, came_near, fell_short };

    Ending judge(const Lane& lane, Flight flight) {
        if (top_.holds(flight.landing) && lane.progress(flight.feet.back()) > approach_.gap - 2 * width_) {
            found_ = std::move(flight);
            return Ending::landed;
        }
        const double aim = lane.progress(approach_.to);
        if (std::ranges::any_of(flight.feet, [&](const Vec3& at) {
                return lane.progress(at) > aim && at.y > approach_.to.y;
            }))
            return Ending::overshot;
        std::erase(flight.met, top_.collider);
        if (obstacle_ == no_collider && !flight.met.empty() && lane.progress(flight.feet.back()) < aim)
            obstacle_ = flight.met[0];
        const bool nearby =
            !flight.met.empty() || lane.progress(flight.feet.back()) > approach_.gap - 2 * width_;
        return nearby ? Ending::came_near : Ending::fell_short;
    }

    /// If it goes too far, it looks for the moment to let go of the stick.
    Ending try_jump(Lane& lane, int jump, int release) {
        Flight flight = lane.fly(lowest_, jump, release);
        int early = flight.first_frame;
        int late = early + static_cast<int>(flight.feet.size());
        const Ending ending = judge(lane, std::move(flight));
        if (ending != Ending::overshot) return ending;
        overshot_ = true;
        while (early < late && !found_) {
            const int stop = (early + late) / 2;
            if (judge(lane, lane.fly(lowest_, jump, release, stop)) == Ending::overshot)
                late = stop;
            else
                early = stop + 1;
        }
        return found_ ? Ending::landed : ending;
    }

    Ending try_take_off(Lane& lane, int frame) {
        const Ending ending = try_jump(lane, frame, Presses::never);
        // A short hop may pass under what a full jump meets.
        if (obstacle_ != no_collider && jumper_.character.jump_cut < 1)
            for (const double share : {0.25, 0.1, 0.0})
                if (!found_)
                    try_jump(lane, frame,
                             frame + 1 +
                                 static_cast<int>(share * seconds_aloft(jumper_) * jumper_.settings.rate));
        return ending;
    }

    bool try_gait(double tilt, bool runs) {
        const Vec3 way = approach_.way();
        Lane lane(world_, jumper_, approach_.from, glm::dvec2(way.x, way.z) * tilt, runs);
        if (!lane.usable()) return false;
        try_jump(lane, Presses::never, Presses::never);
        for (const int frame : lane.late_take_offs())
            if (!found_) try_take_off(lane, frame);
        // A top that is only just low enough must be met at the apex.
        for (const int frame : lane.take_offs_peaking_at(approach_.gap - width_))
            if (!found_) try_jump(lane, frame, Presses::never);
        for (const int frame : lane.early_take_offs())
            if (found_ || try_take_off(lane, frame) == Ending::fell_short) break;
        return found_.has_value();
    }

    const World& world_;
    const Jumper& jumper_;
    const Top& top_;
    Approach approach_;
    double width_;
    double lowest_ = HUGE_VAL;
    bool overshot_ = false;
    ColliderId obstacle_ = no_collider;
    std::optional<Flight> found_;
};

/// Whether a top would be reached if it were moved.
bool reached_if_moved(World world, const Jumper& jumper, Top top, Approach approach, double lower,
                      double nearer) {
    constexpr double proud = 1e-4; // metres, so that it is landed on where it now overlaps flush ground
    const Vec3 shift = up * (proud - lower) - approach.way() * nearer;
    const Vec3 start = approach.from - approach.way() * run_up_length(jumper, top_speed(jumper.character));
    Aabb course = merged({start, start}, {approach.from, approach.from});
    course = grown(merged(course, {approach.to, approach.to}),
                   Vec3(2 + jumper.character.jump_height + 2 * foot_depth(jumper.body)));
    move_top(world, top, shift, course,
             [&](const Vec3& corner) { return glm::dot(corner - approach.from, approach.way()) > 0.02; });
    approach.to += shift;
    approach.gap -= nearer;
    return JumpSearch(world, jumper, top, approach).run().has_value();
}

/// In whole centimetres up to `most`, which must be enough.
template <class Test>
double least_enough(double most, Test enough) {
    double low = 0;
    double high = std::ceil(most * 100);
    while (high - low > 1) {
        const double middle = std::floor((low + high) / 2);
        (enough(middle / 100) ? high : low) = middle;
    }
    return high / 100;
}

JumpTarget try_target(const World& world, const Jumper& jumper, const Destination& destination,
                      JobControl* job) {
    const Approach& shortest = destination.approaches[0];
    JumpTarget target{destination.top.collider, shortest.to, shortest.way()};
    for (const Approach& approach : destination.approaches) {
        JumpSearch search(world, jumper, destination.top, approach);
        target.flight = search.run();
        if (target.flight) return target;
        if (target.obstacle == no_collider) target.obstacle = search.obstacle();
    }
    const auto reached = [&](double lower, double nearer) {
        return !(job && job->cancelled()) &&
               reached_if_moved(world, jumper, destination.top, shortest, lower, nearer);
    };
    const double nearest = std::max(shortest.gap - half_width(jumper.body), 0.0);
    if (!reached(0, nearest)) {
        const double height = shortest.to.y - shortest.from.y;
        if (height <= 0 || !reached(height, nearest)) return target;
        target.too_high = least_enough(height, [&](double lower) { return reached(lower, nearest); });
        if (reached(target.too_high, 0)) return target;
    }
    target.too_far = least_enough(nearest, [&](double nearer) { return reached(target.too_high, nearer); });
    return target;
}

} // namespace

std::vector<JumpTarget> find_targets(const World& world, const Jumper& jumper, const JumpReach& reach,
                                     const Aabb& region, JobControl* job) {
    std::vector<Destination> destinations;
    for (Top& top : tops_in(world, jumper.body, region)) {
        std::vector<Approach> approaches = approaches_to(world, jumper, reach, top);
        if (!approaches.empty() && meets(region, {approaches[0].to, approaches[0].to}))
            destinations.push_back({std::move(top), std::move(approaches)});
    }
    std::ranges::sort(destinations, {},
                      [](const Destination& d) { return std::pair(d.approaches[0].gap, d.top.collider); });
    std::vector<JumpTarget> targets;
    for (const Destination& destination : destinations)
        if (targets.size() < most_targets && !(job && job->cancelled()))
            targets.push_back(try_target(world, jumper, destination, job));
    return targets;
}

} // namespace pushback
