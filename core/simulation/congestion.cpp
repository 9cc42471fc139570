#include "core/simulation/congestion.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

constexpr std::size_t most_in_a_pile = 400;

} // namespace

void refuse_pile(const Scene& scene, std::span<const Member> members, std::span<const MoverFrame> frames) {
    if (members.size() <= most_in_a_pile) return;
    MoverMap bodies;
    place_bodies(bodies, members, frames);
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (!members[i].solid) continue;
        const Vec3& at = frames[i].state.position;
        const auto inside =
            std::ranges::count_if(bodies.near(members[i].box_at(at)), [&](std::uint32_t other) {
                return members[other].solid &&
                       separate(members[i].shape, at - frames[other].state.position, members[other].shape)
                               .distance < 0;
            });
        if (std::cmp_greater(inside, most_in_a_pile))
            throw InputError(
                fmt::format("{} solid movers start on one spot with {}, and at most {} can be pushed apart. "
                            "Spread them out, or give them \"solid\": false",
                            inside, in_quotes(scene.movers[i].id), most_in_a_pile));
    }
}

void refuse_dust(const Scene& scene, const World& world, const Member& member, std::size_t mover,
                 const Vec3& at) {
    Aabb region = grown(member.box_at(at), Vec3(member.body.settings.skin));
    region.min.y -= std::min(member.body.settings.snap, member.extent.y);
    const std::vector<Part> parts = world.parts_in(region, member.body.filter);
    if (std::cmp_less_equal(parts.size(), most_parts_at_a_mover)) return;
    throw InputError(
        fmt::format("{} has {} triangles or objects within its reach, and at most {} can be tested. Is {} at "
                    "the right scale? If so, give it a simpler shape for collision",
                    in_quotes(scene.movers[mover].id), parts.size(), most_parts_at_a_mover,
                    in_quotes(collider_name(scene, parts[parts.size() / 2].collider))));
}

} // namespace pushback
