#include "app/diagram/model/solids.hpp"

#include "app/diagram/model/facets.hpp"
#include "core/world/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace pushback {

struct Backdrop {
    std::vector<Solid> solids;
    BoxTree tree;
};

std::shared_ptr<const Backdrop> make_backdrop(std::vector<Solid> solids) {
    std::vector<BoxTree::Item> boxes(solids.size());
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        const Vec3& at = solids[i].pose.position;
        boxes[i] = {FloatBox(grown({at, at}, Vec3(shape_reach(solids[i].shape)))), i};
    }
    return std::make_shared<const Backdrop>(Backdrop{std::move(solids), BoxTree(std::move(boxes))});
}

Solids::Solids(std::shared_ptr<const Backdrop> backdrop)
    : backdrop_(std::move(backdrop)), shared_(backdrop_->solids.size()) {}

const Solid& Solids::operator[](std::size_t index) const {
    if (index >= shared_) return own_[index - shared_];
    const auto found = changed_.find(index);
    return found != changed_.end() ? found->second : backdrop_->solids[index];
}

Solid& Solids::operator[](std::size_t index) {
    // With this many changed, as when all are coloured by a rule, a plain list is quicker.
    if (changed_.size() > shared_ / 8) {
        own_.insert(own_.begin(), backdrop_->solids.begin(), backdrop_->solids.end());
        for (auto& [place, solid] : std::exchange(changed_, {}))
            own_[place] = std::move(solid);
        backdrop_.reset();
        shared_ = 0;
    }
    if (index >= shared_) return own_[index - shared_];
    return changed_.try_emplace(index, backdrop_->solids[index]).first->second;
}

Solid& Solids::at(std::size_t index) {
    if (index >= size()) throw std::out_of_range("the diagram has no solid " + std::to_string(index));
    return (*this)[index];
}

std::vector<std::size_t> Solids::unshared() const {
    std::vector<std::size_t> indices(changed_.size() + own_.size());
    const auto own =
        std::ranges::transform(changed_, indices.begin(), [](const auto& entry) { return entry.first; }).out;
    std::sort(indices.begin(), own);
    std::iota(own, indices.end(), shared_);
    return indices;
}

std::vector<std::size_t> Solids::near(const std::function<bool(const Vec3&, double)>& passes) const {
    if (!backdrop_) return unshared();
    // A bit for each puts them in order sooner than a sort would.
    std::vector<std::uint64_t> marks(size() / 64 + 1);
    const auto mark = [&](std::size_t index) { marks[index / 64] |= std::uint64_t{1} << index % 64; };
    backdrop_->tree.descend(
        [&](const FloatBox& box) {
            const Aabb exact = box.exact();
            return passes((exact.min + exact.max) / 2.0, glm::distance(exact.min, exact.max) / 2);
        },
        mark);
    std::ranges::for_each(unshared(), mark);
    std::vector<std::size_t> indices;
    for (std::size_t word = 0; word < marks.size(); ++word)
        for (std::uint64_t bits = marks[word]; bits != 0; bits &= bits - 1)
            indices.push_back(64 * word + std::countr_zero(bits));
    return indices;
}

} // namespace pushback
