#include "core/scene/import/quake/map_file.hpp"

#include "core/text/legacy_text.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr std::size_t most_brush_faces = 2000;
constexpr double furthest_map_point = 1e9;
constexpr std::string_view map_spaces = " \t\n\x1A";
constexpr std::string_view map_word_ends = " \t\n\x1A{}()[]\"";

class MapParser {
public:
    MapParser(std::string_view text, std::string name, std::function<void(double)> report)
        : text_(text), size_(text.size()), name_(std::move(name)), report_(std::move(report)) {}

    std::vector<MapEntity> read() {
        std::vector<MapEntity> entities;
        if (take("Version")) number(); // Doom 3
        do {
            expect("{", "to begin an entity");
            entities.push_back(entity());
        } while (!peek().empty());
        return entities;
    }

private:
    [[noreturn]] void fail(const std::string& message) const {
        throw InputError(name_ + ":" + std::to_string(line_) + ": " + message);
    }

    [[noreturn]] void fail_expecting(const std::string& wanted) {
        const std::string_view found = peek();
        fail("expected " + wanted + ", found " + (found.empty() ? "the end of the file" : in_quotes(found)));
    }

    std::string_view advance(std::size_t count) {
        const std::string_view passed = text_.substr(0, count);
        line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
        text_.remove_prefix(passed.size());
        return passed;
    }

    /// The next word, bracket or quotation mark. Empty at the end.
    std::string_view peek() {
        advance(text_.find_first_not_of(map_spaces));
        while (text_.starts_with("//") || text_.starts_with(';')) {
            advance(text_.find('\n'));
            advance(text_.find_first_not_of(map_spaces));
        }
        return text_.substr(0, std::max<std::size_t>(1, text_.find_first_of(map_word_ends)));
    }

    bool take(std::string_view word) { return peek() == word && !advance(word.size()).empty(); }

    void expect(const char* word, const char* purpose) {
        if (!take(word)) fail_expecting(std::string(word) + " " + purpose);
    }

    double number() {
        const std::string_view word = peek();
        const std::optional<double> value = parse_number(word, true);
        if (!value) fail_expecting("a number");
        advance(word.size());
        return *value;
    }

    std::string quoted(const char* purpose) {
        expect("\"", purpose);
        std::string value;
        for (std::size_t i = 0; i < text_.size(); ++i) {
            if (text_[i] == '"') {
                advance(i + 1);
                return value;
            }
            // A backslash before a line's last quotation mark is the end of a Windows folder's name.
            if (text_.substr(i, 2) == "\\\"" &&
                !trimmed(text_.substr(i + 2, text_.find('\n', i) - i - 2)).empty())
                ++i;
            value += text_[i];
        }
        fail("this quotation mark is never closed");
    }

    MapEntity entity() {
        MapEntity entity{line_, {}, {}};
        while (!take("}")) {
            if (take("{")) {
                entity.brushes.push_back(brush());
                report_(1 - static_cast<double>(text_.size()) / static_cast<double>(size_));
                continue;
            }
            const std::string key = quoted("before a key, { before a brush or } after the entity");
            entity.values[key] = LegacyText().utf8(quoted("before the key's value"));
        }
        return entity;
    }

    MapBrush brush() {
        MapBrush brush{line_, {}, {}};
        if (peek().starts_with("patchDef") || peek() == "brushDef3") {
            brush.unread = peek();
            skip_block();
            return brush;
        }
        const bool primitive = take("brushDef");
        if (primitive) expect("{", "after brushDef");
        while (!take("}")) {
            if (brush.faces.size() == most_brush_faces)
                fail("the brush is over the limit of " + std::to_string(most_brush_faces) + " faces");
            brush.faces.push_back(face(primitive));
        }
        if (primitive) expect("}", "after the brush");
        return brush;
    }

    void skip_block() {
        for (int depth = 1; depth > 0;) {
            const std::string_view word = advance(peek().size());
            if (word.empty()) fail_expecting("}");
            depth += word == "{" ? 1 : word == "}" ? -1 : 0;
        }
    }

    Vec3 triple(const char* purpose) {
        expect("(", purpose);
        const Vec3 point{number(), number(), number()};
        if (glm::length(point) > furthest_map_point)
            fail("a point is over the limit of " + number_text(furthest_map_point) +
                 " units from the origin");
        expect(")", "after three numbers");
        return point;
    }

    MapFace face(bool primitive) {
        MapFace face;
        face.points = {triple("before a face or } after the brush"), triple("before the face's second point"),
                       triple("before the face's third point")};
        if (primitive) {
            expect("(", "before the texture's matrix");
            triple("before its first row");
            triple("before its second row");
            expect(")", "after the texture's matrix");
        }
        // A texture's name may hold brackets, as {grate does.
        face.texture = peek() == "\"" ? quoted("") : std::string(advance(text_.find_first_of(map_spaces)));
        if (!primitive) skip_alignment();
        for (std::uint32_t* bits : {&face.contents, &face.flags})
            if (parse_number(peek()))
                *bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(number(), 0x1p32)));
        while (parse_number(peek()))
            number();
        return face;
    }

    /// Two offsets, each with an axis in Valve 220; then a rotation and two scales.
    void skip_alignment() {
        for (int axis = 0; axis < 2; ++axis) {
            const bool valve = take("[");
            for (int i = 0; i < (valve ? 4 : 1); ++i)
                skip_texture_number();
            if (valve) expect("]", "after a texture's axis");
        }
        for (int i = 0; i < 3; ++i)
            skip_texture_number();
    }

    /// Editors write these when a texture is seen edge on.
    void skip_texture_number() {
        const std::string word = lower_case(peek());
        if (word.find("nan") != std::string::npos || word.ends_with("inf"))
            advance(text_.find_first_of(" \t\n]"));
        else
            number();
    }

    std::string_view text_; ///< what is left
    std::size_t size_;
    std::string name_;
    std::function<void(double)> report_;
    std::size_t line_ = 1;
};

} // namespace

std::string MapEntity::value(std::string_view key) const {
    const auto found = values.find(key);
    return found != values.end() ? found->second : "";
}

std::vector<MapEntity> parse_map(std::string_view text, const std::string& name,
                                 const std::function<void(double)>& report) {
    if (text.starts_with("version https://git-lfs"))
        throw InputError(name + ": this is a Git LFS pointer. Fetch the map with git lfs pull");
    return MapParser(text, name, report).read();
}

} // namespace pushback
