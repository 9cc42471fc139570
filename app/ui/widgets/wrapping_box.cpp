#include "app/ui/widgets/wrapping_box.hpp"

#include "app/diagram/layout/typeface.hpp"
#include "app/ui/widgets/ui_context.hpp"

#include <algorithm>

namespace pushback {
namespace {

struct WrappedText {
    WrappedText(const std::string& text, float width) {
        std::size_t at = 0;
        for (const std::string& line : wrap_text(text, width, font_advance)) {
            const std::size_t end = std::min(text.find_first_not_of(' ', at + line.size()), text.size());
            shown.append(text, at, end - at);
            at = end;
            if (at == text.size()) break;
            shown += '\n';
            if (text[at] == '\n')
                ++at;
            else
                breaks.push_back(at);
        }
    }

    std::size_t in_text(std::size_t place) const {
        std::size_t passed = 0;
        while (passed < breaks.size() && breaks[passed] + passed < place)
            ++passed;
        return place - passed;
    }
    std::size_t in_shown(std::size_t place) const {
        return place + static_cast<std::size_t>(std::ranges::upper_bound(breaks, place) - breaks.begin());
    }

    std::string shown;
    std::vector<std::size_t> breaks; ///< the places in the text at which one was added
};

struct ProseTyping {
    std::string& text;
    float width;
    WrappedText before;
    std::string buffer = before.shown;
};

/// Makes in the text the edit that turned what was shown into `now`. Returns the cursor's place in the text.
std::size_t repeat_prose_edit(ProseTyping& typing, std::string_view now, std::size_t cursor) {
    const std::string& old = typing.before.shown;
    // An edit leaves the cursor at its end, so all that follows is as it was.
    const std::size_t tail = std::min(now.size() - cursor, old.size());
    std::size_t head = 0;
    while (head < std::min(cursor, old.size() - tail) && old[head] == now[head])
        ++head;
    std::size_t from = typing.before.in_text(head);
    std::size_t to = typing.before.in_text(old.size() - tail);
    std::string& text = typing.text;
    if (from == to && now.size() < old.size()) {
        // Only an added break was deleted, so the key is meant for the character beyond it.
        const bool forwards = chord_pressed("Delete");
        do {
            forwards ? ++to : --from;
        } while (from > 0 && (text[forwards ? to : from] & 0xC0) == 0x80);
    }
    text.replace(from, to - from, now.substr(head, cursor - head));
    return from + cursor - head;
}

int follow_prose_typing(ImGuiInputTextCallbackData* data) {
    ProseTyping& typing = *static_cast<ProseTyping*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        typing.buffer.resize(data->BufTextLen);
        data->Buf = typing.buffer.data();
        return 0;
    }
    const std::string now(data->Buf, data->BufTextLen);
    const std::size_t cursor = repeat_prose_edit(typing, now, data->CursorPos);
    const WrappedText after(typing.text, typing.width);
    if (after.shown != now) {
        data->DeleteChars(0, data->BufTextLen);
        data->InsertChars(0, after.shown.c_str());
    }
    data->CursorPos = data->SelectionStart = data->SelectionEnd = static_cast<int>(after.in_shown(cursor));
    return 0;
}

} // namespace

void wrapping_box(const char* id, std::string& text, int lines, float width) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float room = std::max(width - 2 * style.FramePadding.x - style.ScrollbarSize, em(4));
    ProseTyping typing{text, room, {text, room}};
    const auto needed = static_cast<int>(std::ranges::count(typing.buffer, '\n')) + 1;
    const float height = em(static_cast<float>(std::clamp(needed, lines, 12))) + 2 * style.FramePadding.y + 1;
    // ImGui's undo would replay edits at places that wrapping has since moved.
    ImGui::InputTextMultiline(id, typing.buffer.data(), typing.buffer.capacity() + 1, {-FLT_MIN, height},
                              ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackEdit |
                                  ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_NoHorizontalScroll,
                              follow_prose_typing, &typing);
}

} // namespace pushback
