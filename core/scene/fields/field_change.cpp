#include "core/scene/fields/field_change.hpp"

#include "core/scene/fields/field_path.hpp"
#include "core/scene/fields/field_words.hpp"
#include "core/scene/fields/items.hpp"
#include "core/text/strings.hpp"

namespace pushback {
namespace {

double changed_number(const Field& field, const FieldChange& change) {
    const auto refuse = [&](const std::string& why) {
        return InputError(in_quotes(change.field) + ": " + why);
    };
    const std::string_view text = trimmed(change.value);
    if (field.kind == FieldKind::flag) {
        if (text != "true" && text != "false") throw refuse("expected true or false, not " + in_quotes(text));
        return text == "true" ? 1 : 0;
    }
    if (field.kind == FieldKind::choice) {
        if (const auto index = field.choice_named(text)) return static_cast<double>(*index);
        throw refuse("expected " + either_of(choice_names(field)) + ", not " + in_quotes(text));
    }
    const std::optional<double> number = parse_number(text);
    if (!number) throw refuse("expected a number, not " + in_quotes(text));
    if (const std::string complaint = number_complaint(field, *number); !complaint.empty())
        throw refuse(complaint);
    return *number;
}

void collect_switch_paths(const Record& record, const void* owner, const std::string& prefix,
                          std::vector<std::string>& paths) {
    for (const Field& field : record.fields) {
        if (!field.shown(owner) || field.remakes_mesh || field.holder != Holder::single) continue;
        const std::string path = prefix + "." + field.key;
        if (field.record != nullptr)
            collect_switch_paths(*field.record, field.at(owner), path, paths);
        else if (field.kind == FieldKind::flag || field.kind == FieldKind::choice)
            paths.push_back(path);
    }
}

/// Each variant starts from the page's scene, and a change may bring other fields into being.
void check_page_paths(const Scene& bare, const Page& page, const std::string& place, Problems& problems) {
    const auto attempt = [&](const char* key, const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            problems.warn(place + "." + key, error.what());
        }
    };
    Scene staged = bare;
    for (const FieldChange& change : page.set)
        attempt("set", [&] { apply_change(staged, change); });
    for (const std::string& path : page.controls)
        attempt("controls", [&] { value_at(staged, path); });
    for (const Variant& variant : page.compare) {
        Scene varied = staged;
        for (const FieldChange& change : variant.set)
            attempt("compare", [&] { apply_change(varied, change); });
    }
}

} // namespace

std::string value_text(const Scene& scene, std::string_view path) {
    const NumberRef target = value_at(const_cast<Scene&>(scene), path);
    if (target.field->kind == FieldKind::flag) return target.get() != 0 ? "true" : "false";
    if (target.field->kind == FieldKind::choice)
        return target.field->choices.at(static_cast<std::size_t>(target.get()));
    return number_text(target.get());
}

void apply_change(Scene& scene, const FieldChange& change) {
    const NumberRef target = value_at(scene, change.field);
    refuse_remaking(*target.field, change.field);
    target.set(changed_number(*target.field, change));
}

std::vector<std::string> changeable_paths(const Scene& scene, const std::string& id) {
    std::vector<std::string> paths;
    if (const auto item = find_item(scene, id))
        collect_switch_paths(item_record(*item), item_data(scene, *item), id, paths);
    else if (const Field* field = scene_record().find(id);
             field != nullptr && field->record != nullptr && field->holder == Holder::single)
        collect_switch_paths(*field->record, field->at(&scene), id, paths);
    for (std::string& path : number_paths(scene, id))
        paths.push_back(std::move(path));
    return paths;
}

void rename_in_paths(Scene& scene, const std::string& old_id, const std::string& id) {
    const auto follow = [&](std::string& path) {
        if (path.starts_with(old_id + ".")) path.replace(0, old_id.size(), id);
    };
    for (std::string& path : scene.homework.allow)
        follow(path);
    for (Page& page : scene.presentation.lesson.pages) {
        for (std::string& path : page.controls)
            follow(path);
        for (FieldChange& change : page.set)
            follow(change.field);
        for (Variant& variant : page.compare)
            for (FieldChange& change : variant.set)
                follow(change.field);
    }
}

void check_lesson_paths(const Scene& scene, Problems& problems) {
    const std::vector<Page>& pages = scene.presentation.lesson.pages;
    if (pages.empty()) return;
    Scene bare = scene;
    bare.presentation = {};
    for (std::size_t i = 0; i < pages.size(); ++i)
        if (!pages[i].set.empty() || !pages[i].controls.empty() || !pages[i].compare.empty())
            check_page_paths(bare, pages[i], item_path("lesson.pages", i), problems);
}

} // namespace pushback
