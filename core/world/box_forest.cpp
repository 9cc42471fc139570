#include "core/world/box_forest.hpp"

#include <atomic>
#include <utility>

namespace pushback {
namespace {

/// Metres. More makes searches find too much, and less has moving boxes filed again too often.
constexpr double room_to_move = 0.5;
/// Fewer boxes than this are as quick to test one by one.
constexpr std::size_t smallest_tree = 16;

/// Never the same twice, so that copies of a forest that change apart are told apart.
std::uint64_t new_stamp() {
    static std::atomic<std::uint64_t> last = 0;
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

} // namespace

void BoxForest::add(const FloatBox& box) {
    stamp_ = new_stamp();
    rooms_.emplace_back(grown(box.exact(), Vec3(room_to_move)));
    if (rooms_.size() - planted_ < smallest_tree) return;
    // Trees of like size are joined. So there are few, and each item is planted only a few times.
    std::uint32_t first = planted_;
    const auto of_like_size = [&](const Span& span) {
        return first - span.first <= 2 * (rooms_.size() - first);
    };
    while (!spans_.empty() && of_like_size(spans_.back())) {
        first = spans_.back().first;
        spans_.pop_back();
    }
    plant(first);
}

void BoxForest::refile(std::uint32_t item, const FloatBox& box) {
    stamp_ = new_stamp();
    const Aabb least = grown(box.exact(), Vec3(room_to_move));
    const Aabb both = merged(least, rooms_[item].exact());
    const bool keeps_trail = holds(grown(least, Vec3(trail_)), both);
    const FloatBox old = std::exchange(rooms_[item], FloatBox(keeps_trail ? both : least));
    if (item >= planted_) return;
    // An item keeps its place in its tree, which grows worse as neighbours part.
    if (++refiled_ > 4 * rooms_.size()) {
        spans_.clear();
        return plant(0);
    }
    std::prev(std::ranges::upper_bound(spans_, item, {}, &Span::first))
        ->tree.refit({old, item}, rooms_[item]);
}

void BoxForest::plant(std::uint32_t first) {
    std::vector<BoxTree::Item> items;
    items.reserve(rooms_.size() - first);
    for (planted_ = first; planted_ < rooms_.size(); ++planted_)
        items.push_back({rooms_[planted_], planted_});
    spans_.push_back({first, BoxTree(std::move(items))});
    if (first == 0) refiled_ = 0;
}

} // namespace pushback
