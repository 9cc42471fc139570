#include "app/editor/document/checked_edit.hpp"

#include "app/text/language.hpp"
#include "core/scene/format/problems.hpp"

#include <algorithm>

namespace pushback {
namespace {

std::optional<std::string> first_fault(const Scene& scene) {
    const Problems problems = validate_scene(scene);
    const Problem* error = problems.first_error();
    if (error == nullptr) return std::nullopt;
    return error->path.substr(error->path.rfind('.') + 1) + ": " + error->message;
}

bool slow_to_check(const Scene& scene) {
    return scene.objects.size() > 200 ||
           std::ranges::any_of(scene.objects, [](const Object& o) { return o.shape.mesh != nullptr; });
}

/// The shapes and settings that differ, with nothing that refers to other items.
Scene changed_part(const Scene& before, const Scene& after, const MovedObjects& moved) {
    Scene part;
    part.settings = after.settings;
    for (std::size_t place = 0; place < (moved ? moved->size() : after.objects.size()); ++place) {
        const std::size_t i = moved ? (*moved)[place] : place;
        const Item& item = after.objects[i];
        if (item.shape.mesh || (i < before.objects.size() && item.shape == before.objects[i].shape)) continue;
        static_cast<Item&>(part.objects.emplace_back()) = item;
    }
    for (const Mover& mover : after.movers) {
        static_cast<Item&>(part.movers.emplace_back()) = mover;
        part.movers.back().solver = mover.solver;
    }
    return part;
}

void report_refusal(Editor& editor, const std::string& fault) {
    std::string& last = editor.edit_checks.last_refusal;
    std::erase_if(editor.notices, [&](const Notice& notice) { return notice.text == last; });
    last = tr(Phrase{"Not changed. {0}", {fault}});
    editor.notify(last, Notice::Tone::warning);
}

} // namespace

std::optional<std::string> try_edit(Editor& editor, const std::string& label,
                                    std::shared_ptr<const Scene> next, const std::string& merge,
                                    const MovedObjects& moved) {
    const bool partly =
        !merge.empty() && (moved || merge == editor.document.merge_key()) && slow_to_check(*next);
    if (auto fault = partly ? first_fault(changed_part(editor.scene(), *next, moved)) : first_fault(*next))
        return fault;
    if (!editor.document.replace(label, std::move(next), merge, moved)) return std::nullopt;
    if (partly) editor.edit_checks.unchecked_revision = editor.document.revision();
    editor.follow_scene();
    return std::nullopt;
}

bool commit_edit(Editor& editor, const std::string& label, std::shared_ptr<const Scene> next,
                 const std::string& merge, const MovedObjects& moved) {
    const std::uint64_t before = editor.document.revision();
    if (const auto fault = try_edit(editor, label, std::move(next), merge, moved))
        report_refusal(editor, *fault);
    return editor.document.revision() != before;
}

void finish_checks(Editor& editor) {
    std::uint64_t& unchecked = editor.edit_checks.unchecked_revision;
    if (unchecked != editor.document.revision() || !editor.document.merge_key().empty()) return;
    unchecked = 0;
    if (const auto fault = first_fault(editor.scene())) {
        editor.document.take_back();
        report_refusal(editor, *fault);
    }
}

} // namespace pushback
