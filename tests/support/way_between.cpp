// Tries the plain ways first. Then it grows a tree of straight legs from each end, until the two are joined.
#include "tests/support/way_between.hpp"

#include "tests/support/dice.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace pushback::test {
namespace {

double distance_across(const Vec3& a, const Vec3& b) {
    return glm::length((a - b) * Vec3(1, 0, 1));
}

double squared_distance(const Vec3& a, const Vec3& b) {
    return glm::dot(a - b, a - b);
}

class WaySearch {
public:
    WaySearch(const Blob& body, const std::vector<Blob>& solids, const Journey& journey)
        : body_(body), solids_(solids), journey_(journey),
          highest_(std::max(journey.from.y, journey.to.y) + journey.above),
          lowest_(std::min(journey.from.y, journey.to.y) - journey.below) {}

    bool plain_way() const {
        const auto by_height = [&](double y) {
            const Vec3 first(journey_.from.x, y, journey_.from.z);
            const Vec3 second(journey_.to.x, y, journey_.to.z);
            return open(first, second) && open(journey_.from, first) && open(second, journey_.to);
        };
        return distance_across(journey_.from, journey_.to) <= journey_.across &&
               (open(journey_.from, journey_.to) || by_height(highest_ - journey_.above) ||
                by_height(highest_));
    }

    bool winding_way() const {
        Dice dice(1);
        std::array<Tree, 2> trees{Tree{{journey_.from}}, Tree{{journey_.to}}};
        const double widest = journey_.across + highest_ - lowest_;
        // A longer way has more gaps to find. The hardest in the long run is 40 widths, and takes about 8,000
        // tries.
        const double widths = journey_.across / (body_.box.max.x - body_.box.min.x);
        const auto most_tries = static_cast<int>(std::clamp(1500 * widths, 6000.0, 60000.0));
        for (int tries = 0; tries < most_tries; ++tries) {
            Tree& tree = trees[tries % 2];
            const Tree& other = trees[1 - tries % 2];
            const Vec3 start = lonely_place(tree, dice);
            const Vec3 goal = other[dice.chance(0.5) ? 0 : dice.below(static_cast<int>(other.size()))].at;
            const double pull = dice.chance(0.5) ? dice.between(0, 1) : 0;
            const Vec3 aim =
                start + (goal - start) * pull + dice.within(widest * std::pow(0.003, dice.between(0, 1)));
            const std::optional<Vec3> at = pushed_clear(short_of_solids(start, aim));
            if (!at) continue;
            const std::optional<double> gone =
                join(tree, *at, journey_.across - distance_across(*at, other[0].at));
            if (!gone) continue;
            if (join(other, *at, journey_.across - *gone)) return true;
            tree.push_back({*at, *gone});
        }
        return false;
    }

private:
    struct Place {
        Vec3 at{0};
        double gone = 0; ///< metres across, from its tree's end
    };
    using Tree = std::vector<Place>;

    /// Of a few places in a tree, the one with the fewest others near it. So a tree grows at its edge, and
    /// gets out of a pocket.
    Vec3 lonely_place(const Tree& tree, Dice& dice) const {
        std::array<Vec3, 3> drawn{};
        std::ranges::generate(drawn, [&] { return tree[dice.below(static_cast<int>(tree.size()))].at; });
        const double near = journey_.across / 32;
        return std::ranges::min(drawn, {}, [&](const Vec3& at) {
            return std::ranges::count_if(
                tree, [&](const Place& place) { return squared_distance(place.at, at) < near * near; });
        });
    }

    bool open(const Vec3& from, const Vec3& to) const {
        return oracle_distance(swept_blob(moved_blob(body_, from), to - from), solids_, -journey_.depth) >=
               -journey_.depth;
    }

    /// The aim, or a place on the line to it that is just into what is in the way.
    Vec3 short_of_solids(const Vec3& start, Vec3 aim) const {
        for (int halved = 0; halved < 6 && !open(start, (start + aim) / 2.0); ++halved)
            aim = (start + aim) / 2.0;
        return aim;
    }

    /// The narrow ways run along surfaces, which is where this leaves a place that was inside something.
    std::optional<Vec3> pushed_clear(Vec3 at) const {
        for (int round = 0; round < 12; ++round) {
            at.y = std::clamp(at.y, lowest_, highest_);
            const std::vector<Touch> inside = oracle_touches(moved_blob(body_, at), solids_, 0);
            if (inside.empty()) return at;
            const Touch deepest = std::ranges::min(inside, {}, &Touch::gap);
            at += deepest.normal * (journey_.depth - deepest.gap);
        }
        return std::nullopt;
    }

    /// The metres across from a tree's end to a place, through its root or one of its nearest places.
    std::optional<double> join(const Tree& tree, const Vec3& at, double most) const {
        const auto gone = [&](const Place& place) { return place.gone + distance_across(place.at, at); };
        const auto off = [&](const Place& place) { return squared_distance(place.at, at); };
        constexpr std::size_t nearest = 3;
        Tree ways;
        double farthest = HUGE_VAL;
        for (const Place& place : std::span(tree).subspan(1)) {
            if (off(place) >= farthest || gone(place) > most) continue;
            ways.insert(std::ranges::upper_bound(ways, off(place), {}, off), place);
            if (ways.size() < nearest) continue;
            ways.resize(nearest);
            farthest = off(ways.back());
        }
        if (gone(tree[0]) <= most) ways.push_back(tree[0]);
        std::ranges::sort(ways, {}, gone);
        for (const Place& place : ways)
            if (open(place.at, at)) return gone(place);
        return std::nullopt;
    }

    const Blob& body_;
    const std::vector<Blob>& solids_;
    const Journey& journey_;
    double highest_;
    double lowest_;
};

} // namespace

bool has_way_between(const Blob& body, const std::vector<Blob>& solids, const Journey& journey) {
    const WaySearch search(body, solids, journey);
    return search.plain_way() || search.winding_way();
}

} // namespace pushback::test
