#include "core/controllers/world_mirror.hpp"

#include "core/world/world_data.hpp"

#include <numeric>
#include <utility>

namespace pushback {
namespace {

const Collider* mirrored(const World& world, const Filter& filter, ColliderId id) {
    if (id >= world.size() || world.removed(id)) return nullptr;
    const Collider& collider = world.collider(id);
    return filter.accepts(collider.shape.kind, collider.surface) ? &collider : nullptr;
}

} // namespace

std::vector<ColliderChange> WorldMirror::follow(const World& world, const Filter& filter) {
    using Kind = ColliderChange::Kind;
    const bool related = known_ && known_->data().fixed == world.data().fixed && filter == filter_;
    std::vector<ColliderId> suspects;
    if (related) {
        for (const World* each : {&std::as_const(*known_), &world})
            for (const LooseEntry& entry : each->data().loose)
                suspects.push_back(entry.id);
        std::ranges::sort(suspects);
        suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
    } else {
        suspects.resize(std::max(world.size(), known_ ? known_->size() : 0));
        std::iota(suspects.begin(), suspects.end(), 0);
    }
    std::vector<ColliderChange> changes;
    const auto note = [&](Kind kind, ColliderId id, const Shape& shape) {
        if (shape.kind != ShapeKind::stairs) return changes.push_back({kind, id});
        for (int step = 0; step < shape.steps; ++step)
            changes.push_back({kind, id, step});
    };
    for (const ColliderId id : suspects) {
        const Collider* before = known_ ? mirrored(*known_, filter_, id) : nullptr;
        const Collider* now = mirrored(world, filter, id);
        if (before != nullptr && now != nullptr && before->shape == now->shape &&
            before->surface == now->surface) {
            if (before->pose != now->pose) note(Kind::placed, id, now->shape);
            continue;
        }
        if (before != nullptr) note(Kind::removed, id, before->shape);
        if (now != nullptr) note(Kind::added, id, now->shape);
    }
    if (!related || !changes.empty()) known_ = world;
    filter_ = filter;
    return changes;
}

} // namespace pushback
