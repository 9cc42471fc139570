#include "app/features/drive/takes.hpp"

#include "app/text/language.hpp"
#include "core/scene/fields/items.hpp"
#include "core/simulation/character/intent.hpp"

#include <algorithm>
#include <tuple>

namespace pushback {
namespace {

bool has_take(const Mover& mover, const std::string& name) {
    return name == mover.take || std::ranges::count(mover.takes, name, &Take::name) > 0;
}

std::string unused_take_name(const Mover& mover) {
    for (std::size_t number = mover.takes.size() + 1;; ++number)
        if (std::string name = tr(Phrase{"Take {0}", {std::to_string(number)}}); !has_take(mover, name))
            return name;
}

/// Input that was never driven has no name until it needs one.
Take take_in_use(const Mover& mover) {
    return {mover.take.empty() ? unused_take_name(mover) : mover.take, mover.position, mover.input};
}

void name_take_in_use(Mover& mover) {
    mover.take = take_in_use(mover).name;
}

std::vector<Take>::iterator kept_take(Mover& mover, const std::string& name) {
    const auto found = std::ranges::find(mover.takes, name, &Take::name);
    if (found == mover.takes.end()) throw InputError(tr(Phrase{"There is no take named {0}", {name}}));
    return found;
}

} // namespace

std::vector<Take> all_takes(const Mover& mover) {
    std::vector<Take> takes = mover.takes;
    takes.push_back(take_in_use(mover));
    // So that 10 comes after 9.
    std::ranges::sort(takes, {}, [](const Take& take) {
        const std::string_view name = take.name;
        return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(), name);
    });
    return takes;
}

int last_key_frame(const std::vector<InputKey>& input, double rate) {
    int last = 0;
    for (const InputKey& key : input)
        last = std::max(last, key.first_frame(rate));
    return last;
}

bool has_input_from(const Scene& scene, std::size_t mover, int frame) {
    const Intent now = intent_at(scene, mover, frame);
    return last_key_frame(scene.movers[mover].input, scene.settings.rate) > frame || now.held != 0 ||
           now.presses_jump || now.jump > 0 || now.stick != glm::dvec2(0) || now.velocity != Vec3(0);
}

void branch_take(Mover& mover) {
    mover.takes.push_back(take_in_use(mover));
    mover.take = unused_take_name(mover);
}

void use_take(Scene& scene, std::size_t mover, const std::string& name) {
    Mover& player = scene.movers[mover];
    name_take_in_use(player);
    if (name == player.take) return;
    Take& kept = *kept_take(player, name);
    std::swap(kept.name, player.take);
    std::swap(kept.start, player.position);
    std::swap(kept.input, player.input);
    // A second more, to see what the last key does.
    const double end = last_key_frame(player.input, scene.settings.rate) + scene.settings.rate;
    scene.settings.frames =
        std::max(scene.settings.frames, static_cast<int>(settings_record().find("frames")->clamp(end)));
}

void rename_take(Mover& mover, const std::string& name, const std::string& wanted) {
    if (wanted == name) return;
    name_take_in_use(mover);
    if (wanted.empty()) throw InputError(tr("A name cannot be empty"));
    if (has_take(mover, wanted)) throw InputError(tr(Phrase{"The name {0} is taken", {wanted}}));
    (name == mover.take ? mover.take : kept_take(mover, name)->name) = wanted;
}

void duplicate_take(Mover& mover, const std::string& name) {
    name_take_in_use(mover);
    Take copy = name == mover.take ? take_in_use(mover) : *kept_take(mover, name);
    while (has_take(mover, copy.name))
        copy.name = tr(Phrase{"{0} copy", {copy.name}});
    mover.takes.push_back(std::move(copy));
}

void delete_take(Scene& scene, std::size_t mover, const std::string& name) {
    Mover& player = scene.movers[mover];
    name_take_in_use(player);
    if (name == player.take && player.takes.empty()) {
        player.take.clear();
        player.input.clear();
        return;
    }
    if (name == player.take) use_take(scene, mover, std::string(player.takes.back().name));
    player.takes.erase(kept_take(player, name));
}

} // namespace pushback
