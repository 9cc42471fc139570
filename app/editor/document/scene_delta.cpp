#include "app/editor/document/scene_delta.hpp"

namespace pushback {

Scene without_objects(const Scene& scene) {
    // The binding stops compiling when Scene gains a member, which would otherwise be lost by undo.
    const auto& [name, notes, schema, settings, objects, movers, hazard, flat, expect, presentation, goals,
                 pits, accepted, imports, homework] = scene;
    return {name,   notes,        schema, settings, {},       movers,  hazard,  flat,
            expect, presentation, goals,  pits,     accepted, imports, homework};
}

SceneDelta::SceneDelta(const Scene& before, const Scene& after)
    : before_{without_objects(before), {}}, after_{without_objects(after), {}} {
    const std::vector<Object>& a = before.objects;
    const std::vector<Object>& b = after.objects;
    std::size_t i = 0;
    std::size_t j = 0;
    // Any pairing is correct. This one is the smallest for changes, insertions or removals alone.
    while (i < a.size() || j < b.size()) {
        const std::size_t left_a = a.size() - i;
        const std::size_t left_b = b.size() - j;
        if (left_a > 0 && left_b > 0 && a[i] == b[j]) {
            ++i;
            ++j;
            continue;
        }
        if (left_a >= left_b) {
            before_.objects.emplace_back(i, a[i]);
            ++i;
        }
        if (left_b >= left_a) {
            after_.objects.emplace_back(j, b[j]);
            ++j;
        }
    }
}

SceneDelta::SceneDelta(const Scene& before, const Scene& after, std::span<const std::size_t> objects)
    : before_{without_objects(before), {}}, after_{without_objects(after), {}} {
    for (const std::size_t i : objects) {
        if (before.objects[i] == after.objects[i]) continue;
        before_.objects.emplace_back(i, before.objects[i]);
        after_.objects.emplace_back(i, after.objects[i]);
    }
}

bool SceneDelta::empty() const {
    return objects_held() == 0 && before_.rest == after_.rest;
}

void SceneDelta::rewrite(const std::function<void(Scene&)>& change) {
    for (Side* side : {&before_, &after_}) {
        for (auto& [index, object] : side->objects)
            side->rest.objects.push_back(std::move(object));
        change(side->rest);
        for (std::size_t i = 0; i < side->objects.size(); ++i)
            side->objects[i].second = std::move(side->rest.objects[i]);
        side->rest.objects.clear();
    }
}

Scene SceneDelta::apply(const Scene& scene, const Side& from, const Side& to) {
    Scene result = to.rest;
    const std::size_t count = scene.objects.size() - from.objects.size() + to.objects.size();
    result.objects.reserve(count);
    auto dropped = from.objects.begin();
    auto added = to.objects.begin();
    std::size_t source = 0;
    while (result.objects.size() < count) {
        if (added != to.objects.end() && added->first == result.objects.size()) {
            result.objects.push_back((added++)->second);
            continue;
        }
        for (; dropped != from.objects.end() && dropped->first == source; ++dropped)
            ++source;
        result.objects.push_back(scene.objects[source++]);
    }
    return result;
}

} // namespace pushback
