// Version 1 is v=1&scene=DATA&frame=12&step=3, or v=1&lesson=05-split&page=2. DATA is the JSON
// {"scene": NAME, "files": {NAME: TEXT}}, compressed by zlib, in base64 with - and _ and no padding.
#include "app/features/links/link_text.hpp"

#include "core/text/base64.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr std::size_t most_unpacked_bytes = std::size_t{1} << 20;
constexpr std::size_t most_linked_files = 32;
constexpr std::size_t longest_linked_name = 200;

[[noreturn]] void fail_on_link(const std::string& reason) {
    throw InputError("The link cannot be opened: " + reason + ".");
}

[[noreturn]] void refuse_long_link() {
    throw InputError("This scene is too large for a link. Download it with its files, and send that.");
}

/// Only text that the project's own readers take, under a name that cannot leave the folder.
bool may_be_linked(const std::string& name, std::string_view text) {
    const std::string extension = lower_case(std::filesystem::path(name).extension().string());
    return (extension == ".json" || extension == ".lua" || extension == ".obj") &&
           name.size() <= longest_linked_name && first_invalid_utf8(text) == std::string_view::npos &&
           std::ranges::all_of(split_text(name, '/'), [](std::string_view part) {
               return !part.empty() && !part.starts_with('.') &&
                      std::ranges::none_of(part,
                                           [](unsigned char c) { return c < ' ' || c == '\\' || c == ':'; });
           });
}

std::string packed_files(const SceneLink& link) {
    JsonWriter json;
    json.begin_object().member("scene", link.scene).key("files").begin_object();
    for (const auto& [name, text] : link.files) {
        if (!may_be_linked(name, text))
            throw InputError("A link cannot hold " + in_quotes(name) +
                             ". Download the scene with its files, and send that.");
        json.member(name, text);
    }
    const std::string& plain = json.end_object().end_object().text();
    if (plain.size() > most_unpacked_bytes || link.files.size() > most_linked_files) refuse_long_link();
    uLongf size = compressBound(static_cast<uLong>(plain.size()));
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(plain.data()), static_cast<uLong>(plain.size()),
                  Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    std::string text = base64(std::string_view(packed).substr(0, size));
    std::erase(text, '=');
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    return text;
}

void unpack_files(std::string text, SceneLink& link) {
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    const std::string packed = from_base64(text).value_or("");
    std::string plain(most_unpacked_bytes, '\0');
    auto size = static_cast<uLongf>(plain.size());
    if (uncompress(reinterpret_cast<Bytef*>(plain.data()), &size,
                   reinterpret_cast<const Bytef*>(packed.data()), static_cast<uLong>(packed.size())) != Z_OK)
        fail_on_link(size == plain.size() ? "its scene is too large"
                                          : "it was cut short or changed on the way");
    plain.resize(size);

    const JsonValue root = parse_json(plain, "link");
    const JsonValue* scene = root.find("scene");
    const JsonValue* files = root.find("files");
    if (scene == nullptr || files == nullptr || files->find(scene->text) == nullptr)
        fail_on_link("it holds no scene");
    if (files->items.size() > most_linked_files) fail_on_link("it holds too many files");
    link.scene = scene->text;
    for (const JsonValue& file : files->items) {
        if (file.type != JsonType::text || !may_be_linked(file.key, file.text))
            fail_on_link("it may not hold " + in_quotes(file.key));
        link.files[file.key] = file.text;
    }
}

int link_number(std::string_view key, std::string_view text) {
    const double number = parse_number(text).value_or(-1);
    if (number < 0 || number > 1e9 || number != std::floor(number))
        fail_on_link(fmt::format("its {} should be a whole number, and is {}", key, in_quotes(text)));
    return static_cast<int>(number);
}

} // namespace

std::string link_text(const SceneLink& link) {
    std::string text = "v=1";
    if (!link.lesson.empty()) text += "&lesson=" + link.lesson;
    if (link.page > 0) text += fmt::format("&page={}", link.page);
    if (link.frame) text += fmt::format("&frame={}", *link.frame);
    if (link.step > 0) text += fmt::format("&step={}", link.step);
    if (link.mover > 1) text += fmt::format("&mover={}", link.mover);
    if (!link.language.empty()) text += "&lang=" + link.language;
    // Last, so that its checksum tells when a link has been cut short.
    if (!link.scene.empty()) text += "&scene=" + packed_files(link);
    if (text.size() > longest_link) refuse_long_link();
    return text;
}

SceneLink parse_link(std::string_view text) {
    if (text.size() > longest_link) fail_on_link("it is too long");
    std::map<std::string_view, std::string_view> values;
    for (const std::string_view part : split_text(text, '&'))
        if (const std::size_t mark = part.find('='); mark != std::string_view::npos)
            values[part.substr(0, mark)] = part.substr(mark + 1);
    if (!values.contains("v")) fail_on_link("it should begin with #v=1");
    if (values["v"] != "1") fail_on_link("it was made by a newer Pushback");

    SceneLink link;
    for (const auto& [key, value] : values) {
        if (key == "scene") unpack_files(std::string(value), link);
        if (key == "lesson") link.lesson = value;
        if (key == "page") link.page = link_number(key, value);
        if (key == "frame") link.frame = link_number(key, value);
        if (key == "step") link.step = link_number(key, value);
        if (key == "mover") link.mover = link_number(key, value);
        if (key == "lang") link.language = value;
    }
    if (!link.scene.empty() && !link.lesson.empty()) fail_on_link("it has both a scene and a lesson");
    if (!link.language.empty() && link.language != "en" && link.language != "ja")
        fail_on_link("its lang should be en or ja");
    return link;
}

} // namespace pushback
