#include "app/window/input_pacer.hpp"

#include "app/editor/document/scene_files.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <utility>

namespace pushback {

bool InputPacer::take_key(const Editor& editor, const WindowEvent& event) {
    const std::string place = key_place_name(event.code);
    if (place == "Pause") {
        marks_ += event.down && !event.repeat ? 1 : 0;
        return true;
    }
    if (event.down)
        held_.insert(place);
    else
        held_.erase(place);
    const bool printing = (place.size() == 1 || place == "Space") && !held_.contains("Ctrl");
    if (typing_ && printing) return true;
    // An input method passes the character on some time after its key. AltGr is no modifier to GLFW.
    const bool late = event.down && printing && event.typed == 0;
    if (event.down) mark_may_follow_ = late && (held_.contains("Shift") || held_.contains("Alt"));
    const std::string chord = event.down && !(late && held_.contains("Alt")) ? key_chord(event) : "";
    // A held key repeats no faster than frames are drawn, so that it stops when it is let go.
    if (chord.empty() || (event.repeat && window_.events().size() > 2))
        return event.repeat || (!event.down && !typing_ && place != "Ctrl" && place != "Shift");
    ui_context().chords.push_back(chord);
    repeated_ = event.repeat;
    acted_ = true;
    if (!event.repeat && !printing && !editor.playback.live()) keys_wait_ = 3;
    return false;
}

bool InputPacer::take(Editor& editor, const WindowEvent& event) {
    feed_.feed(event);
    switch (event.kind) {
    case WindowEvent::Kind::key:
        return take_key(editor, event);
    case WindowEvent::Kind::text:
        if (typing_ || !std::exchange(mark_may_follow_, false) || !is_shortcut_mark(event.code)) return true;
        ui_context().chords.emplace_back(1, static_cast<char>(event.code));
        acted_ = true;
        return false;
    case WindowEvent::Kind::button:
        acted_ = acted_ || !event.down;
        if (!event.down) keys_wait_ = 4;
        return false;
    case WindowEvent::Kind::drop:
        if (!event.files.empty()) take_dropped_file(editor, event.files[0]);
        return false;
    default:
        return true;
    }
}

bool InputPacer::begin_frame(Editor& editor) {
    using Kind = WindowEvent::Kind;
    std::deque<WindowEvent>& events = window_.events();
    ui_context().chords.clear();
    acted_ = false;
    typing_ = ImGui::GetIO().WantTextInput;
    keys_wait_ = std::max(keys_wait_ - 1, 0);
    bool any = false;
    bool typed = false;
    for (bool more = true; more && !events.empty(); any = true) {
        const WindowEvent event = events.front();
        const bool keyed = event.kind == Kind::key && event.down;
        // A press needs a frame of hovering first, and an editing key must follow the letters before it.
        if ((event.kind == Kind::button && any) || (keyed && keys_wait_ > 0)) break;
        // A held Space types too, and one repeat a frame would leave a slow machine ever further behind.
        if (keyed && typed && (typing_ || !event.repeat) && key_place_name(event.code).size() > 1) break;
        events.pop_front();
        typed = typed || event.kind == Kind::text;
        more = take(editor, event);
        // The letter of a key that was a shortcut is not for the text box that it may open.
        if (!more && keyed && !typing_ && !events.empty() && events.front().kind == Kind::text)
            events.pop_front();
    }
    editor.keys = typing_ ? std::set<std::string>{} : held_;
    feed_.new_frame(held_.contains("Ctrl"), held_.contains("Shift"), held_.contains("Alt"));
    return any;
}

void InputPacer::run_shortcuts(Editor& editor, bool restricted) {
    std::vector<std::string>& chords = ui_context().chords;
    if (chords.empty()) return;
    const std::string chord = chords.front();
    if (chord == "Esc" && !typing_ && compat::close_top_menu()) {
        chords.clear();
    } else if (chord == "Esc" && !typing_ && editor.document.merge_key().starts_with("ui:")) {
        editor.document.cancel_merge();
        compat::let_go_of_item();
        chords.clear();
    }
    const bool dragging = ImGui::IsAnyItemActive() && chord != "Esc";
    if (chords.empty() || typing_ || dragging || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    const Command* command = editor.registry.commands.for_shortcut(editor, chord, restricted);
    if (command != nullptr && (!repeated_ || command->repeats)) editor.run(command->id);
}

} // namespace pushback
