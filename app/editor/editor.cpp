#include "app/editor/editor.hpp"

#include "app/editor/commands/shell_commands.hpp"
#include "app/editor/document/checked_edit.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/editor/tools/framing.hpp"
#include "app/editor/tools/tools.hpp"
#include "app/text/language.hpp"

#include <algorithm>
#include <unordered_map>

namespace pushback {
namespace {

constexpr std::size_t most_notices = 4;

double notice_seconds(const Notice& notice) {
    return (notice.tone == Notice::Tone::info ? 2.5 : 5) + static_cast<double>(notice.text.size()) / 30;
}

} // namespace

bool Panel::shown(const Editor& editor) const {
    return (permanent || editor.panel_open(id)) && (!available || available(editor));
}

Camera& Cameras::of(View view) {
    switch (view) {
    case View::top:
        return top;
    case View::side:
        return side;
    case View::two_d:
        return two_d;
    default:
        return perspective;
    }
}

Editor::Editor() {
    for (const View view : {View::perspective, View::top, View::side, View::two_d})
        cameras.of(view) = make_camera(view, {640, 480});
    // Stands in until a window gives the system's own.
    const auto held = std::make_shared<std::string>();
    clipboard = [held] { return *held; };
    set_clipboard = [held](const std::string& text) { *held = text; };

    add_file_commands(registry);
    add_edit_commands(registry);
    add_view_commands(registry);
    add_basic_placeables(*this);

    follow_scene();
}

Editor::~Editor() = default;

const Palette& Editor::palette() const {
    return preferences.light ? light_palette() : dark_palette();
}

bool Editor::edit(const std::string& label, const Document::Change& change, const std::string& merge) {
    auto next = scene_pool.copy_of(scene());
    return attempt([&] { change(*next); }) && commit_edit(*this, label, std::move(next), merge);
}

void Editor::set_scene(Scene scene, const KnownFile& file, bool unsaved) {
    questions.clear();
    reset_tools(*this);
    playback.pause();
    playback.seek(0);
    select({});
    document.reset(std::move(scene), file, unsaved);
    follow_scene();
    remember_disk_state(*this);
    reset_cameras(*this);
}

void Editor::confirm_discard(const std::function<void(Editor&)>& then) {
    document.look_for_file();
    if (!document.dirty()) {
        then(*this);
        return;
    }
    ask({tr("Unsaved changes"),
         tr(Phrase{"Save the changes to {0} first?", {document_name(document)}}),
         {{"Save", [then](Editor& editor) { save_then(editor, then); }},
          {"Don't save", then},
          {"Cancel", {}}}});
}

void Editor::select(std::vector<ItemRef> items) {
    follow_scene();
    std::set<ItemRef> seen;
    std::erase_if(
        items, [&](const ItemRef& item) { return !item_exists(scene(), item) || !seen.insert(item).second; });
    picked_part = {};
    const bool changed = items != selection_;
    ++selection_revision_;
    selection_ = std::move(items);
    sorted_selection_.assign(seen.begin(), seen.end());
    selected_ids_.clear();
    for (const ItemRef& item : selection_)
        selected_ids_.push_back(item_id(scene(), item));
    if (changed && selection_.size() == 1 && !playback.live())
        if (const auto actor = space().find_actor(scene(), selected_ids_[0])) playback.set_actor(*actor);
    redraw();
}

bool Editor::selected(const ItemRef& item) const {
    return std::ranges::binary_search(sorted_selection_, item);
}

void Editor::follow_scene() {
    if (followed_revision_ == document.revision()) return;
    followed_revision_ = document.revision();
    // The playback still holds the scene that the selection was made in.
    const std::shared_ptr<const Scene> before = playback.shared_scene();
    const bool same_layout = std::exchange(followed_layout_, document.layout()) == document.layout();
    const bool same_scene = std::exchange(followed_scene_, document.shared()).lock() == before;
    playback.set_scene(document.shared(), same_layout && same_scene ? &document.moved() : nullptr);
    std::unordered_map<std::string_view, ItemRef> by_id;
    std::vector<ItemRef> kept;
    for (std::size_t i = 0; i < selection_.size(); ++i) {
        const ItemRef& item = selection_[i];
        if (item_exists(scene(), item) && item_id(scene(), item) == selected_ids_[i]) {
            kept.push_back(item);
            continue;
        }
        if (selected_ids_[i].empty()) continue;
        if (by_id.empty())
            for (const ItemRef& other : all_items(scene()))
                by_id.emplace(item_id(scene(), other), other);
        const ItemList& list = *find_item_list(item.list);
        if (const auto found = by_id.find(selected_ids_[i]); found != by_id.end()) {
            kept.push_back(found->second);
        } else if (list.size(*before) == list.size(scene())) {
            kept.push_back(item); // renamed
        }
    }
    PickedPart part = std::move(picked_part);
    select(std::move(kept));
    picked_part = std::move(part);
}

void Editor::frame(const Aabb& region) {
    const Space::Traits traits = space().traits();
    cameras.of(traits.view).frame({region.min - traits.margin, region.max + traits.margin}, 1.3);
    redraw();
}

bool Editor::run(std::string_view id) {
    const Command* command = registry.commands.find(id);
    if (command == nullptr || !command->available(*this)) return false;
    const bool done = attempt([&] { command->run(*this); });
    follow_scene();
    redraw();
    return done;
}

bool Editor::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        notify(error.what(), Notice::Tone::error);
        return false;
    }
}

void Editor::notify(std::string text, Notice::Tone tone) {
    std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; });
    if (notices.size() >= most_notices) notices.erase(notices.begin());
    notices.push_back({std::move(text), tone});
}

void Editor::show_panel(const std::string& id) {
    open_panels.insert(id);
    raised_panel = id;
}

void Editor::update(double seconds) {
    finish_checks(*this);
    follow_scene();
    for (const auto& feature : registry.updates)
        attempt([&] { feature(*this, seconds); });
    follow_scene();
    playback.update(seconds);
}

void age_notices(Editor& editor, double seconds) {
    for (Notice& notice : editor.notices)
        notice.age += seconds;
    std::erase_if(editor.notices, [](const Notice& notice) {
        return notice.tone != Notice::Tone::error && notice.age > notice_seconds(notice);
    });
}

} // namespace pushback
