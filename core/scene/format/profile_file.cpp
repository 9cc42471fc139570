#include "core/scene/character/profiles.hpp"
#include "core/scene/format/record_reader.hpp"
#include "core/scene/format/record_writer.hpp"
#include "core/text/files.hpp"
#include "core/text/json_comments.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {

bool is_profile_file(const std::filesystem::path& file) {
    try {
        return states_format(read_text(file), profile_format);
    } catch (const InputError&) {
        return false;
    }
}

Profile parse_profile(std::string_view bytes, const std::filesystem::path& file) {
    const RecordReader reader(file.string());
    JsonValue root = parse_json(decode_text(bytes), file.string());
    reader.check_heading(root, "profile", profile_format, profile_version);
    std::erase_if(root.items,
                  [](const JsonValue& member) { return member.key == "format" || member.key == "version"; });
    Profile profile;
    reader.read(root, profile_record(), &profile, {});
    return profile;
}

std::shared_ptr<const Profile> load_profile(const std::filesystem::path& file) {
    return std::make_shared<const Profile>(parse_profile(read_bytes(file), file));
}

/// A value has a line to itself, since a team changes them one at a time.
std::string profile_text(const Profile& profile) {
    const Profile defaults;
    const auto member = [](const Field& field, const void* owner) {
        JsonWriter json(true);
        write_field_json(json, field, owner, nullptr);
        return in_quotes(field.key) + ": " + json.text();
    };
    std::string text =
        fmt::format("{{\n  \"format\": {},\n  \"version\": {}", in_quotes(profile_format), profile_version);
    for (const Field& field : profile_record().fields) {
        if (field.same(&profile, &defaults)) continue;
        if (field.record == nullptr) {
            text += ",\n  " + member(field, &profile);
            continue;
        }
        std::vector<std::string> lines;
        for (const Field& inner : field.record->fields)
            if (!inner.same(field.at(&profile), field.at(&defaults)))
                lines.push_back(member(inner, field.at(&profile)));
        text += fmt::format(",\n  {}: {{\n    {}\n  }}", in_quotes(field.key), fmt::join(lines, ",\n    "));
    }
    return text + "\n}\n";
}

void save_profile(const Profile& profile, const std::filesystem::path& file) {
    const std::optional<std::string> old = stored_text(file);
    if (old && !states_format(*old, profile_format))
        throw InputError(printable(file.string()) +
                         ": not saved: it would replace a file that is not a profile");
    const auto no_default = [](const std::vector<std::string>&) { return std::string(); };
    write_file(file,
               carry_comments(old.value_or(""), profile_text(profile), no_default).with_strays_at_end());
}

} // namespace pushback
