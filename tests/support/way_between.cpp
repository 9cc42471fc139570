// Tries the plain ways first. Then it grows a tree of straight legs from each end, until the two are joined.
#include "tests/support/way_between.hpp"

#include "tests/support/dice.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

constexpr int most_tries = 6000;

double distance_across(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.z - b.z);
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
        for (int tries = 0; tries < most_tries; ++tries) {
            Tree& tree = trees[tries % 2];
            const Tree& other = trees[1 - tries % 2];
            const Place start = tree[dice.below(static_cast<int>(tree.size()))];
            const Vec3 aim = start.at + (other[0].at - start.at) * dice.between(0, 1) +
                             dice.within(widest * std::pow(0.003, dice.between(0, 1)));
            const std::optional<Vec3> at = pushed_clear(aim);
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

    bool open(const Vec3& from, const Vec3& to) const {
        return oracle_distance(swept_blob(moved_blob(body_, from), to - from), solids_, -journey_.depth) >=
               -journey_.depth;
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
        Tree ways;
        std::ranges::copy_if(tree, std::back_inserter(ways),
                             [&](const Place& place) { return gone(place) <= most; });
        if (ways.size() > 1)
            std::ranges::sort(ways.begin() + 1, ways.end(), {},
                              [&](const Place& place) { return glm::distance(place.at, at); });
        ways.resize(std::min<std::size_t>(ways.size(), 4));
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
