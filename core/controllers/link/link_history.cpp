#include "core/controllers/link/link_history.hpp"

#include "core/world/world_data.hpp"

#include <utility>

namespace pushback {

LinkLevel::LinkLevel(const World& world, const LinkLevel& earlier) {
    std::optional<Poses> poses = earlier.poses_in(world);
    base_ = poses ? earlier.base_ : std::make_shared<const World>(world);
    if (poses) poses_ = std::move(*poses);
}

std::optional<LinkLevel::Poses> LinkLevel::poses_in(const World& world) const {
    const WorldData& now = world.data();
    if (!base_ || base_->data().fixed != now.fixed || base_->data().loose.size() != now.loose.size())
        return std::nullopt;
    Poses poses;
    for (std::size_t i = 0; i < now.loose.size(); ++i) {
        const LooseEntry& a = base_->data().loose[i];
        const LooseEntry& b = now.loose[i];
        if (a.id != b.id || a.removed != b.removed || a.collider.surface != b.collider.surface ||
            a.collider.shape != b.collider.shape)
            return std::nullopt;
        if (a.collider.pose != b.collider.pose) poses.emplace_back(b.id, b.collider.pose);
    }
    return poses;
}

bool LinkLevel::is(const World& world) const {
    return poses_in(world) == poses_;
}

World LinkLevel::world() const {
    World world = *base_;
    for (const auto& [id, pose] : poses_)
        world.place(id, pose);
    return world;
}

// Each step would destroy the one before it, and a long run would overflow the stack. So the outermost
// destructor does them all, in a loop.
LinkStep::~LinkStep() {
    static thread_local std::shared_ptr<const LinkStep>* handed_to = nullptr;
    if (handed_to != nullptr) {
        *handed_to = std::move(before);
        return;
    }
    handed_to = &before;
    while (before)
        std::exchange(before, nullptr).reset();
    handed_to = nullptr;
}

std::shared_ptr<const LinkStep> LinkStep::find_next(const LinkSetup& next_setup, const World& world,
                                                    std::string_view next_members) const {
    const std::scoped_lock lock(mutex_);
    for (const std::weak_ptr<const LinkStep>& each : next_) {
        std::shared_ptr<const LinkStep> next = each.lock();
        if (next && next->members == next_members && next->setup->members == next_setup.members &&
            next->setup->command == next_setup.command &&
            next->setup->body.filter == next_setup.body.filter && next->level.is(world))
            return next;
    }
    return nullptr;
}

void LinkStep::add_next(const std::shared_ptr<const LinkStep>& next) const {
    const std::scoped_lock lock(mutex_);
    std::erase_if(next_, [](const auto& each) { return each.expired(); });
    next_.push_back(next);
}

} // namespace pushback
