#include "core/scene/format/problems.hpp"

#include "core/scene/fields/field_words.hpp"
#include "core/scene/fields/items.hpp"
#include "core/scene/keys/feature_fields.hpp"
#include "core/scene/parts/part_patterns.hpp"
#include "core/text/json.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace pushback {
namespace {

/// Checks what the descriptions of fields say: ranges, lengths, ids and references.
class FieldChecker {
public:
    FieldChecker(const Scene& scene, Problems& problems) : scene_(&scene), problems_(&problems) {
        for (const ItemList& list : item_lists())
            if (const Field* id = list.record().id_field())
                for (std::size_t i = 0; i < list.size(scene); ++i)
                    add_id(id->text(id->at(list.at(scene, i))), list, i, id->key);
    }

    void check(const Record& record, const void* owner, const void* defaults, const KeyTrail& trail) {
        for (const Field& field : record.fields) {
            if (!field.applies(owner) || (!field.needed && field.same(owner, defaults))) continue;
            const KeyTrail member = trail.member(field.key);
            if (field.holder == Holder::list) complain(member, length_complaint(field, field.size(owner)));
            for (std::size_t i = 0; i < field.size(owner); ++i) {
                const KeyTrail place = field.holder == Holder::list ? member.element(i) : member;
                if (field.record == nullptr)
                    complain(place, value_complaint(field, field.at(owner, i)));
                else
                    check(*field.record, field.at(owner, i), field.inner_defaults(defaults), place);
            }
        }
    }

private:
    struct Holding {
        const ItemList* list;
        std::size_t index;
    };

    void add_id(const std::string& id, const ItemList& list, std::size_t index, const char* key) {
        const auto [first, is_new] = ids_.try_emplace(id, Holding{&list, index});
        if (!is_new && !id.empty())
            problems_->error(item_path(list.key, index, key),
                             "duplicate id " + in_quotes(id) + ": " +
                                 item_path(first->second.list->key, first->second.index) +
                                 " already has it. Each id must be unique");
    }

    void complain(const KeyTrail& trail, std::string complaint) {
        if (!complaint.empty()) problems_->error(trail.text(), std::move(complaint));
    }

    static bool may_name(const Field& field, const ItemList& list) {
        return field.targets.empty() ||
               std::ranges::any_of(field.targets, [&](const char* key) { return list.key == key; });
    }

    std::string reference_complaint(const Field& field, const std::string& id) const {
        const auto found = ids_.find(id);
        if (found != ids_.end() && may_name(field, *found->second.list)) return {};
        const std::string wanted = field.targets.empty() ? "the scene" : in_quotes(field.targets[0]);
        if (found != ids_.end())
            return in_quotes(id) + " is in " + in_quotes(found->second.list->key) + "; expected an id in " +
                   wanted;
        std::string message = "unknown id " + in_quotes(id) + "; expected an id in " + wanted + ".";
        // A search for each of very many faults would take the square of the scene's size.
        if (problems_->all().size() >= 20) return message;
        std::vector<std::string> names;
        for (const ItemRef& item : all_items(*scene_))
            if (may_name(field, *find_item_list(item.list)) && !item_id(*scene_, item).empty())
                names.push_back(item_id(*scene_, item));
        const std::string near = did_you_mean(id, names);
        if (!near.empty() || names.empty() || names.size() > 8) return message + near;
        return message + " It can be " + printable(either_of(names)) + ".";
    }

    std::string value_complaint(const Field& field, const void* value) const {
        if (field.numeric() || field.kind == FieldKind::choice) return numbers_complaint(field, value);
        if (field.kind == FieldKind::json) {
            try {
                return parse_json(field.text(value), "line").type == JsonType::object
                           ? ""
                           : "expected " + expected_words(field);
            } catch (const InputError& error) {
                return error.what();
            }
        }
        if (field.kind != FieldKind::text) return {};
        const std::string& text = field.text(value);
        if (field.use == FieldUse::id && text.empty()) return "must not be empty";
        if (field.use == FieldUse::reference && (field.needed || !text.empty()))
            return reference_complaint(field, text);
        return field.closed ? name_complaint(field, text) : "";
    }

    const Scene* scene_;
    Problems* problems_;
    std::unordered_map<std::string_view, Holding> ids_;
};

/// An event's cause is an item, or a mover's attack.
void check_event_sources(const Scene& scene, Problems& problems) {
    std::unordered_set<std::string_view> known;
    for (std::size_t i = 0; i < scene.expect.size(); ++i) {
        const std::string& source = scene.expect[i].source;
        if (source.empty()) continue;
        if (known.empty()) {
            for (const ItemRef& item : all_items(scene))
                known.insert(item_id(scene, item));
            for (const Mover& mover : scene.movers)
                for (const Attack& attack : mover.hazard.attacks)
                    known.insert(attack.id);
        }
        if (!known.contains(source))
            problems.error(item_path("expect", i, "source"),
                           "unknown id " + in_quotes(source) + "; expected the id of an item or an attack");
    }
}

void check_expectation_keys(const Scene& scene, std::size_t index, Problems& problems) {
    const Expectation& it = scene.expect[index];
    const auto error = [&](const char* key, const char* message) {
        problems.error(item_path("expect", index, key), message);
    };
    const int subjects = (it.mover.empty() ? 0 : 1) + (it.probe.empty() ? 0 : 1) + (it.item.empty() ? 0 : 1);
    if (subjects > 1) error("", R"(give only one of "mover", "probe" and "item")");
    if ((it.x || it.y || it.z || it.speed || it.drift || it.grounded) && it.mover.empty())
        error("", R"(x, y, z, speed, drift and grounded need the key "mover")");
    if (it.clear && std::ranges::find(scene.movers, it.mover, &Mover::id) == scene.movers.end())
        error("clear", R"(needs the key "mover", with the id of one of "movers")");
    if (!it.equals.empty() && subjects == 0) error("equals", R"(needs the key "probe", "mover" or "item")");
    if (it.event.empty() && (it.count || !it.source.empty()))
        error(it.count ? "count" : "source", R"(needs the key "event")");
    if (std::string flaw = expectation_flaw(scene, it); !flaw.empty())
        problems.warn(item_path("expect", index), std::move(flaw));
}

/// A mesh that many objects share is checked once.
void check_object_shapes(const Scene& scene, Problems& problems) {
    std::set<const TriangleMesh*> checked;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        const TriangleMesh* mesh = object.shape.kind == ShapeKind::mesh ? object.shape.mesh.get() : nullptr;
        if (mesh_is_missing(object)) continue;
        if (mesh == nullptr || checked.insert(mesh).second)
            check_shape(object.shape, item_path("objects", i), problems);
        if (mesh == nullptr) continue;
        for (std::string& warning : unmatched_patterns(object.leave_out, mesh->parts))
            problems.warn(item_path("objects", i, "leave_out"), std::move(warning));
    }
}

} // namespace

void Problems::error(std::string path, std::string message) {
    all_.push_back({std::move(path), std::move(message), false});
}

void Problems::warn(std::string path, std::string message) {
    all_.push_back({std::move(path), std::move(message), true});
}

void Problems::forgive() {
    for (Problem& problem : all_)
        problem.warning = true;
}

const Problem* Problems::first_error() const {
    const auto found = std::ranges::find(all_, false, &Problem::warning);
    return found != all_.end() ? &*found : nullptr;
}

std::string item_path(std::string_view list, std::size_t index, std::string_view key) {
    return std::string(list) + "[" + std::to_string(index) + "]" + (key.empty() ? "" : ".") +
           std::string(key);
}

std::string expectation_flaw(const Scene& scene, const Expectation& expectation) {
    if (expectation.last > scene.settings.frames)
        return "frame " + std::to_string(expectation.last) + " is past the end: settings.frames is " +
               std::to_string(scene.settings.frames);
    Expectation claims = expectation;
    claims.first = claims.last = 0;
    claims.within = 0;
    for (std::string* text : {&claims.mover, &claims.probe, &claims.item, &claims.note})
        text->clear();
    if (claims.equals == "{}") claims.equals.clear();
    return claims == Expectation{}
               ? "it checks nothing. Add x, y, z, speed, drift, grounded, clear, equals or event"
               : "";
}

bool mesh_is_missing(const Object& object) {
    return !object.source.file.empty() && object.shape.mesh && object.shape.mesh->triangles.empty();
}

Problems validate_scene(const Scene& scene) {
    Problems problems;
    FieldChecker(scene, problems).check(scene_record(), &scene, scene_record().defaults.get(), {});
    if (problems.first_error() != nullptr) return problems;
    check_object_shapes(scene, problems);
    for (std::size_t i = 0; i < scene.movers.size(); ++i)
        check_shape(scene.movers[i].shape, item_path("movers", i), problems);
    for (std::size_t i = 0; i < scene.expect.size(); ++i)
        check_expectation_keys(scene, i, problems);
    check_event_sources(scene, problems);
    if (problems.first_error() != nullptr) return problems;
    check_characters(scene, problems);
    check_hazard_scene(scene, problems);
    check_2d_scene(scene, problems);
    check_presentation(scene, problems);
    check_homework(scene, problems);
    return problems;
}

} // namespace pushback
